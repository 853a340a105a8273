//! How counts become weights.

use crate::Term;

/// Turns counts into a term's weight, which is `tf · idf`.
pub trait Weighting: Send + Sync {
    /// Names this weighting and its settings. A snapshot is restored only under the same name.
    fn name(&self) -> String;

    /// How much a term matters within its document. At least 0.
    fn tf(&self, term: &Term) -> f32;

    /// How rare a term is that `frequency` out of `documents` documents hold. At least 0.
    fn idf(&self, frequency: u32, documents: u32) -> f32;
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
