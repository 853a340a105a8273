//! The versions that edits have replaced, so that reading an old copy of a feed undoes nothing.

use crate::tables::SplitMap;

/// The most earlier versions that are remembered of one article.
const MAX_VERSIONS: usize = 256;

/// Short digests, oldest first, by the hash of an article's id. They last as long as the id does.
#[derive(Clone, Debug, Default)]
pub(crate) struct Versions(pub SplitMap<u64, Vec<u32>>);

impl Versions {
    pub fn has(&self, id_hash: u64, digest: u64) -> bool {
        self.0.get(id_hash).is_some_and(|digests| digests.contains(&(digest as u32)))
    }

    pub fn keep(&mut self, id_hash: u64, digest: u64) {
        let digests = self.0.get_or_insert(id_hash, Vec::new);
        digests.drain(..digests.len().saturating_sub(MAX_VERSIONS - 1));
        digests.push(digest as u32);
    }

    pub fn forget(&mut self, id_hash: u64) {
        self.0.remove(id_hash);
    }

    pub fn memory_bytes(&self) -> usize {
        let digests: usize = self.0.iter().map(|(_, digests)| digests.capacity()).sum();
        self.0.memory_bytes() + digests * size_of::<u32>()
    }
}
