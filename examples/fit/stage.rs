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
const GROUP_EXAMPLE_WEIGHT: f64 = 0.5;
/// A missed join costs later ones too, and a move unsettles a story. So the regression's weights are
/// raised by this much. But a wrong join across languages is one that the reader cannot check, and
/// each further language is another chance of one, so those are lowered.
const LEANINGS: [(&str, f32); 4] =
    [("words.base", 0.3), ("sounds.base", -0.9), ("embeddings.base", -0.5), (".staying", 0.25)];

/// Some faults are too rare in the exercises to move a weight far, and too plain to a reader to allow:
/// one subject taken for one event, one event told as several, and a story that takes in everything,
/// over months or among a million articles. So these weights must be at least this far from 0, and
/// the others are fitted around them.
const LEAST_WEIGHTS: [(&str, f64); 12] = [
    ("words.close_match", 1.4),
    ("words.another_angle", 0.9),
    ("words.only_one_word_in_first_few", 2.2),
    ("words.swapped_subject_of_pair", 5.5),
    ("words.only_subject_in_large_feed", 7.0),
    ("words.same_source_other_subject", 3.0),
    ("words.weeks_apart", 3.0),
    ("words.saga", 2.0),
    ("embeddings.likeness", 0.6),
    ("embeddings.near_identical", 0.7),
    ("words.crowd_size", 0.2),
    ("words.crowd_and_snowball", 0.5),
];

/// The search is noisy, so it moves only the few weights that set how lenient the policy is, and
/// how readily stories grow and merge. There a decision costs most through the later ones.
const SEARCHED: [&str; 17] = [
    "words.base",
    "words.cohesion",
    "words.grouped",
    "words.groups_alike",
    "words.size",
    "words.small_feed",
    "words.crowd",
    "words.crowd_and_grouped",
    "words.crowd_and_holders",
    "words.crowd_and_size",
    "words.crowd_and_terms",
    "embeddings.base",
    "embeddings.grouped",
    "embeddings.looser_than_members",
    "embeddings.outside_tight_group",
    "embeddings.size",
    "embeddings.text_length",
];

/// The search sees only F1, and on broad labels. These are added after it: so that neither one
/// shared name nor the same day joins the first few articles, so that embeddings do no harm within a
/// language, and for precision across languages.
const AFTER_SEARCH: [(&str, f64); 5] = [
    ("words.only_one_word_in_first_few", -0.7),
    ("embeddings.unlike", -3.0),
    ("embeddings.same_language", -1.0),
    ("embeddings.outside_tight_group", -1.0),
    ("embeddings.staying", -0.3),
];

fn range(feature: &Feature) -> RangeInclusive<f64> {
    let least = LEAST_WEIGHTS.iter().find(|it| it.0 == feature.name).map_or(0.0, |it| it.1);
    match feature.sign {
        1.. => least..=f64::MAX,
        0 => f64::MIN..=f64::MAX,
        _ => f64::MIN..=-least,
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
            let weight = weight.clamp(*range(feature).start(), *range(feature).end());
            format!("{} {weight:.3}\n", feature.name)
        });
        Ok(policy.with_model(&String::from_iter(lines))?)
    }

    /// The first examples are gathered with `policy`. Its weights for this stage have no other part.
    pub fn fit(
        &self,
        mut policy: Adaptive,
        exercises: &[&Exercise],
        steps: usize,
    ) -> Result<Adaptive> {
        let (mut random, mut examples) = (Random::new(8), Vec::new());
        let ranges = Vec::from_iter(self.features.iter().map(|it| range(&it.1)));
        let (mut fitted, mut weights) = (vec![0.0; ranges.len()], Vec::new());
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
            weights = self
                .features
                .iter()
                .zip(&fitted)
                .map(|(it, weight)| weight + f64::from(leaning(it.1.name)))
                .collect();
            policy = self.with_weights(policy, &weights)?;
        }
        if steps > 0 {
            let mut curvature = regression::curvature(&examples, &weights);
            for (at, _) in
                self.features.iter().enumerate().filter(|it| !SEARCHED.contains(&it.1.1.name))
            {
                curvature[at][at] += 1e4;
            }
            weights = crate::search::climb(self, (policy, &weights), curvature, exercises, steps)?;
            // The search sees only the sign of the log-odds. Their scale matters to the granularity.
            if examples.iter().all(|example| example.fixed_odds == 0.0) {
                let scale = regression::best_scale(&examples, &weights);
                weights.iter_mut().for_each(|weight| *weight *= scale);
            }
            for (weight, (_, feature)) in weights.iter_mut().zip(&self.features) {
                *weight +=
                    AFTER_SEARCH.iter().find(|it| it.0 == feature.name).map_or(0.0, |it| it.1);
            }
        }
        self.with_weights(policy, &weights)
    }

    fn examples(
        &self,
        policy: Adaptive,
        exercise: &Exercise,
        random: &mut Random,
    ) -> Result<Vec<Example>> {
        let mut scored = Vec::new();
        let mut observe = |evidence: &Evidence, is_same| scored.push((*evidence, is_same));
        exercise.run(&exercise.all_streams(), policy, Some(&mut observe))?;
        let articles = exercise.streams.iter().flatten().filter(|it| it.1 != UNJUDGED).count();
        let kept = (EXAMPLES * exercise.weight / scored.len() as f64).min(1.0);
        let is_fixed = |(at, it): &(usize, Feature)| {
            it.name.starts_with(self.table) && self.features.iter().all(|own| own.0 != *at)
        };
        let fixed = Vec::from_iter(policy.features().enumerate().filter(is_fixed));
        let examples = scored.into_iter().filter(|_| random.fraction() < kept).filter_map(
            |(evidence, is_same)| {
                let values = policy.values(&evidence);
                let share =
                    if evidence.question == Question::Join { 1.0 } else { GROUP_EXAMPLE_WEIGHT };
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
