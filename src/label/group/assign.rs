//! Places every row by its fit to whole groups, which mends early merges and takes in the rows that
//! were left out of the sample.

use wide::f32x8;

use super::linkage::greatest;
use super::vectors::Vectors;
use super::{Bar, Scored};

const PASSES: usize = 3;

/// How many groups' dot products are summed at once, in registers.
const LANES: usize = 8;

/// A row also belongs to any group that it fits by this share of its best fit.
const OVERLAP: f32 = 0.75;

/// The members of each group, each with its cosine with the group's centroid.
pub(super) fn assign(vectors: &Vectors, seeds: &[Vec<usize>], bar: Bar) -> Vec<Vec<Scored>> {
    let mut homes = vec![None; vectors.len()];
    for (group, rows) in seeds.iter().enumerate() {
        rows.iter().for_each(|&row| homes[row] = Some(group));
    }
    let degrees = &vectors.degrees;
    let chance = bar.chance / degrees.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    // One result tells less of its subject than a group does, so it is let in at half the bar.
    let cohesion = bar.cohesion * 0.5;

    let mut members = vec![Vec::new(); seeds.len()];
    let mut dots = vec![0.0; seeds.len().next_multiple_of(LANES)];
    let mut fits = vec![0.0; seeds.len()];
    for _ in 0..PASSES {
        let centroids = Centroids::new(vectors, degrees, &homes, seeds.len());
        let bar_of = |it: &Group| (it.degree, cohesion * it.cohesion() * it.size);
        let bars = Vec::from_iter(centroids.groups.iter().map(bar_of));
        members.iter_mut().for_each(Vec::clear);
        let mut moved = false;
        for (row, home) in homes.iter_mut().enumerate() {
            centroids.dots(vectors, row, &mut dots);
            let own_chance = chance * degrees[row];
            for ((fit, dot), &(degree, by_cohesion)) in fits.iter_mut().zip(&dots).zip(&bars) {
                *fit = dot - (own_chance * degree + by_cohesion);
            }
            if let Some(at) = *home {
                // A row is no evidence for itself.
                let (group, dot) = (&centroids.groups[at], dots[at] - vectors.square(row));
                let bar = own_chance * (group.degree - degrees[row])
                    + cohesion * group.cohesion() * (group.size - 1.0);
                fits[at] = if group.size > 1.0 { dot - bar } else { 0.0 };
            }
            let best = greatest(&fits);
            let new_home = best.map(|(group, _)| group);
            moved |= std::mem::replace(home, new_home) != new_home;
            let Some((_, best)) = best else { continue };
            for (at, _) in fits.iter().enumerate().filter(|&(_, &fit)| fit >= OVERLAP * best) {
                members[at].push((row, (dots[at] / centroids.groups[at].square.sqrt()).min(1.0)));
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
    /// For each feature, its summed weight in each group, in whole sets of [`LANES`].
    sums: Vec<f32>,
}

impl Centroids {
    fn new(vectors: &Vectors, degrees: &[f32], homes: &[Option<usize>], count: usize) -> Self {
        let mut groups = vec![Group::default(); count];
        let width = count.next_multiple_of(LANES);
        let mut sums = vec![0.0; vectors.features * width];
        for (row, &home) in homes.iter().enumerate() {
            let Some(home) = home else { continue };
            let group = &mut groups[home];
            group.size += 1.0;
            group.degree += degrees[row];
            for &(feature, weight) in vectors.row(row) {
                let sum = &mut sums[feature as usize * width + home];
                group.square += weight * (2.0 * *sum + weight);
                group.own_squares += weight * weight;
                *sum += weight;
            }
        }
        Self { groups, sums }
    }

    /// A row's dot product with the sum of each group.
    fn dots(&self, vectors: &Vectors, row: usize, dots: &mut [f32]) {
        let (sums, dots) = (self.sums.as_chunks::<LANES>().0, dots.as_chunks_mut::<LANES>().0);
        let sets = dots.len();
        for (set, dots) in dots.iter_mut().enumerate() {
            let products = vectors.row(row).iter().map(|&(feature, weight)| {
                f32x8::from(sums[feature as usize * sets + set]) * weight
            });
            *dots = products.fold(f32x8::ZERO, |sum, product| sum + product).to_array();
        }
    }
}
