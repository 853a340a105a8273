//! The default policy's features. Their weights are in `model.txt`, which `examples/fit` writes.
//!
//! To add a feature, add a line to a table here, and run the fit. Each line gives the sign that the
//! weight must have, which is why a better match can never score lower.

use super::measures::*;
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

        // What the texts share.
        cosine, FOR: cosine_for_the_length(e);
        cosine_without_dates, FOR: e.undated * log_cosine(e.group_cosine);
        close_match, FOR: 4.0 * (e.likeness.cosine - 0.4).max(0.0) * unlike_a_template(e);
        same_text, FOR: same_text(e);
        title_coverage, FOR: e.title_coverage * (1.0 - established(e));
        text_length, EITHER: length(e);
        summaries_in_large_feed, EITHER: has_summary(e) * large_feed(e);

        // An event needs who or where, and what. A subject alone is not one.
        who_or_where, FOR: log_cosine(e.likeness.name_cosine);
        length_in_first_few, EITHER: small_feed(e, 10.0) * length(e);
        another_angle, FOR: 4.0 * established(e) * small_feed(e, 30.0) * another_angle(e);
        exclusive_words, FOR: small_feed(e, 30.0) * log_cosine(e.exclusive_cosine);
        only_one_phrase, AGAINST: (1.0 - length(e)) * rest(e) * rest(e) * nothing_but_phrase(e, 0.06);
        only_one_word_in_first_few, AGAINST: small_feed(e, 10.0).powi(3) * f32::from(e.shared_terms <= 1);
        full_name, AGAINST: (1.0 - established(e)) * full_name(e);
        names_but_little_else, AGAINST: names_but_little_else(e);
        subject_of_titles, AGAINST: has_summary(e) * e.phrase.title_share * e.phrase.name_share;
        only_subject_in_first_few, AGAINST: small_feed(e, 10.0) * e.phrase.title_share * rest(e) * nothing_but_phrase(e, 0.15);
        only_subject_in_large_feed, AGAINST: large_feed(e) * has_summary(e) * e.phrase.title_share * nothing_but_phrase(e, 0.1);

        // Nor is a template.
        template, AGAINST: 10.0 * has_summary(e) * e.likeness.conflict * e.likeness.conflict;
        template_of_headlines, AGAINST: (1.0 - has_summary(e)) * e.title_wording * rest(e);
        swapped_subject, AGAINST: (1.0 - established(e)) * swapped_subject(e);
        other_figures, AGAINST: 4.0 * (e.other_figures - 0.05).max(0.0);
        other_numbers, AGAINST: e.other_numbers;
        same_source, AGAINST: has_summary(e) * e.same_source;
        same_source_other_subject, AGAINST: e.same_source * notice_of_another(e);
        same_source_same_title, AGAINST: e.same_source * e.title_wording * e.likeness.staleness;

        // Time. A story that runs for days keeps its names, and its words are its own.
        days_for_the_pace, AGAINST: length(e) * days_for_the_pace(e);
        days_for_headlines, AGAINST: (1.0 - has_summary(e)) * days_for_the_pace(e);
        days_in_small_feed, AGAINST: small_feed(e, 100.0) * (1.0 - small_feed(e, 10.0)) * days_for_the_pace(e);
        days_without_names, AGAINST: days_apart(e) * (1.0 - log_cosine(e.likeness.name_cosine)).max(0.0);
        days_and_echo, AGAINST: days_apart(e) * elsewhere(e) * log_echo(e);
        weeks_apart, AGAINST: ln((e.gap_days / (14.0 + 31.0 * has_summary(e))).max(1.0));
        days_of_running_story, FOR: small_feed(e, 100.0) * days_for_the_pace(e) * log_size(e).min(2.0);
        saga, AGAINST: saga(e);
        half_dated, AGAINST: e.half_dated;

        // What chance gives. In a small feed, an empty background only means that little was seen.
        background, AGAINST: (1.0 - established(e)) * log_cosine(e.background);
        background_of_long_texts, AGAINST: length(e) * large_feed(e) * log_cosine(e.background);
        rival, AGAINST: length(e) * e.rival;
        echo_in_small_feed, AGAINST: small_feed(e, 30.0) * elsewhere(e) * log_echo(e);
        repeated_words, AGAINST: length(e) * elsewhere(e) * (2.0 * e.repeated_share - 1.0);
        many_names, AGAINST: small_feed(e, 400.0) * 2.0 * e.name_share.min(0.5);
        holders_in_small_feed, EITHER: small_feed(e, 100.0) * elsewhere(e) * (e.log_holders - 1.0);
        holders_in_large_feed, EITHER: large_feed(e) * (1.0 - e.same_source) * (e.log_holders.min(3.0 + log_size(e)) - 2.0);
        first_few, EITHER: small_feed(e, 10.0);
        large_feed, EITHER: large_feed(e);

        // The story. A big one is told in more ways, and a tight one expects a closer match.
        size, EITHER: log_size(e);
        established, EITHER: established(e);
        cohesion, EITHER: established(e) * log_cosine(e.cluster.cohesion.max(LOOSEST));
        grouped, EITHER: grouped(e);
        groups_alike, FOR: groups_alike(e);
        round_up, AGAINST: round_up(e);

        // Among very many stories, some other one resembles any new event by chance.
        crowd, EITHER: crowded(e);
        crowd_and_surprise, FOR: crowded(e) * (ln(1.0 + e.surprise) - 3.0);
        crowd_and_terms, AGAINST: crowded(e) * (ln(1.0 + e.terms.min(32) as f32) - 3.0);
        crowd_and_cosine, AGAINST: crowded(e) * cosine_for_the_length(e);
        crowd_and_ordinary_words, FOR: crowded(e) * length(e) * log_cosine(e.likeness.ordinary_cosine);
        crowd_and_exclusive_words, FOR: crowded(e) * (1.0 - established(e)) * log_cosine(e.exclusive_cosine);
        crowd_and_days, AGAINST: dense(e) * days_for_the_pace(e);
        crowd_and_established, EITHER: crowded(e) * established(e);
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
        cosine, FOR: cosine_for_the_length(e);
        beyond_one_word, FOR: log_cosine(e.best_cosine - e.phrase.cosine);
        text_length, EITHER: length(e);
        days, AGAINST: ln(1.0 + e.median_days);
        undated, AGAINST: e.undated + e.half_dated;
        background, AGAINST: log_cosine(e.background + 0.01);
        small_feed, EITHER: small_feed(e, 30.0);
        rival, AGAINST: (log_cosine(e.rival) - log_cosine(e.best_cosine)).max(-1.0);
        grouped, EITHER: grouped(e);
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
        unlike, AGAINST: 4.0 * (0.35 - e.likeness.embedding).max(0.0);
        near_identical, FOR: 4.0 * (e.likeness.embedding - 0.6).max(0.0);
        rival, AGAINST: 4.0 * (e.embedding_rival - e.likeness.embedding).max(0.0);
        outside_tight_group, AGAINST: outside_tight_group(e);
        grouped, EITHER: grouped(e);
        groups_alike, FOR: grouped(e) * groups_alike_by_embeddings(e);
        likeness_of_long_texts, FOR: 4.0 * length(e) * (e.likeness.embedding - 0.5);
        small_feed, EITHER: 100.0 / (100.0 + e.live_documents as f32);
        background, AGAINST: 4.0 * e.embedding_background;
        sounds, FOR: f32::from(e.across_languages) * odds.max(-4.0);
        same_language, AGAINST: f32::from(!e.across_languages);
        words, FOR: f32::from(!e.across_languages) * odds.max(-4.0);
        text_length, EITHER: length(e);
        days, AGAINST: ln(1.0 + e.median_days);
        undated, AGAINST: e.undated + e.half_dated;
        size, EITHER: log_size(e);
        established, EITHER: established(e);
    }
}
