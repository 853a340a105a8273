//! The caller's embeddings, kept at a byte a dimension.

use std::sync::OnceLock;

use thiserror::Error;

use crate::Document;

/// Well above any embedding model's size, and small enough that a dot product fits an `i32`.
pub(crate) const MAX_DIMENSIONS: usize = 16_384;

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
#[derive(Clone, Debug)]
pub(crate) struct Embedding {
    pub values: Box<[i8]>,
    length: f32,
}

/// What the stream's embeddings are like. Models differ widely in the cosine that they give
/// unrelated texts, so that is measured here, not assumed.
#[derive(Clone, Debug, Default)]
pub(crate) struct EmbeddingSpace {
    /// The mean direction so far. Empty until the first embedding sets the length.
    pub mean: Vec<f32>,
    pub count: u32,
    /// Follows from the rest. Each candidate asks for it, and it costs a pass over the mean.
    chance: OnceLock<Chance>,
}

impl EmbeddingSpace {
    /// Beyond this many, old embeddings fade from the mean.
    const MEMORY: u32 = 4096;

    /// Learns from a [checked](Self::check) embedding, which has no direction if it is all zeros.
    pub(crate) fn observe(&mut self, dimensions: usize, direction: Option<&Embedding>) {
        self.mean.resize(dimensions, 0.0);
        let Some(direction) = direction else { return };
        self.chance.take();
        self.count = self.count.min(Self::MEMORY - 1) + 1;
        let (rate, scale) = (1.0 / self.count as f32, 1.0 / direction.length);
        for (mean, &value) in self.mean.iter_mut().zip(&direction.values) {
            *mean += rate * (f32::from(value) * scale - *mean);
        }
    }

    /// The mean cosine between two of the stream's embeddings, and how well that is known.
    pub(crate) fn chance(&self) -> Chance {
        *self.chance.get_or_init(|| self.measure_chance())
    }

    fn measure_chance(&self) -> Chance {
        if self.count < 2 {
            return Chance::default();
        }
        let count = self.count as f32;
        let square: f32 = self.mean.iter().map(|mean| mean * mean).sum();
        let cosine = ((square * count - 1.0) / (count - 1.0)).clamp(0.0, 1.0);
        // Embeddings that are all the same tell nothing.
        let trust = if cosine < 0.99 { count / (count + 20.0) } else { 0.0 };
        Chance { cosine: cosine.min(0.99), trust }
    }

    pub(crate) fn check(&self, values: &[f32]) -> Result<(), EmbeddingError> {
        let (expected, got) = (self.mean.len(), values.len());
        if !(1..=MAX_DIMENSIONS).contains(&got) {
            return Err(EmbeddingError::Size { got });
        }
        if expected != 0 && expected != got {
            return Err(EmbeddingError::Length { expected, got });
        }
        let position = values.iter().position(|value| !value.is_finite());
        position.map_or(Ok(()), |position| Err(EmbeddingError::NotFinite { position }))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Chance {
    pub cosine: f32,
    pub trust: f32,
}

impl Embedding {
    pub(crate) fn of(document: &Document) -> Option<Self> {
        let values = document.embedding.as_deref()?;
        let largest = values.iter().fold(0.0_f32, |largest, value| largest.max(value.abs()));
        let scale = |value: &f32| (value / largest * 127.0 + 0.5_f32.copysign(*value)) as i8;
        Self::new(values.iter().map(scale).collect())
    }

    /// `None` for all zeros, which have no direction.
    pub(crate) fn new(values: Box<[i8]>) -> Option<Self> {
        let length = dot(&values, &values).sqrt();
        (length > 0.0).then_some(Self { values, length })
    }

    pub(crate) fn cosine(&self, other: &Self) -> f32 {
        dot(&self.values, &other.values) / (self.length * other.length)
    }
}

fn dot(a: &[i8], b: &[i8]) -> f32 {
    let products = a.iter().zip(b).map(|(&a, &b)| i32::from(a) * i32::from(b));
    products.fold(0, i32::wrapping_add) as f32
}
