//! For each term, the newest few stories that have it.
//!
//! The table's size follows the number of stories and not their vocabulary, which bounds what a
//! story costs. A full bucket drops the term that it has held longest. The table grows by
//! splitting one bucket at a time (linear hashing), so no call waits for all of it to move.

use super::signature::{Key, find};
use super::store::StorySlot;
use crate::prefetch::prefetch;
use crate::tables::PagedList;

/// How many stories are listed for a term.
pub(crate) const DEPTH: usize = 3;
const TERMS_PER_BUCKET: usize = 4;
/// A stream's first stories bring only new terms. Each gets this many buckets, up to a total.
const BUCKETS_PER_EARLY_STORY: usize = 16;
pub(crate) const EARLY_BUCKETS: usize = 2_800;

/// Newest first. Unused places are last, and hold [`StorySlot::NONE`].
pub(crate) type Holders = [StorySlot; DEPTH];
const NO_HOLDERS: Holders = [StorySlot::NONE; DEPTH];

/// One cache line. The newest term is first, and unused places are last.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Bucket {
    keys: [Key; TERMS_PER_BUCKET],
    holders: [Holders; TERMS_PER_BUCKET],
}

impl Default for Bucket {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Bucket {
    const EMPTY: Self =
        Self { keys: [0; TERMS_PER_BUCKET], holders: [NO_HOLDERS; TERMS_PER_BUCKET] };

    #[inline]
    fn push(&mut self, key: Key, holders: Holders) {
        self.keys = [key, self.keys[0], self.keys[1], self.keys[2]];
        self.holders = [holders, self.holders[0], self.holders[1], self.holders[2]];
    }

    fn oldest_first(self) -> impl Iterator<Item = (Key, Holders)> {
        self.keys.into_iter().zip(self.holders).rev().filter(|&(key, _)| key != 0)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct TermIndex {
    buckets: PagedList<Bucket>,
}

impl TermIndex {
    /// Makes the table large enough for this many stories. Call it before any other method.
    #[inline]
    pub fn make_room(&mut self, stories: usize) {
        let early = (BUCKETS_PER_EARLY_STORY * stories).clamp(1, EARLY_BUCKETS);
        self.grow_to(early.max(3 * stories / 4));
    }

    pub fn grow_to(&mut self, buckets: usize) {
        while self.buckets.len() < buckets {
            let new = self.buckets.len();
            self.buckets.push(Bucket::EMPTY);
            let old = new - new.checked_ilog2().map_or(0, |bit| 1 << bit);
            let split = std::mem::replace(&mut self.buckets[old], Bucket::EMPTY);
            split.oldest_first().for_each(|(key, holders)| self.put(key, holders));
        }
    }

    #[inline]
    pub fn holders(&self, key: Key) -> Holders {
        let bucket = &self.buckets[self.place(key)];
        find(&bucket.keys, key).map_or(NO_HOLDERS, |at| bucket.holders[at])
    }

    #[inline]
    pub fn prefetch(&self, keys: impl Iterator<Item = Key>) {
        keys.for_each(|key| prefetch(&self.buckets[self.place(key)]));
    }

    /// Lists a story, which must not be listed for this term yet. Returns the earlier holders.
    #[inline]
    pub fn add(&mut self, key: Key, story: StorySlot) -> Holders {
        let place = self.place(key);
        let bucket = &mut self.buckets[place];
        let at = find(&bucket.keys, key).unwrap_or_else(|| {
            bucket.push(key, NO_HOLDERS);
            0
        });
        let earlier = bucket.holders[at];
        bucket.holders[at] = [story, earlier[0], earlier[1]];
        earlier
    }

    #[inline]
    pub fn remove(&mut self, key: Key, story: StorySlot) {
        let place = self.place(key);
        let bucket = &mut self.buckets[place];
        let Some(at) = find(&bucket.keys, key) else { return };
        let holders = &mut bucket.holders[at];
        let Some(position) = holders.iter().position(|&holder| holder == story) else { return };
        holders[position] = StorySlot::NONE;
        holders[position..].rotate_left(1);
        if holders[0] == StorySlot::NONE {
            bucket.keys[at] = 0;
            bucket.keys[at..].rotate_left(1);
            bucket.holders[at..].rotate_left(1);
        }
    }

    /// Lists a term that is not listed yet.
    #[inline]
    pub fn put(&mut self, key: Key, holders: Holders) {
        let place = self.place(key);
        self.buckets[place].push(key, holders);
    }

    pub fn bucket_count(&self) -> usize {
        self.buckets.len()
    }

    /// In the order in which [`put`](Self::put) makes the same table from them.
    pub fn terms(&self) -> impl Iterator<Item = (Key, Holders)> {
        self.buckets.iter().flat_map(|bucket| bucket.oldest_first())
    }

    pub fn memory_bytes(&self) -> usize {
        self.buckets.memory_bytes()
    }

    #[inline]
    fn place(&self, key: Key) -> usize {
        let span = self.buckets.len().next_power_of_two();
        let place = key as usize & (span - 1);
        std::hint::select_unpredictable(place < self.buckets.len(), place, place & !(span / 2))
    }
}
