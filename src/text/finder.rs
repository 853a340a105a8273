//! Lists the words of a text that are not stop words, and notes where sentences open.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::cache::Lexeme;
use super::lexicon::{BATCH, Lexicon, Reader};
use super::names::tells_names_by_case;
use crate::Language;

/// A word that is not a stop word.
#[derive(Clone, Copy, Default)]
pub(super) struct Found {
    pub lexeme: Lexeme,
    pub start: u32,
    pub length: u8,
    /// The bits below.
    marks: u8,
}

/// Only stop words have come since a sentence ended.
const OPENS_SENTENCE: u8 = 1;
/// It comes right after another term.
const FOLLOWS: u8 = 2;
/// No word at all has come since a sentence ended.
const IS_FIRST: u8 = 4;

impl Found {
    #[inline(always)]
    pub fn opens_sentence(&self) -> bool {
        self.marks & OPENS_SENTENCE != 0
    }

    #[inline(always)]
    pub fn follows(&self) -> bool {
        self.marks & FOLLOWS != 0
    }
}

/// Writes a text's words to a part of `found`, as far as they fit. Returns where they end.
pub(super) fn find(
    lexicon: &mut Lexicon,
    (text, language): (&str, Language),
    found: &mut Vec<Found>,
    room: Range<usize>,
) -> usize {
    if text.is_empty() {
        return room.start;
    }
    let progress = Progress { count: room.start, previous_end: usize::MAX / 2, pending: 0 };
    let mut finder = Finder { text, found, limit: room.end, progress };
    lexicon.read(text, language, &mut finder);
    let end = finder.progress.count.min(room.end);
    if tells_names_by_case(language) && end > room.start {
        distrust_capitals(&mut found[room.start..end]);
    }
    end
}

/// A capital says nothing at the start of a sentence, nor in Title Case or ALL CAPS.
fn distrust_capitals(text: &mut [Found]) {
    let is_explained = |word: &Found| {
        word.lexeme.has(Lexeme::MAY_BE_NAME | Lexeme::IS_NUMBER) | word.opens_sentence()
    };
    let has_no_case = text.iter().filter(|word| !is_explained(word)).count() * 5 < text.len();
    for word in text {
        let is_distrusted = has_no_case | (word.marks & IS_FIRST != 0);
        word.lexeme.traits &= !(u8::from(is_distrusted) * Lexeme::MAY_BE_NAME);
    }
}

struct Finder<'a> {
    text: &'a str,
    /// The words so far, and then room for more.
    found: &'a mut Vec<Found>,
    limit: usize,
    progress: Progress,
}

#[derive(Clone, Copy)]
struct Progress {
    /// How many of `found` are in use.
    count: usize,
    /// Before the first word, it is beyond the text.
    previous_end: usize,
    /// The marks that the next word has if only a space comes before it.
    pending: u8,
}

impl Reader for Finder<'_> {
    #[inline(always)]
    fn read<'a>(&mut self, words: impl Iterator<Item = (Range<usize>, &'a Lexeme)>) {
        // A copy can stay in registers.
        let Progress { count, mut previous_end, mut pending } = self.progress;
        if self.found.len() < count + BATCH {
            self.found.resize(count + BATCH, Found::default());
        }
        let (text, found) = (self.text.as_bytes(), &mut self.found[count..count + BATCH]);
        let mut added = 0;
        for (Range { start, end }, lexeme) in words {
            let gap = Gap::of(text, previous_end..start);
            let marks = pending & gap.keeps | gap.sets;
            // Whether a word is a stop word is too random to branch on, so each is written.
            found[added % BATCH] =
                Found { lexeme: *lexeme, start: start as u32, length: (end - start) as u8, marks };
            let is_stop = lexeme.has(Lexeme::IS_STOP);
            added += usize::from(!is_stop);
            pending = select_unpredictable(is_stop, marks & OPENS_SENTENCE, FOLLOWS);
            previous_end = end;
        }
        self.progress = Progress { count: count + added, previous_end, pending };
    }

    #[inline(always)]
    fn wanted(&self) -> usize {
        self.limit.saturating_sub(self.progress.count)
    }
}

/// What the text between two words does to the marks of the second.
#[derive(Clone, Copy)]
struct Gap {
    keeps: u8,
    sets: u8,
}

impl Gap {
    #[inline(always)]
    fn of(text: &[u8], gap: Range<usize>) -> Self {
        static SHORT: [[Gap; 2]; 2] = [
            [Gap::new(false, true), Gap::new(true, true)],
            [Gap::new(false, false), Gap::new(true, false)],
        ];
        // Nearly every gap has one byte or two.
        match SHORT.get(gap.end.wrapping_sub(gap.start + 1)) {
            Some(short) => {
                short[usize::from(is_stop(text[gap.start]) | is_stop(text[gap.end - 1]))]
            }
            None => other_gap(text, gap),
        }
    }

    #[inline(always)]
    const fn new(ends_sentence: bool, is_narrow: bool) -> Self {
        match (ends_sentence, is_narrow) {
            (true, _) => Self { keeps: 0, sets: OPENS_SENTENCE | IS_FIRST },
            (false, true) => Self { keeps: OPENS_SENTENCE | FOLLOWS, sets: 0 },
            (false, false) => Self { keeps: OPENS_SENTENCE, sets: 0 },
        }
    }
}

/// A dash or a bar ends a sentence too, so that a byline before one is a sentence of its own.
#[cold]
fn other_gap(text: &[u8], gap: Range<usize>) -> Gap {
    let is_first = gap.start > text.len();
    let gap = text.get(gap).unwrap_or_default();
    let is_wide_stop = |bytes: &[u8]| {
        [" - ", " --", "—", "–", "。", "।"].iter().any(|stop| bytes == stop.as_bytes())
    };
    let has_stop = gap.iter().copied().any(is_stop) || gap.windows(3).any(is_wide_stop);
    Gap::new(is_first || has_stop, gap.is_empty())
}

#[inline(always)]
fn is_stop(byte: u8) -> bool {
    static IS_STOP: [bool; 256] = {
        let mut table = [false; 256];
        let mut byte = 0;
        while byte < table.len() {
            table[byte] = matches!(byte as u8, b'.' | b'!' | b'?' | b'\n' | b'|');
            byte += 1;
        }
        table
    };
    IS_STOP[usize::from(byte)]
}
