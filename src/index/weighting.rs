//! How counts become weights.

use serde::{Deserialize, Serialize};

use crate::Term;
use crate::math::fast_ln;

/// Turns counts into a term's weight, which is `tf · idf`.
pub trait Weighting: Send + Sync {
    /// Names this weighting and its settings. It is part of a tracker's model id.
    fn name(&self) -> String;

    /// How much a term matters within its document. At least 0.
    fn tf(&self, term: &Term) -> f32;

    /// How rare a term is that `frequency` out of `documents` documents hold. At least 0.
    fn idf(&self, frequency: u32, documents: u32) -> f32;

    /// Appends `tf · idf` for each term, given each one's frequency. There is no need to override
    /// it: it is here so that a document costs one dynamic call, not two a term.
    fn weigh(&self, terms: &[Term], frequencies: &[u32], documents: u32, weights: &mut Vec<f32>) {
        let start = weights.len();
        weights.extend(terms.iter().map(|term| self.tf(term)));
        for (weight, &frequency) in weights[start..].iter_mut().zip(frequencies) {
            *weight *= self.idf(frequency, documents);
        }
    }
}

/// The textbook weighting, and the paper's: raw count · ln(documents / frequency).
#[derive(Clone, Copy, Debug, Default)]
pub struct TfIdf;

impl Weighting for TfIdf {
    fn name(&self) -> String {
        "tf-idf".into()
    }

    fn tf(&self, term: &Term) -> f32 {
        f32::from(term.title_count) + f32::from(term.body_count)
    }

    fn idf(&self, frequency: u32, documents: u32) -> f32 {
        libm::logf((documents as f32 / frequency.max(1) as f32).max(1.0))
    }
}

/// The default weighting. News says what happened in its title and first lines, so those count
/// most; repeats count less and less; and IDF is smoothed, so that it works from the first article.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct NewsWeighting {
    /// What an occurrence in the title counts for, where one late in the body counts for 1.
    title: f32,
    /// What one at the very start of the body counts for on top of that.
    opening: f32,
    /// The weight of occurring at all.
    presence: f32,
    number: f32,
    name: f32,
    /// Unseen documents that are assumed to lack every term.
    smoothing: f32,
}

/// The numbers come from `examples/fit`.
impl Default for NewsWeighting {
    fn default() -> Self {
        Self {
            title: 9.7,
            opening: 1.81,
            presence: 0.44,
            number: 1.43,
            name: 1.18,
            smoothing: 14.6,
        }
    }
}

impl Weighting for NewsWeighting {
    fn name(&self) -> String {
        "news".into()
    }

    #[inline]
    fn tf(&self, term: &Term) -> f32 {
        let count = self.title * f32::from(term.title_count)
            + f32::from(term.body_count)
            + self.opening * term.prominence;
        let kind = [1.0, self.name, self.number, self.number];
        kind[usize::from(term.is_name) + 2 * usize::from(term.is_number)]
            * (self.presence + fast_ln(1.0 + count))
    }

    #[inline]
    fn idf(&self, frequency: u32, documents: u32) -> f32 {
        fast_ln((documents as f32 + self.smoothing) / (frequency as f32 + 0.5)).max(0.0)
    }
}
