//! Gathers the words of a title and a body into a [`Document`].

use super::cache::Lexeme;
use super::finder::{Found, find};
use super::lexicon::Lexicon;
use super::runs::sixteen_bytes;
use super::title;
use crate::document::{Occurrence, TitlePart};
use crate::{Document, Language, SourceId, Term, TermId};

/// A distinct term, with the index of the word in which it was first found.
#[derive(Clone, Copy, Default)]
struct First {
    id: TermId,
    index: u32,
    /// The traits of all its words.
    traits: u8,
}

/// Buffers that are reused from one document to the next.
#[derive(Default)]
pub(super) struct Collector {
    /// The words so far, and then room for more.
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
        let title_length = find(lexicon, (title, language), &mut self.found, 0..usize::MAX);
        let limit = title_length.saturating_add(lexicon.settings.body_terms(language));
        let count = find(lexicon, (body, language), &mut self.found, title_length..limit);

        let mut document = Document {
            title_length,
            title_parts: title_parts(title, &self.found[..title_length]).collect(),
            ..Document::empty(fingerprint, language)
        };
        let distinct = self.list_occurrences(count, &mut document);
        self.list_terms(distinct, (title, body), &mut document);
        document.count_terms();
        if count > Self::KEPT {
            *self = Self::default();
        }
        document
    }

    /// Gives the document the first `count` words, and says how many distinct terms they have.
    fn list_occurrences(&mut self, count: usize, document: &mut Document) -> usize {
        self.slots.clear();
        self.slots.resize((count * 4).next_power_of_two(), u32::MAX);
        self.firsts.resize(self.firsts.len().max(count), First::default());
        let (slots, firsts) = (&mut self.slots[..], &mut self.firsts[..]);
        let (mask, mut distinct) = (slots.len() - 1, 0);
        document.occurrences = vec![Occurrence::NONE; count];
        // Whether a term is new is too random to branch on, so each is filed as if it were.
        for ((occurrence, word), index) in document.occurrences.iter_mut().zip(&self.found).zip(0..)
        {
            let mut slot = word.lexeme.id.0 as usize & mask;
            firsts[distinct] = First { id: word.lexeme.id, index, traits: 0 };
            let position = loop {
                let position = (slots[slot] as usize).min(distinct);
                if firsts[position].id == word.lexeme.id {
                    break position;
                }
                slot = (slot + 1) & mask;
            };
            firsts[position].traits |= word.lexeme.traits;
            slots[slot] = position as u32;
            distinct += usize::from(position == distinct);
            *occurrence = Occurrence::new(position, word.opens_sentence(), word.follows());
        }
        distinct
    }

    fn list_terms(&self, distinct: usize, (title, body): (&str, &str), document: &mut Document) {
        let (found, firsts) = (&self.found[..], &self.firsts[..distinct]);
        let bytes = firsts.iter().map(|first| usize::from(found[first.index as usize].length));
        let (mut spellings, mut end) = (vec![0; bytes.sum::<usize>() + 16], 0);
        let (texts, title_length) = ([title.as_bytes(), body.as_bytes()], document.title_length);
        document.terms = vec![Term::default(); distinct];
        for (term, first) in document.terms.iter_mut().zip(firsts) {
            let Found { lexeme, start, length, .. } = found[first.index as usize];
            (term.id, term.vagueness) = (lexeme.id, lexeme.vagueness);
            term.is_number = lexeme.has(Lexeme::IS_NUMBER);
            term.is_name = first.traits & Lexeme::MAY_BE_NAME != 0;
            (term.spelling_start, term.spelling_length) = (end, length);
            let text = texts[usize::from(first.index as usize >= title_length)];
            let (from, to) = (start as usize, end as usize);
            match usize::from(length) {
                // A copy of fixed size is one instruction. The next word overwrites the surplus.
                ..=16 => {
                    spellings[to..to + 16].copy_from_slice(&sixteen_bytes(text, from).to_le_bytes())
                }
                length => spellings[to..to + length].copy_from_slice(&text[from..from + length]),
            }
            end += u32::from(length);
        }
        spellings.truncate(end as usize);
        document.spellings = spellings;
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
