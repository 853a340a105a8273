//! Reads, prepares and inserts rows on several threads, with the result that one would give.
//!
//! Every thread does the same: it reads a batch, prepares it, waits for its turn and inserts it.
//! Reading and inserting each take one thread at a time, in order. Preparing takes any number.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use anyhow::Result;

use crate::input::{Input, Place, Row, Rows};

/// A batch is about this much text: little enough to stay in a core's cache.
const BATCH_BYTES: usize = 256 << 10;
/// What a row costs beside its text.
const ROW_BYTES: usize = 1 << 10;

/// Passes each row through `prepare` and then, in order, through `insert`.
///
/// Each thread has its own clone of `prepare`. The calling thread is one of the `threads`.
pub fn run<T>(
    input: &Input,
    rows: Rows<'_>,
    threads: NonZeroUsize,
    prepare: impl FnMut(Place, Row) -> Result<T> + Clone + Send,
    insert: impl FnMut(T) -> Result<()> + Send,
) -> Result<()> {
    let pipeline = Pipeline {
        input,
        reader: Mutex::new((rows.fuse(), 0)),
        inserter: Mutex::new(Inserter { insert, turn: 0, outcome: Ok(()) }),
        turn_ended: Condvar::new(),
        stopped: AtomicBool::new(false),
    };
    thread::scope(|scope| {
        for _ in 1..threads.get() {
            let prepare = prepare.clone();
            // If the system has no more threads to give, those that started do the work.
            if thread::Builder::new().spawn_scoped(scope, || pipeline.work(prepare)).is_err() {
                break;
            }
        }
        pipeline.work(prepare);
    });
    pipeline.inserter.into_inner().unwrap_or_else(PoisonError::into_inner).outcome
}

struct Pipeline<'a, I> {
    input: &'a Input,
    /// The rows, and how many batches have been taken from them.
    reader: Mutex<(std::iter::Fuse<Rows<'a>>, usize)>,
    inserter: Mutex<Inserter<I>>,
    turn_ended: Condvar,
    stopped: AtomicBool,
}

struct Inserter<I> {
    insert: I,
    /// The number of the batch that goes next.
    turn: usize,
    outcome: Result<()>,
}

impl<I> Pipeline<'_, I> {
    fn work<T>(&self, mut prepare: impl FnMut(Place, Row) -> Result<T>)
    where
        I: FnMut(T) -> Result<()>,
    {
        let _guard = StopOnPanic(self);
        let (mut rows, mut prepared) = (Vec::new(), Vec::new());
        while let Some(turn) = self.read(&mut rows) {
            prepared.extend(rows.drain(..).map(|row| row.and_then(|(at, row)| prepare(at, row))));
            let waiting = |inserter: &mut Inserter<I>| inserter.turn != turn && !self.is_stopped();
            let Ok(inserter) = self.inserter.lock() else { return };
            let Ok(mut inserter) = self.turn_ended.wait_while(inserter, waiting) else { return };
            if self.is_stopped() {
                return;
            }
            inserter.outcome = prepared.drain(..).try_for_each(|item| {
                item.and_then(&mut inserter.insert).or_else(|error| self.input.excuse(error))
            });
            inserter.turn += 1;
            self.stopped.fetch_or(inserter.outcome.is_err(), Ordering::Relaxed);
            self.turn_ended.notify_all();
        }
    }

    /// Fills `batch`, and returns its number.
    fn read(&self, batch: &mut Vec<Result<(Place, Row)>>) -> Option<usize> {
        let (rows, taken) = &mut *self.reader.lock().ok().filter(|_| !self.is_stopped())?;
        let mut bytes = 0;
        while bytes < BATCH_BYTES
            && let Some(row) = rows.next()
        {
            // An error ends the batch, since it may end the run.
            bytes +=
                row.as_ref().map_or(BATCH_BYTES, |(_, row)| ROW_BYTES + row.article.body.len());
            batch.push(row);
        }
        *taken += 1;
        (!batch.is_empty()).then_some(*taken - 1)
    }

    fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }
}

/// Releases the threads that would wait for ever for a panicking thread's turn.
struct StopOnPanic<'p, 'a, I>(&'p Pipeline<'a, I>);

impl<I> Drop for StopOnPanic<'_, '_, I> {
    fn drop(&mut self) {
        if thread::panicking() {
            let _held = self.0.inserter.lock();
            self.0.stopped.store(true, Ordering::Relaxed);
            self.0.turn_ended.notify_all();
        }
    }
}
