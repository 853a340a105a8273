//! Words that say nothing about which story a text tells.

use std::sync::{LazyLock, OnceLock};

use hashbrown::HashSet;

use super::chars::{Kind, kind};
use super::filter::{Token, TokenFilter, fold};
use crate::Language;

/// Marks NLTK's stop words, English reporting verbs, single letters and Japanese particles. In a
/// language with no list, it marks words of up to three letters.
///
/// It expects [`Fold`](super::Fold) before it. Acronyms are spared: `US` and `W.H.O.` always, `WHO`
/// and `IT` unless the text around them is in capitals too.
#[derive(Clone, Copy, Debug, Default)]
pub struct StopWords;

impl TokenFilter for StopWords {
    fn name(&self) -> String {
        "nltk-stop-words".into()
    }

    fn apply(&self, token: &mut Token<'_>) {
        let (word, surface) = (token.text.as_str(), token.surface);
        let mut chars = word.chars();
        match chars.next().map(kind) {
            Some(Kind::Hiragana) => return token.is_stop = true,
            Some(Kind::Letter) if chars.next().is_none() => return token.is_stop = true,
            _ => {}
        }
        let unlisted = || is_short_for_its_language(word, token.language);
        if !list(token.language).map_or_else(unlisted, |list| list.contains(word)) {
            return;
        }
        // Even among capitals, news says US of the country far more often than of us.
        if surface.contains('.') || (surface.starts_with("US") && word == "us") {
            return;
        }
        if word.len() <= 3 && surface.bytes().take(word.len()).all(|b| b.is_ascii_uppercase()) {
            token.may_be_acronym = true;
        } else {
            token.is_stop = true;
        }
    }
}

/// Stands in for a missing list. IDF finds a language's function words too, but not in time for a
/// small feed. They are nearly all short, in alphabets that do not put a space after each syllable.
fn is_short_for_its_language(word: &str, language: Language) -> bool {
    let is_alphabet = |letter: char| letter.is_alphabetic() && letter < '\u{590}';
    language.as_str() != "vi" && word.chars().count() <= 3 && word.chars().all(is_alphabet)
}

const MORE_ENGLISH: &str = "said says say saying told would could also us n't can't cannot";

/// NLTK lists these as halves of contractions, which are not split here.
const NOT_ENGLISH: [&str; 4] = ["won", "don", "haven", "ma"];

/// A language's folded stop words, made when first needed.
fn list(language: Language) -> Option<&'static HashSet<String>> {
    type Lists = Vec<(Language, OnceLock<HashSet<String>>)>;
    static LISTS: LazyLock<Lists> = LazyLock::new(|| {
        let tags = stop_words::available_languages().iter();
        let mut lists: Lists =
            tags.filter_map(|tag| Some((Language::from_tag(tag)?, OnceLock::new()))).collect();
        // Each new word searches these in order.
        lists.sort_by_key(|&(listed, _)| listed != Language::ENGLISH);
        lists
    });
    let (_, list) = LISTS.iter().find(|(listed, _)| *listed == language)?;
    Some(list.get_or_init(|| {
        let mut words = stop_words::lookup(language.as_str()).unwrap_or_default().to_vec();
        if language == Language::ENGLISH {
            words.retain(|word| !NOT_ENGLISH.contains(word));
            words.extend(MORE_ENGLISH.split(' '));
        }
        let folded = words.into_iter().map(|word| {
            let mut word = word.trim().to_owned();
            fold(&mut word, language);
            word
        });
        folded.collect()
    }))
}

/// Whether a stop word in capitals, at this place in the text, is an acronym.
pub(super) fn is_acronym(text: &str, start: usize, end: usize) -> bool {
    const REACH: usize = 24;
    let (before, word, after) = (&text[..start], &text[start..end], &text[end..]);
    let around = before.chars().rev().take(REACH).chain(after.chars().take(REACH));
    let (lower, upper) = around.fold((0, 0), |(lower, upper), c| {
        (lower + usize::from(c.is_lowercase()), upper + usize::from(c.is_uppercase()))
    });
    let has_ordinary_case = 2 * lower >= upper;
    if has_ordinary_case || word != "WHO" {
        return has_ordinary_case;
    }
    // Among capitals only grammar can tell: THE WHO, or WHO WARNS but not WHO IS.
    let next: String =
        after.chars().skip(1).take(REACH).take_while(|c| c.is_alphabetic()).collect();
    let opens_statement = before.is_empty() && next.len() > 4 && !next.ends_with("ED");
    before.ends_with("THE ") || opens_statement || next == "SAYS"
}
