//! One Python object as a value of a field.

use std::borrow::Cow;

use newsclust::Timestamp;
use pyo3::exceptions::PyException;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};

use crate::errors::{bad_type, bad_value};
use crate::intake::{Field, Rules, Value, dates};

pub fn of(item: &Bound<'_, PyAny>, field: Field) -> PyResult<Value<'static>> {
    if let Ok(text) = item.cast::<PyString>() {
        // A string from a badly decoded file may hold halves of surrogate pairs.
        let text = text.to_cow().unwrap_or_else(|_| text.to_string_lossy());
        return Ok(Value::Text(Cow::Owned(text.into_owned())));
    }
    Ok(if item.is_none() {
        Value::Missing
    } else if let Ok(number) = item.cast::<PyFloat>() {
        float(number.value())
    } else if item.is_instance_of::<PyBool>() {
        Value::Unusable("True or False")
    } else if item.is_instance_of::<PyInt>() {
        whole_number(item)
    } else if item.is_instance_of::<PyList>() || item.is_instance_of::<PyTuple>() {
        let numbers = (field == Field::Embedding).then(|| item.extract().ok()).flatten();
        numbers.map_or(Value::Unusable("a list"), embedding)
    } else if item.is_instance_of::<PyDict>() {
        Value::Unusable("a dict")
    } else if item.is_instance_of::<PyBytes>() {
        Value::Unusable("bytes")
    } else {
        // An object that only looks like a known type makes its row bad. Ctrl-C passes through.
        return match of_other_type(item, field) {
            Err(error) if error.is_instance_of::<PyException>(item.py()) => {
                Ok(Value::Unusable("an object"))
            }
            value => value,
        };
    })
}

/// The types of `datetime`, NumPy, pandas and database drivers, known without importing them.
fn of_other_type(item: &Bound<'_, PyAny>, field: Field) -> PyResult<Value<'static>> {
    let py = item.py();
    let text = |text: Bound<'_, PyString>| Value::Text(text.to_string_lossy().into_owned().into());
    let name = item.get_type().name()?;
    if name == "NAType" || name == "NaTType" {
        Ok(Value::Missing)
    } else if let Some(isoformat) = item.getattr_opt(intern!(py, "isoformat"))? {
        Ok(text(isoformat.call0()?.str()?))
    } else if is_vector(item)? {
        if field != Field::Embedding {
            return Ok(Value::Unusable("a list"));
        }
        vector(item)
    } else if name == "datetime64" {
        Ok(text(item.call_method1("astype", ("datetime64[s]",))?.str()?))
    } else if let Ok(number) = item.extract::<i128>() {
        Ok(whole_number(number.into_pyobject(py)?.as_any()))
    } else if field == Field::Id || field == Field::Url {
        // Such as a UUID, or a validated address.
        let is_nested = item.hasattr(intern!(py, "keys"))?;
        Ok(if is_nested { Value::Unusable("a dict") } else { text(item.str()?) })
    } else {
        item.extract().map(float)
    }
}

/// Whether it is an array of one dimension.
pub fn is_vector(item: &Bound<'_, PyAny>) -> PyResult<bool> {
    let dimensions = item.getattr_opt(intern!(item.py(), "ndim"))?;
    Ok(dimensions.is_some_and(|dimensions| dimensions.extract::<usize>().is_ok_and(|it| it == 1)))
}

/// NumPy's bytes are read directly, since a Python float for each value would be 20 times as slow.
fn vector(item: &Bound<'_, PyAny>) -> PyResult<Value<'static>> {
    let py = item.py();
    if !item.hasattr(intern!(py, "tobytes"))? {
        return item.call_method0("tolist")?.extract().map(embedding);
    }
    let floats = item.call_method1(intern!(py, "astype"), (intern!(py, "<f4"),))?;
    let bytes = floats.call_method0(intern!(py, "tobytes"))?.cast_into::<PyBytes>()?;
    Ok(embedding(bytes.as_bytes().as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()))
}

/// A matrix cannot leave a row out, so a row of NaN stands for no embedding.
fn embedding(numbers: Vec<f32>) -> Value<'static> {
    if numbers.iter().all(|it| it.is_nan()) { Value::Missing } else { Value::Numbers(numbers) }
}

fn float(number: f64) -> Value<'static> {
    if number.is_nan() { Value::Missing } else { Value::Number(number) }
}

/// A number too long for a float keeps its digits, since it may be an id.
fn whole_number(item: &Bound<'_, PyAny>) -> Value<'static> {
    match item.extract::<i64>() {
        Ok(number) if number.unsigned_abs() < 1 << f64::MANTISSA_DIGITS => {
            Value::Number(number as f64)
        }
        _ => item.str().map_or(Value::Unusable("so long a number"), |digits| {
            Value::Text(digits.to_string().into())
        }),
    }
}

/// A value as text, or `None` if it is missing or of no use.
fn text_of(item: &Bound<'_, PyAny>, field: Field) -> PyResult<Option<String>> {
    Ok(match of(item, field)? {
        Value::Text(text) => Some(text.trim().to_owned()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    })
}

/// An argument that names an article. It is read as a row's id is, so `7` names the id `"7"`.
pub struct Id(pub String);

impl FromPyObject<'_, '_> for Id {
    type Error = PyErr;

    fn extract(item: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let refusal = || bad_type("an article's id must be a str or an int", &item);
        text_of(&item, Field::Id)?.map(Self).ok_or_else(refusal)
    }
}

/// An argument that is a time. It is read as a row's time is.
pub struct Time(pub Timestamp);

impl FromPyObject<'_, '_> for Time {
    type Error = PyErr;

    fn extract(item: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let refusal = || bad_type("a time must be a datetime, ISO text or Unix seconds", &item);
        let text = text_of(&item, Field::Time)?.ok_or_else(refusal)?;
        let time = dates::parse(&text, &Rules::default()).map_err(bad_value)?;
        time.map(Self).ok_or_else(|| bad_value(format!("{text:?} is not a time")))
    }
}
