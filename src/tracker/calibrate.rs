//! Finds the granularity that fits a user's idea of a story.

use std::collections::HashMap;
use std::hash::Hash;

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::{AddError, Article, ChangeKind, Prepared, StoryId, StoryTrackerBuilder};
use crate::eval::Scores;
use crate::{Clustering, ConfigError};

/// The granularities that are tried are the multiples of 1 / `STEPS`.
const STEPS: usize = 20;
const DEFAULT_STEP: usize = STEPS / 2;
const FEWEST_LABELS: usize = 3;
/// The labels are dealt into this many parts, and each is left out in turn to see how a gain varies.
const PARTS: usize = 24;
/// A gain must be this many times its standard error.
const SIGNIFICANCE: f64 = 2.0;
/// The least gain in F1 that a sample of a few hundred can tell from chance.
const CLEAR_GAIN: f64 = 0.03;
/// This many further steps must also beat the default.
const MARGIN: usize = 2;
/// The step nearest the default that has this share of the best gain is taken.
const ENOUGH: f64 = 0.75;

/// The answer of [`StoryTrackerBuilder::calibrate`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Calibration {
    /// The value to give to [`StoryTrackerBuilder::granularity`].
    pub granularity: f32,
    /// The B-cubed F1 on the sample with it.
    pub f1: f64,
    /// The B-cubed F1 on the sample with the default granularity.
    pub default_f1: f64,
}

/// A calibration was refused.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum CalibrateError {
    /// The sample has too few stories to learn from.
    #[error(
        "a calibration needs articles with at least {FEWEST_LABELS} different labels, got {got}"
    )]
    TooFewLabels {
        /// How many different labels it has.
        got: usize,
    },
    /// An article was refused.
    #[error("the article at index {position} was refused: {error}")]
    Article {
        /// Its place in the sample, from 0.
        position: usize,
        /// Why.
        error: AddError,
    },
    /// One of the builder's settings is wrong.
    #[error(transparent)]
    Config(#[from] ConfigError),
}

impl StoryTrackerBuilder {
    /// The granularity at which a tracker with these settings best matches a labelled sample.
    ///
    /// Give a few hundred consecutive articles, in order of arrival, with equal labels for those
    /// of one story. The answer is the default, 0.5, unless another is better by more than
    /// chance and a few large stories can explain. It costs 21 runs of a tracker.
    ///
    /// # Errors
    /// If there are fewer than three different labels, or an article or a setting is refused.
    pub fn calibrate<L: Eq + Hash>(
        &self,
        sample: impl IntoIterator<Item = (Article, L)>,
    ) -> Result<Calibration, CalibrateError> {
        let mut preparer = self.clone().build()?.preparer();
        let (mut articles, mut labels, mut numbers) = (Vec::new(), Vec::new(), HashMap::new());
        for (position, (article, label)) in sample.into_iter().enumerate() {
            articles.push(preparer.prepare(article).map_err(refused(position))?);
            let next = numbers.len();
            labels.push(*numbers.entry(label).or_insert(next));
        }
        if numbers.len() < FEWEST_LABELS {
            return Err(CalibrateError::TooFewLabels { got: numbers.len() });
        }
        let granularity = |step: usize| step as f32 / STEPS as f32;
        let runs = (0..=STEPS).map(|step| self.stories_at(granularity(step), &articles));
        let runs = runs.collect::<Result<Vec<_>, _>>()?;

        let whole = Vec::from_iter(runs.iter().map(|stories| f1(&labels, stories, |_| true)));
        let gain = |step: usize| whole[step] - whole[DEFAULT_STEP];
        let is_significant = |step: usize| {
            let error = standard_error(numbers.len().min(PARTS), |left_out| {
                let score =
                    |step: usize| f1(&labels, &runs[step], |label| label % PARTS != left_out);
                score(step) - score(DEFAULT_STEP)
            });
            gain(step) > SIGNIFICANCE * error
        };
        let best_gain = (0..=STEPS).map(gain).fold(0.0, f64::max);
        let enough = (0..=STEPS).filter(|&step| gain(step) >= (ENOUGH * best_gain).max(CLEAR_GAIN));
        // A longer stream tips over sooner than its sample, so keep away from the edge.
        let has_margin = |step: usize| {
            let beyond = if step > DEFAULT_STEP {
                step..=step + MARGIN
            } else {
                step.saturating_sub(MARGIN)..=step
            };
            beyond.into_iter().all(|step| gain(step.min(STEPS)) > 0.0)
        };
        let nearest = enough.filter(|&step| has_margin(step) && is_significant(step));
        let step = nearest.min_by_key(|step| step.abs_diff(DEFAULT_STEP)).unwrap_or(DEFAULT_STEP);
        let default_f1 = whole[DEFAULT_STEP];
        Ok(Calibration { granularity: granularity(step), f1: whole[step], default_f1 })
    }

    /// The story that each article ends in.
    fn stories_at(
        &self,
        granularity: f32,
        articles: &[Prepared],
    ) -> Result<Vec<Option<StoryId>>, CalibrateError> {
        let mut tracker = self.clone().granularity(granularity).build()?;
        let mut stories = Vec::new();
        for (position, article) in articles.iter().enumerate() {
            for change in tracker.insert(article.clone()).map_err(refused(position))?.changes {
                if let ChangeKind::Frozen { story } = change.kind {
                    stories.push(story);
                }
            }
        }
        stories.extend(tracker.stories());
        let homes: HashMap<_, _> = stories
            .iter()
            .flat_map(|story| story.articles().iter().map(|article| (article.id(), story.id())))
            .collect();
        Ok(articles.iter().map(|article| homes.get(article.id()).copied()).collect())
    }
}

fn refused(position: usize) -> impl Fn(AddError) -> CalibrateError {
    move |error| CalibrateError::Article { position, error }
}

/// The F1 on the articles whose label counts.
fn f1(labels: &[usize], stories: &[Option<StoryId>], counts: impl Fn(usize) -> bool) -> f64 {
    let counted = || labels.iter().zip(stories).filter(|&(&label, _)| counts(label));
    let truth = Clustering::from_labels(counted().map(|(label, _)| Some(label)));
    let found = Clustering::from_labels(counted().map(|(_, &story)| story));
    Scores::of(&truth, &found).map_or(0.0, |scores| scores.b3_f1)
}

/// The jackknife estimate, from a figure computed with each part left out.
fn standard_error(parts: usize, without: impl Fn(usize) -> f64) -> f64 {
    let (figures, parts) = (Vec::from_iter((0..parts).map(without)), parts as f64);
    let mean = figures.iter().sum::<f64>() / parts;
    let squares: f64 = figures.iter().map(|figure| (figure - mean) * (figure - mean)).sum();
    (squares * (parts - 1.0) / parts).sqrt()
}
