//! Where in the input a row stands.

use std::fmt;

/// Where a row stands in its file. Both count from 1, and 0 means that the format has none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Position {
    pub line: usize,
    /// Feeds give no lines, and a JSON array may be all one line.
    pub item: usize,
}

/// Where a row stands in the whole input.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// Counts the rows of all files from 0, bad ones too.
    pub index: usize,
    pub file: &'static str,
    /// Counts the files from 1. One file may be given twice.
    pub file_number: u32,
    pub position: Position,
    pub is_in_feed: bool,
}

impl Place {
    /// Refuses the row that stands here.
    pub fn refuse(self, cause: impl fmt::Display) -> anyhow::Error {
        BadRow { place: self, cause: cause.to_string() }.into()
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.position {
            Position { line, item: 0 } => write!(f, "{}, line {line}", self.file),
            Position { line: 0, item } => write!(f, "{}, item {item}", self.file),
            Position { line, item } => write!(f, "{}, line {line}, item {item}", self.file),
        }
    }
}

/// The one kind of error that `--skip-bad-rows` passes over.
#[derive(Debug, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct BadRow {
    pub place: Place,
    cause: String,
}
