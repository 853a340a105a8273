//! Stories and their articles.

use newsclust::tracker::{self, StoryArticle};
use pyo3::prelude::*;
use pyo3::types::PyDateTime;

use super::datetime;
use crate::shared::Shared;

/// What a tracker keeps of an article.
#[pyclass(frozen, eq, module = "newsclust")]
#[derive(Clone, PartialEq)]
pub struct Article(pub StoryArticle);

#[pymethods]
impl Article {
    /// Its id.
    #[getter]
    fn id(&self) -> &str {
        self.0.id()
    }

    /// Its headline as plain text or, if it has none, the start of its body.
    #[getter]
    fn title(&self) -> &str {
        self.0.title()
    }

    /// The title without what a desk put around it, such as "UPDATE 2-".
    #[getter]
    fn headline(&self) -> &str {
        self.0.headline()
    }

    /// The tags that it was added with.
    #[getter]
    fn tags(&self) -> Vec<&str> {
        self.0.tags().collect()
    }

    /// Its publisher.
    #[getter]
    fn source(&self) -> Option<&str> {
        self.0.source()
    }

    /// Where it can be read.
    #[getter]
    fn url(&self) -> Option<&str> {
        self.0.url()
    }

    /// When it was published, in UTC.
    #[getter]
    fn time<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyDateTime>> {
        datetime(py, self.0.published())
    }

    /// The code of its language, as given or detected.
    #[getter]
    fn lang(&self) -> String {
        self.0.language().to_string()
    }

    /// The id of the article that it is a copy of.
    #[getter]
    fn copy_of(&self) -> Option<&str> {
        self.0.copy_of()
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        super::repr(slf, &["id", "title", "source"])
    }
}

/// The articles that report one event, as they stood when the story was asked for or froze.
#[pyclass(frozen, module = "newsclust")]
pub struct Story {
    pub story: tracker::Story,
    tracker: Shared,
}

impl Story {
    pub fn new(story: tracker::Story, tracker: &Shared) -> Self {
        Self { story, tracker: tracker.clone() }
    }

    pub fn all(stories: Vec<tracker::Story>, tracker: &Shared) -> Vec<Self> {
        stories.into_iter().map(|story| Self::new(story, tracker)).collect()
    }
}

#[pymethods]
impl Story {
    /// Its id, which the tracker never uses again.
    #[getter]
    fn id(&self) -> u64 {
        self.story.id().get()
    }

    /// The headline that stands for it.
    #[getter]
    fn title(&self) -> &str {
        self.story.title()
    }

    /// The article that the title came from.
    #[getter]
    fn title_article(&self) -> Article {
        Article(self.story.title_article().clone())
    }

    /// Whether an editor fixed the title.
    #[getter]
    fn is_title_pinned(&self) -> bool {
        self.story.is_title_pinned()
    }

    /// The report that was published first.
    #[getter]
    fn first_report(&self) -> Article {
        Article(self.story.first_report().clone())
    }

    /// What `top` ranks by. It does not change as time passes, so a database can sort by it.
    #[getter]
    fn score(&self) -> f64 {
        self.story.score()
    }

    /// The codes of its articles' languages, the commonest first.
    #[getter]
    fn languages(&self) -> Vec<String> {
        language_codes(&self.story)
    }

    /// Up to `count` reports to show under the title, most typical first.
    #[pyo3(signature = (count = 3))]
    fn samples(&self, count: usize) -> Vec<Article> {
        self.story.samples(count).into_iter().cloned().map(Article).collect()
    }

    /// The reports in order of arrival, each followed by its copies.
    #[getter]
    fn articles(&self) -> Vec<Article> {
        self.story.articles().iter().cloned().map(Article).collect()
    }

    /// Each publisher that carried it.
    #[getter]
    fn sources(&self) -> Vec<&str> {
        self.story.sources()
    }

    /// How many publishers have a report that is not a copy.
    #[getter]
    fn independent_sources(&self) -> usize {
        self.story.independent_source_count()
    }

    /// The earliest date of its articles, in UTC.
    #[getter]
    fn first_time<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyDateTime>> {
        datetime(py, self.story.first_time())
    }

    /// The latest date of its articles, in UTC.
    #[getter]
    fn last_time<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyDateTime>> {
        datetime(py, self.story.last_time())
    }

    /// Up to `count` phrases from its headlines, best first.
    #[pyo3(signature = (count = 5))]
    fn keywords(&self, py: Python<'_>, count: usize) -> PyResult<Vec<String>> {
        self.tracker.read(py, |tracker| tracker.keywords(&self.story, count))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.story == other.story
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (id, title) = (self.id(), self.title().into_pyobject(py)?.repr()?);
        let articles = self.story.articles().len();
        Ok(format!(
            "<Story {id}: {title}, {articles} article{}>",
            if articles == 1 { "" } else { "s" }
        ))
    }
}

pub fn language_codes(story: &tracker::Story) -> Vec<String> {
    story.languages().iter().map(ToString::to_string).collect()
}
