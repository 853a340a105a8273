//! Numbers the terms of one result list.

use xxhash_rust::xxh3::xxh3_64;

use super::lexicon::{self, Kind};
use crate::TermId;
use crate::ids::IdMap;
use crate::text::Word;

/// The stem of a word depends on its language, which a title or a query is often too short to show.
/// So two terms are one here if some spelling has had both.
#[derive(Default)]
pub(super) struct Vocabulary {
    terms: Vec<TermId>,
    numbers: IdMap<TermId, u32>,
    /// For each term, an earlier one that it was found to be, or itself.
    same_as: Vec<u32>,
    /// By the hash of a word in lower case: its first term, and what the lexicon says.
    spellings: IdMap<u64, (u32, Option<Kind>)>,
    lower_case: String,
}

impl Vocabulary {
    pub fn terms(&self) -> &[TermId] {
        &self.terms
    }

    /// A word's term, to be [resolved](Self::resolve) once all words are in, and its kind.
    pub fn add(&mut self, word: &Word<'_>) -> (u32, Option<Kind>) {
        let spelling = self.spell(word.surface);
        let Some(&(first, kind)) = self.spellings.get(&spelling) else {
            let entry = (self.number(word.term), lexicon::kind(&self.lower_case));
            self.spellings.insert(spelling, entry);
            return entry;
        };
        if self.terms[first as usize] != word.term {
            let other = self.number(word.term);
            let (a, b) = (self.resolve(first), self.resolve(other));
            self.same_as[a.max(b) as usize] = a.min(b);
        }
        (first, kind)
    }

    /// A word's resolved term, if its spelling or its stem was added.
    pub fn find(&mut self, word: &Word<'_>) -> Option<u32> {
        let spelling = self.spell(word.surface);
        let by_spelling = self.spellings.get(&spelling).map(|(term, _)| term);
        let term = *by_spelling.or(self.numbers.get(&word.term))?;
        Some(self.resolve(term))
    }

    pub fn resolve(&self, mut term: u32) -> u32 {
        while self.same_as[term as usize] != term {
            term = self.same_as[term as usize];
        }
        term
    }

    fn number(&mut self, term: TermId) -> u32 {
        *self.numbers.entry(term).or_insert_with(|| {
            let number = self.terms.len() as u32;
            self.terms.push(term);
            self.same_as.push(number);
            number
        })
    }

    /// Puts a word in lower case, and returns the hash of that.
    fn spell(&mut self, surface: &str) -> u64 {
        self.lower_case.clear();
        if surface.is_ascii() {
            self.lower_case.push_str(surface);
            self.lower_case.make_ascii_lowercase();
        } else {
            self.lower_case.extend(surface.chars().flat_map(char::to_lowercase));
        }
        xxh3_64(self.lower_case.as_bytes())
    }
}
