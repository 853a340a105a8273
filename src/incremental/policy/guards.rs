//! What the default rule's log-odds lose in cases that labelled corpora seldom have. These are set
//! by hand, not fitted.

use super::signals::{log_ratio, log_size, small_feed_factor, weakness};
use super::{Evidence, Group, GroupEvidence};
use crate::math::fast_ln;

/// In a small feed, a story that a round-up has joined is told by the reports that do not match.
const ROUND_UP_PENALTY: f32 = 3.0;
/// In a large feed, a template's other reports are in the background. In a small one they are not.
const TEMPLATE_PENALTY: f32 = 18.0;
/// It is slight for a story's first day or two, and then steep.
const SAGA_PENALTY: f32 = 2.3;

/// A cluster that takes in everything leaves no background to be judged against, and would then
/// grow faster still. A steep price on a mean cosine below this stops that, at any granularity.
const FAINT: f32 = 0.045;
const FAINT_PENALTY: f32 = 6.0;

/// With more live documents than this, more of them match by chance, while a pruned search sees
/// less of the background that would show it. Set on a synthetic stream of a million.
const CROWD: f32 = 100_000.0;
const CROWD_PENALTY: f32 = 0.35;

/// Among this many live clusters or more, a document resembles some big one by chance. Its event's
/// later reports would follow it in, so size must count for less.
const MANY_STORIES: f32 = 9_000.0;
/// What size loses there, and what it loses more with a cosine below that of a typical join.
const SNOWBALL_PENALTY: f32 = 0.5;
const LOOSE_SNOWBALL_PENALTY: f32 = 1.0;
/// A merge pays only this share, since it has many pairs to go on.
const SNOWBALL_SHARE_OF_MERGE: f32 = 0.7;

/// What a join loses for looking like a saga, a template, a round-up or a snowball, and
/// for being one of very many tries.
pub(super) fn join(evidence: &Evidence) -> f32 {
    let Evidence { likeness, best_cosine, other_subject, live_documents, .. } = *evidence;
    // A long-running story of which only a few reports match is a saga, which is many stories.
    let age = evidence.median_days - evidence.gap_days;
    let drift = 1.0 - likeness.cosine / best_cosine.max(f32::MIN_POSITIVE);
    let saga = drift * age * age / (age + 3.0);
    // The more alike two reports with different subjects are, the surer it is a template.
    let swapped = other_subject * other_subject.max(best_cosine);
    let template =
        small_feed_factor(100.0, live_documents) * (best_cosine - 0.1).max(0.0) * swapped;
    round_up_guard(log_ratio(evidence.median_cosine, likeness.cosine), live_documents)
        + snowball_guard(likeness.cosine, evidence.cluster, evidence.live_clusters)
        - CROWD_PENALTY * fast_ln(1.0 + live_documents as f32 / CROWD)
        - SAGA_PENALTY * saga
        - TEMPLATE_PENALTY * template
}

/// What a merge loses for resting on a round-up, or for looking like a snowball.
pub(super) fn merge(evidence: &GroupEvidence) -> f32 {
    let GroupEvidence { likeness, larger, live_documents, .. } = *evidence;
    round_up_guard(weakness(evidence), live_documents)
        + SNOWBALL_SHARE_OF_MERGE * snowball_guard(likeness.cosine, larger, evidence.live_clusters)
}

/// What any decision loses for a faint mean cosine.
pub(super) fn faintness(cosine: f32) -> f32 {
    -FAINT_PENALTY * fast_ln(FAINT / cosine.clamp(1e-4, FAINT))
}

/// `median` is the logarithm of a median cosine's ratio to a mean. A real story's is a little below 0.
fn round_up_guard(median: f32, live_documents: usize) -> f32 {
    ROUND_UP_PENALTY * small_feed_factor(20.0, live_documents) * (median + 0.3).min(0.0)
}

/// Nothing for a group of up to seven, or among a thousand clusters or so.
fn snowball_guard(cosine: f32, group: Group, live_clusters: usize) -> f32 {
    let crowd = live_clusters as f32 / MANY_STORIES;
    let looseness = -log_ratio(cosine, 0.2).min(0.0);
    let penalty = SNOWBALL_PENALTY + LOOSE_SNOWBALL_PENALTY * looseness;
    -penalty * (log_size(group) - 2.0).max(0.0) * crowd * crowd / (1.0 + crowd * crowd)
}
