//! Members that share words with a document, from a bounded read of the inverted index.

use smallvec::SmallVec;

use super::SearchLimits;
use super::overlaps::Overlaps;
use crate::incremental::store::{Store, WeightedTerm};

#[inline]
pub(super) fn search(
    store: &Store,
    terms: &[WeightedTerm],
    limits: SearchLimits,
    overlaps: &mut Overlaps,
) {
    let limits = limits.for_live(store.member_slots.len());
    let postings = |term: &WeightedTerm| &*store.index.terms[term.term].postings;
    let (mut by_rarity, mut total) = (SmallVec::<[u64; 32]>::new(), 0);
    for (position, term) in terms.iter().enumerate() {
        let length = postings(term).len().min(limits.depth());
        total += length;
        by_rarity.push((length as u64) << 32 | position as u64);
    }
    if total > limits.postings {
        by_rarity.sort_unstable();
    }
    let mut budget = limits.postings;
    for (done, &key) in by_rarity.iter().enumerate() {
        let (term, mut length) = (&terms[key as u32 as usize], (key >> 32) as usize);
        if total > limits.postings {
            // Each term gets an equal share of what the rarer terms have left.
            length = length.min(budget / (terms.len() - done));
            budget -= length;
        }
        let postings = postings(term);
        // Newest first: those make the best candidates, so more of the rest can be skipped.
        overlaps.add(postings[postings.len() - length..].iter().rev(), length, term.weight);
    }
}
