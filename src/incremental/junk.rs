//! The paper's junk filter.

use crate::index::{GlobalIndex, TfIdf, Weighting};
use crate::{ConfigError, Document};

/// Sets aside documents made only of common words, such as "this report is no longer available".
///
/// It is applied to a whole corpus before clustering: a document is junk when the mean of its
/// distinct terms' IDF, ln(documents / frequency), is below a floor. The default is the paper's 1.7.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeanIdfFilter {
    floor: f32,
}

impl Default for MeanIdfFilter {
    fn default() -> Self {
        Self { floor: 1.7 }
    }
}

impl MeanIdfFilter {
    /// A filter with another floor.
    ///
    /// # Errors
    /// If the floor is negative or not finite.
    pub fn new(floor: f32) -> Result<Self, ConfigError> {
        let valid = (0.0..f32::INFINITY).contains(&floor);
        ConfigError::unless(valid, "floor", "finite and at least 0", floor)?;
        Ok(Self { floor })
    }

    /// Whether a document of the indexed corpus is junk. One with no terms is.
    pub fn is_junk(&self, document: &Document, corpus: &GlobalIndex) -> bool {
        let terms = document.terms();
        let idf = |id| TfIdf.idf(corpus.document_frequency(id), corpus.document_count());
        let total: f32 = terms.iter().map(|term| idf(term.id)).sum();
        terms.is_empty() || total / (terms.len() as f32) < self.floor
    }
}
