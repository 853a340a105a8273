//! Gathers the words of a title and a body into a [`Document`].

use std::ops::Range;

use super::lexicon::{Lexeme, Lexicon, Reader};
use super::runs::padded;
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
    /// Capitalised, though it is not the first word of a sentence.
    looks_like_name: bool,
    opens_sentence: bool,
}

/// Buffers that are reused from one document to the next.
#[derive(Default)]
pub(super) struct Collector {
    found: Vec<Found>,
    /// An open-addressed table from a term's id to one more than its position in the document.
    positions: Vec<u32>,
}

impl Collector {
    /// The longest buffer that is kept, so that one huge text does not hold memory for ever.
    const KEPT: usize = 1 << 14;

    pub(super) fn memory_bytes(&self) -> usize {
        self.found.capacity() * size_of::<Found>() + self.positions.capacity() * size_of::<u32>()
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
            fingerprint,
            language,
            time: None,
            source: None,
            embedding: None,
        };
        self.positions.clear();
        self.positions.resize((count * 4).next_power_of_two(), 0);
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
        let limit = self.found.len().saturating_add(most);
        let found = std::mem::take(&mut self.found);
        let mut finder = Finder { text, found, limit, previous_end: 0, in_new_sentence: true };
        lexicon.read(text, language, &mut finder);
        self.found = finder.found;
    }

    /// Adds the words found in one text to the document.
    fn record(&mut self, range: Range<usize>, text: &str, document: &mut Document) {
        let found = &self.found[range];
        // In Title Case or capitals, a capital says nothing.
        let plain = found.iter().filter(|w| !(w.looks_like_name | w.is_number | w.opens_sentence));
        let has_ordinary_case = plain.count() * 5 >= found.len();
        let mask = self.positions.len() - 1;
        let Document { terms, spellings, occurrences, .. } = document;
        occurrences.extend(found.iter().map(|word| {
            let mut slot = word.id.0 as usize & mask;
            let position = loop {
                match (self.positions[slot] as usize).checked_sub(1) {
                    Some(position) if terms[position].id == word.id => break position,
                    Some(_) => slot = (slot + 1) & mask,
                    None => {
                        terms.push(new_term(word, text, spellings));
                        self.positions[slot] = terms.len() as u32;
                        break terms.len() - 1;
                    }
                }
            };
            terms[position].is_name |= word.looks_like_name & has_ordinary_case;
            Occurrence::new(position, word.opens_sentence)
        }));
    }
}

#[inline]
fn new_term(word: &Found, text: &str, spellings: &mut Vec<u8>) -> Term {
    let (rest, length) = (&text.as_bytes()[word.start as usize..], usize::from(word.length));
    let start = spellings.len();
    if length <= 16 {
        // A copy of fixed size is one instruction.
        spellings.extend_from_slice(&padded::<16>(rest));
        spellings.truncate(start + length);
    } else {
        spellings.extend_from_slice(&rest[..length]);
    }
    Term {
        id: word.id,
        title_count: 0,
        body_count: 0,
        prominence: 0.0,
        is_number: word.is_number,
        is_name: false,
        spelling_length: word.length,
        spelling_start: start as u32,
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
    previous_end: usize,
    /// Whether only stop words have come since a sentence ended.
    in_new_sentence: bool,
}

impl Reader for Finder<'_> {
    #[inline(always)]
    fn word(&mut self, place: Range<usize>, lexeme: Lexeme) {
        let gap = self.text.as_bytes().get(self.previous_end..place.start).unwrap_or_default();
        let is_first = self.previous_end == 0 || (gap != b" " && ends_sentence(gap));
        let opens_sentence = self.in_new_sentence | is_first;
        self.found.push(Found {
            id: lexeme.id,
            start: place.start as u32,
            length: (place.end - place.start) as u8,
            is_number: lexeme.is_number,
            looks_like_name: lexeme.is_capitalised & !is_first,
            opens_sentence,
        });
        // Whether a word is a stop word is too random to branch on.
        self.found.truncate(self.found.len() - usize::from(lexeme.is_stop));
        self.in_new_sentence = opens_sentence & lexeme.is_stop;
        self.previous_end = place.end;
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.found.len() >= self.limit
    }
}

/// A dash or a bar counts too, so that a byline before one is a sentence of its own.
#[inline]
fn ends_sentence(gap: &[u8]) -> bool {
    let has = |mark: &str| gap.windows(3).any(|bytes| bytes == mark.as_bytes());
    gap.iter().any(|byte| matches!(byte, b'.' | b'!' | b'?' | b'\n' | b'|'))
        || (gap.len() >= 3 && [" - ", " --", "—", "–", "。", "।"].into_iter().any(has))
}
