//! Changes that the caller makes by hand.

use thiserror::Error;

use super::store::{ClusterSlot, Decision, MemberSlot};
use super::{ClusterId, DocumentId, Event, IncrementalClusterer};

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
    /// None of its spellings stays. The index keeps the document's counts, since only its heaviest
    /// terms are still known.
    ///
    /// # Errors
    /// If the document is not live.
    pub fn remove(&mut self, document: DocumentId) -> Result<ClusterId, NotLiveError> {
        let member = self.member_slot(document)?;
        let (cluster, emptied) = self.leave(member);
        self.state.store.unspell(member);
        self.state.store.remove_member(member);
        self.events.clear();
        self.events.push(Event::Removed { document, cluster, emptied });
        Ok(cluster)
    }

    /// Moves a document to a cluster, or to a new one for `None`, and returns that cluster. The
    /// clusterer will not merge the two, or split either. An emptied cluster is reported as merged.
    ///
    /// # Errors
    /// If the document or the cluster is not live.
    pub fn reassign(
        &mut self,
        document: DocumentId,
        to: Option<ClusterId>,
    ) -> Result<ClusterId, NotLiveError> {
        self.reassign_all(document, &[], to)
    }

    /// Does a [`reassign`](Self::reassign) of one document, and moves others to the same cluster.
    pub(crate) fn reassign_all(
        &mut self,
        first: DocumentId,
        others: &[DocumentId],
        to: Option<ClusterId>,
    ) -> Result<ClusterId, NotLiveError> {
        let documents = [&first].into_iter().chain(others);
        let members: Vec<_> =
            documents.map(|&id| self.member_slot(id)).collect::<Result<_, _>>()?;
        let target = to.map(|to| self.cluster_slot(to)).transpose()?;
        let target = target.unwrap_or_else(|| self.state.store.found());
        let to = self.state.store.clusters[target].id;
        self.events.clear();
        for member in members {
            let store = &mut self.state.store;
            let source = store.members[member].cluster;
            store.clusters[source].edited = true;
            store.clusters[target].edited = true;
            if source != target {
                store.members[member].decision = Decision::default();
                store.keep_apart(store.clusters[source].id, to);
                self.move_member(member, target);
            }
        }
        Ok(to)
    }

    /// Moves all of one cluster's documents into another, which the clusterer will not split.
    ///
    /// # Errors
    /// If either cluster is not live.
    pub fn merge(&mut self, from: ClusterId, into: ClusterId) -> Result<(), NotLiveError> {
        let (from, into) = (self.cluster_slot(from)?, self.cluster_slot(into)?);
        self.events.clear();
        if from != into {
            let (ours, theirs) = (self.state.sample(from), self.state.sample(into));
            let cosine = self.scratch.ranker.cosine_between(&self.state, &ours, &theirs);
            self.merge_slots(from, into, cosine);
            self.state.store.clusters[into].edited = true;
        }
        Ok(())
    }

    /// Takes a member out of its cluster. Returns the cluster, and whether that emptied it.
    pub(super) fn leave(&mut self, member: MemberSlot) -> (ClusterId, bool) {
        let store = &mut self.state.store;
        let slot = store.members[member].cluster;
        let (cluster, emptied) = (store.clusters[slot].id, store.leave(member));
        if emptied {
            store.remove_cluster(slot);
            self.state.lifetimes.forget(cluster);
        }
        (cluster, emptied)
    }

    pub(crate) fn member_slot(&self, id: DocumentId) -> Result<MemberSlot, NotLiveError> {
        self.state.store.member_slots.get(id).copied().ok_or(NotLiveError::Document(id))
    }

    pub(crate) fn cluster_slot(&self, id: ClusterId) -> Result<ClusterSlot, NotLiveError> {
        self.state.store.cluster_slots.get(id).copied().ok_or(NotLiveError::Cluster(id))
    }
}
