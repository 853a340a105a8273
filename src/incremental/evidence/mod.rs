//! Compares a document with members of a cluster. It decides nothing.
//!
//! Members in the document's language are compared by their [`words`], and members in other
//! languages by their [`sounds`]. Dates, sources and embeddings count for both.

mod closest;
mod phrases;
mod sounds;
mod types;
mod words;

use smallvec::SmallVec;

use super::state::State;
use super::store::Profile;
use crate::math::{lower_median, mean};
pub(super) use sounds::dot as sound_dot;
pub use types::{Evidence, Group, GroupEvidence, Likeness, Phrase, Question};
pub(super) use words::Comparer;

/// Documents this many days apart have a staleness of 0.5.
const HALF_STALE_DAYS: f32 = 0.75;

/// A value for each member that is compared.
type Each<T> = SmallVec<[T; 17]>;

/// Fills in all that some members say about `ours`, which must be all that is in the comparer.
/// They must either all be in its language, or all in others. `nearest` is a member outside the
/// sample that may match better than any in it.
#[inline]
pub(super) fn gather(
    evidence: &mut Evidence,
    (comparer, State { store, embeddings, .. }): (&Comparer, &State),
    ours: &Profile,
    (sample, nearest): (&[&Profile], Option<&Profile>),
) {
    let mut cosines = Each::new();
    evidence.across_languages = sample[0].language != ours.language;
    if evidence.across_languages {
        sounds::compare(evidence, ours, (sample, nearest), &mut cosines);
    } else {
        comparer.compare(evidence, store, ours, (sample, nearest), &mut cosines);
    }

    let (mut days, count) = (Each::new(), sample.len() as f32);
    let (mut total, mut stale, mut same_source, mut dated, mut terms) = (0.0, 0.0, 0.0, 0.0, 0.0);
    for (theirs, cosine) in sample.iter().zip(&cosines) {
        // Members count by how well they match, and equally if none matches.
        let (apart, weight) = (ours.days_from(theirs), cosine + 1e-6);
        days.push(apart);
        total += weight;
        stale += weight * apart / (apart + HALF_STALE_DAYS);
        same_source += weight * f32::from(ours.source.is_some() & (ours.source == theirs.source));
        dated += f32::from(theirs.time.is_some());
        terms += f32::from(theirs.length);
    }
    (evidence.likeness.staleness, evidence.same_source) = (stale / total, same_source / total);
    (evidence.terms, evidence.member_terms) = (ours.length.into(), terms / count);
    (evidence.undated, evidence.half_dated) = match ours.time {
        Some(_) => (0.0, 1.0 - dated / count),
        None => (1.0 - dated / count, dated / count),
    };
    evidence.gap_days = days.iter().copied().fold(f32::MAX, f32::min);
    evidence.median_days = lower_median(&mut days);
    evidence.median_cosine = lower_median(&mut cosines);
    // The mean of unit vectors has a length that their cohesion gives.
    let Group { size, cohesion } = evidence.cluster;
    let square = cohesion + (1.0 - cohesion) / size as f32;
    evidence.centroid_cosine = (evidence.likeness.cosine / square.sqrt()).min(1.0);

    if ours.embedding().is_some() {
        if let Some(likeness) =
            mean(sample.iter().filter_map(|theirs| embeddings.likeness(ours, theirs)))
        {
            (evidence.likeness.embedding, evidence.likeness.embedding_trust) =
                (likeness, embeddings.trust());
        }
        evidence.embedding_cohesion = embeddings.cohesion(sample.iter().copied());
    }
}

/// The member with the greatest cosine, and that cosine.
fn closest_member<'a>(
    (sample, nearest): (&[&'a Profile], Option<&'a Profile>),
    cosines: &[f32],
    cosine_with: impl Fn(&Profile) -> f32,
) -> (&'a Profile, f32) {
    let sampled = sample.iter().copied().zip(cosines.iter().copied());
    let members = sampled.chain(nearest.map(|nearest| (nearest, cosine_with(nearest))));
    members.fold((sample[0], 0.0), |best, next| if next.1 > best.1 { next } else { best })
}
