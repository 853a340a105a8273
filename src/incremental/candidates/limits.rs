//! How much work a search may do.

use super::FEWEST;
use crate::ConfigError;

/// With this many documents live, a search reads only a small part of the postings. With twice as
/// many, it has its whole budget.
const DENSE: usize = 20_000;
/// With up to this many documents live, there is time to compare every candidate.
const SMALL_FEED: usize = 64;
/// In a pruned search, a candidate with less than this share of the best one's overlap is not compared.
const HOPELESS: f32 = 0.3;
/// Nor is one whose overlap is under this many times what chance gives.
const ABOVE_CHANCE: f32 = 1.5;
/// Unless it is this great: the background of a big event is its own other stories.
const ALWAYS_TELLING: f32 = 0.2;

/// How much work is spent on finding and comparing a document's candidate clusters.
///
/// With [`pruned`](Self::pruned) limits that work is bounded, however many documents are live.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchLimits {
    pub(crate) postings: usize,
    pub(crate) candidates: usize,
    pub(crate) members: usize,
}

impl Default for SearchLimits {
    fn default() -> Self {
        Self::pruned()
    }
}

impl SearchLimits {
    /// The default: rare terms' postings, and the newest of common terms', give a few candidates.
    pub fn pruned() -> Self {
        Self { postings: 2048, candidates: 3, members: 8 }
    }

    /// Every member of every cluster that shares a term with the document is compared with it.
    pub fn exhaustive() -> Self {
        Self { postings: usize::MAX, candidates: usize::MAX, members: usize::MAX }
    }

    /// The most postings read for one document. With fewer than 40,000 documents live, a term has
    /// fewer holders that matter, and the limit shrinks in proportion, down to a tenth.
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

    pub(crate) fn check(self) -> Result<(), ConfigError> {
        ConfigError::unless(self.postings >= 4, "postings", "at least 4", self.postings)?;
        ConfigError::unless(self.candidates > 0, "candidates", "at least 1", self.candidates)?;
        ConfigError::unless(self.members > 0, "members", "at least 1", self.members)
    }

    /// The most postings to read in all, and for one term, with this many documents live.
    pub(super) fn budget(self, documents: usize) -> (usize, usize) {
        let steps = (documents / (DENSE / 1_000)).clamp(200, 2_000);
        let postings = (self.postings.saturating_mul(steps) / 2_000).max(4);
        (postings, self.depth().min(postings / 4))
    }

    /// Whether a decision may skip weak candidates. A caller who has asked for many candidates gets
    /// them all, and so does a small feed.
    pub(super) fn skips_weak(self, documents: usize) -> bool {
        self.candidates < FEWEST && documents > SMALL_FEED
    }

    /// The least overlap with which a candidate after the best is not weak.
    pub(super) fn least_overlap(best: f32, background: f32) -> f32 {
        (HOPELESS * best).max((ABOVE_CHANCE * background).min(ALWAYS_TELLING))
    }

    /// Whether overlaps are so partial that they say little about which candidate is best.
    pub(crate) fn is_rough(self, documents: usize) -> bool {
        documents >= DENSE && !self.reads_all()
    }

    /// Whether every posting is read.
    fn reads_all(self) -> bool {
        self.postings == usize::MAX
    }

    /// Whether every cluster that shares a term with a document is a candidate.
    pub(crate) fn finds_all(self) -> bool {
        self.reads_all() && self.candidates == usize::MAX
    }

    /// The most postings that are ever read for one term.
    pub(crate) fn depth(self) -> usize {
        self.postings.div_ceil(8)
    }
}
