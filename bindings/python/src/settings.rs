//! Keyword arguments that choose how articles are grouped.

use std::time::{Duration, SystemTime};

use newsclust::Timestamp;
use newsclust::incremental::FreezeLimits;
use newsclust::label::LabelClusterer;
use newsclust::storyline::MemoryLimits;
use newsclust::tracker::{StoryTracker, StoryTrackerBuilder};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::bad_value;

#[derive(Clone, Copy, PartialEq)]
pub enum Preset {
    Default,
    Paper,
}

impl Preset {
    pub fn named(name: &str) -> PyResult<Self> {
        match name {
            "default" => Ok(Self::Default),
            "paper" => Ok(Self::Paper),
            _ => Err(bad_value(format!("preset must be 'default' or 'paper', got {name:?}"))),
        }
    }
}

/// The library reads no clock, so the binding does, as the command does.
pub fn now() -> Timestamp {
    SystemTime::now().into()
}

/// A tracker's settings. Those that are not given keep the library's defaults.
pub fn tracker_builder(settings: Option<&Bound<'_, PyDict>>) -> PyResult<StoryTrackerBuilder> {
    let (mut builder, mut limits) = (StoryTracker::builder(), FreezeLimits::builder());
    for (name, value) in settings.into_iter().flatten() {
        let name = name.to_string();
        let days = || -> PyResult<Option<Duration>> {
            let duration = |days: f64| {
                let refusal = |_| bad_value(format!("{name} must be a number of days, got {days}"));
                Duration::try_from_secs_f64(days * 86_400.0).map_err(refusal)
            };
            argument::<Option<f64>>(&name, &value)?.map(duration).transpose()
        };
        match name.as_str() {
            "granularity" => builder = builder.granularity(argument(&name, &value)?),
            "idle_days" => limits = limits.idle_time(days()?),
            "max_age_days" => limits = limits.max_age(days()?),
            "max_live" => limits = limits.max_live(argument::<Option<usize>>(&name, &value)?),
            "memory_days" => {
                builder =
                    builder.storylines(days()?.map(|time| MemoryLimits::default().time(time)));
            }
            "block" => {
                let labeler =
                    LabelClusterer::builder().block(argument::<Vec<String>>(&name, &value)?);
                builder = builder.labeler(labeler.build().map_err(bad_value)?);
            }
            _ => return Err(unknown(&name)),
        }
    }
    Ok(builder.freeze_policy(limits.build().map_err(bad_value)?))
}

/// The value of a keyword argument, or an error that names it.
pub fn argument<'py, T: FromPyObjectOwned<'py>>(
    name: &str,
    value: &Bound<'py, PyAny>,
) -> PyResult<T> {
    value.extract().map_err(|cause: T::Error| {
        let cause: PyErr = cause.into();
        PyTypeError::new_err(format!("argument '{name}': {}", cause.value(value.py())))
    })
}

pub fn unknown(name: &str) -> PyErr {
    PyTypeError::new_err(format!("unexpected keyword argument '{name}'"))
}
