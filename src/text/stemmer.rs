//! Reducing a word to its stem.

use std::borrow::Cow;

use super::chars::{Kind, kind};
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

/// The Snowball stemmers of 36 languages; English is Porter2. In another language that has endings,
/// a word is cut to at most six letters.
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
        let language = language.closest_supported();
        let code = language.as_str();
        if let Some(algorithm) = in_rust_stemmers(code) {
            rust_stemmers::Stemmer::create(algorithm).stem(word)
        } else if let Some(algorithm) = in_frostem(code) {
            let stem = frostem::Stemmer::new(algorithm).stem(word);
            if code == "pl" { with_hard_polish_consonant(stem) } else { stem }
        } else if WITHOUT_ENDINGS.contains(&code) {
            Cow::Borrowed(word)
        } else {
            Cow::Borrowed(beginning(word))
        }
    }
}

/// Greek is left out, because this crate's Greek stemmer panics on some real words.
fn in_rust_stemmers(code: &str) -> Option<rust_stemmers::Algorithm> {
    use rust_stemmers::Algorithm;
    Some(match code {
        "en" => Algorithm::English,
        "ar" => Algorithm::Arabic,
        "da" => Algorithm::Danish,
        "de" => Algorithm::German,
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
        _ => return None,
    })
}

fn in_frostem(code: &str) -> Option<frostem::Algorithm> {
    use frostem::Algorithm;
    Some(match code {
        "az" => Algorithm::Azerbaijani,
        "ca" => Algorithm::Catalan,
        "cs" => Algorithm::Czech,
        "el" => Algorithm::Greek,
        "eo" => Algorithm::Esperanto,
        "et" => Algorithm::Estonian,
        "eu" => Algorithm::Basque,
        "fa" => Algorithm::Persian,
        "ga" => Algorithm::Irish,
        "hi" => Algorithm::Hindi,
        "hy" => Algorithm::Armenian,
        "id" => Algorithm::Indonesian,
        "lt" => Algorithm::Lithuanian,
        "ne" => Algorithm::Nepali,
        "pl" => Algorithm::Polish,
        "sr" => Algorithm::Serbian,
        "st" => Algorithm::Sesotho,
        "uk" => Algorithm::Ukrainian,
        "yi" => Algorithm::Yiddish,
        _ => return None,
    })
}

/// Polish softens a stem's last consonant in the case that says where something happened: `Katar`
/// but `w Katarze`, `Polska` but `w Polsce`. Snowball leaves that change in the stem.
fn with_hard_polish_consonant(stem: Cow<'_, str>) -> Cow<'_, str> {
    let changes = [("rz", "r"), ("dz", "d"), ("sc", "sk")];
    let hardened =
        changes.iter().find_map(|(soft, hard)| Some([stem.strip_suffix(soft)?, hard].concat()));
    hardened.map_or(stem, Cow::Owned)
}

/// Languages whose words do not change, or change at the front.
const WITHOUT_ENDINGS: [&str; 17] = [
    "fil", "he", "ja", "km", "ko", "lo", "my", "rw", "sn", "sw", "th", "tl", "vi", "xh", "yo",
    "zh", "zu",
];

/// Stands in for a missing stemmer: the first few letters, less the vowels at their end, which most
/// endings start with. `Trump`, `Trumpa` and `Trumpovi` all give `trump`.
fn beginning(word: &str) -> &str {
    const LONGEST: usize = 6;
    const SHORTEST: usize = 3;
    const VOWELS: &str = "aeiouyàáâãäåāąèéêëēėęěìíîïīįıòóôõöōùúûüūůųýаеиоуыэюяіїєәөұүაეიოუ";
    if word.contains(char::is_numeric) {
        return word;
    }
    // Indian scripts write vowels as marks.
    let is_vowel = |letter| VOWELS.contains(letter) || kind(letter) == Kind::Mark;
    let letters = word.char_indices().take(LONGEST).enumerate();
    let kept = letters.filter(|&(count, (_, letter))| count < SHORTEST || !is_vowel(letter));
    kept.last().map_or(word, |(_, (at, letter))| &word[..at + letter.len_utf8()])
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
