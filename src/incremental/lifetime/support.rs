//! What the present rests on, and the dates that say that it is too far ahead.
//!
//! A run of old dates is usually a backfill, which must leave the present alone. So only a present
//! with weak support is taken back.

use super::{NEAR, SLACK, Source, WILD};

/// Nobody backfills across this gap.
pub(super) const ABSURD: i64 = 5 * WILD;
/// The shortest run that counts without several sources.
const SHORTEST_RUN: u64 = 12;
/// A present that fewer dates support can be outnumbered.
const FEW_DATES: u64 = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Witness {
    /// All the dates are from this source.
    One(Source),
    #[default]
    Several,
    /// The caller said what time it is.
    Caller,
}

/// The dates since the stream last skipped ahead.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Support {
    pub witness: Witness,
    pub dates: u64,
    /// It moves back as a newest-first feed is read.
    pub earliest: i64,
    /// The present before the skip.
    pub before: Option<i64>,
    pub run: Option<Run>,
}

/// The unbroken run of dates behind the present, none of them well before the first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub first: i64,
    pub dates: u64,
    /// How often the source changed, to one that is not the only witness.
    pub turns: u64,
}

impl Support {
    pub fn new(witness: Witness, present: i64, before: Option<i64>) -> Self {
        Self { witness, dates: 0, earliest: present, before, run: None }
    }

    /// A date agrees with the present.
    pub fn agree(&mut self, source: Source) {
        self.dates = self.dates.saturating_add(1);
        self.run = None;
        if matches!(self.witness, Witness::One(only) if only != source) {
            self.witness = Witness::Several;
        }
    }

    /// A date is behind the present. Returns whether the present has now been shown to be wrong.
    pub fn object(&mut self, date: i64, source: Source, is_new_turn: bool, present: i64) -> bool {
        let is_connected = date >= self.earliest - NEAR;
        if is_connected {
            self.earliest = self.earliest.min(date);
        }
        let run = self.run.filter(|run| date >= run.first - SLACK);
        let mut run = run.unwrap_or(Run { first: date, dates: 0, turns: 0 });
        let is_other = self.witness != Witness::One(source);
        run.dates = run.dates.saturating_add(1);
        run.turns = run.turns.saturating_add(u64::from(is_new_turn && is_other));
        self.run = Some(run);

        let outnumbers = |dates: u64| run.dates >= dates.max(SHORTEST_RUN);
        let is_absurd = present - date > ABSURD && outnumbers(self.dates.min(1_024));
        let is_outnumbered = !is_connected && self.dates < FEW_DATES && outnumbers(8 * self.dates);
        let resumes = |before: i64| (before - SLACK..before + NEAR).contains(&run.first);
        let is_outvoted = run.turns >= (self.dates / 64).max(4)
            || (is_other && outnumbers(self.dates.max(64)))
            || (self.before.is_some_and(resumes) && outnumbers(0));
        match self.witness {
            Witness::Caller => is_absurd,
            Witness::Several => is_absurd || is_outnumbered,
            Witness::One(_) => is_absurd || is_outnumbered || is_outvoted,
        }
    }
}
