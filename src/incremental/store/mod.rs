//! The live clusters and their members. It keeps them consistent, and decides nothing.

mod lexicon;
mod roster;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use smallvec::{Array, SmallVec};

use super::embedding::Embedding;
use super::{ClusterId, DocumentId, Group};
use crate::slab::{Slab, Slot};
use crate::tables::SerialMap;
use crate::{SourceId, Timestamp};
pub(super) use lexicon::{Lexicon, LiveTerm, Posting};
use roster::Roster;

/// A term of a document, and its weight there.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Entry {
    pub term: Slot,
    pub weight: f32,
}

/// What is kept of a document to compare others with.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Profile {
    /// Subjects first, then other names and numbers, then ordinary words.
    pub entries: Box<[Entry]>,
    /// How many entries are subjects: names in the title.
    pub subjects: u8,
    /// In a question, the further subjects that no live document has.
    #[serde(skip)]
    pub unknown_subjects: u8,
    /// In a question whose IDF is applied at comparison, the squared length of the terms left out.
    #[serde(skip)]
    pub unknown_square: f32,
    /// How many entries are names or numbers.
    pub names: u32,
    /// Their share of the sum of squared weights.
    pub name_share: f32,
    pub time: Option<Timestamp>,
    pub source: Option<SourceId>,
    pub embedding: Option<Box<Embedding>>,
}

impl Profile {
    pub fn subjects(&self) -> &[Entry] {
        self.entries.get(..self.subjects.into()).unwrap_or_default()
    }

    /// Days between two documents, or 0 if either has no date.
    pub fn days_from(&self, other: &Self) -> f32 {
        self.time.zip(other.time).map_or(0.0, |(ours, theirs)| ours.days_apart(theirs))
    }
}

/// How the join policy saw a document when it arrived.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Decision {
    /// The score of the cluster it joined.
    pub score: Option<f32>,
    /// The best cluster that it did not join.
    pub runner_up: Option<(ClusterId, f32)>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Member {
    pub id: DocumentId,
    #[serde(skip)]
    pub cluster: Slot,
    /// Members with the same leader are never split up. Most lead only themselves.
    pub leader: DocumentId,
    pub profile: Profile,
    pub decision: Decision,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cluster {
    pub id: ClusterId,
    pub members: Roster,
    /// The mean cosine between two members, as estimated when each joined.
    pub cohesion: f32,
    /// Whether the caller has moved or merged anything here, which a split might undo.
    pub edited: bool,
}

impl Cluster {
    pub fn group(&self) -> Group {
        Group { size: self.members.len(), cohesion: self.cohesion }
    }

    /// Updates the cohesion for `size` newcomers, before they are listed as members.
    fn blend_cohesion(&mut self, size: usize, their_cohesion: f32, cross_cosine: f32) {
        let (ours, theirs) = (self.members.len() as f32, size as f32);
        let total = pairs(ours) * self.cohesion
            + pairs(theirs) * their_cohesion
            + ours * theirs * cross_cosine;
        self.cohesion = total / pairs(ours + theirs).max(1.0);
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Store {
    pub lexicon: Lexicon,
    pub members: Slab<Member>,
    pub clusters: Slab<Cluster>,
    pub member_slots: SerialMap<DocumentId, Slot>,
    pub cluster_slots: SerialMap<ClusterId, Slot>,
    /// Clusters that must never be merged. Each pair is listed both ways.
    apart: BTreeSet<(ClusterId, ClusterId)>,
    pub next_cluster: u64,
    /// Counts the times that a live cluster lost members, which outdates any sum over them.
    pub departures: u64,
}

impl Store {
    /// A new cluster, which must be given a member.
    pub fn found(&mut self) -> Slot {
        let id = ClusterId(self.next_cluster);
        self.next_cluster += 1;
        self.add_cluster(Cluster { id, ..Cluster::default() })
    }

    pub fn add_cluster(&mut self, cluster: Cluster) -> Slot {
        let id = cluster.id;
        let slot = self.clusters.insert(cluster);
        self.cluster_slots.get_or_insert(id, || slot);
        slot
    }

    /// Indexes a member, which must be the newest, and must then [`join`](Self::join) a cluster.
    pub fn add_member(&mut self, member: Member, depth: usize) -> Slot {
        let id = member.id;
        let slot = self.members.insert(member);
        self.member_slots.get_or_insert(id, || slot);
        for &Entry { term, weight } in &self.members[slot].profile.entries {
            self.lexicon.post(term, Posting { member: slot, weight }, depth);
        }
        slot
    }

    pub fn join(&mut self, member: Slot, cluster: Slot, mean_cosine: f32) {
        self.members[member].cluster = cluster;
        self.clusters[cluster].blend_cohesion(1, 0.0, mean_cosine);
        self.clusters[cluster].members.push(member);
    }

    /// Takes a member out of its cluster, and says whether that leaves the cluster empty.
    pub fn leave(&mut self, member: Slot) -> bool {
        self.departures += 1;
        let members = &mut self.clusters[self.members[member].cluster].members;
        members.remove(member);
        members.is_empty()
    }

    /// Makes these the members of a cluster. Each must be taken off any other cluster's list too.
    pub fn regroup(&mut self, slot: Slot, members: &[Slot], cohesion: f32) {
        members.iter().for_each(|&member| self.members[member].cluster = slot);
        self.departures += 1;
        self.clusters[slot].members = members.into();
        self.clusters[slot].cohesion = cohesion;
    }

    pub fn merge(&mut self, from: Slot, into: Slot, cross_cosine: f32) {
        let survivor = self.clusters[into].id;
        for other in self.apart_from(self.clusters[from].id) {
            self.keep_apart(survivor, other);
        }
        let absorbed = self.remove_cluster(from);
        for &member in absorbed.members.iter() {
            self.members[member].cluster = into;
        }
        let survivor = &mut self.clusters[into];
        survivor.blend_cohesion(absorbed.members.len(), absorbed.cohesion, cross_cosine);
        survivor.edited |= absorbed.edited;
        survivor.members.append(&absorbed.members);
    }

    pub fn keep_apart(&mut self, a: ClusterId, b: ClusterId) {
        if a != b {
            self.apart.extend([(a, b), (b, a)]);
        }
    }

    pub fn are_apart(&self, a: ClusterId, b: ClusterId) -> bool {
        self.apart.contains(&(a, b))
    }

    /// The clusters that one must never be merged with, in id order.
    #[inline]
    pub fn apart_from(&self, id: ClusterId) -> Vec<ClusterId> {
        if self.apart.is_empty() {
            return Vec::new();
        }
        let pairs = self.apart.range((id, ClusterId(0))..=(id, ClusterId(u64::MAX)));
        pairs.map(|&(_, other)| other).collect()
    }

    /// Removes a cluster, but not its members.
    pub fn remove_cluster(&mut self, slot: Slot) -> Cluster {
        let cluster = self.clusters.remove(slot);
        self.cluster_slots.remove(cluster.id);
        for other in self.apart_from(cluster.id) {
            self.apart.remove(&(cluster.id, other));
            self.apart.remove(&(other, cluster.id));
        }
        cluster
    }

    /// Removes a member that no cluster lists any more.
    pub fn remove_member(&mut self, slot: Slot) -> DocumentId {
        let Member { id, profile, .. } = &self.members[slot];
        for entry in &profile.entries {
            self.lexicon.unpost(entry.term, slot, |other| *id < self.members[other].id);
        }
        self.member_slots.remove(*id);
        self.members.remove(slot).id
    }

    pub fn memory_bytes(&self) -> usize {
        let profile = |Member { profile, .. }: &Member| {
            let embedding = profile.embedding.as_ref();
            size_of_val(&*profile.entries)
                + embedding.map_or(0, |embedding| size_of::<Embedding>() + embedding.dimensions())
        };
        self.lexicon.memory_bytes()
            + self.members.memory_bytes(profile)
            + self.clusters.memory_bytes(|cluster| cluster.members.heap_bytes())
            + self.member_slots.memory_bytes()
            + self.cluster_slots.memory_bytes()
            + 2 * self.apart.len() * size_of::<(ClusterId, ClusterId)>()
    }
}

/// How many pairs a group of this size has, which is what its cohesion is a mean over.
pub(super) fn pairs(size: f32) -> f32 {
    size * (size - 1.0) / 2.0
}

fn spilled_bytes<A: Array>(list: &SmallVec<A>) -> usize {
    if list.spilled() { list.capacity() * size_of::<A::Item>() } else { 0 }
}
