//! Reducing a word to its stem.

use std::borrow::Cow;

use rust_stemmers::Algorithm;

use super::porter2;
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
            && let Some(stem) = porter2::stem(word)
        {
            return stem;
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
