//! Proposes storylines for a signature. Each of its terms votes for the newest stories that have
//! it, and for their storylines.

use super::index::DEPTH;
use super::signature::{TERMS, Weighted};
use super::store::{Store, StorySlot};
use crate::slab::BySlot;

/// One term's vote.
#[derive(Clone, Copy, Debug, Default)]
struct Vote {
    story: StorySlot,
    head: StorySlot,
    weight: f32,
}

/// A story or a storyline's head, with the sum of its votes.
pub(super) type Tally = (StorySlot, f32);

/// Scratch space for counting votes.
#[derive(Clone, Debug)]
pub(super) struct Ballot {
    votes: [Vote; TERMS * DEPTH],
    count: usize,
    /// All zero between calls.
    sums: BySlot<StorySlot, f32>,
}

impl Default for Ballot {
    fn default() -> Self {
        Self { votes: [Vote::default(); TERMS * DEPTH], count: 0, sums: BySlot::default() }
    }
}

impl Ballot {
    /// Collects a signature's votes, and returns the two storylines that got most.
    #[inline]
    pub fn vote(&mut self, store: &Store, signature: &Weighted) -> [Option<Tally>; 2] {
        let mut count = 0;
        for (key, weight) in signature.terms() {
            for story in store.index.holders(key) {
                // Whether a place is used is too random to branch on, so each is written.
                self.votes[count] = Vote { story, head: story, weight: weight * weight };
                count += usize::from(story != StorySlot::NONE);
            }
        }
        self.count = count;
        self.sums.cover(&store.stories);
        let votes = &mut self.votes[..count];
        votes.iter_mut().for_each(|vote| vote.head = store.head(vote.story));
        best_two(&mut self.sums, votes.iter().map(|vote| (vote.head, vote.weight)))
    }

    /// The two stories of a storyline that got most of the last votes.
    #[inline]
    pub fn closest(&mut self, head: StorySlot) -> [Option<Tally>; 2] {
        let votes = self.votes[..self.count].iter();
        let counted = |vote: &Vote| vote.weight * f32::from(vote.head == head);
        best_two(&mut self.sums, votes.map(|vote| (vote.story, counted(vote))))
    }
}

/// Of equal sums, the one that was voted for first wins.
#[inline]
fn best_two(
    sums: &mut BySlot<StorySlot, f32>,
    votes: impl Iterator<Item = Tally> + Clone,
) -> [Option<Tally>; 2] {
    votes.clone().for_each(|(slot, weight)| sums[slot] += weight);
    // Positive floats order as their bits do, so a sum and its place compare as one number.
    let (mut first, mut second) = (0_u64, 0_u64);
    for (at, (slot, _)) in (0_u32..).zip(votes.clone()) {
        let rank = u64::from(std::mem::take(&mut sums[slot]).to_bits()) << 32 | u64::from(!at);
        second = second.max(first.min(rank));
        first = first.max(rank);
    }
    [first, second].map(|rank| {
        let sum = f32::from_bits((rank >> 32) as u32);
        let (slot, _) = votes.clone().nth(!(rank as u32) as usize).filter(|_| sum > 0.0)?;
        Some((slot, sum))
    })
}
