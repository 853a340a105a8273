//! Turns a stream of news articles into stories as they arrive, and groups search results under
//! readable labels. There is no k, threshold, warm-up or model to supply.
//!
//! ```
//! use newsclust::{Article, StoryTracker};
//!
//! let mut tracker = StoryTracker::new();
//! let first = tracker.add(Article::new("a", "Cargo ship strikes Tarnwick Bridge"))?;
//! let second = tracker.add(Article::new("b", "Tarnwick Bridge shut after ship hits pier"))?;
//! assert_eq!(first.story(), second.story());
//! # Ok::<(), newsclust::tracker::AddError>(())
//! ```
//!
//! Most programs need only [`StoryTracker`] or [`LabelClusterer`]. Each module uses only those
//! above it here, and each can be used by itself:
//!
//! | Module | Its job | Traits to implement |
//! | --- | --- | --- |
//! | [`text`] | Text to a [`Document`] of terms | [`Tokenizer`](text::Tokenizer), [`TokenFilter`](text::TokenFilter), [`Stemmer`](text::Stemmer) |
//! | [`vector`] | Sparse vectors | |
//! | [`index`] | [`GlobalIndex`]: document frequencies, and TF.IDF on the fly | [`Weighting`](index::Weighting) |
//! | [`incremental`] | [`IncrementalClusterer`]: one pass over a stream | [`JoinPolicy`](incremental::JoinPolicy), [`FreezePolicy`](incremental::FreezePolicy) |
//! | [`kmeans`] | [`KMeans`], a batch baseline | |
//! | [`label`] | [`LabelClusterer`]: labelled clusters of search results | [`PhraseExtractor`](label::PhraseExtractor), [`PhraseScorer`](label::PhraseScorer) |
//! | [`eval`] | Scores against labels | |
//! | [`storyline`] | [`StorylineLinker`](storyline::StorylineLinker): links stories over months | |
//! | [`tracker`] | [`StoryTracker`]: ids, edits, copies, titles, a change feed, snapshots | |
//!
//! The library does no I/O, and reads no clock, environment variable or random source. The same
//! input gives the same output.

mod clustering;
mod document;
mod error;
mod hash;
mod ids;
mod language;
mod math;
mod pool;
mod prefetch;
mod random;
mod slab;
mod snapshot;
mod tables;
mod time;

pub mod eval;
pub mod incremental;
pub mod index;
pub mod kmeans;
pub mod label;
pub mod storyline;
pub mod text;
pub mod tracker;
mod url;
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

/// Compiles and runs the manual's Rust snippets with the tests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../README.md")]
    struct Readme;
    #[doc = include_str!("../docs/articles.md")]
    struct Articles;
    #[doc = include_str!("../docs/labels.md")]
    struct Labels;
    #[doc = include_str!("../docs/papers.md")]
    struct Papers;
    #[doc = include_str!("../docs/service.md")]
    struct Service;
    #[doc = include_str!("../docs/storylines.md")]
    struct Storylines;
    #[doc = include_str!("../docs/text.md")]
    struct Text;
    #[doc = include_str!("../docs/titles.md")]
    struct Titles;
}
