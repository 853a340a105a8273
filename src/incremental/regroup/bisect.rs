//! Finds the two sides that a cluster falls into. It does not judge whether they are two events.

use smallvec::SmallVec;

use crate::hash::IdMap;
use crate::incremental::evidence::{Comparer, SoundTable};
use crate::incremental::state::State;
use crate::incremental::store::{MemberSlot, Sample};
use crate::math::mean;

/// How many members stand for the cluster.
pub(super) const SAMPLE: usize = 24;

/// A value for each of some members.
type Each<T> = SmallVec<[T; SAMPLE]>;

/// Measures how alike members are.
pub(super) struct Gauge<'a> {
    pub state: &'a State,
    pub comparer: &'a mut Comparer,
    pub by_embeddings: bool,
}

impl Gauge<'_> {
    /// The two sides of a sample, the smaller first. Its last member gives a first guess at them,
    /// which is corrected once against the whole of its side.
    pub fn bisect(&mut self, sample: &[MemberSlot]) -> Option<[Sample; 2]> {
        let (newest, others) = sample.split_last().filter(|it| it.1.len() > 1)?;
        let sides = |pull: &[f32], middle: f32| {
            let mut sides = [Sample::new(), Sample::new()];
            for (&member, &pull) in others.iter().zip(pull) {
                sides[usize::from(pull <= middle)].push(member);
            }
            let are_two = sides.iter().all(|side| !side.is_empty());
            sides[0].push(*newest);
            are_two.then_some(sides)
        };
        let guess = self.pull(&[*newest], others);
        let best = guess.iter().copied().fold(0.0, f32::max);
        let middle = (best + mean(guess.iter().copied())?) / 2.0;
        let pull = self.pull(&sides(&guess, middle)?[0], sample);
        let [within, across] = [true, false].map(|wanted| {
            let is_near = guess.iter().map(|&it| it > middle).chain([true]);
            mean(is_near.zip(&*pull).filter(|it| it.0 == wanted).map(|it| *it.1))
        });
        let mut sides = sides(&pull, (within? + across?) / 2.0)?;
        sides.sort_by_key(Sample::len);
        Some(sides)
    }

    /// The mean likeness of a member of one list with another member of the other.
    pub fn between(&mut self, ours: &[MemberSlot], theirs: &[MemberSlot]) -> f32 {
        mean(self.pull(ours, theirs).into_iter()).unwrap_or(0.0)
    }

    /// Those of a cluster's members that go with the first side of its sample, as they are nearer to
    /// that side's centroid. Members with the same anchor go together.
    pub fn followers(&mut self, sides: &[Sample; 2], members: &[MemberSlot]) -> Vec<MemberSlot> {
        let store = &self.state.store;
        let anchor = |member: MemberSlot| store.members[member].anchor;
        let mut goes = IdMap::default();
        for (side, is_first) in sides.iter().zip([true, false]) {
            goes.extend(side.iter().map(|&member| (anchor(member), is_first)));
        }
        let [ours, theirs] = sides.each_ref().map(|side| {
            let cohesion = self.between(side, side);
            let length = (cohesion + (1.0 - cohesion) / side.len() as f32).sqrt();
            Vec::from_iter(self.pull(side, members).into_iter().map(|pull| pull / length))
        });
        let goes = |&at: &usize| *goes.entry(anchor(members[at])).or_insert(ours[at] > theirs[at]);
        (0..members.len()).filter(goes).map(|at| members[at]).collect()
    }

    /// Each member's mean likeness with those of a side, leaving out itself.
    fn pull(&mut self, side: &[MemberSlot], members: &[MemberSlot]) -> Each<f32> {
        let Self { state, comparer, by_embeddings } = self;
        let profile = |member: MemberSlot| &state.store.members[member].profile;
        let language = profile(side[0]).language;
        side.iter().for_each(|&member| comparer.add(&state.store, &state.profile(member)));
        let pull = Each::from_iter(members.iter().map(|&member| {
            let (ours, own) = (profile(member), f32::from(side.contains(&member)));
            let theirs = side.iter().map(|&it| profile(it));
            let total = if *by_embeddings {
                theirs.filter_map(|theirs| state.embeddings.likeness(ours, theirs)).sum()
            } else if ours.language != language && own == 0.0 {
                let ours = SoundTable::of(ours);
                theirs.map(|theirs| ours.dot(theirs)).sum()
            } else {
                comparer.dot(&state.profile(member))
            };
            (total - own).max(0.0) / (side.len() as f32 - own).max(1.0)
        }));
        side.iter().for_each(|&member| comparer.clear(&state.profile(member)));
        pull
    }
}
