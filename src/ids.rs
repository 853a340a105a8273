//! Ids that are hashes of what they name, so that they agree on every thread and machine.
//!
//! Ids, times and other small values that are kept for each article are `packed`, so that an
//! `Option` of one, or a table entry with a slot beside it, has no padding.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// A term: the XXH3 64-bit hash, with seed 0, of its stem in UTF-8.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[repr(Rust, packed)]
pub struct TermId(pub(crate) u64);

impl TermId {
    /// The id of a stem, which must be spelled as the analyser leaves it.
    pub fn of(stem: &str) -> Self {
        Self(xxh3_64(stem.as_bytes()))
    }

    /// The hash itself.
    pub const fn get(self) -> u64 {
        self.0
    }
}

/// A publisher: the XXH3 64-bit hash, with seed 0, of its name in UTF-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[repr(Rust, packed)]
pub struct SourceId(pub(crate) u64);

impl SourceId {
    /// The id of a publisher's name, taken exactly as spelled.
    pub fn of(name: &str) -> Self {
        Self(xxh3_64(name.as_bytes()))
    }

    /// The hash itself.
    pub const fn get(self) -> u64 {
        self.0
    }
}
