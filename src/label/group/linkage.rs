//! Average-link clustering that stops by itself.

use smallvec::{SmallVec, smallvec};
use wide::f32x8;

use super::Bar;

/// A group's cohesion starts from the list's mean similarity, as if from this many more members.
/// Otherwise two near copies would be too close-knit ever to join anything.
const PRIOR_MEMBERS: f32 = 2.0;

struct Group {
    rows: SmallVec<[usize; 4]>,
    /// The similarities between members, summed over ordered pairs.
    inner: f32,
    /// The members' summed similarities to all rows.
    degree: f32,
}

/// The groups so far. Their figures are kept in columns so that a row of gains vectorises.
struct Linkage {
    groups: Vec<Group>,
    /// The mean similarity between each two groups.
    means: Vec<f32>,
    /// The product of two groups' values is what chance adds to the bar between them.
    chance: Vec<f32>,
    /// Likewise for cohesion; infinite for a group that is gone.
    cohesion: Vec<f32>,
    total: f32,
    bar: Bar,
}

/// Merges the two groups whose mean similarity is furthest above the bar, until none is above it.
/// `similarities` is a symmetric matrix of `size` rows with zeros on its diagonal. A row that
/// stays alone is left out.
pub(super) fn agglomerate(similarities: Vec<f32>, size: usize, bar: Bar) -> Vec<Vec<usize>> {
    let mut linkage = Linkage::new(similarities, size, bar);
    let mut scratch = Vec::with_capacity(size);
    let (mut partners, mut gains): (Vec<_>, Vec<_>) =
        (0..size).map(|group| linkage.partner(group, &mut scratch)).unzip();
    while let Some((a, gain)) = greatest(&gains) {
        // A pair's gain changes only when one of the two does, and that one's partner is then found
        // afresh. So the best pair is always on record, and stale records can wait until they win.
        let b = partners[a];
        if linkage.gain(a, b) == gain {
            linkage.merge(a, b, &mut scratch);
            gains[b] = 0.0;
        }
        (partners[a], gains[a]) = linkage.partner(a, &mut scratch);
    }
    let groups = linkage.groups.into_iter().map(|group| group.rows);
    groups.filter(|rows| rows.len() > 1).map(SmallVec::into_vec).collect()
}

/// The first of the greatest values and its position, if it is positive. None may be NaN.
pub(super) fn greatest(values: &[f32]) -> Option<(usize, f32)> {
    let (eights, rest) = values.as_chunks();
    let mut last = [0.0; 8];
    last[..rest.len()].copy_from_slice(rest);
    // Where the greatest is would be mispredicted, so each lane keeps its own with no branch.
    let (mut best, mut places) = (f32x8::ZERO, f32x8::ZERO);
    let mut place = f32x8::from(std::array::from_fn(|lane| lane as f32));
    for &eight in eights.iter().chain([&last]) {
        places = f32x8::from(eight).simd_gt(best).select(place, places);
        (best, place) = (best.fast_max(eight.into()), place + 8.0);
    }
    let key =
        |(value, place): (f32, f32)| u64::from(value.to_bits()) << 32 | u64::from(!(place as u32));
    let lanes = best.abs().to_array().into_iter().zip(places.to_array());
    let key = lanes.map(key).fold(0, u64::max);
    (key >> 32 > 0).then(|| (!(key as u32) as usize, f32::from_bits((key >> 32) as u32)))
}

impl Linkage {
    fn new(means: Vec<f32>, size: usize, bar: Bar) -> Self {
        let groups: Vec<_> = (0..size)
            .map(|row| {
                let degree = means[row * size..][..size].iter().sum();
                Group { rows: smallvec![row], inner: 0.0, degree }
            })
            .collect();
        let total = groups.iter().map(|group| group.degree).sum::<f32>().max(f32::MIN_POSITIVE);
        let (chance, cohesion) = (vec![0.0; size], vec![0.0; size]);
        let mut linkage = Self { groups, means, chance, cohesion, total, bar };
        (0..size).for_each(|group| linkage.measure(group));
        linkage
    }

    fn measure(&mut self, at: usize) {
        let (group, rows) = (&self.groups[at], self.groups.len() as f32);
        let size = group.rows.len() as f32;
        let prior = PRIOR_MEMBERS * self.total / (rows * rows);
        let cohesion = (group.inner / size + prior) / (size - 1.0 + PRIOR_MEMBERS);
        self.cohesion[at] = (self.bar.cohesion * cohesion).sqrt().max(f32::MIN_POSITIVE);
        self.chance[at] = group.degree / size * self.bar.chance.sqrt() / self.total.sqrt();
    }

    fn gain(&self, a: usize, b: usize) -> f32 {
        self.means[a * self.groups.len() + b]
            - self.chance[a] * self.chance[b]
            - self.cohesion[a] * self.cohesion[b]
    }

    /// The group with which `a` gains most, and the gain. `gains` is scratch space.
    fn partner(&self, a: usize, gains: &mut Vec<f32>) -> (usize, f32) {
        let size = self.groups.len();
        let (chance, cohesion) = (self.chance[a], self.cohesion[a]);
        let others = self.means[a * size..][..size].iter().zip(&self.chance).zip(&self.cohesion);
        gains.clear();
        gains.extend(others.map(|((mean, b_chance), b_cohesion)| {
            mean - chance * b_chance - cohesion * b_cohesion
        }));
        greatest(gains).unwrap_or((a, 0.0))
    }

    fn merge(&mut self, into: usize, from: usize, scratch: &mut Vec<f32>) {
        let rows = self.groups.len();
        let moved = std::mem::take(&mut self.groups[from].rows);
        let Group { inner, degree, .. } = self.groups[from];
        let group = &mut self.groups[into];
        let (own, other) = (group.rows.len() as f32, moved.len() as f32);
        group.inner += inner + 2.0 * own * other * self.means[into * rows + from];
        group.degree += degree;
        group.rows.extend(moved);
        let [ours, theirs] = [into, from].map(|group| group * rows..(group + 1) * rows);
        let means = self.means[ours.clone()].iter().zip(&self.means[theirs]);
        scratch.clear();
        scratch.extend(means.map(|(ours, theirs)| (own * ours + other * theirs) / (own + other)));
        scratch[into] = 0.0;
        self.means[ours].copy_from_slice(scratch);
        self.means
            .chunks_exact_mut(rows)
            .zip(scratch)
            .for_each(|(third, mean)| third[into] = *mean);
        self.cohesion[from] = f32::INFINITY;
        self.measure(into);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Looks at every pair before every merge.
    fn plain(similarities: Vec<f32>, size: usize, bar: Bar) -> Vec<Vec<usize>> {
        let mut linkage = Linkage::new(similarities, size, bar);
        while let Some((pair, _)) = greatest(&Vec::from_iter((0..size * size).map(|pair| {
            let (a, b) = (pair / size, pair % size);
            linkage.gain(a, b)
        }))) {
            linkage.merge(pair / size, pair % size, &mut Vec::new());
        }
        linkage.groups.into_iter().map(|group| group.rows.into_vec()).collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn remembered_partners_agree_with_a_full_scan(values in prop::collection::vec(0f32..1.0, 400)) {
            let size = 20;
            let matrix: Vec<f32> = (0..size * size)
                .map(|pair| (pair / size, pair % size))
                .map(|(a, b)| if a == b { 0.0 } else { values[a.min(b) * size + a.max(b)].powi(8) })
                .collect();
            prop_assert_eq!(
                sorted(agglomerate(matrix.clone(), size, Bar::PARTS)),
                sorted(plain(matrix, size, Bar::PARTS))
            );
        }
    }

    #[test]
    fn the_greatest_is_the_first_of_equals_wherever_it_is() {
        for (first, second) in (0..19).flat_map(|first| (first..19).map(move |it| (first, it))) {
            let mut values = [-1.0; 19];
            assert_eq!(greatest(&values), None);
            (values[9], values[first], values[second]) = (1.0, 2.0, 2.0);
            assert_eq!(greatest(&values), Some((first, 2.0)));
        }
    }

    fn sorted(mut groups: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
        groups.retain(|group| group.len() > 1);
        groups.iter_mut().for_each(|group| group.sort_unstable());
        groups.sort_unstable();
        groups
    }
}
