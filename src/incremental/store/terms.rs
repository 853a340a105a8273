//! The inverted index: the terms that live documents hold, and which documents hold them.

use smallvec::SmallVec;

use super::spellings::Spelling;
use super::{MemberSlot, Speller, TermSlot, spilled_bytes};
use crate::TermId;
use crate::hash::mix;
use crate::prefetch::prefetch;
use crate::slab::Slab;
use crate::tables::SplitTable;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Posting {
    pub member: MemberSlot,
    pub weight: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct LiveTerm {
    pub id: TermId,
    /// How many members hold the term. It leaves memory, spelling and all, with the last of them.
    pub holders: u32,
    /// The newest holders, oldest first. A search reads from the end.
    pub postings: SmallVec<[Posting; 2]>,
    pub(super) word: Spelling,
    pub speller: Speller,
}

impl LiveTerm {
    /// One readable spelling. It is empty for a while after its document was removed.
    pub fn word(&self) -> &str {
        str::from_utf8(self.word.bytes()).unwrap_or_default()
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct InvertedIndex {
    pub terms: Slab<TermSlot, LiveTerm>,
    /// It holds no keys: a term that is looked up is read next anyway.
    slots: SplitTable<TermSlot>,
}

impl InvertedIndex {
    #[inline]
    pub fn find(&self, id: TermId) -> Option<TermSlot> {
        self.slots.find(hash(id), |&slot| self.terms[slot].id == id).copied()
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// In no order.
    pub fn slots(&self) -> Vec<TermSlot> {
        self.slots.iter().copied().collect()
    }

    /// Makes room for about this many more terms.
    pub fn reserve(&mut self, count: usize) {
        self.slots.reserve(count, |&slot| hash(self.terms[slot].id));
    }

    /// Asks for the term that [`intern`](Self::intern) would most likely read.
    #[inline]
    pub fn prefetch(&self, id: TermId) {
        if let Some(&slot) = self.slots.find(hash(id), |_| true) {
            self.prefetch_term(slot);
        }
    }

    /// Asks for all that taking a holder from these terms would read.
    #[inline]
    pub fn prefetch_postings(&self, slots: impl Iterator<Item = TermSlot> + Clone) {
        slots.clone().for_each(|slot| self.prefetch_term(slot));
        slots.filter_map(|slot| self.terms[slot].postings.first()).for_each(prefetch);
    }

    #[inline]
    fn prefetch_term(&self, slot: TermSlot) {
        // A term may lie across two cache lines.
        prefetch(&self.terms[slot]);
        prefetch(&self.terms[slot].speller);
    }

    /// A term's slot. A new term must be [posted](Self::post) to, or it never leaves.
    pub fn intern<'a>(&mut self, id: TermId, word: impl FnOnce() -> &'a [u8]) -> TermSlot {
        let (terms, new) = (&self.terms, self.terms.next_slot());
        let (is_it, hasher) = (|&it: &_| terms[it].id == id, |&it: &_| hash(terms[it].id));
        let slot = *self.slots.find_or_insert(hash(id), is_it, hasher, || new);
        if slot == new {
            self.terms.insert(LiveTerm { id, ..LiveTerm::default() });
        }
        if self.terms[slot].word.is_empty() {
            self.terms[slot].word = word().into();
        }
        slot
    }

    /// Adds a holder, and drops old postings that lie well beyond the `depth` that is ever read.
    pub fn post(&mut self, term: TermSlot, posting: Posting, speller: Speller, depth: usize) {
        let term = &mut self.terms[term];
        term.holders += 1;
        if term.speller == Speller::NONE {
            term.speller = speller;
        }
        if term.postings.len() >= depth.saturating_mul(2) {
            term.postings.drain(..depth);
        }
        term.postings.push(posting);
    }

    /// Takes away a holder. `came_before` says whether it is older than another member.
    pub fn unpost(
        &mut self,
        slot: TermSlot,
        member: MemberSlot,
        came_before: impl Fn(MemberSlot) -> bool,
    ) {
        let term = &mut self.terms[slot];
        if term.holders == 1 {
            self.slots.remove(hash(self.terms.remove(slot).id), |&other| other == slot);
            return;
        }
        let dropped = term.holders as usize > term.postings.len()
            && term.postings.first().is_some_and(|oldest| came_before(oldest.member));
        term.holders -= 1;
        if !dropped && let Some(at) = find(&term.postings, member, came_before) {
            term.postings.remove(at);
            // Give back the memory of a word that is no longer in the news.
            if term.postings.capacity() > 4 * term.postings.len().max(4) {
                term.postings.shrink_to_fit();
            }
        }
    }

    pub fn memory_bytes(&self) -> usize {
        let heap = |term: &LiveTerm| spilled_bytes(&term.postings) + term.word.heap_bytes();
        self.terms.memory_bytes(heap) + self.slots.memory_bytes()
    }
}

#[inline]
fn hash(id: TermId) -> u64 {
    mix(0, id.get())
}

/// Searches a long list from the nearer end: a freeze takes old postings, and an edit new ones.
#[inline]
fn find(
    postings: &[Posting],
    member: MemberSlot,
    came_before: impl Fn(MemberSlot) -> bool,
) -> Option<usize> {
    let is_it = |posting: &Posting| posting.member == member;
    if postings.len() <= 64 || came_before(postings[postings.len() / 2].member) {
        postings.iter().position(is_it)
    } else {
        postings.iter().rposition(is_it)
    }
}
