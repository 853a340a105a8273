//! Reducing a word to its stem.

use std::borrow::Cow;

use rust_stemmers::Algorithm;

use crate::Language;

/// Reduces the forms of a word to one.
///
/// Results are cached by spelling and language, so they must depend on nothing else.
pub trait Stemmer: Send + Sync {
    /// A name that changes whenever the output does. It is part of the analyser's fingerprint.
    fn name(&self) -> String;

    /// The stem of a word that has been through the filters. If it is empty, the word is kept.
    fn stem<'a>(&self, word: &'a str, language: Language) -> Cow<'a, str>;
}

/// The Snowball stemmers of 18 languages; English is Porter2. Other languages are left unstemmed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Snowball;

impl Stemmer for Snowball {
    fn name(&self) -> String {
        "snowball".into()
    }

    fn stem<'a>(&self, word: &'a str, language: Language) -> Cow<'a, str> {
        if language == Language::ENGLISH
            && let Some(stem) = plain_english_stem(word)
        {
            return Cow::Borrowed(stem);
        }
        let algorithm = match language.as_str() {
            "en" => Algorithm::English,
            "ar" => Algorithm::Arabic,
            "da" => Algorithm::Danish,
            "de" => Algorithm::German,
            // The Greek stemmer of rust-stemmers panics on some real words.
            "el" => return frostem::Stemmer::new(frostem::Algorithm::Greek).stem(word),
            "es" => Algorithm::Spanish,
            "fi" => Algorithm::Finnish,
            "fr" => Algorithm::French,
            "hu" => Algorithm::Hungarian,
            "it" => Algorithm::Italian,
            "nl" => Algorithm::Dutch,
            "no" => Algorithm::Norwegian,
            "pt" => Algorithm::Portuguese,
            "ro" => Algorithm::Romanian,
            "ru" => Algorithm::Russian,
            "sv" => Algorithm::Swedish,
            "ta" => Algorithm::Tamil,
            "tr" => Algorithm::Turkish,
            _ => return Cow::Borrowed(word),
        };
        rust_stemmers::Stemmer::create(algorithm).stem(word)
    }
}

/// The stem of a word from which Porter2 plainly takes nothing, or only a plural's `s`. That is
/// most names and short words, and stemming is the slowest stage.
fn plain_english_stem(word: &str) -> Option<&str> {
    let is_vowel = |byte: u8| matches!(byte, b'a' | b'e' | b'i' | b'o' | b'u');
    // Porter2 takes a suffix only from a word that has enough vowels with a consonant after them.
    let (mut closed, mut has_vowel, mut is_odd, mut previous) = (0, false, false, 0);
    for byte in word.bytes() {
        closed += usize::from((is_vowel(previous) | (previous == b'y')) & !is_vowel(byte));
        has_vowel |= is_vowel(byte);
        is_odd |= (byte == b'\'') | (byte == b'Y');
        previous = byte;
    }
    let stem = match *word.as_bytes() {
        [.., last, b's'] if has_vowel && !is_vowel(last) && last != b's' && word != "news" => {
            &word[..word.len() - 1]
        }
        _ => word,
    };
    let enough = match stem.as_bytes() {
        [.., b's' | b'y'] | [.., b'e', b'd'] | [.., b'i', b'n', b'g'] => 0,
        [.., b'e' | b'i'] => 1,
        [.., b'u' | b'l', b'l'] => 2,
        [.., b'e' | b'o', b'r'] | [.., b'i', b'c'] | [.., b'a', b'l'] => 3,
        [.., b'a' | b'e', b'n', b't'] | [.., b'i', b'o', b'n'] | [.., b'i', b's', b'm'] => 3,
        _ => usize::MAX,
    };
    (closed < enough && !is_odd).then_some(stem)
}

/// Leaves every word as it is.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoStemmer;

impl Stemmer for NoStemmer {
    fn name(&self) -> String {
        "none".into()
    }

    fn stem<'a>(&self, word: &'a str, _: Language) -> Cow<'a, str> {
        Cow::Borrowed(word)
    }
}
