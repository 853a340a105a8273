//! One transaction a call, and rebuilding the tracker from what those transactions left.

use std::path::Path;

use anyhow::{Result, ensure};
use newsclust::tracker::{Change, StoryTracker};
use rusqlite::{Connection, OptionalExtension, TransactionBehavior};

use crate::call::PreparedCall;
use crate::{log, mirror, upgrade};

pub struct Database {
    connection: Connection,
    calls_between_checkpoints: u64,
    /// The committed calls that this process knows of.
    calls: u64,
}

impl Database {
    pub fn open(path: &Path, calls_between_checkpoints: u64) -> Result<Self> {
        ensure!(calls_between_checkpoints > 0, "calls between checkpoints must be at least 1");
        let connection = Connection::open(path)?;
        // With a write-ahead log, readers and the service do not wait for each other.
        connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON;")?;
        connection.execute_batch(include_str!("schema.sql"))?;
        Ok(Self { connection, calls_between_checkpoints, calls: 0 })
    }

    /// The tracker as of the last commit: the checkpoint, with the calls since then made again.
    pub fn recover(&mut self) -> Result<StoryTracker> {
        let transaction =
            self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let (calls, changes): (u64, u64) =
            transaction
                .query_row("SELECT calls, changes FROM position", [], |row| row.try_into())?;
        let model = format!("{:016x}", StoryTracker::new().model_id());
        let logged_by: Option<String> =
            transaction.query_row("SELECT model FROM model", [], |row| row.get(0)).optional()?;

        let tracker = if logged_by.is_some_and(|logged_by| logged_by == model) {
            let mut tracker = log::checkpoint(&transaction, StoryTracker::builder())?;
            let mut preparer = tracker.preparer();
            for json in log::calls(&transaction)? {
                // These give the same changes as before, which the tables already have.
                PreparedCall::new(json, &mut preparer)?.call.apply(&mut tracker)?;
            }
            let replayed = tracker.last_change_number();
            ensure!(
                replayed == changes,
                "the log leads to change {replayed}, the tables to {changes}"
            );
            tracker
        } else {
            let tracker = upgrade::tracker_of_the_tables(&transaction, changes)?;
            log::replace_with_checkpoint(&transaction, &tracker)?;
            transaction.execute("REPLACE INTO model VALUES (1, ?1)", [model])?;
            tracker
        };
        transaction.commit()?;
        self.calls = calls;
        Ok(tracker)
    }

    /// Stores a call and its changes together. `tracker` is as the call left it.
    pub fn commit(&mut self, call: &str, changes: &[Change], tracker: &StoryTracker) -> Result<()> {
        let number = self.calls + 1;
        let transaction =
            self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let advanced = transaction.execute(
            "UPDATE position SET calls = ?1, changes = ?2 WHERE calls = ?1 - 1",
            (number, tracker.last_change_number()),
        )?;
        ensure!(advanced == 1, "another process has written to the database");

        for change in changes {
            mirror::apply(&transaction, &change.kind)?;
        }
        if number.is_multiple_of(self.calls_between_checkpoints) {
            log::replace_with_checkpoint(&transaction, tracker)?;
        } else {
            transaction.execute("INSERT INTO calls VALUES (?1, ?2)", (number, call))?;
        }
        transaction.commit()?;
        self.calls = number;
        Ok(())
    }
}
