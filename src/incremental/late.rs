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
    /// By member slot: the dot product of its weights, at their own length, with the document last
    /// [noted](Self::note_dots). Empty if the inverted index could not tell.
    dots: Vec<f32>,
}

/// A centroid's length is summed this many terms at a time, between looks at whether to go on.
const STEP: usize = 8;
/// A bound is raised by this much, to cover sums that were rounded in another order.
const ROUNDING: f32 = 1.001;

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
        let length = (square + profile.unknown_square).sqrt().max(f32::MIN_POSITIVE);
        self.entries.iter_mut().for_each(|entry| entry.weight /= length);
        &self.entries
    }

    /// Takes a document's dot product with every member, if the inverted index lists them all.
    pub fn note_dots(&mut self, scene: Scene<'_>, profile: &Profile, unit: impl Fn(Slot) -> f32) {
        let terms = || profile.entries.iter().map(|entry| &scene.store.lexicon.terms[entry.term]);
        self.dots.clear();
        if !scene.settings.search.reads_all()
            || terms().any(|term| term.postings.len() < term.holders as usize)
        {
            return;
        }
        self.dots.resize(scene.store.members.span(), 0.0);
        for (entry, term) in profile.entries.iter().zip(terms()) {
            let weight = unit(entry.term) * self.idfs.get(scene, entry.term);
            for posting in &term.postings {
                self.dots[posting.member as usize] += weight * posting.weight;
            }
        }
    }

    /// Whether the noted document's [cosine](Self::centroid_cosine) with a cluster is surely too low
    /// to join. A few of a centroid's terms give a least length, and so a greatest cosine.
    pub fn rules_out(&mut self, scene: Scene<'_>, cluster: Slot) -> bool {
        if self.dots.is_empty() {
            return false;
        }
        let members = scene.store.clusters[cluster].members.iter();
        let dot = ROUNDING * members.map(|&member| self.dots[member as usize]).sum::<f32>();
        self.update_sum(scene, cluster);
        let mut square = f32::MIN_POSITIVE;
        self.sums[cluster as usize].entries.chunks(STEP).any(|entries| {
            let weights =
                entries.iter().map(|entry| entry.weight * self.idfs.get(scene, entry.term));
            square += weights.map(|weight| weight * weight).sum::<f32>();
            !scene.settings.join.could_join((dot / square.sqrt()).min(1.0))
        })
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
        (dot / square.sqrt().max(f32::MIN_POSITIVE)).min(1.0)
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

/// Most terms have one of the lowest frequencies, whose IDFs are thus worth keeping.
const KEPT_FREQUENCIES: usize = 1024;

/// Each list holds the epoch in which an IDF was computed, and that IDF.
#[derive(Clone, Debug, Default)]
struct Idfs {
    by_slot: Vec<(u64, f32)>,
    by_frequency: Vec<(u64, f32)>,
    epoch: u64,
}

impl Idfs {
    #[inline]
    fn get(&mut self, scene: Scene<'_>, term: Slot) -> f32 {
        match self.by_slot.get(term as usize) {
            Some(&(epoch, idf)) if epoch == self.epoch => idf,
            _ => self.compute(scene, term),
        }
    }

    #[inline]
    fn compute(&mut self, scene: Scene<'_>, term: Slot) -> f32 {
        let Some(index) = scene.indexes.get(SHARED_INDEX) else { return 0.0 };
        grow_zeroed(&mut self.by_slot, scene.store.lexicon.terms.span());
        grow_zeroed(&mut self.by_frequency, KEPT_FREQUENCIES);
        let frequency = index.document_frequency(scene.store.lexicon.terms[term].id);
        let unkept = &mut (0, 0.0);
        let known = self.by_frequency.get_mut(frequency as usize).unwrap_or(unkept);
        if known.0 != self.epoch {
            *known = (self.epoch, scene.settings.weighting.idf(frequency, index.document_count()));
        }
        self.by_slot[term as usize] = *known;
        known.1
    }
}
