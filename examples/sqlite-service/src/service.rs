//! The tracker and its database behind one lock, and the work that is done outside that lock.

use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result};
use newsclust::tracker::{Change, Preparer, StoryTracker};

use crate::call::PreparedCall;
use crate::database::Database;

/// Any number of tasks may share it. Its methods block, so call them through `spawn_blocking`.
pub struct Service {
    preparer: Preparer,
    /// Preparers that are not in use, kept because their caches are warm.
    idle_preparers: Mutex<Vec<Preparer>>,
    state: Mutex<State>,
}

struct State {
    database: Database,
    /// `None` after a failed commit, until it is rebuilt from the database.
    tracker: Option<StoryTracker>,
}

impl Service {
    pub fn open(path: &Path, calls_between_checkpoints: u64) -> Result<Self> {
        let mut database = Database::open(path, calls_between_checkpoints)?;
        let tracker = database.recover()?;
        Ok(Self {
            preparer: tracker.preparer(),
            idle_preparers: Mutex::default(),
            state: Mutex::new(State { database, tracker: Some(tracker) }),
        })
    }

    /// Parses a call and analyses its text, without the tracker's lock.
    pub fn prepare(&self, json: Vec<u8>) -> Result<PreparedCall> {
        let json = String::from_utf8(json).context("not a call")?;
        let idle = self.idle_preparers.lock().unwrap().pop();
        let mut preparer = idle.unwrap_or_else(|| self.preparer.clone());
        let call = PreparedCall::new(json, &mut preparer);
        self.idle_preparers.lock().unwrap().push(preparer);
        call
    }

    /// Makes a call take effect in both the tracker and the database, or in neither.
    pub fn commit(&self, prepared: PreparedCall) -> Result<Vec<Change>> {
        let state = &mut *self.state.lock().unwrap();
        let tracker = match &mut state.tracker {
            Some(tracker) => tracker,
            lost @ None => lost.insert(state.database.recover()?),
        };
        let changes = prepared.call.apply(tracker)?;
        if let Err(error) = state.database.commit(&prepared.json, &changes, tracker) {
            // The tracker is now ahead of the database, and has no undo.
            state.tracker = None;
            return Err(error.context("not committed"));
        }
        Ok(changes)
    }
}
