//! Footers that many sources make from one template, each with its own name in it.
//!
//! A source's first article then loses its footer too. Only short, untitled bodies are read: in
//! others a footer has too little of the weight to be worth the time.
//!
//! Reports of one event also share passages, such as a quotation. So each run of three terms has
//! votes. It gains one when it comes in a body that is not about the last one that had it, and
//! otherwise loses one.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::recent::Recent;
use crate::Document;
use crate::hash::mix;
use crate::text::gist::Gist;

/// The most terms in a body that is read.
const LONGEST_BODY: usize = 150;
/// The terms that stand in for a title. They are never cut.
const OPENING: usize = 6;
const RUN: usize = 3;
/// A run with this many votes is part of a footer.
const ENOUGH_VOTES: u8 = 3;
const MOST_VOTES: u8 = 12;
/// A footer has this many more of such runs than of others. A stock phrase has fewer.
const ENOUGH_RUNS: i32 = 5;
/// One run in this many is followed, until a body turns out to have one with enough votes.
const SAMPLED: u64 = 4;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Templates(pub Recent<Tally, 14_336>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tally {
    /// The opening of the last body that had the run.
    pub gist: Gist,
    pub votes: u8,
}

/// What one body shows.
#[derive(Default)]
pub(super) struct Lesson {
    /// How many of its last terms are a footer.
    pub footer: usize,
    tallies: Vec<(u64, Tally)>,
}

impl Templates {
    pub(super) fn judge(&self, document: &Document, gist: Gist) -> Lesson {
        let body = document.body();
        if !(OPENING + RUN..=LONGEST_BODY).contains(&body.len()) {
            return Lesson::default();
        }
        let runs = runs(document, body.start + OPENING..body.end);
        let is_sampled = |run: &u64| run.is_multiple_of(SAMPLED);
        let has_votes = |run: &u64| self.0.get(*run).is_some_and(|it| it.votes >= ENOUGH_VOTES);
        let is_suspect = runs.iter().filter(|run| is_sampled(run)).any(has_votes);
        let mut footer = if is_suspect { footer_length(runs.iter().map(has_votes)) } else { 0 };
        // A footer may begin with the source's name, which it then has again.
        let in_footer =
            |term: &u64| document.hashes(body.end - footer..body.end).any(|it| it == *term);
        footer += document
            .hashes(body.start + OPENING..body.end - footer)
            .rev()
            .take_while(in_footer)
            .count();

        // The runs of one passage were mostly last seen in the same body.
        let mut last = (gist, 0);
        let mut vote = |earlier: Gist| {
            if earlier != last.0 {
                let is_told = earlier.is_told_in(document, body.clone());
                // A copy is no evidence either way.
                last = (earlier, if earlier.is_like(gist) { 0 } else { 1 - 2 * i8::from(is_told) });
            }
            last.1
        };
        let followed = runs.iter().filter(|run| is_suspect || is_sampled(run));
        let tallies = followed.map(|&run| {
            let votes =
                self.0.get(run).map_or(0, |it| it.votes.saturating_add_signed(vote(it.gist)));
            (run, Tally { gist, votes: votes.min(MOST_VOTES) })
        });
        Lesson { footer, tallies: tallies.collect() }
    }

    pub(super) fn learn(&mut self, lesson: &Lesson) {
        for &(run, tally) in &lesson.tallies {
            *self.0.touch(run, tally) = tally;
        }
    }
}

fn runs(document: &Document, passage: Range<usize>) -> Vec<u64> {
    let terms = Vec::from_iter(document.hashes(passage));
    terms.windows(RUN).map(|run| run.iter().copied().fold(0, mix)).collect()
}

/// The terms from the start of the densest stretch of runs with enough votes. What follows that
/// stretch, such as the source's name, goes with it, if it is shorter than the stretch.
fn footer_length(has_votes: impl DoubleEndedIterator<Item = bool>) -> usize {
    let (mut score, mut best) = (0, (0, 0));
    for (length, has_votes) in (RUN..).zip(has_votes.rev()) {
        score += if has_votes { 2 } else { -1 };
        best = best.max((score, length));
    }
    if best.0 >= 2 * ENOUGH_RUNS { best.1 } else { 0 }
}
