//! `newsclust stories --format changes`

use std::io::Write;
use std::num::NonZeroUsize;
use std::time::Instant;

use anyhow::Result;
use newsclust::tracker::StoryTracker;

use crate::input::{Input, Place, Row};
use crate::output::{stdout, write_line};
use crate::pipeline;
use crate::progress::Progress;
use crate::state::StateFile;

/// After a save, a stream is read for this many times as long before the next.
const WORK_PER_SAVE: u32 = 20;

/// Prints each change as it happens. Files are taken in time order, and a stream as it comes.
pub fn run(
    mut input: Input,
    tracker: StoryTracker,
    state: Option<&StateFile>,
    threads: NonZeroUsize,
) -> Result<()> {
    input.progress = Progress::beside_results();
    let mut preparer = tracker.preparer();
    let mut prepare = move |place: Place, row: Row| {
        Ok((place, preparer.prepare(row.into_article()).map_err(|cause| place.refuse(cause))?))
    };
    let mut printer =
        Printer { tracker, out: stdout(), state, is_saved: false, next_save: Instant::now() };
    let outcome = if input.is_stream() {
        input.rows().try_for_each(|row| {
            let inserted = row.and_then(|(place, row)| printer.insert(prepare(place, row)?));
            inserted.or_else(|error| input.excuse(error))?;
            printer.keep_up()
        })
    } else {
        let rows = input.sorted_rows()?;
        pipeline::run(&input, rows, threads, prepare, |prepared| printer.insert(prepared))
    };
    input.finish();
    // A bad row does not undo the changes before it, so they are saved too.
    match outcome {
        Err(error) if error.is::<std::io::Error>() => Err(error),
        outcome => printer.save().and(outcome),
    }
}

struct Printer<'a, W> {
    tracker: StoryTracker,
    out: W,
    state: Option<&'a StateFile>,
    is_saved: bool,
    next_save: Instant,
}

impl<W: Write> Printer<'_, W> {
    fn insert(&mut self, (place, prepared): (Place, newsclust::tracker::Prepared)) -> Result<()> {
        let update = self.tracker.insert(prepared).map_err(|cause| place.refuse(cause))?;
        self.is_saved &= update.changes().is_empty();
        Ok(update.changes().iter().try_for_each(|change| write_line(&mut self.out, change))?)
    }

    /// Hands over what has happened, since the next article may be long in coming.
    fn keep_up(&mut self) -> Result<()> {
        if Instant::now() < self.next_save { Ok(self.out.flush()?) } else { self.save() }
    }

    /// Prints first: after a kill, a change may be given again but is never missed.
    fn save(&mut self) -> Result<()> {
        self.out.flush()?;
        if let Some(state) = self.state.filter(|_| !self.is_saved) {
            let began = Instant::now();
            state.save(&self.tracker.snapshot())?;
            self.is_saved = true;
            self.next_save = Instant::now() + began.elapsed() * WORK_PER_SAVE;
        }
        Ok(())
    }
}
