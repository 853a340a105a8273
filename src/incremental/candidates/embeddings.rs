//! Members whose embeddings are near a document's, at a cost that does not grow with their number.
//!
//! Near embeddings are likely to share one of their buckets. Those that share the most are
//! compared exactly, together with the newest members, which in a small feed are all of them.

use super::overlaps::Overlaps;
use crate::incremental::DocumentId;
use crate::incremental::state::State;
use crate::incremental::store::{MemberSlot, Profile};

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
    let (store, Some(ours)) = (&state.store, &profile.embedding) else { return Vec::new() };
    for bucket in ours.buckets() {
        overlaps.add(store.directory.by_embedding.newest_first(bucket).take(DEPTH), DEPTH, 1.0);
    }
    let first_new = state.next_document.saturating_sub(NEWEST);
    let mut older = Vec::from_iter(overlaps.drain().enumerate());
    // Sharing more buckets is a sign of being nearer. Of equals, the one found first is kept.
    if older.len() > FROM_BUCKETS {
        older.select_nth_unstable_by_key(FROM_BUCKETS, |&(order, (_, shared))| {
            (!shared.to_bits(), order)
        });
        older.truncate(FROM_BUCKETS);
        older.sort_unstable_by_key(|&(order, _)| order);
    }
    let older = older
        .into_iter()
        .map(|(_, (member, _))| member)
        .filter(|&it| store.members[it].id.get() < first_new);
    let newest = (first_new..state.next_document)
        .rev()
        .filter_map(|id| store.member_slots.get(DocumentId(id)).copied());
    let likeness = |member| {
        Some((member, state.embeddings.likeness(profile, &store.members[member].profile)?))
    };
    newest.chain(older).filter_map(likeness).filter(|&(_, likeness)| likeness > 0.0).collect()
}
