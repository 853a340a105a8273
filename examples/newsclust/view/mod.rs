//! Results as people read them: in a terminal, on a web page and in a spreadsheet.
//!
//! A view only writes out the plain values of [`model`]. It knows nothing of clustering.

pub mod csv;
pub mod html;
mod model;
mod names;
mod snippet;
mod storyline;
pub mod terminal;
mod wording;

pub use model::{Article, FrontPage, Label, Order, Report, Sample, Search, Story};
pub use names::Names;
pub use storyline::{Episode, Storyline, Storylines};
pub use terminal::Layout;

/// How many sample headlines a story or a label shows.
pub const SAMPLES: usize = 3;

/// The text on one line, without the characters that command a terminal or reorder what follows.
pub fn printable(text: &str) -> String {
    let reorders = |c: char| {
        matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}')
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let is_control = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    text.chars().filter(|&c| !reorders(c)).map(|c| if is_control(c) { ' ' } else { c }).collect()
}
