//! The front of the text layer.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use thiserror::Error;
use xxhash_rust::xxh3::xxh3_64;

use super::AnalyzerBuilder;
use super::cache::Lexeme;
use super::collect::Collector;
use super::detect::detect;
use super::lexicon::{Lexicon, Reader};
use super::normalize::{clean, clean_title};
use crate::{Document, Language, TermId};

/// The longest text, in bytes: title and body together, markup included.
pub const MAX_TEXT_BYTES: usize = 4 << 20;

/// A text was refused.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum TextError {
    /// It is longer than [`MAX_TEXT_BYTES`].
    #[error("a text must be at most {MAX_TEXT_BYTES} bytes, title and body together, got {bytes}")]
    TooLong {
        /// Its length.
        bytes: usize,
    },
}

/// One word of a text, lent by [`Analyzer::words`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Word<'a> {
    /// The word in its own case, without markup or invisible characters.
    pub surface: &'a str,
    /// The id of its stem. A stop word is not stemmed.
    pub term: TermId,
    /// Whether it is a stop word.
    pub is_stop: bool,
    /// Whether it starts with a digit.
    pub is_number: bool,
    /// Whether it is the first word, or follows a line break or punctuation other than a hyphen.
    pub after_break: bool,
    /// The text between the word before and this one.
    pub gap: &'a str,
    /// How many bytes of `surface` the word before has too, as character n-grams do. Appending
    /// `gap` and `surface[overlap..]` for each word rebuilds a phrase.
    pub overlap: usize,
    /// The language that it was read in: the given one, the analyser's own, or the detected one.
    pub language: Language,
}

/// Turns text into terms.
///
/// It takes `&mut self` for its buffers and stem cache, which change no result. A clone shares the
/// stages and starts with an empty cache, so give each thread its own. The `Display` form lists
/// the settings.
pub struct Analyzer {
    lexicon: Lexicon,
    collector: Collector,
    fingerprint: u64,
}

impl Analyzer {
    /// An analyser with the default settings.
    pub fn new() -> Self {
        Self::builder().build()
    }

    /// The analyser of Azzopardi's paper: it reads all of a body, and takes untagged text for
    /// English.
    pub fn paper() -> Self {
        AnalyzerBuilder::paper().build()
    }

    /// The default settings, to be changed.
    pub fn builder() -> AnalyzerBuilder {
        AnalyzerBuilder::default()
    }

    pub(super) fn with_settings(settings: AnalyzerBuilder) -> Self {
        let fingerprint = xxh3_64(settings.to_string().as_bytes());
        let lexicon = Lexicon::new(Arc::new(settings));
        Self { lexicon, collector: Collector::default(), fingerprint }
    }

    /// The terms of an article. Either text may be empty, and may hold HTML.
    ///
    /// With no `language` the analyser's own is used or, if it has none, it is detected.
    ///
    /// # Errors
    ///
    /// If the two texts together are longer than [`MAX_TEXT_BYTES`].
    pub fn analyze(
        &mut self,
        title: &str,
        body: &str,
        language: Option<Language>,
    ) -> Result<Document, TextError> {
        check_length(title.len() + body.len())?;
        let (title, body) = (clean_title(title), clean(body));
        let language = self.language(language, &title, &body);
        Ok(self.collector.collect(&mut self.lexicon, (&title, &body), language, self.fingerprint))
    }

    /// Calls `visit` with every word of a text in order, stop words too.
    ///
    /// # Errors
    ///
    /// If the text is longer than [`MAX_TEXT_BYTES`].
    pub fn words(
        &mut self,
        text: &str,
        language: Option<Language>,
        visit: impl FnMut(Word<'_>),
    ) -> Result<(), TextError> {
        check_length(text.len())?;
        let text = clean(text);
        let language = self.language(language, &text, "");
        let mut visitor = Visitor { text: &text, language, previous_end: 0, visit };
        self.lexicon.read(&text, language, &mut visitor);
        Ok(())
    }

    /// A hash of all the settings that decide a text's terms. Documents are comparable only if
    /// their analysers' fingerprints are equal.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// The heap memory of the cache and the buffers.
    pub fn memory_bytes(&self) -> usize {
        self.lexicon.memory_bytes() + self.collector.memory_bytes()
    }

    fn language(&self, given: Option<Language>, title: &str, body: &str) -> Language {
        given.or(self.lexicon.settings.language).unwrap_or_else(|| detect(title, body))
    }
}

fn check_length(bytes: usize) -> Result<(), TextError> {
    if bytes <= MAX_TEXT_BYTES { Ok(()) } else { Err(TextError::TooLong { bytes }) }
}

impl Default for Analyzer {
    fn default() -> Self {
        Self::new()
    }
}

impl Clone for Analyzer {
    fn clone(&self) -> Self {
        let lexicon = Lexicon::new(Arc::clone(&self.lexicon.settings));
        Self { lexicon, collector: Collector::default(), fingerprint: self.fingerprint }
    }
}

impl fmt::Display for Analyzer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lexicon.settings.fmt(formatter)
    }
}

impl fmt::Debug for Analyzer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Analyzer({self})")
    }
}

struct Visitor<'a, F> {
    text: &'a str,
    language: Language,
    previous_end: usize,
    visit: F,
}

impl<F: FnMut(Word<'_>)> Reader for Visitor<'_, F> {
    fn read<'a>(&mut self, words: impl Iterator<Item = (Range<usize>, &'a Lexeme)>) {
        words.for_each(|(place, lexeme)| self.word(place, *lexeme));
    }
}

impl<F: FnMut(Word<'_>)> Visitor<'_, F> {
    fn word(&mut self, place: Range<usize>, lexeme: Lexeme) {
        let gap = self.text.get(self.previous_end..place.start).unwrap_or_default();
        let is_joined = gap == "-" || gap.bytes().all(|byte| matches!(byte, b' ' | b'\t'));
        (self.visit)(Word {
            surface: &self.text[place.clone()],
            term: lexeme.id,
            is_stop: lexeme.has(Lexeme::IS_STOP),
            is_number: lexeme.has(Lexeme::IS_NUMBER),
            after_break: self.previous_end == 0 || !is_joined,
            gap,
            overlap: self.previous_end.min(place.end).saturating_sub(place.start),
            language: self.language,
        });
        self.previous_end = place.end;
    }
}
