//! Applies IDF to stored counts at each comparison, for [`WeighAt::Comparison`]. All that is kept
//! here is a cache, which changes no result.

use super::scene::Scene;
use super::store::{Entry, Profile};
use super::{ClusterId, WeighAt};
use crate::Language;
use crate::slab::{Slot, grow_zeroed};

/// One index counts every language here. It is filed under this one.
pub(super) const SHARED_INDEX: Language = Language::ENGLISH;

#[derive(Clone, Debug, Default)]
pub(super) struct LateWeights {
    idfs: Idfs,
    entries: Vec<Entry>,
    /// By cluster slot.
    sums: Vec<CountSum>,
    /// By term slot: one more than its position in a sum. All zero between calls.
    positions: Vec<u32>,
}

/// The summed counts of a cluster's first `members` members.
#[derive(Clone, Debug, Default)]
struct CountSum {
    /// The cluster, and the store's count of departures, for which this holds.
    key: (ClusterId, u64),
    members: usize,
    entries: Vec<Entry>,
}

impl LateWeights {
    /// Call whenever the index may have changed.
    pub fn forget_idfs(&mut self) {
        self.idfs.epoch += 1;
    }

    /// A document's weights now, at unit length.
    #[inline]
    pub fn entries<'a>(&'a mut self, scene: Scene<'_>, profile: &'a Profile) -> &'a [Entry] {
        if scene.settings.weigh_at == WeighAt::Arrival {
            return &profile.entries;
        }
        let weigh =
            |&Entry { term, weight }| Entry { term, weight: weight * self.idfs.get(scene, term) };
        self.entries.clear();
        self.entries.extend(profile.entries.iter().map(weigh));
        let square: f32 = self.entries.iter().map(|entry| entry.weight * entry.weight).sum();
        let length = square.sqrt().max(f32::MIN_POSITIVE);
        self.entries.iter_mut().for_each(|entry| entry.weight /= length);
        &self.entries
    }

    /// The cosine of a unit vector with the mean of all a cluster's members' weights, which are
    /// not first brought to unit length.
    pub fn centroid_cosine(
        &mut self,
        scene: Scene<'_>,
        cluster: Slot,
        unit: impl Fn(Slot) -> f32,
    ) -> f32 {
        self.update_sum(scene, cluster);
        let (mut dot, mut square) = (0.0, 0.0);
        for entry in &self.sums[cluster as usize].entries {
            let weight = entry.weight * self.idfs.get(scene, entry.term);
            dot += weight * unit(entry.term);
            square += weight * weight;
        }
        dot / square.sqrt().max(f32::MIN_POSITIVE)
    }

    fn update_sum(&mut self, scene: Scene<'_>, slot: Slot) {
        let store = scene.store;
        self.sums.resize_with(store.clusters.span(), CountSum::default);
        let (cluster, sum) = (&store.clusters[slot], &mut self.sums[slot as usize]);
        let key = (cluster.id, store.departures);
        if sum.key != key {
            *sum = CountSum { key, ..CountSum::default() };
        }
        let newcomers = &cluster.members[sum.members..];
        if newcomers.is_empty() {
            return;
        }
        sum.members = cluster.members.len();
        grow_zeroed(&mut self.positions, store.lexicon.terms.span());
        (1..)
            .zip(&sum.entries)
            .for_each(|(position, entry)| self.positions[entry.term as usize] = position);
        for entry in newcomers.iter().flat_map(|&member| &scene.profile(member).entries) {
            let position = &mut self.positions[entry.term as usize];
            if *position == 0 {
                sum.entries.push(Entry { weight: 0.0, ..*entry });
                *position = sum.entries.len() as u32;
            }
            sum.entries[*position as usize - 1].weight += entry.weight;
        }
        sum.entries.iter().for_each(|entry| self.positions[entry.term as usize] = 0);
    }
}

#[derive(Clone, Debug, Default)]
struct Idfs {
    /// By term slot: the epoch in which its IDF was computed, and that IDF.
    known: Vec<(u64, f32)>,
    epoch: u64,
}

impl Idfs {
    #[inline]
    fn get(&mut self, scene: Scene<'_>, term: Slot) -> f32 {
        grow_zeroed(&mut self.known, scene.store.lexicon.terms.span());
        let (epoch, idf) = &mut self.known[term as usize];
        if *epoch != self.epoch {
            *epoch = self.epoch;
            *idf = scene.indexes.get(SHARED_INDEX).map_or(0.0, |index| {
                let frequency = index.document_frequency(scene.store.lexicon.terms[term].id);
                scene.settings.weighting.idf(frequency, index.document_count())
            });
        }
        *idf
    }
}
