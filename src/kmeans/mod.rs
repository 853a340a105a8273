//! K-Means over sparse TF.IDF vectors, by cosine: for a fixed corpus and a known number of groups.
//!
//! Each pass puts every document with its nearest centroid, and then moves each centroid to the
//! mean of its documents. The passes end when one changes nothing.
//!
//! Centroids are sparse and are found through an inverted index, and a pass looks again only at
//! the centroids that moved. Memory is proportional to the documents' terms, whatever k is.
//!
//! The `paper` preset gives the result of the plain method. The default departs from it in two ways,
//! so that time grows with the documents and hardly with k:
//!
//! - With k above 256, a document is compared only with the few centroids that share its heaviest terms.
//! - From the 16th on, the passes end when one raises the mean similarity by under 0.05%.

mod builder;
mod clusterer;
mod passes;
mod postings;
mod seeding;
mod shortlist;
mod vectors;

pub use builder::KMeansBuilder;
pub use clusterer::{Fit, KMeans, KMeansError};
pub use seeding::Seeding;
