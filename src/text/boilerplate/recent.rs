//! A map that forgets what has not been used for longest.

use serde::{Deserialize, Serialize};

use crate::hash::{IdMap, in_id_order, sorted};

/// Holds the last `GENERATION` keys used, and at most as many again.
///
/// A whole generation is forgotten at once, so what is remembered never depends on the maps' order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound(serialize = "V: Serialize"))]
pub(crate) struct Recent<V, const GENERATION: usize> {
    #[serde(serialize_with = "in_id_order")]
    young: IdMap<u64, V>,
    #[serde(serialize_with = "in_id_order")]
    old: IdMap<u64, V>,
}

impl<V, const GENERATION: usize> Default for Recent<V, GENERATION> {
    fn default() -> Self {
        Self { young: IdMap::default(), old: IdMap::default() }
    }
}

impl<V, const GENERATION: usize> Recent<V, GENERATION> {
    pub(super) fn get(&self, key: u64) -> Option<&V> {
        self.young.get(&key).or_else(|| self.old.get(&key))
    }

    /// Marks a key as used, and gives its value, which is `first` if the key is new.
    pub(super) fn touch(&mut self, key: u64, first: V) -> &mut V {
        if self.young.len() >= GENERATION {
            std::mem::swap(&mut self.young, &mut self.old);
            self.young.clear();
        }
        self.young.entry(key).or_insert_with(|| self.old.remove(&key).unwrap_or(first))
    }

    /// Each generation in order of key, with what `take` makes of each value.
    pub(crate) fn sorted<T>(&self, take: impl Fn(&V) -> T) -> [Vec<(u64, T)>; 2] {
        [&self.young, &self.old].map(|map| sorted(map, &take))
    }

    pub(crate) fn from_sorted<T>(generations: [Vec<(u64, T)>; 2], make: impl Fn(T) -> V) -> Self {
        let entry = |(key, value)| (key, make(value));
        let [young, old] = generations.map(|entries| entries.into_iter().map(entry).collect());
        Self { young, old }
    }

    pub(super) fn values(&self) -> impl Iterator<Item = &V> {
        self.young.values().chain(self.old.values())
    }

    pub(super) fn memory_bytes(&self) -> usize {
        self.young.allocation_size() + self.old.allocation_size()
    }
}
