//! Applies IDF to stored counts at each comparison, for [`WeighAt::Comparison`]. All that is kept
//! here is a cache, which changes no result.

use super::WeighAt;
use crate::Language;
use crate::incremental::ClusterId;
use crate::incremental::evidence::Comparer;
use crate::incremental::state::State;
use crate::incremental::store::{ClusterSlot, MemberSlot, Profile, TermSlot, WeightedTerm};
use crate::slab::{BySlot, Slot};

/// One index counts every language here. It is filed under this one.
pub(super) const SHARED_INDEX: Language = Language::ENGLISH;
/// A centroid's length is summed this many terms at a time, between looks at whether to go on.
const STEP: usize = 8;
/// A bound is raised by this much, to cover sums that were rounded in another order.
const ROUNDING: f32 = 1.001;

/// A profile of counts, with IDF applied and at unit length.
#[cold]
pub(super) fn with_idf(state: &State, counts: &Profile) -> Box<Profile> {
    let mut profile = Box::new(counts.clone());
    profile.terms.iter_mut().for_each(|it| it.weight *= idf(state, frequency(state, it.term)));
    let square: f32 = profile.terms.iter().map(|it| it.weight * it.weight).sum();
    let length = (square + profile.unknown_square).sqrt().max(f32::MIN_POSITIVE);
    profile.terms.iter_mut().for_each(|it| it.weight /= length);
    profile
}

fn frequency(state: &State, term: TermSlot) -> u32 {
    let id = state.store.index.terms[term].id;
    state.indexes.get(SHARED_INDEX).map_or(0, |index| index.document_frequency(id))
}

fn idf(state: &State, frequency: u32) -> f32 {
    let documents = state.indexes.get(SHARED_INDEX).map(|index| index.document_count());
    documents.map_or(0.0, |documents| state.settings.weighting.idf(frequency, documents))
}

/// Compares one document with the centroids of clusters, as the paper defines them: the mean of
/// all the members' weights, which are not first brought to unit length.
#[derive(Clone, Debug, Default)]
pub(crate) struct Centroids {
    idfs: Idfs,
    /// By cluster slot.
    sums: Vec<CountSum>,
    /// For each term, one more than its position in a sum. All zero between calls.
    positions: BySlot<TermSlot, u32>,
    /// The document's dot product with each member's weights, if the inverted index lists them all.
    dots: Option<BySlot<MemberSlot, f32>>,
}

/// The summed counts of a cluster's first `members` members.
#[derive(Clone, Debug, Default)]
struct CountSum {
    /// The cluster, and the store's count of departures, for which this holds.
    key: (ClusterId, u64),
    members: usize,
    terms: Vec<WeightedTerm>,
}

impl Centroids {
    /// Prepares for a document. `None` if the stored weights already give the centroid's cosine.
    pub fn for_document(&mut self, state: &State, document: &Profile) -> Option<&mut Self> {
        if state.settings.weigh_at == WeighAt::Arrival {
            return None;
        }
        self.idfs.epoch += 1;
        self.idfs.by_term.cover(&state.store.index.terms);
        self.idfs.by_frequency.resize(KEPT_FREQUENCIES, (0, 0.0));
        let terms = || document.terms.iter().map(|it| &state.store.index.terms[it.term]);
        let lists_all = state.settings.search.reads_all()
            && terms().all(|term| term.postings.len() == term.holders as usize);
        self.dots = lists_all.then(|| {
            let mut dots = BySlot::zeros(&state.store.members);
            for (ours, term) in document.terms.iter().zip(terms()) {
                let weight = ours.weight * self.idfs.get(state, ours.term);
                term.postings.iter().for_each(|it| dots[it.member] += weight * it.weight);
            }
            dots
        });
        Some(self)
    }

    /// The cosine of the document, which is in the comparer, with a cluster's centroid. `None` if
    /// that is not `wanted`, which must also refuse every lower cosine.
    pub fn cosine(
        &mut self,
        state: &State,
        (comparer, cluster): (&Comparer, ClusterSlot),
        wanted: impl Fn(f32) -> bool,
    ) -> Option<f32> {
        self.update_sum(state, cluster);
        let (terms, idfs) = (&self.sums[cluster.index()].terms, &mut self.idfs);
        if let Some(dots) = &self.dots {
            // A few of a centroid's terms give a least length, and so a greatest cosine.
            let members = state.store.clusters[cluster].members.iter();
            let dot = ROUNDING * members.map(|&member| dots[member]).sum::<f32>();
            let mut square = f32::MIN_POSITIVE;
            for terms in terms.chunks(STEP) {
                let weights = terms.iter().map(|it| it.weight * idfs.get(state, it.term));
                square += weights.map(|weight| weight * weight).sum::<f32>();
                if !wanted((dot / square.sqrt()).min(1.0)) {
                    return None;
                }
            }
        }
        let (mut dot, mut square) = (0.0, 0.0);
        for it in terms {
            let weight = it.weight * idfs.get(state, it.term);
            dot += weight * comparer.weight(it.term);
            square += weight * weight;
        }
        Some((dot / square.sqrt().max(f32::MIN_POSITIVE)).min(1.0)).filter(|&it| wanted(it))
    }

    fn update_sum(&mut self, state: &State, slot: ClusterSlot) {
        let store = &state.store;
        self.sums.resize_with(self.sums.len().max(slot.index() + 1), CountSum::default);
        let (cluster, sum) = (&store.clusters[slot], &mut self.sums[slot.index()]);
        let key = (cluster.id, store.departures);
        if sum.key != key {
            *sum = CountSum { key, ..CountSum::default() };
        }
        let newcomers = &cluster.members[sum.members..];
        if newcomers.is_empty() {
            return;
        }
        sum.members = cluster.members.len();
        self.positions.cover(&store.index.terms);
        (1..).zip(&sum.terms).for_each(|(position, it)| self.positions[it.term] = position);
        for new in newcomers.iter().flat_map(|&member| &store.members[member].profile.terms) {
            let position = &mut self.positions[new.term];
            if *position == 0 {
                sum.terms.push(WeightedTerm { weight: 0.0, ..*new });
                *position = sum.terms.len() as u32;
            }
            sum.terms[*position as usize - 1].weight += new.weight;
        }
        sum.terms.iter().for_each(|it| self.positions[it.term] = 0);
    }
}

/// Most terms have one of the lowest frequencies, whose IDFs are thus worth keeping.
const KEPT_FREQUENCIES: usize = 1024;

/// Each list holds the epoch in which an IDF was computed, and that IDF.
#[derive(Clone, Debug, Default)]
struct Idfs {
    by_term: BySlot<TermSlot, (u64, f32)>,
    by_frequency: Vec<(u64, f32)>,
    epoch: u64,
}

impl Idfs {
    #[inline]
    fn get(&mut self, state: &State, term: TermSlot) -> f32 {
        if self.by_term[term].0 != self.epoch {
            let (frequency, unkept) = (frequency(state, term), &mut (0, 0.0));
            let known = self.by_frequency.get_mut(frequency as usize).unwrap_or(unkept);
            if known.0 != self.epoch {
                *known = (self.epoch, idf(state, frequency));
            }
            self.by_term[term] = *known;
        }
        self.by_term[term].1
    }
}
