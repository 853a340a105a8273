//! Lets Ctrl-C stop work that runs without the GIL.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// Taking the GIL from a busy thread takes 5 ms, so looking more often would slow the work.
const INTERVAL: Duration = Duration::from_millis(100);

/// For a loop of short steps.
pub struct Signals {
    last_check: Instant,
}

impl Signals {
    pub fn new() -> Self {
        Self { last_check: Instant::now() }
    }

    /// Runs Python's signal handlers now and then, and returns what one raises.
    pub fn check(&mut self) -> PyResult<()> {
        if self.last_check.elapsed() < INTERVAL {
            return Ok(());
        }
        let checked = Python::attach(|py| py.check_signals());
        self.last_check = Instant::now();
        checked
    }
}

/// Waits for one long call of the library, which cannot be stopped part of the way. After Ctrl-C
/// it runs to its end on its own thread, and the result is dropped. Call this without the GIL.
pub fn wait_for<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> PyResult<T> {
    let (sender, receiver) = channel();
    std::thread::Builder::new().spawn(move || drop(sender.send(work())))?;
    loop {
        match receiver.recv_timeout(INTERVAL) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("newsclust failed, because of a bug in it"));
            }
        }
    }
}
