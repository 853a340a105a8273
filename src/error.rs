//! The error that every builder gives for a bad setting.

use thiserror::Error;

/// A setting broke its rule.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{setting} must be {rule}, got {got}")]
#[non_exhaustive]
pub struct ConfigError {
    /// The setting, named as the method that sets it.
    pub setting: &'static str,
    /// What the setting must be, such as `in 0..=1`.
    pub rule: &'static str,
    /// The refused value.
    pub got: String,
}

impl ConfigError {
    /// Write `holds` as what must be true, so that NaN fails it.
    pub(crate) fn unless(
        holds: bool,
        setting: &'static str,
        rule: &'static str,
        got: impl std::fmt::Debug,
    ) -> Result<(), Self> {
        if holds {
            return Ok(());
        }
        let got = format!("{got:?}");
        Err(Self { setting, rule, got })
    }
}
