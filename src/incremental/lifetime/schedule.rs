//! Which cluster is due to freeze.
//!
//! A cluster is idle from when its last document *arrived*, by the [`Clock`]'s present, so a wrong or
//! missing date neither shortens nor lengthens its life. The present stands still during a backfill,
//! so a cluster that lies wholly in the past also freezes once the backfill has moved away from it.

use std::collections::VecDeque;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::clock::{CALENDAR, Clock, Correction, Era};
use super::support::ABSURD;
use super::votes::Vote;
use super::{FreezePolicy, SLACK, Source, Trust};
use crate::Timestamp;
use crate::incremental::ClusterId;
use crate::tables::{PagedHeap, SerialMap};

/// Clusters looked at after one insert. A backlog is spread over the next inserts.
const STEPS_PER_INSERT: usize = 32;
/// Freezing a cluster uses up one more step for each this many documents.
const DOCUMENTS_PER_STEP: usize = 32;
/// Clusters of the past looked at for each document of the past. Above 1, so that it keeps up.
const PAST_STEPS: usize = 4;

/// A deadline, and then an arrival to break ties. The least freezes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[repr(Rust, packed)]
pub(crate) struct Turn(i64, u64);

#[derive(Clone, Debug)]
pub(crate) struct Life {
    pub born: i64,
    pub active: i64,
    /// The latest date, or the last to arrive if that was far from the present.
    pub date: Option<Timestamp>,
    /// Whether every dated document was far behind the present when it arrived.
    pub in_past: bool,
    pub arrival: u64,
    pub size: u32,
    /// Its place in the queue, which is corrected only on reaching the front.
    pub queued: Option<Turn>,
}

/// The stream's clock, and when each live cluster is due.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lifetimes {
    pub clock: Clock,
    pub lives: SerialMap<ClusterId, Life>,
    /// Clusters whose deadline may have come closer. Only `next_due` knows the policy.
    pub touched: Vec<ClusterId>,
    /// The clusters that are `in_past`, visited in rotation.
    pub past: VecDeque<ClusterId>,
    steps: usize,
    past_steps: usize,
    /// Built from `lives` on demand. An entry that differs from its `Life::queued` is stale.
    queue: Option<PagedHeap<(Turn, ClusterId)>>,
}

impl Lifetimes {
    /// Call once for each arriving document, before it is placed.
    pub fn observe(&mut self, date: Option<Timestamp>, source: Source) {
        let date = date.map(Timestamp::unix_seconds);
        let before = self.clock.present;
        self.clock.observe(date, source, self.lives.len());
        self.apply_correction();
        // A date that may be false does not even hasten a backlog.
        let is_ahead = date.zip(before).is_some_and(|(date, present)| date > present + SLACK);
        self.steps = if is_ahead && self.clock.present == before { 0 } else { STEPS_PER_INSERT };
        let is_past = date.is_some_and(|date| self.clock.era(date) == Era::Past);
        self.past_steps = if is_past { PAST_STEPS.min(self.past.len()) } else { 0 };
    }

    /// Sets the clock. All that is then due freezes at once. A time in the wrong unit is ignored.
    pub fn advance(&mut self, now: Timestamp) {
        if !CALENDAR.contains(&now.unix_seconds()) {
            return;
        }
        self.clock.advance(now.unix_seconds(), self.lives.len());
        self.apply_correction();
        self.steps = usize::MAX;
    }

    /// Says that the present is no later than this.
    pub fn limit(&mut self, latest: Timestamp) {
        self.clock.limit(latest.unix_seconds());
    }

    /// Clusters that were active under a wrong present would stay live until it came true.
    fn apply_correction(&mut self) {
        let Some(correction) = self.clock.confirmed_correction() else { return };
        let ids = Vec::from_iter(self.lives.iter().map(|(id, _)| id));
        for id in ids {
            if let Some(life) = self.lives.get_mut(id) {
                life.correct(correction, &self.clock);
                self.touched.push(id);
            }
        }
    }

    /// A cluster was founded or gained a member, and now has `size` of them. `date` is the
    /// member's [`trusted`](Self::trusted) date.
    pub fn touch(&mut self, cluster: ClusterId, date: Option<Timestamp>, size: usize) {
        let (date, size) = (date.map(Timestamp::unix_seconds), size as u32);
        let era = date.map(|date| self.clock.era(date));
        let current = date.filter(|_| era == Some(Era::Present));
        let active = self.clock.present.max(current).unwrap_or(i64::MIN);
        // The present lags a sparse feed, which must not add to a cluster's age.
        let born = date.map_or(active, |date| date.max(active));
        let life = self.lives.get_or_insert(cluster, || {
            let in_past = era == Some(Era::Past);
            self.past.extend(in_past.then_some(cluster));
            Life { born, active, date: None, in_past, arrival: 0, size, queued: None }
        });
        life.born = life.born.min(born);
        life.active = life.active.max(active);
        life.in_past &= era.is_none_or(|era| era == Era::Past);
        let date = date.map(Timestamp::from_unix_seconds);
        let replaces = era == Some(Era::Unconfirmed) || life.in_past;
        life.date = if replaces { date.or(life.date) } else { date.max(life.date) };
        life.arrival = self.clock.arrivals;
        life.size = size;
        self.touched.push(cluster);
    }

    /// `into` took the members of `from`, and now has `size` of them.
    pub fn merge(&mut self, from: ClusterId, into: ClusterId, size: usize) {
        let Some(gone) = self.lives.remove(from) else { return };
        let Some(life) = self.lives.get_mut(into) else { return };
        life.born = life.born.min(gone.born);
        life.active = life.active.max(gone.active);
        life.in_past &= gone.in_past;
        if gone.arrival > life.arrival {
            life.arrival = gone.arrival;
            life.date = gone.date.or(life.date);
        }
        life.size = size as u32;
        self.touched.push(into);
    }

    /// The cluster is gone.
    pub fn forget(&mut self, cluster: ClusterId) {
        self.lives.remove(cluster);
    }

    /// The next cluster to freeze, which is forgotten here. Call until `None` after each insert
    /// and each `advance`.
    pub fn next_due(&mut self, policy: &dyn FreezePolicy, live: usize) -> Option<ClusterId> {
        let crowded = policy.max_live().is_some_and(|most| live > most);
        let due = self.next_expired(policy, crowded).or_else(|| self.next_left_behind(policy))?;
        let steps =
            self.lives.remove(due).map_or(0, |life| life.size as usize / DOCUMENTS_PER_STEP);
        self.steps = self.steps.saturating_sub(steps);
        self.past_steps = self.past_steps.saturating_sub(steps * PAST_STEPS / STEPS_PER_INSERT);
        Some(due)
    }

    fn next_expired(&mut self, policy: &dyn FreezePolicy, crowded: bool) -> Option<ClusterId> {
        let at_stake = self.lives.len();
        self.queue.take_if(|queue| queue.len() > 2 * at_stake + 64);
        let queue = self.queue.get_or_insert_with(|| {
            self.lives.iter().filter_map(|(id, life)| Some((life.queued?, id))).collect()
        });
        for id in self.touched.drain(..) {
            let Some(life) = self.lives.get_mut(id) else { continue };
            let turn = life.turn(policy, &self.clock);
            if life.queued.is_none_or(|queued| turn < queued) {
                life.queued = Some(turn);
                queue.push((turn, id));
            }
        }
        loop {
            let (queued, id) = queue.least()?;
            let expired = self.clock.present.is_some_and(|present| present > queued.0);
            if !(crowded || (expired && self.steps > 0)) {
                return None;
            }
            queue.remove_least();
            // Stale entries cost no step: a restored queue has none, and must act the same.
            let Some(life) = self.lives.get_mut(id).filter(|life| life.queued == Some(queued))
            else {
                continue;
            };
            self.steps = self.steps.saturating_sub(1);
            life.honour_date(&self.clock, at_stake);
            let turn = life.turn(policy, &self.clock);
            if turn <= queued {
                return Some(id);
            }
            life.queued = Some(turn);
            queue.push((turn, id));
        }
    }

    fn next_left_behind(&mut self, policy: &dyn FreezePolicy) -> Option<ClusterId> {
        while self.past_steps > 0 {
            self.past_steps -= 1;
            let id = self.past.pop_front()?;
            let Some(life) = self.lives.get(id).filter(|life| life.in_past) else { continue };
            let reach =
                policy.idle_time(life.size as usize).map_or(u64::MAX, |idle| idle.as_secs());
            if life.date.is_some_and(|date| !self.clock.is_working_near(date.unix_seconds(), reach))
            {
                return Some(id);
            }
            self.past.push_back(id);
        }
        None
    }

    /// The stream's present moment, if it has dates or was advanced.
    pub fn now(&self) -> Option<Timestamp> {
        self.clock.now().map(Timestamp::from_unix_seconds)
    }

    /// What to believe of the live documents' dates.
    pub fn trust(&self) -> Trust<'_> {
        self.clock.trust()
    }

    /// The date by which to compare an arriving document, if it has one that can be used.
    pub fn trusted(&self, date: Option<Timestamp>, source: Source) -> Option<Timestamp> {
        self.clock.usable(date?.unix_seconds(), source).map(Timestamp::from_unix_seconds)
    }

    /// When a cluster began, and when it last grew.
    pub fn activity(&self, cluster: ClusterId) -> [Option<Timestamp>; 2] {
        let times = self.lives.get(cluster).map_or([i64::MIN; 2], |it| [it.born, it.active]);
        let known = |time| if time == i64::MIN { self.clock.origin } else { Some(time) };
        times.map(|time| known(time).map(Timestamp::from_unix_seconds))
    }

    /// Takes on a cluster of which only the [`activity`](Self::activity) is known.
    pub fn resume_cluster(&mut self, id: ClusterId, activity: [Option<Timestamp>; 2], size: usize) {
        let known = |time: Option<Timestamp>| {
            time.map(Timestamp::unix_seconds).filter(|it| CALENDAR.contains(it))
        };
        let [born, active] = activity.map(|time| known(time).unwrap_or(i64::MIN));
        let life = Life {
            born,
            active,
            date: None,
            in_past: false,
            arrival: 0,
            size: size as u32,
            queued: None,
        };
        self.lives.get_or_insert(id, || life);
        self.touched.push(id);
    }

    /// Starts the clock from a known present, and the dates of the last arrivals.
    pub fn resume(
        &mut self,
        now: Option<Timestamp>,
        recent: impl Iterator<Item = (Timestamp, Source)>,
    ) {
        let recent = recent.map(|(date, source)| Vote { date: date.unix_seconds(), source });
        self.clock.resume(now.map(Timestamp::unix_seconds), recent);
    }

    /// Has every deadline worked out again, for a policy that may have changed.
    pub fn reschedule(&mut self) {
        self.touched = self.lives.sorted().map(|(id, _)| id).collect();
    }

    /// Bytes held on the heap.
    pub fn memory_bytes(&self) -> usize {
        self.lives.memory_bytes()
            + self.queue.as_ref().map_or(0, PagedHeap::memory_bytes)
            + (self.past.capacity() + self.touched.capacity()) * size_of::<ClusterId>()
    }
}

impl Life {
    fn turn(&self, policy: &dyn FreezePolicy, clock: &Clock) -> Turn {
        let after = |start: i64, limit: Option<Duration>| {
            let start = clock.origin.map_or(start, |origin| start.max(origin));
            limit.map_or(i64::MAX, |limit| start.saturating_add_unsigned(limit.as_secs()))
        };
        let idle = after(self.active, policy.idle_time(self.size as usize));
        let deadline = idle.min(after(self.born, policy.max_age()));
        let period = policy.sweep_period().and_then(|period| i64::try_from(period.as_secs()).ok());
        let wait = period.and_then(|period| deadline.saturating_neg().checked_rem_euclid(period));
        Turn(deadline.saturating_add(wait.unwrap_or(0)), self.arrival)
    }

    /// Dates can mistake a backfill for a correction, so on their word alone a cluster keeps a
    /// date of its own that could be right.
    fn correct(&mut self, Correction { right, by_caller, .. }: Correction, clock: &Clock) {
        let date = self.date.map(Timestamp::unix_seconds);
        let is_ahead = |date| Some(date) > clock.present && date < right + ABSURD;
        if by_caller || self.in_past || !date.is_some_and(is_ahead) {
            (self.born, self.active) = (self.born.min(right), self.active.min(right));
            self.in_past &= date.is_some_and(|date| clock.era(date) == Era::Past);
        }
    }

    /// A document that was ahead of the present may have been right: after a gap, or in a sparse feed.
    fn honour_date(&mut self, clock: &Clock, at_stake: usize) {
        let (Some(date), Some(present)) = (self.date.map(Timestamp::unix_seconds), clock.present)
        else {
            return;
        };
        let known = if self.active == i64::MIN { clock.origin } else { Some(self.active) };
        if Some(date) > known
            && (date <= present || clock.may_confirm(date, self.arrival, at_stake))
        {
            self.active = self.active.max(date.min(present));
        }
    }
}
