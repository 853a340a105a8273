//! Parts a small cluster in two: the members that are close to its newest one, and the rest.

use super::{MAX_SPLIT_SIZE, VOTERS};
use crate::incremental::evidence::Comparer;
use crate::incremental::rank::Scored;
use crate::incremental::state::State;
use crate::incremental::store::{Cluster, MemberSlot, Sample, pairs};
use crate::incremental::{Group, IncrementalClusterer, Question};

/// A split is looked into when the best cosine with a member is this many times the mean.
const UNEVEN: f32 = 1.5;

/// A value for each member of a cluster that may be split.
type Each<T> = [T; MAX_SPLIT_SIZE];

impl IncrementalClusterer {
    pub(super) fn try_split(&mut self, joined: &Scored) {
        let (state, ranker) = (&self.state, &mut self.scratch.ranker);
        let cluster = &state.store.clusters[joined.cluster];
        let is_small = cluster.members.len() <= MAX_SPLIT_SIZE;
        if !is_small || joined.best_cosine <= UNEVEN * joined.cosine || cluster.edited {
            return;
        }
        let Some([(leaving, smaller), (staying, larger)]) =
            bisect(state, &mut ranker.comparer, cluster)
        else {
            return;
        };
        let voters = &leaving[leaving.len().saturating_sub(VOTERS)..];
        let (evidence, _) =
            ranker.compare_groups(state, Question::Stay, (voters, smaller), (&staying, larger));
        if state.settings.join.splits(&evidence) {
            let target = self.state.store.found();
            leaving.into_iter().for_each(|member| self.move_member(member, target));
            self.state.store.clusters[joined.cluster].cohesion = larger.cohesion;
        }
    }
}

/// The two parts, the smaller first. The newest member gives a first guess at them, which is
/// corrected once against the whole of its part.
fn bisect(
    state: &State,
    comparer: &mut Comparer,
    cluster: &Cluster,
) -> Option<[(Sample, Group); 2]> {
    let (members, newest) = (&*cluster.members, cluster.members.len() - 1);
    let cosines = &mean_cosines(state, comparer, &members[newest..], members)[..newest];
    let best = cosines.iter().copied().fold(0.0, f32::max);
    let mut is_near =
        sides(state, members, cosines, (best + cosines.iter().sum::<f32>() / newest as f32) / 2.0);
    let mut is_corrected = false;
    loop {
        let part = |near| (0..members.len()).filter(move |&at| is_near[at] == near);
        let [near, far] =
            [true, false].map(|near| Sample::from_iter(part(near).map(|at| members[at])));
        if far.is_empty() || near.len() < 2 {
            return None;
        }
        let (near_size, far_size) = (near.len() as f32, far.len() as f32);
        let pull = mean_cosines(state, comparer, &near, members);
        let within = part(true).map(|at| pull[at]).sum::<f32>() / near_size;
        let across = part(false).map(|at| pull[at]).sum::<f32>() / far_size;
        let better = sides(state, members, &pull[..newest], (within + across) / 2.0);
        if !is_corrected && better != is_near {
            (is_near, is_corrected) = (better, true);
            continue;
        }
        // The far part's cosines are what is left of the whole cluster's.
        let left = cluster.cohesion * pairs(near_size + far_size)
            - within * pairs(near_size)
            - across * near_size * far_size;
        let cohesion = if far.len() > 1 { (left / pairs(far_size)).clamp(0.0, 1.0) } else { 0.0 };
        let groups =
            (Group { size: near.len(), cohesion: within }, Group { size: far.len(), cohesion });
        let mut parts = [(near, groups.0), (far, groups.1)];
        parts.sort_by_key(|part| part.1.size);
        return Some(parts);
    }
}

/// Each member's mean cosine with those of a part, leaving out itself.
fn mean_cosines(
    state: &State,
    comparer: &mut Comparer,
    part: &[MemberSlot],
    members: &[MemberSlot],
) -> Each<f32> {
    let mut cosines = [0.0; MAX_SPLIT_SIZE];
    part.iter().for_each(|&member| comparer.add(&state.store, &state.profile(member)));
    for (cosine, member) in cosines.iter_mut().zip(members) {
        let own = f32::from(part.contains(member));
        *cosine = (comparer.dot(&state.profile(*member)) - own).max(0.0)
            / (part.len() as f32 - own).max(1.0);
    }
    part.iter().for_each(|&member| comparer.clear(&state.profile(member)));
    cosines
}

/// Which members are on the newest one's side: those that score above `middle`. Members with the
/// same anchor follow the first of them.
fn sides(state: &State, members: &[MemberSlot], scores: &[f32], middle: f32) -> Each<bool> {
    let anchor = |position: usize| state.store.members[members[position]].anchor;
    let mut is_near = [false; MAX_SPLIT_SIZE];
    for position in 0..scores.len() {
        let first = (0..position).find(|&other| anchor(other) == anchor(position));
        is_near[position] = scores[first.unwrap_or(position)] > middle;
    }
    is_near[scores.len()] = true;
    is_near
}
