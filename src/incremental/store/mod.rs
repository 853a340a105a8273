//! The live clusters and their members. It keeps them consistent, and decides nothing.

mod directory;
mod member_list;
mod profile;
mod spellings;
mod terms;

use std::collections::BTreeSet;

use smallvec::{Array, SmallVec};

use super::{ClusterId, DocumentId, Group, Tags};
use crate::slab::{Slab, slot};
use crate::tables::SerialMap;
use directory::Directory;
use member_list::MemberList;
pub(crate) use profile::{Extras, Kind, Makeup, Profile, Role, Sound, WeightedTerm};
pub(crate) use spellings::Speller;
pub(crate) use terms::{InvertedIndex, Posting};

slot!(TermSlot);
slot!(MemberSlot);
slot!(ClusterSlot);

/// Members that stand for a cluster, in the order they joined.
pub(crate) type Sample = SmallVec<[MemberSlot; 20]>;

/// How the join policy saw a document when it arrived. NaN stands for a missing score, which
/// halves its size.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Decision {
    score: f32,
    runner_up: ClusterId,
    runner_up_score: f32,
}

impl Decision {
    pub fn new(score: Option<f32>, runner_up: Option<(ClusterId, f32)>) -> Self {
        let (runner_up, runner_up_score) = runner_up.unwrap_or((ClusterId(0), f32::NAN));
        Self { score: score.unwrap_or(f32::NAN), runner_up, runner_up_score }
    }

    /// The score of the cluster it joined.
    pub fn score(self) -> Option<f32> {
        Some(self.score).filter(|score| !score.is_nan())
    }

    /// The best cluster that it did not join.
    pub fn runner_up(self) -> Option<(ClusterId, f32)> {
        Some((self.runner_up, self.runner_up_score)).filter(|it| !it.1.is_nan())
    }
}

impl Default for Decision {
    fn default() -> Self {
        Self::new(None, None)
    }
}

/// A live document.
#[derive(Clone, Debug, Default)]
pub(crate) struct Member {
    pub id: DocumentId,
    pub cluster: ClusterSlot,
    /// Members with the same anchor are never split up. Most are their own anchor.
    pub anchor: DocumentId,
    pub profile: Profile,
    pub decision: Decision,
}

impl Member {
    fn is_copy(&self) -> bool {
        self.anchor != self.id
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Cluster {
    pub id: ClusterId,
    pub members: MemberList,
    /// How many of them have another's anchor. These are copies, which add no evidence.
    pub copies: u32,
    /// The tags of all its members.
    pub tags: Tags,
    /// The mean cosine between two members, as estimated when each joined.
    pub cohesion: f32,
    /// Whether the caller has moved or merged anything here, which a split might undo.
    pub edited: bool,
    /// Counts the times that it lost a member, which outdates any sum over them.
    pub departures: u32,
}

impl Cluster {
    pub fn group(&self) -> Group {
        Group { size: self.reports().max(1), cohesion: self.cohesion }
    }

    fn reports(&self) -> usize {
        self.members.len() - self.copies as usize
    }

    /// Updates the cohesion for `size` newcomers, before they are listed as members.
    fn blend_cohesion(&mut self, size: usize, their_cohesion: f32, cross_cosine: f32) {
        let (ours, theirs) = (self.reports() as f32, size as f32);
        let total = pairs(ours) * self.cohesion
            + pairs(theirs) * their_cohesion
            + ours * theirs * cross_cosine;
        self.cohesion = total / pairs(ours + theirs).max(1.0);
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Store {
    pub index: InvertedIndex,
    pub directory: Directory,
    pub members: Slab<MemberSlot, Member>,
    pub clusters: Slab<ClusterSlot, Cluster>,
    pub member_slots: SerialMap<DocumentId, MemberSlot>,
    pub cluster_slots: SerialMap<ClusterId, ClusterSlot>,
    /// Clusters that must never be merged. Each pair is listed both ways.
    apart: BTreeSet<(ClusterId, ClusterId)>,
    pub next_cluster: u64,
    /// Counts the changes to clusters' members, so that a cache can tell how many it has missed.
    pub changes: u64,
    pub last_changed: ClusterSlot,
}

impl Store {
    /// A new cluster, which must be given a member.
    pub fn found(&mut self) -> ClusterSlot {
        let id = ClusterId(self.next_cluster);
        self.next_cluster += 1;
        self.add_cluster(Cluster { id, ..Cluster::default() })
    }

    pub fn add_cluster(&mut self, cluster: Cluster) -> ClusterSlot {
        let id = cluster.id;
        let slot = self.clusters.insert(cluster);
        self.cluster_slots.get_or_insert(id, || slot);
        slot
    }

    /// Stores a member, which must then be [posted](Self::post) and [`join`](Self::join) a cluster.
    pub fn add_member(&mut self, member: Member) -> MemberSlot {
        let id = member.id;
        *self.member_slots.get_or_insert(id, || self.members.insert(member))
    }

    /// Lists a member, which must be the newest so far, under its terms and in the directory.
    pub fn post(&mut self, member: MemberSlot, depth: usize) {
        let speller = Speller::of(self.members[member].id);
        for &WeightedTerm { term, weight, .. } in &self.members[member].profile.terms {
            self.index.post(term, Posting { member, weight }, speller, depth);
        }
        self.directory.add(&self.members, member);
    }

    /// All of a small cluster. Of a large one, members from its whole life, the newest among them.
    /// If only recent ones were compared, a cluster could drift from one event to the next.
    /// A report and its copies count once.
    pub fn sample(&self, cluster: ClusterSlot, wanted: usize) -> Sample {
        let members = &self.clusters[cluster].members;
        let size = members.len();
        let mut sample = match size <= wanted {
            true => Sample::from_slice(members),
            false => (1..=wanted).map(|step| members[step * size / wanted - 1]).collect(),
        };
        if self.clusters[cluster].copies > 0 {
            let mut seen = SmallVec::<[DocumentId; 16]>::new();
            sample.retain(|member| {
                seen.push(self.members[*member].anchor);
                !seen[..seen.len() - 1].contains(&seen[seen.len() - 1])
            });
        }
        sample
    }

    pub fn join(&mut self, member: MemberSlot, cluster: ClusterSlot, mean_cosine: f32) {
        self.note_change(cluster);
        self.members[member].cluster = cluster;
        let cluster = &mut self.clusters[cluster];
        if self.members[member].is_copy() {
            cluster.copies += 1;
        } else {
            cluster.blend_cohesion(1, 0.0, mean_cosine);
        }
        cluster.members.push(member);
        cluster.tags.add(self.members[member].profile.tags());
    }

    /// Takes a member out of its cluster, and says whether that leaves the cluster empty.
    pub fn leave(&mut self, member: MemberSlot) -> bool {
        self.note_change(self.members[member].cluster);
        let cluster = &mut self.clusters[self.members[member].cluster];
        cluster.departures = cluster.departures.wrapping_add(1);
        cluster.members.remove(member);
        cluster.copies -= u32::from(self.members[member].is_copy());
        cluster.tags.subtract(self.members[member].profile.tags());
        cluster.members.is_empty()
    }

    pub fn merge(&mut self, from: ClusterSlot, into: ClusterSlot, cross_cosine: f32) {
        let survivor = self.clusters[into].id;
        for other in self.apart_from(self.clusters[from].id) {
            self.keep_apart(survivor, other);
        }
        let absorbed = self.remove_cluster(from);
        self.note_change(into);
        for &member in absorbed.members.iter() {
            self.members[member].cluster = into;
        }
        let survivor = &mut self.clusters[into];
        survivor.blend_cohesion(absorbed.reports(), absorbed.cohesion, cross_cosine);
        survivor.copies += absorbed.copies;
        survivor.tags.add(&absorbed.tags);
        survivor.edited |= absorbed.edited;
        survivor.members.append(&absorbed.members);
    }

    fn note_change(&mut self, cluster: ClusterSlot) {
        (self.changes, self.last_changed) = (self.changes + 1, cluster);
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
    pub fn remove_cluster(&mut self, slot: ClusterSlot) -> Cluster {
        self.note_change(slot);
        let cluster = self.clusters.remove(slot);
        self.cluster_slots.remove(cluster.id);
        for other in self.apart_from(cluster.id) {
            self.apart.remove(&(cluster.id, other));
            self.apart.remove(&(other, cluster.id));
        }
        cluster
    }

    /// Removes a member that no cluster lists any more.
    pub fn remove_member(&mut self, slot: MemberSlot) -> DocumentId {
        let Member { id, profile, .. } = &self.members[slot];
        self.index.prefetch_postings(profile.terms.iter().map(|entry| entry.term));
        for entry in &profile.terms {
            self.index.unpost(entry.term, slot, |other| *id < self.members[other].id);
        }
        self.directory.remove(&self.members, slot);
        self.member_slots.remove(*id);
        self.members.remove(slot).id
    }

    pub fn memory_bytes(&self) -> usize {
        self.index.memory_bytes()
            + self.directory.memory_bytes()
            + self.members.memory_bytes(|member| member.profile.heap_bytes())
            + self.clusters.memory_bytes(|it| it.members.heap_bytes() + it.tags.heap_bytes())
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
