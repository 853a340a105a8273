//! What a tracker is rebuilt from: the last checkpoint, and the calls since.

use anyhow::Result;
use newsclust::tracker::{StoryTracker, StoryTrackerBuilder};
use rusqlite::{OptionalExtension, Transaction};

pub fn checkpoint(
    database: &Transaction<'_>,
    builder: StoryTrackerBuilder,
) -> Result<StoryTracker> {
    let snapshot: Option<Vec<u8>> =
        database.query_row("SELECT snapshot FROM checkpoint", [], |row| row.get(0)).optional()?;
    Ok(match snapshot {
        Some(snapshot) => builder.restore(&snapshot)?,
        None => builder.build()?,
    })
}

/// Oldest first.
pub fn calls(database: &Transaction<'_>) -> Result<Vec<String>> {
    let mut query = database.prepare("SELECT call FROM calls ORDER BY number")?;
    Ok(query.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
}

pub fn replace_with_checkpoint(database: &Transaction<'_>, tracker: &StoryTracker) -> Result<()> {
    database.execute("REPLACE INTO checkpoint VALUES (1, ?1)", [tracker.snapshot()])?;
    database.execute("DELETE FROM calls", [])?;
    Ok(())
}
