//! Finds the clusters whose centroids could have a cosine above a threshold, and misses none.
//!
//! An inverted index of the clusters' summed counts gives every dot product. A centroid's length
//! changes with each arrival, as all IDFs do, so only a least length is kept. It is computed from a
//! floor under each term's IDF. An IDF falls only when a document with that term is counted, so an
//! arrival lowers only the floors of its own terms, and seldom those.

use super::sums::CountSum;
use super::{Idfs, document_count, frequency};
use crate::incremental::state::State;
use crate::incremental::store::{ClusterSlot, Profile, TermSlot};
use crate::slab::{BySlot, Slot};
use crate::{Document, TermId};

/// A floor is put at this share of an IDF. At 1 it would have to be lowered at each use of its term.
const FLOOR: f32 = 0.98;
/// A bound is widened by this much, to cover sums that were rounded in another order.
const ROUNDING: f32 = 1.01;
/// IDFs rise as documents are counted, so all floors are set again when there are this share more.
const GROWTH: f32 = 1.1;
/// With more terms than this waiting to be looked at, all floors are set again instead.
const MOST_WAITING: usize = 1 << 16;

#[derive(Clone, Debug, Default)]
pub(super) struct Bounds {
    /// Of each term that a cluster has.
    pub frequencies: BySlot<TermSlot, u32>,
    terms: BySlot<TermSlot, Holders>,
    /// The least that the square of each centroid's length can be.
    least_squares: BySlot<ClusterSlot, f64>,
    /// All zero between searches.
    dots: BySlot<ClusterSlot, f32>,
    /// The terms of the documents that were counted since the last search.
    waiting: Vec<TermId>,
    /// The id of the next document, and the index's count, as far as `waiting` accounts for them.
    counted: (u64, u32),
    /// The index's count when all floors were last set.
    all_set_at: u32,
    /// The store's count of changes at the last search.
    changes: u64,
}

/// The clusters that have a term, each with its summed count, in no order.
#[derive(Clone, Debug, Default)]
struct Holders {
    floor: f32,
    counts: Vec<(ClusterSlot, f32)>,
}

impl Bounds {
    pub fn note_counted(&mut self, document: &Document) {
        if self.waiting.len() < MOST_WAITING {
            self.waiting.extend(document.terms().iter().map(|term| term.id));
            self.counted = (self.counted.0 + 1, self.counted.1 + 1);
        }
    }

    /// Takes in all that has happened to the clusters and to the counts, and updates every sum.
    pub fn catch_up(
        &mut self,
        state: &State,
        idfs: &mut Idfs,
        sums: &mut BySlot<ClusterSlot, CountSum>,
    ) {
        let store = &state.store;
        self.frequencies.grow(&store.index.terms);
        self.terms.grow(&store.index.terms);
        self.least_squares.grow(&store.clusters);
        self.dots.grow(&store.clusters);

        let changed = match store.changes - std::mem::replace(&mut self.changes, store.changes) {
            0 => 0..0,
            1 => store.last_changed.index()..store.last_changed.index() + 1,
            _ => 0..store.clusters.slot_count(),
        };
        for slot in changed.map(ClusterSlot::at) {
            self.update_cluster(state, idfs, slot, &mut sums[slot]);
        }

        let (documents, waiting) = (document_count(state), std::mem::take(&mut self.waiting));
        // The counts differ after the index was halved, and in the scratch space of a question.
        let is_accounted_for = self.counted == (state.next_document, documents);
        if is_accounted_for && documents as f32 <= GROWTH * self.all_set_at as f32 {
            for term in waiting.iter().filter_map(|&id| store.index.find(id)) {
                self.recount(state, idfs, term);
            }
        } else {
            self.set_all_floors(state, idfs);
            (self.counted, self.all_set_at) = ((state.next_document, documents), documents);
        }
    }

    /// Gives each cluster whose cosine with a document could be above `threshold`.
    pub fn search(
        &mut self,
        (state, idfs): (&State, &mut Idfs),
        document: &Profile,
        threshold: f32,
        mut found: impl FnMut(ClusterSlot),
    ) {
        for it in &document.terms {
            let weight = it.weight * idfs.of_frequency(state, self.frequencies[it.term]);
            for &(cluster, count) in &self.terms[it.term].counts {
                self.dots[cluster] += weight * count;
            }
        }
        let least = f64::from(threshold / ROUNDING).powi(2);
        let clusters = self.dots.iter_mut().zip(self.least_squares.iter());
        for (slot, (dot, square)) in clusters.enumerate() {
            let dot = f64::from(std::mem::take(dot));
            if dot * dot > least * square.max(0.0) {
                found(ClusterSlot::at(slot));
            }
        }
    }

    fn update_cluster(
        &mut self,
        state: &State,
        idfs: &mut Idfs,
        slot: ClusterSlot,
        sum: &mut CountSum,
    ) {
        let cluster = &state.store.clusters[slot];
        if !sum.is_part_of(cluster) {
            for &(term, _) in &sum.terms {
                let counts = &mut self.terms[term].counts;
                counts.retain(|it| it.0 != slot);
                counts.shrink_to(2 * counts.len());
            }
            self.least_squares[slot] = 0.0;
        }
        sum.update(&state.store, cluster, |term, before, after| {
            if before == 0.0 {
                // The slot may have been another term's.
                self.recount(state, idfs, term);
                self.terms[term].counts.push((slot, after));
            } else if let Some(it) = self.terms[term].counts.iter_mut().find(|it| it.0 == slot) {
                it.1 = after;
            }
            let floor = self.terms[term].floor;
            self.least_squares[slot] += square(after, floor) - square(before, floor);
        });
    }

    /// Reads a term's frequency, and moves its floor if that is too high, or lower than it need be.
    fn recount(&mut self, state: &State, idfs: &mut Idfs, term: TermSlot) {
        self.frequencies[term] = frequency(state, term);
        let idf = idfs.of_frequency(state, self.frequencies[term]);
        let Holders { floor, counts } = &mut self.terms[term];
        if !(FLOOR * FLOOR * idf..=idf).contains(floor) {
            let before = std::mem::replace(floor, FLOOR * idf);
            for &(cluster, count) in &*counts {
                self.least_squares[cluster] += square(count, *floor) - square(count, before);
            }
        }
    }

    fn set_all_floors(&mut self, state: &State, idfs: &mut Idfs) {
        self.least_squares.iter_mut().for_each(|square| *square = 0.0);
        for term in (0..state.store.index.terms.slot_count()).map(TermSlot::at) {
            self.frequencies[term] = frequency(state, term);
            let Holders { floor, counts } = &mut self.terms[term];
            *floor = FLOOR * idfs.of_frequency(state, self.frequencies[term]);
            counts.iter().for_each(|it| self.least_squares[it.0] += square(it.1, *floor));
        }
    }
}

fn square(count: f32, idf: f32) -> f64 {
    (f64::from(count) * f64::from(idf)).powi(2)
}
