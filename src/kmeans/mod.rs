//! K-Means over sparse TF.IDF vectors, by cosine: for a fixed corpus and a known number of groups.
//!
//! Each pass puts every document with its nearest centroid, and then moves each centroid to the
//! mean of its documents. The passes end when one changes nothing.
//!
//! Centroids are sparse and are found through an inverted index, and a pass looks again only at
//! the centroids that moved. The result is that of the plain method, in memory proportional to the
//! documents' terms, whatever k is.

mod builder;
mod clusterer;
mod passes;
mod postings;
mod seeding;
mod vectors;

pub use builder::KMeansBuilder;
pub use clusterer::{Fit, KMeans, KMeansError};
pub use seeding::Seeding;
