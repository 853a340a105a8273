//! A tracker that Python threads share.
//!
//! The lock is taken only after the GIL is released. A thread that holds the lock may then take the
//! GIL, to run a filter or a signal handler, without a deadlock.

use std::cell::Cell;
use std::sync::{Arc, PoisonError, RwLock};

use newsclust::StoryTracker;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

#[derive(Clone)]
pub struct Shared(Arc<RwLock<StoryTracker>>);

impl Shared {
    pub fn new(tracker: StoryTracker) -> Self {
        Self(Arc::new(RwLock::new(tracker)))
    }

    pub fn read<T: Send>(
        &self,
        py: Python<'_>,
        ask: impl FnOnce(&StoryTracker) -> T + Send,
    ) -> PyResult<T> {
        let _call = Call::enter()?;
        py.detach(|| Ok(ask(&*self.0.read().map_err(broken)?)))
    }

    pub fn write<T: Send>(
        &self,
        py: Python<'_>,
        change: impl FnOnce(&mut StoryTracker) -> T + Send,
    ) -> PyResult<T> {
        let _call = Call::enter()?;
        py.detach(|| Ok(change(&mut *self.0.write().map_err(broken)?)))
    }
}

fn broken<T>(_: PoisonError<T>) -> PyErr {
    PyRuntimeError::new_err(
        "an earlier call failed inside this tracker; restore it from a snapshot",
    )
}

thread_local! {
    static IS_IN_CALL: Cell<bool> = const { Cell::new(false) };
}

/// Marks this thread as holding a lock. A second call on it would wait for the first for ever.
struct Call;

impl Call {
    fn enter() -> PyResult<Self> {
        if IS_IN_CALL.replace(true) {
            return Err(PyRuntimeError::new_err(
                "a view's filter or a signal handler cannot use a tracker during another call",
            ));
        }
        Ok(Self)
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        IS_IN_CALL.set(false);
    }
}
