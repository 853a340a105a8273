//! Proposes storylines for a signature. Each of its terms votes for the newest stories that have
//! it, and for their storylines.

use super::index::DEPTH;
use super::model;
use super::signature::{TERMS, Weighted};
use super::store::{Store, StorySlot};
use crate::slab::BySlot;

const VOTES: usize = TERMS * DEPTH;

/// A story or a storyline's head, with the sum of its votes.
pub(super) type Tally = (StorySlot, f32);

/// Scratch space for counting votes.
#[derive(Clone, Debug)]
pub(super) struct Ballot {
    /// For each of the first `count` votes: its story, that story's head, and its weight.
    stories: [StorySlot; VOTES],
    heads: [StorySlot; VOTES],
    weights: [f32; VOTES],
    count: usize,
    /// All zero between calls.
    sums: BySlot<StorySlot, f32>,
}

impl Default for Ballot {
    fn default() -> Self {
        let (stories, heads) = ([StorySlot::NONE; VOTES], [StorySlot::NONE; VOTES]);
        Self { stories, heads, weights: [0.0; VOTES], count: 0, sums: BySlot::default() }
    }
}

impl Ballot {
    /// Collects a signature's votes, and lists its story in the index. Returns the two storylines
    /// that got most, if they got enough to be worth a comparison.
    #[inline]
    pub fn vote(
        &mut self,
        store: &mut Store,
        story: StorySlot,
        signature: &Weighted,
    ) -> [Option<Tally>; 2] {
        store.index.prefetch(signature.keys().iter().copied());
        let mut holders = [[StorySlot::NONE; DEPTH]; TERMS];
        for (holders, &key) in holders.iter_mut().zip(signature.keys()) {
            *holders = store.index.add(key, story);
        }
        let mut count = 0;
        for (holders, (_, weight)) in holders.iter().zip(signature.terms()) {
            for &holder in holders {
                // Whether a place is used is too random to branch on, so each is written.
                (self.stories[count], self.weights[count]) = (holder, weight * weight);
                count += usize::from((holder != StorySlot::NONE) & (holder != story));
            }
        }
        self.count = count;
        self.sums.cover(&store.stories);
        for (head, &holder) in self.heads.iter_mut().zip(&self.stories[..count]) {
            *head = store.head(holder);
        }
        best_two(&mut self.sums, &self.heads[..count], &self.weights, model::LEAST_VOTES)
    }

    /// The two stories of a storyline that got most of the last votes.
    #[inline]
    pub fn closest(&mut self, head: StorySlot) -> [Option<Tally>; 2] {
        let (mut stories, mut weights, mut count) = (self.stories, self.weights, 0);
        for at in 0..self.count {
            (stories[count], weights[count]) = (self.stories[at], self.weights[at]);
            count += usize::from(self.heads[at] == head);
        }
        best_two(&mut self.sums, &stories[..count], &weights, 0.0)
    }
}

/// The two slots with the greatest sums above `least`. Of equals, the one voted for first wins.
#[inline]
fn best_two(
    sums: &mut BySlot<StorySlot, f32>,
    slots: &[StorySlot],
    weights: &[f32; VOTES],
    least: f32,
) -> [Option<Tally>; 2] {
    slots.iter().zip(weights).for_each(|(&slot, weight)| sums[slot] += weight);
    // Positive floats order as their bits do, so a sum and its place compare as one number.
    let (mut first, mut second) = (0_u64, 0_u64);
    for (at, &slot) in slots.iter().enumerate() {
        let sum = std::mem::take(&mut sums[slot]);
        let rank = u64::from(sum.to_bits()) << 32 | u64::from(!(at as u32));
        second = second.max(first.min(rank));
        first = first.max(rank);
    }
    [first, second].map(|rank| {
        let sum = f32::from_bits((rank >> 32) as u32);
        (sum > least).then(|| (slots[!(rank as u32) as usize], sum))
    })
}
