//! Questions about words alone. They read the store, and do not involve the join policy.

use super::store::{Member, MemberSlot, TermSlot};
use super::{ClusterId, DocumentId, IncrementalClusterer};
use crate::hash::IdMap;
use crate::{Document, GlobalIndex, Language, TermId};

/// Term weights in order of the terms' ids, so that sums do not depend on slots.
type Vector = Vec<(TermId, TermSlot, f32)>;

/// For each answer that is wanted, this many clusters are compared exactly.
const COMPARED_PER_ANSWER: usize = 4;

impl IncrementalClusterer {
    /// The counts that documents of a language are weighed by.
    pub(crate) fn frequencies(&self, language: Language) -> Option<&GlobalIndex> {
        self.state.indexes.get(self.state.settings.weigh_at.counted_as(language))
    }

    /// The words that are kept of a live document.
    pub(crate) fn words(&self, document: DocumentId) -> impl Iterator<Item = &str> {
        self.kept_terms(document).map(|term| self.state.store.index.terms[term].word())
    }

    /// The live documents that have a term among those that are kept, in order of id.
    pub(crate) fn holders(&self, term: TermId) -> Vec<DocumentId> {
        let store = &self.state.store;
        let Some(slot) = store.index.find(term) else { return Vec::new() };
        let term = &store.index.terms[slot];
        let mut holders: Vec<_> = if term.postings.len() == term.holders as usize {
            term.postings.iter().map(|it| store.members[it.member].id).collect()
        } else {
            // A common term lists only its newest holders.
            let has_it =
                |member: &&Member| member.profile.terms.iter().any(|it| slot == { it.term });
            store.members.iter().filter(has_it).map(|member| member.id).collect()
        };
        holders.sort_unstable();
        holders
    }

    /// Clusters that share terms with a document, each with its cosine, best first.
    pub(crate) fn similar_to(&self, document: &Document, count: usize) -> Vec<(ClusterId, f32)> {
        let profile = self.scratch_pool.lend(|scratch| {
            scratch.weigher.look_up(&self.state, document, 1);
            scratch.weigher.profile_to_ask(&self.state, document)
        });
        let id = |term| self.state.store.index.terms[term].id;
        let terms = profile.terms.iter().map(|it| (id(it.term), it.term, it.weight));
        self.closest(&unit(terms.collect(), profile.unknown_square()), count)
    }

    /// Clusters that share terms with a cluster, itself included, each with its cosine, best first.
    pub(crate) fn similar_to_cluster(&self, id: ClusterId, count: usize) -> Vec<(ClusterId, f32)> {
        self.closest(&self.centroid(id), count)
    }

    fn kept_terms(&self, document: DocumentId) -> impl Iterator<Item = TermSlot> {
        let member = self.member_slot(document).ok().map(|at| &self.state.store.members[at]);
        member.into_iter().flat_map(|member| member.profile.terms.iter().map(|it| it.term))
    }

    fn centroid(&self, cluster: ClusterId) -> Vector {
        let Ok(cluster) = self.cluster_slot(cluster) else { return Vector::new() };
        let mut terms = Vector::new();
        for member in self.state.wide_sample(cluster) {
            let id = |term| self.state.store.index.terms[term].id;
            let profile = self.state.profile(member);
            terms.extend(profile.terms.iter().map(|it| (id(it.term), it.term, it.weight)));
        }
        unit(terms, 0.0)
    }

    fn closest(&self, query: &Vector, count: usize) -> Vec<(ClusterId, f32)> {
        let store = &self.state.store;
        let postings = query.iter().map(|it| store.index.terms[it.1].postings.len()).sum();
        let mut dots =
            IdMap::<MemberSlot, f32>::with_capacity_and_hasher(postings, Default::default());
        for &(_, term, weight) in query {
            for posting in &store.index.terms[term].postings {
                *dots.entry(posting.member).or_default() += weight * posting.weight;
            }
        }
        let mut best =
            IdMap::<ClusterId, f32>::with_capacity_and_hasher(dots.len(), Default::default());
        for (member, dot) in dots {
            let most = best.entry(store.clusters[store.members[member].cluster].id).or_default();
            *most = most.max(dot);
        }
        let mut found = Vec::from_iter(best);
        let best_first =
            |a: &(ClusterId, f32), b: &(ClusterId, f32)| b.1.total_cmp(&a.1).then(b.0.cmp(&a.0));
        let compared = count.max(16).saturating_mul(COMPARED_PER_ANSWER);
        if found.len() > compared {
            found.select_nth_unstable_by(compared, best_first);
            found.truncate(compared);
        }
        for (cluster, cosine) in &mut found {
            let weight =
                |id| query.binary_search_by_key(&id, |it| it.0).map_or(0.0, |at| query[at].2);
            *cosine =
                self.centroid(*cluster).iter().map(|it| it.2 * weight(it.0)).sum::<f32>().min(1.0);
        }
        found.sort_unstable_by(best_first);
        found.truncate(count);
        found
    }
}

/// Adds up the weights of each term, and scales them to unit length together with those of terms
/// that are left out, whose squares sum to `left_out`.
fn unit(mut terms: Vector, left_out: f32) -> Vector {
    terms.sort_by_key(|term| term.0);
    let sum =
        |same: &[(TermId, TermSlot, f32)]| (same[0].0, same[0].1, same.iter().map(|it| it.2).sum());
    let mut terms = Vector::from_iter(terms.chunk_by(|a, b| a.0 == b.0).map(sum));
    let length = (left_out + terms.iter().map(|it| it.2 * it.2).sum::<f32>()).sqrt();
    terms.iter_mut().for_each(|term| term.2 /= length);
    terms
}
