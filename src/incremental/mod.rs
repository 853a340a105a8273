//! Clusters documents in one pass, as they arrive.
//!
//! [`IncrementalClusterer`] takes each document through the same steps, whatever the preset:
//!
//! 1. Count it in the index and weigh its terms, with a [`Weighting`](crate::index::Weighting).
//! 2. Find candidate clusters in an inverted index, as far as the [`SearchLimits`] allow.
//! 3. Compare it with each candidate's members, which gives [`Evidence`].
//! 4. Let the [`JoinPolicy`] pick a cluster. If the document shows that two clusters are one, or that
//!    a small one is two, the policy may merge or split them.
//! 5. Freeze the clusters that the [`FreezePolicy`] says are over, and hand them back.

mod builder;
mod clusterer;
mod compare;
mod edit;
mod embedding;
mod event;
mod ids;
mod junk;
mod late;
mod leads;
mod lifetime;
mod policy;
mod query;
mod rank;
mod regroup;
mod scene;
mod search;
mod spare;
mod state;
mod store;
mod weigh;

pub use builder::IncrementalClustererBuilder;
pub use clusterer::IncrementalClusterer;
pub use edit::NotLiveError;
pub use embedding::EmbeddingError;
pub use event::{Event, Inserted};
pub use ids::{ClusterId, DocumentId};
pub use junk::MeanIdfFilter;
use lifetime::Lifetimes;
pub use lifetime::{FreezeLimits, FreezeLimitsBuilder, FreezePolicy};
pub use policy::{Adaptive, Evidence, FirstMatch, Group, GroupEvidence, JoinPolicy, Likeness};
pub use query::{Explanation, Match, SharedTerm};
pub use search::SearchLimits;
pub use weigh::WeighAt;
