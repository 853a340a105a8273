//! Clusters documents in one pass, as they arrive.
//!
//! [`IncrementalClusterer`] takes each document through the same steps, whatever the preset:
//!
//! 1. Count it in the index and weigh its terms, with a [`Weighting`](crate::index::Weighting).
//! 2. Find candidate clusters by its words, as far as the [`SearchLimits`] allow, and by their sound
//!    in other languages and by its embedding.
//! 3. Compare it with each candidate's members, which gives [`Evidence`].
//! 4. Let the [`JoinPolicy`] pick a cluster. If the document shows that two clusters are one, or that
//!    one is two, the policy may merge or split them. Earlier documents are reviewed in turn.
//! 5. Freeze the clusters that the [`FreezePolicy`] says are over, and hand them back.

mod builder;
mod candidates;
mod clusterer;
mod edit;
pub(crate) mod embedding;
mod event;
mod evidence;
mod ids;
mod junk;
pub(crate) mod lifetime;
pub(crate) mod pace;
mod policy;
mod query;
mod rank;
mod regroup;
mod scratch;
mod similar;
mod state;
pub(crate) mod store;
mod tags;
mod weights;

pub use builder::IncrementalClustererBuilder;
pub use candidates::SearchLimits;
pub use clusterer::{IncrementalClusterer, InsertError};
pub use edit::NotLiveError;
pub use embedding::EmbeddingError;
pub use event::{Event, Inserted};
pub use evidence::{Evidence, Group, GroupEvidence, Likeness, Phrase, Question};
pub use ids::{ClusterId, DocumentId};
pub use junk::MeanIdfFilter;
pub use lifetime::{FreezeLimits, FreezeLimitsBuilder, FreezePolicy};
pub use policy::{Adaptive, Contribution, Feature, FirstMatch, JoinPolicy};
pub use query::{Explanation, Match, SharedTerm};
pub use tags::Tags;
pub use weights::WeighAt;
