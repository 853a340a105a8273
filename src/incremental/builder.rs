//! The clusterer's settings, and the two presets.

use std::fmt;
use std::sync::Arc;

use super::{
    Adaptive, FirstMatch, FreezeLimits, FreezePolicy, IncrementalClusterer, JoinPolicy,
    SearchLimits, WeighAt,
};
use crate::ConfigError;
use crate::index::{NewsWeighting, TfIdf, Weighting};

#[derive(Clone)]
pub(crate) struct Settings {
    pub weighting: Arc<dyn Weighting>,
    pub join: Arc<dyn JoinPolicy>,
    pub freeze: Arc<dyn FreezePolicy>,
    pub search: SearchLimits,
    pub weigh_at: WeighAt,
    pub max_terms: usize,
    pub warm_up: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            weighting: Arc::new(NewsWeighting::default()),
            join: Arc::new(Adaptive::default()),
            freeze: Arc::new(FreezeLimits::default()),
            search: SearchLimits::pruned(),
            weigh_at: WeighAt::Arrival,
            max_terms: 32,
            warm_up: 0,
        }
    }
}

impl fmt::Debug for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Settings")
            .field("weighting", &self.weighting.name())
            .field("join_policy", &self.join.name())
            .field("freeze_policy", &self.freeze.name())
            .field("search_limits", &self.search)
            .field("weigh_at", &self.weigh_at)
            .field("max_terms", &self.max_terms)
            .field("warm_up", &self.warm_up)
            .finish()
    }
}

/// Chooses the parts of an [`IncrementalClusterer`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct IncrementalClustererBuilder {
    pub(super) settings: Settings,
    /// Stands in for the join policy until it is checked.
    granularity: Option<f32>,
}

impl IncrementalClustererBuilder {
    /// The parts of Azzopardi's method, any of which can then be changed.
    pub fn paper() -> Self {
        Self::default()
            .weighting(TfIdf)
            .join_policy(FirstMatch::default())
            .freeze_policy(FreezeLimits::paper())
            // The rule reads only the centroid, which is always of all the members.
            .search_limits(SearchLimits::exhaustive().members(1))
            .weigh_at(WeighAt::Comparison)
            .max_terms(usize::MAX)
            .warm_up(70)
    }

    /// Joins by the [`Adaptive`] policy at this granularity, from 0 (single events) to 1 (running
    /// stories). The default is 0.5.
    pub fn granularity(mut self, granularity: f32) -> Self {
        self.granularity = Some(granularity);
        self
    }

    /// How terms are weighted. The default is [`NewsWeighting`].
    pub fn weighting(mut self, weighting: impl Weighting + 'static) -> Self {
        self.settings.weighting = Arc::new(weighting);
        self
    }

    /// Which cluster a document joins. It replaces any [`granularity`](Self::granularity).
    pub fn join_policy(mut self, policy: impl JoinPolicy + 'static) -> Self {
        self.settings.join = Arc::new(policy);
        self.granularity = None;
        self
    }

    /// When a cluster is over. The default is [`FreezeLimits::default`].
    pub fn freeze_policy(mut self, policy: impl FreezePolicy + 'static) -> Self {
        self.settings.freeze = Arc::new(policy);
        self
    }

    /// How candidates are found. The default is [`SearchLimits::pruned`].
    pub fn search_limits(mut self, limits: SearchLimits) -> Self {
        self.settings.search = limits;
        self
    }

    /// When IDF is applied. The default is [`WeighAt::Arrival`].
    pub fn weigh_at(mut self, when: WeighAt) -> Self {
        self.settings.weigh_at = when;
        self
    }

    /// How many of a document's heaviest terms are kept. The default is 32.
    pub fn max_terms(mut self, terms: usize) -> Self {
        self.settings.max_terms = terms;
        self
    }

    /// How many documents are counted before the first is placed. The default is 0.
    pub fn warm_up(mut self, documents: usize) -> Self {
        self.settings.warm_up = documents;
        self
    }

    /// Checks the settings, and makes an empty clusterer.
    ///
    /// # Errors
    /// If the granularity is not in `0..=1`, or a limit on terms or on the search is too low.
    pub fn build(self) -> Result<IncrementalClusterer, ConfigError> {
        let Self { mut settings, granularity } = self;
        if let Some(granularity) = granularity {
            settings.join = Arc::new(Adaptive::new(granularity)?);
        }
        settings.search.check()?;
        ConfigError::unless(settings.max_terms > 0, "max_terms", "at least 1", settings.max_terms)?;
        Ok(IncrementalClusterer::with_settings(settings))
    }
}
