//! The decision: which cluster a document joins, and when two clusters are one.

mod adaptive;
mod evidence;
mod first_match;

use super::Match;
pub use adaptive::Adaptive;
pub use evidence::{Evidence, MergeEvidence};
pub use first_match::FirstMatch;

/// Decides among a document's candidate clusters. It keeps no state: all it knows is the evidence.
pub trait JoinPolicy: Send + Sync {
    /// Names this policy and its settings. A snapshot is restored only under the same name.
    fn name(&self) -> String;

    /// How well a document fits a cluster.
    fn score(&self, evidence: &Evidence) -> f32;

    /// The score that a cluster must exceed to be joined.
    fn threshold(&self) -> f32;

    /// The position of the cluster to join, among those that passed, which are given best first.
    fn choose(&self, _passed: &[Match]) -> usize {
        0
    }

    /// Whether the cluster that a document joined and its runner-up should be merged.
    fn merges(&self, _evidence: &MergeEvidence) -> bool {
        false
    }
}
