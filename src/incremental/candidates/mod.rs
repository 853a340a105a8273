//! Proposes the few clusters that are worth comparing with a document. It does not score them.
//!
//! Each source gives members with an overlap. [`Finder::find`] is the one place that asks the
//! sources, and keeps the best clusters.

mod limits;
mod shortlist;
mod words;

use super::store::{ClusterSlot, MemberSlot, Profile, Store};
pub use limits::SearchLimits;
use shortlist::Shortlist;
use words::WordSearch;

/// The fewest candidates that a search keeps: those to compare, and then some that show what
/// chance gives.
pub(super) const FEWEST: usize = 7;
/// How many candidates of a rough search are measured exactly, to find the best among them.
const REMEASURED: usize = 16;

/// A cluster that has something in common with a document.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub cluster: ClusterSlot,
    /// The member with the greatest overlap.
    pub nearest: MemberSlot,
    /// The dot product with that member over the postings that were read, and less if it is old.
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

#[derive(Clone, Debug, Default)]
pub(super) struct Finder {
    words: WordSearch,
    shortlist: Shortlist,
}

impl Finder {
    /// At least `count` candidates if there are as many, best first. `exact_dot` gives the
    /// document's whole dot product with a member.
    #[inline]
    pub fn find(
        &mut self,
        store: &Store,
        profile: &Profile,
        (limits, count): (SearchLimits, usize),
        exact_dot: impl Fn(MemberSlot) -> f32,
    ) -> &[Candidate] {
        let is_rough = limits.is_rough(store.member_slots.len());
        let count = count.max(if is_rough { REMEASURED } else { FEWEST });
        let members = self.words.members(store, &profile.terms, limits);
        let candidates = self.shortlist.best((store, profile), members, count);
        if is_rough {
            for it in candidates.iter_mut() {
                *it = Candidate::new(store, profile, it.nearest, exact_dot(it.nearest));
            }
            candidates.sort_by(|a, b| b.overlap.total_cmp(&a.overlap));
        }
        candidates
    }
}
