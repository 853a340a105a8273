//! A progress bar on standard error, shown only on a terminal and only once the work proves long.

use std::io::{self, IsTerminal, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::view::printable;

/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(500);

static HAS_FAILED: AtomicBool = AtomicBool::new(false);

/// Whether [`Progress::fail`] has been called.
pub fn has_failed() -> bool {
    HAS_FAILED.load(Ordering::Relaxed)
}

#[derive(Clone)]
pub struct Progress {
    bar: Option<ProgressBar>,
    began: Instant,
}

impl Progress {
    pub fn new() -> Self {
        let hidden = || ProgressBar::hidden().with_finish(ProgressFinish::AndClear);
        Self { bar: io::stderr().is_terminal().then(hidden), began: Instant::now() }
    }

    /// For results that are printed as the work goes on, and would tear a bar on their terminal.
    pub fn beside_results() -> Self {
        let Self { bar, began } = Self::new();
        Self { bar: bar.filter(|_| !io::stdout().is_terminal()), began }
    }

    /// Begins a stage of `total` steps, or of a number that is not known.
    pub fn start(&self, stage: &'static str, total: Option<u64>) {
        let Some(bar) = &self.bar else { return };
        let template = match total {
            Some(_) => "{msg} {wide_bar} {percent}%, {eta} left",
            None => "{msg} {spinner}",
        };
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style);
        }
        bar.reset();
        bar.set_length(total.unwrap_or(u64::MAX));
        bar.set_message(stage);
    }

    /// Names a stage whose steps cannot be counted, while it runs.
    pub fn during<T>(&self, stage: &'static str, work: impl FnOnce() -> T) -> T {
        self.start(stage, None);
        self.show();
        work()
    }

    fn show(&self) {
        if let Some(bar) = &self.bar {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.tick();
        }
    }

    pub fn advance(&self, steps: usize) {
        let Some(bar) = &self.bar else { return };
        if bar.is_hidden() && self.began.elapsed() > PATIENCE {
            self.show();
        }
        bar.inc(steps as u64);
    }

    /// Makes each byte that is read a step.
    pub fn counting<R: Read>(&self, input: R) -> Counting<R> {
        Counting { input, progress: self.clone() }
    }

    pub fn note(&self, message: &str) {
        self.print("note", message);
    }

    pub fn warn(&self, message: &str) {
        self.print("warning", message);
    }

    /// Reports an error that does not stop the run, but decides its exit status.
    pub fn fail(&self, message: &str) {
        HAS_FAILED.store(true, Ordering::Relaxed);
        self.print("error", message);
    }

    /// Prints a line above the bar.
    fn print(&self, kind: &str, message: &str) {
        let print = || drop(writeln!(io::stderr(), "{kind}: {}", printable(message)));
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub fn clear(&self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}

pub struct Counting<R> {
    input: R,
    progress: Progress,
}

impl<R: Read> Read for Counting<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.input.read(buffer).inspect(|&count| self.progress.advance(count))
    }
}
