//! A story as a page shows it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::StoryArticle;
use super::url::publisher;
use crate::Timestamp;
use crate::incremental::ClusterId;
use crate::incremental::lifetime::Trust;
use crate::tables::Serial;

/// A story's id. A tracker counts them up from 1 and never uses one twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[repr(Rust, packed)]
pub struct StoryId(u64);

impl StoryId {
    /// The id with this number, as read back from a database or a link.
    pub const fn new(number: u64) -> Self {
        Self(number)
    }

    /// The number itself.
    pub const fn get(self) -> u64 {
        self.0
    }
}

/// Each story is the cluster of the same number.
impl From<ClusterId> for StoryId {
    fn from(cluster: ClusterId) -> Self {
        Self(cluster.0)
    }
}

impl From<StoryId> for ClusterId {
    fn from(story: StoryId) -> Self {
        Self(story.0)
    }
}

impl Serial for StoryId {
    fn number(self) -> u64 {
        self.0
    }

    fn numbered(number: u64) -> Self {
        Self(number)
    }
}

impl fmt::Display for StoryId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

/// The articles that report one event, as they stood when the story was asked for or frozen.
///
/// It borrows nothing from the tracker. Its keywords come from
/// [`StoryTracker::keywords`](super::StoryTracker::keywords).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Story {
    id: StoryId,
    title: String,
    first_time: Option<Timestamp>,
    last_time: Option<Timestamp>,
    articles: Vec<StoryArticle>,
}

impl Story {
    pub(super) fn new(
        id: StoryId,
        title: String,
        articles: Vec<StoryArticle>,
        trust: Trust<'_>,
    ) -> Self {
        let (first_time, last_time) =
            trust.span(articles.iter().filter_map(StoryArticle::published)).unzip();
        Self { id, title, first_time, last_time, articles }
    }

    /// The story's id.
    pub fn id(&self) -> StoryId {
        self.id
    }

    /// The title of a central report. It changes only when another is clearly better.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The earliest date of its articles, leaving out any that is plainly wrong.
    pub fn first_time(&self) -> Option<Timestamp> {
        self.first_time
    }

    /// The latest date of its articles, leaving out any that lies in the stream's future.
    pub fn last_time(&self) -> Option<Timestamp> {
        self.last_time
    }

    /// Every article: the reports in order of arrival, each followed by its copies.
    pub fn articles(&self) -> &[StoryArticle] {
        &self.articles
    }

    /// Each report, with its copies.
    pub fn reports(&self) -> impl Iterator<Item = (&StoryArticle, &[StoryArticle])> {
        self.articles.chunk_by(|_, next| next.copy_of().is_some()).filter_map(<[_]>::split_first)
    }

    /// One name for each publisher that carried the story, in the order of its articles.
    pub fn sources(&self) -> Vec<&str> {
        distinct_sources(self.articles.iter())
    }

    /// How many publishers carried the story, even as a copy.
    pub fn source_count(&self) -> usize {
        self.sources().len()
    }

    /// How many publishers have a report that is not a copy. A report with no source counts as a
    /// publisher of its own.
    pub fn independent_source_count(&self) -> usize {
        let reports = || self.reports().map(|(report, _)| report);
        let unnamed = reports().filter(|report| report.source().is_none()).count();
        unnamed + distinct_sources(reports()).len()
    }
}

fn distinct_sources<'a>(articles: impl Iterator<Item = &'a StoryArticle>) -> Vec<&'a str> {
    let mut seen = hashbrown::HashSet::new();
    let sources = articles.filter_map(StoryArticle::source);
    sources.filter(|source| seen.insert(publisher(source))).collect()
}
