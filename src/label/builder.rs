//! The settings of a [`LabelClusterer`], and its two presets.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Factors, LabelClusterer, PhraseExtractor, PhraseScorer, WordRuns};
use crate::ConfigError;
use crate::text::{Analyzer, NoStemmer};

/// How clusters are found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Method {
    /// Groups results by the words they share, then names each group.
    GroupFirst,
    /// NeSReC: picks the best labels, then gives each the results that contain it.
    LabelFirst,
}

#[derive(Clone)]
pub(super) struct Settings {
    pub method: Method,
    pub analyzer: Analyzer,
    pub extractor: Arc<dyn PhraseExtractor>,
    pub scorer: Arc<dyn PhraseScorer>,
    pub blocked: Vec<String>,
    pub max_clusters: usize,
    pub max_phrases: usize,
    pub depth: usize,
    pub beta: f32,
}

impl fmt::Debug for Settings {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Settings")
            .field("method", &self.method)
            .field("analyzer", &self.analyzer)
            .field("blocked", &self.blocked)
            .field("max_clusters", &self.max_clusters)
            .field("max_phrases", &self.max_phrases)
            .field("depth", &self.depth)
            .field("beta", &self.beta)
            .finish_non_exhaustive()
    }
}

/// Builds a [`LabelClusterer`].
#[derive(Clone, Debug)]
#[must_use]
pub struct LabelClustererBuilder(pub(super) Settings);

impl Default for LabelClustererBuilder {
    fn default() -> Self {
        Self(Settings {
            method: Method::GroupFirst,
            analyzer: Analyzer::new(),
            extractor: Arc::new(WordRuns),
            scorer: Arc::new(Factors::default()),
            blocked: Vec::new(),
            max_clusters: 15,
            max_phrases: 3,
            depth: 2,
            beta: 0.5,
        })
    }
}

impl LabelClustererBuilder {
    /// The settings of NeSReC: labels first, no stemming, [`Factors::paper`] and K = 10.
    pub fn paper() -> Self {
        Self::default()
            .method(Method::LabelFirst)
            .analyzer(Analyzer::builder().stemmer(NoStemmer).build())
            .scorer(Factors::paper())
            .max_clusters(10)
    }

    /// Sets the method, and nothing else. [`paper`](Self::paper) also sets the scorer that suits
    /// [`Method::LabelFirst`].
    pub fn method(mut self, method: Method) -> Self {
        self.0.method = method;
        self
    }

    /// Replaces the analyser, which also decides the language of results that have none.
    pub fn analyzer(mut self, analyzer: Analyzer) -> Self {
        self.0.analyzer = analyzer;
        self
    }

    /// Replaces [`WordRuns`] as the source of candidate labels.
    pub fn extractor(mut self, extractor: impl PhraseExtractor + 'static) -> Self {
        self.0.extractor = Arc::new(extractor);
        self
    }

    /// Replaces the scorer. For another of the paper's variants, pass [`Factors`].
    pub fn scorer(mut self, scorer: impl PhraseScorer + 'static) -> Self {
        self.0.scorer = Arc::new(scorer);
        self
    }

    /// Adds phrases that no label or keyword may contain, whatever their case or inflection.
    /// Their words still group results.
    pub fn block(mut self, phrases: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.0.blocked.extend(phrases.into_iter().map(Into::into));
        self
    }

    /// Sets K, the most clusters at the top level or under one parent: 1 to 100, 15 by default.
    /// [`Method::GroupFirst`] gives a parent six at most.
    pub fn max_clusters(mut self, clusters: usize) -> Self {
        self.0.max_clusters = clusters;
        self
    }

    /// Sets the most phrases in a top-level label of [`Method::GroupFirst`]: 1 to 4, 3 by default.
    /// Phrases are added, after a comma, only while the label stays within four words.
    pub fn max_phrases(mut self, phrases: usize) -> Self {
        self.0.max_phrases = phrases;
        self
    }

    /// Sets the most levels of the tree: 1 (no children) to 3, 2 by default.
    pub fn depth(mut self, levels: usize) -> Self {
        self.0.depth = levels;
        self
    }

    /// Sets β for [`Method::LabelFirst`], in `0..=1` and 0.5 by default: the share of a label's
    /// characters above which a part stands for the whole.
    pub fn beta(mut self, beta: f32) -> Self {
        self.0.beta = beta;
        self
    }

    /// The clusterer.
    ///
    /// # Errors
    ///
    /// If `max_clusters`, `max_phrases`, `depth` or `beta` is out of range.
    pub fn build(self) -> Result<LabelClusterer, ConfigError> {
        let Settings { max_clusters, max_phrases, depth, beta, .. } = self.0;
        let allowed = (1..=100).contains(&max_clusters);
        ConfigError::unless(allowed, "max_clusters", "in 1..=100", max_clusters)?;
        ConfigError::unless(
            (1..=4).contains(&max_phrases),
            "max_phrases",
            "in 1..=4",
            max_phrases,
        )?;
        ConfigError::unless((1..=3).contains(&depth), "depth", "in 1..=3", depth)?;
        ConfigError::unless((0.0..=1.0).contains(&beta), "beta", "in 0..=1", beta)?;
        Ok(LabelClusterer::with_settings(self.0))
    }
}
