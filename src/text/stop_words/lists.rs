//! The stop list of each language: NLTK's, corrected for news, or one of our own.

use std::sync::{LazyLock, OnceLock};

use hashbrown::HashSet;

use crate::Language;
use crate::text::filter::fold;

/// Model-written lists, each under its language's code in brackets. NLTK has none for most of these
/// languages. Its Greek list is mostly Ancient Greek, and its Azerbaijani, Indonesian and Nepali
/// lists hold news words such as "interest rate", "rise" and "chief".
const OWN: &str = include_str!("own.txt");

/// Model-written additions to NLTK's lists, in the same form.
const ADDED: &str = include_str!("added.txt");

/// Words of NLTK's lists that matter in news.
const REMOVED: [(&str, &[&str]); 4] = [
    // NLTK has these as halves of contractions, which are not split here.
    ("en", &["won", "don", "haven", "ma"]),
    ("es", &["estado", "estados"]),
    ("eu", &["mundura", "ondorio"]),
    ("ro", &["drept", "fata"]),
];

type Words = HashSet<String>;

/// A language's folded stop words, made when first needed.
pub(super) fn list(language: Language) -> Option<&'static Words> {
    static LISTS: LazyLock<Vec<(Language, OnceLock<Words>)>> = LazyLock::new(|| {
        let nltk = stop_words::available_languages().iter().copied().filter(|code| code.len() == 2);
        // Each new word searches these in order, so English is first.
        let codes = ["en"].into_iter().chain(nltk).chain(sections(OWN).map(|(code, _)| code));
        codes.map(|code| (Language::known(code), OnceLock::new())).collect()
    });
    let language = language.closest_supported();
    let (_, list) = LISTS.iter().find(|(listed, _)| *listed == language)?;
    Some(list.get_or_init(|| folded_words(language)))
}

fn folded_words(language: Language) -> Words {
    let code = language.as_str();
    let section = |file| {
        sections(file)
            .find(|&(listed, _)| listed == code)
            .map(|(_, words)| words.split_whitespace())
    };
    let words: Vec<&str> = section(OWN).map(Iterator::collect).unwrap_or_else(|| {
        let is_removed =
            |word| REMOVED.iter().any(|(listed, words)| *listed == code && words.contains(word));
        let nltk = stop_words::lookup(code).unwrap_or_default().iter();
        let kept = nltk.filter(|&word| !is_removed(word)).copied();
        kept.chain(section(ADDED).into_iter().flatten()).collect()
    });
    let folded = words.into_iter().map(|word| {
        let mut word = word.trim().to_owned();
        fold(&mut word, language);
        word
    });
    folded.collect()
}

/// Each language's code and words.
fn sections(file: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    file.split('[').filter_map(|section| section.split_once(']'))
}
