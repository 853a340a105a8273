//! The calls that change the tracker. New ones and replayed ones take the same path.

use anyhow::{Context, Result};
use newsclust::Timestamp;
use newsclust::tracker::{Article, Change, Prepared, Preparer, StoryId, StoryTracker};
use serde::Deserialize;

/// A call, such as `{"remove": "a1"}`. `A` is an [`Article`] at first, and then a [`Prepared`].
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Call<A> {
    Add(A),
    Remove(String),
    Detach(String),
    Split(Vec<String>),
    PinTitle { article: String, wording: Option<String> },
    UnpinTitle(StoryId),
    Merge { from: StoryId, into: StoryId },
    Forget(StoryId),
    Advance(Timestamp),
}

/// A call whose slow part, the analysis of text, is done.
pub struct PreparedCall {
    pub call: Call<Prepared>,
    /// The call as it arrived, for the log.
    pub json: String,
}

impl PreparedCall {
    pub fn new(json: String, preparer: &mut Preparer) -> Result<Self> {
        let call = match serde_json::from_str::<Call<Article>>(&json).context("not a call")? {
            Call::Add(article) => Call::Add(preparer.prepare(article)?),
            Call::Remove(article) => Call::Remove(article),
            Call::Detach(article) => Call::Detach(article),
            Call::Split(articles) => Call::Split(articles),
            Call::PinTitle { article, wording } => Call::PinTitle { article, wording },
            Call::UnpinTitle(story) => Call::UnpinTitle(story),
            Call::Merge { from, into } => Call::Merge { from, into },
            Call::Forget(story) => Call::Forget(story),
            Call::Advance(now) => Call::Advance(now),
        };
        Ok(Self { call, json })
    }
}

impl Call<Prepared> {
    /// A call that the tracker refuses leaves it as it was.
    pub fn apply(self, tracker: &mut StoryTracker) -> Result<Vec<Change>> {
        Ok(match self {
            Self::Add(article) => tracker.insert(article)?.into_changes(),
            Self::Remove(article) => tracker.remove(&article)?,
            Self::Detach(article) => tracker.detach(&article)?,
            Self::Split(articles) => tracker.split(&articles)?,
            Self::PinTitle { article, wording } => {
                tracker.pin_title(&article, wording.as_deref())?
            }
            Self::UnpinTitle(story) => tracker.unpin_title(story)?,
            Self::Merge { from, into } => tracker.merge(from, into)?,
            Self::Forget(story) => tracker.forget(story)?,
            Self::Advance(now) => tracker.advance(now),
        })
    }
}
