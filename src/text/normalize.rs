//! One spelling for text that looks the same: NFKC, without invisible characters.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::chars::{is_normal, substitute};
use super::markup::plain_text;
use super::runs::find_uncommon;
use super::title_markup::plain_title;

/// The text that tokenizers see.
pub(super) fn clean(text: &str) -> Cow<'_, str> {
    normalize_plain(plain_text(text))
}

pub(super) fn clean_title(title: &str) -> Cow<'_, str> {
    normalize_plain(plain_title(title))
}

fn normalize_plain(text: Cow<'_, str>) -> Cow<'_, str> {
    match text {
        Cow::Borrowed(text) => normalize(text),
        Cow::Owned(text) => Cow::Owned(normalize(&text).into_owned()),
    }
}

/// NFKC is slow, so it is given only the odd characters, each with the one that it may combine with.
fn normalize(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let mut normal = String::new();
    let mut rest = text;
    while let Some(odd) = find_uncommon(rest, |c| !is_normal(c)) {
        let start = rest[..odd].char_indices().next_back().map_or(0, |(start, _)| start);
        let end = rest[odd..].find(is_normal).map_or(rest.len(), |length| odd + length);
        normal.reserve(rest.len());
        normal.push_str(&rest[..start]);
        normal.extend(rest[start..end].chars().filter_map(substitute).nfkc());
        rest = &rest[end..];
    }
    if rest.len() == text.len() { Cow::Borrowed(text) } else { Cow::Owned(normal + rest) }
}
