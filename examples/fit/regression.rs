//! Logistic regression by Newton's method, with a range that each weight must stay in.

use std::ops::RangeInclusive;

/// The pull of each weight towards 0, for each unit of the examples' weight.
const RIDGE: f64 = 0.000_02;
const NEWTON_STEPS: usize = 6;
/// No weight changes by more than this in one step, so that a poor start cannot overshoot.
const LONGEST_STEP: f64 = 2.0;
const SWEEPS: usize = 400;

/// One comparison, and whether its documents were of one event.
pub struct Example {
    pub values: Vec<f64>,
    /// What the features that are not being fitted give.
    pub fixed_odds: f64,
    pub is_same: bool,
    pub weight: f64,
}

impl Example {
    fn odds(&self, weights: &[f64]) -> f64 {
        self.fixed_odds
            + self.values.iter().zip(weights).map(|(value, weight)| value * weight).sum::<f64>()
    }
}

fn probability(odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-odds))
}

pub fn fit(
    examples: &[Example],
    ranges: &[RangeInclusive<f64>],
    mut weights: Vec<f64>,
) -> Vec<f64> {
    let ridge = RIDGE * examples.iter().map(|it| it.weight).sum::<f64>();
    for _ in 0..NEWTON_STEPS {
        let mut slope = Vec::from_iter(weights.iter().map(|weight| ridge * weight));
        for example in examples {
            let error =
                example.weight * (probability(example.odds(&weights)) - f64::from(example.is_same));
            slope
                .iter_mut()
                .zip(&example.values)
                .for_each(|(slope, value)| *slope += error * value);
        }
        let mut curvature = curvature(examples, &weights);
        curvature.iter_mut().enumerate().for_each(|(at, row)| row[at] += ridge);
        // The step is solved for one weight at a time, which lets each be held to its range.
        let mut step = vec![0.0; weights.len()];
        for at in (0..weights.len()).cycle().take(SWEEPS * weights.len()) {
            let left = slope[at] + curvature[at].iter().zip(&step).map(|(a, b)| a * b).sum::<f64>();
            let weight = weights[at] + step[at] - left / curvature[at][at];
            step[at] = weight.clamp(*ranges[at].start(), *ranges[at].end()) - weights[at];
        }
        let longest = step.iter().fold(LONGEST_STEP, |longest, it| longest.max(it.abs()));
        weights
            .iter_mut()
            .zip(step)
            .for_each(|(weight, step)| *weight += step * LONGEST_STEP / longest);
    }
    weights
}

fn curvature(examples: &[Example], weights: &[f64]) -> Vec<Vec<f64>> {
    let mut curvature = vec![vec![0.0; weights.len()]; weights.len()];
    for example in examples {
        let probability = probability(example.odds(weights));
        let doubt = example.weight * probability * (1.0 - probability);
        for (at, ours) in example.values.iter().enumerate().filter(|it| *it.1 != 0.0) {
            let (row, factor) = (&mut curvature[at][..=at], doubt * ours);
            row.iter_mut().zip(&example.values).for_each(|(sum, theirs)| *sum += factor * theirs);
        }
    }
    let below = (0..weights.len()).flat_map(|row| (0..row).map(move |column| (row, column)));
    below.for_each(|(row, column)| curvature[column][row] = curvature[row][column]);
    curvature
}
