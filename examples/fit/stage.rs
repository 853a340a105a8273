//! Fits some of the features to some exercises, and leaves the other weights as they are.

use std::ops::RangeInclusive;

use anyhow::Result;
use newsclust::incremental::{Adaptive, Evidence, Feature, Question};

use crate::corpus::UNJUDGED;
use crate::exercise::Exercise;
use crate::random::Random;
use crate::regression::{self, Example};

/// How many times examples are gathered, each time with the weights that the last ones gave.
const ROUNDS: usize = 3;
/// About how many examples an exercise of weight 1 gives in a round.
const EXAMPLES: f64 = 5_000.0;
/// Merges and splits score several documents for one decision, so each counts for less.
/// It is multiplied by the root of the size of the group that would move, as more is then at stake.
const GROUP_EXAMPLE_WEIGHT: f64 = 0.5;
/// The regression weighs each decision by itself. These are added to its weights, for what a
/// decision costs through the later ones.
const LEANINGS: [(&str, f64); 9] = [
    // A missed join costs later ones too, and a large feed has fewer reviews to mend it.
    ("words.base", 0.3),
    ("words.large_feed", 0.2),
    // One wrong merge of two big stories costs more than many missed ones.
    ("words.grouped", -0.6),
    ("words.groups_alike", 2.0),
    ("embeddings.grouped", -1.2),
    // An event's first reports in two languages have no other members to speak for them.
    ("embeddings.base", 0.9),
    ("embeddings.undated", 0.6),
    // The reader cannot check a join across languages, and each language is another chance of a wrong one.
    ("sounds.base", -0.25),
    // A move unsettles a story.
    (".staying", 0.25),
];

/// Some faults are too rare in the exercises to move a weight far, and too plain to a reader to allow:
/// one subject or template taken for one event, one event told as several, and a story that takes in everything,
/// over months or among a million articles. So these weights are moved out to at least this far from 0.
const LEAST_WEIGHTS: [(&str, f64); 14] = [
    ("words.another_angle", 0.7),
    ("words.names_but_little_else", 3.7),
    ("words.same_source_other_subject", 5.0),
    ("words.same_source_same_title", 2.7),
    ("words.same_text", 4.0),
    ("words.only_one_word_in_first_few", 4.0),
    ("words.weeks_apart", 3.0),
    ("words.saga", 2.0),
    ("words.crowd_and_snowball", 0.4),
    ("embeddings.likeness", 0.6),
    ("embeddings.near_identical", 0.7),
    ("embeddings.groups_alike", 0.7),
    ("embeddings.unlike", 3.0),
    ("embeddings.same_language", 1.5),
];

/// The first of these may cancel the second, but no more, or a closer match would score lower.
const CANCELS: (&str, &str) = ("words.crowd_and_cosine", "words.cosine");

/// The weights of a feature's sign that are at least this far from 0.
fn range(policy: &Adaptive, feature: &Feature, least: f64) -> RangeInclusive<f64> {
    let cancelled = policy.features().find(|it| (feature.name, it.name) == CANCELS);
    let most = cancelled.map_or(f64::MAX, |it| it.weight.into());
    match feature.sign {
        1.. => least..=f64::MAX,
        0 => f64::MIN..=f64::MAX,
        _ => -most..=-least,
    }
}

pub struct Stage {
    /// Its features, each with its position among all of them.
    pub features: Vec<(usize, Feature)>,
    /// The table that they are from, with its dot.
    table: &'static str,
}

impl Stage {
    pub fn new(table: &'static str, includes: impl Fn(&str) -> bool) -> Self {
        let is_included =
            |it: &(usize, Feature)| it.1.name.strip_prefix(table).is_some_and(&includes);
        Self {
            features: Adaptive::default().features().enumerate().filter(is_included).collect(),
            table,
        }
    }

    /// The policy with these weights for the stage's features. Each is held to its range.
    pub fn with_weights(&self, policy: Adaptive, weights: &[f64]) -> Result<Adaptive> {
        let lines = self.features.iter().zip(weights).map(|((_, feature), &weight)| {
            let least = LEAST_WEIGHTS.iter().find(|it| it.0 == feature.name).map_or(0.0, |it| it.1);
            let range = range(&policy, feature, least);
            let weight = weight.clamp(*range.start(), *range.end());
            format!("{} {weight:.3}\n", feature.name)
        });
        Ok(policy.with_model(&String::from_iter(lines))?)
    }

    /// The first examples are gathered with `policy`. Its weights for this stage have no other part.
    pub fn fit(&self, mut policy: Adaptive, exercises: &[&Exercise]) -> Result<Adaptive> {
        let (mut random, mut examples) = (Random::new(8), Vec::new());
        let ranges = Vec::from_iter(self.features.iter().map(|it| range(&policy, &it.1, 0.0)));
        let mut fitted = vec![0.0; ranges.len()];
        for round in 0..ROUNDS {
            if round == 1 {
                examples.clear();
            }
            for exercise in exercises {
                examples.extend(self.examples(policy, exercise, &mut random)?);
            }
            fitted = regression::fit(&examples, &ranges, fitted);
            let leaning =
                |name: &str| LEANINGS.iter().find(|it| name.ends_with(it.0)).map_or(0.0, |it| it.1);
            let leanings = self.features.iter().map(|it| leaning(it.1.name));
            let weights = Vec::from_iter(leanings.zip(&fitted).map(|(a, b)| a + b));
            policy = self.with_weights(policy, &weights)?;
        }
        Ok(policy)
    }

    fn examples(
        &self,
        policy: Adaptive,
        exercise: &Exercise,
        random: &mut Random,
    ) -> Result<Vec<Example>> {
        let mut scored = Vec::new();
        let mut observe = |evidence: &Evidence, is_same| scored.push((*evidence, is_same));
        exercise.run(policy, Some(&mut observe))?;
        let articles = exercise.streams.iter().flatten().filter(|it| it.1 != UNJUDGED).count();
        let kept = (EXAMPLES * exercise.weight / scored.len() as f64).min(1.0);
        let is_fixed = |(at, it): &(usize, Feature)| {
            it.name.starts_with(self.table) && self.features.iter().all(|own| own.0 != *at)
        };
        let fixed = Vec::from_iter(policy.features().enumerate().filter(is_fixed));
        let examples = scored.into_iter().filter(|_| random.fraction() < kept).filter_map(
            |(evidence, is_same)| {
                let values = policy.values(&evidence);
                let share = if evidence.question == Question::Join {
                    1.0
                } else {
                    GROUP_EXAMPLE_WEIGHT * (evidence.own_group.size as f64).sqrt()
                };
                Some(Example {
                    values: self
                        .features
                        .iter()
                        .map(|it| values[it.0].map(f64::from))
                        .collect::<Option<_>>()?,
                    fixed_odds: fixed
                        .iter()
                        .map(|(at, it)| f64::from(values[*at].unwrap_or(0.0) * it.weight))
                        .sum(),
                    is_same,
                    weight: share * exercise.weight / kept / articles as f64,
                })
            },
        );
        Ok(examples.collect())
    }
}
