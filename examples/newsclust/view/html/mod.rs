//! Self-contained web pages. They need no network, and are readable without their script.

mod labels;
mod markup;
mod stories;
mod storylines;
mod timeline;

pub use labels::labels;
pub use stories::stories;
pub use storylines::storylines;
