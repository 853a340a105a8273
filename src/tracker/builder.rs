//! A tracker's settings.

use super::ledger::Ledger;
use super::storylines::Storylines;
use super::{Preparer, StoryTracker};
use crate::incremental::{FreezePolicy, IncrementalClustererBuilder, JoinPolicy};
use crate::index::Weighting;
use crate::label::LabelClusterer;
use crate::storyline::MemoryLimits;
use crate::text::{Analyzer, Boilerplate};
use crate::{ConfigError, IncrementalClusterer};

/// A month of the densest stream that the default limit on live articles allows.
const FROZEN_IDS: usize = 7_000_000;

/// Chooses the parts of a [`StoryTracker`], then builds one or restores one.
#[derive(Clone, Debug)]
#[must_use]
pub struct StoryTrackerBuilder {
    analyzer: Analyzer,
    clusterer: IncrementalClustererBuilder,
    labeler: Option<LabelClusterer>,
    max_frozen_ids: usize,
    storylines: Option<MemoryLimits>,
    first_story_id: u64,
    first_change_number: u64,
}

impl Default for StoryTrackerBuilder {
    fn default() -> Self {
        Self {
            analyzer: Analyzer::new(),
            clusterer: IncrementalClustererBuilder::default(),
            labeler: None,
            max_frozen_ids: FROZEN_IDS,
            storylines: Some(MemoryLimits::default()),
            first_story_id: 1,
            first_change_number: 1,
        }
    }
}

impl StoryTrackerBuilder {
    /// How broad a story is, from 0 (single events) to 1 (running stories). The default is 0.5.
    pub fn granularity(self, granularity: f32) -> Self {
        Self { clusterer: self.clusterer.granularity(granularity), ..self }
    }

    /// How text becomes terms. The default is [`Analyzer::new`].
    pub fn analyzer(self, analyzer: Analyzer) -> Self {
        Self { analyzer, ..self }
    }

    /// How terms are weighted.
    pub fn weighting(self, weighting: impl Weighting + 'static) -> Self {
        Self { clusterer: self.clusterer.weighting(weighting), ..self }
    }

    /// Which story an article joins. It replaces any [`granularity`](Self::granularity).
    pub fn join_policy(self, policy: impl JoinPolicy + 'static) -> Self {
        Self { clusterer: self.clusterer.join_policy(policy), ..self }
    }

    /// When a story is over. The default is
    /// [`FreezeLimits::default`](crate::incremental::FreezeLimits).
    pub fn freeze_policy(self, policy: impl FreezePolicy + 'static) -> Self {
        Self { clusterer: self.clusterer.freeze_policy(policy), ..self }
    }

    /// Replaces all of the clusterer's settings, those set above included. Its warm-up is ignored,
    /// as a tracker places each article at once.
    pub fn clusterer(self, clusterer: IncrementalClustererBuilder) -> Self {
        Self { clusterer, ..self }
    }

    /// What finds keywords and topics, for instance one that blocks some phrases. The default has
    /// the tracker's analyser.
    pub fn labeler(self, labeler: LabelClusterer) -> Self {
        Self { labeler: Some(labeler), ..self }
    }

    /// The most ids of frozen articles and merged stories that are remembered, at about 100 bytes
    /// each. They go after 35 days, unless they are added again. The default is 7,000,000.
    pub fn max_frozen_ids(self, max_frozen_ids: usize) -> Self {
        Self { max_frozen_ids, ..self }
    }

    /// How long frozen stories are remembered for storylines and search, and how many. The default
    /// is a year and 1,000,000. With `None`, nothing is remembered, and each story is alone in its
    /// storyline. Stories are the same either way.
    pub fn storylines(self, memory: impl Into<Option<MemoryLimits>>) -> Self {
        Self { storylines: memory.into(), ..self }
    }

    /// The id of the first story, for a tracker that takes over from another. The default is 1.
    /// A snapshot has its own.
    pub fn first_story_id(self, first_story_id: u64) -> Self {
        Self { first_story_id, ..self }
    }

    /// The number of the first change, for a tracker that takes over from another. The default is
    /// 1. A snapshot has its own.
    pub fn first_change_number(self, first_change_number: u64) -> Self {
        Self { first_change_number, ..self }
    }

    /// Checks the settings, and makes an empty tracker.
    ///
    /// # Errors
    /// If a setting is out of its range.
    pub fn build(self) -> Result<StoryTracker, ConfigError> {
        for (setting, first) in [
            ("first_story_id", self.first_story_id),
            ("first_change_number", self.first_change_number),
        ] {
            ConfigError::unless((1..1 << 62).contains(&first), setting, "in 1..2^62", first)?;
        }
        let clusterer = self.clusterer.clone().warm_up(0).build()?;
        let default = || LabelClusterer::builder().analyzer(self.analyzer.clone()).build();
        let labeler = self.labeler.clone().map_or_else(default, Ok)?;
        Ok(self.assemble(clusterer, labeler))
    }

    pub(super) fn assemble(
        self,
        mut clusterer: IncrementalClusterer,
        labeler: LabelClusterer,
    ) -> StoryTracker {
        clusterer.state.store.next_cluster = self.first_story_id;
        let mut ledger = Ledger::default();
        ledger.last_change = self.first_change_number - 1;
        StoryTracker {
            preparer: Preparer::new(self.analyzer),
            spare_preparers: Default::default(),
            boilerplate: Boilerplate::new(),
            clusterer,
            ledger,
            storylines: Storylines::new(self.storylines),
            labeler,
            first_story_id: self.first_story_id,
            restored: None,
            max_frozen_ids: self.max_frozen_ids,
        }
    }
}
