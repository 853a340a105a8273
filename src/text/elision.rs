//! Function words that lose their vowel and are written onto the next word, as in `l'eau`.

use crate::Language;

const FRENCH: &[&str] = &[
    "l", "d", "s", "n", "c", "j", "m", "t", "qu", "jusqu", "lorsqu", "puisqu", "quoiqu", "quelqu",
];
const ITALIAN: &[&str] = &[
    "l", "d", "c", "s", "m", "t", "n", "v", "un", "dell", "all", "nell", "dall", "sull", "coll",
    "gl", "quest", "quell", "anch", "com", "dov", "cos", "senz", "tutt", "nessun", "ciascun",
    "mezz", "quant", "vent", "trent", "quarant", "cinquant", "cent",
];
const CATALAN: &[&str] = &["l", "d", "s", "n", "m", "t"];

/// The length of the elided word that the text starts with, its apostrophe included.
#[inline]
pub(super) fn length(text: &str, language: Language) -> Option<usize> {
    const LONGEST: usize = 8;
    let elided = match language {
        _ if language == Language::known("fr") => FRENCH,
        _ if language == Language::known("it") => ITALIAN,
        _ if language == Language::known("ca") => CATALAN,
        _ => return None,
    };
    let letters = text.bytes().take(LONGEST).take_while(u8::is_ascii_alphabetic).count();
    let (word, rest) = text.split_at(letters);
    let apostrophe = rest.chars().next().filter(|c| matches!(c, '\'' | '’'))?;
    let is_elided = elided.iter().any(|listed| listed.eq_ignore_ascii_case(word));
    is_elided.then_some(letters + apostrophe.len_utf8())
}
