//! Proposes the few clusters that are worth comparing with a document. It does not score them.
//!
//! Each source gives members with an overlap. [`Finder::find`] is the one place that asks the
//! sources, and keeps the best clusters.

mod embeddings;
mod limits;
mod overlaps;
mod shortlist;
mod sounds;
mod words;

use std::ops::Range;

use super::WeighAt;
use super::evidence::{Comparer, SoundTable};
use super::state::State;
use super::store::{ClusterSlot, MemberSlot, Profile, Store};
pub use limits::SearchLimits;
use overlaps::Overlaps;
use shortlist::Shortlist;

/// The fewest candidates that a search keeps: those to compare, and then some for the background.
const FEWEST: usize = 7;
/// Which candidates, counted from the best, show what chance gives. Better ones may be real matches.
const BACKGROUND: Range<usize> = 3..FEWEST;
/// How many candidates of a rough search are measured exactly, to find the best among them.
const REMEASURED: usize = 16;

/// A cluster that has something in common with a document.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub cluster: ClusterSlot,
    /// The member with the greatest overlap.
    pub nearest: MemberSlot,
    /// How alike that member is, as far as the search could tell, and less if it is old.
    pub overlap: f32,
}

impl Candidate {
    /// A member this many days away counts half, so that the old cannot crowd out the new.
    const HALF_DAYS: f32 = 14.0;

    #[inline]
    fn new(store: &Store, profile: &Profile, nearest: MemberSlot, dot: f32) -> Self {
        let member = &store.members[nearest];
        let overlap =
            dot * Self::HALF_DAYS / (Self::HALF_DAYS + profile.days_from(&member.profile));
        // The lowest bits are left for a place in the shortlist's pool.
        let overlap = f32::from_bits(overlap.to_bits() & !(shortlist::POOL as u32 - 1));
        Self { cluster: member.cluster, nearest, overlap }
    }
}

/// What else one source found, against which a candidate can be judged.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rivals {
    /// What chance gives: the mean overlap with the [`BACKGROUND`].
    pub background: f32,
    /// The two best clusters, with their overlaps.
    leaders: [(ClusterSlot, f32); 2],
}

impl Rivals {
    #[inline]
    fn of(candidates: &[Candidate]) -> Self {
        let at = |place: usize| candidates.get(place).map(|it| (it.cluster, it.overlap));
        let background = BACKGROUND.filter_map(at).map(|it| it.1).sum::<f32>();
        let leaders = [0, 1].map(|place| at(place).unwrap_or_default());
        Self { background: background / BACKGROUND.len() as f32, leaders }
    }

    /// The best overlap with any other cluster than this.
    pub fn best_other_than(&self, cluster: ClusterSlot) -> f32 {
        self.leaders[usize::from(self.leaders[0].0 == cluster)].1
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RivalsBySource {
    pub words: Rivals,
    pub sounds: Rivals,
    pub embeddings: Rivals,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Finder {
    overlaps: Overlaps,
    shortlist: Shortlist,
    found: Vec<Candidate>,
}

impl Finder {
    /// The allowed clusters to compare a document with, each once. For a question, each source
    /// gives `answers` of them, however weak. The document must be all that is in the comparer.
    #[inline]
    pub fn find(
        &mut self,
        state: &State,
        profile: &Profile,
        answers: Option<usize>,
        is_allowed: impl Fn(ClusterSlot) -> bool,
        comparer: &Comparer,
    ) -> (&[Candidate], RivalsBySource) {
        let Self { overlaps, shortlist, found } = self;
        let (store, limits) = (&state.store, state.settings.search);
        let (count, search) = (limits.candidates.max(answers.unwrap_or(0)), (store, profile));
        found.clear();
        overlaps.cover(store);
        let skips_weak = answers.is_none() && limits.skips_weak(store.member_slots.len());
        let keep = |candidates: &mut Vec<Candidate>, found: &mut Vec<Candidate>| {
            candidates.retain(|candidate| is_allowed(candidate.cluster));
            let rivals = Rivals::of(candidates);
            let least = SearchLimits::least_overlap(rivals.leaders[0].1, rivals.background);
            let earlier = found.len();
            for (position, &candidate) in candidates.iter().take(count).enumerate() {
                let is_new = found[..earlier].iter().all(|it| it.cluster != candidate.cluster);
                let is_weak = skips_weak && position > 0 && candidate.overlap < least;
                found.extend((is_new && !is_weak).then_some(candidate));
            }
            rivals
        };
        let remeasure = |candidates: &mut [Candidate], dot: &dyn Fn(MemberSlot) -> f32| {
            candidates
                .iter_mut()
                .for_each(|it| *it = Candidate::new(store, profile, it.nearest, dot(it.nearest)));
            candidates.sort_by(|a, b| b.overlap.total_cmp(&a.overlap));
        };
        let mut by_source = RivalsBySource::default();

        let is_rough = limits.is_rough(store.member_slots.len());
        words::search(store, &profile.terms, limits, overlaps);
        let candidates = shortlist.best(
            search,
            overlaps.drain(),
            count.max(if is_rough { REMEASURED } else { FEWEST }),
        );
        let exact_dot = |member| comparer.dot(&state.profile(member));
        if is_rough {
            let shared = |member| comparer.dot_and_count(&state.profile(member));
            remeasure(candidates, &|member| words::dense_overlap(shared(member)));
        } else if state.settings.weigh_at == WeighAt::Comparison {
            // Where IDF is applied late, the postings hold bare counts.
            remeasure(candidates, &exact_dot);
        }
        by_source.words = keep(candidates, found);
        if skips_weak {
            // An overlap may be only a part of the cosine, but costs nothing.
            let least = state.settings.join.least_cosine();
            found.retain(|it| it.overlap >= least || exact_dot(it.nearest) >= least);
        }

        if profile.has_sounds() {
            sounds::search(store, profile, overlaps);
            let candidates = shortlist.best(search, overlaps.drain(), count.max(REMEASURED));
            let ours = SoundTable::of(profile);
            remeasure(candidates, &|member| ours.dot(&store.members[member].profile));
            by_source.sounds = keep(candidates, found);
        }
        if profile.embedding().is_some() && state.embeddings.trust() > 0.0 {
            let members = embeddings::search(state, profile, overlaps);
            by_source.embeddings =
                keep(shortlist.best(search, members.into_iter(), count.max(FEWEST)), found);
        }
        (found, by_source)
    }
}
