//! The sources whose dates have been seen to run ahead of everyone else's.

use super::{SLACK, Source};

const MAX_SUSPECTS: usize = 16;
/// A source is broken once other sources have taken this many turns without reaching its dates.
pub(super) const BROKEN_AT: u8 = 4;
/// A source that sends this many articles in a row has nobody left to disagree with.
const ALONE_AT: u16 = 1_024;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Suspect {
    pub source: Source,
    /// The first and the last of its dates that were ahead.
    pub earliest: i64,
    pub latest: i64,
    /// Whether it got ahead by a sudden skip, rather than by reporting more often than others.
    pub skipped: bool,
    /// The turns that other sources have taken while well behind it.
    pub doubts: u8,
    /// Its articles since another source's last turn.
    pub in_a_row: u16,
    /// Whether the stream has since reached its dates. That does not make them right.
    pub is_overtaken: bool,
}

/// The one that was heard from longest ago is first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Suspects(pub Vec<Suspect>);

impl Suspects {
    /// The sources whose new dates count for nothing.
    pub fn broken(&self) -> impl Iterator<Item = Source> {
        let broken = self.0.iter().filter(|it| it.doubts >= BROKEN_AT && !it.is_overtaken);
        broken.map(|suspect| suspect.source)
    }

    pub fn is_broken(&self, source: Source) -> bool {
        self.broken().any(|broken| broken == source)
    }

    /// Whether there is enough against a date to keep it out of a ranking.
    pub fn doubt(&self, date: i64, source: Source) -> bool {
        let mut theirs = self.0.iter().filter(|it| it.source == source && date >= it.earliest);
        theirs.any(|suspect| suspect.skipped || suspect.doubts >= BROKEN_AT)
    }

    /// Starts to watch a source, or adds to what is known against it.
    pub fn accuse(&mut self, new: Suspect) {
        if let Some(old) = self.0.iter_mut().find(|suspect| suspect.source == new.source) {
            old.doubts = old.doubts.max(new.doubts);
        } else {
            self.0.drain(..self.0.len().saturating_sub(MAX_SUSPECTS - 1));
            self.0.push(new);
        }
    }

    /// A source gave a date, when the others had reached `others`. Clears it if it is in step again.
    pub fn hear(&mut self, date: i64, source: Source, others: i64) {
        let Some(place) = self.0.iter().position(|suspect| suspect.source == source) else {
            return;
        };
        let suspect = self.0.remove(place);
        if date > others + SLACK && suspect.in_a_row < ALONE_AT {
            // Being ahead again may be no more than a pause in the stream, so it must be shown anew.
            let doubts = if suspect.is_overtaken { BROKEN_AT - 1 } else { suspect.doubts };
            let (earliest, in_a_row) = (suspect.earliest.min(date), suspect.in_a_row + 1);
            let heard = Suspect { earliest, latest: date, doubts, in_a_row, ..suspect };
            self.0.push(Suspect { is_overtaken: false, ..heard });
        }
    }

    /// A source in good standing gave a current date. It casts doubt only if `is_new_turn`, so that
    /// a slow feed's many items count once.
    pub fn compare(&mut self, date: i64, source: Source, is_new_turn: bool) {
        self.0.retain_mut(|suspect| {
            if suspect.source == source {
                return true;
            }
            let is_behind = date + SLACK < suspect.latest;
            suspect.doubts = suspect.doubts.saturating_add(u8::from(is_behind && is_new_turn));
            suspect.in_a_row = 0;
            suspect.is_overtaken |= date >= suspect.latest;
            is_behind || suspect.doubts >= BROKEN_AT
        });
    }
}
