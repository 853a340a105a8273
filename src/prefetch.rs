//! Asks the processor for memory that will soon be read, so that several waits overlap.
//!
//! An article's words are scattered over tables that are too large for a core's own cache. Nothing
//! here changes a result, and on processors other than x86-64 it does nothing.

use std::hash::Hash;

use hashbrown::Equivalent;

use crate::hash::IdMap;

/// Asks for the cache line in which a value starts.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    safe_arch::prefetch_t0(value);
    let _ = value;
}

/// Asks for the entry that a look-up of this key would read first.
#[inline(always)]
pub(crate) fn prefetch_entry<K: Hash + Eq, V>(map: &IdMap<K, V>, key: K) {
    /// Hashes as its key does, and takes the first entry that it is offered without reading it.
    #[derive(Hash)]
    struct Probe<K>(K);

    impl<K> Equivalent<K> for Probe<K> {
        #[inline(always)]
        fn equivalent(&self, entry: &K) -> bool {
            prefetch(entry);
            true
        }
    }

    map.get(&Probe(key));
}
