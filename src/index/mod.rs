//! Document frequencies, and TF.IDF computed from them on the fly.

mod frequencies;
mod weighting;

pub use frequencies::GlobalIndex;
pub use weighting::{TfIdf, Weighting};
