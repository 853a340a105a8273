//! Words that say nothing about which story a text tells.

mod lists;

use self::lists::list;
use super::chars::{Kind, kind};
use super::filter::{Token, TokenFilter};
use crate::Language;

/// Marks function words, reporting verbs, single letters and Japanese particles. In a language with
/// no list, it marks words of up to three letters.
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
        let letters = word.chars().count();
        if letters <= 3 && surface.chars().take(letters).all(char::is_uppercase) {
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
