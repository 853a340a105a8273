//! Places every row by its fit to whole groups, which mends early merges and takes in the rows that
//! were left out of the sample.

use super::linkage::greatest;
use super::vectors::Vectors;
use super::{Bar, Scored};

const PASSES: usize = 3;

/// A row also belongs to any group that it fits by this share of its best fit.
const OVERLAP: f32 = 0.75;

/// The members of each group, each with its cosine with the group's centroid.
pub(super) fn assign(vectors: &Vectors, seeds: &[Vec<usize>], bar: Bar) -> Vec<Vec<Scored>> {
    let mut homes = vec![None; vectors.len()];
    for (group, rows) in seeds.iter().enumerate() {
        rows.iter().for_each(|&row| homes[row] = Some(group));
    }
    let degrees = vectors.degrees();
    let chance = bar.chance / degrees.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    // One result tells less of its subject than a group does, so it is let in at half the bar.
    let cohesion = bar.cohesion * 0.5;

    let mut members = vec![Vec::new(); seeds.len()];
    let (mut dots, mut fits) = (vec![0.0; seeds.len()], vec![0.0; seeds.len()]);
    for _ in 0..PASSES {
        let centroids = Centroids::new(vectors, &degrees, &homes, seeds.len());
        members.iter_mut().for_each(Vec::clear);
        let mut moved = false;
        for (row, home) in homes.iter_mut().enumerate() {
            centroids.dots(vectors, row, &mut dots);
            for (at, group) in centroids.groups.iter().enumerate() {
                let (mut dot, mut degree, mut size) = (dots[at], group.degree, group.size);
                if *home == Some(at) {
                    // A row is no evidence for itself.
                    (dot, degree, size) =
                        (dot - vectors.square(row), degree - degrees[row], size - 1.0);
                }
                let bar = chance * degrees[row] * degree + cohesion * group.cohesion() * size;
                fits[at] = if size > 0.0 { dot - bar } else { 0.0 };
            }
            let best = greatest(&fits);
            let new_home = best.map(|(group, _)| group);
            moved |= std::mem::replace(home, new_home) != new_home;
            let Some((_, best)) = best else { continue };
            for (at, group) in centroids.groups.iter().enumerate() {
                if fits[at] >= OVERLAP * best {
                    members[at].push((row, (dots[at] / group.square.sqrt()).min(1.0)));
                }
            }
        }
        if !moved {
            break;
        }
    }
    members
}

#[derive(Clone, Default)]
struct Group {
    size: f32,
    degree: f32,
    /// The squared length of the members' sum.
    square: f32,
    /// The sum of the members' squared lengths.
    own_squares: f32,
}

impl Group {
    /// The mean similarity between members.
    fn cohesion(&self) -> f32 {
        (self.square - self.own_squares).max(0.0) / (self.size * (self.size - 1.0)).max(1.0)
    }
}

struct Centroids {
    groups: Vec<Group>,
    /// For each feature, its summed weight in each group.
    sums: Vec<f32>,
}

impl Centroids {
    fn new(vectors: &Vectors, degrees: &[f32], homes: &[Option<usize>], count: usize) -> Self {
        let mut groups = vec![Group::default(); count];
        let mut sums = vec![0.0; vectors.features * count];
        for (row, &home) in homes.iter().enumerate() {
            let Some(home) = home else { continue };
            let group = &mut groups[home];
            group.size += 1.0;
            group.degree += degrees[row];
            for &(feature, weight) in vectors.row(row) {
                let sum = &mut sums[feature as usize * count + home];
                group.square += weight * (2.0 * *sum + weight);
                group.own_squares += weight * weight;
                *sum += weight;
            }
        }
        Self { groups, sums }
    }

    /// A row's dot product with the sum of each group.
    fn dots(&self, vectors: &Vectors, row: usize, dots: &mut [f32]) {
        dots.fill(0.0);
        let count = dots.len();
        for &(feature, weight) in vectors.row(row) {
            let sums = &self.sums[feature as usize * count..][..count];
            dots.iter_mut().zip(sums).for_each(|(dot, sum)| *dot += weight * sum);
        }
    }
}
