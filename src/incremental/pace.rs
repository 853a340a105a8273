//! How fast a stream's news comes. A day is a long time on a wire, and a short one in a quiet feed.

use crate::Timestamp;

/// Each gap counts this much less than the next, so that the pace follows the last 500 or so.
const FADE: f32 = 0.998;
/// A longer gap is a pause or a wrong date.
const LONGEST_GAP_DAYS: f32 = 3.0;
/// One gap of this length is assumed before any is seen.
const FIRST_GAP_DAYS: f32 = 0.03;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pace {
    pub days: f32,
    pub gaps: f32,
    pub last: Option<Timestamp>,
}

impl Pace {
    pub fn observe(&mut self, date: Option<Timestamp>) {
        if let Some((date, last)) = date.and_then(|date| Some((date, self.last.replace(date)?))) {
            // A wrong date makes two long gaps, which must not outweigh hundreds of short ones.
            let longest = LONGEST_GAP_DAYS.min(1.0 + 20.0 * self.mean_gap_days());
            self.days = FADE * self.days + date.days_apart(last).min(longest);
            self.gaps = FADE * self.gaps + 1.0;
        }
    }

    pub fn mean_gap_days(&self) -> f32 {
        (self.days + FIRST_GAP_DAYS) / (self.gaps + 1.0)
    }
}
