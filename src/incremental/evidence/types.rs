//! What a join policy is told.

use serde::{Deserialize, Serialize};

/// How alike two sets of documents are, as means over the pairs that take one from each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Likeness {
    /// The cosine of their words.
    pub cosine: f32,
    /// From 0 to 1: how much better their ordinary words agree than their names and numbers do.
    /// It is high for two reports from one template, such as of different earthquakes.
    pub conflict: f32,
    /// The cosine of their embeddings, scaled so that chance in this stream is 0 and the same is 1.
    pub embedding: f32,
    /// From 0 to 1: how much is known of `embedding`. It is 0 without embeddings, and grows as the
    /// stream shows what chance gives.
    pub embedding_trust: f32,
    /// From 0 for the same time or no dates, through 0.5 at 18 hours apart, towards 1.
    pub staleness: f32,
}

/// A cluster, or a part of one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Group {
    /// How many documents it has.
    pub size: usize,
    /// The mean cosine between two of them, or 0 if there is only one.
    pub cohesion: f32,
}

/// How an arriving document compares with one cluster.
///
/// In a large cluster, a sample of the members stands for all: see
/// [`SearchLimits`](crate::incremental::SearchLimits).
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Evidence {
    /// The cluster.
    pub cluster: Group,
    /// The document against the members.
    pub likeness: Likeness,
    /// The cosine with the cluster's centroid.
    pub centroid_cosine: f32,
    /// The greatest cosine with a member.
    pub best_cosine: f32,
    /// The lower median of the cosines, which one round-up among the members cannot raise.
    pub median_cosine: f32,
    /// Days to the member nearest in time, or 0 without dates.
    pub gap_days: f32,
    /// The median of the days to each member, or 0 without dates.
    pub median_days: f32,
    /// How many terms it shares with the member that it overlaps most.
    pub shared_terms: usize,
    /// From 0 to 1: how far that member's title and the document's each have names that the other
    /// text lacks. It is the lesser of the two shares.
    pub other_subject: f32,
    /// The share of the mean cosine that is owed to members from the document's own source.
    pub same_source: f32,
    /// What chance gives in this stream: the mean overlap with the fourth to seventh best clusters.
    /// An overlap is the cosine with the nearest member, and is less for an old one. With fewer than
    /// 20,000 documents live, it counts only the postings that the search read.
    pub background: f32,
    /// What chance gives among texts with words in common: [`Likeness::embedding`] for the nearest
    /// members of the same clusters.
    pub embedding_background: f32,
    /// How many distinct terms the document has.
    pub terms: usize,
    /// How many documents are in live clusters.
    pub live_documents: usize,
    /// How many clusters are live.
    #[serde(default)]
    pub live_clusters: usize,
}

/// How two groups compare, when an arriving document suggests merging or splitting them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GroupEvidence {
    /// The group with fewer documents.
    pub smaller: Group,
    /// The other group.
    pub larger: Group,
    /// One group against the other. For a merge it leaves out the arriving document, which may be
    /// a round-up of both.
    pub likeness: Likeness,
    /// The arriving document's cosine with the group that it matches less: the median for a merge,
    /// and the mean for a split.
    pub weaker_cosine: f32,
    /// How many distinct terms the arriving document has.
    pub terms: usize,
    /// How many documents are in live clusters.
    pub live_documents: usize,
    /// How many clusters are live.
    #[serde(default)]
    pub live_clusters: usize,
}
