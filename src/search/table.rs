//! What is known of the subtrees that have been walked, by key, in bounded memory.
//!
//! Each shard has two generations. When the young one has had half of the shard's share of memory, the old one
//! is dropped. An old entry that is used again becomes young, so what is forgotten is what has lain idle.

use crate::base::parallel::lock;
use dashu_int::UBig;
use dashu_int::ops::BitTest;
use hashbrown::{DefaultHashBuilder, HashTable};
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Mutex;

/// Enough for threads seldom to meet, and for a shard to grow without a long pause.
const SHARDS: usize = 128;

#[derive(Clone, Debug, Default)]
pub(super) struct Subtree {
    pub(super) solutions: UBig,
    /// How many nodes a search without keys would visit below its root.
    pub(super) nodes: UBig,
}

struct Entry<Key> {
    hash: u64,
    key: Key,
    subtree: Subtree,
}

struct Shard<Key> {
    young: HashTable<Entry<Key>>,
    old: HashTable<Entry<Key>>,
    young_bytes: u64,
}

pub struct Table<Key> {
    shards: Vec<Mutex<Shard<Key>>>,
    hasher: DefaultHashBuilder,
    bytes_per_generation: u64,
    /// The bytes that a key owns elsewhere.
    weigh: fn(&Key) -> usize,
}

impl<Key: Hash + Eq> Table<Key> {
    pub(super) fn new(bytes: u64, weigh: fn(&Key) -> usize) -> Self {
        let shard = |_| Mutex::new(Shard { young: HashTable::new(), old: HashTable::new(), young_bytes: 0 });
        let (shards, bytes_per_generation) = ((0..SHARDS).map(shard).collect(), bytes / (2 * SHARDS as u64));
        Table { shards, hasher: DefaultHashBuilder::default(), bytes_per_generation, weigh }
    }

    pub(super) fn hash(&self, key: &Key) -> u64 {
        self.hasher.hash_one(key)
    }

    pub(super) fn get(&self, hash: u64, key: &Key) -> Option<Subtree> {
        let (mut shard, is_it) = (lock(self.shard(hash)), |entry: &Entry<Key>| entry.is(hash, key));
        if let Some(entry) = shard.young.find(hash, is_it) {
            return Some(entry.subtree.clone());
        }
        let (entry, _) = shard.old.find_entry(hash, is_it).ok()?.remove();
        let subtree = entry.subtree.clone();
        self.add(&mut shard, entry);
        Some(subtree)
    }

    pub(super) fn insert(&self, hash: u64, key: Key, subtree: Subtree) {
        let mut shard = lock(self.shard(hash));
        // Another thread may have walked the same subtree meanwhile.
        if shard.young.find(hash, |entry| entry.is(hash, &key)).is_none() {
            self.add(&mut shard, Entry { hash, key, subtree });
        }
    }

    /// Picked by the hash's middle bits, since a shard's tables use both its ends.
    fn shard(&self, hash: u64) -> &Mutex<Shard<Key>> {
        &self.shards[(hash >> 40) as usize % SHARDS]
    }

    fn add(&self, shard: &mut Shard<Key>, entry: Entry<Key>) {
        let digits = (entry.subtree.solutions.bit_len() + entry.subtree.nodes.bit_len()) / 8;
        // A hash table that has just grown is seven sixteenths full.
        let bytes = ((size_of::<Entry<Key>>() + 1) * 16 / 7 + (self.weigh)(&entry.key) + digits) as u64;
        if shard.young_bytes + bytes > self.bytes_per_generation {
            (shard.old, shard.young_bytes) = (std::mem::take(&mut shard.young), 0);
        }
        shard.young_bytes += bytes;
        shard.young.insert_unique(entry.hash, entry, |entry| entry.hash);
    }
}

impl<Key: Eq> Entry<Key> {
    fn is(&self, hash: u64, key: &Key) -> bool {
        self.hash == hash && self.key == *key
    }
}

/// About how many bytes a key owns elsewhere: none if it needs no drop, and else as many as it hashes.
pub(super) fn owned_bytes<Key: Hash>(key: &Key) -> usize {
    struct Scale(usize);
    impl Hasher for Scale {
        fn write(&mut self, bytes: &[u8]) {
            self.0 += bytes.len();
        }

        fn finish(&self) -> u64 {
            self.0 as u64
        }
    }
    const ALLOCATION: usize = 16;
    if !std::mem::needs_drop::<Key>() {
        return 0;
    }
    let mut scale = Scale(ALLOCATION);
    key.hash(&mut scale);
    scale.0
}
