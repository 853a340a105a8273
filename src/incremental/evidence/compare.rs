//! Exact comparison of documents whose weights are at unit length.

use std::ops::{AddAssign, Deref};

use smallvec::SmallVec;
use wide::{f32x4, i32x4};

use super::{Evidence, Likeness};
use crate::incremental::embedding::EmbeddingSpace;
use crate::incremental::store::{Cluster, Profile, Store, TermSlot, WeightedTerm};
use crate::math::lower_median;
use crate::slab::BySlot;

/// Documents this many days apart have a staleness of 0.5.
const HALF_STALE_DAYS: f32 = 0.75;
/// With names and numbers making up less of a text than this, their absence says little.
const NAME_SHARE_PRIOR: f32 = 0.06;

fn staleness(days: f32) -> f32 {
    days / (days + HALF_STALE_DAYS)
}

/// A dot product, and the part of it owed to words that neither side writes as a name or number.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Dot {
    pub all: f32,
    pub ordinary: f32,
}

impl AddAssign for Dot {
    fn add_assign(&mut self, other: Self) {
        self.all += other.all;
        self.ordinary += other.ordinary;
    }
}

/// A sum of documents, laid out by term slot so that a dot product needs no search.
#[derive(Clone, Debug, Default)]
pub(crate) struct Comparer {
    /// For each term, its weight, and its weight as an ordinary word. All zero when cleared.
    sum: BySlot<TermSlot, [f32; 2]>,
}

impl Comparer {
    pub fn add(&mut self, store: &Store, profile: &Profile) {
        self.sum.cover(&store.index.terms);
        for (term, weights) in lanes(profile) {
            let [all, ordinary, ..] = (widen(self.sum[term]) + weights).to_array();
            self.sum[term] = [all, ordinary];
        }
    }

    /// Takes out all the weight of this document's terms.
    pub fn clear(&mut self, profile: &Profile) {
        profile.terms.iter().for_each(|it| self.sum[it.term] = [0.0; 2]);
    }

    pub fn weight(&self, term: TermSlot) -> f32 {
        self.sum[term][0]
    }

    #[inline]
    pub fn dot(&self, profile: &Profile) -> Dot {
        let products = lanes(profile).map(|(term, weights)| widen(self.sum[term]) * weights);
        let [all, ordinary, ..] = products.fold(f32x4::ZERO, |sum, it| sum + it).to_array();
        Dot { all, ordinary }
    }

    /// The lesser of the shares of each one's subjects that the other lacks. `ours` is in the sum.
    fn other_subject(&self, ours: &Profile, theirs: &Profile) -> f32 {
        let we_lack = theirs.subjects().iter().filter(|it| self.weight(it.term) == 0.0).count();
        if we_lack == 0 {
            return 0.0;
        }
        let is_theirs =
            |subject: &&WeightedTerm| theirs.terms.iter().any(|it| it.term == subject.term);
        let our_count = ours.subjects().len() + usize::from(ours.unknown_subjects);
        let they_lack = our_count - ours.subjects().iter().filter(is_theirs).count();
        (we_lack as f32 / theirs.subjects().len() as f32)
            .min(they_lack as f32 / our_count.max(1) as f32)
    }

    /// The evidence that one cluster gives by itself on `ours`, which is all that is in the sum.
    /// The cosine with each member of the sample is appended to `cosines`.
    #[inline]
    pub fn evidence<P: Deref<Target = Profile>>(
        &self,
        ours: &Profile,
        (cluster, sample, nearest): (&Cluster, &[P], &Profile),
        embeddings: &EmbeddingSpace,
        cosines: &mut Vec<f32>,
    ) -> Evidence {
        let (mut total, mut stale, mut same_source) = (Dot::default(), 0.0, 0.0);
        let (mut best_cosine, mut gap_days) = (0.0_f32, f32::MAX);
        let mut all_days = SmallVec::<[f32; 16]>::new();
        for member in sample {
            let (dot, days) = (self.dot(member), ours.days_from(member));
            cosines.push(dot.all);
            all_days.push(days);
            total += dot;
            stale += dot.all * staleness(days);
            let is_same_source = ours.source.is_some() & (ours.source == member.source);
            same_source += dot.all * f32::from(is_same_source);
            (best_cosine, gap_days) = (best_cosine.max(dot.all), gap_days.min(days));
        }
        // What the caller has put together need not be alike, so there half may not match.
        let median_cosine = match cluster.edited {
            true => total.all / sample.len() as f32,
            false => lower_median(&cosines[cosines.len() - sample.len()..]),
        };
        let cluster = cluster.group();
        if sample.len() < cluster.size {
            best_cosine = best_cosine.max(self.dot(nearest).all);
        }
        let share = |part: f32| part / total.all.max(f32::MIN_POSITIVE);
        let likeness = likeness(embeddings, &[ours], sample, total, share(stale));
        // The mean of unit vectors has a length that their cohesion gives.
        let square = cluster.cohesion + (1.0 - cluster.cohesion) / cluster.size as f32;
        Evidence {
            cluster,
            likeness,
            centroid_cosine: (likeness.cosine / square.sqrt()).min(1.0),
            best_cosine,
            median_cosine,
            gap_days,
            median_days: lower_median(&all_days),
            other_subject: self.other_subject(ours, nearest),
            shared_terms: nearest.terms.iter().filter(|it| self.weight(it.term) > 0.0).count(),
            same_source: share(same_source),
            ..Evidence::default()
        }
    }
}

/// Each term's slot, with its weight in the first lane and its weight as an ordinary word in the
/// second. Where the names end is hard to predict, and a compare of vectors needs no branch.
#[inline]
fn lanes(profile: &Profile) -> impl Iterator<Item = (TermSlot, f32x4)> {
    let mut names_left = i32x4::from([0, profile.names as i32, 0, 0]);
    profile.terms.iter().map(move |it| {
        let weights = names_left.simd_gt(i32x4::ZERO).select(f32x4::ZERO, f32x4::splat(it.weight));
        names_left -= i32x4::ONE;
        (it.term, weights)
    })
}

#[inline]
fn widen([all, ordinary]: [f32; 2]) -> f32x4 {
    f32x4::from([all, ordinary, 0.0, 0.0])
}

/// The likeness of two groups, given the sum of the dot products of all their pairs.
pub(crate) fn group_likeness<P: Deref<Target = Profile>>(
    embeddings: &EmbeddingSpace,
    ours: &[P],
    theirs: &[P],
    total: Dot,
) -> Likeness {
    let mean_time = |group: &[P]| {
        let times = group.iter().filter_map(|profile| profile.time);
        let (sum, count) = times
            .fold((0.0, 0.0), |(sum, count), time| (sum + time.unix_seconds() as f64, count + 1.0));
        (count > 0.0).then(|| sum / count)
    };
    let seconds = mean_time(ours).zip(mean_time(theirs)).map_or(0.0, |(a, b)| (a - b).abs());
    likeness(embeddings, ours, theirs, total, staleness(seconds as f32 / 86_400.0))
}

fn likeness(
    embeddings: &EmbeddingSpace,
    ours: &[impl Deref<Target = Profile>],
    theirs: &[impl Deref<Target = Profile>],
    total: Dot,
    staleness: f32,
) -> Likeness {
    let pairs = (ours.len() * theirs.len()) as f32;
    let our_names = ours.iter().map(|it| it.name_share).sum::<f32>() / ours.len() as f32;
    let their_names = theirs.iter().map(|it| it.name_share).sum::<f32>() / theirs.len() as f32;
    let (cosine, ordinary) = (total.all / pairs, total.ordinary / pairs);
    let word_cosine = ordinary / (((1.0 - our_names) * (1.0 - their_names)).max(0.0).sqrt() + 0.02);
    let name_cosine = (cosine - ordinary + NAME_SHARE_PRIOR * word_cosine)
        / ((our_names * their_names).sqrt() + NAME_SHARE_PRIOR);
    let conflict = (word_cosine - name_cosine).clamp(0.0, 1.0);
    let (ours, theirs) = (ours.iter().map(|it| &**it), theirs.iter().map(|it| &**it));
    let (embedding, embedding_trust) = embedding_likeness(embeddings, ours, theirs);
    Likeness { cosine, conflict, embedding, embedding_trust, staleness }
}

/// The mean cosine above chance over the pairs that have embeddings, and how far it can be trusted.
#[inline]
pub(crate) fn embedding_likeness<'a>(
    embeddings: &EmbeddingSpace,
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
    let chance = embeddings.chance();
    ((sum / count - chance.cosine) / (1.0 - chance.cosine), chance.trust)
}
