//! Adds up, for each member, the postings that a search reads.

use crate::incremental::store::{MemberSlot, Posting, Store};
use crate::slab::BySlot;

#[derive(Clone, Debug, Default)]
pub(super) struct Overlaps {
    /// All zero between searches.
    sums: BySlot<MemberSlot, f32>,
    /// The first `count` are the members that have a sum.
    touched: Vec<MemberSlot>,
    count: usize,
}

impl Overlaps {
    pub fn cover(&mut self, store: &Store) {
        self.sums.cover(&store.members);
    }

    /// Each posting adds its weight times `weight`, and `bonus`. There must be at most `most` postings.
    #[inline]
    pub fn add<'a>(
        &mut self,
        postings: impl Iterator<Item = &'a Posting>,
        most: usize,
        weight: f32,
        bonus: f32,
    ) {
        if self.touched.len() <= self.count + most {
            self.touched.resize(2 * (self.count + most) + 1, MemberSlot::default());
        }
        let (sums, touched, mut count) = (&mut self.sums, &mut *self.touched, self.count);
        for posting in postings {
            // Whether a member is new is too random to branch on, so each is written as if it were.
            let sum = &mut sums[posting.member];
            touched[count] = posting.member;
            count += usize::from(sum.to_bits() == 0);
            *sum += weight * posting.weight + bonus;
        }
        self.count = count;
    }

    /// Each member with its sum, in the order they were met. The iterator must be used up.
    #[inline]
    pub fn drain(&mut self) -> impl Iterator<Item = (MemberSlot, f32)> {
        let members = self.touched[..std::mem::take(&mut self.count)].iter();
        members.map(|&member| (member, std::mem::take(&mut self.sums[member])))
    }
}
