//! Small labelled feeds, shaped like those that the paper was evaluated on.

use serde::{Deserialize, Serialize};

use super::EvalError;
use crate::Clustering;
use crate::random::Random;

const SAMPLES: usize = 49;
const EVENTS: usize = 40;
const FEWEST_REPORTS: usize = 4;

/// A small feed drawn from a labelled corpus.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sample {
    /// Positions in the corpus, in ascending order, so that a stream keeps its order.
    pub items: Vec<usize>,
    /// The events, which name items by their position in [`items`](Self::items).
    pub truth: Clustering,
}

/// Draws 49 samples of 40 events, each with 4 or 5 of its reports, from a corpus's true clusters.
///
/// Cluster each sample afresh, score it against its [`truth`](Sample::truth), and take the
/// [`mean`](super::Scores::mean). The same `seed` always gives the same samples.
///
/// # Errors
///
/// If fewer than 40 events have at least 4 reports.
pub fn paper_samples(truth: &Clustering, seed: u64) -> Result<Vec<Sample>, EvalError> {
    let large = truth.clusters().iter().filter(|reports| reports.len() >= FEWEST_REPORTS);
    let events = Vec::from_iter(large);
    if events.len() < EVENTS {
        let got = events.len();
        return Err(EvalError::TooFewEvents { needed: EVENTS, reports: FEWEST_REPORTS, got });
    }
    let mut random = Random::new(seed);
    Ok((0..SAMPLES).map(|_| draw(&events, &mut random)).collect())
}

fn draw(events: &[&Vec<usize>], random: &mut Random) -> Sample {
    let mut drawn = Vec::new();
    for (event, reports) in random.choose(events, EVENTS).into_iter().enumerate() {
        let count = FEWEST_REPORTS + random.below(2);
        drawn.extend(random.choose(*reports, count).into_iter().map(|&item| (item, event)));
    }
    drawn.sort_unstable();
    Sample {
        items: drawn.iter().map(|&(item, _)| item).collect(),
        truth: Clustering::from_labels(drawn.iter().map(|&(_, event)| Some(event))),
    }
}
