//! Climbs F1 itself, which a regression on single decisions does not: much of a decision's cost
//! lies in the later ones that it changes.
//!
//! It moves one weight at a time, for as long as that helps.

use anyhow::Result;
use newsclust::incremental::Adaptive;

use crate::exercise::Exercise;
use crate::stage::Stage;

/// The weights that set how lenient the policy is and how readily stories grow and merge, each with
/// its step. Moving any more would only fit the accidents of these streams. None is from the sounds
/// table: multilingual corpora have broad labels, and there a search for F1 gives up precision.
const SEARCHED: [(&str, f64); 14] = [
    ("words.groups_alike", 1.5),
    ("words.grouped", 0.4),
    ("words.large_feed", 0.2),
    ("words.base", 0.15),
    ("words.grouped", 0.3),
    ("words.crowd", 0.4),
    ("words.crowd_and_established", 0.5),
    ("words.crowd_size", 0.2),
    ("words.crowd_and_grouped", 0.7),
    ("words.crowd_and_size", 0.15),
    ("embeddings.undated", 0.4),
    ("embeddings.grouped", 0.4),
    ("embeddings.size", 0.1),
    ("embeddings.undated", 0.2),
];
const MOST_STEPS: usize = 4;
/// A step that gains less F1 than this is not taken.
const LEAST_GAIN: f64 = 0.0003;
/// What moving an article costs, in F1 for each share of articles moved: ids should stay put.
const COST_OF_MOVES: f64 = 0.15;

pub fn climb(
    stage: &Stage,
    policy: Adaptive,
    mut weights: Vec<f64>,
    exercises: &[&Exercise],
) -> Result<Adaptive> {
    let exercises = Vec::from_iter(exercises.iter().filter_map(|it| it.for_search()));
    let merit = |weights: &[f64]| {
        let policy = stage.with_weights(policy, weights)?;
        let each = exercises.iter().map(|it| it.run(policy, None));
        let merits = each.map(|outcome| outcome.map(|it| it.f1 - COST_OF_MOVES * it.moved));
        anyhow::Ok(merits.sum::<Result<f64>>()? / exercises.len() as f64)
    };
    let mut best = merit(&weights)?;
    for (name, step) in SEARCHED {
        let Some(at) = stage.features.iter().position(|it| it.1.name == name) else { continue };
        let start = weights[at];
        for step in [step, -step] {
            for _ in 0..MOST_STEPS {
                let mut trial = weights.clone();
                trial[at] += step;
                let merit = merit(&trial)?;
                if merit < best + LEAST_GAIN {
                    break;
                }
                (weights, best) = (trial, merit);
            }
            if weights[at] != start {
                break;
            }
        }
    }
    stage.with_weights(policy, &weights)
}
