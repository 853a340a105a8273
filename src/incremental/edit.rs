//! Changes that the caller makes by hand.

use thiserror::Error;

use super::scene::scene;
use super::store::Decision;
use super::{ClusterId, DocumentId, IncrementalClusterer};
use crate::slab::Slot;

/// An edit named something that is not live, and nothing was changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum NotLiveError {
    /// The document is pending, frozen, removed, or was never inserted.
    #[error("document {0} is not in a live cluster")]
    Document(DocumentId),
    /// The cluster is frozen, merged away, emptied, or was never founded.
    #[error("cluster {0} is not live")]
    Cluster(ClusterId),
}

impl IncrementalClusterer {
    /// Takes a document out, and returns the cluster it was in. An emptied cluster is gone.
    ///
    /// The index keeps the document's counts, since only its heaviest terms are still known.
    ///
    /// # Errors
    /// If the document is not live.
    pub fn remove(&mut self, document: DocumentId) -> Result<ClusterId, NotLiveError> {
        let member = self.member_slot(document)?;
        let cluster = self.leave(member);
        self.store.remove_member(member);
        Ok(cluster)
    }

    /// Moves a document to a cluster, or to a new one for `None`, and returns that cluster. The
    /// clusterer will not merge the two, or split either. An emptied cluster is gone.
    ///
    /// # Errors
    /// If the document or the cluster is not live.
    pub fn reassign(
        &mut self,
        document: DocumentId,
        to: Option<ClusterId>,
    ) -> Result<ClusterId, NotLiveError> {
        let member = self.member_slot(document)?;
        let target = to.map(|to| self.cluster_slot(to)).transpose()?;
        let target = target.unwrap_or_else(|| self.store.found());
        let to = self.store.clusters[target].id;
        let source = self.store.members[member].cluster;
        self.store.clusters[source].edited = true;
        self.store.clusters[target].edited = true;
        if source != target {
            self.store.members[member].decision = Decision::default();
            self.store.keep_apart(self.store.clusters[source].id, to);
            self.leave(member);
            self.join(member, target, None);
        }
        Ok(to)
    }

    /// Moves all of one cluster's documents into another, which the clusterer will not split.
    ///
    /// # Errors
    /// If either cluster is not live.
    pub fn merge(&mut self, from: ClusterId, into: ClusterId) -> Result<(), NotLiveError> {
        let (from, into) = (self.cluster_slot(from)?, self.cluster_slot(into)?);
        if from != into {
            let scene = scene!(self);
            let cosine = self
                .ranker
                .comparer
                .between(scene, &scene.sample(from), &scene.sample(into))
                .cosine;
            self.merge_slots(from, into, cosine);
            self.store.clusters[into].edited = true;
        }
        Ok(())
    }

    fn leave(&mut self, member: Slot) -> ClusterId {
        let slot = self.store.members[member].cluster;
        let cluster = self.store.clusters[slot].id;
        if self.store.leave(member) {
            self.store.remove_cluster(slot);
            self.lifetimes.forget(cluster);
        }
        cluster
    }

    pub(super) fn member_slot(&self, id: DocumentId) -> Result<Slot, NotLiveError> {
        self.store.member_slots.get(id).copied().ok_or(NotLiveError::Document(id))
    }

    pub(super) fn cluster_slot(&self, id: ClusterId) -> Result<Slot, NotLiveError> {
        self.store.cluster_slots.get(id).copied().ok_or(NotLiveError::Cluster(id))
    }
}
