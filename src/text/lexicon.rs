//! Runs the stages over a text, with a cache from a word's spelling to what they make of it.

use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashTable;
use xxhash_rust::xxh3::xxh3_128;

use super::commonness::commonness;
use super::names::{is_english_name, tells_names_by_case};
use super::runs::{Runs, sixteen_bytes};
use super::stop_words::is_acronym;
use super::{AnalyzerBuilder, Snowball, Stemmer, Token, tokenizer};
use crate::hash::mix;
use crate::{Language, TermId};

/// The longest word, in bytes of UTF-8. A longer one is skipped, as punctuation is.
pub const MAX_WORD_BYTES: usize = 128;

/// Words are looked up this many at a time, so that the waits for memory overlap.
const BATCH: usize = 32;

/// What the stages make of one spelling in one language.
#[derive(Clone, Copy)]
pub(super) struct Lexeme {
    pub(super) id: TermId,
    pub(super) is_stop: bool,
    pub(super) is_number: bool,
    pub(super) may_be_name: bool,
    pub(super) commonness: u8,
    may_be_acronym: bool,
    /// Part of the cache's key, kept here so that an entry is half a cache line.
    language: Language,
}

impl Lexeme {
    const NONE: Self = Self {
        id: TermId(0),
        is_stop: true,
        is_number: false,
        may_be_name: false,
        commonness: 0,
        may_be_acronym: false,
        language: Language::ENGLISH,
    };
}

/// Receives the words of a text in order.
pub(super) trait Reader {
    fn word(&mut self, place: Range<usize>, lexeme: Lexeme);

    /// Whether the rest of the text may be left unread.
    fn is_full(&self) -> bool {
        false
    }
}

/// A spelling of up to 15 bytes with its length, or the hash of a longer one.
#[derive(Clone, Copy, PartialEq)]
struct Key([u64; 2]);

impl Key {
    #[inline(always)]
    fn new(text: &[u8], word: &Range<usize>) -> Self {
        static MASKS: [u128; 16] = {
            let (mut masks, mut length) = ([0; 16], 0);
            while length < 16 {
                masks[length] = (1 << (8 * length)) - 1;
                length += 1;
            }
            masks
        };
        let length = word.end - word.start;
        let key = match MASKS.get(length) {
            Some(mask) => sixteen_bytes(text, word.start) & mask | (length as u128) << 120,
            None => xxh3_128(&text[word.clone()]) | 1 << 127,
        };
        Self([key as u64, (key >> 64) as u64])
    }

    #[inline(always)]
    fn hash(self) -> u64 {
        mix(self.0[0], self.0[1].wrapping_mul(0x9E37_79B9_7F4A_7C15))
    }
}

/// A run of letters and digits, on its way through the cache.
#[derive(Clone, Copy)]
struct Lookup {
    start: usize,
    end: usize,
    key: Key,
    /// An `Option<Lexeme>` would be copied in pieces, at a tenth of the whole cost.
    lexeme: Lexeme,
    is_cached: bool,
}

impl Lookup {
    const NONE: Self =
        Self { start: 0, end: 0, key: Key([0; 2]), lexeme: Lexeme::NONE, is_cached: false };
}

pub(super) struct Lexicon {
    pub(super) settings: Arc<AnalyzerBuilder>,
    cache: HashTable<(Key, Lexeme)>,
    batch: Box<[Lookup; BATCH]>,
    buffer: String,
    /// Whether a term is its Snowball stem already, which saves stemming twice.
    has_snowball: bool,
}

impl Lexicon {
    pub(super) fn new(settings: Arc<AnalyzerBuilder>) -> Self {
        let has_snowball = settings.stemmer.name() == Snowball.name();
        let batch = Box::new([Lookup::NONE; BATCH]);
        Self { settings, cache: HashTable::new(), batch, buffer: String::new(), has_snowball }
    }

    pub(super) fn memory_bytes(&self) -> usize {
        self.cache.allocation_size() + size_of_val(&*self.batch) + self.buffer.capacity()
    }

    /// Gives the reader each word of a clean text.
    pub(super) fn read(&mut self, text: &str, language: Language, reader: &mut impl Reader) {
        match self.settings.tokenizer.clone() {
            Some(tokenizer) => tokenizer.tokenize(text, language, &mut |word| {
                self.read_word(text, word, language, reader);
            }),
            None => self.read_standard(text, language, reader),
        }
    }

    /// Most words stand between spaces with at most a punctuation mark, and have been seen before.
    /// The cache holds only whole words, so finding such a run there saves tokenising it.
    fn read_standard(&mut self, text: &str, language: Language, reader: &mut impl Reader) {
        let mut runs = Runs::new(text);
        let (mut count, mut done) = (BATCH, 0);
        while count == BATCH {
            count = self.look_up_batch(text.as_bytes(), &mut runs, language);
            for position in 0..count.min(BATCH) {
                let Lookup { start, end, lexeme, is_cached, .. } = self.batch[position];
                if reader.is_full() {
                    return;
                } else if start < done {
                    continue;
                } else if is_cached & is_before_space(text, end) {
                    deliver(text, start..end, lexeme, reader);
                } else {
                    done = self.read_chunk(text, start..end, language, reader);
                }
            }
        }
    }

    /// Fills the batch with the next runs, and says how many there were.
    fn look_up_batch(&mut self, text: &[u8], runs: &mut Runs<'_>, language: Language) -> usize {
        // A copy can stay in registers.
        let (mut count, mut rest) = (0, runs.clone());
        for (lookup, run) in self.batch.iter_mut().zip(&mut rest) {
            (lookup.start, lookup.end, lookup.key) = (run.start, run.end, Key::new(text, &run));
            count += 1;
        }
        *runs = rest;
        for lookup in &mut self.batch[..count] {
            let cached = cached(&self.cache, lookup.key, language);
            (lookup.is_cached, lookup.lexeme) =
                (cached.is_some(), *cached.unwrap_or(&Lexeme::NONE));
        }
        count
    }

    /// Reads from the start of a run up to the next space, and says how far that took it.
    #[inline(never)]
    fn read_chunk(
        &mut self,
        text: &str,
        run: Range<usize>,
        language: Language,
        reader: &mut impl Reader,
    ) -> usize {
        let (bytes, Range { start, end }) = (text.as_bytes(), run);
        if is_before_space(text, end) && bytes[start..end].is_ascii() {
            self.read_word(text, start..end, language, reader);
            return end;
        }
        let end = (end..bytes.len()).find(|&at| bytes[at] <= b' ').unwrap_or(bytes.len());
        tokenizer::split(&text[start..end], language, |word| {
            self.read_word(text, start + word.start..start + word.end, language, reader);
        });
        end
    }

    fn read_word(
        &mut self,
        text: &str,
        word: Range<usize>,
        language: Language,
        reader: &mut impl Reader,
    ) {
        let Some(surface) = text.get(word.clone()) else { return };
        if reader.is_full() || !(1..=MAX_WORD_BYTES).contains(&surface.len()) {
            return;
        }
        let key = Key::new(text.as_bytes(), &word);
        let lexeme = cached(&self.cache, key, language).copied().unwrap_or_else(|| {
            let lexeme = self.run_stages(surface, language);
            if self.cache.len() >= self.settings.cache_capacity {
                self.cache.clear();
            }
            self.cache.insert_unique(key.hash(), (key, lexeme), |(key, _)| key.hash());
            lexeme
        });
        deliver(text, word, lexeme, reader);
    }

    fn run_stages(&mut self, surface: &str, language: Language) -> Lexeme {
        surface.clone_into(&mut self.buffer);
        let text = &mut self.buffer;
        let mut token = Token { surface, language, text, is_stop: false, may_be_acronym: false };
        self.settings.filters.iter().for_each(|filter| filter.apply(&mut token));
        let word = token.text.as_str();
        let is_stop = token.is_stop || word.is_empty();
        let is_number = word.starts_with(char::is_numeric);
        let term = |stemmer: &dyn Stemmer| {
            let stem = (!is_stop && !is_number).then(|| stemmer.stem(word, language));
            TermId::of(stem.as_deref().filter(|stem| !stem.is_empty()).unwrap_or(word))
        };
        let id = term(&*self.settings.stemmer);
        // The lists of common words hold Snowball's stems, whichever stemmer makes the terms.
        let listed_as = if self.has_snowball { id } else { term(&Snowball) };
        Lexeme {
            id,
            is_stop,
            is_number,
            may_be_name: if tells_names_by_case(language) {
                surface.starts_with(char::is_uppercase)
            } else {
                !is_number && is_english_name(word, listed_as)
            },
            commonness: commonness(listed_as, if is_number { Language::ENGLISH } else { language }),
            may_be_acronym: token.may_be_acronym && !is_stop,
            language,
        }
    }
}

#[inline(always)]
fn cached(cache: &HashTable<(Key, Lexeme)>, key: Key, language: Language) -> Option<&Lexeme> {
    let is_it = |entry: &(Key, Lexeme)| entry.0 == key && entry.1.language == language;
    cache.find(key.hash(), is_it).map(|entry| &entry.1)
}

/// Whether at most one byte comes between this place and a space, or the end.
#[inline(always)]
fn is_before_space(text: &str, at: usize) -> bool {
    text.as_bytes().get(at..at + 2).is_none_or(|next| next[0].min(next[1]) <= b' ')
}

/// Settles what the spelling alone could not.
#[inline(always)]
fn deliver(text: &str, word: Range<usize>, mut lexeme: Lexeme, reader: &mut impl Reader) {
    if lexeme.may_be_acronym {
        lexeme.is_stop = !is_acronym(text, word.start, word.end);
    }
    reader.word(word, lexeme);
}
