//! Where candidate labels come from.

use std::ops::Range;

use super::corpus::{Corpus, Token};
use super::{Link, Role, WordClass};
use crate::Language;

/// Proposes the phrases that may become labels. [`WordRuns`](super::WordRuns) is the built-in one.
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

/// A title or a snippet, cut into words. [`WordRuns`](super::WordRuns) uses only these methods.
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

    /// The word at this position, or `""` past the end.
    pub fn word(&self, position: usize) -> &'a str {
        self.tokens.get(position).map_or("", |token| token.word(&self.corpus.text))
    }

    /// The role of the word at this position, or `None` past the end.
    pub fn role(&self, position: usize) -> Option<Role> {
        self.tokens.get(position).map(|token| token.role)
    }

    /// Whether the word at this position is a name or part of one, as far as capitals show.
    pub fn is_name(&self, position: usize) -> bool {
        self.tokens.get(position).is_some_and(|token| token.is_name)
    }

    /// The class of the word at this position, or `None` past the end.
    pub fn class(&self, position: usize) -> Option<WordClass> {
        self.tokens.get(position).map(|token| token.class)
    }

    /// How the word at this position is linked to the one before it.
    pub fn link(&self, position: usize) -> Link {
        self.tokens.get(position).map_or(Link::Apart, |token| token.link)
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
}

impl std::fmt::Debug for Passage<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_list().entries(self.words()).finish()
    }
}
