//! Members that share words with a document, from a bounded read of the inverted index.

use super::SearchLimits;
use crate::incremental::store::{MemberSlot, Store, WeightedTerm};
use crate::slab::BySlot;

#[derive(Clone, Debug, Default)]
pub(super) struct WordSearch {
    /// All zero between searches.
    overlaps: BySlot<MemberSlot, f32>,
    touched: Vec<MemberSlot>,
    by_rarity: Vec<u64>,
}

impl WordSearch {
    /// Each member that was met, with its dot product over the postings that were read. The
    /// iterator must be used up.
    #[inline]
    pub fn members(
        &mut self,
        store: &Store,
        terms: &[WeightedTerm],
        limits: SearchLimits,
    ) -> impl Iterator<Item = (MemberSlot, f32)> {
        let touched = self.accumulate(store, terms, limits.for_live(store.member_slots.len()));
        // Taking each overlap leaves them all zero again.
        let members = self.touched[..touched].iter();
        members.map(|&member| (member, std::mem::take(&mut self.overlaps[member])))
    }

    /// Sums each member's overlap, and says how many members have one.
    fn accumulate(&mut self, store: &Store, terms: &[WeightedTerm], limits: SearchLimits) -> usize {
        let postings = |term: &WeightedTerm| &*store.index.terms[term.term].postings;
        self.by_rarity.clear();
        let mut total = 0;
        for (position, term) in terms.iter().enumerate() {
            let length = postings(term).len().min(limits.depth());
            total += length;
            self.by_rarity.push((length as u64) << 32 | position as u64);
        }
        if total > limits.postings {
            self.by_rarity.sort_unstable();
        }
        self.overlaps.cover(&store.members);
        let room = self.touched.len().max(total.min(limits.postings) + 1);
        self.touched.resize(room, MemberSlot::default());

        let (overlaps, slots) = (&mut self.overlaps, &mut *self.touched);
        let (mut budget, mut touched) = (limits.postings, 0);
        for (done, &key) in self.by_rarity.iter().enumerate() {
            let (term, mut length) = (&terms[key as u32 as usize], (key >> 32) as usize);
            if total > limits.postings {
                // Each term gets an equal share of what the rarer terms have left.
                length = length.min(budget / (terms.len() - done));
                budget -= length;
            }
            let postings = postings(term);
            // Newest first: those make the best candidates, so more of the rest can be skipped.
            for posting in postings[postings.len() - length..].iter().rev() {
                let overlap = &mut overlaps[posting.member];
                slots[touched] = posting.member;
                touched += usize::from(overlap.to_bits() == 0);
                *overlap += term.weight * posting.weight;
            }
        }
        touched
    }
}
