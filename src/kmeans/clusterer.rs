//! The front of the K-Means module.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::vectors::Corpus;
use super::{KMeansBuilder, Seeding, passes, shortlist};
use crate::index::Weighting;
use crate::{Clusterer, Clustering, ConfigError, Document};

/// Splits documents into at most k groups. It uses their words only, not their dates or sources.
///
/// Every document is placed. There are fewer than k groups only if one ends up empty, as when
/// fewer than k documents differ. To find stories, whose number nobody knows beforehand, use the
/// [`tracker`](crate::tracker).
///
/// ```
/// use newsclust::text::Analyzer;
/// use newsclust::{Clusterer, KMeans};
///
/// let titles = ["Ferry strike ends", "Comet seen at dawn", "Ferry crews end strike"];
/// let mut analyzer = Analyzer::new();
/// let mut documents = Vec::new();
/// for title in titles {
///     documents.push(analyzer.analyze(title, "", None)?);
/// }
/// let found = KMeans::new(2)?.cluster(&documents)?;
/// assert_eq!(found.clusters(), [vec![0, 2], vec![1]]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct KMeans {
    pub(super) k: usize,
    pub(super) seeding: Seeding,
    pub(super) seed: u64,
    pub(super) max_passes: usize,
    /// Whether every document is compared with every centroid until none moves, whatever their numbers.
    pub(super) is_exact: bool,
    pub(super) weighting: Arc<dyn Weighting>,
}

/// The groups that [`KMeans::fit`] found, and how the search went.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fit {
    /// The groups, in order of their first documents.
    pub clustering: Clustering,
    /// The passes made over the documents.
    pub passes: usize,
    /// Whether the last pass changed nothing, or [next to nothing](super). If not, the passes ran out.
    pub converged: bool,
    /// The mean cosine of a document with its centroid in the last pass. Of several seeds' results,
    /// the one with the highest is the best.
    pub mean_similarity: f64,
}

/// Why documents could not be split.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum KMeansError {
    /// More groups were asked for than there are documents.
    #[error("k must be at most the number of documents, {documents}, got {k}")]
    TooFewDocuments {
        /// The groups asked for.
        k: usize,
        /// The documents given.
        documents: usize,
    },
    /// Two documents were analysed with other settings, so their terms would not match.
    #[error("the document at index {position} is from another analyser than the first")]
    OtherAnalyzer {
        /// Where the first such document is.
        position: usize,
    },
    /// [`Seeding::Documents`] names a position past the end of the input.
    #[error(
        "a seeding position must be below the number of documents, {documents}, got {position}"
    )]
    NoSuchDocument {
        /// The position named.
        position: usize,
        /// The documents given.
        documents: usize,
    },
}

impl KMeans {
    /// K-Means with the defaults of [`KMeansBuilder`].
    ///
    /// # Errors
    ///
    /// If `k` is 0.
    pub fn new(k: usize) -> Result<Self, ConfigError> {
        Self::builder(k).build()
    }

    /// The baseline of Azzopardi's paper: see [`KMeansBuilder::paper`].
    ///
    /// # Errors
    ///
    /// If `k` is 0.
    pub fn paper(k: usize) -> Result<Self, ConfigError> {
        KMeansBuilder::paper(k).build()
    }

    /// The default settings for `k` groups, to be changed.
    pub fn builder(k: usize) -> KMeansBuilder {
        KMeansBuilder::new(k)
    }

    /// Splits the documents, weighting their terms by frequencies in these documents alone.
    ///
    /// Documents that share no term with any centroid wait for one to come near. Those that are
    /// still waiting after the last pass join the smallest group.
    ///
    /// # Errors
    ///
    /// If there are fewer than k documents, they are from different analysers, or the seeding
    /// names one that is not there.
    pub fn fit(&self, documents: &[Document]) -> Result<Fit, KMeansError> {
        if self.k > documents.len() {
            return Err(KMeansError::TooFewDocuments { k: self.k, documents: documents.len() });
        }
        let is_other = |it: &Document| it.fingerprint() != documents[0].fingerprint();
        if let Some(position) = documents.iter().position(is_other) {
            return Err(KMeansError::OtherAnalyzer { position });
        }
        let corpus = Corpus::weigh(documents, &*self.weighting);
        let has_shortlists = !self.is_exact && self.k > shortlist::MAX_EXACT_K;
        let seeds = self.seeding.choose(&corpus, has_shortlists, self.k, self.seed)?;
        Ok(passes::run(&corpus, has_shortlists, &seeds, self.k, (self.max_passes, !self.is_exact)))
    }
}

impl Clusterer for KMeans {
    type Input = [Document];
    type Error = KMeansError;

    fn cluster(&self, documents: &[Document]) -> Result<Clustering, KMeansError> {
        Ok(self.fit(documents)?.clustering)
    }
}

impl fmt::Debug for KMeans {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KMeans")
            .field("k", &self.k)
            .field("seeding", &self.seeding)
            .field("seed", &self.seed)
            .field("max_passes", &self.max_passes)
            .field("is_exact", &self.is_exact)
            .field("weighting", &self.weighting.name())
            .finish()
    }
}
