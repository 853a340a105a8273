//! A cluster's members, in the order they joined.

use std::ops::Deref;

use smallvec::SmallVec;

use super::{MemberSlot, spilled_bytes};

/// How many members are searched at one end before turning to the other.
const STRIDE: usize = 64;

/// Removing a member costs time in proportion to its distance from the nearer end, so a large
/// cluster empties as quickly oldest first as newest first.
#[derive(Clone, Debug, Default)]
pub(crate) struct MemberList {
    places: SmallVec<[MemberSlot; 4]>,
    /// How many places at the front are empty. Never more than are taken.
    vacant: u32,
}

impl MemberList {
    pub fn push(&mut self, member: MemberSlot) {
        self.places.push(member);
    }

    pub fn append(&mut self, members: &[MemberSlot]) {
        self.places.extend_from_slice(members);
    }

    pub fn remove(&mut self, member: MemberSlot) {
        let (Some(at), vacant) = (self.position(member), self.vacant as usize) else { return };
        if at < self.len() / 2 {
            self.places.copy_within(vacant..vacant + at, vacant + 1);
            self.vacant += 1;
        } else {
            self.places.remove(vacant + at);
        }
        if self.vacant as usize > self.len() {
            self.places.drain(..std::mem::take(&mut self.vacant) as usize);
        }
    }

    pub fn heap_bytes(&self) -> usize {
        spilled_bytes(&self.places)
    }

    fn position(&self, member: MemberSlot) -> Option<usize> {
        let strides = self.len().div_ceil(STRIDE);
        let ends = (0..strides).map(|n| if n % 2 == 0 { n / 2 } else { strides - 1 - n / 2 });
        let stride = |number: usize| &self[number * STRIDE..self.len().min((number + 1) * STRIDE)];
        let number = ends.into_iter().find(|&number| stride(number).contains(&member))?;
        Some(number * STRIDE + stride(number).iter().position(|&other| other == member)?)
    }
}

impl Deref for MemberList {
    type Target = [MemberSlot];

    #[inline]
    fn deref(&self) -> &[MemberSlot] {
        &self.places[self.vacant as usize..]
    }
}
