//! A few runs of terms from known places in a body, for finding reprints that were cut short.
//!
//! A [`Sketch`](super::sketch::Sketch) measures what two bodies share of all their wording, so a
//! cut halves it. Samples show whether a body has all of another's wording as far as it goes.

use std::ops::Range;

use super::sketch::{OPENING_TERMS, runs};
use crate::Document;

const SAMPLES: usize = 12;
/// A shorter body is a teaser or a notice, which other texts may quote whole.
const FEWEST_TERMS: usize = 20;
/// A body is filed under the least of these runs, which come after any dateline.
const KEY_RUNS: Range<usize> = 3..16;
/// A byline shifts those runs, so a look-up also tries the least few among this many.
const PROBED_RUNS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(Rust, packed)]
pub(crate) struct Samples {
    /// Short hashes of runs at even steps through the opening.
    pub runs: [u16; SAMPLES],
    /// How many terms the body has, or 0 if it is too short to sample.
    pub length: u16,
}

impl Samples {
    pub const NONE: Self = Self { runs: [0; SAMPLES], length: 0 };

    pub fn of(document: &Document) -> Self {
        let body = document.body();
        if body.len() < FEWEST_TERMS {
            return Self::NONE;
        }
        let length = u16::try_from(body.len()).unwrap_or(u16::MAX);
        let sample = |place| runs(document, body.start + place..body.end).next().unwrap_or(0);
        Self { runs: places(length).map(|place| sample(place) as u16), length }
    }

    /// Whether one of the two bodies is the other's opening, and about a third of it or more.
    pub fn match_cut(&self, document: &Document) -> bool {
        let body = document.body();
        let lengths = [body.len(), self.length.into()];
        let (short, long) = (lengths[0].min(lengths[1]), lengths[0].max(lengths[1]));
        // A sketch is more exact for bodies of about one length.
        if short < FEWEST_TERMS || short * 10 < long * 3 || short * 5 > long * 4 {
            return false;
        }
        let within = places(self.length).iter().filter(|&&place| place + 3 <= short).count();
        let theirs = || runs(document, body.clone()).take(OPENING_TERMS + PROBED_RUNS);
        let samples = self.runs.into_iter().take(within);
        let missing = samples.filter(|&sample| theirs().all(|run| run as u16 != sample)).count();
        missing <= (within + 1) / 5
    }
}

fn places(length: u16) -> [usize; SAMPLES] {
    let runs = usize::from(length).min(OPENING_TERMS).saturating_sub(2);
    std::array::from_fn(|sample| (sample + 1) * runs / (SAMPLES + 1))
}

/// The key to file a body under.
pub(super) fn key(document: &Document) -> Option<u32> {
    let body = Some(document.body()).filter(|body| body.len() >= FEWEST_TERMS)?;
    runs(document, body).take(KEY_RUNS.end).skip(KEY_RUNS.start).min().map(|run| run as u32)
}

/// Keys that the same text with another byline may be filed under.
pub(super) fn shifted_keys(document: &Document) -> Option<[u32; 3]> {
    let body = Some(document.body()).filter(|body| body.len() >= FEWEST_TERMS)?;
    let mut least = [u64::MAX; 3];
    for mut run in runs(document, body).take(PROBED_RUNS) {
        for kept in &mut least {
            (*kept, run) = (run.min(*kept), run.max(*kept));
        }
    }
    Some(least.map(|run| run as u32))
}
