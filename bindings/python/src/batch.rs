//! Adding many rows, as the command does.

use hashbrown::HashMap;
use newsclust::tracker::{self, ChangeKind, StoryId, StoryTracker};
use pyo3::prelude::*;

use crate::errors::{bad_row, bad_value};
use crate::input::Rows;
use crate::intake::{InOrder, Plan, Repeats, Row, quoted};
use crate::interrupt::Signals;
use crate::links::Links;
use crate::results::{Change, Story, changes};
use crate::shared::Shared;
use crate::table::Table;

/// Each row with its position, in the order of clustering and under its final id.
///
/// `tracker` is the one that they will go to, unless that is new.
pub fn in_order(
    mut rows: Rows,
    tracker: Option<&StoryTracker>,
) -> PyResult<Vec<(usize, Box<Row>)>> {
    let mut so_far = InOrder::default();
    if tracker.is_none() && rows.iter().all(|row| so_far.accepts(row)) {
        return Ok(rows.into_iter().enumerate().collect());
    }
    let mut plan = Plan::new(tracker, Repeats::Refused);
    rows.iter_mut().for_each(|row| plan.push(row, 0));
    let steps = plan.steps(|position| Ok(rows[position].clone())).map_err(bad_value)?;
    let mut uses = vec![0_usize; rows.len()];
    steps.iter().for_each(|step| uses[step.version] += 1);
    let ordered = steps.into_iter().map(|step| {
        let (position, version) = (step.row, &mut rows[step.version]);
        if let Some(other) = step.repeats {
            let id = quoted(&version.article.id);
            let advice = "if these are two articles, pass derive_ids=True";
            let cause = format!("the id {id} is repeated with different text from row {other}");
            return Err(bad_row(position, format!("{cause} ({advice})")));
        }
        uses[step.version] -= 1;
        let mut row =
            if uses[step.version] == 0 { std::mem::take(version) } else { version.clone() };
        step.rename(&mut row);
        Ok((position, row))
    });
    ordered.collect()
}

/// What became of the rows. Those that an error left out have `None`.
pub struct Added {
    ids: Vec<Option<String>>,
    pub stories: Vec<Option<u64>>,
    changes: Vec<tracker::Change>,
    links: Links,
}

impl Added {
    /// Adds rows until one is refused or Ctrl-C is pressed, and then gives that error too.
    pub fn run(
        tracker: &mut StoryTracker,
        rows: Vec<(usize, Box<Row>)>,
        keeps_changes: bool,
    ) -> (Self, PyResult<()>) {
        let (mut ids, mut changes) = (vec![None; rows.len()], Vec::new());
        // The tracker forgets a frozen article after a month, and an archive may span years.
        let mut frozen = HashMap::<String, StoryId>::new();
        let (mut links, mut signals) = (Links::default(), Signals::new());
        let outcome = rows.into_iter().try_for_each(|(position, row)| {
            signals.check()?;
            let id = row.article.id.clone();
            let update = tracker.add(row.article).map_err(|cause| bad_row(position, cause))?;
            ids[position] = Some(id);
            for change in update.changes() {
                if let ChangeKind::Frozen { story } = &change.kind {
                    let members = story.articles().iter();
                    frozen.extend(members.map(|article| (article.id().to_owned(), story.id())));
                }
            }
            if keeps_changes {
                update.changes().iter().for_each(|it| note_link(&mut links, &it.kind, tracker));
                changes.extend(update.into_changes());
            }
            Ok(())
        });
        let story_of = |id: &String| tracker.story_of(id).or_else(|| frozen.get(id).copied());
        let stories = ids.iter().map(|id| Some(story_of(id.as_ref()?)?.get())).collect();
        (Self { ids, stories, changes, links }, outcome)
    }
}

/// Notes a story's storyline as it freezes. `Links::new` would read every live story for each batch.
fn note_link(links: &mut Links, change: &ChangeKind, tracker: &StoryTracker) {
    links.note(change, tracker);
    if let ChangeKind::Frozen { story } = change
        && let Some(storyline) = tracker.storyline_of(story.id())
    {
        links.note(&ChangeKind::Linked { story: story.id(), storyline, follows: None }, tracker);
    }
}

/// The answer to `StoryTracker.add_many`.
#[pyclass(frozen, module = "newsclust")]
pub struct Batch {
    pub added: Added,
    pub tracker: Shared,
}

#[pymethods]
impl Batch {
    /// Each row's story at the end of the batch, in input order.
    #[getter]
    fn story_ids(&self) -> &[Option<u64>] {
        &self.added.stories
    }

    /// The storyline that each row's story is now in, in input order.
    #[getter]
    fn storyline_ids(&self, py: Python<'_>) -> PyResult<Vec<Option<u64>>> {
        self.tracker.read(py, |tracker| {
            let of_story =
                |id| self.added.links.storyline(tracker.resolve(StoryId::new(id)), tracker);
            self.added.stories.iter().map(|&id| Some(of_story(id?).get())).collect()
        })
    }

    /// Each row's id in the tracker, in input order.
    #[getter]
    fn article_ids(&self) -> &[Option<String>] {
        &self.added.ids
    }

    /// All that changed, in order.
    #[getter]
    fn changes(&self) -> Vec<Change> {
        changes(self.added.changes.clone(), &self.tracker)
    }

    /// The rows' stories, most widely reported first. Those that froze during the batch are included.
    fn stories(&self, py: Python<'_>) -> PyResult<Vec<Story>> {
        Ok(Story::all(self.find_stories(py)?, &self.tracker))
    }

    /// `stories()` as a pandas DataFrame, with a row for each story or for each article.
    #[pyo3(signature = (per = "story"))]
    fn to_pandas<'py>(&self, py: Python<'py>, per: &str) -> PyResult<Bound<'py, PyAny>> {
        Table::new(py, &self.tracker, &self.find_stories(py)?, &self.added.links, per)?
            .into_frame("to_pandas")
    }

    /// `stories()` as a polars DataFrame, with a row for each story or for each article.
    #[pyo3(signature = (per = "story"))]
    fn to_polars<'py>(&self, py: Python<'py>, per: &str) -> PyResult<Bound<'py, PyAny>> {
        Table::new(py, &self.tracker, &self.find_stories(py)?, &self.added.links, per)?
            .into_frame("to_polars")
    }

    fn __repr__(&self) -> String {
        let (rows, changes) = (self.added.ids.iter().flatten().count(), self.added.changes.len());
        format!("<Batch: {rows} articles, {changes} changes>")
    }
}

impl Batch {
    fn find_stories(&self, py: Python<'_>) -> PyResult<Vec<tracker::Story>> {
        let frozen = self.added.changes.iter().filter_map(|change| match &change.kind {
            ChangeKind::Frozen { story } => Some((story.id(), story)),
            _ => None,
        });
        let frozen: HashMap<_, _> = frozen.collect();
        self.tracker.read(py, |tracker| {
            let ids = self.added.stories.iter().flatten();
            let mut ids = Vec::from_iter(ids.map(|&id| tracker.resolve(StoryId::new(id))));
            ids.sort_unstable();
            ids.dedup();
            let find =
                |id| frozen.get(&id).map(|&story| story.clone()).or_else(|| tracker.story(id));
            let mut stories = Vec::from_iter(ids.into_iter().filter_map(find));
            stories.sort_by_cached_key(|story| {
                std::cmp::Reverse((story.independent_source_count(), story.articles().len()))
            });
            stories
        })
    }
}
