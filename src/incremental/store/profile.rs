//! What is kept of a document to compare others with.

use super::TermSlot;
use crate::incremental::Tags;
use crate::incremental::embedding::Embedding;
use crate::{SourceId, Timestamp};

#[derive(Clone, Copy, Debug)]
pub(crate) struct WeightedTerm {
    pub term: TermSlot,
    pub weight: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Profile {
    /// Subjects first, then other names and numbers, then ordinary words.
    pub terms: Box<[WeightedTerm]>,
    /// How many terms are subjects: names in the title.
    pub subjects: u8,
    /// In a question, the further subjects that no live document has.
    pub unknown_subjects: u8,
    /// In a question, the squared TF.IDF length of the terms that no live document has.
    pub unknown_square: f32,
    /// How many terms are names or numbers.
    pub names: u32,
    /// Their share of the sum of squared weights.
    pub name_share: f32,
    pub time: Option<Timestamp>,
    pub source: Option<SourceId>,
    pub embedding: Option<Box<Embedding>>,
    pub tags: Tags,
}

impl Profile {
    pub fn subjects(&self) -> &[WeightedTerm] {
        self.terms.get(..self.subjects.into()).unwrap_or_default()
    }

    /// Days between two documents, or 0 if either has no date.
    pub fn days_from(&self, other: &Self) -> f32 {
        self.time.zip(other.time).map_or(0.0, |(ours, theirs)| ours.days_apart(theirs))
    }

    pub fn heap_bytes(&self) -> usize {
        let embedding = self.embedding.as_ref();
        size_of_val(&*self.terms)
            + embedding.map_or(0, |embedding| size_of::<Embedding>() + embedding.values.len())
            + self.tags.heap_bytes()
    }
}
