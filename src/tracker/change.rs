//! The change feed, and the answer to an `add`.

use serde::{Deserialize, Serialize};

use super::{Story, StoryArticle, StoryId};
use crate::storyline::StorylineId;

/// One step of the change feed. Applying the steps in order gives the tracker's stories.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Change {
    /// Counts up from 1, with no gaps, and carries on after a restore.
    pub number: u64,
    /// What changed.
    pub kind: ChangeKind,
}

/// What a [`Change`] did. Articles are named by the caller's ids.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ChangeKind {
    /// A story began. The next change gives it an article.
    Created {
        /// The new story.
        story: StoryId,
        /// Its first title.
        title: String,
    },
    /// A story gained a new article.
    Added {
        /// The story.
        story: StoryId,
        /// The article, which says what it is a copy of.
        article: StoryArticle,
    },
    /// An article was given again with differences, and stays in its story. Or it has just been
    /// `Unlinked`, and is now a copy of its heir, which was published first.
    Updated {
        /// The story.
        story: StoryId,
        /// The article as it now is.
        article: StoryArticle,
    },
    /// An article is no longer a copy, and no longer has copies.
    Unlinked {
        /// The story.
        story: StoryId,
        /// The article.
        article: String,
        /// If it had copies, the earliest published, which is now the original of the others.
        heir: Option<String>,
    },
    /// An article went to another story. Each of its copies follows in a change of its own.
    Moved {
        /// The article.
        article: String,
        /// The story that it left.
        from: StoryId,
        /// The story that it is now in.
        to: StoryId,
    },
    /// An article was retracted, even from a frozen story, or was rewritten and is about to be added
    /// elsewhere.
    Removed {
        /// The story that it was in.
        story: StoryId,
        /// The article.
        article: String,
    },
    /// One story took over another's articles, if any were left, and its id.
    Merged {
        /// The story that is gone.
        from: StoryId,
        /// The story that `from` now resolves to.
        into: StoryId,
    },
    /// A story has a new title.
    Retitled {
        /// The story.
        story: StoryId,
        /// Its title.
        title: String,
    },
    /// A story is gone, because its last article was removed.
    Deleted {
        /// The story.
        story: StoryId,
    },
    /// A story is over. Its articles will not change again, and have left the tracker.
    Frozen {
        /// All of it.
        story: Story,
    },
    /// A story was put in a storyline, or its link to an earlier story changed. Until then it is
    /// alone in the storyline that has its own number. The story may be frozen.
    Linked {
        /// The story.
        story: StoryId,
        /// The storyline that it is in.
        storyline: StorylineId,
        /// The earlier story that it follows. The link ends when that story is merged away,
        /// deleted, forgotten or expired.
        follows: Option<StoryId>,
    },
    /// One storyline took over another's stories, and its id.
    StorylinesMerged {
        /// The storyline that is gone.
        from: StorylineId,
        /// The storyline that `from` now resolves to.
        into: StorylineId,
    },
    /// A frozen story left the long memory, because of its age or to make room.
    Expired {
        /// The story.
        story: StoryId,
    },
    /// A frozen story was [forgotten](super::StoryTracker::forget) on request.
    Forgotten {
        /// The story.
        story: StoryId,
    },
}

/// What an added article turned out to be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// It began a story.
    Began,
    /// It is a further report of a story, or the original of articles that were fetched before it.
    Report,
    /// It has nearly the text, the address or the long headline of a live article.
    Copy {
        /// The id of the original.
        of: String,
    },
    /// It replaced a live article with the same id.
    Updated,
    /// It replaced a live article with which it shares nothing but the id. If they are two articles,
    /// the ids clash: see [`recognize`](super::StoryTracker::recognize).
    Replaced,
    /// It has been added before, as the present version or an earlier one. Nothing changed.
    Unchanged,
    /// It differs from an article with the same id whose story is frozen. Nothing changed.
    Frozen,
}

/// The answer to [`add`](super::StoryTracker::add).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Update {
    pub(super) story: StoryId,
    pub(super) outcome: Outcome,
    pub(super) junk_body: bool,
    pub(super) changes: Vec<Change>,
}

impl Update {
    /// The story that the article is in.
    pub fn story(&self) -> StoryId {
        self.story
    }

    /// What the article turned out to be.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// Whether the body was junk, such as a paywall notice, so that only the title placed it.
    pub fn junk_body(&self) -> bool {
        self.junk_body
    }

    /// All that changed, in this story and in others.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// The [`changes`](Self::changes), to keep.
    pub fn into_changes(self) -> Vec<Change> {
        self.changes
    }
}
