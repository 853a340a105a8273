//! Corrections to earlier decisions. The join policy's score settles each of them.
//!
//! A document that fits two clusters may show that they are one, and one that fits only part of its
//! cluster may show that it is two ([`split`]). Earlier documents are also looked at again in turn
//! ([`review`]).

mod bisect;
mod review;
mod split;

use super::rank::Scored;
use super::store::{ClusterSlot, MemberSlot};
use super::{Event, Group, IncrementalClusterer, Question};

/// Documents leave a cluster this small more readily than an established one.
const SMALL_CLUSTER: usize = 17;
/// Each voter adds this many to the sample of the group that it may merge with.
const SAMPLED_PER_VOTER: usize = 3;
/// Of the arrivals that suggest merging two large clusters, one in this many is followed up.
const LONGEST_WAIT: u64 = 16;
/// A merge with the runner-up is looked into if that has this share of the score that a join needs.
const NEAR_MISS: f32 = 0.6;

/// How many members of a group are scored to decide whether it moves. More is at stake in a large one.
fn voters(group: Group) -> usize {
    (group.size / 2).clamp(2, 6)
}

impl IncrementalClusterer {
    /// Makes at most one correction, after `member` has joined a cluster.
    pub(super) fn regroup(&mut self, joined: &Scored, member: MemberSlot) {
        let least = NEAR_MISS * self.state.settings.join.threshold();
        let mut others =
            self.scratch.ranker.scored.iter().filter(|it| it.cluster != joined.cluster);
        let other = others.next().filter(|other| other.score > least).map(|other| other.cluster);
        if !other.is_some_and(|other| self.try_merge([joined.cluster, other], Some(member))) {
            self.try_split(joined);
        }
    }

    /// The document that suggested the merge is left out of it, as it may be a round-up of both.
    fn try_merge(&mut self, mut slots: [ClusterSlot; 2], without: Option<MemberSlot>) -> bool {
        let (state, store) = (&self.state, &self.state.store);
        // The larger keeps its id, or else the older, so that the fewest ids change.
        slots.sort_by_key(|&slot| (store.clusters[slot].group().size, !store.clusters[slot].id.0));
        let [a, b] = slots.map(|slot| &store.clusters[slot]);
        if store.are_apart(a.id, b.id) || state.settings.join.keeps_apart(&a.tags, &b.tags) {
            return false;
        }
        // Two large clusters are suggested again and again, and one more member changes little.
        let period = (a.group().size as u64 / 2).clamp(1, LONGEST_WAIT);
        if without.is_some() && !state.next_document.is_multiple_of(period) {
            return false;
        }
        let voters = voters(a.group());
        let sampled = state.settings.search.members.max(SAMPLED_PER_VOTER * voters);
        let mut samples = [store.sample(slots[0], voters), store.sample(slots[1], sampled)];
        for sample in samples.iter_mut().filter(|sample| sample.len() > 1) {
            sample.retain(|member| Some(*member) != without);
        }
        let (ours, theirs) = ((&*samples[0], a.group()), (&*samples[1], b.group()));
        let (evidence, cosine) =
            self.scratch.ranker.compare_groups(state, Question::Merge, ours, theirs);
        let merges = state.settings.join.merges(&evidence);
        if merges {
            self.merge_slots(slots[0], slots[1], cosine);
        }
        merges
    }

    pub(super) fn merge_slots(&mut self, from: ClusterSlot, into: ClusterSlot, cross_cosine: f32) {
        let store = &mut self.state.store;
        let ids = (store.clusters[from].id, store.clusters[into].id);
        store.merge(from, into, cross_cosine);
        self.state.lifetimes.merge(ids.0, ids.1, store.clusters[into].members.len());
        self.events.push(Event::Merged { from: ids.0, into: ids.1 });
    }

    /// Moves a member to another cluster. A cluster that this empties is reported as merged.
    pub(super) fn move_member(&mut self, member: MemberSlot, target: ClusterSlot) {
        let store = &self.state.store;
        let (document, to) = (store.members[member].id, store.clusters[target].id);
        let founded = store.clusters[target].members.is_empty();
        let (from, emptied) = self.leave(member);
        self.join(member, target, None);
        self.touch(target, member);
        self.events.push(Event::Moved { document, from, to, founded });
        self.events.extend(emptied.then_some(Event::Merged { from, into: to }));
    }
}
