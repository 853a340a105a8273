//! The default rule: each decision adds up a few weighted signals into log-odds.
//!
//! The weights come from `examples/fit`, which reads and writes them through serde.

use serde::{Deserialize, Deserializer, Serialize};

use super::{Evidence, Group, GroupEvidence, JoinPolicy, Likeness};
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

// The rest are guards against cases that labelled corpora seldom have, and so are set by hand.

/// In a small feed, a story that a round-up has joined is told by the reports that do not match.
const ROUND_UP_PENALTY: f32 = 3.0;
/// In a large feed, a template's other reports are in the background. In a small one they are not.
const TEMPLATE_PENALTY: f32 = 18.0;
/// It is slight for a story's first day or two, and then steep.
const SAGA_PENALTY: f32 = 2.3;

/// A cluster that takes in everything leaves no background to be judged against, and would then
/// grow faster still. A steep price on a mean cosine below this stops that, at any granularity.
const FAINT: f32 = 0.045;
const FAINT_PENALTY: f32 = 6.0;

/// With more live documents than this, more of them match by chance, while a pruned search sees
/// less of the background that would show it. Set on a synthetic stream of a million.
const CROWD: f32 = 100_000.0;
const CROWD_PENALTY: f32 = 0.35;

/// Among this many live documents or more, there are so many big stories that a document resembles
/// one of them by chance. Its event's later reports would follow it in, so size must count for less.
const MANY_STORIES: f32 = 20_000.0;
/// What size loses there, and what it loses more with a cosine below that of a typical join.
const SNOWBALL_PENALTY: f32 = 0.5;
const LOOSE_SNOWBALL_PENALTY: f32 = 1.0;
/// A merge pays only this share, since it has many pairs to go on.
const SNOWBALL_SHARE_OF_MERGE: f32 = 0.7;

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
            + weights.smaller_size * bulk(smaller)
            + weights.larger_size * (bulk(larger) - 1.4)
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
        squash(self.join.odds(evidence) + guards(evidence))
    }

    fn threshold(&self) -> f32 {
        squash(self.bar())
    }

    fn merges(&self, evidence: &GroupEvidence) -> bool {
        let GroupEvidence { likeness, larger, live_documents, .. } = *evidence;
        let guards = round_up_guard(weakness(evidence), live_documents)
            + SNOWBALL_SHARE_OF_MERGE * snowball_guard(likeness.cosine, larger, live_documents);
        self.link_odds(evidence) + guards > self.bar()
    }

    fn splits(&self, evidence: &GroupEvidence) -> bool {
        self.link_odds(evidence) < self.bar() - self.link.split_margin
    }
}

impl JoinWeights {
    fn odds(&self, evidence: &Evidence) -> f32 {
        let Evidence { likeness, cluster, live_documents, .. } = *evidence;
        let fit = self.pair.odds(&likeness, evidence.terms)
            + self.best_cosine * against(evidence.best_cosine, 0.18)
            + self.median_cosine * against(evidence.median_cosine, likeness.cosine)
            + self.few_shared / evidence.shared_terms.max(1) as f32
            + self.gap * fast_ln(1.0 + evidence.gap_days)
            + self.same_source * evidence.same_source;
        let embedding_chance = likeness.embedding_trust * (evidence.embedding_background - 0.2);
        let chance = self.background * against(evidence.background + 0.01, 0.08)
            + self.embedding_background * embedding_chance;
        let story = self.size * bulk(cluster)
            + self.established * established(cluster)
            + self.cohesion * tightness(cluster);
        // Among the first few documents, no background only means that little was seen, and IDF
        // cannot yet tell a telling word. But few other events could explain a match a day late.
        let one_word = f32::from(evidence.shared_terms <= 1);
        let small_feed = self.first_few * under(10.0, live_documents)
            + self.one_word_of_few * under(50.0, live_documents) * one_word
            + self.staleness_when_quiet * under(200.0, live_documents) * likeness.staleness;
        fit + chance + story + small_feed
    }
}

/// What a join loses for looking like a saga, a template, a round-up or a snowball, and
/// for being one of very many tries.
fn guards(evidence: &Evidence) -> f32 {
    let Evidence { likeness, best_cosine, other_subject, live_documents, .. } = *evidence;
    // A long-running story of which only a few reports match is a saga, which is many stories.
    let age = evidence.median_days - evidence.gap_days;
    let drift = 1.0 - likeness.cosine / best_cosine.max(f32::MIN_POSITIVE);
    let saga = drift * age * age / (age + 3.0);
    // The more alike two reports with different subjects are, the surer it is a template.
    let swapped = other_subject * other_subject.max(best_cosine);
    let template = under(100.0, live_documents) * (best_cosine - 0.1).max(0.0) * swapped;
    round_up_guard(against(evidence.median_cosine, likeness.cosine), live_documents)
        + snowball_guard(likeness.cosine, evidence.cluster, live_documents)
        - CROWD_PENALTY * fast_ln(1.0 + live_documents as f32 / CROWD)
        - SAGA_PENALTY * saga
        - TEMPLATE_PENALTY * template
}

impl PairWeights {
    fn odds(&self, likeness: &Likeness, terms: usize) -> f32 {
        // A headline's few words prove less than an article's many, so its date matters more.
        let length = fast_ln(terms.clamp(3, 150) as f32 / 40.0);
        let cosine = against(likeness.cosine, 0.17);
        let above_half = likeness.embedding - 0.5;
        let slope = self.embedding
            + self.embedding_by_length * length
            + self.embedding_squared * above_half.max(-0.5);
        // Where an embedding speaks, the words have less say.
        let embedding = self.embedding_base + slope * above_half + self.embedding_cosine * cosine;
        self.base
            + self.cosine * cosine
            - FAINT_PENALTY * fast_ln(FAINT / likeness.cosine.clamp(1e-4, FAINT))
            + self.length * length
            + (self.staleness + self.staleness_by_length * length) * likeness.staleness
            // Squared, since any two reports differ a little, and only a template differs a lot.
            + self.conflict * likeness.conflict * likeness.conflict
            + likeness.embedding_trust * embedding
    }
}

/// The logarithm of a cosine's ratio to a typical one. Cosines below 0.02 are all much the same.
fn against(cosine: f32, typical: f32) -> f32 {
    fast_ln((cosine.max(0.0) + 0.02) / (typical + 0.02))
}

/// Near 1 while fewer than `count` documents are live, and near 0 with many more.
fn under(count: f32, live_documents: usize) -> f32 {
    count / (count + live_documents as f32)
}

/// `median` is the logarithm of a median cosine's ratio to a mean. A real story's is a little below 0.
fn round_up_guard(median: f32, live_documents: usize) -> f32 {
    ROUND_UP_PENALTY * under(20.0, live_documents) * (median + 0.3).min(0.0)
}

/// Nothing for a group of up to seven, or in a stream of a few thousand.
fn snowball_guard(cosine: f32, group: Group, live_documents: usize) -> f32 {
    let crowd = live_documents as f32 / MANY_STORIES;
    let looseness = -against(cosine, 0.2).min(0.0);
    let penalty = SNOWBALL_PENALTY + LOOSE_SNOWBALL_PENALTY * looseness;
    -penalty * (bulk(group) - 2.0).max(0.0) * crowd * crowd / (1.0 + crowd * crowd)
}

/// Below 0 as far as the arriving document matches one group less well than the groups match.
fn weakness(evidence: &GroupEvidence) -> f32 {
    against(evidence.weaker_cosine, evidence.likeness.cosine).min(0.0)
}

/// The logarithm of a group's size, capped so that size alone never wins.
fn bulk(group: Group) -> f32 {
    fast_ln(group.size.min(200) as f32)
}

/// From 0 for a lone document towards 1.
fn established(group: Group) -> f32 {
    1.0 - 1.0 / group.size as f32
}

/// How much tighter than usual a group is, as far as its size can tell.
fn tightness(group: Group) -> f32 {
    established(group) * against(group.cohesion.max(0.08), 0.28)
}

/// Log-odds on a scale from 0 to 1. Unlike the logistic curve, it keeps strong matches distinct.
fn squash(odds: f32) -> f32 {
    0.5 + 0.5 * odds / (3.0 + odds.abs())
}
