//! Scores a clustering against labels.
//!
//! ```
//! use newsclust::Clustering;
//! use newsclust::eval::Scores;
//!
//! let truth = Clustering::from_labels(["quake", "quake", "vote", "vote"].map(Some));
//! let found = Clustering::from_labels([1, 1, 2, 3].map(Some));
//! let scores = Scores::of(&truth, &found)?;
//! assert_eq!((scores.b3_precision, scores.b3_recall), (1.0, 0.75));
//! # Ok::<(), newsclust::eval::EvalError>(())
//! ```

mod contingency;
mod samples;
mod scores;

pub use samples::{Sample, paper_samples};
pub use scores::Scores;

/// Why clusterings could not be scored or sampled.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EvalError {
    /// There are no items, or no scores to average.
    #[error("there is nothing to score")]
    Empty,
    /// One clustering has an item that the other lacks.
    #[error("both clusterings must cover the same items, but only one has item {item}")]
    DifferentItems {
        /// The first such item.
        item: usize,
    },
    /// The labels have too few large events to draw the paper's samples from.
    #[error("a sample needs {needed} events with at least {reports} reports each, got {got}")]
    TooFewEvents {
        /// The events in a sample.
        needed: usize,
        /// The fewest reports that make an event large enough.
        reports: usize,
        /// The events that are large enough.
        got: usize,
    },
}
