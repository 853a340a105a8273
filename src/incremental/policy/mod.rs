//! The decision: which cluster a document joins, and when clusters merge or split.

mod adaptive;
mod evidence;
mod first_match;
mod guards;
mod signals;

use super::Match;
pub use adaptive::Adaptive;
pub use evidence::{Evidence, Group, GroupEvidence, Likeness};
pub use first_match::FirstMatch;

/// Decides among a document's candidate clusters. It keeps no state: all it knows is the evidence.
pub trait JoinPolicy: Send + Sync {
    /// Names this policy and its settings. A snapshot is restored only under the same name.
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

    /// Whether to merge two clusters, both of which passed for one document.
    fn merges(&self, _evidence: &GroupEvidence) -> bool {
        false
    }

    /// Whether to split a small cluster in two: the members that are close to a document that has
    /// just joined, and the rest.
    fn splits(&self, _evidence: &GroupEvidence) -> bool {
        false
    }
}
