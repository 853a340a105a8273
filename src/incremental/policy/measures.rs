//! The quantities that the [features](super::features) are made of.

use super::Evidence;
use crate::incremental::evidence::CROWD;
use crate::math::fast_ln as ln;

/// A lower cohesion than this is taken as this, so that a story cannot gain by growing looser.
pub(super) const LOOSEST: f32 = 0.08;
/// A higher one only shows that its members repeat each other.
const TIGHTEST: f32 = 0.5;

/// The logarithm of a cosine's ratio to a typical one. Cosines below 0.02 are all much the same.
#[inline]
pub(super) fn log_cosine(cosine: f32) -> f32 {
    ln((cosine.max(0.0) + 0.02) / 0.2)
}

/// From 0 if the shorter text has 3 terms, to 1 if it has 150.
#[inline]
pub(super) fn length(e: &Evidence) -> f32 {
    ln((e.terms as f32).min(e.member_terms).clamp(3.0, 150.0) / 3.0) / 3.92
}

/// A cosine proves more, the more words it is over.
#[inline]
pub(super) fn cosine_for_the_length(e: &Evidence) -> f32 {
    (0.15 + length(e)) * log_cosine(e.likeness.cosine)
}

/// From 0 if the shorter text is a bare headline, to 1 if it has a summary of a sentence or more.
#[inline]
pub(super) fn has_summary(e: &Evidence) -> f32 {
    (((e.terms as f32).min(e.member_terms) - 7.0) / 7.0).clamp(0.0, 1.0)
}

/// From 0 if the shorter text has 21 terms, to 1 if it has 32.
#[inline]
pub(super) fn has_paragraph(e: &Evidence) -> f32 {
    (10.0 * (length(e) - 0.5)).clamp(0.0, 1.0)
}

/// Near 1 while fewer than `count` documents are live in the language, and near 0 with many more.
#[inline]
pub(super) fn small_feed(e: &Evidence, count: f32) -> f32 {
    count / (count + e.live_in_language as f32)
}

#[inline]
pub(super) fn large_feed(e: &Evidence) -> f32 {
    1.0 - small_feed(e, 100.0)
}

/// 0 with up to 1,000 live stories, a half at 3,000, and then towards 1.
#[inline]
pub(super) fn crowded(e: &Evidence) -> f32 {
    let surplus = e.live_clusters.saturating_sub(CROWD) as f32;
    surplus / (surplus + 2_000.0)
}

/// Near 0 with a few thousand live stories, a half at 6,000, and then towards 1.
#[inline]
pub(super) fn dense(e: &Evidence) -> f32 {
    let crowd = e.live_clusters as f32 / 6_000.0;
    crowd * crowd / (1.0 + crowd * crowd)
}

/// Above 0 for a big story in a dense stream, and greater if the match is loose. If such
/// a story takes an event's first report by chance, the rest follow.
#[inline]
pub(super) fn snowball(e: &Evidence) -> f32 {
    let looseness = -log_cosine(e.likeness.cosine).min(0.0);
    dense(e) * (log_size(e) - 2.0).max(0.0) * (0.5 + looseness)
}

/// It is capped, so that size alone never wins.
#[inline]
pub(super) fn log_size(e: &Evidence) -> f32 {
    ln(e.cluster.size.clamp(1, 200) as f32)
}

/// From 0 for a cluster of one towards 1.
#[inline]
pub(super) fn established(e: &Evidence) -> f32 {
    1.0 - 1.0 / e.cluster.size.max(1) as f32
}

/// From 0 for a document by itself towards 1 for one that would move with many.
#[inline]
pub(super) fn grouped(e: &Evidence) -> f32 {
    1.0 - 1.0 / e.own_group.size.max(1) as f32
}

/// Above 0 if two groups are nearly as like each other as like themselves. Small groups cannot show it.
#[inline]
pub(super) fn groups_alike(e: &Evidence) -> f32 {
    let own =
        [e.own_group, e.cluster].map(|group| log_cosine(group.cohesion.clamp(LOOSEST, TIGHTEST)));
    let square = grouped(e) * grouped(e);
    square * square * (log_cosine(e.group_cosine) - (own[0] + own[1]) / 2.0 + 0.45)
}

/// What the closest member and the document do not share.
#[inline]
pub(super) fn rest(e: &Evidence) -> f32 {
    (1.0 - e.best_cosine).max(0.0)
}

/// From 1 if the texts share only one phrase, to 0 if their other words give a cosine of `enough`.
#[inline]
pub(super) fn nothing_but_phrase(e: &Evidence, enough: f32) -> f32 {
    (1.0 - (e.best_cosine - e.phrase.cosine) / enough).clamp(0.0, 1.0)
}

/// Above 0 if the cosine is raised by a name of several words, which is only one match.
#[inline]
pub(super) fn full_name(e: &Evidence) -> f32 {
    e.phrase.cosine * e.phrase.name_share * (e.phrase.terms.clamp(1, 3) - 1) as f32
}

/// Up to 1 if two summaries of one day have the same names, and share only a phrase that is a small
/// part of them. Days later, a story's new turn may well be told so.
#[inline]
pub(super) fn names_but_little_else(e: &Evidence) -> f32 {
    let same_names = (4.0 * e.likeness.name_cosine - 0.4).clamp(0.0, 1.0);
    let little_else = nothing_but_phrase(e, 0.1) * (2.0 - 3.0 * e.best_cosine).clamp(0.0, 1.0);
    let are_summaries = has_summary(e) * (1.0 - length(e));
    same_names * little_else * are_summaries * (1.0 - days_apart(e))
}

/// Up to 1 if two paragraphs of one day, from different sources, share several names that are seldom
/// in the news. Reports of one event from different angles share little else.
#[inline]
pub(super) fn another_angle(e: &Evidence) -> f32 {
    let several_names = (e.phrase.other_rare_names / 0.03).min(1.0);
    several_names * has_paragraph(e) * (1.0 - e.same_source) * (1.0 - days_apart(e))
}

/// The share of the feed that is in other stories. Words that only this story repeats are no sign of
/// chance, and a feed may be all one story.
#[inline]
pub(super) fn elsewhere(e: &Evidence) -> f32 {
    let inside = e.cluster.size + e.copies + e.own_group.size;
    (1.0 - inside as f32 / e.live_in_language.max(1) as f32).max(0.0)
}

/// About 0 for a typical echo.
#[inline]
pub(super) fn log_echo(e: &Evidence) -> f32 {
    2.0 * ln(e.echo.max(0.05)) + 3.0
}

/// Up to 1 if each title has a name that the other text lacks, in much the same wording. Texts that
/// share many other names are not from a template.
#[inline]
pub(super) fn swapped_subject(e: &Evidence) -> f32 {
    let shared_names = e.likeness.name_cosine * e.likeness.name_cosine * e.shared_terms as f32;
    let same_wording = (2.0 * e.title_wording - 1.0).max(0.0);
    f32::from(e.other_subject > 0.0) * same_wording * ((5.5 - shared_names) / 1.5).clamp(0.0, 1.0)
}

/// Up to 1 if two texts are as short as notices, and neither has any of the names in the other's title.
#[inline]
pub(super) fn notice_of_another(e: &Evidence) -> f32 {
    has_summary(e) * (1.0 - has_paragraph(e)) * e.other_subject * e.other_subject
}

/// Up to 1 if the texts are all but the same, with the same names and figures, and of one day.
#[inline]
pub(super) fn same_text(e: &Evidence) -> f32 {
    let differences = e.other_subject + e.other_numbers + e.other_figures;
    (20.0 * (e.best_cosine - 0.95)).max(0.0)
        * f32::from(differences < 0.01)
        * (1.0 - e.likeness.staleness)
}

/// 1 if nothing suggests that the texts were written to one pattern.
#[inline]
pub(super) fn unlike_a_template(e: &Evidence) -> f32 {
    let signs = swapped_subject(e) + 4.0 * (e.likeness.conflict + e.other_figures) + e.same_source;
    (1.0 - signs).max(0.0)
}

/// Above 0 for a story that has run for many days, and of which only a few members match. Months of
/// related events must not chain into one story.
#[inline]
pub(super) fn saga(e: &Evidence) -> f32 {
    let drift = (1.0 - e.likeness.cosine / e.best_cosine.clamp(0.01, 0.5)).max(0.0);
    drift * (e.median_days - e.gap_days - 3.0).clamp(0.0, 30.0)
}

/// Above 0 if a story is matched through a round-up among its members, and not by the others.
#[inline]
pub(super) fn round_up(e: &Evidence) -> f32 {
    let shortfall = log_cosine(e.likeness.cosine) - log_cosine(e.median_cosine);
    small_feed(e, 20.0) * (shortfall - 0.3).max(0.0)
}

/// The gap to the nearest member in time, from 0 towards 1. It is a half after 17 hours in a feed
/// of 150 articles a day in the language, and after two days in one of 10.
#[inline]
pub(super) fn days_for_the_pace(e: &Evidence) -> f32 {
    let share =
        (e.live_in_language + 10) as f32 / (e.live_documents.max(e.live_in_language) + 10) as f32;
    e.gap_days / (e.gap_days + 5.0 * (e.pace_days / share).sqrt() + 0.3)
}

/// The same whatever the pace. It is a half after a day and a half.
#[inline]
pub(super) fn days_apart(e: &Evidence) -> f32 {
    e.gap_days / (e.gap_days + 1.5)
}

/// Above 0 if either group's embeddings are nearly the same, as those of translations are, and the
/// two groups' are not.
#[inline]
pub(super) fn outside_tight_group(e: &Evidence) -> f32 {
    let tightness = (e.embedding_cohesion.max(e.own_embedding_cohesion) - 0.65).max(0.0);
    32.0 * tightness * (0.8 - e.likeness.embedding).max(0.0)
}

/// Above 0 if two groups' embeddings are nearly as like each other as like their own.
#[inline]
pub(super) fn groups_alike_by_embeddings(e: &Evidence) -> f32 {
    let own = (e.embedding_cohesion + e.own_embedding_cohesion) / 2.0;
    8.0 * (e.likeness.embedding - own + 0.1).clamp(-0.25, 0.25)
}
