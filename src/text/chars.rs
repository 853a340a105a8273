//! What kind each character is. Unicode's own tables take a search, so answers are kept by page.

use std::iter::once;
use std::sync::OnceLock;

use unicode_normalization::char::{canonical_combining_class, is_combining_mark};
use unicode_normalization::{IsNormalized, is_nfkc_quick};

/// The part that a character plays in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Letter,
    Digit,
    /// An accent or vowel sign, which belongs to the character before it.
    Mark,
    Han,
    Hangul,
    Hiragana,
    Katakana,
    /// A letter of Thai, Lao, Burmese or Khmer, which put no space between words.
    Unspaced,
    Other,
}

#[derive(Clone, Copy)]
struct Properties {
    kind: Kind,
    is_normal: bool,
}

#[inline]
pub(super) fn kind(c: char) -> Kind {
    match c {
        'a'..='z' | 'A'..='Z' => Kind::Letter,
        '0'..='9' => Kind::Digit,
        '\0'..='\x7F' => Kind::Other,
        _ => properties(c).kind,
    }
}

/// Whether normalisation leaves this character alone, whatever comes before it.
#[inline]
pub(super) fn is_normal(c: char) -> bool {
    properties(c).is_normal
}

/// What stands for a character before NFKC is applied: nothing, if it is invisible.
pub(super) fn substitute(c: char) -> Option<char> {
    match c {
        '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{640}' | '\u{FEFF}' => None,
        '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' => None,
        '\u{FE00}'..='\u{FE0F}' => None,
        '\u{2010}' | '\u{2011}' => Some('-'),
        '\u{2BC}' | '´' => Some('\''),
        '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        // NFKC would spell these out as letters of the word before them.
        '™' | '℠' => Some(' '),
        _ => Some(c),
    }
}

#[inline]
fn properties(c: char) -> Properties {
    const PAGE: usize = 128;
    static PAGES: [OnceLock<Box<[Properties; PAGE]>>; 512] = [const { OnceLock::new() }; 512];
    let (page, offset) = (c as usize / PAGE, c as usize % PAGE);
    let fill = || {
        let at = |offset| char::from_u32((page * PAGE + offset) as u32).unwrap_or_default();
        Box::new(std::array::from_fn(|offset| look_up(at(offset))))
    };
    PAGES.get(page).map_or_else(|| look_up(c), |page| page.get_or_init(fill)[offset])
}

fn look_up(c: char) -> Properties {
    let kind = match c as u32 {
        // Most characters are in these two blocks, which need no search.
        0x4E00..=0x9FFF => return Properties { kind: Kind::Han, is_normal: true },
        0xAC00..=0xD7A3 => return Properties { kind: Kind::Hangul, is_normal: true },
        _ if is_combining_mark(c) => Kind::Mark,
        _ if !c.is_alphanumeric() => Kind::Other,
        0x3005..=0x3007 | 0x3400..=0x4DFF | 0xF900..=0xFAFF | 0x20000..=0x3FFFF => Kind::Han,
        _ if c.is_numeric() => Kind::Digit,
        0x3040..=0x309F => Kind::Hiragana,
        0x30A0..=0x30FF => Kind::Katakana,
        0x0E00..=0x0EFF | 0x1000..=0x109F | 0x1780..=0x17FF => Kind::Unspaced,
        _ => Kind::Letter,
    };
    let is_normal = substitute(c) == Some(c)
        && canonical_combining_class(c) == 0
        && is_nfkc_quick(once(c)) == IsNormalized::Yes;
    Properties { kind, is_normal }
}
