//! Counts of the documents that hold each term.

use hashbrown::hash_map::Entry;
use serde::{Deserialize, Serialize};

use super::Weighting;
use crate::hash::{IdMap, in_id_order, sorted};
use crate::prefetch::prefetch_entry;
use crate::vector::SparseVector;
use crate::{Document, TermId};

/// How many documents hold each term.
///
/// It stores counts, never weights, so adding a document re-weights nothing: a weight is computed
/// when it is asked for, from the counts as they then stand.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GlobalIndex {
    documents: u32,
    #[serde(serialize_with = "in_id_order")]
    frequencies: IdMap<TermId, u32>,
}

impl GlobalIndex {
    /// An index of no documents.
    pub fn new() -> Self {
        Self::default()
    }

    /// Counts a document.
    pub fn add(&mut self, document: &Document) {
        self.add_and_report(document, |_| {});
    }

    /// Counts a document, and reports each of its terms' new frequency, for one look-up a term.
    pub(crate) fn add_and_report(&mut self, document: &Document, mut report: impl FnMut(u32)) {
        self.documents = self.documents.saturating_add(1);
        document.terms().iter().for_each(|term| prefetch_entry(&self.frequencies, term.id));
        for term in document.terms() {
            let frequency = self.frequencies.entry(term.id).or_default();
            *frequency = frequency.saturating_add(1);
            report(*frequency);
        }
    }

    pub(crate) fn from_counts(documents: u32, frequencies: Vec<(TermId, u32)>) -> Self {
        Self { documents, frequencies: frequencies.into_iter().collect() }
    }

    /// Each term's frequency, in order of id.
    pub(crate) fn sorted(&self) -> Vec<(TermId, u32)> {
        sorted(&self.frequencies, |&frequency| frequency)
    }

    /// Counts the documents of one term under another.
    pub(crate) fn rename(&mut self, old: TermId, new: TermId) {
        let moved = self.frequencies.remove(&old).unwrap_or(0);
        let frequency = self.frequencies.entry(new).or_default();
        *frequency = frequency.saturating_add(moved).min(self.documents);
    }

    /// Halves every count and forgets the terms that were seen once. Other terms' IDF hardly
    /// moves, so this is how an index over an endless stream stays small.
    pub fn halve(&mut self) {
        self.documents /= 2;
        self.frequencies.retain(|_, frequency| {
            *frequency /= 2;
            *frequency > 0
        });
    }

    /// The bytes that the index holds, leaving out the allocator's own overhead.
    pub fn memory_bytes(&self) -> usize {
        self.frequencies.allocation_size()
    }

    /// Takes back an earlier [`add`](Self::add). No count falls below zero.
    pub fn remove(&mut self, document: &Document) {
        self.documents = self.documents.saturating_sub(1);
        for term in document.terms() {
            match self.frequencies.entry(term.id) {
                Entry::Occupied(entry) if *entry.get() <= 1 => drop(entry.remove()),
                Entry::Occupied(mut entry) => *entry.get_mut() -= 1,
                Entry::Vacant(_) => {}
            }
        }
    }

    /// Counts all the documents of another index, such as one filled on another thread.
    pub fn merge(&mut self, other: &Self) {
        self.documents = self.documents.saturating_add(other.documents);
        for (&term, &theirs) in &other.frequencies {
            let frequency = self.frequencies.entry(term).or_default();
            *frequency = frequency.saturating_add(theirs);
        }
    }

    /// The number of documents counted.
    pub fn document_count(&self) -> u32 {
        self.documents
    }

    /// The number of distinct terms.
    pub fn term_count(&self) -> usize {
        self.frequencies.len()
    }

    /// The number of documents that hold a term.
    pub fn document_frequency(&self, term: TermId) -> u32 {
        self.frequencies.get(&term).copied().unwrap_or(0)
    }

    /// A document's TF.IDF vector as of now, not normalised.
    pub fn weigh(
        &self,
        document: &Document,
        weighting: &(impl Weighting + ?Sized),
    ) -> SparseVector {
        let idf = |term| weighting.idf(self.document_frequency(term), self.documents);
        let terms = document.terms().iter();
        terms.map(|term| (term.id, weighting.tf(term) * idf(term.id))).collect()
    }
}

impl<'a> FromIterator<&'a Document> for GlobalIndex {
    fn from_iter<I: IntoIterator<Item = &'a Document>>(documents: I) -> Self {
        let mut index = Self::new();
        documents.into_iter().for_each(|document| index.add(document));
        index
    }
}
