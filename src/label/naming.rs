//! Chooses names for a given set of results: a group's label, or a story's keywords.

use super::PhraseScorer;
use super::corpus::{Token, contains};
use super::phrases::{Phrases, Tally};
use super::pieces;

/// A phrase is a fragment of a longer one that this share of its results have.
const FRAGMENT_SHARE: f32 = 0.7;

#[derive(Clone, Copy)]
pub(super) struct Name<'a> {
    pub phrase: usize,
    /// The phrase's, or those of the run that it has grown to.
    pub tokens: &'a [Token],
    /// Whether the phrase was cut from a longer run of characters.
    pub is_piece: bool,
    pub score: f64,
    /// How many of the results being named contain it.
    pub frequency: usize,
}

impl Name<'_> {
    /// Whether all that this name tells is in the other.
    pub fn adds_nothing_to(&self, other: &Self) -> bool {
        self.tokens.iter().filter(|token| token.tells()).all(|token| other.has(token))
    }

    /// Whether a reader can tell it from each of the others, unlike "Cars" and "Used Cars".
    pub fn differs_from(&self, others: &[Self]) -> bool {
        !others.iter().any(|other| self.adds_nothing_to(other) || other.adds_nothing_to(self))
    }

    pub fn shares_a_word_with(&self, other: &Self) -> bool {
        self.tokens.iter().any(|token| token.tells() && other.has(token))
    }

    fn has(&self, token: &Token) -> bool {
        self.tokens.iter().any(|own| own.term == token.term)
    }
}

/// The names that some results could go by.
pub(super) struct Names<'a> {
    phrases: &'a Phrases<'a>,
    results: Vec<usize>,
    pub tally: Tally,
    ranked: Vec<(usize, f64)>,
    /// Those of the ranked phrases that have several words and are in several results.
    longer: Vec<usize>,
}

impl<'a> Names<'a> {
    /// `list` tallies the results that these were drawn from.
    pub fn new(
        phrases: &'a Phrases<'a>,
        results: &[usize],
        list: &Tally,
        min_frequency: usize,
        scorer: &dyn PhraseScorer,
    ) -> Self {
        let tally = phrases.tally(results);
        let size = |tokens: &[Token]| tokens.iter().filter(|token| token.tells()).count();
        let mut ranked = phrases.ranked(&tally, list, min_frequency, size, scorer);
        // Such a phrase was cut from a sentence that results repeat: "Prime Minister Benjamin".
        ranked.retain(|&(phrase, _)| {
            phrases.tokens(phrase).len() == 1 || !phrases.always_goes_on(phrase)
        });
        let is_longer =
            |&phrase: &usize| phrases.tokens(phrase).len() > 1 && tally.frequency(phrase) > 1;
        let longer = ranked.iter().map(|&(phrase, _)| phrase).filter(is_longer).collect();
        Self { phrases, results: results.to_vec(), tally, ranked, longer }
    }

    /// Best first. A name may come more than once.
    pub fn iter(&self) -> impl Iterator<Item = Name<'a>> {
        self.ranked.iter().map(|&(phrase, score)| {
            let phrase = self.complete(phrase);
            let (corpus, frequency) = (self.phrases.corpus, self.tally.frequency(phrase));
            let is_piece = pieces::is_piece(corpus, &self.phrases.example(phrase));
            let mut tokens = self.phrases.tokens(phrase);
            if is_piece && frequency > 1 {
                tokens = pieces::grow(corpus, tokens, &self.results, FRAGMENT_SHARE);
            }
            Name { phrase, tokens, is_piece, score, frequency }
        })
    }

    /// A name as it is shown.
    pub fn spelling(&self, name: &Name<'_>) -> String {
        if name.is_piece {
            pieces::tidy(self.phrases.corpus.spelling(name.tokens))
        } else {
            self.phrases.spelling(name.phrase, &self.results).to_owned()
        }
    }

    /// Turns a fragment into the phrase it belongs to: "York" into "New York".
    fn complete(&self, phrase: usize) -> usize {
        let (phrases, tally) = (self.phrases, &self.tally);
        let needed = FRAGMENT_SHARE * tally.frequency(phrase) as f32;
        let wholes = self.longer.iter().copied().filter(|&other| {
            tally.frequency(other) as f32 >= needed
                && contains(phrases.tokens(other), phrases.tokens(phrase))
        });
        wholes.rev().max_by_key(|&whole| phrases.tokens(whole).len()).unwrap_or(phrase)
    }
}
