//! Raising the exceptions of `_errors.py`, and the built-in ones.

use std::fmt::Display;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::import_exception;
use pyo3::prelude::*;

import_exception!(newsclust._errors, ArticleError);
import_exception!(newsclust._errors, EditError);
import_exception!(newsclust._errors, SnapshotError);

pub fn bad_row(row: usize, cause: impl Display) -> PyErr {
    let error = ArticleError::new_err(format!("row {row}: {cause:#}"));
    Python::attach(|py| error.value(py).setattr("row", row)).err().unwrap_or(error)
}

pub fn bad_value(cause: impl Display) -> PyErr {
    PyValueError::new_err(format!("{cause:#}"))
}

/// `rule` is followed by the type that was given instead.
pub fn bad_type(rule: impl Display, given: &Bound<'_, PyAny>) -> PyErr {
    match given.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("{rule}, not {name}")),
        Err(error) => error,
    }
}
