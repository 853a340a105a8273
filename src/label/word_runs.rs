//! The built-in phrase extractor.

use std::ops::Range;

use super::corpus::{Role, Token};
use super::{Passage, PhraseExtractor};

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
        let tokens = passage.tokens;
        for last in (0..tokens.len()).filter(|&last| can_end(passage, last)) {
            let mut words = 0;
            for first in (last.saturating_sub(MAX_LENGTH - 1)..=last).rev() {
                let token = &tokens[first];
                match token.role {
                    Role::Verb => break,
                    Role::Function if token.starts_clause || !joins(passage, first) => break,
                    Role::Function => continue,
                    _ if first < last && is_used_as_a_verb(passage, first) => break,
                    _ => words += 1,
                }
                if !is_bound(passage, first) && !is_stray(passage.word(first)) {
                    propose(first..last + 1);
                }
                if token.starts_clause || words == MAX_WORDS {
                    break;
                }
            }
        }
    }
}

fn can_end(passage: &Passage<'_>, at: usize) -> bool {
    let token = &passage.tokens[at];
    if matches!(token.role, Role::Function | Role::Verb) {
        return false;
    }
    let next = passage.tokens.get(at + 1).filter(|next| !next.starts_clause);
    if next.is_some() && is_bound(passage, at + 1) {
        return false;
    }
    let next_noun = next.filter(|next| matches!(next.role, Role::Content | Role::Generic));
    if token.is_name {
        return !next_noun.is_some_and(|next| next.is_name && next.tells());
    }
    let word = passage.word(at);
    let hangs = token.role == Role::Generic
        || ends_in(word, &NEVER_LAST)
        || next_noun.is_some() && ends_in(word, &MODIFIERS)
        || ends_in(word, &["ing"])
            && passage.is_stop(at.wrapping_sub(1))
            && is_used_as_a_verb(passage, at);
    !hangs && !is_stray(word)
}

/// Tells "police stopped cars" from "the stopped cars".
fn is_used_as_a_verb(passage: &Passage<'_>, at: usize) -> bool {
    let token = &passage.tokens[at];
    ends_in(passage.word(at), &["ed", "ing"])
        && !(token.is_name || token.starts_clause || follows_hyphen(passage, at))
        && !is_any(passage, at - 1, &["the", "a", "an", "of"])
}

#[inline(always)] // So that each ending is compared as a constant.
fn ends_in(word: &str, endings: &[&str]) -> bool {
    word.len() > 4 && endings.iter().any(|ending| word.ends_with(ending)) && !word.ends_with("eed")
}

/// Whether a word cannot be parted from the one before it.
fn is_bound(passage: &Passage<'_>, at: usize) -> bool {
    let token = &passage.tokens[at];
    let in_query = |token: &Token| token.role == Role::Query;
    !token.starts_clause
        && (follows_hyphen(passage, at) || in_query(token) && in_query(&passage.tokens[at - 1]))
}

fn follows_hyphen(passage: &Passage<'_>, at: usize) -> bool {
    passage.corpus.text.as_bytes()[..passage.tokens[at].bytes.start as usize].ends_with(b"-")
}

/// Whether a stop word can be inside a phrase. It is neither the first nor the last word.
fn joins(passage: &Passage<'_>, at: usize) -> bool {
    let is_title_word = |at: usize| {
        passage.tokens[at].role != Role::Generic && passage.word(at).starts_with(char::is_uppercase)
    };
    follows_hyphen(passage, at)
        || follows_hyphen(passage, at + 1)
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
