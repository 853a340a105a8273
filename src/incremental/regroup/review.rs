//! Looks at an earlier document again, with all that the stream has shown since.

use super::SMALL_CLUSTER;
use crate::incremental::rank::{ALONE, Purpose};
use crate::incremental::store::MemberSlot;
use crate::incremental::{DocumentId, Group, IncrementalClusterer, Question};

/// This many reviews are made in the time that it takes for all the live documents to arrive. So a
/// small feed is looked through again and again, and a large stream hardly pays.
const REVIEWS_PER_TURNOVER: u64 = 96;
const MOST_PER_ARRIVAL: u64 = 4;
/// Steps of this share of the live documents visit them all evenly. It is 2⁶⁴ / the golden ratio.
const STEP: u64 = 0x9E37_79B9_7F4A_7C15;

impl IncrementalClusterer {
    /// Makes the reviews that are due after an arrival.
    pub(in crate::incremental) fn review_in_turn(&mut self) {
        let (newest, live) =
            (self.state.next_document - 1, self.state.store.member_slots.len() as u64);
        let period = (live / REVIEWS_PER_TURNOVER).max(1);
        if live < 3 || !newest.is_multiple_of(period) {
            return;
        }
        let count = (REVIEWS_PER_TURNOVER / live).clamp(1, MOST_PER_ARRIVAL);
        for turn in 0..count {
            let share = (newest / period * count + turn).wrapping_mul(STEP) >> 32;
            let id = newest.checked_sub(1 + ((share * (live - 1)) >> 32)).map(DocumentId);
            if let Some(member) = id.and_then(|id| self.member_slot(id).ok()) {
                self.review(member);
            }
        }
    }

    /// Merges a member's cluster with another that it now fits, or else moves it if it fits better
    /// elsewhere or alone.
    fn review(&mut self, member: MemberSlot) {
        let store = &self.state.store;
        let (home, anchor) = (store.members[member].cluster, store.members[member].anchor);
        if store.clusters[home].edited {
            return;
        }
        let ranker = &mut self.scratch.ranker;
        ranker.rank(&self.state, &store.members[member].profile, Purpose::Review(member));
        let threshold = self.state.settings.join.threshold();
        let other = ranker.scored.first().copied().filter(|other| other.score > threshold);
        if other.is_some_and(|other| self.try_merge([home, other.cluster], None)) {
            return;
        }

        let (state, store) = (&self.state, &self.state.store);
        let cluster = &store.clusters[home];
        if cluster.members.len() > SMALL_CLUSTER {
            return;
        }
        let (leaving, staying): (Vec<_>, Vec<_>) =
            cluster.members.iter().partition(|&&it| store.members[it].anchor == anchor);
        if staying.is_empty() {
            return;
        }
        let size = cluster.group().size.max(2) - 1;
        let rest = Group { size, cohesion: if size > 1 { cluster.cohesion } else { 0.0 } };
        let (stay, _) = self.scratch.ranker.compare_groups(
            state,
            Question::Stay,
            (&[member], ALONE),
            (&staying, rest),
        );
        if state.settings.join.splits(&stay) {
            let target = other.map_or_else(|| self.state.store.found(), |other| other.cluster);
            leaving.into_iter().for_each(|member| self.move_member(member, target));
        }
    }
}
