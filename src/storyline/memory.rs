//! How long closed stories are remembered.

use std::collections::VecDeque;
use std::time::Duration;

use super::store::StorySlot;
use super::{Event, LinkError, StorylineLinker};
use crate::Timestamp;

/// The most stories dropped in one call, so that a leap of the clock causes no pause.
const STEPS: usize = 64;
const HOUR: i64 = 3_600;

/// How much a linker remembers of closed stories. Those that were closed first go first.
///
/// ```
/// use std::time::Duration;
/// use newsclust::storyline::MemoryLimits;
///
/// let a_month = MemoryLimits::default().time(Duration::from_secs(30 * 86_400)).stories(50_000);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct MemoryLimits {
    time: Duration,
    stories: usize,
}

impl Default for MemoryLimits {
    fn default() -> Self {
        Self { time: Duration::from_secs(365 * 86_400), stories: 1_000_000 }
    }
}

impl MemoryLimits {
    /// How long a story is kept after it was closed, to within an hour. The default is 365 days.
    pub fn time(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    /// The most closed stories that are kept. The default is 1,000,000.
    pub fn stories(self, stories: usize) -> Self {
        Self { stories, ..self }
    }
}

/// A closed story, and the hour since 1970 in which it was closed.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(4))]
pub(crate) struct Closed {
    pub story: u64,
    pub hour: i32,
}

impl Closed {
    pub fn at(story: u64, now: Option<Timestamp>) -> Self {
        Self { story, hour: now.map_or(NO_HOUR, hour) }
    }
}

/// The `hour` of a story that was closed before the stream had any time.
const NO_HOUR: i32 = i32::MIN;

fn hour(time: Timestamp) -> i32 {
    (time.unix_seconds() / HOUR).clamp(i64::from(NO_HOUR) + 1, i32::MAX.into()) as i32
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Memory {
    limits: MemoryLimits,
    /// Oldest first. It may list stories that have been forgotten or merged since.
    pub queue: VecDeque<Closed>,
    /// How many stories are closed and not gone.
    pub count: usize,
    /// The first hour that the stream had, which stands in for [`NO_HOUR`].
    pub first_hour: Option<i32>,
}

impl Memory {
    pub fn new(limits: MemoryLimits) -> Self {
        Self { limits, ..Self::default() }
    }

    pub fn memory_bytes(&self) -> usize {
        self.queue.capacity() * size_of::<Closed>()
    }

    #[inline]
    fn is_due(&self, Closed { hour: closed, .. }: Closed, now: Option<i32>) -> bool {
        let closed = if closed == NO_HOUR { self.first_hour } else { Some(closed) };
        let hours = now.zip(closed).map_or(0, |(now, closed)| i64::from(now) - i64::from(closed));
        self.count > self.limits.stories
            || u64::try_from(hours * HOUR).is_ok_and(|age| age > self.limits.time.as_secs())
    }
}

impl StorylineLinker {
    /// Says that a story is over, so that it may [expire](Self::expire). Later stories can still
    /// join and follow it. Closing it again changes nothing.
    ///
    /// # Errors
    /// If the story is not known.
    pub fn close(&mut self, story: u64, now: Option<Timestamp>) -> Result<(), LinkError> {
        let slot = self.begin(story)?;
        if !std::mem::replace(&mut self.store.stories[slot].is_closed, true) {
            self.memory.count += 1;
            self.memory.queue.push_back(Closed::at(story, now));
        }
        Ok(())
    }

    /// Drops up to 64 closed stories that are past the [`MemoryLimits`]. Call it after each
    /// [`close`](Self::close), or until it returns no events.
    #[inline]
    pub fn expire(&mut self, now: Option<Timestamp>) -> &[Event] {
        self.events.clear();
        let now = now.map(hour);
        self.memory.first_hour = self.memory.first_hour.or(now);
        while let Some(&oldest) = self.memory.queue.front()
            && self.memory.is_due(oldest, now)
            && self.events.len() < STEPS
        {
            self.memory.queue.pop_front();
            if let Some(&slot) = self.store.slots.get(oldest.story) {
                self.drop_story(slot);
                self.events.push(Event::Expired { story: oldest.story });
            }
        }
        &self.events
    }

    pub(crate) fn drop_story(&mut self, story: StorySlot) {
        self.memory.count -= usize::from(self.store.stories[story].is_closed);
        self.store.remove(story);
        // Stories that went early must not fill the queue.
        if self.memory.queue.len() > 2 * self.memory.count + STEPS {
            self.memory.queue.retain(|closed| self.store.slots.get(closed.story).is_some());
        }
    }
}
