//! Climbs F1 itself, which a regression on single decisions does not: much of a decision's cost
//! lies in the later ones that it changes.
//!
//! It is an evolution strategy. Each trial nudges the weights one way and then the other, on a
//! fresh draw of an exercise, and the weights step towards the side that scored better.

use anyhow::Result;
use newsclust::incremental::Adaptive;

use crate::exercise::{Exercise, Shape};
use crate::random::Random;
use crate::stage::Stage;

/// The size of a nudge and of a step, where 1 changes doubtful log-odds by about 1.
const NUDGE: f64 = 0.2;
const STEP: f64 = 0.8;
/// The pull back towards the regression's weights.
const DECAY: f64 = 0.02;
/// It keeps a feature that is seldom used from being nudged far.
const RIDGE: f64 = 0.005;
/// What moving an article costs, in F1 for each share of articles moved: ids should stay put.
const COST_OF_MOVES: f64 = 0.15;
/// One lucky merge of two big stories must not steer the search.
const MAX_SWING_OF_STREAM: f64 = 0.06;
const MAX_SWING_OF_FEEDS: f64 = 0.3;
/// A trial takes a stream, or a few feeds. Feeds are cheap, and so get more trials.
const FEEDS_PER_TRIAL: usize = 3;
const TRIALS_OF_FEEDS: f64 = 8.0;

/// Returns the mean of the weights over the second half of the steps.
pub fn climb(
    stage: &Stage,
    (policy, start): (Adaptive, &[f64]),
    curvature: Vec<Vec<f64>>,
    exercises: &[&Exercise],
    steps: usize,
) -> Result<Vec<f64>> {
    let (axes, mut random) = (Axes::new(curvature), Random::new(9));
    let weights_at =
        |place: &[f64]| Vec::from_iter(axes.offsets(place).iter().zip(start).map(|(a, b)| a + b));
    let corpora = exercises.iter().filter(|it| it.shape == Shape::Whole).count() as f64;
    let (mut place, mut mean) = (vec![0.0; start.len()], vec![0.0; start.len()]);
    for step in 0..steps {
        let mut slope = vec![0.0; start.len()];
        for exercise in exercises.iter().filter(|it| it.is_searched()) {
            let is_feed = exercise.shape == Shape::Feed;
            let (rate, most) = if is_feed {
                (TRIALS_OF_FEEDS, MAX_SWING_OF_FEEDS)
            } else {
                (1.0, MAX_SWING_OF_STREAM)
            };
            for _ in 0..(exercise.weight * rate + random.fraction()) as usize {
                let draw = |_| random.pick(&exercise.streams).as_slice();
                let streams =
                    Vec::from_iter((0..if is_feed { FEEDS_PER_TRIAL } else { 1 }).map(draw));
                let nudge = Vec::from_iter(start.iter().map(|_| *random.pick(&[-NUDGE, NUDGE])));
                let merit = |side: f64| {
                    let nudged =
                        Vec::from_iter(place.iter().zip(&nudge).map(|(at, by)| at + side * by));
                    let outcome = exercise.run(
                        &streams,
                        stage.with_weights(policy, &weights_at(&nudged))?,
                        None,
                    )?;
                    anyhow::Ok(outcome.f1 - COST_OF_MOVES * outcome.moved)
                };
                let swing = (merit(1.0)? - merit(-1.0)?).clamp(-most, most) / (rate * corpora);
                slope.iter_mut().zip(&nudge).for_each(|(slope, by)| *slope += swing / (2.0 * by));
            }
        }
        let pace = STEP * (1.0 - 0.7 * step as f64 / steps as f64);
        for ((at, mean), slope) in place.iter_mut().zip(&mut mean).zip(slope) {
            *at += pace * (slope - DECAY * *at);
            *mean += *at * f64::from(step >= steps / 2) / (steps - steps / 2) as f64;
        }
    }
    Ok(weights_at(&mean))
}

/// Directions in which a step changes the log-odds equally and independently. Features are alike
/// and of different sizes, so steps in the weights themselves would mostly be wasted.
struct Axes {
    /// The Cholesky factor of the curvature.
    lower: Vec<Vec<f64>>,
}

impl Axes {
    fn new(mut lower: Vec<Vec<f64>>) -> Self {
        for row in 0..lower.len() {
            lower[row][row] += RIDGE;
            for column in 0..=row {
                let known: f64 = (0..column).map(|at| lower[row][at] * lower[column][at]).sum();
                let left = lower[row][column] - known;
                lower[row][column] =
                    if row == column { left.sqrt() } else { left / lower[column][column] };
            }
        }
        Self { lower }
    }

    fn offsets(&self, place: &[f64]) -> Vec<f64> {
        let mut offsets = place.to_vec();
        for row in (0..place.len()).rev() {
            let known: f64 =
                (row + 1..place.len()).map(|at| self.lower[at][row] * offsets[at]).sum();
            offsets[row] = (place[row] - known) / self.lower[row][row];
        }
        offsets
    }
}
