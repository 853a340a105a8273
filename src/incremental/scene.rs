//! A read-only view of a clusterer, which can be held while its scratch space is written.

use smallvec::SmallVec;

use super::SearchLimits;
use super::builder::Settings;
use super::embedding::EmbeddingSpace;
use super::store::{Profile, Store};
use crate::index::LanguageIndexes;
use crate::slab::Slot;

#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub settings: &'a Settings,
    pub store: &'a Store,
    pub indexes: &'a LanguageIndexes,
    pub embeddings: &'a EmbeddingSpace,
}

/// A method would borrow the whole clusterer, scratch space and all.
macro_rules! scene {
    ($clusterer:expr) => {
        super::scene::Scene {
            settings: &$clusterer.settings,
            store: &$clusterer.store,
            indexes: &$clusterer.indexes,
            embeddings: &$clusterer.embeddings,
        }
    };
}
pub(super) use scene;

/// Members that stand for a cluster, in the order they joined.
pub(super) type Sample = SmallVec<[Slot; 20]>;

impl<'a> Scene<'a> {
    pub fn profile(self, member: Slot) -> &'a Profile {
        &self.store.members[member].profile
    }

    /// All of a small cluster. Of a large one, members from its whole life, the newest among them:
    /// were only recent ones compared, a saga could drift from one event to the next for ever.
    pub fn sample(self, cluster: Slot) -> Sample {
        self.sample_of(cluster, self.settings.search.members)
    }

    /// For a question about the members themselves, which a policy's small sample cannot answer.
    pub fn wide_sample(self, cluster: Slot) -> Sample {
        self.sample_of(cluster, self.settings.search.members.max(SearchLimits::pruned().members))
    }

    fn sample_of(self, cluster: Slot, wanted: usize) -> Sample {
        let members = &self.store.clusters[cluster].members;
        let size = members.len();
        if size <= wanted {
            return Sample::from_slice(members);
        }
        (1..=wanted).map(|step| members[step * size / wanted - 1]).collect()
    }
}
