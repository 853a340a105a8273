//! Language tags.

use serde::{Deserialize, Serialize};

/// A language, named by the primary subtag of a BCP 47 tag: `pt` for `pt-BR`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Language([u8; 3]);

impl Language {
    /// English.
    pub const ENGLISH: Self = Self(*b"en\0");
}
