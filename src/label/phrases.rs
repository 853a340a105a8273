//! The candidate labels of a corpus, and where each occurs.

use std::cmp::Reverse;
use std::ops::Range;

use smallvec::SmallVec;

use super::corpus::{Case, Corpus, Token, positions};
use super::grammar::owner;
use super::{Link, Passage, PhraseCounts, PhraseExtractor, PhraseScorer, Role, WordClass};
use crate::hash::IdMap;

/// The most words that an extractor's phrase may have.
const MAX_WORDS: usize = 8;

/// Phrases with the same terms are one phrase, however they are spelled. They form a trie, in which
/// a one-word phrase has its term's number.
pub(super) struct Phrases<'a> {
    pub corpus: &'a Corpus,
    /// For each phrase, the tokens of its first proposal in its best form; empty if it is only a prefix of others.
    examples: Vec<Range<u32>>,
    /// From a phrase and a term to the phrase that is longer by that term.
    longer: IdMap<(u32, u32), u32>,
    /// For each token, a bit for each length of phrase that was proposed there.
    proposed: Vec<u8>,
    /// For each phrase, what follows it.
    sequels: Vec<Sequel>,
    /// The distinct phrases of each result, end to end.
    found: Vec<u32>,
    bounds: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Sequel {
    Unseen,
    /// This term of substance, every time.
    Always(u32),
    Other,
}

/// How many of some results contain each phrase. Copies count.
pub(super) struct Tally {
    frequencies: Vec<u32>,
    /// The phrases that are in any of the results.
    pub present: Vec<usize>,
    pub results: usize,
}

impl Sequel {
    fn observe(&mut self, last: &Token, next: Option<&Token>) {
        // A name is complete where its capitals end.
        let next = next.filter(|next| next.is_name || !last.is_name);
        let next = next.filter(|next| next.link != Link::Apart && next.role != Role::Function);
        let seen = next.map_or(Self::Other, |next| Self::Always(next.term));
        *self = if *self == Self::Unseen || *self == seen { seen } else { Self::Other };
    }
}

impl Tally {
    pub fn frequency(&self, phrase: usize) -> usize {
        self.frequencies[phrase] as usize
    }
}

impl<'a> Phrases<'a> {
    /// May leave out, to save time, phrases that fewer than `min_frequency` results have.
    /// With `single_words`, each word of a proposed phrase is a candidate too.
    pub fn new(
        corpus: &'a Corpus,
        extractor: &dyn PhraseExtractor,
        min_frequency: usize,
        single_words: bool,
    ) -> Self {
        let mut phrases = Self {
            corpus,
            examples: vec![0..0; corpus.terms.len()],
            longer: IdMap::with_capacity_and_hasher(corpus.tokens.len() / 8, Default::default()),
            proposed: vec![0; corpus.tokens.len()],
            sequels: Vec::new(),
            found: Vec::new(),
            bounds: vec![0],
        };
        let reach = reach(corpus, min_frequency);
        for text in &corpus.texts {
            for span in &text.passages {
                let tokens = &corpus.tokens[span.clone()];
                let passage = Passage { corpus, tokens, language: text.tag };
                extractor.extract(&passage, &mut |words| {
                    let Some(phrase) = tokens.get(words.clone()) else { return };
                    let mut offer = |start: usize, phrase: &[Token]| {
                        let start = span.start + start;
                        if reach.get(start).is_some_and(|&reach| phrase.len() <= reach.into())
                            && is_well_formed(phrase)
                        {
                            phrases.propose(start, phrase);
                        }
                    };
                    offer(words.start, phrase);
                    if single_words {
                        words.for_each(|at| offer(at, &tokens[at..=at]));
                    }
                });
            }
        }
        phrases.index(&reach, !single_words);
        phrases
    }

    fn propose(&mut self, start: usize, tokens: &[Token]) {
        self.proposed[start] |= 1 << (tokens.len() - 1);
        let phrase = tokens[1..].iter().fold(tokens[0].term, |prefix, token| {
            *self.longer.entry((prefix, token.term)).or_insert_with(|| {
                self.examples.push(0..0);
                self.examples.len() as u32 - 1
            })
        });
        let example = &mut self.examples[phrase as usize];
        let form = |start: u32| self.corpus.tokens[start as usize].form;
        if Range::is_empty(example) || tokens[0].form > form(example.start) {
            *example = start as u32..(start + tokens.len()) as u32;
        }
    }

    /// Finds each candidate wherever it occurs, not only where it was proposed.
    fn index(&mut self, reach: &[u8], whole_words: bool) {
        let mut last_result = vec![usize::MAX; self.examples.len()];
        self.sequels = vec![Sequel::Unseen; self.examples.len()];
        self.found.reserve(reach.len() / 2);
        let mut starts = positions(reach, |&reach| reach > 0).into_iter().peekable();
        for result in 0..self.corpus.texts.len() {
            let span = self.corpus.span(result);
            // A title that is not read lies between two spans.
            while starts.next_if(|&start| start < span.start).is_some() {}
            while let Some(start) = starts.next_if(|&start| start < span.end) {
                let (first, rest) = (&self.corpus.tokens[start], &self.corpus.tokens[start + 1..]);
                let mut following = rest.iter().take_while(|token| !token.starts_clause);
                let mut node = Some(first.term);
                let (mut last, mut length) = (first, 0);
                while let Some(phrase) = node {
                    let (at, next) = (phrase as usize, following.next());
                    // "Search" in a menu lends no support to "searching", which has the same stem.
                    let is_namesake = phrase == first.term
                        && (first.role != Role::Content
                            || matches!(first.class, WordClass::Verb | WordClass::Adjective))
                        && self.proposed[start] & 1 == 0;
                    // Nor does "Sri Lanka" lend any to "Sri".
                    let is_cut = whole_words
                        && next.is_some_and(|next| next.link == Link::Bound)
                        && self.proposed[start] >> length & 1 == 0;
                    length += 1;
                    if !self.examples[at].is_empty() && !is_namesake && !is_cut {
                        self.sequels[at].observe(last, next);
                        if std::mem::replace(&mut last_result[at], result) != result {
                            self.found.push(phrase);
                        }
                    }
                    // Two names that stand side by side are not the longer name that they spell.
                    let is_apart = |next: &&Token| {
                        whole_words && last.is_name && next.is_name && next.link == Link::Apart
                    };
                    let next = next
                        .filter(|next| !is_apart(next) || self.proposed[start] >> (length - 1) > 1);
                    last = next.unwrap_or(last);
                    let next = next.filter(|_| length < reach[start]);
                    node = next.and_then(|next| self.longer.get(&(phrase, next.term)).copied());
                }
            }
            self.bounds.push(self.found.len());
        }
    }

    pub fn tokens(&self, phrase: usize) -> &'a [Token] {
        &self.corpus.tokens[self.example(phrase)]
    }

    /// Whether the same word of substance follows a phrase wherever it occurs.
    pub fn always_goes_on(&self, phrase: usize) -> bool {
        matches!(self.sequels[phrase], Sequel::Always(_))
    }

    /// The distinct phrases of a result.
    pub fn of(&self, result: usize) -> impl Iterator<Item = usize> + '_ {
        self.found[self.bounds[result]..self.bounds[result + 1]].iter().map(|&it| it as usize)
    }

    pub fn is_in(&self, phrase: usize, result: usize) -> bool {
        self.found[self.bounds[result]..self.bounds[result + 1]].contains(&(phrase as u32))
    }

    /// The phrases that the extractor proposed in a result. One may come more than once.
    pub fn proposed_in(&self, result: usize) -> Vec<usize> {
        let (mut found, tokens) = (Vec::new(), &self.corpus.tokens);
        for start in self.corpus.span(result) {
            let (mut lengths, mut phrase, mut end) =
                (self.proposed[start], tokens[start].term, start);
            while lengths > 0 {
                found.extend((lengths & 1 == 1).then_some(phrase as usize));
                (lengths, end) = (lengths >> 1, end + 1);
                if lengths > 0 {
                    phrase = self.longer[&(phrase, tokens[end].term)];
                }
            }
        }
        found
    }

    pub fn tally(&self, results: &[usize]) -> Tally {
        let found = |result: usize| &self.found[self.bounds[result]..self.bounds[result + 1]];
        let most = results.iter().map(|&result| found(result).len()).sum::<usize>();
        let mut frequencies = vec![0; self.examples.len()];
        let (mut present, mut count, mut total) = (vec![0; most.min(frequencies.len()) + 1], 0, 0);
        for &result in results {
            let copies = self.corpus.copies(result);
            total += copies;
            for &phrase in found(result) {
                // Whether a phrase is new is too random to branch on, so each is listed as if it were.
                let frequency = &mut frequencies[phrase as usize];
                present[count] = phrase as usize;
                count += usize::from(*frequency == 0);
                *frequency += copies as u32;
            }
        }
        present.truncate(count);
        Tally { frequencies, present, results: total }
    }

    /// The phrases that at least `min_frequency` of the tallied results have, with their scores,
    /// best first. `list` tallies the results that those were drawn from.
    pub fn ranked(
        &self,
        tally: &Tally,
        list: &Tally,
        min_frequency: usize,
        size: impl Fn(&[Token]) -> usize,
        weight: impl Fn(usize) -> f64,
        scorer: &dyn PhraseScorer,
    ) -> Vec<(usize, f64)> {
        let common = positions(&tally.present, |&phrase| tally.frequency(phrase) >= min_frequency);
        let scored = common.into_iter().map(|at| {
            let phrase = tally.present[at];
            let tokens = self.tokens(phrase);
            let words = tokens.iter().filter(|token| token.role != Role::Function);
            let terms: SmallVec<[_; MAX_WORDS]> =
                words.map(|token| self.corpus.terms[token.term as usize]).collect();
            let counts = PhraseCounts {
                terms: &terms,
                size: size(tokens),
                frequency: tally.frequency(phrase),
                results: tally.results,
                list_frequency: list.frequency(phrase),
                list_results: list.results,
            };
            (phrase, scorer.score(&counts) * weight(phrase))
        });
        let mut ranked: Vec<_> =
            scored.filter(|(_, score)| *score > 0.0 && score.is_finite()).collect();
        let length = |phrase| self.tokens(phrase).len();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1).then_with(|| length(a.0).cmp(&length(b.0))));
        ranked
    }

    /// The commonest spelling of a phrase in some results, in its best form. Texts that are all
    /// in capitals count last. A tie goes to the spelling with the fewest capitals, since titles
    /// and sentences add capitals and seldom take them away.
    pub fn spelling(&self, phrase: usize, results: &[usize]) -> &'a str {
        let (corpus, example) = (self.corpus, self.tokens(phrase));
        let mut spellings = Vec::new();
        let holders = results.iter().filter(|&&result| self.is_in(phrase, result));
        for passage in holders.flat_map(|&result| corpus.passages(result)) {
            for (start, first) in passage.clone().zip(&corpus.tokens[passage.clone()]) {
                if first.term == example[0].term
                    && first.form == example[0].form
                    && self.proposed[start] >> (example.len() - 1) & 1 == 1
                {
                    let tokens = &corpus.tokens[start..start + example.len()];
                    if tokens.iter().zip(example).all(|(a, b)| a.term == b.term) {
                        let has_small_letters = corpus.tokens[passage.clone()]
                            .iter()
                            .any(|token| token.case != Case::Upper && token.role == Role::Content);
                        spellings.push((has_small_letters, corpus.spelling(tokens)));
                    }
                }
            }
        }
        spellings.sort_unstable();
        let capitals = |spelling: &str| spelling.chars().filter(|c| c.is_uppercase()).count();
        let commonest = spellings
            .chunk_by(|a, b| a == b)
            .max_by_key(|same| (same[0].0, same.len(), Reverse(capitals(same[0].1))));
        let spelling = commonest.map_or(corpus.spelling(example), |same| same[0].1);

        let term = example[example.len() - 1].term;
        owner(spelling).filter(|_| !is_possessive_name(corpus, term)).unwrap_or(spelling)
    }

    /// Where a phrase was first proposed, as positions of tokens.
    pub fn example(&self, phrase: usize) -> Range<usize> {
        self.examples[phrase].start as usize..self.examples[phrase].end as usize
    }
}

/// "Saturn's rings" are Saturn's, but "McDonald's" is never written any other way, and at least half
/// the time owns nothing: no noun follows it.
fn is_possessive_name(corpus: &Corpus, term: u32) -> bool {
    let (mut uses, mut owning) = (0, 0);
    for (at, token) in corpus.tokens.chunks(1).enumerate().filter(|(_, one)| one[0].term == term) {
        if owner(corpus.spelling(token)).is_none() {
            return false;
        }
        let next = corpus.tokens.get(at + 1).filter(|next| !next.starts_clause);
        uses += 1;
        owning += usize::from(
            next.is_some_and(|next| !matches!(next.class, WordClass::Other | WordClass::Verb)),
        );
    }
    2 * owning <= uses
}

fn is_well_formed(phrase: &[Token]) -> bool {
    phrase.last().is_some_and(|last| last.role != Role::Function) && phrase.iter().any(Token::tells)
}

/// For each token, the most words that a phrase beginning there can have. A phrase does not begin
/// with a stop word, cross punctuation or hold a blocked word, and it is no commoner than any word
/// or pair of words in it. That last bound rules out most phrases before they are looked up.
fn reach(corpus: &Corpus, min_frequency: usize) -> Vec<u8> {
    // Pairs that share a slot are counted together, which only loosens the bound.
    let slots = (4 * corpus.tokens.len()).next_power_of_two();
    let slot =
        |a: u32, b: u32| (a.wrapping_mul(0x9E37_79B9).rotate_left(16) ^ b) as usize & (slots - 1);
    let (mut words, mut pairs) = (vec![0u8; corpus.terms.len()], vec![0u8; slots]);
    let mut previous = 0;
    for result in 0..corpus.texts.len() {
        let copies = u8::try_from(corpus.copies(result)).unwrap_or(u8::MAX);
        for token in &corpus.tokens[corpus.span(result)] {
            for count in [&mut words[token.term as usize], &mut pairs[slot(previous, token.term)]] {
                *count = count.saturating_add(copies);
            }
            previous = token.term;
        }
    }

    let is_common = |count: u8| usize::from(count) >= min_frequency;
    let mut reach = vec![0; corpus.tokens.len()];
    let (mut run, mut next) = (0, 0);
    for (token, reach) in corpus.tokens.iter().zip(&mut reach).rev() {
        // No branches: they would be mispredicted for every other word.
        let further = run * u8::from(is_common(pairs[slot(token.term, next)]));
        let is_usable = !token.blocked & is_common(words[token.term as usize]);
        let length = (1 + further).min(MAX_WORDS as u8) * u8::from(is_usable);
        *reach = length * u8::from(token.role != Role::Function);
        (run, next) = (length * u8::from(!token.starts_clause), token.term);
    }
    reach
}
