//! The values that calls return. All are read-only.

mod change;
mod records;
mod story;
mod storyline;

use newsclust::Timestamp;
use pyo3::prelude::*;
use pyo3::types::{PyDateTime, PyTzInfo};

pub use self::change::{Change, Update, changes};
pub use self::records::{Calibration, Explanation, Gain, Label, Match, Similar, Topic};
pub use self::story::{Article, Story, language_codes};
pub use self::storyline::{Episode, Storyline};

/// A time in UTC, or `None` for a time that Python cannot hold, such as one in the year 0.
pub fn datetime(py: Python<'_>, time: Option<Timestamp>) -> Option<Bound<'_, PyDateTime>> {
    let utc = PyTzInfo::utc(py).ok()?;
    PyDateTime::from_timestamp(py, time?.unix_seconds() as f64, Some(&utc)).ok()
}

/// `Class(name=value, ...)`, from some of an object's attributes.
fn repr(object: &Bound<'_, PyAny>, attributes: &[&str]) -> PyResult<String> {
    let shown =
        attributes.iter().map(|&name| Ok(format!("{name}={}", object.getattr(name)?.repr()?)));
    let shown: Vec<_> = shown.collect::<PyResult<_>>()?;
    Ok(format!("{}({})", object.get_type().name()?, shown.join(", ")))
}
