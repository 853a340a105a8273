//! An article's first few terms, which say what it is about once its text is gone.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use wide::u16x8;

use crate::hash::short_hash;
use crate::{Document, Term};

const TERMS: usize = 8;
/// One shared term may be chance.
const ENOUGH: usize = 2;

/// Short hashes of distinct terms, followed by zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Gist {
    pub terms: [u16; TERMS],
    /// How many of them are known to be the title's.
    pub in_title: u8,
}

fn short(term: &Term) -> u16 {
    short_hash(term.id.get())
}

impl Gist {
    /// The title's terms, and then the body's.
    pub fn of(document: &Document) -> Self {
        let mut gist = Self::default();
        for (place, term) in gist.terms.iter_mut().zip(document.terms()) {
            *place = short(term);
            gist.in_title += u8::from(term.title_count > 0);
        }
        gist
    }

    /// The terms of these occurrences of a title or, if there are none, of the body's opening.
    pub fn of_title(document: &Document, title: Range<usize>) -> Self {
        let words = if title.is_empty() { document.body() } else { title };
        let (mut gist, mut count) = (Self::default(), 0);
        for term in document.hashes(words).map(short_hash).take(2 * TERMS) {
            if count < TERMS && !gist.has(term) {
                gist.terms[count] = term;
                count += 1;
            }
        }
        gist
    }

    pub fn has_title(&self) -> bool {
        self.in_title > 0
    }

    /// Whether a document has this title, as far as it is kept.
    pub fn has_title_of(&self, document: &Document) -> bool {
        let other = Self::of(document);
        self.has_title() && self.first(self.in_title.into()).eq(other.first(other.in_title.into()))
    }

    /// Whether at least a quarter of these terms are in the opening of a document.
    pub fn recurs_in(&self, document: &Document) -> bool {
        self.share_in(document, TERMS) >= 0.25
    }

    /// Whether both have titles, and a document lacks a third of this one's terms or more.
    pub fn is_about_another_than(&self, document: &Document) -> bool {
        Self::of(document).has_title() && self.share_of_title_in(document) < 0.67
    }

    /// The share of the title's terms that a document's opening has.
    pub fn share_of_title_in(&self, document: &Document) -> f32 {
        self.share_in(document, self.in_title.into())
    }

    /// Whether a document's title has all of this title's terms.
    pub fn is_within_title_of(&self, document: &Document) -> bool {
        let title = || document.terms_in(0..document.body().start).map(short);
        self.has_title()
            && self.first(self.in_title.into()).all(|it| title().any(|term| term == it))
    }

    pub fn has_term(&self, term: &Term) -> bool {
        self.has(short(term))
    }

    pub fn is_related_to(self, other: Self) -> bool {
        self.evidence(other.first(TERMS)).max(other.evidence(self.first(TERMS))) >= ENOUGH
    }

    /// Whether most of the terms of both are shared, as by two versions of one title.
    pub fn is_like(self, other: Self) -> bool {
        let shared = self.first(TERMS).filter(|&term| other.has(term)).count();
        shared * 2 > self.first(TERMS).count().max(other.first(TERMS).count())
    }

    pub fn is_told_in(self, document: &Document, passage: Range<usize>) -> bool {
        self.evidence(document.hashes(passage).map(short_hash)) >= ENOUGH
    }

    /// Whether a passage that was seen under two titles is about either, or touches on both.
    pub fn are_told_in(gists: [Self; 2], document: &Document, passage: Range<usize>) -> bool {
        let terms = || document.hashes(passage.clone()).map(short_hash);
        gists.iter().map(|gist| gist.evidence(terms())).sum::<usize>() >= ENOUGH
    }

    /// The share of the first `count` terms that a document's opening has. It is 1 for no terms.
    fn share_in(&self, document: &Document, count: usize) -> f32 {
        let opening = || document.terms().iter().take(8 * TERMS).map(short);
        let missing = self.first(count).filter(|&term| opening().all(|other| other != term));
        1.0 - missing.count() as f32 / self.first(count).count().max(1) as f32
    }

    /// How many of its terms are among these, up to [`ENOUGH`]. One of only three counts double.
    fn evidence(self, terms: impl Iterator<Item = u16>) -> usize {
        let mut shared = terms.filter(|&term| self.has(term));
        let Some(first) = shared.next() else { return 0 };
        if self.first(TERMS).count() <= 3 || shared.any(|term| term != first) { ENOUGH } else { 1 }
    }

    #[inline]
    fn has(self, term: u16) -> bool {
        u16x8::from(self.terms).simd_eq(u16x8::splat(term)).any()
    }

    fn first(self, count: usize) -> impl Iterator<Item = u16> {
        self.terms.into_iter().take(count).take_while(|&term| term != 0)
    }
}
