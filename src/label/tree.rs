//! What comes out of a labelling.

use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::Clustering;

/// The labelled clusters of one search. Results are named by their position in the input.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LabelTree {
    /// The top-level clusters, best first. They may overlap.
    pub clusters: Vec<LabelCluster>,
    /// The results that are in no cluster, in ascending order.
    pub unclustered: Vec<usize>,
}

impl LabelTree {
    pub(super) fn new(results: usize, clusters: Vec<LabelCluster>) -> Self {
        Self { unclustered: flatten(results, &clusters).unclustered().to_vec(), clusters }
    }
}

pub(super) fn flatten(results: usize, clusters: &[LabelCluster]) -> Clustering {
    Clustering::new(results, clusters.iter().map(|cluster| cluster.results().collect()).collect())
}

/// Results that belong together, and a name for them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LabelCluster {
    /// A phrase from the members, spelled as they most often spell it, or a few short ones with
    /// commas between them.
    pub label: String,
    /// What the cluster is ranked by: positive, and comparable among siblings only.
    pub score: f32,
    /// The results, best first. Those of the children are among them.
    pub members: Vec<LabelMember>,
    /// The parts of a large cluster, best first. They need not cover it.
    pub children: Vec<LabelCluster>,
}

impl LabelCluster {
    /// The members' positions in the input, best first.
    pub fn results(&self) -> impl ExactSizeIterator<Item = usize> + '_ {
        self.members.iter().map(|member| member.result)
    }
}

/// A result's place in a cluster.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LabelMember {
    /// The result's position in the input.
    pub result: usize,
    /// How well it fits, in `0..=1`: its cosine with the cluster's centroid or, with
    /// [`Method::LabelFirst`](super::Method::LabelFirst), the share of the label that it contains.
    pub score: f32,
}

/// Why a search could not be labelled.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum LabelError {
    /// There are more than [`MAX_RESULTS`](super::LabelClusterer::MAX_RESULTS) results.
    #[error("a search may have at most {limit} results, got {got}")]
    TooManyResults {
        /// The most results allowed.
        limit: usize,
        /// The number given.
        got: usize,
    },
}
