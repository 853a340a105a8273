//! Sparse vectors and their arithmetic.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::TermId;

/// Weights by term. Terms are kept in id order, so sums come out the same on every machine.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<(TermId, f32)>", into = "Vec<(TermId, f32)>")]
pub struct SparseVector(Vec<(TermId, f32)>);

impl SparseVector {
    /// The terms and their weights, in id order.
    pub fn entries(&self) -> &[(TermId, f32)] {
        &self.0
    }

    /// A term's weight, which is 0 if the vector lacks it.
    pub fn get(&self, term: TermId) -> f32 {
        let position = self.0.binary_search_by_key(&term, |&(id, _)| id);
        position.map_or(0.0, |position| self.0[position].1)
    }

    /// The sum of the products of shared terms' weights.
    pub fn dot(&self, other: &Self) -> f32 {
        let (mut mine, mut theirs, mut sum) = (0, 0, 0.0);
        while let (Some(a), Some(b)) = (self.0.get(mine), other.0.get(theirs)) {
            let order = a.0.cmp(&b.0);
            if order == Ordering::Equal {
                sum += a.1 * b.1;
            }
            mine += usize::from(order.is_le());
            theirs += usize::from(order.is_ge());
        }
        sum
    }

    /// The Euclidean length.
    pub fn norm(&self) -> f32 {
        self.0.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt()
    }

    /// The cosine of the angle between two vectors, or 0 if either has no length.
    pub fn cosine(&self, other: &Self) -> f32 {
        let lengths = self.norm() * other.norm();
        if lengths > 0.0 { self.dot(other) / lengths } else { 0.0 }
    }

    /// The same direction at length 1. A vector with no length stays as it is.
    #[must_use]
    pub fn normalized(mut self) -> Self {
        let norm = self.norm();
        if norm > 0.0 {
            self.0.iter_mut().for_each(|(_, weight)| *weight /= norm);
        }
        self
    }
}

/// The weights of a repeated term are added, so collecting several vectors' entries sums them.
impl From<Vec<(TermId, f32)>> for SparseVector {
    fn from(mut entries: Vec<(TermId, f32)>) -> Self {
        entries.sort_by_key(|&(term, _)| term);
        entries.dedup_by(|later, first| {
            let repeated = later.0 == first.0;
            if repeated {
                first.1 += later.1;
            }
            repeated
        });
        Self(entries)
    }
}

impl From<SparseVector> for Vec<(TermId, f32)> {
    fn from(vector: SparseVector) -> Self {
        vector.0
    }
}

impl FromIterator<(TermId, f32)> for SparseVector {
    fn from_iter<I: IntoIterator<Item = (TermId, f32)>>(entries: I) -> Self {
        Vec::from_iter(entries).into()
    }
}
