//! One-pass clustering.

mod ids;
mod lifetime;

pub use ids::{ClusterId, DocumentId};
pub use lifetime::*;
