//! The change feed.

use newsclust::tracker::{self, ChangeKind, Outcome};
use pyo3::exceptions::PyAttributeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pyo3::{IntoPyObjectExt, intern};
use pythonize::pythonize;

use super::{Article, Story};
use crate::shared::Shared;

pub fn changes(changes: Vec<tracker::Change>, tracker: &Shared) -> Vec<Change> {
    changes.into_iter().map(|change| Change { change, tracker: tracker.clone() }).collect()
}

/// The name and the fields of an enum's variant, as the library serialises them. A variant that
/// the library gains thus needs no change here.
fn variant<'py>(
    py: Python<'py>,
    value: &impl serde::Serialize,
) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyDict>)> {
    let serialised = pythonize(py, value)?;
    match serialised.cast::<PyDict>().ok().and_then(|named| named.iter().next()) {
        Some((name, fields)) => Ok((name, fields.cast_into()?)),
        None => Ok((serialised, PyDict::new(py))),
    }
}

/// One step of the change feed. Its other attributes depend on its `kind`, as its `repr` shows.
#[pyclass(frozen, module = "newsclust")]
pub struct Change {
    change: tracker::Change,
    tracker: Shared,
}

#[pymethods]
impl Change {
    /// Counts up from 1, with no gaps.
    #[getter]
    fn number(&self) -> u64 {
        self.change.number
    }

    /// What happened, such as `"added"`, `"merged"` or `"frozen"`.
    #[getter]
    fn kind<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(variant(py, &self.change.kind)?.0)
    }

    /// All of the change in plain values, ready for `json.dumps`. Times are Unix seconds.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let ((kind, fields), all) = (variant(py, &self.change.kind)?, PyDict::new(py));
        all.set_item(intern!(py, "number"), self.change.number)?;
        all.set_item(intern!(py, "kind"), kind)?;
        all.update(fields.as_mapping())?;
        Ok(all)
    }

    fn __getattr__<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        match (&self.change.kind, name) {
            (
                ChangeKind::Added { article, .. } | ChangeKind::Updated { article, .. },
                "article",
            ) => Article(article.clone()).into_bound_py_any(py),
            (ChangeKind::Frozen { story }, "story") => {
                Story::new(story.clone(), &self.tracker).into_bound_py_any(py)
            }
            _ => {
                let (kind, fields) = variant(py, &self.change.kind)?;
                let refusal = || format!("a change of the kind '{kind}' has no attribute '{name}'");
                let field = fields.get_item(if name == "from_" { "from" } else { name })?;
                field.ok_or_else(|| PyAttributeError::new_err(refusal()))
            }
        }
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.change == other.change
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        let names: Vec<String> = slf.get().to_dict(slf.py())?.keys().extract()?;
        let names = names.iter().map(|name| if name == "from" { "from_" } else { name });
        super::repr(slf, &Vec::from_iter(names))
    }
}

/// The answer to `StoryTracker.add`.
#[pyclass(frozen, module = "newsclust")]
pub struct Update {
    /// The article's id in the tracker.
    #[pyo3(get)]
    pub article_id: String,
    pub update: tracker::Update,
    pub tracker: Shared,
}

#[pymethods]
impl Update {
    /// The id of the story that the article is in.
    #[getter]
    fn story(&self) -> u64 {
        self.update.story().get()
    }

    /// What the article turned out to be, such as `"began"`, `"report"`, `"copy"` or `"unchanged"`.
    #[getter]
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(variant(py, self.update.outcome())?.0)
    }

    /// The id of the original, if the article is a copy.
    #[getter]
    fn copy_of(&self) -> Option<&str> {
        match self.update.outcome() {
            Outcome::Copy { of } => Some(of),
            _ => None,
        }
    }

    /// Whether the body was junk, such as a paywall notice, so that only the title placed it.
    #[getter]
    fn junk_body(&self) -> bool {
        self.update.junk_body()
    }

    /// All that changed, in this story and in others.
    #[getter]
    fn changes(&self) -> Vec<Change> {
        changes(self.update.changes().to_vec(), &self.tracker)
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        super::repr(slf, &["article_id", "story", "outcome"])
    }
}
