//! What is kept of an article to recognise its copies by.

use super::samples::{self, Samples};
use super::sketch::{FEWEST_TERMS, OPENING_TERMS, Sketch};
use crate::hash::mix;
use crate::{Document, Term};

/// The names that must be the same in a copy. Twice as many are kept, as a byline shifts them.
const LEADING_NAMES: usize = 8;
const NAMES: usize = 2 * LEADING_NAMES;
/// The most terms in an opening sentence that may be a byline or a dateline.
const CREDIT_TERMS: usize = 8;
/// Two desks may write a shorter headline alike by chance.
const LONG_HEADLINE_WORDS: usize = 8;
/// The same, for a script without spaces.
const LONG_HEADLINE_TERMS: usize = 12;

#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed)]
pub(crate) struct Marks {
    pub sketch: Option<Sketch>,
    pub samples: Samples,
    /// A hash of a run in the body's opening if it has samples, or else of a long headline that
    /// has no body. It is 0 for neither.
    pub key: u32,
    pub facts: Facts,
    /// The hash of its normalised URL, or 0.
    pub address: u64,
    /// Whether a different article had the same address, which then proves nothing.
    pub address_is_reused: bool,
}

/// A body's names and numbers, as sets of 64 bits.
#[derive(Clone, Copy, Debug, Default)]
#[repr(Rust, packed)]
pub(crate) struct Facts {
    pub numbers: u64,
    pub leading_names: u64,
    pub names: u64,
}

impl Facts {
    fn of(document: &Document) -> Self {
        // Whether a term is a new name is too random to branch on, so each is listed as if it were.
        let (mut facts, mut listed, mut count) = (Self::default(), [0; NAMES + 1], 0);
        let opening = || document.terms_in(document.body()).take(OPENING_TERMS);
        let bit = |term: &Term| 1 << (term.id.get() % 64);
        facts.numbers =
            opening().fold(0, |all, term| all | (bit(term) * u64::from(term.is_number)));
        for (at, term) in opening().enumerate() {
            let new = (bit(term) * u64::from(term.is_name & !term.is_number)) & !facts.names;
            listed[count] = at;
            facts.names |= new;
            count += usize::from(new != 0);
            if count == NAMES {
                break;
            }
        }
        let (start, credit) = (document.body().start, credit_length(document));
        for &at in &listed[..count.min(LEADING_NAMES)] {
            let Some(term) = document.terms_in(start + at..start + at + 1).next() else { continue };
            // An author or an agency is named once. A subject is in the title or comes again.
            let is_credit = at < credit && term.title_count == 0 && term.body_count == 1;
            facts.leading_names |= if is_credit { 0 } else { bit(term) };
        }
        facts
    }

    /// An edit adds or drops facts. When each text has some that the other lacks, they have been
    /// swapped: these are two reports from one template.
    fn conflict(&self, other: &Self) -> bool {
        let has_own_number = |a: &Self, b: &Self| a.numbers & !b.numbers != 0;
        let has_own_name = |a: &Self, b: &Self| a.leading_names & !b.names != 0;
        (has_own_number(self, other) && has_own_number(other, self))
            || (has_own_name(self, other) && has_own_name(other, self))
    }
}

/// How many of a body's first terms may be a byline or a dateline, which each paper writes its own
/// way. With no title, these cannot be told from the subject.
fn credit_length(document: &Document) -> usize {
    let body = document.body();
    let mut later = document.occurrences[body.clone()].iter().skip(1).take(CREDIT_TERMS);
    let last = later.position(|term| term.opens_sentence()).filter(|_| body.start > 0);
    last.map_or(0, |last| last + 1)
}

impl Marks {
    pub fn of(document: &Document, title: &str, address: Option<u64>) -> Self {
        let (samples, key) = if has_no_body(document) {
            (Samples::NONE, headline_key(document, title))
        } else {
            (Samples::of(document), samples::key(document))
        };
        Self {
            sketch: Sketch::of(document),
            samples,
            key: key.unwrap_or(0),
            facts: Facts::of(document),
            address: address.unwrap_or(0),
            address_is_reused: false,
        }
    }

    /// The hash of a long headline that has no body.
    pub fn headline(&self) -> Option<u32> {
        (self.key != 0 && self.samples.length == 0).then_some(self.key)
    }

    pub fn has_same_address(&self, other: &Self) -> bool {
        self.address != 0 && self.address == other.address
    }

    /// Whether a document, whose marks are `other`, has this body or a cut of it.
    pub fn has_same_text(&self, other: &Self, document: &Document) -> bool {
        !self.facts.conflict(&other.facts)
            && (self.has_same_wording(other) || self.samples.match_cut(document))
    }

    /// Whether the two are from one template, with other names or numbers.
    pub fn has_same_template(&self, other: &Self) -> bool {
        self.facts.conflict(&other.facts) && self.has_same_wording(other)
    }

    fn has_same_wording(&self, other: &Self) -> bool {
        self.sketch.zip(other.sketch).is_some_and(|(mine, theirs)| mine.is_near_copy(&theirs))
    }

    pub fn address_key(&self) -> Option<u32> {
        (self.address != 0).then_some(self.address as u32)
    }

    pub fn text_keys(&self) -> impl Iterator<Item = u32> + use<> {
        let keys = self.sketch.as_ref().map(Sketch::keys).into_iter().flatten();
        keys.map(|key| key as u32).chain((self.key != 0).then_some(self.key))
    }

    /// Visits the keys whose bits are set in `chosen`, where the first key's is the lowest.
    #[inline]
    pub fn each_key(&self, mut chosen: u8, mut visit: impl FnMut(u32)) {
        self.keys().for_each(|key| {
            if chosen & 1 == 1 {
                visit(key);
            }
            chosen >>= 1;
        });
    }

    pub fn keys(&self) -> impl Iterator<Item = u32> {
        self.address_key().into_iter().chain(self.text_keys())
    }
}

/// Aggregators repeat the headline as the body, with a publisher's name.
fn has_no_body(document: &Document) -> bool {
    let mut own = document.terms_in(document.body()).filter(|term| term.title_count == 0);
    own.nth(FEWEST_TERMS - 1).is_none()
}

pub(crate) fn headline_key(document: &Document, title: &str) -> Option<u32> {
    let terms = document.body().start;
    let is_long = terms >= LONG_HEADLINE_TERMS
        || (terms > 0
            && memchr::memchr_iter(b' ', title.as_bytes()).count() + 1 >= LONG_HEADLINE_WORDS);
    is_long.then(|| document.hashes(0..terms).fold(0, mix) as u32)
}
