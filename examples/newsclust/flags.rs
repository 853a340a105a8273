//! The flags that several subcommands share.

use std::num::NonZeroUsize;
use std::thread;
use std::time::SystemTime;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use newsclust::Timestamp;
use newsclust::text::Analyzer;
use newsclust::tracker::{StoryTracker, StoryTrackerBuilder};

use crate::intake::dates;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Preset {
    /// What works best
    Default,
    /// The published method, for comparison
    Paper,
}

impl Preset {
    pub fn analyzer(self) -> Analyzer {
        match self {
            Self::Default => Analyzer::new(),
            Self::Paper => Analyzer::paper(),
        }
    }
}

#[derive(Args)]
pub struct ThreadFlags {
    /// How many threads read and analyse; the results are the same [default: the cores, up to 4]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl ThreadFlags {
    pub fn count(&self) -> NonZeroUsize {
        // Articles are placed one at a time, and that is the limit beyond a few threads.
        const USEFUL: NonZeroUsize = NonZeroUsize::new(4).unwrap();
        let cores = || thread::available_parallelism().unwrap_or(NonZeroUsize::MIN).min(USEFUL);
        self.threads.unwrap_or_else(cores)
    }
}

/// How articles are grouped into stories.
#[derive(Args)]
pub struct StoryFlags {
    /// Which method to use
    #[arg(long, default_value = "default")]
    pub preset: Preset,
    /// How broad a story is, from 0 (single events) to 1 (running stories) [default: 0.5]
    #[arg(long, value_name = "0..1", allow_negative_numbers = true)]
    granularity: Option<f32>,
    /// The real time. Articles dated after it freeze no story [default: the system clock]
    #[arg(long, value_name = "TIME", value_parser = |text: &str| dates::period(text).map(|it| it.1))]
    now: Option<Timestamp>,
    #[command(flatten)]
    pub threads: ThreadFlags,
}

impl StoryFlags {
    pub fn check(&self) -> Result<()> {
        ensure!(
            self.preset == Preset::Default || self.granularity.is_none(),
            "--preset paper has a fixed threshold, and cannot be used with --granularity"
        );
        ensure!(
            self.preset == Preset::Default || self.now.is_none(),
            "--preset paper reads no clock, and cannot be used with --now"
        );
        Ok(())
    }

    pub fn now(&self) -> Timestamp {
        self.now.unwrap_or_else(|| SystemTime::now().into())
    }

    /// A new tracker, or the one in a snapshot.
    pub fn tracker(&self, snapshot: Option<&[u8]>) -> Result<StoryTracker> {
        let builder = StoryTracker::builder();
        let builder = self.granularity.into_iter().fold(builder, StoryTrackerBuilder::granularity);
        let mut tracker = match snapshot {
            Some(bytes) => builder.restore(bytes)?,
            None => builder.build()?,
        };
        tracker.limit_present(self.now());
        Ok(tracker)
    }
}

#[derive(Args)]
pub struct EventFlags {
    /// The field that holds each article's true story
    #[arg(long, value_name = "NAME", default_value = "event", help_heading = "Field names")]
    pub event_field: String,
}
