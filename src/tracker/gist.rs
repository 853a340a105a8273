//! An article's first few terms, which stand in for its text once that is gone.

use serde::{Deserialize, Serialize};

use crate::hash::short_hash;
use crate::{Document, Term};

const TERMS: usize = 8;

/// Short hashes of the title's terms and then the lead's. Unused places hold 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Gist {
    terms: [u16; TERMS],
    /// How many of them are the title's.
    in_title: u8,
}

fn short(term: &Term) -> u16 {
    short_hash(term.id.get())
}

impl Gist {
    pub fn of(document: &Document) -> Self {
        let mut gist = Self { terms: [0; TERMS], in_title: 0 };
        for (place, term) in gist.terms.iter_mut().zip(document.terms()) {
            *place = short(term);
            gist.in_title += u8::from(term.title_count > 0);
        }
        gist
    }

    pub fn has_title(&self) -> bool {
        self.in_title > 0
    }

    fn first(&self, count: usize) -> impl Iterator<Item = &u16> + Clone {
        self.terms.iter().take(count).filter(|&&term| term != 0)
    }

    /// For any other article, how well this one's title would name it, from 0 to 1.
    pub fn as_name(&self) -> impl Fn(&Self) -> f32 {
        let length = if self.has_title() { self.in_title.into() } else { TERMS };
        let is_title: [bool; TERMS] = std::array::from_fn(|at| at < length && self.terms[at] != 0);
        // The floor keeps a title of a word or two from winning by saying little.
        let scale = ((self.first(length).count().max(5) * TERMS) as f32).sqrt().recip();
        move |other| {
            let mut shared = [false; TERMS];
            for theirs in other.terms {
                shared = std::array::from_fn(|at| shared[at] | (self.terms[at] == theirs));
            }
            (0..TERMS).map(|at| u8::from(shared[at] & is_title[at])).sum::<u8>() as f32 * scale
        }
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
        Self::of(document).has_title() && self.share_in(document, self.in_title.into()) < 0.67
    }

    /// The share of the first `count` terms that a document's opening has. It is 1 for no terms.
    fn share_in(&self, document: &Document, count: usize) -> f32 {
        let opening = || document.terms().iter().take(8 * TERMS).map(short);
        let missing = self.first(count).filter(|&&term| opening().all(|other| other != term));
        1.0 - missing.count() as f32 / self.first(count).count().max(1) as f32
    }
}
