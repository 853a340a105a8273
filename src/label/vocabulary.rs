//! Numbers the terms of one result list.

use super::grammar::hash;
use crate::TermId;
use crate::hash::IdMap;
use crate::text::Word;

/// The stem of a word depends on its language, which a title or a query is often too short to show.
/// So two terms are one here if some spelling has had both.
pub(super) struct Vocabulary {
    numbers: Numbers,
    /// By the hash of a word in lower case: its first term, and its place in `hashes`.
    spellings: IdMap<u64, (u32, u32)>,
    hashes: Vec<u64>,
}

struct Numbers {
    terms: Vec<TermId>,
    by_term: IdMap<TermId, u32>,
    /// For each term, an earlier one that it was found to be, or itself.
    same_as: Vec<u32>,
}

impl Vocabulary {
    /// With room for the distinct words among about this many.
    pub fn for_words(words: usize) -> Self {
        let distinct = (words / 2).min(1 << 14);
        Self {
            numbers: Numbers {
                terms: Vec::with_capacity(distinct),
                by_term: IdMap::with_capacity_and_hasher(distinct, Default::default()),
                same_as: Vec::with_capacity(distinct),
            },
            spellings: IdMap::with_capacity_and_hasher(distinct, Default::default()),
            hashes: Vec::with_capacity(distinct),
        }
    }

    pub fn hashes(&self) -> &[u64] {
        &self.hashes
    }

    pub fn terms(&self) -> &[TermId] {
        &self.numbers.terms
    }

    /// Takes a word's id and [`hash`]. Gives its term, to be [resolved](Self::resolve) once all words
    /// are in, and its spelling's place in [`hashes`](Self::hashes).
    #[inline]
    pub fn add(&mut self, term: TermId, spelling: u64) -> (u32, u32) {
        let (first, place) = *self.spellings.entry(spelling).or_insert_with(|| {
            self.hashes.push(spelling);
            (self.numbers.number(term), self.hashes.len() as u32 - 1)
        });
        if self.numbers.terms[first as usize] != term {
            let other = self.numbers.number(term);
            let (a, b) = (self.resolve(first), self.resolve(other));
            self.numbers.same_as[a.max(b) as usize] = a.min(b);
        }
        (first, place)
    }

    /// A word's resolved term, if its spelling or its stem was added.
    pub fn find(&self, word: &Word<'_>) -> Option<u32> {
        let spelling = hash(word.surface);
        let by_spelling = self.spellings.get(&spelling).map(|(term, _)| term);
        let term = *by_spelling.or(self.numbers.by_term.get(&word.term))?;
        Some(self.resolve(term))
    }

    pub fn resolve(&self, mut term: u32) -> u32 {
        while self.numbers.same_as[term as usize] != term {
            term = self.numbers.same_as[term as usize];
        }
        term
    }
}

impl Numbers {
    fn number(&mut self, term: TermId) -> u32 {
        *self.by_term.entry(term).or_insert_with(|| {
            let number = self.terms.len() as u32;
            self.terms.push(term);
            self.same_as.push(number);
            number
        })
    }
}
