//! Rewriting words one at a time.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::elision;
use crate::Language;

/// Rewrites a word, or marks it as a stop word.
///
/// Results are cached by spelling and language, so they must depend on nothing else.
pub trait TokenFilter: Send + Sync {
    /// A name that changes whenever the output does. It is part of the analyser's fingerprint.
    fn name(&self) -> String;

    /// Changes the token in place.
    fn apply(&self, token: &mut Token<'_>);
}

/// A word on its way through the filters.
#[derive(Debug)]
#[non_exhaustive]
pub struct Token<'a> {
    /// The word as the text spells it.
    pub surface: &'a str,
    /// The language of the text.
    pub language: Language,
    /// The word as the filters so far have left it. The stemmer gets what the last one leaves.
    pub text: &'a mut String,
    /// Whether it is a stop word, which makes no term. So is a word whose `text` is left empty.
    pub is_stop: bool,
    /// Whether it is a stop word only where the text around it is in capitals too, as `WHO` is.
    pub(super) may_be_acronym: bool,
}

/// Gives one spelling to the ways of writing a word.
///
/// It lower-cases, and takes off the stops of `U.S.`, the hyphen of `COVID-19`, the separators of
/// `1,000`, possessives, elided articles (`l'`) and, in English, accents.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fold;

impl TokenFilter for Fold {
    fn name(&self) -> String {
        "fold".into()
    }

    fn apply(&self, token: &mut Token<'_>) {
        fold(token.text, token.language);
    }
}

pub(super) fn fold(word: &mut String, language: Language) {
    let is_turkic = language == Language::known("tr") || language == Language::known("az");
    let is_plain =
        word.bytes().fold(true, |is_plain, byte| is_plain & byte.is_ascii_alphanumeric());
    if (is_plain || word.is_ascii()) && !(is_turkic && word.contains('I')) {
        word.make_ascii_lowercase();
        if is_plain {
            return;
        }
    } else {
        *word = lower_case(word, is_turkic);
        if language == Language::ENGLISH {
            strip_latin_accents(word);
        } else if language == Language::known("fa") {
            // Persian is often typed with the Arabic forms of these two letters.
            *word = word.replace('ي', "ی").replace('ك', "ک");
        }
    }
    strip_clitics(word, language);
    if word.contains(['.', ',', '-']) {
        *word = without_separators(word, language);
    }
}

fn lower_case(word: &str, is_turkic: bool) -> String {
    let mut lower = String::with_capacity(word.len());
    for c in word.chars() {
        match c {
            'I' if is_turkic => lower.push('ı'),
            'İ' => lower.push('i'),
            // Capitals do not show these differences.
            'ß' | 'ẞ' => lower.push_str("ss"),
            'ς' => lower.push('σ'),
            'ё' | 'Ё' => lower.push('е'),
            // The Romanian stemmer and stop list know only the older, cedilla forms.
            'ș' | 'Ș' => lower.push('ş'),
            'ț' | 'Ț' => lower.push('ţ'),
            '’' => lower.push('\''),
            // Hebrew and Arabic vowel points are optional.
            '\u{591}'..='\u{5C7}' | '\u{64B}'..='\u{652}' if is_combining_mark(c) => {}
            // Hindi papers differ on the dot under a letter, and on the two signs of a nasal vowel.
            '\u{93C}' => {}
            '\u{901}' => lower.push('\u{902}'),
            // Greek capitals have no accents.
            'Ά'..='ώ' => lower.extend(c.nfd().take(1).flat_map(char::to_lowercase)),
            _ => lower.extend(c.to_lowercase()),
        }
    }
    lower
}

/// English papers differ on whether a foreign name keeps its accents.
fn strip_latin_accents(word: &mut String) {
    if !word.is_ascii() && word.chars().all(|c| matches!(c, ..'\u{250}' | 'Ḁ'..='ỿ')) {
        *word = word.nfd().filter(|&c| !is_combining_mark(c)).collect();
    }
}

fn strip_clitics(word: &mut String, language: Language) {
    let Some(apostrophe) = word.find('\'') else { return };
    match language.as_str() {
        // What follows is a case ending.
        "tr" | "az" => word.truncate(apostrophe),
        _ if word.ends_with("'s") => word.truncate(word.len() - 2),
        _ => drop(word.drain(..elision::length(word, language).unwrap_or(0))),
    }
}

/// Only a decimal separator stays, as a point. One before exactly three digits marks thousands,
/// unless it is a point in English.
fn without_separators(word: &str, language: Language) -> String {
    let mut joined = String::with_capacity(word.len());
    for (at, c) in word.char_indices() {
        if matches!(c, '.' | ',') {
            let digits = word[at + 1..].bytes().take_while(u8::is_ascii_digit).count();
            let is_english_point = c == '.' && language == Language::ENGLISH;
            if digits > 0 && (digits != 3 || is_english_point) {
                joined.push('.');
            }
        } else if c != '-' {
            joined.push(c);
        }
    }
    joined
}
