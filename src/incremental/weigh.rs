//! From a document's counts to the weighted terms that stand for it.

use crate::index::{GlobalIndex, Weighting};
use crate::{Document, Term};

/// When a document's IDF weights are computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WeighAt {
    /// Once, from the index of its language as it stands when the document arrives. The default.
    Arrival,
    /// At each comparison, from one index for all languages as it stands then, as in the paper.
    /// Each arrival then costs time in proportion to all the text that is compared.
    Comparison,
}

/// Reused buffers for weighing one document.
#[derive(Clone, Debug, Default)]
pub(super) struct Weigher {
    frequencies: Vec<u32>,
    documents: u32,
    weights: Vec<f32>,
    keys: Vec<u64>,
    /// The position in the document, and the weight, of each term kept.
    kept: Vec<(u32, f32)>,
}

impl Weigher {
    /// Counts a document in the index, and notes its terms' frequencies.
    pub fn count(&mut self, document: &Document, index: &mut GlobalIndex) {
        self.frequencies.clear();
        index.add_and_report(document, |frequency| self.frequencies.push(frequency));
        self.documents = index.document_count();
    }

    /// Notes a document's frequencies as if it had been counted `extra` more times.
    pub fn look_up(&mut self, document: &Document, index: Option<&GlobalIndex>, extra: u32) {
        let frequency = |term: &Term| index.map_or(0, |index| index.document_frequency(term.id));
        self.frequencies.clear();
        let terms = document.terms().iter();
        self.frequencies.extend(terms.map(|term| frequency(term).saturating_add(extra)));
        self.documents = index.map_or(0, GlobalIndex::document_count).saturating_add(extra);
    }

    /// The heaviest terms of the document last noted, in the document's order. Their weights are
    /// TF.IDF at unit length, or bare TF if IDF is left to each comparison.
    pub fn weigh(
        &mut self,
        terms: &[Term],
        weighting: &dyn Weighting,
        max_terms: usize,
        at: WeighAt,
    ) -> &[(u32, f32)] {
        self.weights.clear();
        weighting.weigh(terms, &self.frequencies, self.documents, &mut self.weights);
        self.weights.truncate(terms.len());
        self.keep_heaviest(max_terms);
        if at == WeighAt::Comparison {
            for (position, weight) in &mut self.kept {
                *weight = weighting.tf(&terms[*position as usize]);
            }
        }
        // A user's weighting may give anything, and a search relies on positive weights.
        self.kept.retain(|&(_, weight)| (1e-6..1e12).contains(&weight));
        if at == WeighAt::Arrival {
            let length = self.kept.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt();
            self.kept.iter_mut().for_each(|(_, weight)| *weight /= length);
        }
        &self.kept
    }

    fn keep_heaviest(&mut self, count: usize) {
        // Positive floats order as their bits do. Among equals, the earlier term wins.
        let key = |position: u32, weight: f32| {
            u64::from(weight.max(0.0).to_bits()) << 32 | u64::from(!position)
        };
        let weights = (0..).zip(self.weights.iter().copied());
        let mut lightest = 0;
        if let Some(surplus @ 1..) = self.weights.len().checked_sub(count) {
            self.keys.clear();
            self.keys.extend(weights.clone().map(|(position, weight)| key(position, weight)));
            lightest = *self.keys.select_nth_unstable(surplus).1;
        }
        self.kept.clear();
        self.kept.extend(weights.filter(|&(position, weight)| key(position, weight) >= lightest));
    }
}
