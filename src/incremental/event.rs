//! What a clusterer reports.

use serde::{Deserialize, Serialize};

use super::{ClusterId, DocumentId};

/// One thing that happened to the clusters. Applying events in order gives the clusterer's state.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// A document was put in a cluster.
    Placed {
        /// The document.
        document: DocumentId,
        /// Its cluster.
        cluster: ClusterId,
        /// Whether the cluster began with it.
        founded: bool,
    },
    /// Two clusters turned out to be one.
    Merged {
        /// The cluster that is gone.
        from: ClusterId,
        /// The cluster that now holds both's documents.
        into: ClusterId,
    },
    /// The caller moved a document, or later documents showed that it belongs elsewhere.
    Moved {
        /// The document.
        document: DocumentId,
        /// The cluster it left. If that is now empty, the next event merges it into `to`.
        from: ClusterId,
        /// The cluster it is now in.
        to: ClusterId,
        /// Whether that cluster began with it.
        founded: bool,
    },
    /// The caller took a document out.
    Removed {
        /// The document.
        document: DocumentId,
        /// The cluster it was in.
        cluster: ClusterId,
        /// Whether it was the last document there, so that the cluster is gone.
        emptied: bool,
    },
    /// A cluster is over. It and its documents have left the clusterer's memory.
    Frozen {
        /// The cluster.
        cluster: ClusterId,
        /// All its documents.
        documents: Vec<DocumentId>,
    },
}

/// The answer to an insertion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inserted<'a> {
    /// The id that the document was given.
    pub document: DocumentId,
    /// What happened, in order. During a warm-up nothing does: the document is pending.
    pub events: &'a [Event],
}
