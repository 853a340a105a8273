//! Members that share words with a document, from a bounded read of the inverted index.

use smallvec::SmallVec;

use super::SearchLimits;
use super::overlaps::Overlaps;
use crate::incremental::store::{Store, WeightedTerm};
use crate::prefetch::prefetch;

/// When not all postings can be read, a term may take this share of the budget that is left.
const SHARE: usize = 6;
/// In a dense stream, members that share one rare term by chance would fill the shortlist. So each
/// shared term adds this to an overlap, whatever its weight.
const TERM_BONUS: f32 = 0.03;
/// About how many terms the best of those chance matches share.
const TERMS_BY_CHANCE: f32 = 3.0;

/// A member's whole overlap in a dense stream, on the scale of a cosine.
#[inline]
pub(super) fn dense_overlap((dot, shared_terms): (f32, f32)) -> f32 {
    (dot + TERM_BONUS * (shared_terms - TERMS_BY_CHANCE)).max(0.0)
}

#[inline]
pub(super) fn search(
    store: &Store,
    terms: &[WeightedTerm],
    limits: SearchLimits,
    overlaps: &mut Overlaps,
) {
    let (mut budget, depth) = limits.budget(store.member_slots.len());
    let bonus = if limits.is_rough(store.member_slots.len()) { TERM_BONUS } else { 0.0 };
    let live = |term: &WeightedTerm| &store.index.terms[term.term];
    let readable = |term| live(term).postings.len().min(depth);
    // Newest first: those make the best candidates, so more of the rest can be skipped.
    let mut read = |term: &WeightedTerm, length: usize| {
        let postings = &live(term).postings;
        overlaps.add(postings[postings.len() - length..].iter().rev(), length, term.weight, bonus);
    };
    terms.iter().filter_map(|term| live(term).postings.last()).for_each(prefetch);
    if terms.iter().map(readable).sum::<usize>() <= budget {
        return terms.iter().for_each(|term| read(term, readable(term)));
    }
    // A term that is heavy here and has few holders gives the most for each posting read.
    let cost = |term: &WeightedTerm| live(term).holders as f32 / (term.weight * term.weight);
    let keys = (0..).zip(terms).map(|(at, term)| u64::from(cost(term).to_bits()) << 32 | at);
    let mut cheapest_first = SmallVec::<[u64; 32]>::from_iter(keys);
    cheapest_first.sort_unstable();
    for (done, &key) in cheapest_first.iter().enumerate() {
        let term = &terms[key as u32 as usize];
        let length = readable(term).min(budget / (terms.len() - done).min(SHARE));
        budget -= length;
        read(term, length);
    }
}
