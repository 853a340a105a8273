//! The settings of K-Means, and their rules.

use std::sync::Arc;

use super::{KMeans, Seeding};
use crate::ConfigError;
use crate::index::{NewsWeighting, TfIdf, Weighting};

/// The settings of a [`KMeans`], not yet checked.
#[derive(Clone, Debug)]
#[must_use]
pub struct KMeansBuilder(KMeans);

impl KMeansBuilder {
    pub(super) fn new(k: usize) -> Self {
        Self(KMeans { is_exact: false, ..Self::paper(k).0 })
            .seeding(Seeding::PlusPlus)
            .weighting(NewsWeighting::default())
            .max_passes(300)
    }

    /// The baseline of Azzopardi's paper: [`Seeding::Random`], [`TfIdf`] and up to 10,000 passes.
    /// Each document goes to its nearest centroid, however large k is.
    pub fn paper(k: usize) -> Self {
        let weighting = Arc::new(TfIdf);
        Self(KMeans {
            k,
            seeding: Seeding::Random,
            seed: 0,
            max_passes: 10_000,
            is_exact: true,
            weighting,
        })
    }

    /// How the first centroids are chosen. The default is [`Seeding::PlusPlus`].
    pub fn seeding(mut self, seeding: Seeding) -> Self {
        self.0.seeding = seeding;
        self
    }

    /// Decides the seeding's random draws. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.0.seed = seed;
        self
    }

    /// The most passes over the documents: at least 1. The default is 300.
    pub fn max_passes(mut self, passes: usize) -> Self {
        self.0.max_passes = passes;
        self
    }

    /// How counts become weights. The default is [`NewsWeighting`].
    pub fn weighting(mut self, weighting: impl Weighting + 'static) -> Self {
        self.0.weighting = Arc::new(weighting);
        self
    }

    /// Checks the settings.
    ///
    /// # Errors
    ///
    /// If k or the most passes is 0, or [`Seeding::Documents`] does not name k documents.
    pub fn build(self) -> Result<KMeans, ConfigError> {
        let KMeans { k, max_passes, .. } = self.0;
        ConfigError::unless(k >= 1, "k", "at least 1", k)?;
        ConfigError::unless(max_passes >= 1, "max_passes", "at least 1", max_passes)?;
        if let Seeding::Documents(positions) = &self.0.seeding {
            let named = positions.len();
            ConfigError::unless(named == k, "seeding", "a list of k documents", named)?;
        }
        Ok(self.0)
    }
}
