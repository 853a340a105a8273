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
    /// Later documents showed that a document belongs elsewhere.
    Moved {
        /// The document.
        document: DocumentId,
        /// The cluster it left, which keeps at least one document.
        from: ClusterId,
        /// The cluster it is now in.
        to: ClusterId,
        /// Whether that cluster began with it.
        founded: bool,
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
