//! The decision: which cluster a document joins, and when clusters merge or split.

mod adaptive;
mod features;
mod first_match;
mod measures;

use serde::{Deserialize, Serialize};

use super::{Evidence, GroupEvidence, Match, Question, Tags};
pub use adaptive::{Adaptive, Feature};
pub use first_match::FirstMatch;

/// Decides among a document's candidate clusters. It keeps no state: all it knows is the evidence.
///
/// Merges and splits follow from the same score as joins, so a policy that passes `score` and
/// `threshold` on to another groups documents as that one does.
pub trait JoinPolicy: Send + Sync {
    /// Names this policy and its settings. It is part of a tracker's model id.
    fn name(&self) -> String;

    /// How well a document fits a cluster.
    fn score(&self, evidence: &Evidence) -> f32;

    /// The score that a cluster must exceed to be joined.
    fn threshold(&self) -> f32;

    /// Whether a cluster with this centroid cosine, or a lower one, could pass. With
    /// [`WeighAt::Comparison`](super::WeighAt), saying no saves gathering the rest of its evidence.
    /// An exhaustive search then never looks at such clusters, so the evidence has no background.
    fn could_join(&self, _centroid_cosine: f32) -> bool {
        true
    }

    /// A cluster is not worth comparing if the document's cosine with its nearest member is below
    /// this. An exhaustive search and a small feed still compare every candidate.
    fn least_cosine(&self) -> f32 {
        0.0
    }

    /// The position of the cluster to join, among those that passed, which are given best first.
    fn choose(&self, _passed: &[Match]) -> usize {
        0
    }

    /// Whether a document or a cluster must not be put with a cluster, given the
    /// [tags](crate::Document::tag) of each. The caller's own moves and merges do not ask.
    fn keeps_apart(&self, _ours: &Tags, _theirs: &Tags) -> bool {
        false
    }

    /// Whether to merge two clusters. By default they merge if the smaller's members would join.
    fn merges(&self, evidence: &GroupEvidence) -> bool {
        evidence.score > self.threshold()
    }

    /// Whether a part of a cluster leaves it. By default it does if its members would not join.
    fn splits(&self, evidence: &GroupEvidence) -> bool {
        evidence.score < self.threshold()
    }

    /// The parts of a score, for an [`Explanation`](super::Explanation).
    fn contributions(&self, _evidence: &Evidence) -> Vec<Contribution> {
        Vec::new()
    }
}

/// What one feature of the evidence gave to a score.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Contribution {
    /// The feature's name.
    pub feature: String,
    /// Its value.
    pub value: f32,
    /// What that added. For [`Adaptive`] it is in log-odds, and a sum above 0 is a score above 0.5.
    pub amount: f32,
}

impl Contribution {
    /// For a policy of your own to explain itself with.
    pub fn new(feature: impl Into<String>, value: f32, amount: f32) -> Self {
        Self { feature: feature.into(), value, amount }
    }
}
