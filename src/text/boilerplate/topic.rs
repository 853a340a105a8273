//! What an article is about, in sixteen bytes.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use wide::u16x8;

use crate::Document;
use crate::hash::short_hash;

const TERMS: usize = 8;
/// One shared term may be chance.
const ENOUGH: usize = 2;

/// Short hashes of the first distinct terms of a title, followed by zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Topic([u16; TERMS]);

impl Topic {
    /// The topic of these occurrences of a title or, if there are none, of the body's opening.
    pub(super) fn of(document: &Document, title: Range<usize>) -> Self {
        let words = if title.is_empty() { document.body() } else { title };
        let (mut terms, mut count) = ([0; TERMS], 0);
        for term in document.hashes(words).map(short_hash).take(2 * TERMS) {
            if count < TERMS && !Self(terms).has(term) {
                terms[count] = term;
                count += 1;
            }
        }
        Self(terms)
    }

    pub(super) fn is_related_to(self, other: Self) -> bool {
        self.evidence(other.terms()).max(other.evidence(self.terms())) >= ENOUGH
    }

    /// Whether most of the terms of both are shared, as by two versions of one title.
    pub(super) fn is_like(self, other: Self) -> bool {
        let shared = self.terms().filter(|&term| other.has(term)).count();
        shared * 2 > self.terms().count().max(other.terms().count())
    }

    pub(super) fn is_told_in(self, document: &Document, passage: Range<usize>) -> bool {
        self.evidence(document.hashes(passage).map(short_hash)) >= ENOUGH
    }

    /// Whether a passage that was seen under two titles is about either, or touches on both.
    pub(super) fn are_told_in(
        topics: [Self; 2],
        document: &Document,
        passage: Range<usize>,
    ) -> bool {
        let terms = || document.hashes(passage.clone()).map(short_hash);
        topics.iter().map(|topic| topic.evidence(terms())).sum::<usize>() >= ENOUGH
    }

    /// How many of its terms are among these, up to [`ENOUGH`]. One of only three counts double.
    fn evidence(self, terms: impl Iterator<Item = u16>) -> usize {
        let mut shared = terms.filter(|&term| self.has(term));
        let Some(first) = shared.next() else { return 0 };
        if self.terms().count() <= 3 || shared.any(|term| term != first) { ENOUGH } else { 1 }
    }

    #[inline]
    fn has(self, term: u16) -> bool {
        u16x8::from(self.0).simd_eq(u16x8::splat(term)).any()
    }

    fn terms(self) -> impl Iterator<Item = u16> {
        self.0.into_iter().take_while(|&term| term != 0)
    }
}
