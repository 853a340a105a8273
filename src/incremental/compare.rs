//! Exact comparison: of a document with a cluster's members, or of two groups of members.

use std::ops::AddAssign;

use wide::{f32x4, i32x4};

use super::Likeness;
use super::late::LateWeights;
use super::scene::Scene;
use super::store::{Entry, Profile};
use crate::slab::{Slot, grow_zeroed};

/// Documents this many days apart have a staleness of 0.5.
const HALF_STALE_DAYS: f32 = 0.75;
/// With names and numbers making up less of a text than this, their absence says little.
const NAME_SHARE_PRIOR: f32 = 0.06;

pub(super) fn staleness(days: f32) -> f32 {
    days / (days + HALF_STALE_DAYS)
}

/// A dot product, and the part of it owed to words that neither side writes as a name or number.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Dot {
    pub all: f32,
    pub ordinary: f32,
}

impl AddAssign for Dot {
    fn add_assign(&mut self, other: Self) {
        self.all += other.all;
        self.ordinary += other.ordinary;
    }
}

/// A sum of documents at unit length, laid out by term slot so that a dot product needs no search.
#[derive(Clone, Debug, Default)]
pub(super) struct Comparer {
    /// For each term, its weight, and its weight as an ordinary word. All zero when cleared.
    sum: Vec<[f32; 2]>,
    late: LateWeights,
}

impl Comparer {
    pub fn add(&mut self, scene: Scene<'_>, profile: &Profile) {
        grow_zeroed(&mut self.sum, scene.store.lexicon.terms.span());
        self.late.forget_idfs();
        for (term, weights) in lanes(self.late.entries(scene, profile), profile.names) {
            let [all, ordinary, ..] = (widen(self.sum[term]) + weights).to_array();
            self.sum[term] = [all, ordinary];
        }
    }

    /// A document's weights as they are compared, at unit length.
    pub fn unit<'a>(&'a mut self, scene: Scene<'_>, profile: &'a Profile) -> &'a [Entry] {
        self.late.forget_idfs();
        self.late.entries(scene, profile)
    }

    /// Takes out all the weight of this document's terms.
    pub fn clear(&mut self, profile: &Profile) {
        profile.entries.iter().for_each(|entry| self.sum[entry.term as usize] = [0.0; 2]);
    }

    #[inline]
    pub fn dot(&mut self, scene: Scene<'_>, profile: &Profile) -> Dot {
        let terms = lanes(self.late.entries(scene, profile), profile.names);
        let dot =
            terms.fold(f32x4::ZERO, |dot, (term, weights)| dot + widen(self.sum[term]) * weights);
        let [all, ordinary, ..] = dot.to_array();
        Dot { all, ordinary }
    }

    pub fn shared_terms(&self, profile: &Profile) -> usize {
        profile.entries.iter().filter(|entry| self.sum[entry.term as usize][0] > 0.0).count()
    }

    /// The lesser of the shares of each one's subjects that the other lacks. `ours` is in the sum.
    pub fn other_subject(&self, ours: &Profile, theirs: &Profile) -> f32 {
        let we_lack = theirs
            .subjects()
            .iter()
            .filter(|subject| self.sum[subject.term as usize][0] == 0.0)
            .count();
        if we_lack == 0 {
            return 0.0;
        }
        let is_theirs =
            |subject: &&Entry| theirs.entries.iter().any(|entry| entry.term == subject.term);
        let our_count = ours.subjects().len() + usize::from(ours.unknown_subjects);
        let they_lack = our_count - ours.subjects().iter().filter(is_theirs).count();
        (we_lack as f32 / theirs.subjects().len() as f32)
            .min(they_lack as f32 / our_count.max(1) as f32)
    }

    /// How alike two groups of members are. Neither may be empty.
    pub fn between(&mut self, scene: Scene<'_>, ours: &[Slot], theirs: &[Slot]) -> Likeness {
        let profile = |&member: &Slot| scene.profile(member);
        ours.iter().for_each(|member| self.add(scene, profile(member)));
        let mut total = Dot::default();
        theirs.iter().for_each(|member| total += self.dot(scene, profile(member)));
        ours.iter().for_each(|member| self.clear(profile(member)));
        group_likeness(scene, ours, theirs, total)
    }

    /// With weights computed at each comparison, prepares to rule clusters out for a document,
    /// which must be all that is in the sum.
    pub fn note_late_dots(&mut self, scene: Scene<'_>, profile: &Profile) {
        self.late.note_dots(scene, profile, |term| self.sum[term as usize][0]);
    }

    pub fn rules_out(&mut self, scene: Scene<'_>, cluster: Slot) -> bool {
        self.late.rules_out(scene, cluster)
    }

    /// With weights computed at each comparison, the cosine of the sum with a cluster's centroid.
    pub fn late_centroid_cosine(&mut self, scene: Scene<'_>, cluster: Slot) -> f32 {
        self.late.centroid_cosine(scene, cluster, |term| self.sum[term as usize][0])
    }
}

/// Each term's slot, with its weight in the first lane and its weight as an ordinary word in the
/// second. Where the names end is hard to predict, and a compare of vectors needs no branch.
#[inline]
fn lanes(entries: &[Entry], names: u32) -> impl Iterator<Item = (usize, f32x4)> {
    let mut names_left = i32x4::from([0, names as i32, 0, 0]);
    entries.iter().map(move |entry| {
        let weights =
            names_left.simd_gt(i32x4::ZERO).select(f32x4::ZERO, f32x4::splat(entry.weight));
        names_left -= i32x4::ONE;
        (entry.term as usize, weights)
    })
}

#[inline]
fn widen([all, ordinary]: [f32; 2]) -> f32x4 {
    f32x4::from([all, ordinary, 0.0, 0.0])
}

/// The likeness of two groups, given the sum of the dot products of all their pairs.
pub(super) fn group_likeness(
    scene: Scene<'_>,
    ours: &[Slot],
    theirs: &[Slot],
    total: Dot,
) -> Likeness {
    let mean_time = |group: &[Slot]| {
        let times = group.iter().filter_map(|&member| scene.profile(member).time);
        let (sum, count) = times
            .fold((0.0, 0.0), |(sum, count), time| (sum + time.unix_seconds() as f64, count + 1.0));
        (count > 0.0).then(|| sum / count)
    };
    let seconds = mean_time(ours).zip(mean_time(theirs)).map_or(0.0, |(a, b)| (a - b).abs());
    let ours = ours.iter().map(|&member| scene.profile(member));
    likeness(scene, ours, theirs, total, staleness(seconds as f32 / 86_400.0))
}

pub(super) fn likeness<'a>(
    scene: Scene<'a>,
    ours: impl ExactSizeIterator<Item = &'a Profile> + Clone,
    theirs: &[Slot],
    total: Dot,
    staleness: f32,
) -> Likeness {
    let theirs = theirs.iter().map(|&member| scene.profile(member));
    let pairs = (ours.len() * theirs.len()) as f32;
    let our_names = ours.clone().map(|profile| profile.name_share).sum::<f32>() / ours.len() as f32;
    let their_names =
        theirs.clone().map(|profile| profile.name_share).sum::<f32>() / theirs.len() as f32;
    let (cosine, ordinary) = (total.all / pairs, total.ordinary / pairs);
    let word_cosine = ordinary / (((1.0 - our_names) * (1.0 - their_names)).max(0.0).sqrt() + 0.02);
    let name_cosine = (cosine - ordinary + NAME_SHARE_PRIOR * word_cosine)
        / ((our_names * their_names).sqrt() + NAME_SHARE_PRIOR);
    let conflict = (word_cosine - name_cosine).clamp(0.0, 1.0);
    let (embedding, embedding_trust) = embedding_likeness(scene, ours, theirs);
    Likeness { cosine, conflict, embedding, embedding_trust, staleness }
}

/// The mean cosine above chance over the pairs that have embeddings, and how far it can be trusted.
#[inline]
pub(super) fn embedding_likeness<'a>(
    scene: Scene<'a>,
    ours: impl Iterator<Item = &'a Profile>,
    theirs: impl Iterator<Item = &'a Profile> + Clone,
) -> (f32, f32) {
    let (mut sum, mut count) = (0.0, 0.0);
    for ours in ours.filter_map(|profile| profile.embedding.as_deref()) {
        for theirs in theirs.clone().filter_map(|profile| profile.embedding.as_deref()) {
            sum += ours.cosine(theirs);
            count += 1.0;
        }
    }
    if count == 0.0 {
        return (0.0, 0.0);
    }
    let chance = scene.embeddings.chance();
    ((sum / count - chance.cosine) / (1.0 - chance.cosine), chance.trust)
}
