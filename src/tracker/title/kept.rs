//! The text that is kept as an article's title: one line, of bounded length.

use std::borrow::Cow;

use crate::text::plain_text;
use crate::text::runs::find_any;

/// The longest title that is kept, in bytes. A longer one is cut at a word, and ends in "…".
pub const MAX_TITLE_BYTES: usize = 1_024;
/// The most of a body that stands in for a missing title, in characters: as a whole first
/// sentence, and as the start of a longer one.
const SENTENCE_CHARS: usize = 200;
const CUT_CHARS: usize = 110;

/// Plain text as one line, cut to [`MAX_TITLE_BYTES`].
pub(in crate::tracker) fn kept_title(title: &str) -> Cow<'_, str> {
    let line = one_line(title);
    if line.len() <= MAX_TITLE_BYTES {
        return line;
    }
    let end = (0..=MAX_TITLE_BYTES - '…'.len_utf8()).rfind(|&end| line.is_char_boundary(end));
    cut(&line, end.unwrap_or_default()).into()
}

/// With single spaces between words, and none at the ends.
fn one_line(text: &str) -> Cow<'_, str> {
    let text = text.trim();
    // 0xC2 and 0xE2 are the first bytes of Unicode's own line breaks and spaces.
    let mut blanks = find_any(text, [b'\n', b'\r', b'\t', 0x0B, 0x0C, 0xC2, 0xE2]);
    let is_blank = |c: char| c.is_whitespace() && !matches!(c, '\u{a0}' | '\u{202f}');
    let has_break = blanks.any(|at| text[at..].starts_with(is_blank));
    let line = if has_break { text.replace(is_blank, " ").into() } else { Cow::from(text) };
    if !line.contains("  ") {
        return line;
    }
    let (mut single, mut copied) = (String::with_capacity(line.len()), 0);
    for space in find_any(&line, [b' ']).filter(|&at| line[at + 1..].starts_with(' ')) {
        single.push_str(&line[copied..space]);
        copied = space + 1;
    }
    (single + &line[copied..]).into()
}

/// What stands in for the title of an article that has none.
pub(in crate::tracker) fn opening(body: &str) -> String {
    let body = plain_text(body);
    let line = body.trim_start().lines().next().unwrap_or_default();
    let end_of = |chars| line.char_indices().nth(chars).map(|(end, _)| end);
    let longest = end_of(SENTENCE_CHARS);
    let start = &line[..longest.unwrap_or(line.len())];
    let mut stops = start.match_indices(['.', '。']).map(|(at, stop)| at + stop.len());
    // A long line without a final stop is an excerpt that was cut short.
    let is_whole = longest.is_none() && line.trim_end().ends_with(['.', '!', '?', '"', '”', '。']);
    match (stops.find(|&end| ends_sentence(line, end)), end_of(CUT_CHARS).filter(|_| !is_whole)) {
        (Some(end), _) => line[..end].to_owned(),
        (None, Some(end)) => cut(line, end),
        (None, None) => line.to_owned(),
    }
}

/// A stop after a short or capitalised word may end an abbreviation, such as "Gov." or "U.S.".
fn ends_sentence(line: &str, end: usize) -> bool {
    const FEWEST_BYTES: usize = 30;
    let (sentence, rest) = line.split_at(end);
    let word = sentence.rsplit(' ').next().unwrap_or_default();
    let longest_abbreviation = if word.starts_with(char::is_lowercase) { 3 } else { 5 };
    let is_word = word.len() > longest_abbreviation && word.matches('.').count() == 1;
    let starts_next = rest.strip_prefix(' ').is_some_and(|it| !it.starts_with(char::is_lowercase));
    sentence.len() >= FEWEST_BYTES && (sentence.ends_with('。') || (is_word && starts_next))
}

/// The text up to the last word that ends by `end`.
fn cut(text: &str, end: usize) -> String {
    let end = text[..end].rfind(' ').filter(|&space| space > end / 2).unwrap_or(end);
    format!("{}…", text[..end].trim_end_matches([' ', ',', ';', ':', '.']))
}
