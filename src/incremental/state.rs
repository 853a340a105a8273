//! The clusterer's part of a snapshot. The inverted index is not in it, but rebuilt from it.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::embedding::EmbeddingSpace;
use super::store::{Cluster, Member};
use super::{ClusterId, DocumentId, IncrementalClusterer, Lifetimes};
use crate::ids::IdMap;
use crate::index::LanguageIndexes;
use crate::slab::Slot;
use crate::{Document, TermId};

/// Everything that later results depend on. Slots are renumbered, so equal states are equal bytes.
#[derive(Serialize, Deserialize)]
pub(crate) struct State<'a> {
    next_document: u64,
    next_cluster: u64,
    embeddings: Cow<'a, EmbeddingSpace>,
    pending: Cow<'a, [(DocumentId, Document)]>,
    indexes: Cow<'a, LanguageIndexes>,
    lifetimes: Cow<'a, Lifetimes>,
    /// In order of first use by `members`.
    terms: Vec<StoredTerm<'a>>,
    /// In id order.
    members: Vec<Member>,
    /// In id order.
    clusters: Vec<StoredCluster>,
}

#[derive(Serialize, Deserialize)]
struct StoredTerm<'a> {
    id: TermId,
    word: Cow<'a, str>,
    /// How many of its newest holders the inverted index lists.
    postings: usize,
}

#[derive(Serialize, Deserialize)]
struct StoredCluster {
    id: ClusterId,
    /// Positions in the state's members.
    members: Vec<Slot>,
    cohesion: f32,
    edited: bool,
    apart: Vec<ClusterId>,
}

impl IncrementalClusterer {
    /// The names of the parts and settings that a state is only valid with.
    pub(crate) fn part_names(&self) -> Vec<String> {
        let settings = &self.settings;
        vec![settings.weighting.name(), settings.join.name(), settings.freeze.name()]
    }

    pub(crate) fn state(&self) -> State<'_> {
        let store = &self.store;
        let mut terms = Vec::new();
        let mut term_numbers = vec![Slot::MAX; store.lexicon.terms.span()];
        let mut member_numbers = vec![0; store.members.span()];
        let mut members = Vec::with_capacity(store.member_slots.len());
        for (_, slot) in in_id_order(&store.member_slots) {
            let mut member = store.members[slot].clone();
            for entry in &mut member.profile.entries {
                let number = &mut term_numbers[entry.term as usize];
                if *number == Slot::MAX {
                    *number = terms.len() as Slot;
                    let term = &store.lexicon.terms[entry.term];
                    let (word, postings) = (term.word().into(), term.postings.len());
                    terms.push(StoredTerm { id: term.id, word, postings });
                }
                entry.term = *number;
            }
            member_numbers[slot as usize] = members.len() as Slot;
            members.push(member);
        }
        let clusters = in_id_order(&store.cluster_slots).into_iter().map(|(id, slot)| {
            let Cluster { members, cohesion, edited, .. } = &store.clusters[slot];
            let members = members.iter().map(|&member| member_numbers[member as usize]).collect();
            let mut apart = store.apart.get(&id).cloned().unwrap_or_default();
            apart.sort_unstable();
            StoredCluster { id, members, cohesion: *cohesion, edited: *edited, apart }
        });
        State {
            next_document: self.next_document,
            next_cluster: store.next_cluster,
            embeddings: Cow::Borrowed(&self.embeddings),
            pending: Cow::Borrowed(&self.pending),
            indexes: Cow::Borrowed(&self.indexes),
            lifetimes: Cow::Borrowed(&self.lifetimes),
            terms,
            members,
            clusters: clusters.collect(),
        }
    }

    /// Fills an empty clusterer from a state, or says which rule the state breaks.
    pub(crate) fn restore(mut self, state: State<'_>) -> Result<Self, &'static str> {
        state.check()?;
        let store = &mut self.store;
        for (number, term) in (0..).zip(&state.terms) {
            if store.lexicon.intern(term.id, || &term.word) != number {
                return Err("a term is listed twice");
            }
        }
        for member in state.members {
            store.add_member(member, usize::MAX);
        }
        for (slot, term) in (0..).zip(&state.terms) {
            let postings = &mut store.lexicon.terms[slot].postings;
            if postings.len() > term.postings {
                postings.drain(..postings.len() - term.postings);
                postings.shrink_to_fit();
            }
        }
        for StoredCluster { id, members, cohesion, edited, apart } in state.clusters {
            let slot =
                store.add_cluster(Cluster { id, members: members[..].into(), cohesion, edited });
            members.iter().for_each(|&member| store.members[member].cluster = slot);
            apart.iter().for_each(|&other| store.keep_apart(id, other));
        }
        store.next_cluster = state.next_cluster;
        self.next_document = state.next_document;
        self.embeddings = state.embeddings.into_owned();
        self.pending = state.pending.into_owned();
        self.indexes = state.indexes.into_owned();
        self.lifetimes = state.lifetimes.into_owned();
        Ok(self)
    }
}

impl State<'_> {
    /// Checks all that indexing by slot relies on.
    fn check(&self) -> Result<(), &'static str> {
        let require = |holds: bool, broken| if holds { Ok(()) } else { Err(broken) };
        require(self.next_document.max(self.next_cluster) < u64::MAX / 2, "an id is too large")?;
        let documents = self.members.iter().map(|member| member.id.0);
        let documents = documents.chain(self.pending.iter().map(|(id, _)| id.0));
        let ascending = documents.chain([self.next_document]).is_sorted_by(|a, b| a < b);
        require(ascending, "document ids are out of order")?;
        let clusters = self.clusters.iter().map(|cluster| cluster.id.0);
        let ascending = clusters.chain([self.next_cluster]).is_sorted_by(|a, b| a < b);
        require(ascending, "cluster ids are out of order")?;

        let clusters = self.clusters.iter().map(|cluster| cluster.id);
        require(self.lifetimes.validate(clusters), "the freezing schedule is broken")?;

        let mut last_holder = vec![usize::MAX; self.terms.len()];
        for (number, Member { profile, .. }) in self.members.iter().enumerate() {
            require(profile.names as usize <= profile.entries.len(), "names outnumber terms")?;
            for entry in &profile.entries {
                let holder = last_holder.get_mut(entry.term as usize).ok_or("a term is unknown")?;
                require(std::mem::replace(holder, number) != number, "a document repeats a term")?;
                require((0.0..1e12).contains(&entry.weight), "a weight is out of range")?;
            }
        }
        let mut listed = vec![false; self.members.len()];
        for cluster in &self.clusters {
            require(!cluster.members.is_empty(), "a cluster is empty")?;
            for &member in &cluster.members {
                let listed = listed.get_mut(member as usize).ok_or("a member is unknown")?;
                require(!std::mem::replace(listed, true), "a document is in two clusters")?;
            }
        }
        require(!listed.contains(&false), "a document is in no cluster")
    }
}

fn in_id_order<Id: Copy + Ord>(slots: &IdMap<Id, Slot>) -> Vec<(Id, Slot)> {
    let mut sorted: Vec<_> = slots.iter().map(|(&id, &slot)| (id, slot)).collect();
    sorted.sort_unstable();
    sorted
}
