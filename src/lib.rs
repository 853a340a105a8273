//! Turns a stream of news articles into stories as they arrive, and groups search results under
//! readable labels.

mod clustering;
mod document;
mod error;
mod ids;
mod language;
mod math;
mod slab;
mod time;

pub mod eval;
pub mod incremental;
pub mod index;
pub mod kmeans;
pub mod label;
pub mod text;
pub mod tracker;
pub mod vector;

pub use clustering::{Clusterer, Clustering};
pub use document::{Document, Term};
pub use error::ConfigError;
pub use ids::{SourceId, TermId};
pub use incremental::IncrementalClusterer;
pub use index::GlobalIndex;
pub use kmeans::KMeans;
pub use label::LabelClusterer;
pub use language::Language;
pub use time::Timestamp;
pub use tracker::{Article, StoryTracker};
