//! The front door: articles in, stories and a feed of their changes out.
//!
//! ```
//! use newsclust::tracker::{Article, Outcome, StoryTracker};
//!
//! let mut tracker = StoryTracker::new();
//! let first = tracker.add(Article::new("a", "Ferry runs aground off Skarvik harbour"))?;
//! let second = tracker.add(Article::new("b", "Skarvik ferry aground, passengers safe"))?;
//! tracker.add(Article::new("c", "Central bank holds interest rates"))?;
//!
//! assert_eq!((second.story(), second.outcome()), (first.story(), &Outcome::Report));
//! assert_eq!(tracker.top(1)[0].articles().len(), 2);
//! # Ok::<(), newsclust::tracker::AddError>(())
//! ```
//!
//! An article is [prepared](Preparer), stripped of boilerplate, checked for being a repeat or a
//! copy, and given to an [`IncrementalClusterer`]. The clusterer decides where it goes, what merges
//! and what freezes. The tracker applies those events to its ledger, which writes the [`Change`]s.

mod add;
mod article;
mod builder;
mod calibrate;
mod change;
mod copies;
mod edit;
mod error;
mod events;
pub(crate) mod frozen;
mod gains;
pub(crate) mod ledger;
pub(crate) mod marks;
mod prepare;
pub(crate) mod publisher;
mod query;
mod rank;
pub(crate) mod recognition;
pub(crate) mod samples;
mod similar;
pub(crate) mod sketch;
mod story;
pub(crate) mod story_article;
mod story_filter;
pub(crate) mod storylines;
mod title;
mod topics;
pub(crate) mod versions;
mod view;

pub use crate::snapshot::{RecordedStory, Restored};
pub use article::Article;
pub use builder::StoryTrackerBuilder;
pub use calibrate::{CalibrateError, Calibration};
pub use change::{Change, ChangeKind, Outcome, Update};
pub use error::{AddError, EditError, SnapshotError};
pub use gains::Gain;
pub use prepare::{MAX_FIELD_BYTES, MAX_TAG_BYTES, MAX_TAGS, Prepared, Preparer};
pub use query::{StoryExplanation, StoryMatch};
pub use recognition::Recognition;
pub use similar::SimilarStory;
pub use story::{Story, StoryId};
pub use story_article::StoryArticle;
pub use storylines::{Episode, Storyline};
pub use title::MAX_TITLE_BYTES;
pub use topics::Topic;
pub use view::View;

use xxhash_rust::xxh3::xxh3_64;

use crate::IncrementalClusterer;
use crate::label::LabelClusterer;
use crate::pool::Pool;
use crate::text::Boilerplate;
use ledger::Ledger;
use storylines::Storylines;

/// Raise it with any change to the code that can give the same calls other changes.
const BEHAVIOUR: u32 = 6;

/// Turns a stream of articles into stories as they arrive. See the [module](self) for an example.
///
/// The same calls always give the same stories and changes. A call that fails changes nothing.
/// Questions take `&self`, so readers can share a tracker behind an `RwLock`.
#[derive(Clone, Debug)]
pub struct StoryTracker {
    pub(crate) preparer: Preparer,
    /// For questions, which cannot change `preparer`. A new one would have to stem every word.
    spare_preparers: Pool<Preparer>,
    pub(crate) boilerplate: Boilerplate,
    pub(crate) clusterer: IncrementalClusterer,
    pub(crate) ledger: Ledger,
    pub(crate) storylines: Storylines,
    labeler: LabelClusterer,
    pub(crate) first_story_id: u64,
    max_frozen_ids: usize,
    pub(crate) restored: Option<Restored>,
}

impl Default for StoryTracker {
    fn default() -> Self {
        Self::new()
    }
}

impl StoryTracker {
    /// A tracker with the default settings, which need no tuning.
    pub fn new() -> Self {
        Self::builder().assemble(IncrementalClusterer::new(), LabelClusterer::new())
    }

    /// The default settings, to change some or to restore a snapshot.
    pub fn builder() -> StoryTrackerBuilder {
        StoryTrackerBuilder::default()
    }

    /// A handle that analyses articles for this tracker on another thread.
    pub fn preparer(&self) -> Preparer {
        self.preparer.clone()
    }

    fn with_spare_preparer<T>(&self, work: impl FnOnce(&mut Preparer) -> T) -> T {
        self.spare_preparers.lend_or(|| self.preparer(), work)
    }

    /// A hash of the release and of the settings that decide what a call changes. A log of calls
    /// gives the same changes again only under the same id.
    pub fn model_id(&self) -> u64 {
        let (analyzer, settings) = (&self.preparer.analyzer, &self.clusterer.state.settings);
        let memory = (self.max_frozen_ids, self.storylines.limits);
        let release = (env!("CARGO_PKG_VERSION"), BEHAVIOUR);
        xxh3_64(format!("{release:?} {analyzer} {settings:?} {memory:?}").as_bytes())
    }

    /// What the restore found, if this tracker came from a snapshot.
    pub fn restored(&self) -> Option<Restored> {
        self.restored
    }

    /// The number of the last [`Change`], or 0 if there has been none.
    pub fn last_change_number(&self) -> u64 {
        self.ledger.last_change
    }

    /// How many stories are live.
    pub fn story_count(&self) -> usize {
        self.ledger.story_count()
    }

    /// How many articles are in live stories.
    pub fn article_count(&self) -> usize {
        self.ledger.article_count()
    }

    /// The bytes that the tracker holds, leaving out scratch space, the caches of questions and the
    /// allocator's overhead. It reads every live article, so call it now and then rather than after
    /// each `add`.
    pub fn memory_bytes(&self) -> usize {
        self.preparer.analyzer.memory_bytes()
            + self.boilerplate.memory_bytes()
            + self.clusterer.memory_bytes()
            + self.ledger.memory_bytes()
            + self.storylines.memory_bytes()
    }
}
