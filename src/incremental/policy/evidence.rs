//! What a join policy is told.

/// How a document compares with one cluster.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Evidence {
    /// The cosine with the cluster's centroid.
    pub centroid_cosine: f32,
    /// The mean cosine with the members.
    pub mean_cosine: f32,
    /// The greatest cosine with a member.
    pub best_cosine: f32,
    /// What time and source leave of the cosines.
    pub closeness: f32,
    /// The cluster's members.
    pub size: usize,
    /// The mean cosine between members.
    pub cohesion: f32,
    /// The document's terms.
    pub terms: usize,
    /// What chance gives.
    pub background: f32,
}

/// How two clusters compare.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MergeEvidence {
    /// The document and the cluster that it joined.
    pub joined: Evidence,
    /// The document and the other cluster.
    pub runner_up: Evidence,
    /// The mean cosine between their members.
    pub cross_cosine: f32,
}
