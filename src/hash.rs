//! Cheap hashing of values that are hashes or counters already, and maps keyed by them.

use std::hash::{BuildHasherDefault, Hasher};

use serde::{Serialize, Serializer};
use xxhash_rust::xxh3::xxh3_64;

/// A map keyed by an integer id. Its order means nothing: sort before output or a float sum.
pub(crate) type IdMap<K, V> = hashbrown::HashMap<K, V, BuildHasherDefault<IdHasher>>;

/// A map's entries in key order, each with what `take` makes of its value.
pub(crate) fn sorted<'a, K: Copy + Ord, V, T>(
    map: &'a IdMap<K, V>,
    take: impl Fn(&'a V) -> T,
) -> Vec<(K, T)> {
    let mut entries = Vec::from_iter(map.iter().map(|(&key, value)| (key, take(value))));
    entries.sort_unstable_by_key(|&(key, _)| key);
    entries
}

/// Serialises a map in key order, so that equal maps give equal bytes whatever their histories.
pub(crate) fn in_id_order<K: Copy + Ord + Serialize, V: Serialize, S: Serializer>(
    map: &IdMap<K, V>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(sorted(map, |value| value))
}

/// One folded multiplication, which is enough for keys that are hashes or counters already.
#[derive(Clone, Copy, Default)]
pub(crate) struct IdHasher(u64);

impl Hasher for IdHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.write_u64(xxh3_64(bytes));
    }

    #[inline]
    fn write_u32(&mut self, value: u32) {
        self.write_u64(value.into());
    }

    #[inline]
    fn write_u64(&mut self, value: u64) {
        self.0 = folded_product(self.0 ^ value, 0x9E37_79B9_7F4A_7C15);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

/// Folds a value into a hash of a sequence. Snapshots hold these hashes, so it must not change.
#[inline]
pub(crate) fn mix(hash: u64, value: u64) -> u64 {
    folded_product(hash ^ value, 0xD6E8_FEB8_6659_FD93)
}

/// Sixteen bits of a hash. It is never 0, which can thus mark an empty place.
#[inline]
pub(crate) fn short_hash(hash: u64) -> u16 {
    (hash as u16).max(1)
}

#[inline]
pub(crate) fn folded_product(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    (product >> 64) as u64 ^ product as u64
}
