//! The terms that a storyline's stories have most in common.

use wide::f32x4;

use super::model;
use super::overlap::Overlap;
use super::signature::{Key, Weighted, find};

/// The most terms in a summary.
pub(crate) const TERMS: usize = 32;

/// The heaviest terms of the sum of a storyline's signatures, in which older ones count less.
#[derive(Clone, Debug, Default)]
pub(crate) struct Summary {
    pub keys: [Key; TERMS],
    pub weights: [f32; TERMS],
    /// A bit for each place that holds a name.
    pub names: u32,
    /// How many signatures the sum is worth.
    pub mass: f32,
    /// The length of `weights`.
    pub length: f32,
}

impl Summary {
    pub(crate) fn of(signature: &Weighted) -> Self {
        let mut summary = Self { mass: 1.0, ..Self::default() };
        for (at, (key, weight)) in signature.terms().enumerate() {
            summary.set(at, key, weight);
        }
        summary.measure();
        summary
    }

    /// Adds a signature that came this many days after the storyline's last.
    pub(crate) fn add(&mut self, signature: &Weighted, days: f32) {
        self.scale(model::KEPT_PER_STORY * model::kept_after(days));
        self.include(signature.terms(), 1.0);
    }

    /// Adds another storyline's summary, whose last story was this many days before this one's.
    pub(crate) fn absorb(&mut self, mut other: Self, days: f32) {
        if days < 0.0 { &mut *self } else { &mut other }.scale(model::kept_after(days.abs()));
        self.include(other.terms(), other.mass);
    }

    /// Takes out a signature, so that its terms no longer attract stories.
    pub(crate) fn subtract(&mut self, signature: &Weighted) {
        for (key, weight) in signature.terms() {
            if let Some(at) = find(&self.keys, key) {
                self.weights[at] -= weight.abs();
                if self.weights[at] <= 0.0 {
                    self.set(at, 0, 0.0);
                }
            }
        }
        self.mass = (self.mass - 1.0).max(1.0);
        self.measure();
    }

    /// As parts of the cosine.
    pub(crate) fn overlap(&self, signature: &Weighted) -> Overlap {
        Overlap::of(signature.terms(), &self.keys, &self.weights).scaled(self.length.recip())
    }

    /// As parts of the cosine.
    pub(crate) fn overlap_with(&self, other: &Self) -> Overlap {
        let dot = Overlap::of(other.terms(), &self.keys, &self.weights);
        dot.scaled((self.length * other.length).recip())
    }

    /// Near 1 if the stories are alike, and near 0 if they have little in common.
    pub(crate) fn cohesion(&self) -> f32 {
        (self.length / self.mass).min(1.0)
    }

    /// A negative weight marks a name, here and in `set`.
    fn terms(&self) -> impl Iterator<Item = (Key, f32)> {
        let signed =
            |at: usize| f32::from_bits(self.weights[at].to_bits() | (self.names >> at) << 31);
        (0..TERMS).filter(|&at| self.keys[at] != 0).map(move |at| (self.keys[at], signed(at)))
    }

    #[inline]
    fn set(&mut self, at: usize, key: Key, weight: f32) {
        (self.keys[at], self.weights[at]) = (key, weight.abs());
        self.names = self.names & !(1 << at) | u32::from(weight < 0.0) << at;
    }

    fn scale(&mut self, by: f32) {
        self.weights.iter_mut().for_each(|weight| *weight *= by);
        self.mass *= by;
    }

    fn include(&mut self, terms: impl Iterator<Item = (Key, f32)>, mass: f32) {
        // Known terms first, so that a new term does not push out one that is about to gain.
        let (mut unknown, mut count) = ([(0, 0.0); TERMS], 0);
        for (key, weight) in terms {
            let place = find(&self.keys, key);
            self.weights[place.unwrap_or(0)] += if place.is_some() { weight.abs() } else { 0.0 };
            unknown[count] = (key, weight);
            count += usize::from(place.is_none());
        }
        let mut lightest = self.lightest();
        for &(key, weight) in &unknown[..count] {
            if weight.abs() > self.weights[lightest] {
                self.set(lightest, key, weight);
                lightest = self.lightest();
            }
        }
        self.mass += mass;
        self.measure();
    }

    /// The place of the least weight.
    #[inline]
    fn lightest(&self) -> usize {
        let chunks = self.weights.as_chunks::<4>().0.iter().map(|&chunk| f32x4::from(chunk));
        let least = chunks.fold(f32x4::MAX, f32x4::fast_min).to_array();
        let least = least.into_iter().fold(f32::MAX, |a, b| if b < a { b } else { a });
        find(&self.weights.map(f32::to_bits), least.to_bits()).unwrap_or(0)
    }

    pub fn measure(&mut self) {
        let chunks = self.weights.as_chunks::<4>().0.iter().map(|&chunk| f32x4::from(chunk));
        let squares = chunks.fold(f32x4::ZERO, |sum, chunk| sum + chunk * chunk);
        self.length = squares.to_array().into_iter().sum::<f32>().sqrt().max(1e-6);
    }
}
