//! How well a headline says what a story's other reports say.

use super::Report;
use super::figures::Revisions;
use super::headline::{Grade, Headline, WORD_HASHES};

/// A shorter headline is scored as if it had this many words, so that it cannot win by saying little.
const FEWEST_WORDS: usize = 5;
/// What every headline starts with, so that its grade decides when no words are shared.
const BASE_AGREEMENT: f32 = 0.01;

/// Any whole headline is above any that is cut off, whatever their scores.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Merit {
    pub completeness: Grade,
    pub score: f32,
}

/// The votes of a sample of reports for the words in their headlines.
pub(super) struct Votes<'a> {
    voters: &'a [Report],
    by_word: [f32; WORD_HASHES],
    revisions: Revisions,
}

impl<'a> Votes<'a> {
    /// `voters` are oldest first.
    pub fn new(voters: &'a [Report]) -> Self {
        let revisions = Revisions::among(voters);
        let mut votes = Self { voters, by_word: [0.0; WORD_HASHES], revisions };
        for voter in voters {
            let vote = votes.weight(voter) * scale(&voter.headline);
            for &word in voter.headline.words() {
                votes.by_word[usize::from(word) % WORD_HASHES] += vote;
            }
        }
        votes
    }

    /// The sum of a headline's cosines with those of the voters, less for each fault that it has.
    /// A voter does not vote for itself.
    pub fn merit(&self, report: &Report, is_voter: bool) -> Merit {
        let headline = &report.headline;
        let own = if is_voter { self.weight(report) * scale(headline) } else { 0.0 };
        let votes = |&word: &u16| self.by_word[usize::from(word) % WORD_HASHES] - own;
        let agreement = headline.words().iter().map(votes).sum::<f32>() * scale(headline);
        let fitness = match headline.grade {
            Grade::Plain | Grade::CutOff | Grade::Empty => 1.0,
            Grade::Decorated => 0.88,
            Grade::Awkward => 0.7,
            Grade::Feature => 0.3,
        };
        let currency = if self.revisions.outdate(headline) {
            0.4
        } else if self.revisions.are_missed_by(headline) {
            0.8
        } else {
            1.0
        };
        let score = (BASE_AGREEMENT + agreement) * fitness * currency;
        Merit { completeness: headline.grade.min(Grade::Feature), score }
    }

    /// A publisher's reports share one vote.
    fn weight(&self, voter: &Report) -> f32 {
        let same_publisher = self.voters.iter().filter(|other| !other.is_independent_of(voter));
        (same_publisher.count().max(1) as f32).recip()
    }
}

fn scale(headline: &Headline) -> f32 {
    (headline.words().len().max(FEWEST_WORDS) as f32).sqrt().recip()
}
