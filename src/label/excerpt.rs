//! Chooses the part of a long text that is read: the sentences that mention the query.

use std::borrow::Cow;

use crate::text::{MAX_WORD_BYTES, plain_text};

/// How much of a title, a snippet or a query is read, after its markup is gone. It counts
/// characters, so that a text in Cyrillic or Vietnamese gives as many words as one in English.
const EXCERPT_CHARS: usize = 500;

/// How far into a text its excerpt is looked for.
const MARKUP_BYTES: usize = 64 << 10;

/// A full stop after a word of up to this many letters, with a capital, marks an abbreviation.
const MAX_ABBREVIATION: usize = 3;

/// A query word of more letters than this may occur with another ending.
const MAX_UNINFLECTED: usize = 4;

/// The start of a text.
pub(super) fn opening(text: &str) -> Cow<'_, str> {
    if is_short(text) {
        return Cow::Borrowed(text);
    }
    Cow::Owned(start(&plain_start(text), EXCERPT_CHARS).to_owned())
}

/// The words of a query, as they are looked for in a long text.
#[derive(Default)]
pub(super) struct Query {
    /// In lower case, without the letters that may be an ending.
    stems: Vec<String>,
}

impl Query {
    /// Each word costs a pass over every long text, so only this many are looked for.
    const MAX_WORDS: usize = 8;

    pub fn add(&mut self, word: &str) {
        let mut stem = word.to_lowercase();
        if stem.chars().count() > MAX_UNINFLECTED {
            stem.pop();
        }
        if self.stems.len() < Self::MAX_WORDS {
            self.stems.push(stem);
        }
    }

    /// What is read of a snippet, and whether that was found past the snippet's opening.
    ///
    /// A text whose opening mentions the query is about it, so the opening is read. Otherwise the
    /// sentences that have the most query words are read.
    pub fn excerpt<'t>(&self, text: &'t str) -> (Cow<'t, str>, bool) {
        if is_short(text) || self.stems.is_empty() {
            return (opening(text), false);
        }
        let text = plain_start(text);
        let opening = start(&text, EXCERPT_CHARS);
        let mentions_in =
            |text| sentences(text).map(|sentence| (sentence, self.mentions(sentence)));
        let mut most = mentions_in(opening).map(|(_, found)| found.0).max().unwrap_or(0);
        let (mut excerpt, mut room) = (String::new(), 0);
        for (sentence, (words, first)) in mentions_in(&text) {
            if words > most {
                (most, room) = (words, EXCERPT_CHARS);
                excerpt.clear();
            }
            if words == most && room > 0 {
                let part = start(around(sentence, first), room);
                room = room.saturating_sub(sentence.chars().count() + 1);
                excerpt.extend([part, "\n"]);
            } else if most == self.stems.len() && room == 0 {
                break;
            }
        }
        let is_far_down = !excerpt.is_empty();
        (Cow::Owned(if is_far_down { excerpt } else { opening.to_owned() }), is_far_down)
    }

    /// How many of the query's words a sentence has, and about how many bytes precede the first.
    fn mentions(&self, sentence: &str) -> (usize, usize) {
        let sentence = sentence.to_lowercase();
        let found = self.stems.iter().filter_map(|stem| {
            // Scripts without spaces have no word starts to look for.
            let is_spaced = stem.starts_with(|first| first < '\u{e00}');
            let may_go_on = stem.chars().count() >= MAX_UNINFLECTED;
            sentence.match_indices(stem.as_str()).map(|(at, _)| at).find(|&at| {
                let rest = &sentence[at + stem.len()..];
                let rest = rest.strip_prefix('s').unwrap_or(rest);
                let is_whole = !sentence[..at].ends_with(char::is_alphanumeric)
                    && (may_go_on || !rest.starts_with(char::is_alphanumeric));
                is_whole || !is_spaced
            })
        });
        found.fold((0, usize::MAX), |(words, first), at| (words + 1, first.min(at)))
    }
}

fn is_short(text: &str) -> bool {
    text.len() <= EXCERPT_CHARS || text.chars().nth(EXCERPT_CHARS).is_none()
}

fn plain_start(text: &str) -> Cow<'_, str> {
    let end = (0..=MARKUP_BYTES.min(text.len())).rfind(|&end| text.is_char_boundary(end));
    plain_text(&text[..end.unwrap_or(0)])
}

fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let ends_sentence = |&(at, mark): &(usize, &str)| {
            let word = rest[..at].chars().rev().take(MAX_ABBREVIATION + 1);
            let word = word.take_while(|letter| letter.is_alphabetic());
            let is_abbreviation = word.clone().count() <= MAX_ABBREVIATION
                && word.last().is_some_and(char::is_uppercase);
            let has_space = rest[at + mark.len()..].starts_with(char::is_whitespace);
            mark == "。" || has_space && !is_abbreviation
        };
        let mut marks = rest.match_indices(['.', '!', '?', '。']);
        let end = marks.find(ends_sentence).map(|(at, mark)| at + mark.len());
        let sentence;
        (sentence, rest) = rest.split_at(end.unwrap_or(rest.len()));
        (!sentence.is_empty()).then_some(sentence)
    })
}

/// A sentence from its start or, if that is far from the mention, from a word shortly before it.
fn around(sentence: &str, mention: usize) -> &str {
    let skipped = mention.saturating_sub(EXCERPT_CHARS / 2).min(sentence.len());
    let skipped = (0..=skipped).rfind(|&at| sentence.is_char_boundary(at)).unwrap_or(0);
    let space = sentence[..skipped].rfind(' ').filter(|space| skipped - space <= MAX_WORD_BYTES);
    &sentence[space.unwrap_or(skipped)..]
}

/// At most `chars` characters of a text, less a word that the cut would split.
fn start(text: &str, chars: usize) -> &str {
    let Some((end, _)) = text.char_indices().nth(chars) else { return text };
    // Chinese and Thai may have no space anywhere near.
    let split = text[..end].rsplit_once(' ').filter(|(_, stump)| stump.len() <= MAX_WORD_BYTES);
    split.map_or(&text[..end], |(whole, _)| whole)
}
