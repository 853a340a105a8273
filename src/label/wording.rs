//! How well a phrase reads as a label, whatever its frequency.

use super::corpus::Token;
use super::grammar::{Form, Kind};
use super::{Link, Role, WordClass};

/// The weight of a name, or of a phrase with two words of substance: it names a subject.
pub(super) const SPECIFIC: f64 = 1.0;

/// The weight of one noun, or of a name that news on any subject mentions, such as "US".
pub(super) const BROAD: f64 = 0.8;

/// The weight of one noun that news on any subject uses, such as "deal".
pub(super) const VAGUE: f64 = 0.4;

/// The weight of a title such as "President", of a word that may not be a noun, and of a phrase
/// that is only found in a case other than the nominative.
pub(super) const POOR: f64 = 0.15;

/// A factor for a phrase's score, in `0..=1`.
pub(super) fn weight(phrase: &[Token]) -> f64 {
    let mut words = phrase.iter().filter(|token| token.tells());
    let Some(word) = words.next() else { return 0.0 };
    let has_several = words.any(|token| !(word.is_syllable && token.link == Link::Bound));
    // "mercury poisoning" says more than "poisoning".
    let has_query = phrase.iter().any(|token| token.role == Role::Query);
    let ends_in_title = phrase.last().is_some_and(|last| last.entry.kind == Kind::Title);
    let content = match (word.is_name || has_query, word.entry.is_common) {
        _ if word.class == WordClass::Unknown => POOR,
        _ if ends_in_title => [POOR, VAGUE][usize::from(has_several)],
        _ if has_several => SPECIFIC,
        (true, false) => SPECIFIC,
        (true, true) | (false, false) => BROAD,
        (false, true) => VAGUE,
    };
    match phrase[0].form {
        Form::Base => content,
        Form::Unclear => content * 0.5,
        Form::Inflected => content * POOR,
    }
}

/// Whether a phrase is a single word, which may have several syllables or parts.
pub(super) fn is_one_word(phrase: &[Token]) -> bool {
    phrase.iter().skip(1).all(|token| token.link == Link::Bound)
}

/// Whether it is written as a name. A sentence's first word is taken to belong to a name after it.
pub(super) fn is_proper(phrase: &[Token]) -> bool {
    let skipped = usize::from(phrase.len() > 1 && phrase[0].starts_clause);
    phrase[skipped..].iter().all(|token| token.is_name || token.role == Role::Function)
}
