//! Counts each repeated subproblem once, for all threads.
//!
//! A subproblem that is being counted has a [`Tally`]. Whoever has work left below it holds a [`Tab`] on it,
//! and whoever gives up the last tab closes it: the sum is remembered, and added to the tallies above. A
//! search that meets the subproblem before then does not wait. It leaves its own tab there, to be paid later.

use crate::base::parallel::lock;
use dashu_int::UBig;
use dashu_int::ops::BitTest;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::mem;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};

/// The cap on all that is remembered.
pub(super) const MOST_BYTES: usize = 1 << 30;
/// Enough that 64 threads seldom want the same lock.
const SHARDS: usize = 1024;
/// An entry in a hash table that has just doubled.
const ENTRY_BYTES: usize = 96;
const TALLY_BYTES: usize = 256;

/// A subproblem's 128-bit hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key([u64; 2]);

impl Key {
    /// The start of the keys of one kind.
    pub(super) fn new(kind: u64) -> Key {
        Key([0x243f_6a88_85a3_08d3, kind]).with(0)
    }

    /// Mixes in more data, by a step that can be inverted and so loses nothing.
    pub(super) fn with(self, data: u128) -> Key {
        const ODD: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
        let stir = |bits: u128| (bits ^ bits >> 64).wrapping_mul(ODD);
        let bits = stir(stir(self.bits() ^ data));
        Key::from(bits ^ bits >> 64)
    }

    pub(super) fn bits(self) -> u128 {
        u128::from(self.0[0]) << 64 | u128::from(self.0[1])
    }
}

impl From<u128> for Key {
    fn from(hash: u128) -> Key {
        Key([(hash >> 64) as u64, hash as u64])
    }
}

pub(super) struct Memo {
    shards: Vec<Mutex<Shard>>,
    /// What one generation of a shard may hold, and what its open tallies may.
    allowance: usize,
}

/// When the young generation is full it becomes the old one, and the old one is forgotten.
#[derive(Default)]
#[repr(align(128))]
struct Shard {
    young: Table,
    old: Table,
    young_bytes: usize,
    open_bytes: usize,
}

type Table = HashMap<Key, Entry, BuildHasherDefault<LastWord>>;

enum Entry {
    Counted(UBig),
    /// Only a search of the same run may leave a tab here: another could end before this one pays.
    Open {
        run: u64,
        tally: Weak<Tally>,
    },
}

/// A key is a hash already.
#[derive(Default)]
struct LastWord(u64);

impl Hasher for LastWord {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.last_chunk().map_or(0, |word| u64::from_ne_bytes(*word));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

impl Memo {
    pub(super) fn new(bytes: usize) -> Memo {
        Memo { shards: (0..SHARDS).map(|_| Mutex::default()).collect(), allowance: bytes / SHARDS / 3 }
    }

    fn shard(&self, key: Key) -> std::sync::MutexGuard<'_, Shard> {
        lock(&self.shards[key.0[0] as usize % SHARDS])
    }
}

impl Shard {
    fn insert(&mut self, key: Key, entry: Entry, allowance: usize) {
        if self.young_bytes > allowance {
            mem::swap(&mut self.young, &mut self.old);
            self.young.clear();
            self.young_bytes = 0;
        }
        if let Entry::Counted(count) = &entry {
            self.young_bytes += count.bit_len() / 8;
        }
        if self.young.insert(key, entry).is_none() {
            self.young_bytes += ENTRY_BYTES;
        }
    }
}

struct Tally {
    key: Key,
    state: Mutex<Sum>,
}

#[derive(Default)]
struct Sum {
    count: UBig,
    /// Where the subproblem was first met, and where it was met again.
    above: Tab,
    repeats: Vec<Tab>,
}

/// A hold on the tally to which some work's solutions belong, if any does. It must be [settled](Books::settle).
#[derive(Clone, Default)]
pub(super) struct Tab(Option<Arc<Tally>>);

impl Tab {
    /// A tab on a tally that is in no memo, to be [closed](Self::close) by its maker.
    pub(super) fn apart() -> Tab {
        Tab(Some(Arc::new(Tally { key: Key::new(0), state: Mutex::default() })))
    }

    /// The sum, if all other tabs on its tally are settled.
    pub(super) fn close(self) -> Option<UBig> {
        let tally = Arc::into_inner(self.0?)?;
        Some(mem::take(&mut lock(&tally.state).count))
    }

    fn add(&self, count: &UBig) {
        if let Some(tally) = &self.0 {
            lock(&tally.state).count += count;
        }
    }
}

impl Drop for Tally {
    /// An abandoned search leaves chains of tallies too long for recursion.
    fn drop(&mut self) {
        let tabs = |tally: &mut Tally| {
            let Sum { above, repeats, .. } = tally.state.get_mut().map(mem::take).unwrap_or_default();
            repeats.into_iter().chain([above]).filter_map(|tab| tab.0)
        };
        let mut held: Vec<_> = tabs(self).collect();
        while let Some(tally) = held.pop() {
            held.extend(Arc::into_inner(tally).iter_mut().flat_map(tabs));
        }
    }
}

/// One thread's dealings with the memo.
pub(super) struct Books<'a> {
    memo: Option<&'a Memo>,
    run: u64,
    /// Each solution is added here once, on one thread, so that these sums are at all times a lower bound.
    pub(super) found: UBig,
    closing: Vec<Tab>,
}

impl<'a> Books<'a> {
    pub(super) fn new(memo: Option<&'a Memo>) -> Self {
        Books { memo, run: 0, found: UBig::ZERO, closing: Vec::new() }
    }

    /// Starts a count that is apart from those of all other threads.
    pub(super) fn begin_run(&mut self) {
        static RUNS: AtomicU64 = AtomicU64::new(1);
        (self.run, self.found) = (RUNS.fetch_add(1, Relaxed), UBig::ZERO);
    }

    pub(super) fn has_memo(&self) -> bool {
        self.memo.is_some()
    }

    /// The tab under which to search a subproblem that was met under `above`; or `None` if it is a repeat,
    /// and its count has been added or will be.
    pub(super) fn look_up(&mut self, key: Key, above: &Tab) -> Option<Tab> {
        // A node that was put back for later comes again, under its own tab.
        let is_new = above.0.as_ref().is_none_or(|tally| tally.key != key);
        let Some(memo) = self.memo.filter(|_| is_new) else { return Some(above.clone()) };
        let mut shard = memo.shard(key);
        let open = match shard.young.get(&key).or_else(|| shard.old.get(&key)) {
            Some(Entry::Counted(count)) => {
                self.found += count;
                above.add(count);
                return None;
            }
            _ if shard.open_bytes > memo.allowance => return Some(above.clone()),
            Some(Entry::Open { run, tally }) if *run == self.run => tally.upgrade(),
            _ => None,
        };
        let Some(tally) = open else {
            let state = Mutex::new(Sum { above: above.clone(), ..Sum::default() });
            let tally = Arc::new(Tally { key, state });
            shard.open_bytes += TALLY_BYTES;
            shard.insert(key, Entry::Open { run: self.run, tally: Arc::downgrade(&tally) }, memo.allowance);
            return Some(Tab(Some(tally)));
        };
        shard.open_bytes += size_of::<[Tab; 2]>();
        lock(&tally.state).repeats.push(above.clone());
        drop(shard);
        self.settle(Tab(Some(tally)), 0);
        None
    }

    /// Adds solutions that were found under a tab.
    pub(super) fn credit(&mut self, tab: &Tab, solutions: u64) {
        if solutions > 0 {
            self.found += solutions;
            tab.add(&solutions.into());
        }
    }

    /// Adds the last solutions that were found under a tab, and gives it up.
    pub(super) fn settle(&mut self, tab: Tab, solutions: u64) {
        self.credit(&tab, solutions);
        self.closing.push(tab);
        while let Some(Tab(tally)) = self.closing.pop() {
            let Some(tally) = tally.and_then(Arc::into_inner) else { continue };
            let Sum { count, above, repeats } = mem::take(&mut *lock(&tally.state));
            let bytes = TALLY_BYTES + repeats.len() * size_of::<[Tab; 2]>();
            if !count.is_zero() {
                repeats.iter().for_each(|_| self.found += &count);
                repeats.iter().chain([&above]).for_each(|tab| tab.add(&count));
            }
            self.closing.extend(repeats.into_iter().chain([above]));
            if let Some(memo) = self.memo {
                let mut shard = memo.shard(tally.key);
                shard.open_bytes -= bytes;
                shard.insert(tally.key, Entry::Counted(count), memo.allowance);
            }
        }
    }
}
