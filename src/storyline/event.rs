//! What a linker reports.

use std::fmt;

use serde::{Deserialize, Serialize};
use thiserror::Error;

/// A storyline's id. It has the number of the story that began it, and is never used twice.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct StorylineId(u64);

impl StorylineId {
    /// The id with this number, as read back from a database or a link.
    pub const fn new(number: u64) -> Self {
        Self(number)
    }

    /// The number itself.
    pub const fn get(self) -> u64 {
        self.0
    }
}

impl fmt::Display for StorylineId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// One thing that happened to the storylines.
///
/// Until an event says otherwise, a story is alone in the storyline that has its own number, and
/// follows nothing. When a story is gone, so are the links to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// A story was put in a storyline, or its link to an earlier story changed.
    Linked {
        /// The story.
        story: u64,
        /// The storyline that it is in.
        storyline: StorylineId,
        /// The earlier story of that storyline that it follows.
        follows: Option<u64>,
    },
    /// Two storylines turned out to be one.
    Merged {
        /// The storyline that is gone.
        from: StorylineId,
        /// The storyline that now has the stories of both.
        into: StorylineId,
    },
    /// A closed story was dropped to stay within the [`MemoryLimits`](super::MemoryLimits).
    Expired {
        /// The story.
        story: u64,
    },
}

/// Why a linker refused a call. Nothing changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum LinkError {
    /// Numbers must increase, because storylines take their ids from them.
    #[error("story {story} must have a higher number than story {last}, which was added before it")]
    OutOfOrder {
        /// The refused number.
        story: u64,
        /// The highest number so far.
        last: u64,
    },
    /// The story was never added, or is gone.
    #[error("story {story} is not known")]
    UnknownStory {
        /// The story.
        story: u64,
    },
}
