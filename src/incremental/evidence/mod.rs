//! Compares a document with a cluster, or two groups of documents. It decides nothing.

mod compare;
mod types;

pub(super) use compare::{Comparer, Dot, embedding_likeness, group_likeness};
pub use types::{Evidence, Group, GroupEvidence, Likeness};
