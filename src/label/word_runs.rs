//! The built-in phrase extractor. It uses only the public API: a test compiles this file outside
//! the crate.

use std::ops::Range;

use super::{Link, Passage, PhraseExtractor, Role, WordClass};

/// The most words in a phrase, where a name or a compound counts as one, and stop words as none.
const MAX_WORDS: usize = 3;

/// The most words when each is counted: "Museum of the North Sea".
const MAX_LENGTH: usize = 5;

/// Proposes noun phrases of up to five words, and each shorter noun phrase inside them.
///
/// A phrase is a run of [linked](Passage::link) words that has a noun. It does not begin or end in
/// the middle of a name, of the query or of a compound word.
#[derive(Clone, Copy, Debug, Default)]
pub struct WordRuns;

impl PhraseExtractor for WordRuns {
    fn extract(&self, passage: &Passage<'_>, propose: &mut dyn FnMut(Range<usize>)) {
        for last in (0..passage.words().len()).filter(|&last| can_end(passage, last)) {
            let (mut words, mut has_noun) = (0, false);
            for first in (last.saturating_sub(MAX_LENGTH - 1)..=last).rev() {
                let class = passage.class(first);
                has_noun |= matches!(class, Some(WordClass::Noun | WordClass::Unknown));
                if is_bound(passage, first) {
                    continue;
                }
                if class != Some(WordClass::Other) {
                    words += 1;
                    if has_noun && class != Some(WordClass::Number) && !is_verb(passage, first) {
                        propose(first..last + 1);
                    }
                }
                if passage.link(first) == Link::Apart || words == MAX_WORDS {
                    break;
                }
            }
        }
    }
}

fn can_end(passage: &Passage<'_>, at: usize) -> bool {
    let follows_noun = || at > 0 && passage.class(at - 1) == Some(WordClass::Noun);
    let is_complete = match passage.class(at) {
        // "Jaguar Home Page" is no phrase, but "Mother's Day" is.
        Some(WordClass::Noun | WordClass::Unknown) => {
            passage.role(at) != Some(Role::Generic) || passage.is_name(at)
        }
        Some(WordClass::Number) => passage.link(at) != Link::Apart,
        Some(WordClass::Adjective) => match passage.link(at) {
            Link::Joined => follows_noun() && passage.role(at) != Some(Role::Generic),
            // The last syllable of a word that may follow its noun.
            _ => is_bound(passage, at) && !passage.is_name(at) && !follows_noun(),
        },
        _ => false,
    };
    is_complete && !is_bound(passage, at + 1)
}

/// A verb can only begin a compound: "drive-in cinema".
fn is_verb(passage: &Passage<'_>, at: usize) -> bool {
    passage.class(at) == Some(WordClass::Verb) && !is_bound(passage, at + 1)
}

/// Whether a word cannot be parted from the one before it.
fn is_bound(passage: &Passage<'_>, at: usize) -> bool {
    let in_query = |at| passage.role(at) == Some(Role::Query);
    passage.link(at) == Link::Bound
        || in_query(at) && !passage.starts_clause(at) && in_query(at - 1)
}
