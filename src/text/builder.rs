//! The choice of an analyser's stages.

use std::fmt;
use std::sync::Arc;

use super::{Analyzer, Fold, Snowball, Stemmer, StopWords, TokenFilter, Tokenizer};
use crate::Language;

/// Raised whenever a built-in stage changes which terms a text gives.
const VERSION: u32 = 2;

/// How many terms of a body are read by default. English has the fullest lists of stop words and
/// common words, and is grouped no better for reading more. Other languages are.
const ENGLISH_BODY_TERMS: usize = 170;
const OTHER_BODY_TERMS: usize = 300;

/// The settings of an [`Analyzer`]. Its `Display` form lists them.
#[derive(Clone)]
#[must_use]
pub struct AnalyzerBuilder {
    /// `None` is the standard tokenizer, on its fast path.
    pub(super) tokenizer: Option<Arc<dyn Tokenizer>>,
    pub(super) filters: Vec<Arc<dyn TokenFilter>>,
    pub(super) stemmer: Arc<dyn Stemmer>,
    pub(super) language: Option<Language>,
    /// `None` leaves it to the language.
    max_body_terms: Option<usize>,
    pub(super) cache_capacity: usize,
}

impl Default for AnalyzerBuilder {
    fn default() -> Self {
        Self {
            tokenizer: None,
            filters: vec![Arc::new(Fold), Arc::new(StopWords)],
            stemmer: Arc::new(Snowball),
            language: None,
            max_body_terms: None,
            cache_capacity: 100_000,
        }
    }
}

impl AnalyzerBuilder {
    /// The settings of [`Analyzer::paper`], any of which can then be changed.
    pub fn paper() -> Self {
        Self::default().language(Language::ENGLISH).max_body_terms(usize::MAX)
    }

    /// Replaces the [`StandardTokenizer`](super::StandardTokenizer).
    pub fn tokenizer(mut self, tokenizer: impl Tokenizer + 'static) -> Self {
        self.tokenizer = Some(Arc::new(tokenizer));
        self
    }

    /// Adds a filter after those so far, which by default are [`Fold`] and [`StopWords`].
    pub fn filter(mut self, filter: impl TokenFilter + 'static) -> Self {
        self.filters.push(Arc::new(filter));
        self
    }

    /// Removes the filters so far, the built-in ones too.
    pub fn clear_filters(mut self) -> Self {
        self.filters.clear();
        self
    }

    /// Replaces the [`Snowball`] stemmer.
    pub fn stemmer(mut self, stemmer: impl Stemmer + 'static) -> Self {
        self.stemmer = Arc::new(stemmer);
        self
    }

    /// Sets the language of texts that come without one. By default it is detected in each.
    pub fn language(mut self, language: Language) -> Self {
        self.language = Some(language);
        self
    }

    /// Sets how many terms of a body are read, repeats included. News puts what happened first, so
    /// the default is 170 in English, about 310 words, and 300 in other languages. `usize::MAX` reads
    /// everything, and 0 only titles.
    pub fn max_body_terms(mut self, terms: usize) -> Self {
        self.max_body_terms = Some(terms);
        self
    }

    /// Sets how many spellings the stem cache holds before it is emptied: 100,000 by default, which
    /// take 4 MB. It changes no result.
    pub fn cache_capacity(mut self, spellings: usize) -> Self {
        self.cache_capacity = spellings;
        self
    }

    /// The analyser. Every choice of settings is valid.
    pub fn build(self) -> Analyzer {
        Analyzer::with_settings(self)
    }

    /// How many terms are read of a body in this language.
    pub(super) fn body_terms(&self, language: Language) -> usize {
        let is_english = language == Language::ENGLISH;
        self.max_body_terms.unwrap_or(if is_english {
            ENGLISH_BODY_TERMS
        } else {
            OTHER_BODY_TERMS
        })
    }
}

impl fmt::Display for AnalyzerBuilder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tokenizer = self.tokenizer.as_deref().unwrap_or(&super::StandardTokenizer).name();
        let filters: Vec<_> = self.filters.iter().map(|filter| filter.name()).collect();
        let (filters, stemmer) = (filters.join(", "), self.stemmer.name());
        let language = self.language.as_ref().map_or("detected", Language::as_str);
        write!(formatter, "version {VERSION}; tokenizer {tokenizer}; filters [{filters}]; ")?;
        write!(formatter, "stemmer {stemmer}; language {language}; ")?;
        match self.max_body_terms {
            None => write!(
                formatter,
                "{OTHER_BODY_TERMS} body terms, or {ENGLISH_BODY_TERMS} in English"
            ),
            Some(usize::MAX) => write!(formatter, "all body terms"),
            Some(terms) => write!(formatter, "{terms} body terms"),
        }
    }
}

impl fmt::Debug for AnalyzerBuilder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "AnalyzerBuilder({self})")
    }
}
