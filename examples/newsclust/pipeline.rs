//! Reads and prepares rows on several threads, and inserts them in order on one.
//!
//! Inserting stays on the calling thread, so that what it builds stays in one core's cache. That
//! thread prepares a batch too whenever it has nothing to insert, and so needs no others.

use std::num::NonZeroUsize;
use std::sync::mpsc::{Receiver, SyncSender, TryRecvError, sync_channel};
use std::sync::{Mutex, MutexGuard};
use std::thread;

use anyhow::Result;

use crate::input::{Input, Place, Rows};
use crate::intake::Row;

/// A batch is about this much text: little enough to stay in a core's cache.
const BATCH_BYTES: usize = 256 << 10;
/// The same for a thread that works alone, and so has no cost of handing a batch over.
const LONE_BATCH_BYTES: usize = 32 << 10;
/// What a row costs beside its text.
const ROW_BYTES: usize = 1 << 10;
/// How many batches for each thread may wait to be inserted.
const BATCHES_AHEAD: usize = 4;

type Batch<T> = Vec<Result<T>>;

/// The rows that are left, and the queue that keeps their batches in order.
struct Source<'a, T> {
    rows: Rows<'a>,
    batch_bytes: usize,
    /// Each batch has a channel of its own, which is queued before the batch is read.
    queue: SyncSender<Receiver<Batch<T>>>,
}

/// Passes each row through `prepare` and then, in order, through `insert`.
///
/// Each thread has its own clone of `prepare`. The calling thread is one of the `threads`.
pub fn run<T: Send>(
    input: &Input,
    rows: Rows<'_>,
    threads: NonZeroUsize,
    mut prepare: impl FnMut(Place, Box<Row>) -> Result<T> + Clone + Send,
    mut insert: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let (queue, queued) = sync_channel(BATCHES_AHEAD * threads.get());
    let batch_bytes = if threads.get() == 1 { LONE_BATCH_BYTES } else { BATCH_BYTES };
    let source = &Mutex::new(Some(Source { rows, batch_bytes, queue }));
    thread::scope(move |scope| {
        for _ in 1..threads.get() {
            let mut prepare = prepare.clone();
            let work = move || {
                while source.lock().is_ok_and(|at| prepare_batch(at, Wait::Yes, &mut prepare)) {}
            };
            // If the system has no more threads to give, those that started do the work.
            if thread::Builder::new().spawn_scoped(scope, work).is_err() {
                break;
            }
        }
        let mut help =
            || source.try_lock().is_ok_and(|at| prepare_batch(at, Wait::No, &mut prepare));
        // Returning drops `queued`, which stops the other threads.
        while let Some(batch) = receive(&queued, &mut help).and_then(|it| receive(&it, &mut help)) {
            for item in batch {
                item.and_then(&mut insert).or_else(|error| input.excuse(error))?;
            }
        }
        Ok(())
    })
}

/// Whether to wait for room in the queue. The thread that empties it must not.
enum Wait {
    Yes,
    No,
}

/// Reads the next batch under the lock, and prepares it outside. False if it could not.
fn prepare_batch<T>(
    mut locked: MutexGuard<'_, Option<Source<'_, T>>>,
    wait: Wait,
    prepare: &mut impl FnMut(Place, Box<Row>) -> Result<T>,
) -> bool {
    let Some(Source { rows, batch_bytes, queue }) = &mut *locked else { return false };
    let (done, batch) = sync_channel(1);
    let is_queued = match wait {
        Wait::Yes => queue.send(batch).is_ok(),
        Wait::No => queue.try_send(batch).is_ok(),
    };
    if !is_queued {
        return false;
    }
    let (mut read, mut bytes, limit) = (Vec::new(), 0, *batch_bytes);
    while bytes < limit {
        let Some(row) = rows.next() else {
            *locked = None;
            break;
        };
        // An error ends the batch, since it may end the run.
        bytes += row.as_ref().map_or(limit, |(_, row)| ROW_BYTES + row.article.body.len());
        read.push(row);
    }
    drop(locked);
    let prepared = read.into_iter().map(|row| row.and_then(|(place, row)| prepare(place, row)));
    done.send(prepared.collect()).is_ok()
}

/// Waits for a value, with `help` as something to do meanwhile for as long as it returns true.
fn receive<T>(channel: &Receiver<T>, help: &mut impl FnMut() -> bool) -> Option<T> {
    loop {
        match channel.try_recv() {
            Ok(value) => return Some(value),
            Err(TryRecvError::Empty) if help() => {}
            Err(_) => return channel.recv().ok(),
        }
    }
}
