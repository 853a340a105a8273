//! A close look at a candidate cluster, which gives the evidence that a policy decides on.

use super::builder::Settings;
use super::search::{Lead, Search};
use super::store::{Entry, Profile, Slot, Store};
use super::{Evidence, WeighAt};
use crate::Language;
use crate::index::{GlobalIndex, LanguageIndexes, Weighting};

/// Makes an array of zeros long enough. A fresh one costs nothing until its pages are touched.
pub(super) fn grow_zeroed<T: Copy + Default>(zeros: &mut Vec<T>, length: usize) {
    if zeros.len() < length {
        *zeros = vec![T::default(); 2 * length];
    }
}

/// The live clusters, with the settings that say how to read them.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub store: &'a Store,
    pub search: Search,
    /// Present if stored weights are bare TF, which each comparison multiplies by IDF.
    pub late_idf: Option<(&'a GlobalIndex, &'a dyn Weighting)>,
}

impl<'a> Scene<'a> {
    pub fn new(settings: &'a Settings, store: &'a Store, indexes: &'a LanguageIndexes) -> Self {
        let late_idf = match settings.weigh_at {
            WeighAt::Arrival => None,
            WeighAt::Comparison => indexes.get(Language::ENGLISH).zip(Some(&*settings.weighting)),
        };
        Self { store, search: settings.search, late_idf }
    }

    /// The members that stand for a cluster.
    pub fn sample(&self, cluster: Slot) -> &'a [Slot] {
        let members = &self.store.clusters[cluster].members;
        &members[members.len().saturating_sub(self.search.members)..]
    }

    /// Calls `each` with every term's weight now, and returns the vector's length.
    #[inline]
    pub fn weights(&self, entries: &[Entry], mut each: impl FnMut(Slot, f32)) -> f32 {
        let Some((index, weighting)) = self.late_idf else {
            entries.iter().for_each(|entry| each(entry.term, entry.weight));
            return 1.0;
        };
        let mut square = 0.0;
        for entry in entries {
            let frequency = index.document_frequency(self.store.lexicon.terms[entry.term].id);
            let weight = entry.weight * weighting.idf(frequency, index.document_count());
            square += weight * weight;
            each(entry.term, weight);
        }
        square.sqrt().max(f32::MIN_POSITIVE)
    }
}

/// Reused buffers for comparing one document with clusters.
#[derive(Clone, Debug, Default)]
pub(super) struct Comparer {
    /// The document at unit length, by term slot. All zero when none is loaded.
    document: Vec<f32>,
    /// A sum of members, by term slot. All zero between calls.
    sum: Vec<f32>,
}

impl Comparer {
    pub fn load(&mut self, scene: Scene<'_>, profile: &Profile) {
        grow_zeroed(&mut self.document, scene.store.lexicon.terms.span());
        let length = scene.weights(&profile.entries, |_, _| {});
        scene.weights(&profile.entries, |term, weight| {
            self.document[term as usize] = weight / length
        });
    }

    pub fn unload(&mut self, profile: &Profile) {
        profile.entries.iter().for_each(|entry| self.document[entry.term as usize] = 0.0);
    }

    pub fn cosine(&self, scene: Scene<'_>, member: &Profile) -> f32 {
        let mut dot = 0.0;
        let length = scene
            .weights(&member.entries, |term, weight| dot += weight * self.document[term as usize]);
        dot / length
    }

    pub fn evidence(
        &mut self,
        scene: Scene<'_>,
        profile: &Profile,
        lead: Lead,
        background: f32,
    ) -> Evidence {
        let cluster = &scene.store.clusters[lead.cluster];
        let sample = scene.sample(lead.cluster);
        let (mut total, mut close, mut best) = (0.0, 0.0, lead.overlap);
        for &member in sample {
            let member = &scene.store.members[member].profile;
            let cosine = self.cosine(scene, member);
            let days = profile.time.zip(member.time).map_or(0.0, |(a, b)| a.days_apart(b));
            let mut closeness =
                if days > 14.0 { 0.0 } else { 0.23 + 0.77 * libm::expf(-days / 1.1) };
            if profile.source.is_some() && profile.source == member.source {
                closeness *= 0.86;
            }
            total += cosine;
            close += cosine * closeness;
            best = best.max(cosine);
        }
        let size = cluster.members.len();
        let mean_cosine = total / sample.len() as f32;
        let centroid_cosine = match scene.late_idf {
            None => {
                mean_cosine / (cluster.cohesion + (1.0 - cluster.cohesion) / size as f32).sqrt()
            }
            Some(_) => self.centroid_cosine(scene, sample),
        };
        Evidence {
            centroid_cosine,
            mean_cosine,
            best_cosine: best,
            closeness: close / total.max(1e-9),
            size,
            cohesion: cluster.cohesion,
            terms: profile.entries.len(),
            background,
        }
    }

    fn centroid_cosine(&mut self, scene: Scene<'_>, members: &[Slot]) -> f32 {
        grow_zeroed(&mut self.sum, scene.store.lexicon.terms.span());
        let entries = |&member: &Slot| &*scene.store.members[member].profile.entries;
        for member in members {
            scene.weights(entries(member), |term, weight| self.sum[term as usize] += weight);
        }
        let (mut dot, mut square) = (0.0, 0.0);
        for entry in members.iter().flat_map(entries) {
            let weight = std::mem::take(&mut self.sum[entry.term as usize]);
            dot += weight * self.document[entry.term as usize];
            square += weight * weight;
        }
        dot / square.sqrt().max(f32::MIN_POSITIVE)
    }

    /// The mean cosine between one of `ours` and one of `theirs`.
    pub fn cross_cosine(&mut self, scene: Scene<'_>, ours: &[Slot], theirs: &[Slot]) -> f32 {
        grow_zeroed(&mut self.sum, scene.store.lexicon.terms.span());
        let entries = |&member: &Slot| &*scene.store.members[member].profile.entries;
        for member in ours {
            let length = scene.weights(entries(member), |_, _| {});
            scene.weights(entries(member), |term, weight| {
                self.sum[term as usize] += weight / length
            });
        }
        let mut total = 0.0;
        for member in theirs {
            let mut dot = 0.0;
            let length = scene
                .weights(entries(member), |term, weight| dot += weight * self.sum[term as usize]);
            total += dot / length;
        }
        ours.iter().flat_map(entries).for_each(|entry| self.sum[entry.term as usize] = 0.0);
        total / (ours.len() * theirs.len()).max(1) as f32
    }
}
