//! Lists of keys that are read and written a whole vector at a time.

use super::compress::compress;
use fearless_simd::prelude::*;

/// Slots past a list's end that may be read or overwritten: as many as a leaf reads at once.
const SPARE: usize = 256;

/// One word, or one byte, of each item of a list.
#[derive(Default)]
pub(super) struct Words<T = u32> {
    buffer: Vec<T>,
    /// The first slot that starts a cache line.
    start: usize,
}

impl<T: Copy + Default> Words<T> {
    /// The words, and the spare slots after them.
    #[inline(always)]
    pub(super) fn slots(&self) -> &[T] {
        &self.buffer[self.start..]
    }

    /// The slots, with room for `len` words.
    #[inline(always)]
    pub(super) fn room(&mut self, len: usize) -> &mut [T] {
        if self.buffer.len() < self.start + len + SPARE {
            self.grow(len);
        }
        &mut self.buffer[self.start..]
    }

    #[cold]
    fn grow(&mut self, len: usize) {
        let mut buffer = vec![T::default(); len + len / 4 + 2 * SPARE];
        let start = buffer.as_ptr().align_offset(64).min(64);
        buffer[start..][..self.slots().len()].copy_from_slice(self.slots());
        *self = Words { buffer, start };
    }
}

/// Keys of one word or two. Whoever holds the list knows which.
#[derive(Default)]
pub(super) struct List {
    pub(super) words: [Words; 2],
    pub(super) len: usize,
}

impl List {
    /// The slots of the first `WORDS` words, with room for `len` keys.
    #[inline(always)]
    pub(super) fn room<const WORDS: usize>(&mut self, len: usize) -> [&mut [u32]; 2] {
        let [first, second] = &mut self.words;
        [first.room(len), if WORDS == 2 { second.room(len) } else { &mut [] }]
    }

    /// The slots of the first and the last of `WORDS` words: those of the keys, and at least a vector more.
    #[inline(always)]
    pub(super) fn slots<const WORDS: usize>(&self) -> [&[u32]; 2] {
        [&self.words[0].slots()[..self.len + SPARE], &self.words[WORDS - 1].slots()[..self.len + SPARE]]
    }

    /// Becomes the keys of `from` that have none of `bits`. It reads `IN` words of a key, and writes `OUT`.
    #[inline(always)]
    pub(super) fn select<S: Simd, const IN: usize, const OUT: usize>(
        &mut self,
        simd: S,
        from: &List,
        bits: u64,
    ) {
        let (len, mut kept) = (from.len, 0);
        if len == 0 {
            self.len = 0;
            return;
        }
        let (source, mut slots) = (from.slots::<IN>(), self.room::<OUT>(len));
        each_vector(
            simd,
            len,
            #[inline(always)]
            // SAFETY: both lists have a vector's slots past `len`, and `kept <= at <= len`.
            |at, is_key| unsafe {
                let keys = load_keys::<S, IN>(simd, source, at);
                let taken = keys[0] & bits as u32 | keys[1] & (bits >> 32) as u32;
                append::<S, OUT>(&mut slots, &mut kept, keys, is_key & taken.simd_eq(0));
            },
        );
        self.len = kept;
    }

    /// Moves the keys that have `bit`, which is in their last word, to `others`, in place of what that held.
    #[inline(always)]
    pub(super) fn part<S: Simd, const IN: usize, const OUT: usize>(
        &mut self,
        simd: S,
        bit: u64,
        others: &mut List,
    ) {
        let (len, mut kept) = (self.len, 0);
        let (mut slots, mut other_slots) = (self.room::<IN>(len), others.room::<OUT>(len));
        each_vector(
            simd,
            len,
            #[inline(always)]
            // SAFETY: both lists have a vector's slots past `len`, and `kept <= at <= len`.
            |at, is_key| unsafe {
                let keys = load_keys::<S, IN>(simd, [slots[0], slots[1]], at);
                let lacks = is_key & (keys[IN - 1] & (bit >> (32 * (IN - 1))) as u32).simd_eq(0);
                for word in 0..OUT {
                    // Junk lanes go to `others` too: they land past its end.
                    let [lacking, taking] = compress::<S>(keys[word], lacks);
                    store_unchecked::<S>(slots[word], kept, lacking);
                    store_unchecked::<S>(other_slots[word], at - kept, taking);
                }
                kept += lacks.to_bitmask().count_ones() as usize;
            },
        );
        (self.len, others.len) = (kept, len - kept);
    }
}

/// The vector of keys at `at`. With one word, the second is zero.
///
/// # Safety
/// The slots of the first `WORDS` words have a whole vector at `at`.
#[inline(always)]
pub(super) unsafe fn load_keys<S: Simd, const WORDS: usize>(
    simd: S,
    slots: [&[u32]; 2],
    at: usize,
) -> [S::u32s; 2] {
    let mut keys = [S::u32s::splat(simd, 0); 2];
    for word in 0..WORDS {
        check_in_tests::<S>(slots[word], at);
        // SAFETY: the caller's obligation.
        keys[word] = S::u32s::from_slice(simd, unsafe { slots[word].get_unchecked(at..at + S::u32s::LEN) });
    }
    keys
}

/// Checking the bounds of every vector would add about 6% to a count's time.
#[inline(always)]
fn check_in_tests<S: Simd>(slots: &[u32], at: usize) {
    assert!(!cfg!(test) || at + S::u32s::LEN <= slots.len());
}

/// Calls `visit` with the start of each vector in `0..len`, and its lanes that are below `len`.
#[inline(always)]
fn each_vector<S: Simd>(simd: S, len: usize, mut visit: impl FnMut(usize, S::mask32s)) {
    let (last, mut at) = (len - len % S::u32s::LEN, 0);
    while at < last {
        visit(at, S::mask32s::splat(simd, true));
        at += S::u32s::LEN;
    }
    visit(last, first_lanes(simd, len - last));
}

/// The first `count` lanes, or all if there are fewer.
#[inline(always)]
pub(super) fn first_lanes<S: Simd>(simd: S, count: usize) -> S::mask32s {
    const LANES: [u32; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
    load(simd, &LANES, 0).cast_signed().simd_lt(count as i32)
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, slots: &[u32], at: usize) -> S::u32s {
    S::u32s::from_slice(simd, &slots[at..at + S::u32s::LEN])
}

#[inline(always)]
pub(super) fn store<S: Simd>(slots: &mut [u32], at: usize, words: S::u32s) {
    words.store_slice(&mut slots[at..at + S::u32s::LEN]);
}

/// # Safety
/// `slots` has a whole vector at `at`.
#[inline(always)]
unsafe fn store_unchecked<S: Simd>(slots: &mut [u32], at: usize, words: S::u32s) {
    check_in_tests::<S>(slots, at);
    // SAFETY: the caller's obligation.
    words.store_slice(unsafe { slots.get_unchecked_mut(at..at + S::u32s::LEN) });
}

/// Writes `WORDS` words of the `chosen` keys at `len`, and advances it.
///
/// # Safety
/// The slots of the first `WORDS` words have a whole vector at `len`.
#[inline(always)]
pub(super) unsafe fn append<S: Simd, const WORDS: usize>(
    slots: &mut [&mut [u32]; 2],
    len: &mut usize,
    keys: [S::u32s; 2],
    chosen: S::mask32s,
) {
    for word in 0..WORDS {
        // SAFETY: the caller's obligation.
        unsafe { store_unchecked::<S>(slots[word], *len, compress::<S>(keys[word], chosen)[0]) };
    }
    *len += chosen.to_bitmask().count_ones() as usize;
}
