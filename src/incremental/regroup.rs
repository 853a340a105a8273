//! Corrections. A document that fits two clusters may show that they are one, and a document that
//! fits only part of its cluster may show that it is two.

use super::compare::{Comparer, Dot, group_likeness};
use super::rank::Candidate;
use super::scene::{Sample, Scene, scene};
use super::store::pairs;
use super::{Event, Evidence, Group, GroupEvidence, IncrementalClusterer, Likeness};
use crate::slab::Slot;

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
    pub(super) fn regroup(&mut self, joined: &Candidate) {
        if !self.merge_runner_up(joined) {
            self.split(joined);
        }
    }

    fn merge_runner_up(&mut self, joined: &Candidate) -> bool {
        let threshold = self.settings.join.threshold();
        let other = self.ranker.candidates.iter().find(|other| other.cluster != joined.cluster);
        let Some(other) = other.filter(|other| other.score > threshold) else { return false };
        // The larger keeps its id, or else the older, so that the fewest ids change.
        let mut slots = [joined.cluster, other.cluster];
        slots.sort_by_key(|&slot| {
            (self.store.clusters[slot].members.len(), !self.store.clusters[slot].id.0)
        });
        let [from, into] = slots;
        if self.store.are_apart(self.store.clusters[from].id, self.store.clusters[into].id) {
            return false;
        }
        let scene = scene!(self);
        let (mut ours, theirs) = (scene.sample(joined.cluster), scene.sample(other.cluster));
        // The newest member is the arriving document. A sample of one would have only that.
        ours.truncate(ours.len().max(2) - 1);
        let likeness = self.ranker.comparer.between(scene, &ours, &theirs);
        let [a, b] = slots.map(|slot| self.store.clusters[slot].group());
        let weaker = joined.evidence.median_cosine.min(other.evidence.median_cosine);
        let far = other.evidence.likeness.cosine;
        let evidence = GroupEvidence::new(a, b, likeness, weaker, &joined.evidence);
        let merges = self.settings.join.merges(&evidence);
        if merges {
            let earlier = joined.evidence.cluster.size as f32;
            let cross_cosine = (earlier * likeness.cosine + far) / (earlier + 1.0);
            let event = self.merge_slots(from, into, cross_cosine);
            self.events.push(event);
        }
        merges
    }

    pub(super) fn merge_slots(&mut self, from: Slot, into: Slot, cross_cosine: f32) -> Event {
        let ids = (self.store.clusters[from].id, self.store.clusters[into].id);
        self.store.merge(from, into, cross_cosine);
        self.lifetimes.merge(ids.0, ids.1, self.store.clusters[into].members.len());
        Event::Merged { from: ids.0, into: ids.1 }
    }

    fn split(&mut self, joined: &Candidate) {
        let cluster = &self.store.clusters[joined.cluster];
        let earlier = joined.evidence.cluster.size;
        let all_compared = earlier < MAX_SPLIT_SIZE && earlier <= self.settings.search.members;
        let uneven = joined.evidence.best_cosine > UNEVEN * joined.evidence.likeness.cosine;
        if !all_compared || !uneven || cluster.edited {
            return;
        }
        let cosines = &self.ranker.cosines[joined.cosines..][..earlier];
        let split = bisect(scene!(self), &mut self.ranker.comparer, joined, cosines);
        let Some(Split { parts: [leaving, staying], evidence }) = split else { return };
        if !self.settings.join.splits(&evidence) {
            return;
        }

        let (from, to) = (joined.cluster, self.store.found());
        for (slot, members, group) in
            [(from, &staying, evidence.larger), (to, &leaving, evidence.smaller)]
        {
            self.store.regroup(slot, members, group.cohesion);
            self.touch(slot, members[members.len() - 1]);
        }
        let (from, to) = (self.store.clusters[from].id, self.store.clusters[to].id);
        self.events.extend(leaving.iter().enumerate().map(|(position, &member)| Event::Moved {
            document: self.store.members[member].id,
            from,
            to,
            founded: position == 0,
        }));
    }
}

/// Parts the newest member, and those close to it, from the rest. `cosines` are its with each
/// earlier member. They give a first guess, which is corrected once against the whole near part.
fn bisect(
    scene: Scene<'_>,
    comparer: &mut Comparer,
    joined: &Candidate,
    cosines: &[f32],
) -> Option<Split> {
    let cluster = &scene.store.clusters[joined.cluster];
    let members = &*cluster.members;
    let middle = (joined.evidence.best_cosine + joined.evidence.likeness.cosine) / 2.0;
    let mut is_near = sides(scene, members, cosines, middle);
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
        near.iter().for_each(|&member| comparer.add(scene, scene.profile(member)));
        for (position, &member) in members.iter().enumerate() {
            let dot = comparer.dot(scene, scene.profile(member));
            if is_near[position] {
                pull[position] = (dot.all - 1.0).max(0.0) / (near_size - 1.0);
                within += pull[position] / near_size;
            } else {
                pull[position] = dot.all / near_size;
                across += dot;
            }
        }
        near.iter().for_each(|&member| comparer.clear(scene.profile(member)));

        let middle = (within + across.all / (near_size * far_size)) / 2.0;
        let better = sides(scene, members, &pull[..cosines.len()], middle);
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
        let likeness = group_likeness(scene, &near, &far, across);
        let far_cosines = cosines.iter().zip(is_near).filter(|&(_, near)| !near);
        let weaker = far_cosines.map(|(cosine, _)| cosine).sum::<f32>() / far_size;
        let evidence = GroupEvidence::new(groups.0, groups.1, likeness, weaker, &joined.evidence);
        let parts = if near.len() <= far.len() { [near, far] } else { [far, near] };
        return Some(Split { parts, evidence });
    }
}

/// Which members are on the newest one's side: those that score above `middle`, each taking with
/// it the later ones that have its leader.
fn sides(
    scene: Scene<'_>,
    members: &[Slot],
    scores: &[f32],
    middle: f32,
) -> [bool; MAX_SPLIT_SIZE] {
    let leader = |position: usize| scene.store.members[members[position]].leader;
    let mut is_near = [false; MAX_SPLIT_SIZE];
    for position in 0..scores.len() {
        let follows = leader(position) != scene.store.members[members[position]].id;
        let first = if follows {
            (0..position).find(|&other| leader(other) == leader(position))
        } else {
            None
        };
        is_near[position] = scores[first.unwrap_or(position)] > middle;
    }
    is_near[scores.len()] = true;
    is_near
}
