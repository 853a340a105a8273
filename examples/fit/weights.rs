//! The numbers that are fitted, and where the search starts.

use std::fmt;

use anyhow::Result;
use newsclust::IncrementalClusterer;
use newsclust::incremental::Adaptive;
use newsclust::index::NewsWeighting;
use serde::Deserialize;
use serde_json::{Value, json};

/// A number's place in the serialised parts, its first guess, and the size of a modest change.
pub type Knob = (&'static str, f64, f64);

/// The guesses are round numbers, not the library's, so that a held-out stream has little say.
/// A small step marks a guard against a case that labelled corpora seldom have.
pub const WORDS: &[Knob] = &[
    ("/policy/join/pair/base", 0.5, 0.25),
    ("/policy/join/pair/cosine", 2.0, 0.3),
    ("/policy/join/pair/length", -0.2, 0.12),
    ("/policy/join/pair/staleness", -3.0, 0.4),
    ("/policy/join/pair/staleness_by_length", 0.5, 0.25),
    ("/policy/join/pair/conflict", -30.0, 4.0),
    ("/policy/join/best_cosine", 1.0, 0.25),
    ("/policy/join/median_cosine", 0.5, 0.2),
    ("/policy/join/one_word_of_few", -3.0, 0.15),
    ("/policy/join/staleness_when_quiet", 1.0, 0.4),
    ("/policy/join/background", -1.0, 0.25),
    ("/policy/join/gap", -0.5, 0.15),
    ("/policy/join/few_shared", -1.0, 0.4),
    ("/policy/join/first_few", -1.0, 0.4),
    ("/policy/join/same_source", -0.5, 0.25),
    ("/policy/join/size", 0.2, 0.1),
    ("/policy/join/established", 0.0, 0.3),
    ("/policy/join/cohesion", 0.0, 0.3),
    ("/policy/link/pair/base", 0.0, 0.3),
    ("/policy/link/pair/length", -0.3, 0.15),
    ("/policy/link/pair/staleness", -2.0, 0.5),
    ("/policy/link/pair/staleness_by_length", 0.0, 0.25),
    ("/policy/link/pair/conflict", -30.0, 4.0),
    ("/policy/link/weaker_cosine", 0.5, 0.2),
    ("/policy/link/smaller_size", 0.0, 0.15),
    ("/policy/link/larger_size", 0.3, 0.12),
    ("/policy/link/established", 0.0, 0.3),
    ("/policy/link/smaller_cohesion", -1.0, 0.3),
    ("/policy/link/larger_cohesion", -0.5, 0.3),
    ("/policy/link/split_margin", 1.0, 0.2),
    ("/weighting/title", 8.0, 1.5),
    ("/weighting/lead", 1.5, 0.3),
    ("/weighting/presence", 0.5, 0.2),
    ("/weighting/number", 1.3, 0.1),
    ("/weighting/name", 1.0, 0.08),
    ("/weighting/smoothing", 15.0, 2.0),
];

pub const EMBEDDINGS: &[Knob] = &[
    ("/policy/join/pair/embedding_base", 0.0, 0.3),
    ("/policy/join/pair/embedding", 4.0, 1.0),
    ("/policy/join/pair/embedding_by_length", 0.0, 0.5),
    ("/policy/join/pair/embedding_cosine", -0.5, 0.3),
    ("/policy/join/pair/embedding_squared", 0.0, 2.0),
    ("/policy/join/embedding_background", -2.0, 1.0),
    ("/policy/link/pair/embedding_squared", 0.0, 2.0),
    ("/policy/link/pair/embedding_base", 0.0, 0.3),
    ("/policy/link/pair/embedding", 4.0, 1.0),
    ("/policy/link/pair/embedding_by_length", 0.0, 0.5),
    ("/policy/link/pair/embedding_cosine", -0.5, 0.3),
];

/// The library's default parts, with some numbers replaced.
pub struct Weights(Value);

impl Weights {
    /// Each offset is from its knob's first guess, in modest changes.
    pub fn new(knobs: &[Knob], offsets: &[f64]) -> Self {
        let mut parts =
            json!({ "policy": Adaptive::default(), "weighting": NewsWeighting::default() });
        for (&(place, guess, step), offset) in knobs.iter().zip(offsets) {
            let number = parts.pointer_mut(place).expect("a knob names a field of the library's");
            *number = json!(((guess + step * offset) * 100.0).round() / 100.0);
        }
        Self(parts)
    }

    pub fn clusterer(&self) -> Result<IncrementalClusterer> {
        Ok(IncrementalClusterer::builder()
            .join_policy(Adaptive::deserialize(&self.0["policy"])?)
            .weighting(NewsWeighting::deserialize(&self.0["weighting"])?)
            .build()?)
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}", self.0)
    }
}
