//! A map keyed by a hash, or by ids too scattered for a [`SerialMap`](super::SerialMap).

use std::hash::{BuildHasher, BuildHasherDefault, Hash};

use super::SplitTable;
use crate::hash::IdHasher;

/// Its order means nothing: sort before output or a float sum.
#[derive(Clone, Debug)]
pub(crate) struct SplitMap<K, V>(SplitTable<(K, V)>);

impl<K, V> Default for SplitMap<K, V> {
    fn default() -> Self {
        Self(SplitTable::default())
    }
}

#[inline]
fn hash(key: impl Hash) -> u64 {
    BuildHasherDefault::<IdHasher>::new().hash_one(key)
}

impl<K: Copy + Ord + Hash, V> SplitMap<K, V> {
    #[inline]
    pub fn get(&self, key: K) -> Option<&V> {
        self.0.find(hash(key), |entry| entry.0 == key).map(|entry| &entry.1)
    }

    #[inline]
    pub fn get_or_insert(&mut self, key: K, new: impl FnOnce() -> V) -> &mut V {
        let is_it = |entry: &(K, V)| entry.0 == key;
        &mut self.0.find_or_insert(hash(key), is_it, |entry| hash(entry.0), || (key, new())).1
    }

    #[inline]
    pub fn insert(&mut self, key: K, value: V)
    where
        V: Copy,
    {
        *self.get_or_insert(key, || value) = value;
    }

    #[inline]
    pub fn remove(&mut self, key: K) -> Option<V> {
        self.remove_if(key, |_| true)
    }

    #[inline]
    pub fn remove_if(&mut self, key: K, test: impl Fn(&V) -> bool) -> Option<V> {
        self.0.remove(hash(key), |entry| entry.0 == key && test(&entry.1)).map(|entry| entry.1)
    }

    /// Makes room for about this many more entries.
    pub fn reserve(&mut self, count: usize) {
        self.0.reserve(count, |entry| hash(entry.0));
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// In no order.
    pub fn iter(&self) -> impl Iterator<Item = (K, &V)> {
        self.0.iter().map(|(key, value)| (*key, value))
    }

    /// In key order, each with what `take` makes of its value.
    pub fn sorted<'a, T>(&'a self, take: impl Fn(&'a V) -> T) -> Vec<(K, T)> {
        let mut entries = Vec::with_capacity(self.len());
        self.iter().for_each(|(key, value)| entries.push((key, take(value))));
        entries.sort_unstable_by_key(|&(key, _)| key);
        entries
    }

    pub fn memory_bytes(&self) -> usize {
        self.0.memory_bytes()
    }
}
