//! The paper's rule.

use super::{Evidence, GroupEvidence, JoinPolicy};
use crate::ConfigError;
use crate::incremental::Match;

/// Joins the oldest cluster whose centroid has a cosine above a threshold, and never merges.
///
/// The paper gives no threshold. The default, 0.15, reproduces its figures on other news.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FirstMatch {
    threshold: f32,
}

impl Default for FirstMatch {
    fn default() -> Self {
        Self { threshold: 0.15 }
    }
}

impl FirstMatch {
    /// The rule with another threshold.
    ///
    /// # Errors
    /// If the threshold is not in `0..=1`.
    pub fn new(threshold: f32) -> Result<Self, ConfigError> {
        ConfigError::unless((0.0..=1.0).contains(&threshold), "threshold", "in 0..=1", threshold)?;
        Ok(Self { threshold })
    }
}

impl JoinPolicy for FirstMatch {
    fn name(&self) -> String {
        format!("first match above {}", self.threshold)
    }

    fn score(&self, evidence: &Evidence) -> f32 {
        evidence.centroid_cosine
    }

    fn threshold(&self) -> f32 {
        self.threshold
    }

    fn could_join(&self, centroid_cosine: f32) -> bool {
        centroid_cosine > self.threshold
    }

    fn choose(&self, passed: &[Match]) -> usize {
        (0..passed.len()).min_by_key(|&position| passed[position].cluster).unwrap_or(0)
    }

    fn merges(&self, _: &GroupEvidence) -> bool {
        false
    }

    fn splits(&self, _: &GroupEvidence) -> bool {
        false
    }
}
