//! Where candidate labels come from.

use std::ops::Range;

use super::corpus::{Corpus, Role, Token};
use crate::Language;

/// Proposes the phrases that may become labels. [`WordRuns`] is the built-in one.
///
/// ```
/// use std::ops::Range;
/// use newsclust::label::{LabelClusterer, Passage, PhraseExtractor};
///
/// /// Stands in for a tagger: every capitalised word is a noun.
/// struct Capitalised;
///
/// impl PhraseExtractor for Capitalised {
///     fn extract(&self, passage: &Passage<'_>, propose: &mut dyn FnMut(Range<usize>)) {
///         for (at, word) in passage.words().enumerate() {
///             if word.starts_with(char::is_uppercase) {
///                 propose(at..at + 1);
///             }
///         }
///     }
/// }
///
/// let labeler = LabelClusterer::builder().extractor(Capitalised).build()?;
/// assert_eq!(labeler.keywords(&["a quake in Lisbon", "the Lisbon quake"], None, 3), ["Lisbon"]);
/// # Ok::<(), newsclust::ConfigError>(())
/// ```
pub trait PhraseExtractor: Send + Sync {
    /// Calls `propose` with each phrase, as a range of the passage's words, in any order.
    ///
    /// A phrase is ignored if it is out of range, is longer than eight words, crosses punctuation,
    /// begins or ends with a stop word, contains a blocked phrase, or has only query words, numbers
    /// and site furniture. [`Method::LabelFirst`](super::Method::LabelFirst) adds each phrase's
    /// single words; for the default method, propose the parts that could stand alone as well.
    fn extract(&self, passage: &Passage<'_>, propose: &mut dyn FnMut(Range<usize>));
}

/// A title or a snippet, cut into words.
#[derive(Clone, Copy)]
pub struct Passage<'a> {
    pub(super) corpus: &'a Corpus,
    pub(super) tokens: &'a [Token],
    pub(super) language: Option<Language>,
}

impl<'a> Passage<'a> {
    /// Every word in order, stop words too, in its original case and without markup.
    pub fn words(&self) -> impl ExactSizeIterator<Item = &'a str> + use<'a> {
        let corpus = self.corpus;
        self.tokens.chunks(1).map(|token| corpus.spelling(token))
    }

    /// Whether the word at this position is a stop word.
    pub fn is_stop(&self, position: usize) -> bool {
        self.tokens.get(position).is_some_and(|token| token.role == Role::Function)
    }

    /// Whether the word at this position is the first, or follows punctuation.
    pub fn starts_clause(&self, position: usize) -> bool {
        self.tokens.get(position).is_some_and(|token| token.starts_clause)
    }

    /// The result's language, if it has one.
    pub fn language(&self) -> Option<Language> {
        self.language
    }

    fn word(&self, position: usize) -> &'a str {
        self.corpus.spelling(&self.tokens[position..=position])
    }
}

impl std::fmt::Debug for Passage<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_list().entries(self.words()).finish()
    }
}

/// Guesses noun phrases with no model: runs of up to four words, with no punctuation, no common
/// English verb, and no stop word but the kind that joins a name ("Bank of England").
#[derive(Clone, Copy, Debug, Default)]
pub struct WordRuns;

impl WordRuns {
    const MAX_WORDS: usize = 4;
    const JOINERS: [&str; 14] = [
        "of", "de", "del", "della", "di", "da", "do", "du", "des", "la", "van", "von", "der", "al",
    ];

    fn joins(passage: &Passage<'_>, at: usize) -> bool {
        let is = |at, word: &str| passage.word(at).eq_ignore_ascii_case(word);
        passage.corpus.text[passage.tokens[at].bytes.end as usize..].starts_with('-')
            || Self::JOINERS.iter().any(|joiner| is(at, joiner))
            || is(at, "the") && is(at - 1, "of")
    }

    /// Participles, adverbs and stray letters leave a phrase hanging.
    fn can_end(passage: &Passage<'_>, at: usize) -> bool {
        let word = passage.word(at);
        let modifies = word.ends_with("ed") && !word.ends_with("eed") || word.ends_with("lly");
        passage.tokens[at].is_name || !(modifies && word.len() > 4 || Self::is_stray(word))
    }

    fn is_stray(word: &str) -> bool {
        word.len() < 3 && word.bytes().all(|byte| byte.is_ascii_lowercase())
    }
}

impl PhraseExtractor for WordRuns {
    fn extract(&self, passage: &Passage<'_>, propose: &mut dyn FnMut(Range<usize>)) {
        let tokens = passage.tokens;
        for last in 0..tokens.len() {
            if passage.is_stop(last) || !Self::can_end(passage, last) {
                continue;
            }
            for first in (last.saturating_sub(Self::MAX_WORDS - 1)..=last).rev() {
                match tokens[first].role {
                    Role::Verb => break,
                    Role::Function if first == 0 || !Self::joins(passage, first) => break,
                    Role::Function => {}
                    _ if Self::is_stray(passage.word(first)) => {}
                    _ => propose(first..last + 1),
                }
                if tokens[first].starts_clause {
                    break;
                }
            }
        }
    }
}
