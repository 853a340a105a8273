//! From a document's counts to the weighted terms that stand for it.

use std::hint::select_unpredictable;

use serde::{Deserialize, Serialize};

use super::Lifetimes;
use super::builder::Settings;
use super::embedding::Embedding;
use super::store::{Entry, Profile};
use crate::index::GlobalIndex;
use crate::slab::Slot;
use crate::{Document, Term};

/// When a document's IDF weights are computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum WeighAt {
    /// Once, from the index of its language as it stands when the document arrives. The default.
    Arrival,
    /// At each comparison, from one index for all languages as it stands then, as in the paper.
    /// Each arrival then costs time in proportion to the vocabulary of all candidate clusters.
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
    pub fn weigh(&mut self, terms: &[Term], settings: &Settings) -> &[(u32, f32)] {
        let (weighting, at) = (&settings.weighting, settings.weigh_at);
        self.weights.clear();
        weighting.weigh(terms, &self.frequencies, self.documents, &mut self.weights);
        self.weights.truncate(terms.len());
        self.keep_heaviest(settings.max_terms);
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

    /// The squared TF.IDF length of the kept terms at the positions that pass a test.
    pub fn square_of(&self, passes: impl Fn(usize) -> bool) -> f32 {
        let positions = self.kept.iter().map(|&(position, _)| position as usize);
        positions.filter(|&at| passes(at)).map(|at| self.weights[at] * self.weights[at]).sum()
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
        // Whether a term is kept is too random to branch on, so each is written as if it were.
        self.kept.resize(self.weights.len(), (0, 0.0));
        let mut kept = 0;
        for (position, weight) in weights {
            self.kept[kept] = (position, weight);
            kept += usize::from(key(position, weight) >= lightest);
        }
        self.kept.truncate(kept);
    }
}

impl Profile {
    /// The profile of a document with these kept terms. `slot_of` is given a term's position in
    /// the document; a term that it has no slot for is left out.
    pub(super) fn new(
        document: &Document,
        embedding: Option<Embedding>,
        kept: &[(u32, f32)],
        lifetimes: &Lifetimes,
        mut slot_of: impl FnMut(usize) -> Option<Slot>,
    ) -> Self {
        const MAX_SUBJECTS: usize = 8;
        let mut entries = Vec::with_capacity(kept.len());
        let (mut subjects, mut unknown_subjects) = (0, 0);
        let (mut names, mut name_square, mut square) = (0, 0.0, f32::MIN_POSITIVE);
        for &(position, weight) in kept {
            let term = &document.terms()[position as usize];
            let is_name = term.is_name | term.is_number;
            let is_subject = (term.title_count > 0)
                & term.is_name
                & !term.is_number
                & (subjects + usize::from(unknown_subjects) < MAX_SUBJECTS);
            square += weight * weight;
            name_square += weight * weight * f32::from(is_name);
            let Some(term) = slot_of(position as usize) else {
                unknown_subjects += u8::from(is_subject);
                continue;
            };
            let last = entries.len();
            entries.push(Entry { term, weight });
            let among_names = select_unpredictable(is_name, names, last);
            entries.swap(among_names, last);
            entries.swap(select_unpredictable(is_subject, subjects, among_names), among_names);
            subjects += usize::from(is_subject);
            names += usize::from(is_name);
        }
        Self {
            entries: entries.into(),
            subjects: subjects as u8,
            unknown_subjects,
            unknown_square: 0.0,
            names: names as u32,
            name_share: name_square / square,
            time: lifetimes.trusted(document.time),
            source: document.source,
            embedding: embedding.map(Box::new),
        }
    }
}
