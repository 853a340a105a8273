//! Unit vectors over a corpus's own term numbers, which index arrays where ids would need a map.

use crate::hash::IdMap;
use crate::index::Weighting;
use crate::{Document, GlobalIndex};

/// `(term number, weight)`, with every weight above 0. It has length 1, or no entries.
pub(super) type UnitVector = Vec<(u32, f32)>;

pub(super) struct Corpus {
    pub documents: Vec<UnitVector>,
    /// Terms are numbered from 0 up to this.
    pub terms: usize,
}

impl Corpus {
    pub fn weigh(documents: &[Document], weighting: &dyn Weighting) -> Self {
        let index = GlobalIndex::from_iter(documents);
        let idf = |term| weighting.idf(index.document_frequency(term), index.document_count());
        let mut known = IdMap::default();
        let mut weigh = |document: &Document| {
            let mut vector = Vec::with_capacity(document.terms().len());
            for term in document.terms() {
                let next = known.len() as u32;
                let &mut (number, idf) =
                    known.entry(term.id).or_insert_with(|| (next, idf(term.id)));
                vector.push((number, weighting.tf(term) * idf));
            }
            normalized(vector)
        };
        Self { documents: documents.iter().map(&mut weigh).collect(), terms: known.len() }
    }

    /// The direction of the members' mean. `sums` has a zero for each term, before and after.
    pub fn centroid(&self, members: &[usize], sums: &mut [f32]) -> UnitVector {
        let mut terms = Vec::new();
        for &(term, weight) in members.iter().flat_map(|&member| &self.documents[member]) {
            let sum = &mut sums[term as usize];
            if *sum == 0.0 {
                terms.push(term);
            }
            *sum += weight;
        }
        let take = |term| (term, std::mem::take(&mut sums[term as usize]));
        normalized(terms.into_iter().map(take).collect())
    }
}

/// Also drops the weights that a user's weighting should not have given, such as NaN.
fn normalized(mut vector: Vec<(u32, f32)>) -> UnitVector {
    vector.retain(|&(_, weight)| weight > 0.0 && weight.is_finite());
    let norm = vector.iter().map(|&(_, w)| f64::from(w) * f64::from(w)).sum::<f64>().sqrt();
    vector.iter_mut().for_each(|(_, weight)| *weight = (f64::from(*weight) / norm) as f32);
    vector
}
