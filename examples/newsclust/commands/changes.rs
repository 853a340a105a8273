//! `newsclust stories --format changes`

use std::io::{self, BufWriter, Stdout, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use anyhow::Result;
use newsclust::tracker::{Prepared, Preparer, StoryTracker};

use crate::flags::StoryFlags;
use crate::input::{Input, Place};
use crate::intake::{Repeats, Row, identify, quoted};
use crate::output::{stdout, write_line};
use crate::pipeline;
use crate::progress::Progress;
use crate::state::StateFile;

/// The least time between two saves of a stream.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);
/// A large state is saved less often: the wait is this many times as long as the last save took.
const WAIT_PER_SAVE: u32 = 20;

/// Prints each change as it happens. Files are taken in time order, and a stream as it comes.
pub fn run(
    mut input: Input,
    tracker: StoryTracker,
    state: Option<&StateFile>,
    flags: &StoryFlags,
) -> Result<()> {
    input.progress = Progress::beside_results();
    let mut preparer = tracker.preparer();
    let mut printer = Printer { tracker, out: stdout(), state, is_saved: false };
    let outcome = if input.is_stream() {
        follow(&input, &mut preparer, &mut printer, flags)
    } else {
        let prepare = move |place, row: Box<Row>| prepare(&mut preparer, place, *row);
        let rows = input.sorted_rows(Some(&printer.tracker), Repeats::Allowed)?;
        pipeline::run(&input, rows, flags.threads.count(), prepare, |row| {
            if state.is_some() {
                printer.tracker.hold_id(row.1.id());
            }
            printer.insert(row)
        })
    };
    input.finish();
    // A bad row does not undo the changes before it, so they are saved too.
    match outcome {
        Err(error) if error.is::<io::Error>() => Err(error),
        outcome => printer.save().and(outcome),
    }
}

fn prepare(preparer: &mut Preparer, place: Place, row: Row) -> Result<(Place, Prepared)> {
    Ok((place, preparer.prepare(row.article).map_err(|cause| place.refuse(cause))?))
}

/// Answers each row of a stream at once. The next may be long in coming, so saving is on a timer.
fn follow(
    input: &Input,
    preparer: &mut Preparer,
    printer: &mut Printer<'_>,
    flags: &StoryFlags,
) -> Result<()> {
    let has_state = printer.state.is_some();
    let printer = Mutex::new(printer);
    thread::scope(|scope| {
        let (running, ended) = mpsc::channel();
        let saver = has_state.then(|| scope.spawn(|| save_now_and_then(&printer, ended)));
        let can_save = |_: &_| saver.as_ref().is_none_or(|saver| !saver.is_finished());
        let followed = input.rows().take_while(can_save).try_for_each(|row| {
            let mut printer = printer.lock().unwrap_or_else(PoisonError::into_inner);
            printer.tracker.limit_present(flags.now());
            let prepared = row.and_then(|(place, mut row)| {
                // A stream may never end, so it is told at once.
                if identify(&mut row, &printer.tracker) && !place.is_in_feed {
                    let id = quoted(&row.article.id);
                    input.progress.warn(&format!(
                        "{place}: its id belongs to another article, so it is kept as {id}"
                    ));
                }
                prepare(preparer, place, *row)
            });
            prepared.and_then(|row| printer.insert(row)).or_else(|error| input.excuse(error))?;
            Ok(printer.out.flush()?)
        });
        drop(running);
        let saved = saver.map(|saver| saver.join().unwrap_or_else(|why| panic::resume_unwind(why)));
        saved.unwrap_or(Ok(())).and(followed)
    })
}

fn save_now_and_then(printer: &Mutex<&mut Printer<'_>>, ended: Receiver<()>) -> Result<()> {
    let mut wait = SAVE_INTERVAL;
    while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout)
        && let Ok(mut printer) = printer.lock()
    {
        let began = Instant::now();
        printer.save()?;
        wait = SAVE_INTERVAL.max(began.elapsed() * WAIT_PER_SAVE);
    }
    Ok(())
}

struct Printer<'a> {
    tracker: StoryTracker,
    out: BufWriter<Stdout>,
    state: Option<&'a StateFile>,
    is_saved: bool,
}

impl Printer<'_> {
    fn insert(&mut self, (place, prepared): (Place, Prepared)) -> Result<()> {
        let update = self.tracker.insert(prepared).map_err(|cause| place.refuse(cause))?;
        // A repeat changes the state too: its id is remembered for longer.
        self.is_saved = false;
        Ok(update.changes().iter().try_for_each(|change| write_line(&mut self.out, change))?)
    }

    /// Prints first: after a kill, a change may be given again but is never missed.
    fn save(&mut self) -> Result<()> {
        self.out.flush()?;
        if let Some(state) = self.state.filter(|_| !self.is_saved) {
            state.save(&self.tracker.snapshot())?;
            self.is_saved = true;
        }
        Ok(())
    }
}
