//! Seeded draws that come out the same on every machine.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

pub(crate) struct Random(Pcg64);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Pcg64::seed_from_u64(seed))
    }

    /// A number in `0..limit`.
    pub(crate) fn below(&mut self, limit: usize) -> usize {
        ((u128::from(self.0.next_u64()) * limit as u128) >> 64) as usize
    }

    /// True with this probability.
    pub(crate) fn chance(&mut self, probability: f32) -> bool {
        (self.below(1 << 24) as f32) < probability * (1 << 24) as f32
    }

    /// `count` of the items, or all if there are fewer, none twice.
    pub(crate) fn choose<T>(&mut self, items: impl IntoIterator<Item = T>, count: usize) -> Vec<T> {
        let mut items = Vec::from_iter(items);
        for position in 0..count.min(items.len()) {
            let chosen = position + self.below(items.len() - position);
            items.swap(position, chosen);
        }
        items.truncate(count);
        items
    }
}
