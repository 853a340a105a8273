//! How good a label a phrase is: LF · GF · SF.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{GlobalIndex, TermId};

/// What is known of a candidate label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PhraseCounts<'a> {
    /// The phrase's terms, without its stop words.
    pub terms: &'a [TermId],
    /// Its size in words, without stop words. When groups are named, numbers, site furniture and
    /// the query's words do not count either.
    pub size: usize,
    /// DF: how many of the results being labelled contain it.
    pub frequency: usize,
    /// |R|: how many results are being labelled.
    pub results: usize,
    /// How many contain it in the list that those results were drawn from.
    pub list_frequency: usize,
    /// The length of that list.
    pub list_results: usize,
}

impl<'a> PhraseCounts<'a> {
    /// A phrase with no stop words, found in `frequency` of `results` that are the whole list.
    pub fn new(terms: &'a [TermId], frequency: usize, results: usize) -> Self {
        let (list_frequency, list_results) = (frequency, results);
        Self { terms, size: terms.len(), frequency, results, list_frequency, list_results }
    }

    fn inverse_frequency(&self) -> f64 {
        libm::log(self.results as f64 / self.frequency as f64)
    }

    fn share(&self) -> f64 {
        self.frequency as f64 / self.results as f64
    }
}

/// Rates candidate labels. [`Factors`] is the built-in scorer.
pub trait PhraseScorer: Send + Sync {
    /// Higher is better. A phrase whose score is not positive and finite is never a label.
    fn score(&self, phrase: &PhraseCounts<'_>) -> f64;
}

/// The product of a local, a global and a size factor. Logarithms are natural.
///
/// ```
/// use newsclust::TermId;
/// use newsclust::label::{Factors, PhraseCounts, PhraseScorer};
///
/// // One word in 10 of 100 results: 10 ln 10 · ln 10 · 1.
/// let score = Factors::paper().score(&PhraseCounts::new(&[TermId::of("opera")], 10, 100));
/// assert!((score - 53.019).abs() < 0.001);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Factors {
    /// LF.
    pub local: LocalFactor,
    /// GF.
    pub global: GlobalFactor,
    /// SF.
    pub size: SizeFactor,
}

impl Factors {
    /// The factors that NeSReC used.
    pub fn paper() -> Self {
        Self { local: LocalFactor::Olf, global: GlobalFactor::Idf, size: SizeFactor::Log }
    }
}

impl Default for Factors {
    /// The factors for naming a group: a phrase should be common in it and rare outside it.
    fn default() -> Self {
        Self { local: LocalFactor::Df, global: GlobalFactor::ListOgf, size: SizeFactor::SquareRoot }
    }
}

impl PhraseScorer for Factors {
    fn score(&self, phrase: &PhraseCounts<'_>) -> f64 {
        self.local.of(phrase) * self.global.of(phrase) * self.size.of(phrase.size)
    }
}

/// LF: how much of the results a phrase covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LocalFactor {
    /// DF.
    Df,
    /// DF · ln(|R| / DF), which peaks for a phrase in 37% of the results.
    Olf,
    /// ln(1 + DF).
    Lrdf,
}

impl LocalFactor {
    fn of(self, phrase: &PhraseCounts<'_>) -> f64 {
        let frequency = phrase.frequency as f64;
        match self {
            Self::Df => frequency,
            Self::Olf => frequency * phrase.inverse_frequency(),
            Self::Lrdf => libm::log(1.0 + frequency),
        }
    }
}

/// GF: how well a phrase sets results apart.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GlobalFactor {
    /// ln(|R| / DF).
    Idf,
    /// (DF / |R|) / (DF in the background / its size).
    ///
    /// An index counts words, so a phrase is taken to be as common as its rarest word, and to be in
    /// at least one document. Fill the index with the analyser that the clusterer uses.
    Ogf(Arc<GlobalIndex>),
    /// OGF whose background is the list that the results were drawn from.
    ListOgf,
}

impl GlobalFactor {
    fn of(&self, phrase: &PhraseCounts<'_>) -> f64 {
        match self {
            Self::Idf => phrase.inverse_frequency(),
            Self::Ogf(index) => {
                let rarest = phrase.terms.iter().map(|&term| index.document_frequency(term)).min();
                phrase.share() * f64::from(index.document_count().max(1))
                    / f64::from(rarest.unwrap_or(0).max(1))
            }
            Self::ListOgf => {
                phrase.share() * phrase.list_results as f64 / phrase.list_frequency as f64
            }
        }
    }
}

/// SF: the preference for longer phrases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SizeFactor {
    /// ln(size) + 1.
    Log,
    /// The size, up to a cap.
    Linear {
        /// α: the size past which more words earn nothing.
        cap: std::num::NonZeroUsize,
    },
    /// √size, which the paper calls exponential.
    SquareRoot,
}

impl SizeFactor {
    fn of(self, size: usize) -> f64 {
        match self {
            Self::Log => libm::log(size as f64) + 1.0,
            Self::Linear { cap } => size.min(cap.get()) as f64,
            Self::SquareRoot => (size as f64).sqrt(),
        }
    }
}
