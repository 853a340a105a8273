//! Gathers the words of a title and a body into a [`Document`].

use std::ops::Range;

use super::lexicon::{Lexeme, Lexicon, Reader};
use super::names::tells_names_by_case;
use super::runs::sixteen_bytes;
use super::title;
use crate::document::{Occurrence, TitlePart};
use crate::{Document, Language, SourceId, Term, TermId};

/// A word that is not a stop word.
#[derive(Clone, Copy)]
struct Found {
    id: TermId,
    start: u32,
    length: u8,
    is_number: bool,
    looks_like_name: bool,
    opens_sentence: bool,
    follows: bool,
    commonness: u8,
}

/// A distinct term, with the index of the word in which it was first found.
#[derive(Clone, Copy)]
struct First {
    id: TermId,
    index: u32,
    is_name: bool,
}

/// Buffers that are reused from one document to the next.
#[derive(Default)]
pub(super) struct Collector {
    found: Vec<Found>,
    /// The document's terms so far.
    firsts: Vec<First>,
    /// An open-addressed table from a term's id to its position in `firsts`. Empty is `u32::MAX`.
    slots: Vec<u32>,
}

impl Collector {
    /// The longest buffer that is kept, so that one huge text does not hold memory for ever.
    const KEPT: usize = 1 << 14;

    pub(super) fn memory_bytes(&self) -> usize {
        self.found.capacity() * size_of::<Found>()
            + self.firsts.capacity() * size_of::<First>()
            + self.slots.capacity() * size_of::<u32>()
    }

    pub(super) fn collect(
        &mut self,
        lexicon: &mut Lexicon,
        (title, body): (&str, &str),
        language: Language,
        fingerprint: u64,
    ) -> Document {
        self.found.clear();
        self.find(lexicon, title, language, usize::MAX);
        let title_length = self.found.len();
        self.find(lexicon, body, language, lexicon.settings.max_body_terms);

        let count = self.found.len();
        let mut document = Document {
            terms: Vec::with_capacity(count),
            occurrences: Vec::with_capacity(count),
            title_length,
            title_parts: title_parts(title, &self.found[..title_length]).collect(),
            spellings: Vec::with_capacity(count * 8 + 16),
            ..Document::empty(fingerprint, language)
        };
        self.slots.clear();
        self.slots.resize((count * 4).next_power_of_two(), u32::MAX);
        let unset = First { id: TermId(0), index: 0, is_name: false };
        self.firsts.resize(self.firsts.len().max(count), unset);
        self.record(0..title_length, title, &mut document);
        self.record(title_length..count, body, &mut document);
        document.count_terms();
        if count > Self::KEPT {
            *self = Self::default();
        }
        document
    }

    fn find(&mut self, lexicon: &mut Lexicon, text: &str, language: Language, most: usize) {
        if text.is_empty() {
            return;
        }
        let start = self.found.len();
        let limit = start.saturating_add(most);
        let found = std::mem::take(&mut self.found);
        let mut finder = Finder {
            text,
            found,
            limit,
            by_case: tells_names_by_case(language),
            previous_end: 0,
            in_new_sentence: true,
            after_term: false,
        };
        lexicon.read(text, language, &mut finder);
        self.found = finder.found;
        if finder.by_case {
            distrust_capitals(&mut self.found[start..]);
        }
    }

    /// Adds the words found in one text to the document.
    fn record(&mut self, range: Range<usize>, text: &str, document: &mut Document) {
        let found = &self.found[range.clone()];
        let (slots, firsts) = (&mut self.slots[..], &mut self.firsts[..]);
        let mask = slots.len() - 1;
        let known = document.terms.len();
        let mut distinct = known;
        // Whether a term is new is too random to branch on, so each is filed as if it were.
        document.occurrences.extend(range.clone().zip(found).map(|(index, word)| {
            let mut slot = word.id.0 as usize & mask;
            firsts[distinct] = First { id: word.id, index: index as u32, is_name: false };
            let position = loop {
                let position = (slots[slot] as usize).min(distinct);
                if firsts[position].id == word.id {
                    break position;
                }
                slot = (slot + 1) & mask;
            };
            slots[slot] = position as u32;
            distinct += usize::from(position == distinct);
            firsts[position].is_name |= word.looks_like_name;
            Occurrence::new(position, word.opens_sentence, word.follows)
        }));
        let Document { terms, spellings, .. } = document;
        let new = firsts[known..distinct].iter().map(|first| &self.found[first.index as usize]);
        terms.extend(new.map(|word| new_term(word, text, spellings)));
        terms.iter_mut().zip(firsts).for_each(|(term, first)| term.is_name = first.is_name);
    }
}

/// In Title Case or ALL CAPS, a capital says nothing.
fn distrust_capitals(text: &mut [Found]) {
    let plain =
        text.iter().filter(|word| !(word.looks_like_name | word.is_number | word.opens_sentence));
    if plain.count() * 5 < text.len() {
        text.iter_mut().for_each(|word| word.looks_like_name = false);
    }
}

#[inline]
fn new_term(word: &Found, text: &str, spellings: &mut Vec<u8>) -> Term {
    let (text, at, length) = (text.as_bytes(), word.start as usize, usize::from(word.length));
    let start = spellings.len();
    if length <= 16 {
        // A copy of fixed size is one instruction.
        spellings.extend_from_slice(&sixteen_bytes(text, at).to_le_bytes());
        spellings.truncate(start + length);
    } else {
        spellings.extend_from_slice(&text[at..at + length]);
    }
    Term {
        id: word.id,
        is_number: word.is_number,
        commonness: word.commonness,
        spelling_length: word.length,
        spelling_start: start as u32,
        ..Term::default()
    }
}

fn title_parts(title: &str, found: &[Found]) -> impl Iterator<Item = TitlePart> {
    let mut separators = title::separators(title).peekable();
    std::iter::from_fn(move || {
        let start = separators.next()?.end;
        let name = title[start..separators.peek().map_or(title.len(), |next| next.start)].trim();
        Some(TitlePart {
            start: found.partition_point(|word| (word.start as usize) < start),
            as_source: [SourceId::of(name), SourceId::of(&name.to_lowercase())],
        })
    })
}

struct Finder<'a> {
    text: &'a str,
    found: Vec<Found>,
    limit: usize,
    /// Whether names are told by a capital, which the first word of a sentence has anyway.
    by_case: bool,
    previous_end: usize,
    /// Whether only stop words have come since a sentence ended.
    in_new_sentence: bool,
    /// Whether the word before was no stop word.
    after_term: bool,
}

impl Reader for Finder<'_> {
    #[inline(always)]
    fn word(&mut self, place: Range<usize>, lexeme: Lexeme) {
        let gap = self.previous_end..place.start;
        let is_first = (self.previous_end == 0) | ends_sentence(self.text.as_bytes(), gap);
        let opens_sentence = self.in_new_sentence | is_first;
        self.found.push(Found {
            id: lexeme.id,
            start: place.start as u32,
            length: (place.end - place.start) as u8,
            is_number: lexeme.is_number,
            looks_like_name: lexeme.may_be_name & !(self.by_case & is_first),
            opens_sentence,
            follows: self.after_term & (place.start <= self.previous_end + 1) & !is_first,
            commonness: lexeme.commonness,
        });
        // Whether a word is a stop word is too random to branch on.
        self.found.truncate(self.found.len() - usize::from(lexeme.is_stop));
        self.in_new_sentence = opens_sentence & lexeme.is_stop;
        (self.previous_end, self.after_term) = (place.end, !lexeme.is_stop);
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.found.len() >= self.limit
    }
}

/// A dash or a bar counts too, so that a byline before one is a sentence of its own.
#[inline(always)]
fn ends_sentence(text: &[u8], gap: Range<usize>) -> bool {
    static IS_STOP: [bool; 256] = {
        let mut table = [false; 256];
        let mut byte = 0;
        while byte < table.len() {
            table[byte] = matches!(byte as u8, b'.' | b'!' | b'?' | b'\n' | b'|');
            byte += 1;
        }
        table
    };
    let is_stop = |byte: &u8| IS_STOP[usize::from(*byte)];
    if gap.end.wrapping_sub(gap.start + 1) < 2 {
        return is_stop(&text[gap.start]) | is_stop(&text[gap.end - 1]);
    }
    let gap = text.get(gap).unwrap_or_default();
    gap.iter().any(is_stop) || gap.windows(3).any(is_wide_stop)
}

fn is_wide_stop(bytes: &[u8]) -> bool {
    [" - ", " --", "—", "–", "。", "।"].iter().any(|stop| bytes == stop.as_bytes())
}
