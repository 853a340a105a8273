//! Which worker clusters which span of time.

use std::ops::Range;

/// Each worker first replays this much of the time before its span: as long as a story stays open.
const OVERLAP_SECONDS: i64 = 7 * 86_400;

/// Where each span but the first starts.
pub struct Spans(Vec<i64>);

impl Spans {
    /// Spans with equal shares of a sample of the archive's times.
    pub fn new(mut times: Vec<i64>, workers: usize) -> Self {
        times.sort_unstable();
        Self(
            (1..workers)
                .filter_map(|worker| times.get(times.len() * worker / workers).copied())
                .collect(),
        )
    }

    /// The worker that owns a time, and the later ones that replay it.
    pub fn of(&self, time: i64) -> (usize, Range<usize>) {
        let worker_at = |time| self.0.partition_point(|&start| start <= time);
        let owner = worker_at(time);
        (owner, owner + 1..worker_at(time + OVERLAP_SECONDS) + 1)
    }
}
