//! The decision: which cluster a document joins, and when clusters merge or split.

mod adaptive;
mod first_match;
mod guards;
mod signals;

use super::{Evidence, Group, GroupEvidence, Likeness, Match, Tags};
pub use adaptive::Adaptive;
pub use first_match::FirstMatch;

/// Decides among a document's candidate clusters. It keeps no state: all it knows is the evidence.
pub trait JoinPolicy: Send + Sync {
    /// Names this policy and its settings. It is part of a tracker's model id.
    fn name(&self) -> String;

    /// How well a document fits a cluster.
    fn score(&self, evidence: &Evidence) -> f32;

    /// The score that a cluster must exceed to be joined.
    fn threshold(&self) -> f32;

    /// Whether a cluster with this centroid cosine, or a lower one, could pass. With
    /// [`WeighAt::Comparison`](super::WeighAt), saying no saves gathering the rest of its evidence.
    fn could_join(&self, _centroid_cosine: f32) -> bool {
        true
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

    /// Whether to merge two clusters, both of which passed for one document.
    fn merges(&self, evidence: &GroupEvidence) -> bool {
        Adaptive::default().merges(evidence)
    }

    /// Whether to split a small cluster in two: the members that are close to a document that has
    /// just joined, and the rest.
    fn splits(&self, evidence: &GroupEvidence) -> bool {
        Adaptive::default().splits(evidence)
    }
}
