//! Storylines and their stories, as a page shows them.

use serde::{Deserialize, Serialize};

use crate::Timestamp;
use crate::storyline::StorylineId;
use crate::tracker::{StoryArticle, StoryId};

/// A story in brief, whether it is live or only remembered, with its place in its storyline.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Episode {
    /// The story.
    pub story: StoryId,
    /// The storyline that it is in.
    pub storyline: StorylineId,
    /// The earlier story of that storyline that it follows, if there is a good one.
    pub follows: Option<StoryId>,
    /// Its title, which is empty after a takedown.
    pub title: String,
    /// The article that the title is from, unless that was taken down.
    pub title_article: Option<StoryArticle>,
    /// The earliest date of its articles.
    pub first_time: Option<Timestamp>,
    /// The latest date of its articles.
    pub last_time: Option<Timestamp>,
    /// How many articles it has, copies included.
    pub articles: usize,
    /// How many publishers have a report that is not a copy.
    pub independent_sources: usize,
    /// Whether it can still change.
    pub is_live: bool,
}

/// A running story, such as a trial, a war or an election.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Storyline {
    /// Its id.
    pub id: StorylineId,
    /// Phrases that its titles share or, if they share none, its main story's title. Unlike the
    /// id, it changes as the storyline grows.
    pub name: String,
    /// Its stories, in time order. There is at least one.
    pub episodes: Vec<Episode>,
}
