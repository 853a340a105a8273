//! Average-link clustering that stops by itself.

use smallvec::{SmallVec, smallvec};
use wide::f32x4;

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
    let (fours, rest) = values.as_chunks();
    let lanes = fours.iter().fold(f32x4::ZERO, |best, &four| best.fast_max(four.into()));
    let best = lanes.to_array().iter().chain(rest).fold(0.0, |a, &b| if b > a { b } else { a });
    if best == 0.0 {
        return None;
    }
    let has_best = |&four: &[f32; 4]| f32x4::from(four).simd_eq(f32x4::splat(best)).any();
    let start = 4 * fours.iter().position(has_best).unwrap_or(fours.len());
    Some((start + values[start..].iter().position(|&value| value == best)?, best))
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

    fn sorted(mut groups: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
        groups.retain(|group| group.len() > 1);
        groups.iter_mut().for_each(|group| group.sort_unstable());
        groups.sort_unstable();
        groups
    }
}
