//! A cache from a word's spelling to what the stages make of it.
//!
//! It is asked about every word of every text, and is too large for a core's own cache. A general
//! hash table would wait for memory twice for each word, one word after another. Here nearly every
//! word is in the one cache line that its hash names, and a batch's lines are fetched together.

use std::hint::select_unpredictable;
use std::ops::Range;

use xxhash_rust::xxh3::xxh3_128;

use super::runs::sixteen_bytes;
use crate::hash::folded_product;
use crate::prefetch::prefetch;
use crate::{Language, TermId};

const FEWEST_BUCKETS: usize = 16;

/// What the stages make of one spelling in one language.
#[derive(Clone, Copy, Default)]
pub(super) struct Lexeme {
    pub id: TermId,
    pub vagueness: u8,
    /// The bits below.
    pub traits: u8,
}

impl Lexeme {
    pub const IS_STOP: u8 = 1;
    pub const IS_NUMBER: u8 = 2;
    pub const MAY_BE_NAME: u8 = 4;
    /// The text around it decides whether it is a stop word.
    pub const MAY_BE_ACRONYM: u8 = 8;

    #[inline(always)]
    pub fn has(self, traits: u8) -> bool {
        self.traits & traits != 0
    }
}

/// A spelling of up to 16 bytes, filled up with a byte that UTF-8 never has, or the hash of a
/// longer one, which starts with such a byte.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Key([u64; 2]);

impl Key {
    pub const NONE: Self = Self([0; 2]);

    #[inline(always)]
    pub fn new(text: &[u8], word: Range<usize>) -> Self {
        static FILLS: [u128; 17] = {
            let (mut fills, mut length) = ([0; 17], 0);
            while length < 16 {
                fills[length] = u128::MAX << (8 * length);
                length += 1;
            }
            fills
        };
        let key = match FILLS.get(word.end - word.start) {
            Some(fill) => sixteen_bytes(text, word.start) | fill,
            None => long_key(&text[word]),
        };
        Self([key as u64, (key >> 64) as u64])
    }

    #[inline(always)]
    pub fn hash(self) -> u32 {
        let [low, high] = self.0;
        folded_product(low ^ 0x9E37_79B9_7F4A_7C15, high ^ 0xD6E8_FEB8_6659_FD93) as u32
    }
}

#[inline(never)]
fn long_key(word: &[u8]) -> u128 {
    xxh3_128(word) << 8 | 0xFE
}

#[derive(Clone, Copy)]
struct Entry {
    key: Key,
    /// As a number, which is compared in one step.
    language: u32,
    lexeme: Lexeme,
}

impl Entry {
    const EMPTY: Self = Self {
        key: Key::NONE,
        language: 0,
        lexeme: Lexeme { id: TermId(0), vagueness: 0, traits: 0 },
    };

    #[inline(always)]
    fn is(&self, key: Key, language: u32) -> bool {
        let ([ours, theirs], languages) = ([self.key.0, key.0], self.language ^ language);
        (ours[0] ^ theirs[0]) | (ours[1] ^ theirs[1]) | u64::from(languages) == 0
    }

    #[inline(always)]
    fn is_free(&self) -> bool {
        self.language == 0
    }
}

/// One cache line. A word that finds its bucket full goes to the next one with room.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bucket([Entry; 2]);

pub(super) struct Cache {
    /// A power of two of them, with at least one free entry.
    buckets: Vec<Bucket>,
    length: usize,
    /// It is emptied when it holds this many words.
    capacity: usize,
}

impl Cache {
    pub fn new(capacity: usize) -> Self {
        Self { buckets: empty_buckets(FEWEST_BUCKETS), length: 0, capacity }
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&*self.buckets)
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u32) {
        prefetch(&self.buckets[self.place(hash)]);
    }

    /// The likeliest lexeme in a word's own bucket, and whether it is the word's. This has no
    /// branch, but may miss a rare word that [`get`](Self::get) would find.
    #[inline(always)]
    pub fn peek(&self, key: Key, hash: u32, language: Language) -> (&Lexeme, bool) {
        let Bucket([first, second]) = &self.buckets[self.place(hash)];
        let entry = select_unpredictable(first.key.0[0] == key.0[0], first, second);
        (&entry.lexeme, entry.is(key, language.number()))
    }

    #[inline]
    pub fn get(&self, key: Key, language: Language) -> Option<&Lexeme> {
        let entry = self.entry(self.probe(key, language.number()));
        (!entry.is_free()).then_some(&entry.lexeme)
    }

    /// Adds a word that it lacks.
    pub fn insert(&mut self, key: Key, language: Language, lexeme: Lexeme) {
        if self.length >= self.capacity {
            self.buckets.fill(Bucket([Entry::EMPTY; 2]));
            self.length = 0;
        }
        // It is kept half empty, until it is large enough for all that it may hold.
        let count = self.buckets.len();
        if self.length >= count && 2 * count * 7 / 8 < self.capacity {
            let old = std::mem::replace(&mut self.buckets, empty_buckets(2 * count));
            let entries = old.iter().flat_map(|bucket| bucket.0);
            entries.filter(|entry| !entry.is_free()).for_each(|entry| self.put(entry));
        }
        self.put(Entry { key, language: language.number(), lexeme });
        self.length += 1;
    }

    #[inline]
    fn put(&mut self, entry: Entry) {
        let at = self.probe(entry.key, entry.language);
        self.buckets[at / 2].0[at % 2] = entry;
    }

    /// The position of a word's entry, or of the free one that it would take.
    #[inline]
    fn probe(&self, key: Key, language: u32) -> usize {
        let mut at = 2 * self.place(key.hash());
        while !self.entry(at).is_free() && !self.entry(at).is(key, language) {
            at = (at + 1) & (2 * self.buckets.len() - 1);
        }
        at
    }

    #[inline]
    fn entry(&self, at: usize) -> &Entry {
        &self.buckets[at / 2].0[at % 2]
    }

    #[inline(always)]
    fn place(&self, hash: u32) -> usize {
        hash as usize & (self.buckets.len() - 1)
    }
}

fn empty_buckets(count: usize) -> Vec<Bucket> {
    vec![Bucket([Entry::EMPTY; 2]); count]
}
