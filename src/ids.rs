//! Ids that are hashes of what they name, so that they agree on every thread and machine.

use std::hash::{BuildHasherDefault, Hasher};

use serde::{Deserialize, Serialize, Serializer};
use xxhash_rust::xxh3::xxh3_64;

/// A term: the XXH3 64-bit hash, with seed 0, of its stem in UTF-8.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct TermId(pub(crate) u64);

impl TermId {
    /// The id of a stem, which must be spelled as the analyser leaves it.
    pub fn of(stem: &str) -> Self {
        Self(xxh3_64(stem.as_bytes()))
    }

    /// The hash itself.
    pub const fn get(self) -> u64 {
        self.0
    }
}

/// A publisher: the XXH3 64-bit hash, with seed 0, of its name in UTF-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SourceId(pub(crate) u64);

impl SourceId {
    /// The id of a publisher's name, taken exactly as spelled.
    pub fn of(name: &str) -> Self {
        Self(xxh3_64(name.as_bytes()))
    }

    /// The hash itself.
    pub const fn get(self) -> u64 {
        self.0
    }
}

/// A map keyed by an integer id. Its order means nothing: sort before output or a float sum.
pub(crate) type IdMap<K, V> = hashbrown::HashMap<K, V, BuildHasherDefault<IdHasher>>;

/// Serialises a map in key order, so that equal maps give equal bytes whatever their histories.
pub(crate) fn in_id_order<K: Ord + Serialize, V: Serialize, S: Serializer>(
    map: &IdMap<K, V>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut entries = Vec::from_iter(map);
    entries.sort_unstable_by_key(|&(key, _)| key);
    serializer.collect_map(entries)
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
        let product = u128::from(self.0 ^ value) * 0x9E37_79B9_7F4A_7C15;
        self.0 = (product >> 64) as u64 ^ product as u64;
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
