//! Finds the live article that a new one is a copy of.

use super::ledger::ArticleSlot;
use super::sketch::Sketch;
use crate::slab::BySlot;
use crate::tables::SplitMap;
use crate::text::gist::Gist;
use crate::{Document, Term};

/// How many of a body's terms are searched for names and numbers.
const OPENING_TERMS: usize = 150;
/// A body this short, with figures, can be the same for two subjects, as a dividend notice is.
const SHORT_BODY: usize = 20;
/// The names that must be the same in a copy. Twice as many are kept, as a byline shifts them.
const LEADING_NAMES: u32 = 8;
/// The most terms in an opening sentence that may be a byline or a dateline.
const CREDIT_TERMS: usize = 8;

/// What is kept of an article to recognise its copies by.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed)]
pub(crate) struct Marks {
    /// Only of a body: a shared title does not make a copy.
    pub sketch: Option<Sketch>,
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
        let (mut facts, mut names) = (Self::default(), 0);
        let credit = credit_length(document);
        let opening = document.terms_in(document.body()).take(OPENING_TERMS);
        for (at, &Term { id, is_number, is_name, title_count, body_count, .. }) in
            opening.enumerate()
        {
            let bit = 1 << (id.get() % 64);
            if is_number {
                facts.numbers |= bit;
            } else if is_name && names < 2 * LEADING_NAMES && facts.names & bit == 0 {
                // An author or an agency is named once. A subject is in the title or comes again.
                let is_credit = at < credit && title_count == 0 && body_count == 1;
                facts.leading_names |= if names < LEADING_NAMES && !is_credit { bit } else { 0 };
                facts.names |= bit;
                names += 1;
            }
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
    pub fn of(document: &Document, address: Option<u64>) -> Self {
        let (sketch, facts) = (Sketch::of(document), Facts::of(document));
        Self { sketch, facts, address: address.unwrap_or(0), address_is_reused: false }
    }

    pub fn has_same_address(&self, other: &Self) -> bool {
        self.address != 0 && self.address == other.address
    }

    pub fn has_same_text(&self, other: &Self) -> bool {
        self.has_same_wording(other) && !self.facts.conflict(&other.facts)
    }

    fn has_same_wording(&self, other: &Self) -> bool {
        self.sketch.zip(other.sketch).is_some_and(|(mine, theirs)| mine.is_near_copy(&theirs))
    }

    fn address_key(&self) -> Option<u32> {
        (self.address != 0).then_some(self.address as u32)
    }

    fn text_keys(&self) -> impl Iterator<Item = u32> {
        let keys = self.sketch.as_ref().map(Sketch::keys);
        keys.into_iter().flatten().map(|key| key as u32)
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

    fn keys(&self) -> impl Iterator<Item = u32> {
        self.address_key().into_iter().chain(self.text_keys())
    }
}

/// The latest article to have each key. A look-up is thus a few probes, however many articles are
/// alike.
#[derive(Clone, Debug, Default)]
pub(crate) struct CopyIndex(SplitMap<u32, ArticleSlot>);

impl CopyIndex {
    /// The article that a document repeats. It also notes in `marks` if the address is reused.
    pub fn find<'a>(
        &self,
        document: &Document,
        marks: &mut Marks,
        stored: impl Fn(ArticleSlot) -> (&'a Marks, &'a Gist),
    ) -> Option<ArticleSlot> {
        if let Some(&slot) = marks.address_key().and_then(|key| self.0.get(key))
            && let (theirs, gist) = stored(slot)
            && theirs.has_same_address(marks)
        {
            let is_template = theirs.facts.conflict(&marks.facts)
                && theirs.has_same_wording(marks)
                && !gist.has_title_of(document);
            if !theirs.address_is_reused && !is_template && gist.recurs_in(document) {
                return Some(slot);
            }
            marks.address_is_reused = true;
        }
        let is_figures =
            document.body().len() <= SHORT_BODY && marks.facts.numbers.count_ones() >= 2;
        let mut slots = marks.text_keys().filter_map(|key| self.0.get(key).copied());
        slots.find(|&slot| {
            let (theirs, gist) = stored(slot);
            theirs.has_same_text(marks) && !(is_figures && gist.is_about_another_than(document))
        })
    }

    /// Files an article under its `chosen` keys, as for [`Marks::each_key`].
    pub fn insert(&mut self, marks: &Marks, chosen: u8, slot: ArticleSlot) {
        marks.each_key(chosen, |key| self.0.insert(key, slot));
    }

    pub fn remove(&mut self, marks: &Marks, slot: ArticleSlot) {
        marks.each_key(u8::MAX, |key| _ = self.0.remove_if(key, |&holder| holder == slot));
    }

    /// For any article, a bit for each of its keys that it still holds. `counts` is all zero.
    pub fn held(&self, mut counts: BySlot<ArticleSlot, u8>) -> impl Fn(&Marks, ArticleSlot) -> u8 {
        // Most hold all their keys or none, which one pass shows sooner than looking each key up.
        self.0.iter().for_each(|(_, &slot)| counts[slot] += 1);
        move |marks, slot| match counts[slot] {
            0 => 0,
            count if usize::from(count) == marks.keys().count() => (1 << count) - 1,
            _ => {
                let bits =
                    marks.keys().enumerate().filter(|&(_, key)| self.0.get(key) == Some(&slot));
                bits.map(|(bit, _)| 1 << bit).sum()
            }
        }
    }

    pub fn reserve(&mut self, keys: usize) {
        self.0.reserve(keys);
    }

    pub fn memory_bytes(&self) -> usize {
        self.0.memory_bytes()
    }
}
