//! The dates that lie ahead of the present. Each is a vote for moving it forward.

use smallvec::SmallVec;

use super::{SLACK, Source};

/// Twice the largest quorum.
const MAX_VOTES: usize = 1_024;
/// How many are kept beside those of the last contradiction.
const MAX_CONTRADICTED: usize = 32;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Vote {
    pub date: i64,
    pub source: Source,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Votes {
    /// In order of date.
    pub standing: Vec<Vote>,
    /// Votes that a much earlier date has followed, in order of arrival. They move nothing. They
    /// may still be right, as when a slow feed is polled after a busy one.
    pub contradicted: Vec<Vote>,
}

impl Votes {
    pub fn cast(&mut self, vote: Vote) {
        if self.standing.len() >= MAX_VOTES {
            self.standing.remove(MAX_VOTES / 2);
        }
        let place = self.standing.partition_point(|other| other.date <= vote.date);
        self.standing.insert(place, vote);
    }

    pub fn latest(&self) -> Option<Vote> {
        self.standing.last().copied()
    }

    /// A date has arrived, which speaks against the votes that are well ahead of it. If those are
    /// all from one other source, that source loses every vote, and they are returned.
    ///
    /// Only the first date of a source's turn speaks against others, so that one slow feed's
    /// items do not outweigh them.
    pub fn contradict(&mut self, date: i64, source: Source, is_new_turn: bool) -> &[Vote] {
        let Some(latest) = self.latest().filter(|latest| latest.date > date + SLACK) else {
            return &[];
        };
        let first = self.standing.partition_point(|vote| vote.date <= date + SLACK);
        let is_alone = self.standing[first..].iter().all(|vote| vote.source == latest.source);
        let is_caught = is_new_turn && is_alone && latest.source != source;
        let (from, only) = match (is_caught, is_new_turn && !is_alone) {
            (true, _) => (0, Some(latest.source)),
            // Several sources outweigh late articles, if two thirds of the dates are theirs.
            (_, true) => (self.standing.len() - 2, None),
            _ => (first, Some(source)),
        };
        let is_lost = |vote: &mut Vote| only.is_none_or(|only| vote.source == only);
        self.contradicted.drain(..self.contradicted.len().saturating_sub(MAX_CONTRADICTED));
        let earlier = self.contradicted.len();
        self.contradicted.extend(self.standing.extract_if(from.., is_lost));
        if is_caught { &self.contradicted[earlier..] } else { &[] }
    }

    /// The votes of all other sources, the latest first.
    pub fn apart_from(&self, source: Source) -> impl Iterator<Item = i64> {
        self.standing.iter().rev().filter(move |vote| vote.source != source).map(|vote| vote.date)
    }

    /// The latest date that `quorum` votes have reached. No source may give more than half of
    /// them, rounded up, except `main`.
    pub fn reached_by(&self, quorum: usize, main: Option<Source>) -> Option<i64> {
        if self.standing.len() < quorum {
            return None;
        }
        let mut given: SmallVec<[(Source, usize); 12]> = SmallVec::new();
        let mut counts = |vote: &&Vote| {
            let Some((_, count)) = given.iter_mut().find(|(source, _)| *source == vote.source)
            else {
                given.push((vote.source, 1));
                return true;
            };
            *count += 1;
            *count <= quorum.div_ceil(2) || Some(vote.source) == main
        };
        self.standing.iter().rev().filter(&mut counts).nth(quorum - 1).map(|vote| vote.date)
    }

    /// The time from a source's earliest vote to its latest.
    pub fn span(&self, source: Source) -> i64 {
        let mut theirs = self.standing.iter().filter(|vote| vote.source == source);
        theirs.next().zip(theirs.next_back()).map_or(0, |(first, last)| last.date - first.date)
    }

    /// Takes out the votes that the present has reached, and returns those that stood.
    pub fn settle(&mut self, present: i64) -> impl ExactSizeIterator<Item = Vote> {
        self.contradicted.retain(|vote| vote.date > present);
        let reached = self.standing.partition_point(|vote| vote.date <= present);
        self.standing.drain(..reached)
    }

    pub fn strike_out(&mut self, source: Source) {
        self.standing.retain(|vote| vote.source != source);
        self.contradicted.retain(|vote| vote.source != source);
    }

    /// The latest date that the votes lead to from `present`. A gap of more than `step` is crossed
    /// only if two sources stand beyond it.
    pub fn lead_to(&self, present: i64, step: i64) -> i64 {
        let second = self.latest().and_then(|latest| self.apart_from(latest.source).next());
        let start = second.unwrap_or(present);
        let all = self.standing.iter().chain(&self.contradicted).map(|vote| vote.date);
        let mut dates: SmallVec<[i64; 16]> = all.filter(|&date| date > start).collect();
        dates.sort_unstable();
        dates.into_iter().fold(start, |reach, date| if date - reach <= step { date } else { reach })
    }
}
