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
/// most, and repeats count less and less.
///
/// A word's [vagueness](Term::vagueness) in its language is known from the first article, and
/// does not rise when a story is big. So it takes over half the work of IDF, of which only the
/// square root is used, unless the word is in too many documents for one story.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct NewsWeighting {
    /// What an occurrence in the title counts for, where one late in the body counts for 1.
    title: f32,
    /// What one at the very start of the body counts for on top of that.
    opening: f32,
    /// The weight of occurring at all.
    presence: f32,
    /// A word of the title that the body repeats is not just the headline writer's.
    repeated: f32,
    number: f32,
    name: f32,
    /// Each word of a name of several words counts for less, so that the name is one match.
    name_part: f32,
    /// Unseen documents that are assumed to lack every term.
    smoothing: f32,
    /// A term in many more documents than this is not one story's, so its IDF counts in full.
    large_story: f32,
    /// With not many more documents than this, a few holders are much of the feed, and IDF is steeper.
    small_feed: f32,
    /// A term that no other document has is likely this writer's own wording. At full weight, it
    /// would hide how much of the rest matches.
    unshared: f32,
}

/// The IDF of a term that one document in about 1,000 has.
const RARE_IDF: f32 = 7.0;

/// What is left of a word's weight at each vagueness.
static BY_VAGUENESS: [f32; 256] = {
    let (mut table, mut vagueness) = ([1.0; 256], 1);
    while vagueness < table.len() {
        table[vagueness] = 0.905 * table[vagueness - 1];
        vagueness += 1;
    }
    table
};

impl Default for NewsWeighting {
    fn default() -> Self {
        Self {
            title: 6.0,
            opening: 1.8,
            presence: 0.9,
            repeated: 1.3,
            number: 1.3,
            name: 1.15,
            name_part: 0.9,
            smoothing: 14.6,
            large_story: 100.0,
            small_feed: 3.5,
            unshared: 0.75,
        }
    }
}

impl Weighting for NewsWeighting {
    fn name(&self) -> String {
        format!("{self:?}")
    }

    fn tf(&self, term: &Term) -> f32 {
        let (count, factor) = self.count_and_factor(term);
        self.damp(count, factor)
    }

    #[inline]
    fn idf(&self, frequency: u32, documents: u32) -> f32 {
        self.adjusted(self.plain_idf(frequency as f32, documents), frequency as f32, documents)
    }

    /// The terms are read first, so that the arithmetic can run in vector registers.
    fn weigh(&self, terms: &[Term], frequencies: &[u32], documents: u32, weights: &mut Vec<f32>) {
        const CHUNK: usize = 32;
        for (terms, frequencies) in terms.chunks(CHUNK).zip(frequencies.chunks(CHUNK)) {
            let [mut counts, mut factors, mut holders] = [[0.0; CHUNK]; 3];
            for (at, (term, &frequency)) in terms.iter().zip(frequencies).enumerate() {
                (counts[at], factors[at]) = self.count_and_factor(term);
                holders[at] = frequency as f32;
            }
            // Each loop is short, so that the processor can work on several of its rounds at once.
            let count = terms.len();
            update(&mut counts, &factors, count, |count, factor| self.damp(count, factor));
            let idfs = &mut factors;
            update(idfs, &holders, count, |_, holders| self.plain_idf(holders, documents));
            update(idfs, &holders, count, |idf, holders| self.adjusted(idf, holders, documents));
            update(&mut counts, idfs, count, |tf, idf| tf * idf);
            weights.extend_from_slice(&counts[..terms.len()]);
        }
    }
}

/// Replaces at least the first `count` values, four at a time.
#[inline(always)]
fn update(values: &mut [f32], others: &[f32], count: usize, new: impl Fn(f32, f32) -> f32) {
    let fours = values.as_chunks_mut::<4>().0.iter_mut().zip(others.as_chunks::<4>().0);
    for (values, others) in fours.take(count.div_ceil(4)) {
        *values = std::array::from_fn(|at| new(values[at], others[at]));
    }
}

impl NewsWeighting {
    /// What a term's occurrences count for together, and a factor for the kind of word that it is.
    #[inline]
    fn count_and_factor(&self, term: &Term) -> (f32, f32) {
        let count = self.title * f32::from(term.title_count)
            + f32::from(term.body_count)
            + self.opening * term.prominence;
        let kind = usize::from(term.is_name) + usize::from(term.is_name_part);
        let kind =
            [1.0, self.name, self.name_part, self.number][kind | (3 * usize::from(term.is_number))];
        let repeated = [1.0, self.repeated][usize::from(term.title_count.min(term.body_count) > 0)];
        (count, kind * repeated * BY_VAGUENESS[usize::from(term.vagueness)])
    }

    #[inline]
    fn plain_idf(&self, frequency: f32, documents: u32) -> f32 {
        fast_ln((documents as f32 + self.smoothing) / (frequency + 0.5)).max(0.0)
    }

    #[inline]
    fn adjusted(&self, idf: f32, frequency: f32, documents: u32) -> f32 {
        let beyond_one_story = frequency / (frequency + self.large_story);
        let softened =
            (idf * (RARE_IDF + (idf.min(RARE_IDF) - RARE_IDF) * beyond_one_story)).sqrt();
        let steepness = 1.0 + self.small_feed / (documents as f32 + 1.0) * idf * idf;
        softened * steepness * if frequency > 1.0 { 1.0 } else { self.unshared }
    }

    #[inline]
    fn damp(&self, count: f32, factor: f32) -> f32 {
        factor * (self.presence + fast_ln(1.0 + count))
    }
}
