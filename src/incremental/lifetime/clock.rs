//! The present moment of a stream, read from dates that cannot each be believed.
//!
//! Freezing cannot be undone, while a late freeze costs only memory. So the present moves forward
//! on strong evidence alone: more dates for a longer step and a busier stream, and from several
//! sources if the stream has several. A backfill or a newest-first feed leaves it where it is.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::sources::Sources;
use super::support::{Support, Witness};
use super::suspects::{BROKEN_AT, Suspect, Suspects};
use super::votes::{Vote, Votes};
use super::{DAY, NEAR, SLACK, Source, WILD};

/// The years 1 to 9999. Any other time is in the wrong unit, such as milliseconds.
pub(crate) const CALENDAR: RangeInclusive<i64> = -62_135_596_800..=253_402_300_799;
/// The dates that start the clock, or move it by a short step.
const QUORUM: usize = 5;
/// A longer step is a leap.
const SHORT_STEP: i64 = 2 * DAY;
/// The fewest and the most dates that a leap needs.
pub(super) const LEAP_QUORUM: (usize, usize) = (12, 512);
/// After `advance`, dates leave the present alone for at least this many arrivals.
const DRIVEN_FOR: usize = 1_024;
const RECENT_DATES: usize = 16;
const PAST_DATES: usize = 256;

#[derive(Clone, Debug, Default)]
pub(crate) struct Clock {
    pub present: Option<i64>,
    /// The first present, which stands in for the present of what arrived before it.
    pub origin: Option<i64>,
    pub arrivals: u64,
    /// The count of arrivals at the last `advance`, and at which dates may take over from it.
    pub driven: Option<(u64, u64)>,
    /// The real time, if the caller has given it. It is not stored, as it would go stale.
    pub limit: Option<i64>,
    /// The usual time between two dates.
    pub pace: i64,
    pub votes: Votes,
    pub support: Support,
    pub suspects: Suspects,
    pub sources: Sources,
    /// A present that was taken back, until the stream shows whether that was right.
    pub correction: Option<Correction>,
    /// The last dates of any kind.
    pub recent: VecDeque<i64>,
    /// The last dates far behind the present: where a backfill is at work.
    pub past: VecDeque<i64>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Correction {
    pub wrong: i64,
    pub right: i64,
    pub by_caller: bool,
}

/// Where a date lies.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Era {
    Past,
    Present,
    /// Far ahead of the present, or there is no present yet.
    Unconfirmed,
}

impl Clock {
    /// Counts an arrival. `at_stake` is the number of clusters that a false leap would freeze.
    pub(super) fn observe(&mut self, date: Option<i64>, source: Source, at_stake: usize) {
        self.arrivals = self.arrivals.saturating_add(1);
        // Feeds write the epoch, in some time zone, for a date that they do not know.
        let Some(date) = date.filter(|date| CALENDAR.contains(date) && date.abs() > DAY) else {
            return;
        };
        remember(&mut self.recent, date, RECENT_DATES);
        if self.limit.is_some_and(|limit| date > limit + SLACK) {
            return;
        }
        let is_new_turn = self.sources.hear(source);
        let vote = Vote { date, source };
        let Some(present) = self.present else { return self.start(vote) };
        if date < present - SLACK {
            return self.look_back(vote, is_new_turn, present);
        }

        let others = |votes: &Votes| votes.apart_from(source).next().unwrap_or(present);
        self.suspects.hear(date, source, others(&self.votes));
        if self.suspects.is_broken(source) {
            return;
        }
        // A feed that lists its items newest first does not contradict itself.
        let goes_back = self.recent.iter().nth_back(1).is_some_and(|&before| date < before);
        if is_new_turn || !goes_back || date <= present + SLACK {
            self.contradict(vote, is_new_turn, present);
        }
        self.suspects.compare(date, source, is_new_turn || self.sources.main == Some(source));
        self.suspects.broken().for_each(|broken| self.votes.strike_out(broken));

        if self.sources.outweighs_others(source, self.arrivals) && self.has_kept_time(source) {
            self.sources.main = Some(source);
        }
        // The votes are counted before this one, which no later date has had a chance to
        // contradict. If it is far ahead of the other sources, it does not even start the count,
        // except in a stream so sparse that every date is.
        let may_be_false = date > others(&self.votes) + SLACK
            && self.sources.main != Some(source)
            && self.votes.apart_from(source).nth(LEAP_QUORUM.0).is_none();
        if !self.is_driven() && !may_be_false {
            self.count_votes(present, at_stake);
        }
        if Some(date) > self.present {
            self.votes.cast(vote);
            self.sources.waiting = self.sources.waiting.saturating_add(1);
        } else {
            self.support.agree(source);
            self.sources.agree(source, self.arrivals);
        }
    }

    fn contradict(&mut self, Vote { date, source }: Vote, is_new_turn: bool, present: i64) {
        let longest_gap = self.longest_gap();
        let caught = self.votes.contradict(date, source, is_new_turn);
        let Some((first, last)) = caught.first().zip(caught.last()) else { return };
        let befores = [present].into_iter().chain(caught.iter().map(|vote| vote.date));
        let mut gaps = caught.iter().zip(befores).map(|(vote, before)| vote.date - before);
        self.suspects.accuse(Suspect {
            source: last.source,
            earliest: first.date,
            latest: last.date,
            skipped: gaps.any(|gap| gap > longest_gap),
            ..Suspect::default()
        });
    }

    /// Sets the first present, once there are enough dates.
    fn start(&mut self, vote: Vote) {
        self.votes.cast(vote);
        if self.votes.standing.len() < QUORUM {
            return;
        }
        self.guess_habits(&self.votes.standing.clone());
        // The second earliest, as a present that is too early does less harm than one too late.
        let Vote { date, source } = self.votes.standing[1];
        (self.present, self.origin) = (Some(date), Some(date));
        self.support = Support::new(Witness::One(source), date, None);
        self.votes.settle(date).for_each(|vote| self.support.agree(vote.source));
    }

    /// Takes a first guess at the stream's pace and main source from a few dates, in order.
    fn guess_habits(&mut self, votes: &[Vote]) {
        let mut gaps = Vec::from_iter(votes.windows(2).map(|pair| pair[1].date - pair[0].date));
        gaps.sort_unstable();
        self.pace = gaps.get(gaps.len().saturating_sub(1) / 2).copied().unwrap_or(0);
        let first = votes.first().map(|vote| vote.source);
        self.sources.main = first.filter(|&first| votes.iter().all(|vote| vote.source == first));
    }

    /// Takes a date that is behind the present.
    fn look_back(&mut self, Vote { date, source }: Vote, is_new_turn: bool, present: i64) {
        if self.era(date) == Era::Past {
            remember(&mut self.past, date, PAST_DATES);
        }
        if self.support.object(date, source, is_new_turn, present) && !self.is_driven() {
            if let Witness::One(only) = self.support.witness
                && only != source
            {
                let latest = self.votes.latest().map_or(present, |vote| vote.date);
                let suspect =
                    Suspect { source: only, earliest: date, latest, ..Suspect::default() };
                self.suspects.accuse(Suspect { doubts: BROKEN_AT, ..suspect });
            }
            self.take_back(date, Witness::One(source));
            self.sources.main = self.sources.main.filter(|&main| main == source);
            self.support.dates = self.arrivals.min(PAST_DATES as u64);
        }
    }

    /// Moves the present as far as the votes allow.
    fn count_votes(&mut self, present: i64, at_stake: usize) {
        if let Some(date) = self.voted_for(present, None, at_stake) {
            self.sources.main = None;
            return self.move_forward(present, date, Witness::Several);
        }
        let Some(main) = self.sources.main else { return };
        let is_alone = self.sources.is_main_alone(self.arrivals);
        if let Some(date) = self.voted_for(present, Some(main), at_stake)
            && (date - present <= SHORT_STEP || is_alone || self.has_kept_time(main))
        {
            self.move_forward(present, date, Witness::One(main));
        }
    }

    /// Dates that have moved on for two weeks, with nobody to contradict them, are a real clock.
    fn has_kept_time(&self, source: Source) -> bool {
        self.votes.span(source) >= NEAR
    }

    fn voted_for(&self, present: i64, main: Option<Source>, at_stake: usize) -> Option<i64> {
        let date = self.votes.reached_by(QUORUM, main)?;
        if date - present <= SHORT_STEP {
            return Some(date);
        }
        // A leap of decades must outweigh half of the stream so far.
        let needed = if date - present > WILD { self.arrivals / 2 } else { at_stake as u64 / 32 };
        self.votes.reached_by(needed.clamp(LEAP_QUORUM.0 as u64, LEAP_QUORUM.1 as u64) as _, main)
    }

    fn move_forward(&mut self, from: i64, to: i64, witness: Witness) {
        let longest_gap = self.longest_gap();
        if to - from > longest_gap || self.support.witness == Witness::Caller {
            self.support = Support::new(witness, to, Some(from));
        }
        self.present = Some(to);
        self.sources.waiting = 0;
        let settled = self.votes.settle(to);
        let gap = (to - from) / settled.len().max(1) as i64;
        self.pace += (gap.min(longest_gap) - self.pace) / 8;
        for Vote { source, .. } in settled {
            self.support.agree(source);
            self.sources.agree(source, self.arrivals);
        }
    }

    fn take_back(&mut self, right: i64, witness: Witness) {
        let by_caller = witness == Witness::Caller;
        self.correction = self.present.map(|wrong| Correction { wrong, right, by_caller });
        self.present = Some(right);
        self.votes = Votes::default();
        self.support = Support::new(witness, right, None);
    }

    /// The caller's word outranks the dates, and can take back a present that is wrong.
    pub(super) fn advance(&mut self, now: i64, at_stake: usize) {
        match self.present {
            Some(present) if now < present - SLACK => self.take_back(now, Witness::Caller),
            Some(present) if now <= present + NEAR => self.support.witness = Witness::Caller,
            _ => self.support = Support::new(Witness::Caller, now, None),
        }
        self.origin = self.origin.or(self.now().map(|first| first.min(now))).or(Some(now));
        self.present = Some(now);
        self.votes.settle(now).for_each(|vote| self.support.agree(vote.source));
        self.sources.waiting = 0;
        let until = self.arrivals.saturating_add(at_stake.max(DRIVEN_FOR) as u64);
        self.driven = Some((self.arrivals, until));
    }

    /// Starts from a known present, and the dates of the last arrivals.
    pub(super) fn resume(&mut self, now: Option<i64>, recent: impl Iterator<Item = Vote>) {
        let mut recent = Vec::from_iter(recent.filter(|vote| CALENDAR.contains(&vote.date)));
        let now = now.filter(|now| CALENDAR.contains(now));
        let Some(present) = now else { return };
        (self.present, self.origin) = (now, now);
        self.recent.extend(recent.iter().map(|vote| vote.date));
        // How the present came about is not known, so it stands if any of those dates is near it.
        let is_supported = recent.iter().any(|vote| self.era(vote.date) == Era::Present);
        self.support = Support::new(Witness::Several, present, None);
        self.support.dates = if is_supported { PAST_DATES as u64 } else { 0 };
        recent.sort_by_key(|vote| vote.date);
        self.guess_habits(&recent);
        recent.into_iter().filter(|it| it.date > present).for_each(|vote| self.votes.cast(vote));
    }

    /// No date after `limit` counts from now on, and a present beyond it is taken back.
    pub(super) fn limit(&mut self, limit: i64) {
        if !CALENDAR.contains(&limit) {
            return;
        }
        self.limit = Some(limit);
        let possible = self.votes.standing.partition_point(|vote| vote.date <= limit + SLACK);
        self.votes.standing.truncate(possible);
        if self.present.is_some_and(|present| present > limit + SLACK) {
            self.take_back(limit, Witness::Several);
        }
    }

    /// A correction, once the stream has gone on from it. One that the stream undoes is dropped.
    pub(super) fn confirmed_correction(&mut self) -> Option<Correction> {
        let present = self.present?;
        let correction = self.correction.take_if(|it| present > it.right + SLACK)?;
        (present < correction.wrong - SLACK).then(|| {
            self.origin = self.origin.min(Some(correction.right));
            correction
        })
    }

    pub(super) fn is_driven(&self) -> bool {
        self.driven.is_some_and(|(_, until)| self.arrivals < until)
    }

    /// The longest time without a date that would be no surprise in this stream.
    pub(super) fn longest_gap(&self) -> i64 {
        (8 * self.pace).max(SHORT_STEP)
    }

    /// The present, or the best guess while there are too few dates for one.
    pub(super) fn now(&self) -> Option<i64> {
        let dates = &self.votes.standing;
        self.present.or_else(|| Some(dates.get(dates.len().checked_sub(1)? / 2)?.date))
    }

    pub(super) fn era(&self, date: i64) -> Era {
        match self.present {
            Some(present) if present.abs_diff(date) <= NEAR as u64 => Era::Present,
            Some(present) if date < present => Era::Past,
            _ => Era::Unconfirmed,
        }
    }

    /// Whether the present, or a backfill, is within `reach` seconds of `date`.
    pub(super) fn is_working_near(&self, date: i64, reach: u64) -> bool {
        let mut dates = self.present.iter().chain(self.past.iter().rev());
        dates.any(|other| other.abs_diff(date) <= reach)
    }
}

fn remember(dates: &mut VecDeque<i64>, date: i64, capacity: usize) {
    if dates.len() >= capacity {
        dates.pop_front();
    }
    dates.push_back(date);
}
