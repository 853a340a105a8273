//! The caller's embeddings, kept at a byte a dimension.

use serde::{Deserialize, Serialize};
use thiserror::Error;

/// Well above any embedding model's size, and small enough that a dot product fits an `i32`.
const MAX_DIMENSIONS: usize = 16_384;

/// An embedding was refused, and nothing was changed.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum EmbeddingError {
    /// It has no values, or more than 16,384.
    #[error("an embedding must have 1 to {MAX_DIMENSIONS} values, got {got}")]
    Size {
        /// Its length.
        got: usize,
    },
    /// Its length differs from that of the embeddings before it.
    #[error("an embedding must have {expected} values, as the earlier ones do, got {got}")]
    Length {
        /// The length of the first embedding in the stream.
        expected: usize,
        /// Its length.
        got: usize,
    },
    /// It holds NaN or an infinity.
    #[error("an embedding's values must be finite, but the one at index {position} is not")]
    NotFinite {
        /// Where the first such value is, from 0.
        position: usize,
    },
}

/// An embedding's direction.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Embedding {
    values: Box<[i8]>,
    length: f32,
}

impl Embedding {
    pub(super) fn check(values: &[f32], expected: Option<usize>) -> Result<(), EmbeddingError> {
        let got = values.len();
        if !(1..=MAX_DIMENSIONS).contains(&got) {
            return Err(EmbeddingError::Size { got });
        }
        if let Some(expected) = expected.filter(|&expected| expected != got) {
            return Err(EmbeddingError::Length { expected, got });
        }
        let position = values.iter().position(|value| !value.is_finite());
        position.map_or(Ok(()), |position| Err(EmbeddingError::NotFinite { position }))
    }

    /// `None` for all zeros, which have no direction.
    pub(super) fn new(values: &[f32]) -> Option<Self> {
        let largest = values.iter().fold(0.0_f32, |largest, value| largest.max(value.abs()));
        let scale = |value: &f32| (value / largest * 127.0).round() as i8;
        let values: Box<[i8]> = values.iter().map(scale).collect();
        let length = dot(&values, &values).sqrt();
        (length > 0.0).then_some(Self { values, length })
    }

    pub(super) fn cosine(&self, other: &Self) -> f32 {
        dot(&self.values, &other.values) / (self.length * other.length)
    }

    pub(super) fn dimensions(&self) -> usize {
        self.values.len()
    }
}

fn dot(a: &[i8], b: &[i8]) -> f32 {
    let products = a.iter().zip(b).map(|(&a, &b)| i32::from(a) * i32::from(b));
    products.fold(0, i32::wrapping_add) as f32
}
