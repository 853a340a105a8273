//! What every clusterer does, and what it returns.

use std::collections::HashMap;
use std::hash::Hash;

use serde::{Deserialize, Serialize};

/// Groups a whole input at once, so that code can treat the three clusterers alike.
pub trait Clusterer {
    /// What is grouped: analysed documents, or the results of a search.
    type Input: ?Sized;
    /// Why an input can be refused.
    type Error: std::error::Error;

    /// Groups the items of `input`. The same input always gives the same groups.
    ///
    /// # Errors
    /// If the input is refused, for a reason that the clusterer's own error type gives.
    fn cluster(&self, input: &Self::Input) -> Result<Clustering, Self::Error>;
}

/// Groups of items, each item named by its position in the input.
///
/// Clusters may overlap, and an item may be in none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Clustering {
    clusters: Vec<Vec<usize>>,
    unclustered: Vec<usize>,
}

impl Clustering {
    /// A clustering of the items `0..items`. Empty clusters are dropped.
    pub fn new(items: usize, mut clusters: Vec<Vec<usize>>) -> Self {
        clusters.retain(|cluster| !cluster.is_empty());
        for cluster in &mut clusters {
            cluster.sort_unstable();
            cluster.dedup();
        }
        let mut clustered = clusters.concat();
        clustered.sort_unstable();
        let unclustered =
            (0..items).filter(|item| clustered.binary_search(item).is_err()).collect();
        Self { clusters, unclustered }
    }

    /// The clustering that puts items with equal labels together, in order of first appearance.
    /// An item labelled `None` is unclustered.
    pub fn from_labels<L: Eq + Hash>(labels: impl IntoIterator<Item = Option<L>>) -> Self {
        let mut found = Self::default();
        let mut positions = HashMap::new();
        for (item, label) in labels.into_iter().enumerate() {
            let Some(label) = label else {
                found.unclustered.push(item);
                continue;
            };
            let position = *positions.entry(label).or_insert_with(|| {
                found.clusters.push(Vec::new());
                found.clusters.len() - 1
            });
            found.clusters[position].push(item);
        }
        found
    }

    /// The clusters, each with its items in ascending order.
    pub fn clusters(&self) -> &[Vec<usize>] {
        &self.clusters
    }

    /// The items that are in no cluster, in ascending order.
    pub fn unclustered(&self) -> &[usize] {
        &self.unclustered
    }
}

/// A [`Clustering`] as it is read.
#[derive(Deserialize)]
#[serde(rename = "Clustering")]
struct Unchecked {
    clusters: Vec<Vec<usize>>,
    unclustered: Vec<usize>,
}

impl TryFrom<Unchecked> for Clustering {
    type Error = &'static str;

    fn try_from(Unchecked { clusters, unclustered }: Unchecked) -> Result<Self, Self::Error> {
        let ascends = |items: &Vec<usize>| items.is_sorted_by(|a, b| a < b);
        if clusters.iter().any(Vec::is_empty) {
            Err("a cluster must not be empty")
        } else if !clusters.iter().chain([&unclustered]).all(ascends) {
            Err("items must be in ascending order, with none repeated")
        } else if clusters.iter().flatten().any(|item| unclustered.binary_search(item).is_ok()) {
            Err("an unclustered item must be in no cluster")
        } else {
            Ok(Self { clusters, unclustered })
        }
    }
}
