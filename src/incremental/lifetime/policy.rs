//! How long a cluster stays open.

use std::time::Duration;

use crate::ConfigError;

const DAY: Duration = Duration::from_secs(86_400);

/// Says when a cluster is frozen: closed to new documents, handed over and dropped from memory.
///
/// Durations are in the stream's own time, to the second. `None` sets no limit. The same
/// arguments must always give the same answer.
pub trait FreezePolicy: Send + Sync {
    /// Names the policy and its settings. It is part of a tracker's model id.
    fn name(&self) -> String;

    /// How long a cluster of `size` documents stays open without a new one.
    fn idle_time(&self, size: usize) -> Option<Duration>;

    /// How long a cluster stays open, however busy it is.
    fn max_age(&self) -> Option<Duration> {
        FreezeLimits::default().max_age
    }

    /// The most documents in open clusters. Above it, the clusters nearest their end freeze early.
    fn max_live(&self) -> Option<usize> {
        FreezeLimits::default().max_live
    }

    /// If set, clusters that are due wait for the next multiple of this period.
    fn sweep_period(&self) -> Option<Duration> {
        None
    }
}

/// The built-in [`FreezePolicy`]. By default a cluster freezes after 7 idle days or at 90 days of
/// age, and at most 1,100,000 documents are live.
///
/// ```
/// use std::time::Duration;
/// use newsclust::incremental::FreezeLimits;
///
/// let two_days = Duration::from_secs(2 * 86_400);
/// let limits = FreezeLimits::builder().idle_time(two_days).max_live(50_000).build()?;
/// # Ok::<(), newsclust::ConfigError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FreezeLimits {
    idle_time: Option<Duration>,
    max_age: Option<Duration>,
    max_live: Option<usize>,
    sweep_period: Option<Duration>,
}

impl Default for FreezeLimits {
    fn default() -> Self {
        Self {
            idle_time: Some(7 * DAY),
            max_age: Some(90 * DAY),
            max_live: Some(1_100_000),
            sweep_period: None,
        }
    }
}

impl FreezeLimits {
    /// No limits: nothing freezes, and memory grows with the stream.
    pub fn never() -> Self {
        Self { idle_time: None, max_age: None, max_live: None, sweep_period: None }
    }

    /// Azzopardi's periodic sweep. The paper gives neither period: here a daily sweep freezes
    /// clusters that have been idle for a week. The default limit on live documents still holds.
    pub fn paper() -> Self {
        Self { max_age: None, sweep_period: Some(DAY), ..Self::default() }
    }

    /// The default limits, to be changed.
    pub fn builder() -> FreezeLimitsBuilder {
        FreezeLimitsBuilder::default()
    }
}

/// The settings of a [`FreezeLimits`], not yet checked. `None` lifts a limit.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct FreezeLimitsBuilder(FreezeLimits);

impl FreezeLimitsBuilder {
    /// The limits of [`FreezeLimits::paper`], any of which can then be changed.
    pub fn paper() -> Self {
        Self(FreezeLimits::paper())
    }

    /// How long a cluster stays open without a new document. The default is 7 days.
    pub fn idle_time(mut self, time: impl Into<Option<Duration>>) -> Self {
        self.0.idle_time = time.into();
        self
    }

    /// How long a cluster stays open, however busy it is. The default is 90 days.
    pub fn max_age(mut self, age: impl Into<Option<Duration>>) -> Self {
        self.0.max_age = age.into();
        self
    }

    /// The most documents in open clusters. The default is 1,100,000.
    pub fn max_live(mut self, documents: impl Into<Option<usize>>) -> Self {
        self.0.max_live = documents.into();
        self
    }

    /// Checks the settings.
    ///
    /// # Errors
    /// If a time is under a second, or the most documents is 0.
    pub fn build(self) -> Result<FreezeLimits, ConfigError> {
        for (setting, time) in [("idle_time", self.0.idle_time), ("max_age", self.0.max_age)] {
            if let Some(time) = time {
                ConfigError::unless(time.as_secs() > 0, setting, "at least a second", time)?;
            }
        }
        if let Some(documents) = self.0.max_live {
            ConfigError::unless(documents > 0, "max_live", "at least 1", documents)?;
        }
        Ok(self.0)
    }
}

impl FreezePolicy for FreezeLimits {
    fn name(&self) -> String {
        let limit = |value: Option<u64>| value.map_or("none".to_owned(), |value| value.to_string());
        let seconds = |time: Option<Duration>| limit(time.map(|time| time.as_secs()));
        format!(
            "limits(idle={}, age={}, live={}, sweep={})",
            seconds(self.idle_time),
            seconds(self.max_age),
            limit(self.max_live.map(|documents| documents as u64)),
            seconds(self.sweep_period),
        )
    }

    fn idle_time(&self, _size: usize) -> Option<Duration> {
        self.idle_time
    }

    fn max_age(&self) -> Option<Duration> {
        self.max_age
    }

    fn max_live(&self) -> Option<usize> {
        self.max_live
    }

    fn sweep_period(&self) -> Option<Duration> {
        self.sweep_period
    }
}
