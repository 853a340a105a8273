//! The ids that a clusterer hands out. Both count up from 0 and are never reused.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::tables::Serial;

/// A document, numbered in order of arrival.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[repr(Rust, packed)]
pub struct DocumentId(pub(crate) u64);

/// A cluster, numbered in order of founding.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[repr(Rust, packed)]
pub struct ClusterId(pub(crate) u64);

impl DocumentId {
    /// The number itself.
    pub const fn get(self) -> u64 {
        self.0
    }
}

impl ClusterId {
    /// The number itself.
    pub const fn get(self) -> u64 {
        self.0
    }
}

impl Serial for DocumentId {
    fn number(self) -> u64 {
        self.0
    }

    fn numbered(number: u64) -> Self {
        Self(number)
    }
}

impl Serial for ClusterId {
    fn number(self) -> u64 {
        self.0
    }

    fn numbered(number: u64) -> Self {
        Self(number)
    }
}

impl fmt::Display for DocumentId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

impl fmt::Display for ClusterId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}
