//! The caller's embeddings, kept at a byte a dimension.

use thiserror::Error;
use wide::bytemuck::cast;
use wide::{i16x8, i32x4};

use super::store::Profile;
use crate::hash::mix;
use crate::math::{self, mean};
use crate::prefetch::prefetch;
use crate::{Document, Language};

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

/// How many buckets an embedding is filed in, and how many bits choose each.
pub(crate) const BUCKETS: usize = 32;
const BUCKET_BITS: usize = 10;
/// Languages beyond this many share the chance of the whole stream.
pub(crate) const MAX_LANGUAGES: usize = 64;
/// Beyond this many, old embeddings fade from a mean.
const MEMORY: u32 = 4096;

/// An embedding's direction.
#[derive(Clone, Debug)]
pub(crate) struct Embedding {
    pub values: Box<[i8]>,
    length: f32,
    /// Which side of some planes it lies on. Near embeddings are likely to agree in one of these.
    pub sides: [u16; BUCKETS],
}

/// The mean direction of some embeddings.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mean {
    pub values: Vec<f32>,
    pub count: u32,
}

impl Mean {
    fn observe(&mut self, embedding: &Embedding) {
        self.values.resize(embedding.values.len(), 0.0);
        self.count = self.count.min(MEMORY - 1) + 1;
        let (rate, scale) = (1.0 / self.count as f32, 1.0 / embedding.length);
        for (mean, &value) in self.values.iter_mut().zip(&embedding.values) {
            *mean += rate * (f32::from(value) * scale - *mean);
        }
    }

    fn dot(&self, other: &Self) -> f32 {
        math::dot(&self.values, &other.values)
    }

    /// The mean cosine between two different ones of its embeddings.
    fn chance(&self) -> f32 {
        let count = self.count as f32;
        (self.dot(self) * count - 1.0) / (count - 1.0).max(1.0)
    }
}

/// What the stream's embeddings are like. Models differ widely in the cosine that they give
/// unrelated texts, and one model differs by language, so that is measured here, not assumed.
#[derive(Clone, Debug, Default)]
pub(crate) struct EmbeddingSpace {
    /// Its values are empty until the first embedding sets their number.
    pub all: Mean,
    pub by_language: Vec<(Option<Language>, Mean)>,
    /// The chance of the whole stream, and of each pair of languages. Both follow from the means.
    chance: f32,
    chances: Vec<Vec<f32>>,
}

impl EmbeddingSpace {
    /// Sets how many values every embedding must have.
    pub(crate) fn fix_dimensions(&mut self, dimensions: usize) {
        self.all.values.resize(dimensions, 0.0);
    }

    /// Learns from a [checked](Self::check) embedding.
    pub(crate) fn observe(&mut self, embedding: &Embedding, language: Option<Language>) {
        self.all.observe(embedding);
        if self.position(language).is_none() && self.by_language.len() < MAX_LANGUAGES {
            self.by_language.push((language, Mean::default()));
        }
        let position = self.position(language);
        position.into_iter().for_each(|at| self.by_language[at].1.observe(embedding));
        self.measure_chance(position);
    }

    /// Works out the chances again, for the languages at these positions.
    pub(crate) fn measure_chance(&mut self, changed: impl IntoIterator<Item = usize>) {
        let languages = &self.by_language;
        self.chance = self.all.chance();
        self.chances.resize(languages.len(), Vec::new());
        self.chances.iter_mut().for_each(|row| row.resize(languages.len(), 0.0));
        for ours in changed {
            for (theirs, (_, mean)) in languages.iter().enumerate() {
                let chance =
                    if ours == theirs { mean.chance() } else { mean.dot(&languages[ours].1) };
                (self.chances[ours][theirs], self.chances[theirs][ours]) = (chance, chance);
            }
        }
    }

    /// From 0 to 1: how well chance is known. Embeddings that are all the same tell nothing.
    pub(crate) fn trust(&self) -> f32 {
        let count = self.all.count as f32;
        if count > 1.0 && self.chance < 0.99 { count / (count + 20.0) } else { 0.0 }
    }

    /// The cosine of two documents' embeddings, scaled so that chance is 0 and the same is 1.
    #[inline]
    pub(crate) fn likeness(&self, ours: &Profile, theirs: &Profile) -> Option<f32> {
        let cosine = ours.embedding()?.cosine(theirs.embedding()?);
        let mut chance = self.chance;
        if let Some((a, b)) = self.position(ours.language).zip(self.position(theirs.language)) {
            // A language's first few articles may all be about one event.
            let seen = (self.by_language[a].1.count.min(self.by_language[b].1.count) as f32 - 1.0)
                .max(0.0);
            chance += (self.chances[a][b] - chance) * seen / (seen + 20.0);
        }
        let chance = chance.clamp(0.0, 0.99);
        Some((cosine - chance) / (1.0 - chance))
    }

    /// The mean likeness of each of some documents with the next, or 0 if there is none.
    pub(crate) fn cohesion<'a>(&self, profiles: impl Iterator<Item = &'a Profile> + Clone) -> f32 {
        let neighbours = profiles.clone().zip(profiles.skip(1));
        mean(neighbours.filter_map(|(ours, theirs)| self.likeness(ours, theirs))).unwrap_or(0.0)
    }

    /// Chooses an embedding's buckets. Each plane passes through the mean, or a model whose
    /// embeddings all point much the same way would put them all in a few.
    pub(crate) fn locate(&self, embedding: &mut Embedding) {
        let (dimensions, scale) = (embedding.values.len() as u64, 1.0 / embedding.length);
        let offset = |hash: u64| {
            let at = (((hash & 0xFFFF) * dimensions) >> 16) as usize;
            let offset =
                f32::from(embedding.values[at]) * scale - self.all.values.get(at).unwrap_or(&0.0);
            if hash & 1 << 16 == 0 { offset } else { -offset }
        };
        embedding.sides = std::array::from_fn(|bucket| {
            (0..BUCKET_BITS).fold(0, |sides, bit| {
                let hash = mix(mix(1, bucket as u64 + 2), bit as u64);
                sides << 1 | u16::from(offset(hash) + offset(hash >> 20) + offset(hash >> 40) > 0.0)
            })
        });
    }

    fn position(&self, language: Option<Language>) -> Option<usize> {
        self.by_language.iter().position(|(known, _)| *known == language)
    }

    pub(crate) fn check(&self, values: &[f32]) -> Result<(), EmbeddingError> {
        let (expected, got) = (self.all.values.len(), values.len());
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
        (length > 0.0).then_some(Self { values, length, sides: [0; BUCKETS] })
    }

    pub(crate) fn buckets(&self) -> impl Iterator<Item = u32> {
        (0..).zip(self.sides).map(|(bucket, sides)| bucket << 16 | u32::from(sides))
    }

    /// Asks for the values, of which a cache line holds 64.
    pub(crate) fn prefetch(&self) {
        self.values.iter().step_by(64).take(16).chain(self.values.last()).for_each(prefetch);
    }

    fn cosine(&self, other: &Self) -> f32 {
        dot(&self.values, &other.values) / (self.length * other.length)
    }
}

fn dot(a: &[i8], b: &[i8]) -> f32 {
    // Shifts part the values at even and odd places, which is cheaper than widening them in order.
    let halves = |values: [i8; 16]| {
        let pairs: i16x8 = cast(values);
        (pairs >> 8_u32, pairs << 8_u32 >> 8_u32)
    };
    let (a, b) = (a.as_chunks::<16>(), b.as_chunks::<16>());
    let lanes = a.0.iter().zip(b.0).fold(i32x4::ZERO, |sum, (&a, &b)| {
        let (a, b) = (halves(a), halves(b));
        sum + (a.0.dot(b.0) + a.1.dot(b.1))
    });
    let rest = a.1.iter().zip(b.1).map(|(&a, &b)| i32::from(a) * i32::from(b));
    rest.fold(lanes.reduce_add(), i32::wrapping_add) as f32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn a_dot_product_is_the_plain_sum_at_any_length() {
        let mut random = Random::new(1);
        for length in (0..50).chain([384, MAX_DIMENSIONS]) {
            let [a, b] =
                [(); 2].map(|()| Vec::from_iter((0..length).map(|_| random.below(256) as i8)));
            let plain: i64 = a.iter().zip(&b).map(|(&a, &b)| i64::from(a) * i64::from(b)).sum();
            assert_eq!(dot(&a, &b), plain as f32, "length {length}");
        }
    }
}
