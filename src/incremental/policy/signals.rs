//! Evidence on the scales that the default rule adds it up on.

use super::{Group, GroupEvidence};
use crate::math::fast_ln;

/// The logarithm of a cosine's ratio to a typical one. Cosines below 0.02 are all much the same.
pub(super) fn log_ratio(cosine: f32, typical: f32) -> f32 {
    fast_ln((cosine.max(0.0) + 0.02) / (typical + 0.02))
}

/// Near 1 while fewer than `count` documents are live, and near 0 with many more.
pub(super) fn small_feed_factor(count: f32, live_documents: usize) -> f32 {
    count / (count + live_documents as f32)
}

/// Below 0 as far as the arriving document matches one group less well than the groups match.
pub(super) fn weakness(evidence: &GroupEvidence) -> f32 {
    log_ratio(evidence.weaker_cosine, evidence.likeness.cosine).min(0.0)
}

/// The logarithm of a group's size, capped so that size alone never wins.
pub(super) fn log_size(group: Group) -> f32 {
    fast_ln(group.size.min(200) as f32)
}

/// From 0 for a lone document towards 1.
pub(super) fn established(group: Group) -> f32 {
    1.0 - 1.0 / group.size as f32
}

/// How much tighter than usual a group is, as far as its size can tell.
pub(super) fn tightness(group: Group) -> f32 {
    established(group) * log_ratio(group.cohesion.max(0.08), 0.28)
}
