//! An analysed text: what the index and the clusterers work on.

use serde::{Deserialize, Serialize};

use crate::{Language, SourceId, TermId, Timestamp};

/// One distinct term of a [`Document`], with raw counts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Term {
    /// The hash of the stem.
    pub id: TermId,
    /// Occurrences in the title.
    pub title_count: u16,
    /// Occurrences in the body.
    pub body_count: u16,
    /// How early and often it is in the body: the sum of 1 / (1 + position / 60) over its
    /// occurrences, where position counts the body's terms from 0.
    pub prominence: f32,
    /// Whether it is a number.
    pub is_number: bool,
    /// Whether it is written as a name is: capitalised inside a sentence of ordinary case.
    pub is_name: bool,
}

/// An analysed text, with when and by whom it was published.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Document {
    pub(crate) terms: Vec<Term>,
    pub(crate) language: Language,
    pub(crate) time: Option<Timestamp>,
    pub(crate) source: Option<SourceId>,
    pub(crate) embedding: Option<Vec<f32>>,
}

impl Document {
    /// The distinct terms, in order of first appearance.
    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    /// A readable spelling of the term at this position of [`terms`](Self::terms).
    pub fn word(&self, _position: usize) -> Option<&str> {
        None
    }
}
