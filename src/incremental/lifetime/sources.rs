//! Who sends the stream's dates, and whether one source may keep the time alone.

use super::Source;

/// A source is alone in the stream when no other has given a right date for this many arrivals.
const ALONE_AFTER: u64 = 1_024;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sources {
    /// The source that may move the present alone, because the others send too little to do it.
    pub main: Option<Source>,
    /// The count of arrivals when a source other than `main` last gave a right date.
    pub other_at: Option<u64>,
    /// The source that has sent most of the dates, if any has, and at least by how many it leads.
    pub majority: (Source, u64),
    pub last: Source,
    /// The votes cast since the present last moved.
    pub waiting: u64,
}

impl Sources {
    /// Counts a date. Returns whether the one before was from another source.
    pub fn hear(&mut self, source: Source) -> bool {
        // Boyer and Moore's majority vote.
        self.majority = match self.majority {
            (_, 0) => (source, 1),
            (leader, lead) if leader == source => (leader, lead.saturating_add(1)),
            (leader, lead) => (leader, lead - 1),
        };
        std::mem::replace(&mut self.last, source) != source
    }

    /// Whether the main source is the only one whose dates have been right of late.
    pub fn is_main_alone(&self, arrivals: u64) -> bool {
        self.other_at.is_none_or(|at| arrivals.saturating_sub(at) > ALONE_AFTER)
    }

    /// A source's date has turned out to be right.
    pub fn agree(&mut self, source: Source, arrivals: u64) {
        if self.main != Some(source) {
            self.other_at = Some(arrivals);
        }
    }

    /// Whether a source has sent three quarters of the stream, or the others have long been unable
    /// to move the present.
    pub fn outweighs_others(&self, source: Source, arrivals: u64) -> bool {
        (self.majority.0 == source && self.majority.1 > arrivals / 2)
            || self.waiting >= (arrivals / 8).clamp(ALONE_AFTER, 16 * ALONE_AFTER)
    }
}
