//! Running stories and their episodes.

use std::convert::Infallible;

use newsclust::Timestamp;
use newsclust::tracker::{self, StoryId};
use pyo3::prelude::*;

use super::records::record;
use super::{Article, datetime};

/// A field that Python sees as a `datetime` or `None`.
#[derive(Clone, PartialEq)]
pub struct Moment(Option<Timestamp>);

impl<'py> IntoPyObject<'py> for Moment {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = Infallible;

    fn into_pyobject(self, py: Python<'py>) -> Result<Self::Output, Infallible> {
        datetime(py, self.0).into_pyobject(py)
    }
}

record! {
    /// A story in brief, whether it is live or only remembered, with its place in its storyline.
    Episode {
        /// The story's id.
        story: u64,
        /// Its storyline's id.
        storyline: u64,
        /// The id of the earlier story that it follows, if there is a good one.
        follows: Option<u64>,
        /// Its title, which is empty after a takedown.
        title: String,
        /// The article that the title is from, unless that was taken down.
        title_article: Option<Article>,
        /// The earliest date of its articles, in UTC.
        first_time: Moment,
        /// The latest date of its articles, in UTC.
        last_time: Moment,
        /// How many articles it has, copies included.
        articles: usize,
        /// How many publishers have a report that is not a copy.
        independent_sources: usize,
        /// Whether it can still change.
        is_live: bool,
    }
}

impl From<tracker::Episode> for Episode {
    fn from(episode: tracker::Episode) -> Self {
        Self {
            story: episode.story.get(),
            storyline: episode.storyline.get(),
            follows: episode.follows.map(StoryId::get),
            title: episode.title,
            title_article: episode.title_article.map(Article),
            first_time: Moment(episode.first_time),
            last_time: Moment(episode.last_time),
            articles: episode.articles,
            independent_sources: episode.independent_sources,
            is_live: episode.is_live,
        }
    }
}

/// A running story, such as a trial, a war or an election.
#[pyclass(frozen, eq, get_all, module = "newsclust")]
#[derive(PartialEq)]
pub struct Storyline {
    /// Its id.
    id: u64,
    /// Phrases that its titles share. Unlike the id, it changes as the storyline grows.
    name: String,
    /// Its stories, in time order.
    episodes: Vec<Episode>,
}

#[pymethods]
impl Storyline {
    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let name = self.name.as_str().into_pyobject(py)?.repr()?;
        Ok(format!("<Storyline {}: {name}, episodes: {}>", self.id, self.episodes.len()))
    }
}

impl From<tracker::Storyline> for Storyline {
    fn from(line: tracker::Storyline) -> Self {
        let episodes = line.episodes.into_iter().map(Episode::from).collect();
        Self { id: line.id.get(), name: line.name, episodes }
    }
}
