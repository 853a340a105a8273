//! What two sets of weighted terms have in common.

use wide::f32x4;

use super::signature::Key;

/// Parts of the dot product of two sets of terms.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Overlap {
    pub total: f32,
    /// The part that comes from the one term that gives most.
    pub largest: f32,
    /// The part that comes from terms that are names on the first side.
    pub names: f32,
}

impl Overlap {
    /// `terms` marks its names by a negative weight. The signs of `weights` are ignored.
    #[inline]
    pub fn of<const N: usize>(
        terms: impl Iterator<Item = (Key, f32)>,
        keys: &[Key; N],
        weights: &[f32; N],
    ) -> Self {
        // Comparing every pair in vector registers costs less than the branches of a search.
        let mut found = [0_u32; N];
        for (key, weight) in terms {
            for (found, &other) in found.iter_mut().zip(keys) {
                *found |= if other == key { weight.to_bits() } else { 0 };
            }
        }
        let (mut total, mut largest, mut names) = (f32x4::ZERO, f32x4::ZERO, f32x4::ZERO);
        for (found, &weights) in found.as_chunks::<4>().0.iter().zip(weights.as_chunks::<4>().0) {
            let signed = f32x4::from(found.map(f32::from_bits)) * f32x4::from(weights).abs();
            total += signed.abs();
            largest = largest.fast_max(signed.abs());
            names -= signed.fast_min(f32x4::ZERO);
        }
        // Summed in a fixed order, so that every machine gives the same bits.
        let sum = |lanes: f32x4| lanes.to_array().into_iter().sum();
        let largest = largest.to_array().into_iter().fold(0.0, f32::max);
        Self { total: sum(total), largest, names: sum(names) }
    }

    pub fn scaled(self, by: f32) -> Self {
        Self { total: self.total * by, largest: self.largest * by, names: self.names * by }
    }

    /// Whether no second term is shared.
    pub fn is_one_term(&self) -> bool {
        self.total <= self.largest
    }
}
