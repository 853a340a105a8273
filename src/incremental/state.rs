//! All that a clusterer knows. Its scratch space is kept apart, so that one can be read while the
//! other is written.

use super::DocumentId;
use super::builder::Settings;
use super::embedding::EmbeddingSpace;
use super::lifetime::Lifetimes;
use super::pace::Pace;
use super::store::{ClusterSlot, Sample, Store};
use crate::Document;
use crate::index::LanguageIndexes;

const WIDE_SAMPLE: usize = 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct State {
    pub settings: Settings,
    pub store: Store,
    pub indexes: LanguageIndexes,
    pub embeddings: EmbeddingSpace,
    pub lifetimes: Lifetimes,
    pub pace: Pace,
    pub next_document: u64,
    /// The fingerprint of the first document's analyser, which all others must have.
    pub(super) analyzer: Option<u64>,
    /// Documents that are counted, and wait for the warm-up to end.
    pub(super) pending: Vec<(DocumentId, Document)>,
}

impl State {
    /// The members that stand for a cluster in a decision.
    pub fn sample(&self, cluster: ClusterSlot) -> Sample {
        self.store.sample(cluster, self.settings.search.members)
    }

    /// For a question about the members themselves, which a policy's small sample cannot answer.
    pub fn wide_sample(&self, cluster: ClusterSlot) -> Sample {
        self.store.sample(cluster, self.settings.search.members.max(WIDE_SAMPLE))
    }
}
