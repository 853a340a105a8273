//! The present moment of a stream, read from dates that cannot each be believed.
//!
//! The *head* is the latest time that several articles agree on. Dates only move it forward, so a
//! backfill or a newest-first feed leaves it where it is. All times are Unix seconds.

use std::collections::VecDeque;

const DAY: i64 = 86_400;
/// A date this close to the head belongs to the present.
const NEAR: u64 = 14 * DAY as u64;
/// A date this far from the head is a mistake unless recent dates support it.
const WILD: u64 = 3_653 * DAY as u64;
/// The fewest dates that can start the clock or make it leap.
const QUORUM: usize = 5;
/// The most dates that a leap can need.
const MAX_QUORUM: usize = 512;
/// After `advance`, dates leave the head alone for this many arrivals.
const DRIVEN_FOR: u64 = 1_024;
const RECENT_DATES: usize = 16;
const PAST_DATES: usize = 256;

#[derive(Clone, Debug, Default)]
pub(crate) struct Clock {
    pub head: Option<i64>,
    /// The first head, which stands in for the head of what arrived before it.
    pub origin: Option<i64>,
    pub arrivals: u64,
    /// The count of arrivals at the last `advance`.
    pub advanced_at: Option<u64>,
    /// The last dates of any kind.
    pub recent: VecDeque<i64>,
    /// The dates near the head since it last moved.
    pub present: Vec<i64>,
    /// The last dates far behind the head: where a backfill is at work.
    pub past: VecDeque<i64>,
    /// The length and the earliest date of the unbroken run of dates far ahead of the head.
    pub run: Option<(usize, i64)>,
}

/// Where a date lies.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Era {
    Past,
    Present,
    /// Far ahead of the head, or there is no head yet.
    Unconfirmed,
}

impl Clock {
    /// Counts an arrival. `at_stake` is the number of clusters that a false leap would freeze.
    pub fn observe(&mut self, date: Option<i64>, at_stake: usize) {
        self.arrivals = self.arrivals.saturating_add(1);
        // Feeds write the epoch, in some time zone, for a date that they do not know.
        let Some(date) = date.filter(|date| date.abs_diff(0) > DAY as u64) else { return };
        remember(&mut self.recent, date, RECENT_DATES);
        let Some(head) = self.head else {
            if self.recent.len() >= QUORUM {
                self.origin = self.now();
                self.head = self.origin;
            }
            return;
        };
        let era = self.era(date);
        let run = self.run.take();
        match era {
            Era::Past => remember(&mut self.past, date, PAST_DATES),
            _ if self.is_driven() => {}
            Era::Present => {
                self.present.push(date);
                if self.present.len() >= QUORUM {
                    self.head = self.head.max(median(&mut self.present));
                    self.present.clear();
                }
            }
            Era::Unconfirmed => {
                let (length, earliest) = run.unwrap_or((0, date));
                let (length, earliest) = (length.saturating_add(1), earliest.min(date));
                // A leap of decades must outweigh the whole stream so far.
                let outweighs = if earliest.abs_diff(head) > WILD {
                    length as u64 > self.arrivals / 2
                } else {
                    length >= at_stake / 32
                };
                if length >= MAX_QUORUM || (length >= QUORUM && outweighs) {
                    self.head = Some(earliest);
                } else {
                    self.run = Some((length, earliest));
                }
            }
        }
    }

    /// The caller's word is final, so this can also take back a head that false dates set.
    pub fn advance(&mut self, now: i64) {
        self.origin = self.origin.or(self.now()).map_or(Some(now), |first| Some(first.min(now)));
        self.head = Some(now);
        self.advanced_at = Some(self.arrivals);
        self.run = None;
        self.present.clear();
    }

    /// Starts from a known present, and the dates of the last arrivals.
    pub fn resume(&mut self, now: Option<i64>, recent: impl Iterator<Item = i64>) {
        (self.head, self.origin) = (now, now);
        self.recent.extend(recent);
    }

    fn is_driven(&self) -> bool {
        self.advanced_at.is_some_and(|then| self.arrivals.saturating_sub(then) < DRIVEN_FOR)
    }

    pub fn head(&self) -> Option<i64> {
        self.head
    }

    pub fn origin(&self) -> Option<i64> {
        self.origin
    }

    pub fn arrivals(&self) -> u64 {
        self.arrivals
    }

    /// The head, or the best guess while there are too few dates for one.
    pub fn now(&self) -> Option<i64> {
        self.head.or_else(|| median(&mut Vec::from_iter(self.recent.iter().copied())))
    }

    pub fn era(&self, date: i64) -> Era {
        match self.head {
            Some(head) if head.abs_diff(date) <= NEAR => Era::Present,
            Some(head) if date < head => Era::Past,
            _ => Era::Unconfirmed,
        }
    }

    pub fn trusts(&self, date: i64) -> bool {
        let support = || self.recent.iter().filter(|other| other.abs_diff(date) <= WILD).count();
        self.now().is_none_or(|now| now.abs_diff(date) <= WILD) || support() >= 4
    }

    /// The latest date that can be believed. The head lags a sparse feed by a few articles, so a
    /// date far ahead of it counts until an ordinary one follows.
    pub fn horizon(&self) -> Option<i64> {
        let now = self.now()?;
        let is_far = |date: &&i64| self.era(**date) == Era::Unconfirmed;
        let run = self.recent.iter().rev().take_while(is_far).filter(|&&date| self.trusts(date));
        let near = self.recent.iter().filter(|date| !is_far(date));
        let ahead = run.chain(near).filter(|_| !self.is_driven());
        Some(ahead.fold(now.saturating_add(DAY), |latest, &date| latest.max(date)))
    }

    /// Whether the head may yet catch up with the date of this arrival.
    pub fn may_confirm(&self, arrival: u64, at_stake: usize) -> bool {
        let patience = (at_stake / 16).clamp(4 * QUORUM, 2 * MAX_QUORUM) as u64;
        self.advanced_at.is_none_or(|then| then < arrival)
            && self.arrivals.saturating_sub(arrival) <= patience
    }

    /// Whether the head, or a backfill, is within `reach` seconds of `date`.
    pub fn is_working_near(&self, date: i64, reach: u64) -> bool {
        self.head.iter().chain(self.past.iter().rev()).any(|other| other.abs_diff(date) <= reach)
    }
}

fn remember(dates: &mut VecDeque<i64>, date: i64, capacity: usize) {
    if dates.len() >= capacity {
        dates.pop_front();
    }
    dates.push_back(date);
}

/// The lower median.
fn median(dates: &mut [i64]) -> Option<i64> {
    dates.sort_unstable();
    dates.get(dates.len().checked_sub(1)? / 2).copied()
}
