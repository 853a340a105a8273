//! The questions that can be asked of all of a tracker's articles, or of some.

use std::cell::RefCell;

use newsclust::Language;
use newsclust::storyline::StorylineId;
use newsclust::tracker::{self, StoryArticle, StoryId};
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use crate::errors::bad_value;
use crate::input::Time;
use crate::links::Links;
use crate::results::{Article, Episode, Gain, Story, Storyline};
use crate::shared::Shared;
use crate::table::Table;

/// A tracker's stories, drawn only from the articles that pass a filter.
///
/// `StoryTracker.view` makes one. A tracker is itself the view of all its articles.
#[pyclass(frozen, subclass, module = "newsclust")]
pub struct View {
    pub tracker: Shared,
    pub filter: Option<Py<PyAny>>,
    pub languages: Vec<Language>,
}

/// A Python function as the library's filter. After it has raised, no more articles pass.
struct Filter<'a> {
    function: Option<&'a Py<PyAny>>,
    error: RefCell<Option<PyErr>>,
}

impl Filter<'_> {
    fn passes(&self, article: &StoryArticle) -> bool {
        let Some(function) = self.function else { return true };
        let call =
            |py: Python<'_>| function.bind(py).call1((Article(article.clone()),))?.is_truthy();
        let mut error = self.error.borrow_mut();
        error.is_none()
            && Python::attach(call).map_err(|raised| *error = Some(raised)).unwrap_or(false)
    }
}

/// Asks the library's view or, with no filter, its tracker. The two have the same methods.
macro_rules! ask {
    ($view:expr, $py:expr, |$it:ident| $question:expr) => {
        $view.tracker.read($py, |$it| {
            if $view.filter.is_none() && $view.languages.is_empty() {
                return Ok($question);
            }
            let filter = Filter { function: $view.filter.as_ref(), error: RefCell::new(None) };
            let $it = $it.view(|article| filter.passes(article)).prefer_languages(&$view.languages);
            let answer = $question;
            filter.error.take().map_or(Ok(answer), Err)
        })?
    };
}

#[pymethods]
impl View {
    /// The live story with this id, or the one that it was merged into, or `None`.
    fn story(&self, py: Python<'_>, id: u64) -> PyResult<Option<Story>> {
        let story = ask!(self, py, |it| it.story(StoryId::new(id)))?;
        Ok(story.map(|story| Story::new(story, &self.tracker)))
    }

    /// Every live story, oldest first.
    fn stories(&self, py: Python<'_>) -> PyResult<Vec<Story>> {
        Ok(Story::all(ask!(self, py, |it| Vec::from_iter(it.stories()))?, &self.tracker))
    }

    /// The top stories, by how many publishers have reported them lately, or `since` a time.
    #[pyo3(signature = (count = 10, *, since = None))]
    fn top(&self, py: Python<'_>, count: usize, since: Option<Time>) -> PyResult<Vec<Story>> {
        Ok(Story::all(self.ranked(py, count, since)?, &self.tracker))
    }

    /// Up to `limit` live or remembered stories that have all of these words, latest first.
    #[pyo3(signature = (words, limit = 10))]
    fn search(&self, py: Python<'_>, words: &str, limit: usize) -> PyResult<Vec<Episode>> {
        let found = ask!(self, py, |it| it.search(words, limit))?.map_err(bad_value)?;
        Ok(found.into_iter().map(Episode::from).collect())
    }

    /// The live stories that gained independent reports after a change, most new sources first.
    ///
    /// Note the tracker's `last_change_number` each time that you ask, and pass it the next time.
    #[pyo3(signature = (change_number, count = 10))]
    fn gained_since(
        &self,
        py: Python<'_>,
        change_number: u64,
        count: usize,
    ) -> PyResult<Vec<Gain>> {
        let gains = ask!(self, py, |it| it.gained_since(change_number, count))?;
        Ok(gains.into_iter().map(Gain::from).collect())
    }

    /// A live or remembered story in brief, with its storyline and the story that it follows.
    fn episode(&self, py: Python<'_>, story: u64) -> PyResult<Option<Episode>> {
        Ok(ask!(self, py, |it| it.episode(StoryId::new(story)))?.map(Episode::from))
    }

    /// The storyline with this id, or the one that it was merged into, or `None`.
    fn storyline(&self, py: Python<'_>, id: u64) -> PyResult<Option<Storyline>> {
        Ok(ask!(self, py, |it| it.storyline(StorylineId::new(id)))?.map(Storyline::from))
    }

    /// The storylines with the most stories, largest first. Each has at least two.
    #[pyo3(signature = (count = 10))]
    fn top_storylines(&self, py: Python<'_>, count: usize) -> PyResult<Vec<Storyline>> {
        let storylines = ask!(self, py, |it| it.top_storylines(count))?;
        Ok(storylines.into_iter().map(Storyline::from).collect())
    }

    /// The live stories as a pandas DataFrame, top first, with a row for each story or article.
    #[pyo3(signature = (per = "story"))]
    fn to_pandas<'py>(&self, py: Python<'py>, per: &str) -> PyResult<Bound<'py, PyAny>> {
        self.table(py, per)?.into_frame("to_pandas")
    }

    /// The live stories as a polars DataFrame, top first, with a row for each story or article.
    #[pyo3(signature = (per = "story"))]
    fn to_polars<'py>(&self, py: Python<'py>, per: &str) -> PyResult<Bound<'py, PyAny>> {
        self.table(py, per)?.into_frame("to_polars")
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let languages = Vec::from_iter(self.languages.iter().map(Language::as_str));
        let filter = self.filter.as_ref().into_pyobject(py)?.repr()?;
        Ok(format!("<View: passes={filter}, languages={languages:?}>"))
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.filter)
    }
}

impl View {
    fn ranked(
        &self,
        py: Python<'_>,
        count: usize,
        since: Option<Time>,
    ) -> PyResult<Vec<tracker::Story>> {
        ask!(self, py, |it| match &since {
            Some(since) => it.top_since(since.0, count),
            None => it.top(count),
        })
    }

    fn table<'py>(&self, py: Python<'py>, per: &str) -> PyResult<Table<'py>> {
        Table::new(py, &self.tracker, &self.ranked(py, usize::MAX, None)?, &Links::default(), per)
    }
}
