//! Whether to believe a date. Nothing else in the library decides this.
//!
//! The more a wrong date would cost, the more evidence it needs. Almost any date is used to compare
//! documents. A date is shown as a story's time until it is contradicted. It counts in a ranking
//! only once it is confirmed.

use super::clock::{CALENDAR, Clock, LEAP_QUORUM};
use super::{DAY, SLACK, Source, WILD};
use crate::Timestamp;

/// A report with a date that is not believed is ranked as this much older than its arrival.
const PENALTY: i64 = 7 * DAY;
/// How many of the recent dates must be close to one that is far from the present.
const COMPANY: usize = 4;

impl Clock {
    /// The date by which to compare an arriving document. A date that is known to be too late
    /// gives way to the time of arrival, and one that is far too early to none.
    pub(super) fn usable(&self, date: i64, source: Source) -> Option<i64> {
        if CALENDAR.contains(&date) && !self.is_wild(date) && !self.runs_ahead(date, source) {
            return Some(date);
        }
        let now = self.now().filter(|&now| date > now)?;
        Some(self.votes.lead_to(now, self.longest_gap()))
    }

    fn is_wild(&self, date: i64) -> bool {
        let is_close = |other: &i64| (other - date).abs() <= WILD;
        self.now().is_some_and(|now| !is_close(&now))
            && self.recent.iter().filter(|other| is_close(other)).count() < COMPANY
    }

    fn runs_ahead(&self, date: i64, source: Source) -> bool {
        self.suspects.is_broken(source) && self.present.is_some_and(|now| date > now + SLACK)
    }

    /// Whether the present may yet catch up with the date of this arrival.
    pub(super) fn may_confirm(&self, date: i64, arrival: u64, at_stake: usize) -> bool {
        let patience = (at_stake / 16).clamp(2 * LEAP_QUORUM.0, 2 * LEAP_QUORUM.1) as u64;
        let is_recent = self.driven.is_none_or(|(advanced_at, _)| advanced_at < arrival)
            && self.arrivals.saturating_sub(arrival) <= patience;
        is_recent || date <= self.trust().plausible
    }

    pub(super) fn trust(&self) -> Trust<'_> {
        let Some(now) = self.now() else {
            return Trust { clock: self, confirmed: i64::MIN, plausible: i64::MIN };
        };
        let (mut confirmed, mut plausible) = (now + SLACK, now + SLACK);
        if !self.is_driven() {
            // A few dates say nothing about the stream's pace.
            let step = if self.present.is_some() { self.longest_gap() } else { WILD };
            confirmed = confirmed.max(self.votes.lead_to(now, step));
            let mut standing = self.votes.standing.iter().rev().map(|vote| vote.date);
            plausible = standing.find(|&date| !self.is_wild(date)).unwrap_or(now).max(confirmed);
        }
        Trust { clock: self, confirmed, plausible }
    }
}

/// What the stream so far says about the dates of its live articles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trust<'a> {
    clock: &'a Clock,
    /// The latest date that follows on from the present, or that two sources have reached.
    confirmed: i64,
    /// The latest date that nothing has contradicted.
    plausible: i64,
}

impl Trust<'_> {
    /// The first and the last of a story's dates, leaving out those that are not believed.
    pub fn span(
        &self,
        dates: impl Iterator<Item = Timestamp> + Clone,
    ) -> Option<(Timestamp, Timestamp)> {
        let dates = dates.filter(|date| date.unix_seconds() <= self.plausible);
        let last = dates.clone().max()?;
        let earliest = last.unix_seconds().saturating_sub(WILD);
        Some((dates.filter(|date| date.unix_seconds() >= earliest).min()?, last))
    }

    /// How recent a report is, for ranking. `arrived` is the present when it came.
    pub fn recency(
        &self,
        date: Option<Timestamp>,
        source: Source,
        arrived: Timestamp,
    ) -> Timestamp {
        let arrived = arrived.unix_seconds();
        let time = match date.map(Timestamp::unix_seconds) {
            None => arrived,
            Some(date) if date <= self.confirmed && !self.clock.suspects.doubt(date, source) => {
                date
            }
            Some(date) => date.min(arrived).saturating_sub(PENALTY),
        };
        // It may have arrived under a present that has since been taken back.
        Timestamp::from_unix_seconds(if time <= self.confirmed { time } else { i64::MIN })
    }

    /// No [`recency`](Self::recency) is later than this.
    pub fn latest(&self) -> Timestamp {
        Timestamp::from_unix_seconds(self.confirmed)
    }
}
