//! Which clusters are worth a close look.

use super::store::{Entry, Profile, Store};
use crate::ConfigError;
use crate::slab::{Slot, grow_zeroed};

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
        let thousandths = (documents / 20).clamp(200, 1_000);
        self.postings((self.postings.saturating_mul(thousandths) / 1_000).max(4))
    }

    /// The most postings read for one term.
    pub(super) fn depth(self) -> usize {
        self.postings / 4
    }
}

/// A cluster that shares terms with a document.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lead {
    pub cluster: Slot,
    /// The member with the greatest overlap.
    pub nearest: Slot,
    /// The dot product with that member over the postings that were read, and less if it is old.
    pub overlap: f32,
}

impl Lead {
    /// A member this many days away counts half, so that the old cannot crowd out the new.
    const HALF_DAYS: f32 = 14.0;

    fn new(store: &Store, profile: &Profile, nearest: Slot, dot: f32) -> Self {
        let member = &store.members[nearest];
        let overlap =
            dot * Self::HALF_DAYS / (Self::HALF_DAYS + profile.days_from(&member.profile));
        Self { cluster: member.cluster, nearest, overlap }
    }
}

/// Reused buffers for searching the inverted index.
#[derive(Clone, Debug, Default)]
pub(super) struct Searcher {
    /// By member slot, and all zero between searches.
    overlaps: Vec<f32>,
    touched: Vec<Slot>,
    by_rarity: Vec<u64>,
    pub leads: Vec<Lead>,
}

impl Searcher {
    /// Leaves in `leads` the `count` clusters with the greatest overlap, best first.
    pub fn search(&mut self, store: &Store, profile: &Profile, limits: SearchLimits, count: usize) {
        let limits = limits.for_live(store.member_slots.len());
        let touched = self.accumulate(store, &profile.entries, limits);
        self.leads.clear();
        // Beyond a handful, sorting once beats keeping the best in order.
        if count <= 32 {
            self.keep_best(store, profile, touched, count);
        } else {
            self.sort_all(store, profile, touched, count);
        }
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

    fn keep_best(&mut self, store: &Store, profile: &Profile, touched: usize, count: usize) {
        let mut floor = 0.0;
        for &nearest in &self.touched[..touched] {
            let dot = std::mem::take(&mut self.overlaps[nearest as usize]);
            if dot <= floor {
                continue;
            }
            let lead @ Lead { cluster, overlap, .. } = Lead::new(store, profile, nearest, dot);
            if overlap <= floor {
                continue;
            }
            let mut at = match self.leads.iter().position(|lead| lead.cluster == cluster) {
                Some(at) if self.leads[at].overlap >= overlap => continue,
                Some(at) => at,
                None if self.leads.len() == count => count - 1,
                None => {
                    self.leads.push(lead);
                    self.leads.len() - 1
                }
            };
            while at > 0 && self.leads[at - 1].overlap < overlap {
                self.leads[at] = self.leads[at - 1];
                at -= 1;
            }
            self.leads[at] = lead;
            floor = self.leads.get(count - 1).map_or(0.0, |last| last.overlap);
        }
    }

    fn sort_all(&mut self, store: &Store, profile: &Profile, touched: usize, count: usize) {
        self.leads.extend(self.touched[..touched].iter().map(|&nearest| {
            Lead::new(store, profile, nearest, std::mem::take(&mut self.overlaps[nearest as usize]))
        }));
        let mut best = vec![0.0_f32; store.clusters.span()];
        for lead in &self.leads {
            best[lead.cluster as usize] = best[lead.cluster as usize].max(lead.overlap);
        }
        self.leads.retain(|lead| {
            let best = &mut best[lead.cluster as usize];
            (lead.overlap == *best).then(|| *best = f32::NAN).is_some()
        });
        self.leads.sort_by(|a, b| b.overlap.total_cmp(&a.overlap));
        self.leads.truncate(count);
    }
}
