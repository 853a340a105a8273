//! Members whose embeddings are near a document's, at a cost that does not grow with their number.
//!
//! Near embeddings are likely to share one of their buckets. Those that share the most are
//! compared exactly, together with the newest members, which in a small feed are all of them.

use smallvec::SmallVec;

use super::overlaps::Overlaps;
use crate::incremental::DocumentId;
use crate::incremental::embedding::{BUCKETS, Embedding};
use crate::incremental::state::State;
use crate::incremental::store::{MemberSlot, Profile, Store};
use crate::prefetch::prefetch;

/// How many of a bucket's newest members are read.
const DEPTH: usize = 48;
/// How many members from the buckets, and how many of the newest, are compared exactly.
const FROM_BUCKETS: usize = 48;
const NEWEST: u64 = 96;

/// Each member with its [likeness](crate::incremental::Likeness::embedding), if that is above 0.
pub(super) fn search(
    state: &State,
    profile: &Profile,
    overlaps: &mut Overlaps,
) -> Vec<(MemberSlot, f32)> {
    let (store, Some(ours)) = (&state.store, profile.embedding()) else { return Vec::new() };
    let first_new = state.next_document.saturating_sub(NEWEST);
    let newest = (first_new..state.next_document).rev();
    let mut members =
        Vec::from_iter(newest.filter_map(|id| store.member_slots.get(DocumentId(id)).copied()));

    // An old member is three reads away, each of which waits for memory. So each step is taken for all.
    let mut older = sharing_most_buckets(store, ours, overlaps);
    older.iter().for_each(|&it| prefetch(&store.members[it].profile.extras));
    older.retain(|&it| store.members[it].id.get() < first_new);
    members.extend(older);
    let profiles = || members.iter().map(|&it| &store.members[it].profile);
    profiles().filter_map(|it| Some(&it.extras.as_ref()?.embedding)).for_each(prefetch);
    profiles().filter_map(Profile::embedding).for_each(Embedding::prefetch);

    let likeness = |&member| {
        Some((member, state.embeddings.likeness(profile, &store.members[member].profile)?))
    };
    members.iter().filter_map(likeness).filter(|&(_, likeness)| likeness > 0.0).collect()
}

/// Sharing more buckets is a sign of being nearer. Of equals, those found first are kept.
fn sharing_most_buckets(
    store: &Store,
    ours: &Embedding,
    overlaps: &mut Overlaps,
) -> Vec<MemberSlot> {
    let lists = &store.directory.by_embedding;
    let newest = |bucket| Some(lists.get(&bucket)?.newest(DEPTH));
    let buckets = SmallVec::<[_; BUCKETS]>::from_iter(ours.buckets().filter_map(newest));
    // Eight postings fill a cache line.
    buckets.iter().flatten().for_each(|part| part.iter().step_by(8).for_each(prefetch));
    for part in buckets.iter().flat_map(|parts| parts.iter().rev()) {
        overlaps.add(part.iter().rev(), part.len(), 1.0, 0.0);
    }
    let found = Vec::from_iter(overlaps.drain());

    // A member is in a bucket once, so the counts are small, and can be tallied rather than sorted.
    let mut tally = [0; BUCKETS + 1];
    let several = found.iter().filter(|&&(_, shared)| shared > 1.0);
    several.for_each(|&(_, shared)| tally[(shared as usize).min(BUCKETS)] += 1);
    let (mut least, mut room) = (BUCKETS, FROM_BUCKETS);
    while least > 1 && tally[least] <= room {
        (least, room) = (least - 1, room - tally[least]);
    }
    let least = least as f32;
    let is_kept = |&(_, shared): &(MemberSlot, f32)| {
        let takes_room = room > 0 && shared == least;
        room -= usize::from(takes_room);
        takes_room || shared > least
    };
    found.into_iter().filter(is_kept).map(|(member, _)| member).collect()
}
