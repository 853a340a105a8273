//! How well a headline says what a story's other reports say.

use super::figures::Revisions;
use super::headline::{Grade, WORD_HASHES};
use super::{MOST_READ, Report};

/// Votes are whole numbers, so that their table is small. All of a sample's fit in 16 bits.
const ONE_VOTE: f32 = 4_096.0;
/// A shorter headline is scored as if it had this many words, so that it cannot win by saying little.
const FEWEST_WORDS: usize = 7;
/// What every headline starts with, so that its grade decides when no words are shared.
const BASE_AGREEMENT: f32 = 0.01;
/// The first report mostly says what happened, and later ones take an angle on it. So it starts
/// with more, while there are too few voters to tell.
const FIRST_AGREEMENT: f32 = 0.12;
const ENOUGH_VOTERS: usize = 5;

/// Any whole headline is above any that is cut off, whatever their scores.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Merit {
    pub completeness: Grade,
    pub score: f32,
}

/// The votes of a sample of reports for the words in their headlines.
pub(super) struct Votes {
    by_word: [u16; WORD_HASHES],
    revisions: Revisions,
    /// The position of the oldest voter, if they are few.
    first: Option<usize>,
}

impl Votes {
    pub fn new() -> Self {
        Self { by_word: [0; WORD_HASHES], revisions: Revisions::default(), first: None }
    }

    /// Returns what each voter gave to each of its words. `voters` are oldest first.
    pub fn count(&mut self, voters: &[Report]) -> [u16; MOST_READ] {
        self.revisions = Revisions::among(voters);
        self.first = voters.first().filter(|_| voters.len() < ENOUGH_VOTERS).map(|it| it.position);
        // A publisher's reports share one vote. A headline that is given twice, word for word, may
        // be a reprint, and counts half.
        let (mut shares, mut is_repeated) = ([1_u8; MOST_READ], [false; MOST_READ]);
        for (later, voter) in voters.iter().enumerate() {
            for (earlier, other) in voters[..later].iter().enumerate() {
                if !other.is_independent_of(voter) {
                    shares[earlier] += 1;
                    shares[later] += 1;
                } else if other.headline.has_words_of(&voter.headline) {
                    (is_repeated[earlier], is_repeated[later]) = (true, true);
                }
            }
        }
        let shares = shares.into_iter().zip(is_repeated).map(|(shares, is)| shares << u8::from(is));
        let mut given = [0; MOST_READ];
        for ((voter, shares), vote) in voters.iter().zip(shares).zip(&mut given) {
            *vote = (ONE_VOTE * scale(voter.headline.words().len()) / f32::from(shares)) as u16;
            for &word in voter.headline.words() {
                self.by_word[usize::from(word) % WORD_HASHES] += *vote;
            }
        }
        given
    }

    /// The sum of a headline's cosines with those of the other voters, less for each fault that it
    /// has. `own` is what it gave to its own words, if it voted.
    pub fn merit(&self, report: &Report, own: u16) -> Merit {
        let headline = &report.headline;
        let is_first_news =
            Some(report.position) == self.first && headline.grade >= Grade::Decorated;
        let base = if is_first_news { FIRST_AGREEMENT } else { BASE_AGREEMENT };
        let votes = |&word: &u16| u32::from(self.by_word[usize::from(word) % WORD_HASHES] - own);
        let votes = headline.words().iter().map(votes);
        // A word that none of many voters has is likely a side angle's, so it counts twice in the length.
        let is_stray = |&votes: &u32| votes == 0 && self.first.is_none();
        let length = headline.words().len() + votes.clone().filter(is_stray).count();
        let agreement = votes.sum::<u32>() as f32 * scale(length) / ONE_VOTE;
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
        let score = (base + agreement) * fitness * currency;
        Merit { completeness: headline.grade.min(Grade::Feature), score }
    }
}

fn scale(words: usize) -> f32 {
    (words.max(FEWEST_WORDS) as f32).sqrt().recip()
}
