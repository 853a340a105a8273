//! Finding the words of a text.

use std::ops::Range;

use super::chars::{Kind, kind};
use super::elision;
use crate::Language;

/// Finds the words of a text.
pub trait Tokenizer: Send + Sync {
    /// A name that changes whenever the output does. It is part of the analyser's fingerprint.
    fn name(&self) -> String;

    /// Calls `emit` with the byte range of each word, in order of their starts.
    ///
    /// The text has no markup and is in NFKC. Words may overlap. A range that is empty or is no
    /// slice of the text is ignored.
    fn tokenize(&self, text: &str, language: Language, emit: &mut dyn FnMut(Range<usize>));
}

/// The built-in tokenizer.
///
/// A word is a run of letters and digits. `U.S.`, `AT&T`, `COVID-19`, `don't`, `7.8` and `1,000`
/// are one word each; web and mail addresses are none. In French, Italian and Catalan, `l'eau` is
/// `l'` and `eau`. Chinese characters and Korean give overlapping pairs;
/// Thai, Lao, Burmese and Khmer give overlapping triples.
#[derive(Clone, Copy, Debug, Default)]
pub struct StandardTokenizer;

impl Tokenizer for StandardTokenizer {
    fn name(&self) -> String {
        "standard".into()
    }

    fn tokenize(&self, text: &str, language: Language, emit: &mut dyn FnMut(Range<usize>)) {
        split(text, language, emit);
    }
}

/// The lexicon's fast path relies on three things here: no word or address spans white space, a
/// word on its own splits into just itself, and so do ASCII letters and digits with one mark after.
pub(super) fn split(text: &str, language: Language, mut emit: impl FnMut(Range<usize>)) {
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let mut emit = |word: Range<usize>| emit(at + word.start..at + word.end);
        at += match kind(first) {
            Kind::Other | Kind::Mark => first.len_utf8(),
            Kind::Letter | Kind::Digit => {
                let length = elision::length(rest, language).unwrap_or_else(|| word_length(rest));
                let may_go_on = matches!(
                    rest.as_bytes()[length..],
                    [b'.' | b':' | b'@' | b'-' | b'_', b'!'..=u8::MAX, ..]
                );
                may_go_on.then(|| address_length(rest)).flatten().unwrap_or_else(|| {
                    let length =
                        may_go_on.then(|| initials_length(rest)).flatten().unwrap_or(length);
                    emit(0..length);
                    length
                })
            }
            script @ (Kind::Han | Kind::Hangul) => n_grams::<2>(rest, script, emit),
            script @ Kind::Unspaced => n_grams::<3>(rest, script, emit),
            script @ (Kind::Hiragana | Kind::Katakana) => {
                let length = run_length(rest, script);
                emit(0..length);
                length
            }
        };
    }
}

fn word_length(text: &str) -> usize {
    let mut previous = Kind::Other;
    for (at, c) in text.char_indices() {
        match kind(c) {
            current @ (Kind::Letter | Kind::Digit) => previous = current,
            Kind::Mark => {}
            _ => {
                let next = text[at + c.len_utf8()..].chars().next().map_or(Kind::Other, kind);
                let joins = matches!(
                    (previous, c, next),
                    (Kind::Letter, '\'' | '’' | '&', Kind::Letter)
                        | (Kind::Letter, '-', Kind::Digit)
                        | (Kind::Digit, '.' | ',', Kind::Digit)
                );
                if !joins {
                    return at;
                }
            }
        }
    }
    text.len()
}

/// The length of `U.S.` or `U.S`: two or more single letters with stops between them.
fn initials_length(text: &str) -> Option<usize> {
    let (mut chars, mut letters, mut length) = (text.chars(), 0, 0);
    while let Some(letter) = chars.next().filter(|&c| kind(c) == Kind::Letter) {
        let next = chars.next();
        if next.is_some_and(|c| matches!(kind(c), Kind::Letter | Kind::Digit | Kind::Mark)) {
            break;
        }
        letters += 1;
        length += letter.len_utf8();
        if next != Some('.') {
            break;
        }
        length += 1;
    }
    (letters >= 2).then_some(length)
}

/// The length of the web or mail address that the text starts with.
fn address_length(text: &str) -> Option<usize> {
    // The bound keeps a long run of `a-a-a-` linear.
    const LONGEST_HOST: usize = 64;
    let in_host = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-' | b'_');
    let (host, rest) = text.split_at(text.bytes().take(LONGEST_HOST).take_while(in_host).count());
    let ends_in_domain = || {
        host.rsplit_once('.').is_some_and(|(_, last)| {
            (2..=4).contains(&last.len()) && last.bytes().all(|byte| byte.is_ascii_alphabetic())
        })
    };
    let is_address = match rest.as_bytes() {
        // With anything else before it, the scheme is found when its own turn comes.
        [b':', b'/', b'/', ..] => host.bytes().all(|byte| byte.is_ascii_alphabetic()),
        [b'/' | b'?', next, ..] if next.is_ascii_alphanumeric() && ends_in_domain() => true,
        [b'@', next, ..] => next.is_ascii_alphanumeric(),
        _ => host.len() > 4 && host[..4].eq_ignore_ascii_case("www."),
    };
    let in_address = |c: char| c.is_ascii_graphic() || matches!(kind(c), Kind::Letter | Kind::Mark);
    is_address.then(|| text.find(|c| !in_address(c)).unwrap_or(text.len()))
}

fn run_length(text: &str, script: Kind) -> usize {
    text.find(|c| kind(c) != script && kind(c) != Kind::Mark).unwrap_or(text.len())
}

/// Emits each `N` neighbouring characters of a script's run, with their marks, or the whole of a
/// shorter run. Returns the run's length.
fn n_grams<const N: usize>(text: &str, script: Kind, mut emit: impl FnMut(Range<usize>)) -> usize {
    let length = run_length(text, script);
    let mut starts = [0; N];
    let characters = text[..length].char_indices().filter(|&(_, c)| kind(c) == script);
    let mut count = 0;
    for (at, _) in characters {
        if count >= N {
            emit(starts[count % N]..at);
        }
        starts[count % N] = at;
        count += 1;
    }
    emit(starts[count % N]..length);
    length
}
