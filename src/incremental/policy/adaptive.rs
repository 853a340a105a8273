//! The default rule: the weighted [features](super::features) of the evidence add up to log-odds.

use std::fmt::Write;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::features::{embeddings, sounds, words};
use super::{Contribution, Evidence, JoinPolicy};
use crate::{ConfigError, math};

/// Where each table's weights start, and where they all end.
const SOUNDS: usize = words::FEATURES.len();
const EMBEDDINGS: usize = SOUNDS + sounds::FEATURES.len();
const FEATURES: usize = EMBEDDINGS + embeddings::FEATURES.len();

/// How far the ends of the granularity scale move the log-odds that are needed.
const GRANULARITY_REACH: f32 = 4.0;

/// Up to the default granularity, next to no match with a lower cosine than this passes.
const FAINT: f32 = 0.1;

/// The default policy, which needs no threshold: it weighs a match against what chance gives in
/// this stream, the time between reports, and whether they agree on who, where and what.
///
/// Scores are in `0..=1`. At the default granularity the threshold is 0.5.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked", into = "Unchecked")]
pub struct Adaptive {
    granularity: f32,
    weights: [f32; FEATURES],
}

/// One of the things that [`Adaptive`] adds up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Feature {
    /// Its table and its name there, such as `words.cosine`.
    pub name: &'static str,
    /// 1 if its weight must not be negative, -1 if it must not be positive, and otherwise 0.
    pub sign: i8,
    /// The log-odds that a value of 1 gives.
    pub weight: f32,
}

impl Default for Adaptive {
    fn default() -> Self {
        static FITTED: LazyLock<Adaptive> = LazyLock::new(|| {
            let blank = Adaptive { granularity: 0.5, weights: [0.0; FEATURES] };
            // A line for a feature that has been taken out is skipped, so that the fit can run.
            let lines = include_str!("model.txt").lines();
            lines.fold(blank, |policy, line| policy.with_model(line).unwrap_or(policy))
        });
        *FITTED
    }
}

impl Adaptive {
    /// The policy at a granularity from 0 (single events) to 1 (running stories).
    ///
    /// # Errors
    /// If the granularity is not in `0..=1`.
    pub fn new(granularity: f32) -> Result<Self, ConfigError> {
        let valid = (0.0..=1.0).contains(&granularity);
        ConfigError::unless(valid, "granularity", "in 0..=1", granularity)?;
        Ok(Self { granularity, ..Self::default() })
    }

    /// Takes its weights from a model file, as `examples/fit` writes it. Each line is a feature's
    /// name and its weight, or a comment after `#`. A feature with no line keeps its weight.
    ///
    /// # Errors
    /// If a line is not a known feature followed by a finite weight of the right sign.
    pub fn with_model(mut self, model: &str) -> Result<Self, ConfigError> {
        for line in model.lines().map(str::trim).filter(|it| !it.is_empty() && !it.starts_with('#'))
        {
            let parsed = line.split_once(' ').and_then(|(name, weight)| {
                let (at, feature) = self.features().enumerate().find(|it| it.1.name == name)?;
                let weight: f32 = weight.trim().parse().ok()?;
                (weight.is_finite() && weight * f32::from(feature.sign) >= 0.0)
                    .then_some((at, weight))
            });
            let rule = "lines of a feature and a weight of its sign";
            ConfigError::unless(parsed.is_some(), "model", rule, line)?;
            parsed.into_iter().for_each(|(at, weight)| self.weights[at] = weight);
        }
        Ok(self)
    }

    /// The text that [`with_model`](Self::with_model) reads.
    pub fn model(&self) -> String {
        self.features().fold(String::new(), |mut model, Feature { name, weight, .. }| {
            writeln!(model, "{name} {weight}").ok();
            model
        })
    }

    /// Every feature, table by table.
    pub fn features(&self) -> impl Iterator<Item = Feature> + use<> {
        let all = [words::FEATURES, sounds::FEATURES, embeddings::FEATURES].into_iter().flatten();
        all.zip(self.weights).map(|(&(name, sign), weight)| Feature { name, sign, weight })
    }

    /// The value of each of the [`features`](Self::features), or `None` if its table does not apply.
    pub fn values(&self, evidence: &Evidence) -> Vec<Option<f32>> {
        let mut all = vec![None; FEATURES];
        self.odds(evidence, |start, values, _| {
            all[start..].iter_mut().zip(values).for_each(|(place, &value)| *place = Some(value));
        });
        all
    }

    /// The log-odds of the table that decides. Within a language, embeddings can only add to what
    /// words find. Across languages they overrule sounds, which often match by chance.
    /// `visit` is given each table's start, values and log-odds.
    #[inline]
    fn odds(&self, evidence: &Evidence, mut visit: impl FnMut(usize, &[f32], f32)) -> f32 {
        let mut add_up = |start: usize, values: &[f32]| {
            let odds = math::dot(values, &self.weights[start..]);
            visit(start, values, odds);
            odds
        };
        let odds: f32 = match evidence.across_languages {
            false => add_up(0, &words::values(evidence)),
            true => add_up(SOUNDS, &sounds::values(evidence)),
        };
        if evidence.likeness.embedding_trust <= 0.0 {
            return odds;
        }
        let with_embeddings = add_up(EMBEDDINGS, &embeddings::values(evidence, odds));
        if evidence.across_languages { with_embeddings } else { odds.max(with_embeddings) }
    }
}

impl JoinPolicy for Adaptive {
    fn name(&self) -> String {
        let weights = xxh3_64(self.weights.map(f32::to_le_bytes).as_flattened());
        format!("adaptive {weights:016x} at granularity {}", self.granularity)
    }

    fn score(&self, evidence: &Evidence) -> f32 {
        squash(self.odds(evidence, |_, _, _| {}))
    }

    fn threshold(&self) -> f32 {
        squash(GRANULARITY_REACH * (1.0 - 2.0 * self.granularity))
    }

    fn least_cosine(&self) -> f32 {
        FAINT * (3.0 - 4.0 * self.granularity).clamp(0.0, 1.0)
    }

    fn contributions(&self, evidence: &Evidence) -> Vec<Contribution> {
        let (mut best, mut contributions) = (f32::MIN, Vec::new());
        self.odds(evidence, |start, values, odds| {
            if odds > best || evidence.across_languages {
                let parts = self.features().skip(start).zip(values);
                let part = |(it, &value): (Feature, _)| {
                    Contribution::new(it.name, value, value * it.weight)
                };
                (best, contributions) = (odds, parts.map(part).collect());
            }
        });
        contributions
    }
}

/// Log-odds on a scale from 0 to 1. Unlike the logistic curve, it keeps strong matches distinct.
fn squash(odds: f32) -> f32 {
    0.5 + 0.5 * odds / (3.0 + odds.abs())
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Adaptive")]
struct Unchecked {
    granularity: f32,
    #[serde(default)]
    model: String,
}

impl From<Adaptive> for Unchecked {
    fn from(policy: Adaptive) -> Self {
        Self { granularity: policy.granularity, model: policy.model() }
    }
}

impl TryFrom<Unchecked> for Adaptive {
    type Error = ConfigError;

    fn try_from(Unchecked { granularity, model }: Unchecked) -> Result<Self, ConfigError> {
        Self::new(granularity)?.with_model(&model)
    }
}
