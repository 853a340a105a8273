//! The front door.

use newsclust::tracker::{self, StoryId};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyDateTime, PyDict, PyTuple};

use crate::batch::{Added, Batch, in_order};
use crate::errors::{EditError, SnapshotError, bad_row, bad_type, bad_value};
use crate::input::{Id, Reading, Time, language};
use crate::intake::identify;
use crate::results::{Change, Explanation, Similar, Story, Topic, Update, changes, datetime};
use crate::settings::{self, tracker_builder};
use crate::shared::Shared;
use crate::view::View;

const RELATED: f32 = tracker::SimilarStory::RELATED;

/// Turns a stream of articles into stories as they arrive. Threads may share it.
///
/// `granularity` runs from 0 (single events) to 1 (running stories), and is 0.5 by default. A story
/// freezes after `idle_days` (7) without news, at `max_age_days` (90), or when more than `max_live`
/// (1,100,000) articles are live; `None` lifts a limit. A frozen story is remembered for
/// `memory_days` (365), for storylines and search; `None` turns storylines off. No keyword holds a
/// phrase of `block`.
#[pyclass(frozen, extends = View, module = "newsclust")]
pub struct StoryTracker {
    shared: Shared,
    /// The keyword arguments that made it, for pickle. A snapshot holds no settings.
    settings: Py<PyDict>,
    is_restored: bool,
}

#[pymethods]
impl StoryTracker {
    #[new]
    #[pyo3(signature = (**settings))]
    fn new(
        py: Python<'_>,
        settings: Option<Bound<'_, PyDict>>,
    ) -> PyResult<PyClassInitializer<Self>> {
        let tracker = tracker_builder(settings.as_ref())?.build().map_err(bad_value)?;
        Ok(Self::wrap(tracker, settings.unwrap_or_else(|| PyDict::new(py)), false))
    }

    /// The tracker in a snapshot, which may come from Rust or the command. Give the settings again.
    #[staticmethod]
    #[pyo3(signature = (snapshot, **settings))]
    fn restore<'py>(
        py: Python<'py>,
        snapshot: PyBackedBytes,
        settings: Option<Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, Self>> {
        let builder = tracker_builder(settings.as_ref())?;
        let tracker = py.detach(|| builder.restore(&snapshot)).map_err(|cause| match cause {
            tracker::SnapshotError::Config(cause) => bad_value(cause),
            cause => SnapshotError::new_err(cause.to_string()),
        })?;
        Bound::new(py, Self::wrap(tracker, settings.unwrap_or_else(|| PyDict::new(py)), true))
    }

    /// All of its state. A tracker that is restored from it continues exactly.
    fn snapshot<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &self.shared.read(py, tracker::StoryTracker::snapshot)?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let unpickle = py.import("newsclust")?.getattr("_unpickle")?;
        (unpickle, (self.snapshot(py)?, &self.settings)).into_pyobject(py)
    }

    /// Adds one article, which is a dict or a string. The same id again is a repeat or an edit.
    ///
    /// `tags` are a few short labels of your own, for a view's filter.
    #[pyo3(signature = (article, embedding = None, *, tags = None, **reading))]
    fn add(
        &self,
        article: &Bound<'_, PyAny>,
        embedding: Option<&Bound<'_, PyAny>>,
        tags: Option<Vec<String>>,
        reading: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Update> {
        let mut row = self.reading(reading)?.row(article, embedding)?;
        row.article.tags = tags.unwrap_or_default();
        self.shared.write(article.py(), |tracker| {
            tracker.limit_present(settings::now());
            identify(&mut row, tracker);
            let article_id = row.article.id.clone();
            let update = tracker.add(row.article).map_err(|cause| bad_row(0, cause))?;
            Ok(Update { article_id, update, tracker: self.shared.clone() })
        })?
    }

    /// Adds articles in time order. They are given as to `newsclust.stories`, and each gets `tags`.
    ///
    /// If an error or Ctrl-C stops it after it has begun to add, the exception's `batch` says what
    /// was added and what changed.
    #[pyo3(signature = (articles, embeddings = None, *, tags = None, **reading))]
    fn add_many(
        &self,
        articles: &Bound<'_, PyAny>,
        embeddings: Option<&Bound<'_, PyAny>>,
        tags: Option<Vec<String>>,
        reading: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Batch> {
        let (py, mut rows) = (articles.py(), self.reading(reading)?.rows(articles, embeddings)?);
        rows.iter_mut().for_each(|row| row.article.tags = tags.clone().unwrap_or_default());
        let (added, outcome) = self.shared.write(py, |tracker| {
            tracker.limit_present(settings::now());
            let rows = in_order(rows, Some(&*tracker).filter(|it| it.last_change_number() > 0))?;
            PyResult::Ok(Added::run(tracker, rows, true))
        })??;
        let batch = Batch { added, tracker: self.shared.clone() };
        match outcome {
            Ok(()) => Ok(batch),
            Err(error) => error.value(py).setattr("batch", batch).and(Err(error)),
        }
    }

    /// Tells the tracker the time, by default the clock's, so that quiet stories freeze.
    #[pyo3(signature = (now = None))]
    fn advance(&self, py: Python<'_>, now: Option<Time>) -> PyResult<Vec<Change>> {
        let now = now.map_or_else(settings::now, |now| now.0);
        self.edit(py, |tracker| Ok(tracker.advance(now)))
    }

    /// Retracts an article, and forgets its id.
    fn remove(&self, py: Python<'_>, article: Id) -> PyResult<Vec<Change>> {
        self.edit(py, |tracker| tracker.remove(&article.0))
    }

    /// Forgets a live or remembered story, with its articles.
    fn forget(&self, py: Python<'_>, story: u64) -> PyResult<Vec<Change>> {
        self.edit(py, |tracker| tracker.forget(StoryId::new(story)))
    }

    /// Moves an article, with its copies, to another story. The tracker does not undo it.
    fn move_article(&self, py: Python<'_>, article: Id, to: u64) -> PyResult<Vec<Change>> {
        self.edit(py, |tracker| tracker.move_article(&article.0, StoryId::new(to)))
    }

    /// Moves an article, with its copies, to a story of its own.
    fn detach(&self, py: Python<'_>, article: Id) -> PyResult<Vec<Change>> {
        self.edit(py, |tracker| tracker.detach(&article.0))
    }

    /// Moves several articles to one new story.
    fn split(&self, py: Python<'_>, articles: Vec<Id>) -> PyResult<Vec<Change>> {
        self.edit(py, |tracker| tracker.split(&Vec::from_iter(articles.iter().map(|id| &id.0))))
    }

    /// Fixes the title of an article's story: as `wording`, or as that article's headline.
    #[pyo3(signature = (article, wording = None))]
    fn pin_title(
        &self,
        py: Python<'_>,
        article: Id,
        wording: Option<&str>,
    ) -> PyResult<Vec<Change>> {
        self.edit(py, |tracker| tracker.pin_title(&article.0, wording))
    }

    /// Lets the tracker choose a story's title again.
    fn unpin_title(&self, py: Python<'_>, story: u64) -> PyResult<Vec<Change>> {
        self.edit(py, |tracker| tracker.unpin_title(StoryId::new(story)))
    }

    /// Moves all of a story's articles into another, to which its id then resolves.
    fn merge(&self, py: Python<'_>, story: u64, into: u64) -> PyResult<Vec<Change>> {
        self.edit(py, |tracker| tracker.merge(StoryId::new(story), StoryId::new(into)))
    }

    /// The stories as someone sees them who may read only the articles for which `passes` is true.
    ///
    /// Each story is titled in the first of `languages` that it has a report in.
    #[pyo3(signature = (passes = None, *, languages = None))]
    fn view(
        &self,
        passes: Option<Bound<'_, PyAny>>,
        languages: Option<Vec<String>>,
    ) -> PyResult<View> {
        if let Some(passes) = passes.as_ref().filter(|passes| !passes.is_callable()) {
            return Err(bad_type("a view's filter must be a function of an article", passes));
        }
        let languages =
            languages.iter().flatten().map(|tag| language(tag)).collect::<PyResult<_>>()?;
        Ok(View { tracker: self.shared.clone(), filter: passes.map(Bound::unbind), languages })
    }

    /// The id of the story that this one was merged into, or else the id itself.
    fn resolve(&self, py: Python<'_>, story: u64) -> PyResult<u64> {
        self.shared.read(py, |tracker| tracker.resolve(StoryId::new(story)).get())
    }

    /// The id of the story that an article is in, also for a month after it froze, or `None`.
    fn story_of(&self, py: Python<'_>, article: Id) -> PyResult<Option<u64>> {
        self.shared.read(py, |tracker| tracker.story_of(&article.0).map(StoryId::get))
    }

    /// Why an article is in its story, or `None` if it is not live.
    fn explain(&self, py: Python<'_>, article: Id) -> PyResult<Option<Explanation>> {
        self.shared.read(py, |tracker| tracker.explain(&article.0).map(Explanation::from))
    }

    /// The live stories most like an article, best first, down to a similarity of `cut_off`.
    ///
    /// The article is not added.
    #[pyo3(signature = (article, embedding = None, *, limit = 10, cut_off = RELATED, **reading))]
    fn matches(
        &self,
        article: &Bound<'_, PyAny>,
        embedding: Option<&Bound<'_, PyAny>>,
        limit: usize,
        cut_off: f32,
        reading: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Vec<Similar>> {
        let row = Reading::new(reading)?.row(article, embedding)?;
        let found =
            self.shared.read(article.py(), |it| it.top_matches(row.article, limit, cut_off))?;
        Ok(found.map_err(|cause| bad_row(0, cause))?.into_iter().map(Similar::from).collect())
    }

    /// The other live stories most like a story, best first, down to a similarity of `cut_off`.
    #[pyo3(signature = (story, *, limit = 10, cut_off = RELATED))]
    fn related(
        &self,
        py: Python<'_>,
        story: u64,
        limit: usize,
        cut_off: f32,
    ) -> PyResult<Vec<Similar>> {
        let found =
            self.shared.read(py, |it| it.top_related(StoryId::new(story), limit, cut_off))?;
        Ok(found.into_iter().map(Similar::from).collect())
    }

    /// The id of the storyline that a live or remembered story is in, or `None`.
    fn storyline_of(&self, py: Python<'_>, story: u64) -> PyResult<Option<u64>> {
        self.shared.read(py, |tracker| Some(tracker.storyline_of(StoryId::new(story))?.get()))
    }

    /// Groups stories, such as those of `top`, under labels, best first.
    fn topics(&self, py: Python<'_>, stories: Vec<PyRef<'_, Story>>) -> PyResult<Vec<Topic>> {
        let stories = Vec::from_iter(stories.iter().map(|it| it.story.clone()));
        let topics = self.shared.read(py, |tracker| tracker.topics(&stories))?;
        Ok(topics.map_err(bad_value)?.into_iter().map(Topic::from).collect())
    }

    /// The time by which stories freeze: the last given to `advance`, or that of recent articles.
    #[getter]
    fn now<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDateTime>>> {
        Ok(datetime(py, self.shared.read(py, tracker::StoryTracker::now)?))
    }

    /// How many stories are live.
    #[getter]
    fn story_count(&self, py: Python<'_>) -> PyResult<usize> {
        self.shared.read(py, tracker::StoryTracker::story_count)
    }

    /// How many articles are in live stories.
    #[getter]
    fn article_count(&self, py: Python<'_>) -> PyResult<usize> {
        self.shared.read(py, tracker::StoryTracker::article_count)
    }

    /// The number of the last change, or 0.
    #[getter]
    fn last_change_number(&self, py: Python<'_>) -> PyResult<u64> {
        self.shared.read(py, tracker::StoryTracker::last_change_number)
    }

    /// A hash of the release and the settings. Calls give the same changes only under the same id.
    #[getter]
    fn model_id(&self, py: Python<'_>) -> PyResult<u64> {
        self.shared.read(py, tracker::StoryTracker::model_id)
    }

    /// The bytes that it holds. This reads every live article.
    fn memory_bytes(&self, py: Python<'_>) -> PyResult<usize> {
        self.shared.read(py, tracker::StoryTracker::memory_bytes)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (stories, articles) = (self.story_count(py)?, self.article_count(py)?);
        Ok(format!("<StoryTracker: {stories} live stories, {articles} articles>"))
    }
}

impl StoryTracker {
    fn wrap(
        tracker: tracker::StoryTracker,
        settings: Bound<'_, PyDict>,
        is_restored: bool,
    ) -> PyClassInitializer<Self> {
        let shared = Shared::new(tracker);
        let view = PyClassInitializer::from(View {
            tracker: shared.clone(),
            filter: None,
            languages: Vec::new(),
        });
        view.add_subclass(Self { shared, settings: settings.unbind(), is_restored })
    }

    fn reading(&self, options: Option<&Bound<'_, PyDict>>) -> PyResult<Reading> {
        let mut reading = Reading::new(options)?;
        reading.rules.is_continued = self.is_restored;
        Ok(reading)
    }

    fn edit(
        &self,
        py: Python<'_>,
        edit: impl FnOnce(
            &mut tracker::StoryTracker,
        ) -> Result<Vec<tracker::Change>, tracker::EditError>
        + Send,
    ) -> PyResult<Vec<Change>> {
        let made = self.shared.write(py, edit)?;
        Ok(changes(made.map_err(|cause| EditError::new_err(cause.to_string()))?, &self.shared))
    }
}
