//! Chooses names for a given set of results: a group's label, or a story's keywords.

use super::PhraseScorer;
use super::corpus::{Token, contains};
use super::phrases::{Phrases, Tally};
use super::{pieces, wording};

/// A phrase is a fragment of a longer one that this share of its results have.
const FRAGMENT_SHARE: f32 = 0.7;

/// The same for a part of a name, since texts shorten a name once they have given it.
const NAME_FRAGMENT_SHARE: f32 = 0.45;

#[derive(Clone, Copy)]
pub(super) struct Name<'a> {
    pub phrase: usize,
    /// The phrase that was scored, which may be a part of `phrase`: "York" for "New York".
    pub part: usize,
    /// The phrase's, or those of the run that it has grown to.
    pub tokens: &'a [Token],
    /// Whether the phrase was cut from a longer run of characters.
    pub is_piece: bool,
    /// The weight of its wording, which `score` includes.
    pub weight: f64,
    pub score: f64,
    /// How many of the results being named contain `part`.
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
        let weight = |phrase| wording::weight(phrases.tokens(phrase));
        let mut ranked = phrases.ranked(&tally, list, min_frequency, size, weight, scorer);
        // Such a phrase was cut from a sentence that results repeat: "Prime Minister Benjamin".
        ranked.retain(|&(phrase, _)| {
            phrases.tokens(phrase).len() == 1 || !phrases.always_goes_on(phrase)
        });
        let is_longer =
            |&phrase: &usize| phrases.tokens(phrase).len() > 1 && tally.frequency(phrase) > 1;
        let longer = ranked.iter().map(|&(phrase, _)| phrase).filter(is_longer).collect();
        Self { phrases, results: results.to_vec(), tally, ranked, longer }
    }

    /// Counts the weight of each phrase's wording twice.
    pub fn stress_wording(&mut self) {
        for (phrase, score) in &mut self.ranked {
            *score *= wording::weight(self.phrases.tokens(*phrase));
        }
        self.ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    }

    pub fn best_score(&self) -> f64 {
        self.ranked.first().map_or(0.0, |&(_, score)| score)
    }

    /// Best first. A name may come more than once.
    pub fn iter(&self) -> impl Iterator<Item = Name<'a>> {
        self.ranked.iter().map(|&(phrase, score)| self.name(phrase, score))
    }

    /// The whole name that a phrase stands for in these results.
    pub fn name(&self, part: usize, score: f64) -> Name<'a> {
        let phrase = self.complete(part);
        let (corpus, frequency) = (self.phrases.corpus, self.tally.frequency(part));
        let is_piece = pieces::is_piece(corpus, &self.phrases.example(phrase));
        let mut tokens = self.phrases.tokens(phrase);
        let weight = wording::weight(tokens);
        if is_piece && frequency > 1 {
            tokens = pieces::grow(corpus, tokens, &self.results, FRAGMENT_SHARE);
        }
        Name { phrase, part, tokens, is_piece, weight, score, frequency }
    }

    /// Whether one of the results has the name in its title, or none of them has a title.
    pub fn is_in_a_title(&self, name: &Name<'_>) -> bool {
        let (corpus, part) = (self.phrases.corpus, self.phrases.tokens(name.part));
        let mut titles =
            self.results.iter().map(|&result| &corpus.tokens[corpus.passages(result)[0].clone()]);
        titles.clone().all(<[Token]>::is_empty) || titles.any(|title| contains(title, part))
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
        let part = phrases.tokens(phrase);
        let is_whole = |&other: &usize| {
            let whole = phrases.tokens(other);
            let is_one_name = whole[0].is_name && wording::is_proper(whole);
            let share = if is_one_name { NAME_FRAGMENT_SHARE } else { FRAGMENT_SHARE };
            tally.frequency(other) as f32 >= share * tally.frequency(phrase) as f32
                && contains(whole, part)
                && wording::weight(whole) >= wording::weight(part)
        };
        let needed = NAME_FRAGMENT_SHARE * tally.frequency(phrase) as f32;
        let common = self.longer.iter().filter(|&&other| tally.frequency(other) as f32 >= needed);
        let wholes = common.copied().filter(is_whole);
        wholes.rev().max_by_key(|&whole| phrases.tokens(whole).len()).unwrap_or(phrase)
    }
}
