//! The clusterer's part of a snapshot: a head, then the terms, the members and the clusters, each
//! in id order. Slots are renumbered, so equal states are equal bytes. The inverted index is not
//! stored, but rebuilt.

use std::borrow::Cow;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::embedding::EmbeddingSpace;
use super::store::{Cluster, Entry, Lexicon, LiveTerm, Member, Posting, Store};
use super::{ClusterId, DocumentId, IncrementalClusterer, Lifetimes};
use crate::index::LanguageIndexes;
use crate::slab::Slot;
use crate::wire::{read, write};
use crate::{Document, TermId};

/// The rule that some bytes break.
type Broken = &'static str;

#[derive(Serialize, Deserialize)]
struct Head<'a> {
    next_document: u64,
    next_cluster: u64,
    embeddings: Cow<'a, EmbeddingSpace>,
    pending: Cow<'a, [(DocumentId, Document)]>,
    indexes: Cow<'a, LanguageIndexes>,
    lifetimes: Cow<'a, Lifetimes>,
    terms: usize,
    members: usize,
    clusters: usize,
}

#[derive(Serialize, Deserialize)]
struct SavedTerm<'a> {
    id: TermId,
    word: &'a str,
    holders: u32,
    /// How many of the oldest holders the inverted index has dropped.
    unlisted: u32,
}

#[derive(Serialize, Deserialize)]
struct SavedCluster {
    id: ClusterId,
    /// Positions among the saved members.
    members: SmallVec<[Slot; 8]>,
    cohesion: f32,
    edited: bool,
    apart: Vec<ClusterId>,
}

impl IncrementalClusterer {
    /// The names of the parts and settings that a saved state is only valid with.
    pub(crate) fn part_names(&self) -> Vec<String> {
        let settings = &self.settings;
        let weighting =
            format!("{}, weighed at {:?}", settings.weighting.name(), settings.weigh_at);
        vec![weighting, settings.join.name(), settings.freeze.name()]
    }

    pub(crate) fn save(&self, bytes: &mut Vec<u8>) {
        let store = &self.store;
        let head = Head {
            next_document: self.next_document,
            next_cluster: store.next_cluster,
            embeddings: Cow::Borrowed(&self.embeddings),
            pending: Cow::Borrowed(&self.pending),
            indexes: Cow::Borrowed(&self.indexes),
            lifetimes: Cow::Borrowed(&self.lifetimes),
            terms: store.lexicon.slots.len(),
            members: store.member_slots.len(),
            clusters: store.cluster_slots.len(),
        };
        write(bytes, &head);
        let term_numbers = number(
            store.lexicon.slots.sorted(|&slot| slot).iter().map(|(_, slot)| slot),
            store.lexicon.terms.span(),
            |slot| {
                let term = &store.lexicon.terms[slot];
                let unlisted = term.holders - term.postings.len() as u32;
                write(
                    bytes,
                    &SavedTerm { id: term.id, word: term.word(), holders: term.holders, unlisted },
                );
            },
        );
        let member_numbers = number(
            store.member_slots.sorted().map(|(_, slot)| slot),
            store.members.span(),
            |slot| {
                let mut member = store.members[slot].clone();
                for entry in &mut member.profile.entries {
                    entry.term = term_numbers[entry.term as usize];
                }
                write(bytes, &member);
            },
        );
        for (_, &slot) in store.cluster_slots.sorted() {
            let Cluster { id, ref members, cohesion, edited } = store.clusters[slot];
            let members = members.iter().map(|&member| member_numbers[member as usize]).collect();
            let apart = store.apart_from(id);
            write(bytes, &SavedCluster { id, members, cohesion, edited, apart });
        }
    }

    /// Fills an empty clusterer, checking all that indexing by slot relies on.
    pub(crate) fn restore(mut self, bytes: &mut &[u8]) -> Result<Self, Broken> {
        let head: Head<'_> = read(bytes)?;
        require(head.next_document.max(head.next_cluster) < u64::MAX / 2, "an id is too large")?;
        let store = &mut self.store;
        let tallies = store.restore_terms(bytes, head.terms)?;
        let first_pending = head.pending.first().map_or(head.next_document, |(id, _)| id.0);
        store.restore_members(bytes, head.members, tallies, first_pending)?;
        let pending = head.pending.iter().map(|(id, _)| id.0).chain([head.next_document]);
        require(pending.is_sorted_by(|a, b| a < b), "pending documents are out of order")?;
        store.next_cluster = head.next_cluster;
        store.restore_clusters(bytes, head.clusters)?;
        let is_scheduled = head.lifetimes.validate(store.cluster_slots.iter().map(|(id, _)| id));
        require(is_scheduled, "the freezing schedule is broken")?;

        self.next_document = head.next_document;
        self.embeddings = head.embeddings.into_owned();
        self.pending = head.pending.into_owned();
        self.indexes = head.indexes.into_owned();
        self.lifetimes = head.lifetimes.into_owned();
        Ok(self)
    }
}

/// What is still to come of a term. Most entries touch only this, which stays in the cache.
struct Tally {
    holders: u32,
    listed: u32,
    last_holder: Slot,
}

/// How many members are read before their postings are filed.
const BATCH: usize = 64;

/// A table too large for the cache is filled in a loop of its own, apart from the reading, so that
/// its waits for memory overlap.
impl Store {
    fn restore_terms(&mut self, bytes: &mut &[u8], count: usize) -> Result<Vec<Tally>, Broken> {
        let mut tallies = Vec::new();
        // Each posting is at least this many bytes of the snapshot, which caps what is reserved.
        let mut room = bytes.len() / 5;
        let mut last = None;
        for _ in 0..count {
            let SavedTerm { id, word, holders, unlisted } = read(bytes)?;
            require(
                last.replace(id) < Some(id) && holders > 0,
                "a term is out of order or unused",
            )?;
            let listed = holders.checked_sub(unlisted).filter(|&listed| listed as usize <= room);
            let listed = listed.ok_or("a term has too many holders")?;
            room -= listed as usize;
            let mut term = LiveTerm::new(id, word.as_bytes());
            term.holders = holders;
            term.postings.reserve_exact(listed as usize);
            self.lexicon.terms.insert(term);
            tallies.push(Tally { holders, listed, last_holder: Slot::MAX });
        }
        let Lexicon { terms, slots } = &mut self.lexicon;
        slots.reserve(count);
        (0..count as Slot).for_each(|slot| slots.insert(terms[slot].id, slot));
        Ok(tallies)
    }

    fn restore_members(
        &mut self,
        bytes: &mut &[u8],
        count: usize,
        mut tallies: Vec<Tally>,
        next_id: u64,
    ) -> Result<(), Broken> {
        let (mut ids, mut postings) = (0..next_id, Vec::new());
        for first in (0..count).step_by(BATCH) {
            let batch = first..count.min(first + BATCH);
            for _ in batch.clone() {
                let member: Member = read(bytes)?;
                let Member { id, ref profile, .. } = member;
                require(ids.contains(&id.get()), "documents are out of order")?;
                require(profile.names as usize <= profile.entries.len(), "names outnumber terms")?;
                ids.start = id.get() + 1;
                self.member_slots.get_or_insert(id, || self.members.insert(member));
            }
            let listed = self.tally(batch, &mut tallies, &mut postings)?;
            for &(term, posting) in &postings[..listed] {
                self.lexicon.terms[term].postings.push(posting);
            }
        }
        require(tallies.iter().all(|tally| tally.holders == 0), "a term lacks holders")
    }

    /// Counts some members' terms off. Puts the postings that are listed first, and says how many.
    fn tally(
        &self,
        members: Range<usize>,
        tallies: &mut [Tally],
        postings: &mut Vec<(Slot, Posting)>,
    ) -> Result<usize, Broken> {
        let mut listed = 0;
        for member in members.map(|member| member as Slot) {
            let entries = &self.members[member].profile.entries;
            let room = postings.len().max(listed + entries.len());
            postings.resize(room, (0, Posting { member, weight: 0.0 }));
            for &Entry { term, weight } in entries {
                let tally = tallies.get_mut(term as usize).ok_or("a term is unknown")?;
                require(
                    tally.holders > 0 && tally.last_holder != member,
                    "a term is held too often",
                )?;
                require((1e-30..1e12).contains(&weight), "a weight is out of range")?;
                // Whether a posting is listed is too random to branch on.
                postings[listed] = (term, Posting { member, weight });
                listed += usize::from(tally.holders <= tally.listed);
                (tally.holders, tally.last_holder) = (tally.holders - 1, member);
            }
        }
        Ok(listed)
    }

    fn restore_clusters(&mut self, bytes: &mut &[u8], count: usize) -> Result<(), Broken> {
        let mut ids = 0..self.next_cluster;
        let mut listed = vec![false; self.members.span()];
        for _ in 0..count {
            let SavedCluster { id, members, cohesion, edited, apart } = read(bytes)?;
            require(
                ids.contains(&id.get()) && !members.is_empty(),
                "a cluster is empty or out of order",
            )?;
            ids.start = id.0 + 1;
            let slot =
                self.add_cluster(Cluster { id, members: members[..].into(), cohesion, edited });
            for member in members {
                let listed = listed.get_mut(member as usize).ok_or("a member is unknown")?;
                require(!std::mem::replace(listed, true), "a document is in two clusters")?;
                self.members[member].cluster = slot;
            }
            apart.into_iter().for_each(|other| self.keep_apart(id, other));
        }
        require(!listed.contains(&false), "a document is in no cluster")
    }
}

fn require(holds: bool, broken: Broken) -> Result<(), Broken> {
    if holds { Ok(()) } else { Err(broken) }
}

/// Visits slots, which are all below `span`, and returns each one's position among them.
fn number<'a>(
    slots: impl Iterator<Item = &'a Slot>,
    span: usize,
    mut visit: impl FnMut(Slot),
) -> Vec<Slot> {
    let mut numbers = vec![0; span];
    for (number, &slot) in (0..).zip(slots) {
        numbers[slot as usize] = number;
        visit(slot);
    }
    numbers
}
