//! A headline's words, found with little work: no stemmer, no stop list and no language.

use crate::text::runs::{Runs, sixteen_bytes};

/// Words that agree in this many letters count as one, which stands in for stemming.
const LETTERS: usize = 7;

/// One byte for each of a word's first letters, in lower case.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Word(u64);

impl Word {
    /// The first word of a text.
    pub fn of(text: &str) -> Self {
        let mut first = None;
        for_each_word(text, |word, _| first = first.or(Some(word)));
        first.unwrap_or(Self(0))
    }

    /// The same for "cut" and "cuts".
    pub fn hash(self) -> u16 {
        let last = self.0.max(1).ilog2() / 8 * 8;
        let is_inflected = last >= 24 && self.0 >> last == u64::from(b's');
        let stem = if is_inflected { self.0 & ((1 << last) - 1) } else { self.0 };
        (stem.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as u16
    }

    pub fn is_one_letter(self) -> bool {
        self.0 < 0x100
    }

    pub fn is_number(self) -> bool {
        (self.0 as u8).is_ascii_digit()
    }

    pub fn is_year(self) -> bool {
        matches!(
            self.0.to_le_bytes(),
            [b'1', b'9', _, 1..=255, 0, ..] | [b'2', b'0', b'0'..=b'9', 1..=255, 0, ..]
        )
    }
}

/// Gives each word, and where it starts. In a script without spaces, each pair of characters is one.
#[inline]
pub(super) fn for_each_word(text: &str, mut visit: impl FnMut(Word, usize)) {
    let (bytes, is_ascii) = (text.as_bytes(), text.is_ascii());
    let mut number_end = 0;
    for mut run in Runs::new(text) {
        if run.start < number_end {
            continue;
        }
        // "1,800" and "2.75" are one word each.
        while let Some([b'0'..=b'9', b',' | b'.', b'0'..=b'9']) =
            bytes.get(run.end - 1..run.end + 2)
        {
            run.end += 1 + bytes[run.end + 1..].iter().take_while(|it| it.is_ascii_digit()).count();
            number_end = run.end;
        }
        if is_ascii || bytes[run.clone()].is_ascii() {
            // This bit makes a letter lower case, and digits have it already.
            let lower = sixteen_bytes(bytes, run.start) as u64 | 0x2020_2020_2020_2020;
            visit(Word(lower & ((1 << (8 * run.len().min(LETTERS))) - 1)), run.start);
        } else {
            for_each_word_by_chars(&text[run.clone()], &mut |word| visit(word, run.start));
        }
    }
}

fn for_each_word_by_chars(text: &str, visit: &mut dyn FnMut(Word)) {
    let is_unspaced = |c| matches!(c, '\u{e00}'..='\u{eff}' | '\u{3040}'..='\u{9fff}');
    let (mut word, mut letters, mut previous) = (0, 0, ' ');
    for c in text.chars().chain([' ']) {
        let letter = match c {
            ' ' | '\u{80}'..='\u{bf}' | '\u{60c}' | '\u{61f}' => None,
            '\u{2000}'..='\u{9fff}' | '\u{e00}'..='\u{eff}' | '\u{fe00}'.. => None,
            '\0'..='\x7f' => Some(c.to_ascii_lowercase() as u8),
            // The letters of one alphabet nearly all differ in their last seven bits.
            _ => Some(0x80 | c.to_lowercase().next().unwrap_or(c) as u8),
        };
        match letter {
            Some(letter) if letters < LETTERS => {
                word |= u64::from(letter) << (8 * letters);
                letters += 1;
            }
            None if letters > 0 => {
                visit(Word(word));
                (word, letters) = (0, 0);
            }
            _ => {}
        }
        if is_unspaced(c) && is_unspaced(previous) {
            visit(Word(u64::from(previous) << 32 | u64::from(c) << 8));
        }
        previous = c;
    }
}
