//! Corrections. A document that fits two clusters may show that they are one, and a document that
//! fits only part of its cluster may show that it is two.

use super::evidence::{Comparer, Dot, group_likeness};
use super::rank::Scored;
use super::state::State;
use super::store::{ClusterSlot, MemberSlot, Sample, pairs};
use super::{Event, Evidence, Group, GroupEvidence, IncrementalClusterer, Likeness};

/// Only a cluster this small is ever split, so an established one keeps its documents.
const MAX_SPLIT_SIZE: usize = 17;
/// A split is looked into when the best cosine with a member is this many times the mean.
const UNEVEN: f32 = 1.5;

/// A cluster in two parts.
struct Split {
    /// The smaller part first.
    parts: [Sample; 2],
    evidence: GroupEvidence,
}

impl GroupEvidence {
    fn new(a: Group, b: Group, likeness: Likeness, weaker_cosine: f32, arrival: &Evidence) -> Self {
        let Evidence { terms, live_documents, live_clusters, .. } = *arrival;
        let (smaller, larger) = if a.size <= b.size { (a, b) } else { (b, a) };
        Self { smaller, larger, likeness, weaker_cosine, terms, live_documents, live_clusters }
    }
}

impl IncrementalClusterer {
    /// Makes at most one correction, after a document has joined `joined`.
    pub(super) fn regroup(&mut self, joined: &Scored) {
        if !self.merge_runner_up(joined) {
            self.split(joined);
        }
    }

    fn merge_runner_up(&mut self, joined: &Scored) -> bool {
        let threshold = self.state.settings.join.threshold();
        let other = self.scratch.ranker.scored.iter().find(|other| other.cluster != joined.cluster);
        let Some(&other) = other.filter(|other| other.score > threshold) else { return false };
        // The larger keeps its id, or else the older, so that the fewest ids change.
        let mut slots = [joined.cluster, other.cluster];
        slots.sort_by_key(|&slot| {
            (self.state.store.clusters[slot].members.len(), !self.state.store.clusters[slot].id.0)
        });
        let [from, into] = slots;
        let [a, b] = slots.map(|slot| &self.state.store.clusters[slot]);
        if self.state.store.are_apart(a.id, b.id)
            || self.state.settings.join.keeps_apart(&a.tags, &b.tags)
        {
            return false;
        }
        let (mut ours, theirs) =
            (self.state.sample(joined.cluster), self.state.sample(other.cluster));
        // The newest member is the arriving document. A sample of one would have only that.
        ours.truncate(ours.len().max(2) - 1);
        let likeness = self.scratch.ranker.between(&self.state, &ours, &theirs);
        let [a, b] = slots.map(|slot| self.state.store.clusters[slot].group());
        let weaker = joined.evidence.median_cosine.min(other.evidence.median_cosine);
        let far = other.evidence.likeness.cosine;
        let evidence = GroupEvidence::new(a, b, likeness, weaker, &joined.evidence);
        let merges = self.state.settings.join.merges(&evidence);
        if merges {
            let earlier = joined.evidence.cluster.size as f32;
            let cross_cosine = (earlier * likeness.cosine + far) / (earlier + 1.0);
            self.merge_slots(from, into, cross_cosine);
        }
        merges
    }

    pub(super) fn merge_slots(&mut self, from: ClusterSlot, into: ClusterSlot, cross_cosine: f32) {
        let ids = (self.state.store.clusters[from].id, self.state.store.clusters[into].id);
        self.state.store.merge(from, into, cross_cosine);
        self.state.lifetimes.merge(ids.0, ids.1, self.state.store.clusters[into].members.len());
        self.events.push(Event::Merged { from: ids.0, into: ids.1 });
    }

    fn split(&mut self, joined: &Scored) {
        let cluster = &self.state.store.clusters[joined.cluster];
        let earlier = joined.evidence.cluster.size;
        let all_compared =
            earlier < MAX_SPLIT_SIZE && earlier <= self.state.settings.search.members;
        let uneven = joined.evidence.best_cosine > UNEVEN * joined.evidence.likeness.cosine;
        if !all_compared || !uneven || cluster.edited {
            return;
        }
        let ranker = &mut self.scratch.ranker;
        let cosines = &ranker.cosines[joined.cosines..][..earlier];
        let split = bisect(&self.state, &mut ranker.comparer, joined, cosines);
        let Some(Split { parts: [leaving, staying], evidence }) = split else { return };
        if !self.state.settings.join.splits(&evidence) {
            return;
        }

        let (source, target) = (joined.cluster, self.state.store.found());
        let (from, to) =
            (self.state.store.clusters[source].id, self.state.store.clusters[target].id);
        for (position, &member) in leaving.iter().enumerate() {
            self.state.store.leave(member);
            self.state.store.join(member, target, 0.0);
            let document = self.state.store.members[member].id;
            self.events.push(Event::Moved { document, from, to, founded: position == 0 });
        }
        for (slot, members, group) in
            [(source, &staying, evidence.larger), (target, &leaving, evidence.smaller)]
        {
            self.state.store.clusters[slot].cohesion = group.cohesion;
            self.touch(slot, members[members.len() - 1]);
        }
    }
}

/// Parts the newest member, and those close to it, from the rest. `cosines` are its with each
/// earlier member. They give a first guess, which is corrected once against the whole near part.
fn bisect(
    state: &State,
    comparer: &mut Comparer,
    joined: &Scored,
    cosines: &[f32],
) -> Option<Split> {
    let cluster = &state.store.clusters[joined.cluster];
    let members = &*cluster.members;
    let middle = (joined.evidence.best_cosine + joined.evidence.likeness.cosine) / 2.0;
    let mut is_near = sides(state, members, cosines, middle);
    let mut corrected = false;
    loop {
        let part = |wanted| {
            members
                .iter()
                .zip(is_near)
                .filter(|&(_, near)| near == wanted)
                .map(|(&member, _)| member)
                .collect()
        };
        let (near, far): (Sample, Sample) = (part(true), part(false));
        if far.is_empty() || near.len() < 2 {
            return None;
        }
        let (near_size, far_size) = (near.len() as f32, far.len() as f32);

        // Each member's mean cosine with the near part, leaving out its own 1.
        let mut pull = [0.0; MAX_SPLIT_SIZE];
        let (mut within, mut across) = (0.0, Dot::default());
        near.iter().for_each(|&member| comparer.add(&state.store, &state.profile(member)));
        for (position, &member) in members.iter().enumerate() {
            let dot = comparer.dot(&state.profile(member));
            if is_near[position] {
                pull[position] = (dot.all - 1.0).max(0.0) / (near_size - 1.0);
                within += pull[position] / near_size;
            } else {
                pull[position] = dot.all / near_size;
                across += dot;
            }
        }
        near.iter().for_each(|&member| comparer.clear(&state.profile(member)));

        let middle = (within + across.all / (near_size * far_size)) / 2.0;
        let better = sides(state, members, &pull[..cosines.len()], middle);
        if !corrected && better != is_near {
            (is_near, corrected) = (better, true);
            continue;
        }
        // The far part's cosines are what is left of the whole cluster's.
        let left =
            cluster.cohesion * pairs(near_size + far_size) - within * pairs(near_size) - across.all;
        let cohesion = if far.len() > 1 { (left / pairs(far_size)).clamp(0.0, 1.0) } else { 0.0 };
        let groups =
            (Group { size: near.len(), cohesion: within }, Group { size: far.len(), cohesion });
        let likeness = group_likeness(
            &state.embeddings,
            &state.profiles(&near),
            &state.profiles(&far),
            across,
        );
        let far_cosines = cosines.iter().zip(is_near).filter(|&(_, near)| !near);
        let weaker = far_cosines.map(|(cosine, _)| cosine).sum::<f32>() / far_size;
        let evidence = GroupEvidence::new(groups.0, groups.1, likeness, weaker, &joined.evidence);
        let parts = if near.len() <= far.len() { [near, far] } else { [far, near] };
        return Some(Split { parts, evidence });
    }
}

/// Which members are on the newest one's side: those that score above `middle`, each taking with
/// it the later ones that have its anchor.
fn sides(
    state: &State,
    members: &[MemberSlot],
    scores: &[f32],
    middle: f32,
) -> [bool; MAX_SPLIT_SIZE] {
    let anchor = |position: usize| state.store.members[members[position]].anchor;
    let mut is_near = [false; MAX_SPLIT_SIZE];
    for position in 0..scores.len() {
        let follows = anchor(position) != state.store.members[members[position]].id;
        let first = if follows {
            (0..position).find(|&other| anchor(other) == anchor(position))
        } else {
            None
        };
        is_near[position] = scores[first.unwrap_or(position)] > middle;
    }
    is_near[scores.len()] = true;
    is_near
}
