//! The default policy's features. Their weights are in `model.txt`, which `examples/fit` writes.
//!
//! To add a feature, add a line to a table here, and run the fit. Each line gives the sign that the
//! weight must have, which is why a better match can never score lower.

use super::{Evidence, Question};
use crate::math::fast_ln as ln;

const FOR: i8 = 1;
const AGAINST: i8 = -1;
const EITHER: i8 = 0;

/// Declares a table: the name and sign of each feature, and a function that gives all their values.
macro_rules! table {
    ($(#[$doc:meta])* $table:ident($($input:ident: $type:ty),*) {
        $($name:ident, $sign:ident: $value:expr;)*
    }) => {
        $(#[$doc])*
        pub(super) mod $table {
            use super::*;

            pub const FEATURES: &[(&str, i8)] =
                &[$((concat!(stringify!($table), ".", stringify!($name)), $sign)),*];

            #[inline]
            pub fn values($($input: $type),*) -> [f32; FEATURES.len()] {
                [$($value),*]
            }
        }
    };
}

table! {
    /// For members in the document's own language.
    words(e: &Evidence) {
        base, EITHER: 1.0;
        staying, EITHER: f32::from(e.question == Question::Stay);

        // What the texts share. A cosine proves more, the more words it is over.
        cosine, FOR: (0.15 + length(e)) * log_cosine(e.likeness.cosine);
        faint_cosine, AGAINST: ln(0.07 / e.likeness.cosine.clamp(0.005, 0.07));
        title_coverage, FOR: e.title_coverage;
        text_length, EITHER: length(e);

        // An event needs who or where, and what. A subject alone is not one.
        who_or_where, FOR: log_cosine(e.likeness.name_cosine);
        exclusive_words, FOR: small_feed(e, 100.0) * log_cosine(e.exclusive_cosine);
        only_one_phrase, AGAINST: only_one_phrase(e);
        only_one_common_phrase, AGAINST: only_one_phrase(e) * (e.likeness.ordinary_cosine / e.likeness.cosine.max(0.01)).min(1.0);
        only_one_word_in_small_feed, AGAINST: small_feed(e, 30.0) * f32::from(e.shared_terms <= 1);
        names_but_little_else, AGAINST: (4.0 * e.likeness.name_cosine - 0.4).clamp(0.0, 1.0) * little_else(e) * has_summary(e);

        // Nor is a template.
        template, AGAINST: 10.0 * e.likeness.conflict * e.likeness.conflict;
        swapped_subject, AGAINST: swapped_subject(e);
        other_subject_in_small_feed, AGAINST: small_feed(e, 100.0) * e.other_subject;
        other_numbers, AGAINST: e.other_numbers;
        same_source, AGAINST: e.same_source;
        same_source_same_title, AGAINST: e.same_source * e.title_wording * e.likeness.staleness;
        same_source_other_issue, AGAINST: e.same_source * e.other_numbers * e.title_wording;

        // Time. A headline's few words prove less than an article's many, so its date matters more.
        days_for_the_pace, AGAINST: days_for_the_pace(e);
        staleness_of_short_texts, AGAINST: (1.0 - length(e)) * e.likeness.staleness;
        staleness_of_headlines, AGAINST: (1.0 - has_summary(e)) * e.likeness.staleness;
        days, AGAINST: ln(1.0 + e.median_days);
        saga, AGAINST: saga(e);
        undated, AGAINST: e.undated;
        half_dated, AGAINST: e.half_dated;

        // What chance gives. An empty background in a small feed only means that little was seen.
        background, AGAINST: (1.0 - grouped(e)) * background(e);
        first_few, EITHER: small_feed(e, 10.0);
        small_feed, EITHER: small_feed(e, 100.0);

        // The story. A big one is told in more ways, and a tight one expects a closer match.
        size, EITHER: log_size(e);
        established, EITHER: established(e);
        cohesion, EITHER: established(e) * log_cosine(e.cluster.cohesion.max(LOOSEST));
        grouped, EITHER: grouped(e);
        groups_alike, FOR: groups_alike(e);
        round_up, AGAINST: round_up(e);

        // Among very many stories, some big one resembles any new event by chance.
        crowd, EITHER: crowded(e);
        crowd_size, AGAINST: ln(1.0 + e.live_clusters as f32 / 20_000.0) * crowded(e);
        crowd_and_cosine, FOR: crowded(e) * log_cosine(e.likeness.cosine);
        crowd_and_size, EITHER: crowded(e) * log_size(e);
        crowd_and_snowball, AGAINST: snowball(e);
        crowd_and_grouped, EITHER: crowded(e) * grouped(e);
    }
}

table! {
    /// For members in other languages, whose words are matched by sound.
    sounds(e: &Evidence) {
        base, EITHER: 1.0;
        staying, EITHER: f32::from(e.question == Question::Stay);
        cosine, FOR: (0.15 + length(e)) * log_cosine(e.likeness.cosine);
        who_or_where, FOR: log_cosine(e.likeness.name_cosine);
        beyond_one_word, FOR: log_cosine(e.cosine_beyond_phrase);
        text_length, EITHER: length(e);
        days, AGAINST: ln(1.0 + e.median_days);
        undated, AGAINST: e.undated + e.half_dated;
        background, AGAINST: log_cosine(e.background + 0.01);
        small_feed, EITHER: small_feed(e, 30.0);
        size, EITHER: log_size(e);
        established, EITHER: established(e);
    }
}

table! {
    /// For members with embeddings, in any language. `odds` are those that their words gave.
    embeddings(e: &Evidence, odds: f32) {
        base, EITHER: 1.0;
        staying, EITHER: f32::from(e.question == Question::Stay);
        likeness, FOR: 4.0 * (e.likeness.embedding - 0.5);
        near_identical, FOR: 4.0 * (e.likeness.embedding - 0.6).max(0.0);
        looser_than_members, AGAINST: 4.0 * (e.embedding_cohesion - e.likeness.embedding).max(0.0);
        little_seen, AGAINST: 1.0 - e.likeness.embedding_trust;
        background, AGAINST: 4.0 * e.embedding_background;
        sounds, FOR: f32::from(e.across_languages) * odds.max(-4.0);
        same_language, EITHER: f32::from(!e.across_languages);
        words, FOR: f32::from(!e.across_languages) * odds.max(-4.0);
        template, AGAINST: 10.0 * e.likeness.conflict * e.likeness.conflict;
        swapped_subject, AGAINST: swapped_subject(e);
        text_length, EITHER: length(e);
        staleness, AGAINST: e.likeness.staleness;
        days, AGAINST: ln(1.0 + e.median_days);
        undated, AGAINST: e.undated + e.half_dated;
        size, EITHER: log_size(e);
        established, EITHER: established(e);
    }
}

/// A lower cohesion than this is taken as this, so that a story cannot gain by growing looser.
const LOOSEST: f32 = 0.08;

/// The logarithm of a cosine's ratio to a typical one. Cosines below 0.02 are all much the same.
fn log_cosine(cosine: f32) -> f32 {
    ln((cosine.max(0.0) + 0.02) / 0.2)
}

/// From 0 if the shorter text has 3 terms, to 1 if it has 150.
fn length(e: &Evidence) -> f32 {
    ln((e.terms as f32).min(e.member_terms).clamp(3.0, 150.0) / 3.0) / 3.92
}

/// From 0 if the shorter text is a bare headline, to 1 if it has a summary of a sentence or more.
fn has_summary(e: &Evidence) -> f32 {
    (((e.terms as f32).min(e.member_terms) - 7.0) / 7.0).clamp(0.0, 1.0)
}

/// Near 1 while fewer than `count` documents are live in the language, and near 0 with many more.
fn small_feed(e: &Evidence, count: f32) -> f32 {
    count / (count + e.live_in_language as f32)
}

/// 0 with up to 500 live stories, a half at 2,000, and then towards 1.
fn crowded(e: &Evidence) -> f32 {
    let surplus = e.live_clusters.saturating_sub(500) as f32;
    surplus / (surplus + 1_500.0)
}

/// Above 0 for a big story among ten thousand or more, and greater if the match is loose. If such
/// a story takes an event's first report by chance, the rest follow.
fn snowball(e: &Evidence) -> f32 {
    let crowd = e.live_clusters as f32 / 9_000.0;
    let looseness = -log_cosine(e.likeness.cosine).min(0.0);
    crowd * crowd / (1.0 + crowd * crowd) * (log_size(e) - 2.0).max(0.0) * (0.5 + looseness)
}

/// It is capped, so that size alone never wins.
fn log_size(e: &Evidence) -> f32 {
    ln(e.cluster.size.clamp(1, 200) as f32)
}

/// From 0 for a cluster of one towards 1.
fn established(e: &Evidence) -> f32 {
    1.0 - 1.0 / e.cluster.size.max(1) as f32
}

/// From 0 for a document by itself towards 1 for one that would move with many.
fn grouped(e: &Evidence) -> f32 {
    1.0 - 1.0 / e.own_group.size.max(1) as f32
}

/// Above 0 if two groups are more like each other than like themselves. Small groups cannot show it.
fn groups_alike(e: &Evidence) -> f32 {
    let own = [e.own_group, e.cluster].map(|group| log_cosine(group.cohesion.max(LOOSEST)));
    let square = grouped(e) * grouped(e);
    square * square * (log_cosine(e.group_cosine) - (own[0] + own[1]) / 2.0)
}

/// Up to 1 if the texts share next to nothing but one phrase, unless that phrase is most of them.
fn only_one_phrase(e: &Evidence) -> f32 {
    let rest = (1.0 - e.best_cosine).max(0.0);
    rest * rest * (1.0 - e.cosine_beyond_phrase / 0.06).max(0.0)
}

/// From 1 if the texts share only a phrase that is a small part of them, to 0 if they share more.
fn little_else(e: &Evidence) -> f32 {
    (1.0 - e.cosine_beyond_phrase / 0.1).max(0.0) * (2.0 - 3.0 * e.best_cosine).clamp(0.0, 1.0)
}

/// A background below this only means that the stream has little on the subject, which says nothing
/// about whether two reports on it are of one event.
fn background(e: &Evidence) -> f32 {
    log_cosine(e.background.max(0.06))
}

/// Up to 1 if each title has a name that the other text lacks, in much the same wording. Texts that
/// share many other names are not from a template.
fn swapped_subject(e: &Evidence) -> f32 {
    let shared_names = e.likeness.name_cosine * e.likeness.name_cosine * e.shared_terms as f32;
    let same_wording = (2.0 * e.title_wording - 1.0).max(0.0);
    f32::from(e.other_subject > 0.0) * same_wording * ((5.5 - shared_names) / 1.5).clamp(0.0, 1.0)
}

/// Above 0 for a story that has run for many days, and of which only a few members match. Months of
/// related events must not chain into one story.
fn saga(e: &Evidence) -> f32 {
    let drift = (1.0 - e.likeness.cosine / e.best_cosine.clamp(0.01, 0.5)).max(0.0);
    drift * (e.median_days - e.gap_days - 3.0).clamp(0.0, 30.0)
}

/// Above 0 if a story is matched through a round-up among its members, and not by the others.
fn round_up(e: &Evidence) -> f32 {
    let shortfall = log_cosine(e.likeness.cosine) - log_cosine(e.median_cosine);
    small_feed(e, 20.0) * (shortfall - 0.3).max(0.0)
}

/// The gap to the nearest member in time, from 0 towards 1. It is a half after 17 hours in a feed
/// of 150 articles a day, and after two days in one of 10.
fn days_for_the_pace(e: &Evidence) -> f32 {
    e.gap_days / (e.gap_days + 5.0 * e.pace_days.sqrt() + 0.3)
}
