//! Applies IDF to stored counts at each comparison, for [`WeighAt::Comparison`]. All that is kept
//! here is a cache, which changes no result.

mod bounds;
mod sums;

use super::WeighAt;
use crate::incremental::candidates::Candidate;
use crate::incremental::state::State;
use crate::incremental::store::{ClusterSlot, Profile, TermSlot};
use crate::slab::BySlot;
use crate::{Document, Language};
use bounds::Bounds;
use sums::CountSum;

/// One index counts every language here. It is filed under this one.
pub(super) const SHARED_INDEX: Language = Language::ENGLISH;

/// A profile of counts, with IDF applied and at unit length.
#[cold]
pub(super) fn with_idf(state: &State, counts: &Profile) -> Box<Profile> {
    let mut profile = Box::new(counts.clone());
    profile.terms.iter_mut().for_each(|it| it.weight *= idf(state, frequency(state, it.term)));
    let square: f32 = profile.terms.iter().map(|it| it.weight * it.weight).sum();
    let length = (square + profile.unknown_square()).sqrt().max(f32::MIN_POSITIVE);
    profile.terms.iter_mut().for_each(|it| it.weight /= length);
    profile
}

fn frequency(state: &State, term: TermSlot) -> u32 {
    let id = state.store.index.terms[term].id;
    state.indexes.get(SHARED_INDEX).map_or(0, |index| index.document_frequency(id))
}

fn document_count(state: &State) -> u32 {
    state.indexes.get(SHARED_INDEX).map_or(0, |index| index.document_count())
}

fn idf(state: &State, frequency: u32) -> f32 {
    match document_count(state) {
        0 => 0.0,
        documents => state.settings.weighting.idf(frequency, documents),
    }
}

/// Whether the candidates are simply the clusters whose centroids are close enough.
#[inline]
fn is_bounded(State { settings, .. }: &State) -> bool {
    settings.weigh_at == WeighAt::Comparison
        && settings.search.finds_all()
        && !settings.join.could_join(0.0)
}

/// A cosine that the policy refuses, within a thousandth of the highest one.
fn refused_cosine(state: &State) -> f32 {
    let steps = (1..=10).map(|halvings| 1.0 / (1 << halvings) as f32);
    steps.fold(
        0.0,
        |low, step| if state.settings.join.could_join(low + step) { low } else { low + step },
    )
}

/// Compares one document with the centroids of clusters, as the paper defines them: the mean of
/// all the members' weights, which are not first brought to unit length.
#[derive(Clone, Debug, Default)]
pub(crate) struct Centroids {
    idfs: Idfs,
    sums: BySlot<ClusterSlot, CountSum>,
    /// Kept only if the search [`is_bounded`].
    bounds: Bounds,
}

impl Centroids {
    /// Says that a document has just been counted in the index. It only saves time.
    #[inline]
    pub fn note_counted(&mut self, state: &State, document: &Document) {
        if is_bounded(state) {
            self.bounds.note_counted(document);
        }
    }

    /// Prepares for a document. `None` if the stored weights already give the centroid's cosine.
    #[inline]
    pub fn for_document(&mut self, state: &State) -> Option<&mut Self> {
        if state.settings.weigh_at == WeighAt::Arrival {
            return None;
        }
        self.idfs.forget(state);
        self.sums.grow(&state.store.clusters);
        if is_bounded(state) {
            self.bounds.catch_up(state, &mut self.idfs, &mut self.sums);
        }
        Some(self)
    }

    /// The allowed clusters whose centroids could pass the policy's threshold, oldest first. `None`
    /// if the settings call for the usual search.
    pub fn candidates(
        &mut self,
        state: &State,
        document: &Profile,
        is_allowed: impl Fn(ClusterSlot) -> bool,
    ) -> Option<Vec<Candidate>> {
        if !is_bounded(state) {
            return None;
        }
        let (clusters, mut found) = (&state.store.clusters, Vec::new());
        self.bounds.search((state, &mut self.idfs), document, refused_cosine(state), |cluster| {
            let newest = clusters[cluster].members.last().filter(|_| is_allowed(cluster));
            found.extend(newest.map(|&nearest| Candidate { cluster, nearest, overlap: 0.0 }));
        });
        found.sort_unstable_by_key(|it| clusters[it.cluster].id);
        Some(found)
    }

    /// The cosine of a document with a cluster's centroid.
    pub fn cosine(&mut self, state: &State, document: &Profile, cluster: ClusterSlot) -> f32 {
        let Self { idfs, sums, bounds } = self;
        let sum = &mut sums[cluster];
        if is_bounded(state) {
            return sum.cosine(document, |term| idfs.of_frequency(state, bounds.frequencies[term]));
        }
        sum.update(&state.store, &state.store.clusters[cluster], |_, _, _| {});
        sum.cosine(document, |term| idfs.of_term(state, term))
    }
}

/// Most terms have one of the lowest frequencies, whose IDFs are thus worth keeping.
const KEPT_FREQUENCIES: usize = 8192;

#[derive(Clone, Debug, Default)]
struct Idfs {
    /// The epoch in which a term's IDF was computed, and that IDF.
    by_term: BySlot<TermSlot, (u64, f32)>,
    epoch: u64,
    /// For an index of `documents` documents. NaN where it is not yet computed.
    by_frequency: Vec<f32>,
    documents: u32,
}

impl Idfs {
    fn forget(&mut self, state: &State) {
        self.epoch += 1;
        self.by_term.cover(&state.store.index.terms);
        if std::mem::replace(&mut self.documents, document_count(state)) != self.documents {
            self.by_frequency.clear();
        }
        self.by_frequency.resize(KEPT_FREQUENCIES.min(self.documents as usize + 1), f32::NAN);
    }

    #[inline]
    fn of_term(&mut self, state: &State, term: TermSlot) -> f32 {
        if self.by_term[term].0 != self.epoch {
            self.by_term[term] = (self.epoch, self.of_frequency(state, frequency(state, term)));
        }
        self.by_term[term].1
    }

    #[inline]
    fn of_frequency(&mut self, state: &State, frequency: u32) -> f32 {
        match self.by_frequency.get(frequency as usize) {
            Some(&known) if !known.is_nan() => known,
            _ => self.compute(state, frequency),
        }
    }

    #[cold]
    fn compute(&mut self, state: &State, frequency: u32) -> f32 {
        let idf = state.settings.weighting.idf(frequency, self.documents);
        self.by_frequency.get_mut(frequency as usize).into_iter().for_each(|it| *it = idf);
        idf
    }
}
