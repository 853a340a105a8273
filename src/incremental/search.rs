//! Which clusters are worth a close look.

use super::leads::{LEADS, Shortlist};
use super::store::{Entry, Profile, Store};
use crate::ConfigError;
use crate::slab::{Slot, grow_zeroed};

/// With this many documents live, a search has its whole budget, and still reads only a small part
/// of the postings.
const DENSE: usize = 20_000;
/// In a pruned search, a lead with less than this share of the best one's overlap is let go.
const HOPELESS: f32 = 0.3;
/// So is one whose overlap is under this many times what chance gives.
const ABOVE_CHANCE: f32 = 1.5;
/// Unless it is this great: the background of a big event is its own other stories.
const ALWAYS_TELLING: f32 = 0.2;

/// How much work is spent on finding and comparing a document's candidate clusters.
///
/// With [`pruned`](Self::pruned) limits that work is bounded, however many documents are live.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchLimits {
    pub(super) postings: usize,
    pub(super) candidates: usize,
    pub(super) members: usize,
}

impl Default for SearchLimits {
    fn default() -> Self {
        Self::pruned()
    }
}

impl SearchLimits {
    /// The default: rare terms' postings, and the newest of common terms', give a few candidates.
    pub fn pruned() -> Self {
        Self { postings: 1024, candidates: 3, members: 16 }
    }

    /// Every member of every cluster that shares a term with the document is compared with it.
    pub fn exhaustive() -> Self {
        Self { postings: usize::MAX, candidates: usize::MAX, members: usize::MAX }
    }

    /// The most postings read for one document. With fewer than 20,000 documents live, a term has
    /// fewer holders that matter, and the limit shrinks in proportion, down to a fifth.
    #[must_use]
    pub fn postings(self, postings: usize) -> Self {
        Self { postings, ..self }
    }

    /// The most clusters compared with one document.
    #[must_use]
    pub fn candidates(self, candidates: usize) -> Self {
        Self { candidates, ..self }
    }

    /// How many members, spread evenly over its life, stand for a cluster in a comparison.
    /// `explain` and `related` use at least 16.
    #[must_use]
    pub fn members(self, members: usize) -> Self {
        Self { members, ..self }
    }

    pub(super) fn check(self) -> Result<(), ConfigError> {
        ConfigError::unless(self.postings >= 4, "postings", "at least 4", self.postings)?;
        ConfigError::unless(self.candidates > 0, "candidates", "at least 1", self.candidates)?;
        ConfigError::unless(self.members > 0, "members", "at least 1", self.members)
    }

    fn for_live(self, documents: usize) -> Self {
        let thousandths = (documents / (DENSE / 1_000)).clamp(200, 1_000);
        self.postings((self.postings.saturating_mul(thousandths) / 1_000).max(4))
    }

    /// The least overlap with which a lead after the best is worth comparing, for a decision. A
    /// caller who has asked for many candidates gets them all.
    pub(super) fn least_overlap(self, best: f32, background: f32) -> f32 {
        let least = (HOPELESS * best).max((ABOVE_CHANCE * background).min(ALWAYS_TELLING));
        if self.candidates < LEADS { least } else { 0.0 }
    }

    /// Whether overlaps are so partial that they say little about which lead is best.
    pub(super) fn is_rough(self, documents: usize) -> bool {
        documents >= DENSE && !self.reads_all()
    }

    /// Whether every posting is read.
    pub(super) fn reads_all(self) -> bool {
        self.postings == usize::MAX
    }

    /// The most postings read for one term.
    pub(super) fn depth(self) -> usize {
        self.postings / 4
    }
}

/// Reused buffers for searching the inverted index.
#[derive(Clone, Debug, Default)]
pub(super) struct Searcher {
    /// By member slot, and all zero between searches.
    overlaps: Vec<f32>,
    touched: Vec<Slot>,
    by_rarity: Vec<u64>,
    pub found: Shortlist,
}

impl Searcher {
    /// Leaves in `found` the `count` clusters with the greatest overlap, best first.
    pub fn search(&mut self, store: &Store, profile: &Profile, limits: SearchLimits, count: usize) {
        let limits = limits.for_live(store.member_slots.len());
        let touched = self.accumulate(store, &profile.entries, limits);
        // Taking each overlap leaves them all zero again.
        let members = self.touched[..touched].iter();
        let dots =
            members.map(|&member| (member, std::mem::take(&mut self.overlaps[member as usize])));
        self.found.fill((store, profile), dots, count);
    }

    /// Sums each member's overlap, and says how many members have one.
    fn accumulate(&mut self, store: &Store, entries: &[Entry], limits: SearchLimits) -> usize {
        let postings = |entry: &Entry| &*store.lexicon.terms[entry.term].postings;
        self.by_rarity.clear();
        let mut total = 0;
        for (position, entry) in entries.iter().enumerate() {
            let length = postings(entry).len().min(limits.depth());
            total += length;
            self.by_rarity.push((length as u64) << 32 | position as u64);
        }
        if total > limits.postings {
            self.by_rarity.sort_unstable();
        }
        grow_zeroed(&mut self.overlaps, store.members.span());
        grow_zeroed(&mut self.touched, total.min(limits.postings) + 1);

        let (overlaps, slots) = (&mut *self.overlaps, &mut *self.touched);
        let (mut budget, mut touched) = (limits.postings, 0);
        for (done, &key) in self.by_rarity.iter().enumerate() {
            let (entry, mut length) = (&entries[key as u32 as usize], (key >> 32) as usize);
            if total > limits.postings {
                // An equal share of what is left: what a rare term does not need passes on.
                length = length.min(budget / (entries.len() - done));
                budget -= length;
            }
            let postings = postings(entry);
            // Newest first, since those make the best leads, and let more of the rest be skipped.
            for posting in postings[postings.len() - length..].iter().rev() {
                let overlap = &mut overlaps[posting.member as usize];
                slots[touched] = posting.member;
                touched += usize::from(overlap.to_bits() == 0);
                *overlap += entry.weight * posting.weight;
            }
        }
        touched
    }
}
