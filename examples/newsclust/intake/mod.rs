//! From a user's rows to articles for the tracker: field names, dates, ids and order.
//!
//! The command and the Python binding both compile this folder, so that they group alike. It uses
//! no file, terminal or clock, and nothing from the rest of the command.
//!
//! [`Names`] says which key is which field. A [`Record`] gathers one row's values, and checks them
//! into a [`Row`]. A [`Plan`] gives the rows their final ids, and puts them in order.

pub mod dates;
mod fields;
mod identity;
mod keys;
mod order;
mod plan;
mod record;
mod row;
pub mod whole;

use newsclust::{Language, Timestamp};

pub use dates::DateOrder;
pub use fields::{Field, Key, Names, Slot};
pub use identity::identify;
pub use keys::Keys;
pub use plan::{InOrder, Plan, Repeats, Step};
pub use record::{Record, Value};
pub use row::{Row, is_address};

/// The user's choices about how rows are read.
#[derive(Clone, Copy)]
pub struct Rules {
    /// The language of rows that give none.
    pub language: Option<Language>,
    pub date_order: Option<DateOrder>,
    /// The real time, if it is known.
    pub now: Option<Timestamp>,
    /// Whether to ignore the rows' own ids.
    pub derives_ids: bool,
    /// Whether the rows go to a restored tracker, which may hold them under a [`Row::former`] id.
    pub is_continued: bool,
    /// How the user writes an option such as `date-order`, for the advice in errors.
    pub option: fn(&str) -> String,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            language: None,
            date_order: None,
            now: None,
            derives_ids: false,
            is_continued: false,
            option: |name| format!("--{name}"),
        }
    }
}

/// The start of a user's text in quotes, for a message.
pub fn quoted(text: &str) -> String {
    const QUOTED_CHARS: usize = 100;
    match text.char_indices().nth(QUOTED_CHARS) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}
