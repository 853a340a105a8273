//! Stories as the columns of a data frame.

use std::iter::{repeat, repeat_n};

use newsclust::Timestamp;
use newsclust::tracker::Story;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::bad_value;
use crate::interrupt::Signals;
use crate::links::Links;
use crate::results::language_codes;
use crate::shared::Shared;

const KEYWORDS: usize = 5;

/// From each column's name to its kind and its values. `_frames.py` knows the kinds.
pub struct Table<'py>(Bound<'py, PyDict>);

impl<'py> Table<'py> {
    pub fn new(
        py: Python<'py>,
        tracker: &Shared,
        stories: &[Story],
        links: &Links,
        per: &str,
    ) -> PyResult<Self> {
        let storylines = tracker.read(py, |tracker| {
            Vec::from_iter(stories.iter().map(|story| links.storyline(story.id(), tracker).get()))
        })?;
        let table = Self(PyDict::new(py));
        match per {
            "story" => table.add_stories(tracker, stories, storylines)?,
            "article" => table.add_articles(stories, storylines)?,
            _ => return Err(bad_value(format!("per must be 'story' or 'article', got {per:?}"))),
        }
        Ok(table)
    }

    /// `function` is one of `_frames.py`.
    pub fn into_frame(self, function: &str) -> PyResult<Bound<'py, PyAny>> {
        self.0.py().import("newsclust._frames")?.call_method1(function, (self.0,))
    }

    fn add_stories(
        &self,
        tracker: &Shared,
        stories: &[Story],
        storylines: Vec<u64>,
    ) -> PyResult<()> {
        let keywords = tracker.read(self.0.py(), |tracker| {
            let mut signals = Signals::new();
            let of_story = |story| signals.check().map(|()| tracker.keywords(story, KEYWORDS));
            stories.iter().map(of_story).collect::<PyResult<Vec<_>>>()
        })??;
        let each = || stories.iter();
        self.add("story", "int", each().map(|it| it.id().get()))?;
        self.add("title", "text", each().map(Story::title))?;
        self.add("keywords", "texts", keywords)?;
        self.add("first_time", "time", each().map(|it| seconds(it.first_time())))?;
        self.add("last_time", "time", each().map(|it| seconds(it.last_time())))?;
        self.add("articles", "int", each().map(|it| it.articles().len()))?;
        self.add("sources", "int", each().map(Story::source_count))?;
        self.add("independent_sources", "int", each().map(Story::independent_source_count))?;
        self.add("copies", "int", each().map(|it| it.articles().len() - it.reports().count()))?;
        self.add("first_source", "text", each().map(|it| it.first_report().source()))?;
        self.add("url", "text", each().map(|it| it.title_article().url()))?;
        self.add("languages", "texts", each().map(language_codes))?;
        self.add("storyline", "int", storylines)
    }

    fn add_articles(&self, stories: &[Story], storylines: Vec<u64>) -> PyResult<()> {
        let pairs = || stories.iter().flat_map(|it| repeat(it).zip(it.articles()));
        let articles = || pairs().map(|(_, article)| article);
        self.add("id", "text", articles().map(|it| it.id()))?;
        self.add("story", "int", pairs().map(|(story, _)| story.id().get()))?;
        self.add("story_title", "text", pairs().map(|(story, _)| story.title()))?;
        self.add("title", "text", articles().map(|it| it.title()))?;
        self.add("time", "time", articles().map(|it| seconds(it.published())))?;
        self.add("source", "text", articles().map(|it| it.source()))?;
        self.add("url", "text", articles().map(|it| it.url()))?;
        self.add("lang", "text", articles().map(|it| it.language().to_string()))?;
        self.add("copy_of", "text", articles().map(|it| it.copy_of()))?;
        let for_each_article = |(story, id): (&Story, u64)| repeat_n(id, story.articles().len());
        self.add("storyline", "int", stories.iter().zip(storylines).flat_map(for_each_article))
    }

    fn add<T: IntoPyObject<'py>>(
        &self,
        name: &str,
        kind: &str,
        values: impl IntoIterator<Item = T>,
    ) -> PyResult<()> {
        self.0.set_item(name, (kind, Vec::from_iter(values)))
    }
}

fn seconds(time: Option<Timestamp>) -> Option<i64> {
    time.map(Timestamp::unix_seconds)
}
