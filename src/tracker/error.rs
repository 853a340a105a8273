//! Why a tracker refuses a call. A refused call changes nothing.

use thiserror::Error;

use super::{MAX_FIELD_BYTES, MAX_TAG_BYTES, MAX_TAGS, StoryId};
use crate::ConfigError;
use crate::incremental::{EmbeddingError, InsertError};
use crate::text::TextError;

/// An article was refused.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum AddError {
    /// Its id is the empty string.
    #[error("an article's id must not be empty")]
    EmptyId,
    /// Its id, source or URL is longer than [`MAX_FIELD_BYTES`].
    #[error("an article's {field} must be at most {MAX_FIELD_BYTES} bytes, got {bytes}")]
    FieldTooLong {
        /// `id`, `source` or `url`.
        field: &'static str,
        /// Its length.
        bytes: usize,
    },
    /// It has more than [`MAX_TAGS`] tags, or one that is empty, longer than [`MAX_TAG_BYTES`] or
    /// more than one line.
    #[error(
        "an article may have {MAX_TAGS} tags, each one line of 1 to {MAX_TAG_BYTES} bytes, but its tag at index {position} is not such a tag"
    )]
    Tag {
        /// Where the first refused tag is, from 0.
        position: usize,
    },
    /// Its text was refused.
    #[error(transparent)]
    Text(#[from] TextError),
    /// Its embedding was refused.
    #[error(transparent)]
    Embedding(#[from] EmbeddingError),
    /// It was prepared with other analysis settings, so its terms would match nothing.
    #[error(
        "the article was prepared by analyser {found:016x}, but this tracker's is {expected:016x}"
    )]
    OtherAnalyzer {
        /// The fingerprint of the tracker's analyser.
        expected: u64,
        /// The fingerprint of the preparer's.
        found: u64,
    },
}

impl From<InsertError> for AddError {
    fn from(error: InsertError) -> Self {
        match error {
            InsertError::Embedding(error) => Self::Embedding(error),
            InsertError::OtherAnalyzer { expected, found } => {
                Self::OtherAnalyzer { expected, found }
            }
        }
    }
}

/// An edit was refused.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum EditError {
    /// The article was never added, was removed, or froze so long ago that it is forgotten.
    #[error("there is no article {id:?}")]
    UnknownArticle {
        /// The id that was given.
        id: String,
    },
    /// The story was never begun, is deleted, or froze so long ago that it is forgotten.
    #[error("story {story} is neither live nor remembered")]
    UnknownStory {
        /// The id that was given.
        story: StoryId,
    },
    /// The article's story is frozen, and is now the caller's to edit.
    #[error("article {id:?} is in story {story}, which is frozen")]
    Frozen {
        /// The id that was given.
        id: String,
        /// Its story.
        story: StoryId,
    },
    /// The story is frozen or deleted, or never existed.
    #[error("story {story} is not live")]
    NotLive {
        /// The id that was given.
        story: StoryId,
    },
    /// The id cannot be inherited: it is not below the tracker's first, or already has an heir.
    #[error("story id {story} is in use by this tracker")]
    InUse {
        /// The id that was given.
        story: StoryId,
    },
}

/// A snapshot could not be restored.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum SnapshotError {
    /// The bytes do not start as a snapshot does.
    #[error("this is not a newsclust snapshot")]
    NotASnapshot,
    /// It is from a later release, in a format that this one cannot read.
    #[error("the snapshot is in format {found}, but this version reads formats up to {supported}")]
    Version {
        /// The snapshot's format.
        found: u32,
        /// This version's newest format.
        supported: u32,
    },
    /// It ends early.
    #[error("the snapshot is truncated: expected {expected} bytes, got {found}")]
    Truncated {
        /// The length that it should have, as far as can be told.
        expected: u64,
        /// Its length.
        found: u64,
    },
    /// Its checksum is wrong, or it does not describe a tracker.
    #[error("the snapshot is corrupt: {reason}")]
    Corrupt {
        /// What is wrong.
        reason: &'static str,
    },
    /// One of the builder's settings is wrong.
    #[error(transparent)]
    Config(#[from] ConfigError),
}
