//! Links stories into storylines over months, from a small [`Signature`] of each.
//!
//! A storyline is the running story that single stories are episodes of, such as a trial, a war or
//! an election. A [`StoryTracker`](crate::StoryTracker) does all of this by itself. Use a
//! [`StorylineLinker`] directly if your stories come from elsewhere.
//!
//! ```
//! use newsclust::storyline::{Signature, StorylineLinker};
//! use newsclust::text::Analyzer;
//! use newsclust::{GlobalIndex, Timestamp};
//!
//! let (mut analyzer, mut index) = (Analyzer::new(), GlobalIndex::new());
//! let mut linker = StorylineLinker::new();
//! for (story, day, title) in [
//!     (1, 0, "Curator Ilse Varn arrested over Tarnwick museum theft"),
//!     (2, 30, "Central bank holds interest rates"),
//!     (3, 120, "Ilse Varn found guilty of Tarnwick museum theft"),
//! ] {
//!     let document = analyzer.analyze(title, "", None)?;
//!     index.add(&document);
//!     let time = Timestamp::from_unix_seconds(day * 86_400);
//!     linker.add(story, &Signature::of(&document, &index), Some(time))?;
//! }
//! assert_eq!(linker.follows(3), Some(1));
//! assert_eq!(linker.storyline_of(3), linker.storyline_of(1));
//! assert_ne!(linker.storyline_of(2), linker.storyline_of(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod candidates;
mod edit;
mod event;
pub(crate) mod index;
mod linker;
pub(crate) mod memory;
mod model;
mod overlap;
mod signature;
pub(crate) mod sounds;
pub(crate) mod store;
pub(crate) mod summary;

pub use event::{Event, LinkError, StorylineId};
pub use linker::StorylineLinker;
pub use memory::MemoryLimits;
pub use signature::Signature;
