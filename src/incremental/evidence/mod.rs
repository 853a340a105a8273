//! Compares a document with members of a cluster. It decides nothing.
//!
//! Members in the document's language are compared by their [`words`], and members in other
//! languages by their [`sounds`]. Dates, sources and embeddings count for both.

mod closest;
mod phrases;
mod sounds;
mod surprise;
mod types;
mod words;

use smallvec::SmallVec;

use super::DocumentId;
use super::candidates::RivalsBySource;
use super::state::State;
use super::store::{MemberSlot, Profile};
use crate::math::{lower_median, mean};
use closest::Echo;
pub(super) use sounds::SoundTable;
pub(super) use surprise::CROWD;
pub use types::{Evidence, Group, GroupEvidence, Likeness, Phrase, Question};
pub(super) use words::Comparer;

/// Documents this many days apart have a staleness of 0.5.
const HALF_STALE_DAYS: f32 = 0.75;

/// A value for each member that is compared.
type Each<T> = SmallVec<[T; 17]>;

/// Members that stand for a group.
pub(super) type Sampled<'a> = (&'a [MemberSlot], Group);

/// The members that are compared, and one outside that sample that may match better than any in it.
type Members<'a> = (&'a [&'a Profile], Option<&'a Profile>);

/// A document that is to be compared with groups, and what is the same for all of them.
pub(super) struct Comparison<'a> {
    state: &'a State,
    comparer: &'a Comparer,
    rivals: &'a RivalsBySource,
    id: DocumentId,
    ours: &'a Profile,
    own_group: Group,
    /// An arriving document is not yet among a term's holders.
    is_arriving: bool,
    echo: Echo,
    live_in_language: usize,
}

impl<'a> Comparison<'a> {
    /// The document must be all that is in the comparer.
    pub fn new(
        state: &'a State,
        (comparer, rivals): (&'a Comparer, &'a RivalsBySource),
        (id, ours, own_group): (DocumentId, &'a Profile, Group),
    ) -> Self {
        let store = &state.store;
        let is_arriving = store.member_slots.get(id).is_none();
        let echo = Echo::of(store, ours, is_arriving);
        let live_in_language = store.directory.languages.get(&ours.language).copied().unwrap_or(0);
        Self { state, comparer, rivals, id, ours, own_group, is_arriving, echo, live_in_language }
    }

    /// Visits the evidence from the members in the document's language, and then from the others.
    pub fn each_evidence(
        &self,
        (sample, cluster): Sampled<'_>,
        nearest: Option<MemberSlot>,
        visit: &mut dyn FnMut(&mut Evidence),
    ) {
        let Self { state, rivals, ours, .. } = *self;
        let store = &state.store;
        let picked = &store.members[sample[(state.next_document % sample.len() as u64) as usize]];
        let slot = store.members[sample[0]].cluster;
        let nearest = nearest.filter(|it| !sample.contains(it)).map(|it| state.profile(it));
        let mut compare = |across_languages: bool, members: &[&Profile]| {
            let belongs = |it: &&Profile| (it.language != ours.language) == across_languages;
            let by_text = if across_languages { &rivals.sounds } else { &rivals.words };
            let mut evidence = Evidence {
                documents: [self.id, picked.id],
                across_languages,
                cluster,
                copies: store.clusters[slot].copies as usize,
                own_group: self.own_group,
                pace_days: state.pace.mean_gap_days(),
                background: by_text.background,
                rival: by_text.best_other_than(slot),
                embedding_rival: rivals.embeddings.best_other_than(slot),
                embedding_background: rivals.embeddings.background,
                live_documents: store.member_slots.len(),
                live_in_language: self.live_in_language,
                live_clusters: store.cluster_slots.len(),
                ..Evidence::default()
            };
            self.gather(&mut evidence, (members, nearest.as_deref().filter(belongs)));
            visit(&mut evidence);
        };
        state.with_profiles(sample, |profiles| {
            if profiles.iter().all(|it| it.language == ours.language) {
                return compare(false, profiles);
            }
            let mut sides = [Each::new(), Each::new()];
            profiles
                .iter()
                .for_each(|&it| sides[usize::from(it.language != ours.language)].push(it));
            for (across_languages, members) in [false, true].into_iter().zip(&sides) {
                // A few members must not speak for a cluster when there is good evidence on the rest.
                // Words and embeddings are good evidence, but sounds often match by chance, or fail to.
                let least_share =
                    if across_languages && ours.embedding().is_none() { 2 } else { 4 };
                if least_share * members.len() >= profiles.len() {
                    compare(across_languages, members);
                }
            }
        });
    }

    /// Fills in all that some members say about the document. They must either all be in its
    /// language, or all in others.
    #[inline]
    fn gather(&self, evidence: &mut Evidence, members @ (sample, _): Members<'_>) {
        let (ours, embeddings, mut cosines) = (self.ours, &self.state.embeddings, Each::new());
        if evidence.across_languages {
            sounds::compare(evidence, ours, members, &mut cosines);
        } else {
            let theirs = self.comparer.compare(evidence, ours, members, &mut cosines);
            closest::compare(evidence, self, theirs);
            evidence.surprise = surprise::measure(evidence, self, sample);
        }
        evidence.group_cosine = evidence.likeness.cosine;

        let (mut days, mut gap, count) = (Each::new(), f32::MAX, sample.len() as f32);
        let (mut total, mut stale, mut same_source, mut dated, mut terms) =
            (0.0, 0.0, 0.0, 0.0, 0.0);
        for (theirs, cosine) in sample.iter().zip(&*cosines) {
            // Members count by how well they match, and equally if none matches.
            let (apart, weight) = (ours.days_from(theirs), cosine + 1e-6);
            days.push(apart);
            gap = if apart < gap { apart } else { gap };
            total += weight;
            stale += weight * apart / (apart + HALF_STALE_DAYS);
            same_source +=
                weight * f32::from(ours.source.is_some() & (ours.source == theirs.source));
            dated += f32::from(theirs.time.is_some());
            terms += f32::from(theirs.length);
        }
        (evidence.likeness.staleness, evidence.same_source) = (stale / total, same_source / total);
        (evidence.terms, evidence.member_terms) = (ours.length.into(), terms / count);
        (evidence.undated, evidence.half_dated) = match ours.time {
            Some(_) => (0.0, 1.0 - dated / count),
            None => (1.0 - dated / count, dated / count),
        };
        evidence.gap_days = gap;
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
}

/// The member with the greatest cosine, and that cosine.
#[inline]
fn closest_member<'a>(
    (sample, nearest): Members<'a>,
    cosines: &[f32],
    cosine_with: impl Fn(&Profile) -> f32,
) -> (&'a Profile, f32) {
    let sampled = sample.iter().copied().zip(cosines.iter().copied());
    let members = sampled.chain(nearest.map(|nearest| (nearest, cosine_with(nearest))));
    members.fold((sample[0], 0.0), |best, next| if next.1 > best.1 { next } else { best })
}
