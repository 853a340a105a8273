//! The built-in phrase extractor. It uses only the public API: a test compiles this file outside
//! the crate.

use std::ops::Range;

use super::{Passage, PhraseExtractor, Role};

/// Stop words aside.
const MAX_WORDS: usize = 4;

/// With stop words: "Museum of the North Sea".
const MAX_LENGTH: usize = 5;

/// The stop words that a name can have inside it.
const JOINERS: [&str; 14] =
    ["of", "de", "del", "della", "di", "da", "do", "du", "des", "la", "van", "von", "der", "al"];

/// Stop words that join only capitalised words: "Institute for Fiscal Studies".
const TITLE_JOINERS: [&str; 4] = ["from", "on", "for", "in"];

/// Endings of English participles and adverbs, which leave a phrase hanging.
const NEVER_LAST: [&str; 9] = ["ed", "lly", "tly", "ely", "nly", "sly", "dly", "gly", "ful"];

/// Endings of words that are adjectives if a noun follows them.
const MODIFIERS: [&str; 9] = ["ing", "al", "ive", "ous", "ble", "ic", "ent", "est", "ary"];

/// Guesses noun phrases with no model: runs of up to four words, with no punctuation, no common
/// English verb, and no stop word but the kind that joins a name ("Bank of England").
///
/// A phrase does not end in an adverb or a participle, nor in the middle of a name, of the query or
/// of a hyphenated word.
#[derive(Clone, Copy, Debug, Default)]
pub struct WordRuns;

impl PhraseExtractor for WordRuns {
    fn extract(&self, passage: &Passage<'_>, propose: &mut dyn FnMut(Range<usize>)) {
        for last in (0..passage.words().len()).filter(|&last| can_end(passage, last)) {
            let mut words = 0;
            for first in (last.saturating_sub(MAX_LENGTH - 1)..=last).rev() {
                match passage.role(first) {
                    Some(Role::Verb) => break,
                    Some(Role::Function)
                        if passage.starts_clause(first) || !joins(passage, first) =>
                    {
                        break;
                    }
                    Some(Role::Function) => continue,
                    _ if first < last && is_used_as_a_verb(passage, first) => break,
                    _ => words += 1,
                }
                if !is_bound(passage, first) && !is_stray(passage.word(first)) {
                    propose(first..last + 1);
                }
                if passage.starts_clause(first) || words == MAX_WORDS {
                    break;
                }
            }
        }
    }
}

fn can_end(passage: &Passage<'_>, at: usize) -> bool {
    if matches!(passage.role(at), Some(Role::Function | Role::Verb)) {
        return false;
    }
    let next = passage.role(at + 1).filter(|_| !passage.starts_clause(at + 1));
    if next.is_some() && is_bound(passage, at + 1) {
        return false;
    }
    let next_noun = next.filter(|next| matches!(next, Role::Content | Role::Generic));
    if passage.is_name(at) {
        return !(next == Some(Role::Content) && passage.is_name(at + 1));
    }
    let word = passage.word(at);
    let hangs = passage.role(at) == Some(Role::Generic)
        || ends_in(word, &NEVER_LAST)
        || next_noun.is_some() && ends_in(word, &MODIFIERS)
        || ends_in(word, &["ing"])
            && passage.is_stop(at.wrapping_sub(1))
            && is_used_as_a_verb(passage, at);
    !hangs && !is_stray(word)
}

/// Tells "police stopped cars" from "the stopped cars".
fn is_used_as_a_verb(passage: &Passage<'_>, at: usize) -> bool {
    ends_in(passage.word(at), &["ed", "ing"])
        && !(passage.is_name(at) || passage.starts_clause(at) || passage.follows_hyphen(at))
        && !is_any(passage, at - 1, &["the", "a", "an", "of"])
}

#[inline(always)] // So that each ending is compared as a constant.
fn ends_in(word: &str, endings: &[&str]) -> bool {
    word.len() > 4 && endings.iter().any(|ending| word.ends_with(ending)) && !word.ends_with("eed")
}

/// Whether a word cannot be parted from the one before it.
fn is_bound(passage: &Passage<'_>, at: usize) -> bool {
    let in_query = |at| passage.role(at) == Some(Role::Query);
    !passage.starts_clause(at) && (passage.follows_hyphen(at) || in_query(at) && in_query(at - 1))
}

/// Whether a stop word can be inside a phrase. It is neither the first nor the last word.
fn joins(passage: &Passage<'_>, at: usize) -> bool {
    let is_title_word = |at: usize| {
        passage.role(at) != Some(Role::Generic) && passage.word(at).starts_with(char::is_uppercase)
    };
    passage.follows_hyphen(at)
        || passage.follows_hyphen(at + 1)
        || is_any(passage, at, &JOINERS)
        || TITLE_JOINERS.contains(&passage.word(at))
            && is_title_word(at - 1)
            && is_title_word(at + 1)
        || is_any(passage, at, &["the"]) && is_any(passage, at - 1, &["of"])
}

#[inline(always)] // As for `ends_in`.
fn is_any(passage: &Passage<'_>, at: usize, words: &[&str]) -> bool {
    let word = passage.word(at);
    words.iter().any(|listed| word.eq_ignore_ascii_case(listed))
}

/// Two small letters are most likely a function word of some language.
fn is_stray(word: &str) -> bool {
    word.len() < 3 && word.bytes().all(|byte| byte.is_ascii_lowercase())
}
