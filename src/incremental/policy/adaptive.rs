//! The default rule: each decision adds up a few weighted signals into log-odds.
//!
//! The weights come from `examples/fit`, which reads and writes them through serde.

use serde::{Deserialize, Deserializer, Serialize};

use super::signals::{established, log_ratio, log_size, small_feed_factor, tightness, weakness};
use super::{Evidence, GroupEvidence, JoinPolicy, Likeness, guards};
use crate::ConfigError;
use crate::math::fast_ln;

/// The default policy, which needs no threshold: it weighs a match against what chance gives in
/// this stream, the time between reports, and whether their names and numbers agree.
///
/// Scores are in `0..=1`. At the default granularity the threshold is 0.5.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Adaptive {
    #[serde(deserialize_with = "checked_granularity")]
    granularity: f32,
    join: JoinWeights,
    link: LinkWeights,
}

/// For a document and a cluster.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct JoinWeights {
    pair: PairWeights,
    best_cosine: f32,
    median_cosine: f32,
    background: f32,
    embedding_background: f32,
    gap: f32,
    few_shared: f32,
    first_few: f32,
    one_word_of_few: f32,
    staleness_when_quiet: f32,
    same_source: f32,
    size: f32,
    established: f32,
    cohesion: f32,
}

/// For two groups.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct LinkWeights {
    pair: PairWeights,
    weaker_cosine: f32,
    smaller_size: f32,
    larger_size: f32,
    established: f32,
    smaller_cohesion: f32,
    larger_cohesion: f32,
    /// A split needs log-odds this far below a merge's, so that the two do not take turns.
    split_margin: f32,
}

/// For the signals that both decisions have.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct PairWeights {
    base: f32,
    cosine: f32,
    length: f32,
    staleness: f32,
    staleness_by_length: f32,
    conflict: f32,
    embedding_base: f32,
    embedding: f32,
    embedding_by_length: f32,
    embedding_squared: f32,
    embedding_cosine: f32,
}

const JOIN: JoinWeights = JoinWeights {
    pair: PairWeights {
        base: 1.19,
        cosine: 1.98,
        length: -0.35,
        staleness: -4.02,
        staleness_by_length: 1.39,
        conflict: -13.41,
        embedding_base: 0.32,
        embedding: 2.26,
        embedding_by_length: -0.1,
        embedding_squared: -6.3,
        embedding_cosine: -1.57,
    },
    best_cosine: 1.91,
    median_cosine: 0.86,
    background: -2.04,
    embedding_background: -0.42,
    gap: -0.83,
    few_shared: -0.81,
    first_few: -2.57,
    one_word_of_few: -2.67,
    staleness_when_quiet: 0.66,
    same_source: -0.86,
    size: 0.75,
    established: -0.92,
    cohesion: 0.12,
};

const LINK: LinkWeights = LinkWeights {
    pair: PairWeights {
        base: 0.59,
        cosine: 3.0,
        length: -0.67,
        staleness: -1.84,
        staleness_by_length: 0.51,
        conflict: -27.49,
        embedding_base: -0.13,
        embedding: 2.1,
        embedding_by_length: 2.6,
        embedding_squared: -1.61,
        embedding_cosine: -0.12,
    },
    weaker_cosine: 0.24,
    smaller_size: -0.46,
    larger_size: 0.76,
    established: -0.66,
    smaller_cohesion: -1.17,
    larger_cohesion: -0.46,
    split_margin: 0.99,
};

/// How far the ends of the granularity scale move the log-odds that are needed.
const GRANULARITY_REACH: f32 = 4.0;

impl Default for Adaptive {
    fn default() -> Self {
        Self { granularity: 0.5, join: JOIN, link: LINK }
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

    /// The log-odds that a join or a merge must exceed.
    fn bar(&self) -> f32 {
        GRANULARITY_REACH * (1.0 - 2.0 * self.granularity)
    }

    fn link_odds(&self, evidence: &GroupEvidence) -> f32 {
        let (weights, GroupEvidence { smaller, larger, .. }) = (&self.link, *evidence);
        weights.pair.odds(&evidence.likeness, evidence.terms)
            + weights.weaker_cosine * weakness(evidence)
            + weights.smaller_size * log_size(smaller)
            + weights.larger_size * (log_size(larger) - 1.4)
            + weights.established * (established(smaller) - 0.5)
            + weights.smaller_cohesion * tightness(smaller)
            + weights.larger_cohesion * tightness(larger)
    }
}

fn checked_granularity<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    let policy = Adaptive::new(f32::deserialize(deserializer)?);
    policy.map(|policy| policy.granularity).map_err(serde::de::Error::custom)
}

impl JoinPolicy for Adaptive {
    fn name(&self) -> String {
        format!("adaptive at granularity {}", self.granularity)
    }

    fn score(&self, evidence: &Evidence) -> f32 {
        squash(self.join.odds(evidence) + guards::join(evidence))
    }

    fn threshold(&self) -> f32 {
        squash(self.bar())
    }

    fn merges(&self, evidence: &GroupEvidence) -> bool {
        self.link_odds(evidence) + guards::merge(evidence) > self.bar()
    }

    fn splits(&self, evidence: &GroupEvidence) -> bool {
        self.link_odds(evidence) < self.bar() - self.link.split_margin
    }
}

impl JoinWeights {
    fn odds(&self, evidence: &Evidence) -> f32 {
        let Evidence { likeness, cluster, live_documents, .. } = *evidence;
        let fit = self.pair.odds(&likeness, evidence.terms)
            + self.best_cosine * log_ratio(evidence.best_cosine, 0.18)
            + self.median_cosine * log_ratio(evidence.median_cosine, likeness.cosine)
            + self.few_shared / evidence.shared_terms.max(1) as f32
            + self.gap * fast_ln(1.0 + evidence.gap_days)
            + self.same_source * evidence.same_source;
        let embedding_chance = likeness.embedding_trust * (evidence.embedding_background - 0.2);
        let chance = self.background * log_ratio(evidence.background + 0.01, 0.08)
            + self.embedding_background * embedding_chance;
        let story = self.size * log_size(cluster)
            + self.established * established(cluster)
            + self.cohesion * tightness(cluster);
        // Among the first few documents, no background only means that little was seen, and IDF
        // cannot yet tell a telling word. But few other events could explain a match a day late.
        let one_word = f32::from(evidence.shared_terms <= 1);
        let small_feed = self.first_few * small_feed_factor(10.0, live_documents)
            + self.one_word_of_few * small_feed_factor(50.0, live_documents) * one_word
            + self.staleness_when_quiet
                * small_feed_factor(200.0, live_documents)
                * likeness.staleness;
        fit + chance + story + small_feed
    }
}

impl PairWeights {
    fn odds(&self, likeness: &Likeness, terms: usize) -> f32 {
        // A headline's few words prove less than an article's many, so its date matters more.
        let length = fast_ln(terms.clamp(3, 150) as f32 / 40.0);
        let cosine = log_ratio(likeness.cosine, 0.17);
        let above_half = likeness.embedding - 0.5;
        let slope = self.embedding
            + self.embedding_by_length * length
            + self.embedding_squared * above_half.max(-0.5);
        // Where an embedding speaks, the words have less say.
        let embedding = self.embedding_base + slope * above_half + self.embedding_cosine * cosine;
        self.base
            + self.cosine * cosine
            + guards::faintness(likeness.cosine)
            + self.length * length
            + (self.staleness + self.staleness_by_length * length) * likeness.staleness
            // Squared, since any two reports differ a little, and only a template differs a lot.
            + self.conflict * likeness.conflict * likeness.conflict
            + likeness.embedding_trust * embedding
    }
}

/// Log-odds on a scale from 0 to 1. Unlike the logistic curve, it keeps strong matches distinct.
fn squash(odds: f32) -> f32 {
    0.5 + 0.5 * odds / (3.0 + odds.abs())
}
