//! Document frequencies, and TF.IDF computed from them on the fly.

mod frequencies;
mod languages;
mod weighting;

pub use frequencies::GlobalIndex;
pub(crate) use languages::LanguageIndexes;
pub use weighting::{NewsWeighting, TfIdf, Weighting};
