//! The default rule.

use super::{Evidence, JoinPolicy, MergeEvidence};
use crate::ConfigError;
use crate::math::fast_ln;

/// The default policy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Adaptive {
    granularity: f32,
}

impl Default for Adaptive {
    fn default() -> Self {
        Self { granularity: 0.5 }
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
        Ok(Self { granularity })
    }

    fn bar(&self, e: &Evidence) -> f32 {
        (0.125 + 0.1 / (e.terms as f32).sqrt() + 0.5 * e.background)
            * (1.7 - 1.4 * self.granularity)
    }
}

fn cohesion(e: &Evidence) -> f32 {
    let n = e.size as f32 - 1.0;
    (e.cohesion * n + 0.3) / (n + 1.0)
}

impl JoinPolicy for Adaptive {
    fn name(&self) -> String {
        format!("adaptive at granularity {}", self.granularity)
    }

    fn score(&self, e: &Evidence) -> f32 {
        let c = cohesion(e);
        let b = 0.15 * (c / 0.15).min(1.0).powi(2);
        let blend = 0.27 * e.mean_cosine + 0.4 * e.centroid_cosine + 0.33 * e.best_cosine;
        (blend * e.closeness * libm::expf(b * fast_ln(e.size as f32)) - 0.13 * (c - 0.3))
            / self.bar(e)
    }

    fn threshold(&self) -> f32 {
        1.0
    }

    fn merges(&self, e: &MergeEvidence) -> bool {
        let sizes = libm::powf((e.joined.size * e.runner_up.size) as f32, 0.04);
        e.cross_cosine * sizes * e.runner_up.closeness
            > 0.8 * self.bar(&e.joined) + 0.065 * (cohesion(&e.joined) + cohesion(&e.runner_up))
    }
}
