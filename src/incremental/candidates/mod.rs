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

use super::evidence::sound_dot;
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

/// What chance gives a document from each source: its mean overlap with the [`BACKGROUND`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Backgrounds {
    pub words: f32,
    pub sounds: f32,
    pub embeddings: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Finder {
    overlaps: Overlaps,
    shortlist: Shortlist,
    found: Vec<Candidate>,
}

impl Finder {
    /// The allowed clusters to compare a document with, each once. For a question, each source
    /// gives `answers` of them, however weak. `exact_dot` is the whole dot product with a member.
    #[inline]
    pub fn find(
        &mut self,
        state: &State,
        profile: &Profile,
        answers: Option<usize>,
        is_allowed: impl Fn(ClusterSlot) -> bool,
        exact_dot: impl Fn(MemberSlot) -> f32,
    ) -> (&[Candidate], Backgrounds) {
        let Self { overlaps, shortlist, found } = self;
        let (store, limits) = (&state.store, state.settings.search);
        let (count, search) = (limits.candidates.max(answers.unwrap_or(0)), (store, profile));
        found.clear();
        overlaps.cover(store);
        let mut keep = |candidates: &mut Vec<Candidate>| {
            candidates.retain(|candidate| is_allowed(candidate.cluster));
            let overlap = |position: usize| candidates.get(position).map_or(0.0, |it| it.overlap);
            let background = BACKGROUND.map(overlap).sum::<f32>() / BACKGROUND.len() as f32;
            let least = if answers.is_some() {
                0.0
            } else {
                limits.least_overlap(overlap(0), background, store.member_slots.len())
            };
            let earlier = found.len();
            for (position, &candidate) in candidates.iter().take(count).enumerate() {
                let is_new = found[..earlier].iter().all(|it| it.cluster != candidate.cluster);
                found.extend(
                    (is_new && (position == 0 || candidate.overlap >= least)).then_some(candidate),
                );
            }
            background
        };
        let remeasure = |candidates: &mut [Candidate], dot: &dyn Fn(MemberSlot) -> f32| {
            candidates
                .iter_mut()
                .for_each(|it| *it = Candidate::new(store, profile, it.nearest, dot(it.nearest)));
            candidates.sort_by(|a, b| b.overlap.total_cmp(&a.overlap));
        };
        let mut backgrounds = Backgrounds::default();

        let is_rough = limits.is_rough(store.member_slots.len());
        words::search(store, &profile.terms, limits, overlaps);
        let candidates = shortlist.best(
            search,
            overlaps.drain(),
            count.max(if is_rough { REMEASURED } else { FEWEST }),
        );
        if is_rough {
            remeasure(candidates, &exact_dot);
        }
        backgrounds.words = keep(candidates);

        if profile.sounds.is_some() {
            sounds::search(store, profile, overlaps);
            let candidates = shortlist.best(search, overlaps.drain(), count.max(REMEASURED));
            remeasure(candidates, &|member| sound_dot(profile, &store.members[member].profile));
            backgrounds.sounds = keep(candidates);
        }
        if profile.embedding.is_some() && state.embeddings.trust() > 0.0 {
            let members = embeddings::search(state, profile, overlaps);
            backgrounds.embeddings =
                keep(shortlist.best(search, members.into_iter(), count.max(FEWEST)));
        }
        (found, backgrounds)
    }
}
