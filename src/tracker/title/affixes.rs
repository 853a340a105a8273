//! What desks and publishers put around a headline: "UPDATE 2-", "OPINION:", " - The Daily Tide".

use std::borrow::Cow;
use std::sync::LazyLock;

use hashbrown::HashMap;

use crate::text::runs::find_any;
use crate::text::title::separators;

/// No prefix or suffix is longer, in bytes.
const LONGEST: usize = 48;
const LONGEST_DESK_PHRASE: usize = 24;
/// The first bytes of all the marks that set a prefix or a suffix off.
const MARK_BYTES: [u8; 10] = [b':', b'|', b'-', b'.', b'(', b'[', 0xC2, 0xE2, 0xE3, 0xEF];
const BRACKETS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('【', '】')];
/// A capitalised suffix with one of these words is a publisher's name.
const PUBLISHER_WORDS: [&str; 14] = [
    "News",
    "Times",
    "Post",
    "Daily",
    "Herald",
    "Tribune",
    "Gazette",
    "Chronicle",
    "Observer",
    "Courier",
    "Channel",
    "TV",
    "Online",
    "Magazine",
];

/// What a prefix or suffix says of its article.
#[derive(Clone, Copy, PartialEq)]
enum Genre {
    Report,
    /// A column, a live blog, a video or the like.
    Feature,
}

static DESK_WORDS: LazyLock<HashMap<&[u8], Genre>> = LazyLock::new(|| {
    let (mut words, mut genre) = (HashMap::new(), Genre::Report);
    for line in include_str!("desk_words.txt").lines() {
        match line {
            "[feature]" => genre = Genre::Feature,
            _ if line.is_empty() || line.starts_with(['#', '[']) => {}
            _ => words.extend(line.split(", ").map(|phrase| (phrase.as_bytes(), genre))),
        }
    }
    words
});

/// A headline without its prefixes and suffixes.
pub(in crate::tracker) struct Bare<'a> {
    pub text: &'a str,
    /// Whether one of them said that the article is not a plain report.
    pub is_feature: bool,
}

pub(in crate::tracker) fn bare<'a>(title: &'a str, source: Option<&str>) -> Bare<'a> {
    /// More than any real headline has, at one end.
    const MOST_AFFIXES: usize = 4;
    let mut bare = Bare { text: title, is_feature: false };
    let mut strip = |find: &dyn Fn(&'a str) -> Option<(&'a str, Genre)>| {
        for _ in 0..MOST_AFFIXES {
            let Some((rest, genre)) = find(bare.text).filter(|it| says_enough(it.0)) else { break };
            bare.text = rest.trim_ascii();
            bare.is_feature |= genre == Genre::Feature;
        }
    };
    // One quick look rules out one end of most titles, or both.
    let (mut may_have_prefix, mut may_have_suffix) = (false, false);
    for at in find_any(title, MARK_BYTES) {
        let bytes = title.as_bytes();
        let follows = |test: fn(&u8) -> bool| at > 0 && test(&bytes[at - 1]);
        // In most headlines, a hyphen or a stop is part of a word.
        let is_in_word = matches!(bytes[at], b'-' | b'.') && follows(u8::is_ascii_lowercase);
        let is_quote = matches!(bytes[at..], [0xE2, 0x80, 0x98..=0x9F, ..]);
        if !is_in_word && !is_quote {
            may_have_prefix |= at < LONGEST;
            may_have_suffix |= bytes[at] != b'.' && at + LONGEST + 4 > title.len();
        }
    }
    if may_have_prefix {
        strip(&|text| after_prefix(text, source));
    }
    if may_have_suffix {
        strip(&before_suffix);
    }
    bare
}

/// The title up to the first part that names its own source.
pub(in crate::tracker) fn without_source<'a>(title: &'a str, source: Option<&str>) -> &'a str {
    let Some(source) = source else { return title };
    let mut marks = separators(title);
    let mut next = marks.next();
    while let Some(mark) = next {
        next = marks.next();
        let end = next.as_ref().map_or(title.len(), |next| next.start);
        let head = title[..mark.start].trim_end();
        if says_enough(head) && names_source(title[mark.end..end].trim(), source) {
            return head;
        }
    }
    title
}

/// One word is no headline, except in a script without spaces.
fn says_enough(text: &str) -> bool {
    text.trim_ascii().bytes().any(|byte| byte == b' ')
        || text.chars().filter(|&c| c >= '\u{e00}').nth(3).is_some()
}

fn after_prefix<'a>(title: &'a str, source: Option<&str>) -> Option<(&'a str, Genre)> {
    let first = title.chars().next()?;
    for (open, close) in BRACKETS {
        if first == open {
            let (inside, rest) = title[open.len_utf8()..].split_once(close)?;
            let is_marker = inside.len() <= LONGEST && (open != '(' || is_capitals(inside));
            let genre = desk_genre(inside).or(is_marker.then_some(Genre::Report))?;
            return Some((rest.trim_start_matches([' ', '-', '–', ':']), genre));
        }
    }
    let start = (0..=LONGEST).rev().find_map(|end| title.get(..end.min(title.len())))?;
    find_any(start, MARK_BYTES).find_map(|at| {
        let mark = title[at..].chars().next()?;
        let (head, rest) = (&title[..at], title[at + mark.len_utf8()..].trim_start_matches('-'));
        let genre = match mark {
            '.' => desk_genre(Some(head).filter(|it| is_capitals(it) && rest.starts_with(' '))?),
            '-' if !head.ends_with(' ') => wire_slug(head, rest),
            ':' | '：' | '|' | '｜' => prefix_genre(head.trim_end(), source),
            '-' | '–' | '—' => {
                let head = head.trim_end();
                prefix_genre(head, source)
                    .or_else(|| is_dateline_or_topic(head, rest).then_some(Genre::Report))
            }
            _ => None,
        };
        Some((rest, genre?))
    })
}

/// A wire joins its slug on with a hyphen: "GLOBAL MARKETS-Stocks fall", but not "US-Iran talks".
fn wire_slug(head: &str, rest: &str) -> Option<Genre> {
    if !is_capitals(head) || rest.starts_with(char::is_lowercase) && !head.contains(' ') {
        return None;
    }
    desk_genre(head).or_else(|| {
        let (_, last_word) = head.rsplit_once(' ')?;
        let is_slug = last_word.len() > 3 && !head.contains([',', ':', '-']);
        let starts_anew = rest.starts_with(char::is_uppercase) && !is_capitals(rest);
        (is_slug && starts_anew).then(|| desk_genre(last_word).unwrap_or(Genre::Report))
    })
}

fn prefix_genre(head: &str, source: Option<&str>) -> Option<Genre> {
    let is_source = || source.is_some_and(|source| is_name_of(head, source));
    desk_genre(head)
        .or_else(|| is_live_blog(head).then_some(Genre::Feature))
        .or_else(|| is_source().then_some(Genre::Report))
}

/// "NEW YORK (AP) — ", or a topic that the headline repeats: "Halden - Mayor Halden resigns".
fn is_dateline_or_topic(head: &str, rest: &str) -> bool {
    (head.ends_with(')') && head.split([' ', ',']).next().is_some_and(is_capitals))
        || (head.len() > 3 && rest.contains(head))
}

fn before_suffix(title: &str) -> Option<(&str, Genre)> {
    let (end, last) = title.char_indices().next_back()?;
    for (open, close) in BRACKETS {
        if last == close {
            let (rest, inside) = title[..end].rsplit_once(open)?;
            // A wire numbers its versions: "Stocks fall (2)".
            let is_version = matches!(inside.as_bytes(), [b'1'..=b'9']) && rest.ends_with(' ');
            let genre = desk_genre(inside).or_else(|| desk_genre(inside.rsplit(' ').next()?));
            // "(corrected)" is written for readers, and "(Correct)" for other desks.
            let genre =
                genre.filter(|&it| it == Genre::Feature || !inside.starts_with(char::is_lowercase));
            return Some((rest, genre.or(is_version.then_some(Genre::Report))?));
        }
    }
    let Some(mark) = separators(title).last() else {
        let colon = memchr::memrchr(b':', title.as_bytes())?;
        let tail = title[colon + 1..].strip_prefix(' ')?;
        let genre = desk_genre(tail).filter(|&genre| genre == Genre::Feature);
        return Some((&title[..colon], genre.or(is_site(tail).then_some(Genre::Report))?));
    };
    let (rest, tail) = (&title[..mark.start], title[mark.end..].trim());
    if tail.len() > LONGEST || tail.len() >= rest.len() {
        return None;
    }
    let is_bar = !title[mark].starts_with(['-', '–', '—']);
    let has_publisher_word = tail.split([' ', '-', ',']).any(|it| PUBLISHER_WORDS.contains(&it));
    let is_publisher = is_site(tail) || (is_name(tail) && (is_bar || has_publisher_word));
    let genre = desk_genre(tail).or(is_live_blog(tail).then_some(Genre::Feature));
    Some((rest, genre.or(is_publisher.then_some(Genre::Report))?))
}

fn desk_genre(text: &str) -> Option<Genre> {
    if text.len() > LONGEST_DESK_PHRASE {
        return None;
    }
    let lower = if text.is_ascii() { Cow::from(text) } else { text.to_lowercase().into() };
    // The letters, with one space for all that lies between two words.
    let (mut phrase, mut length, mut is_in_word) = ([b' '; 2 * LONGEST_DESK_PHRASE], 0, false);
    for c in lower.chars() {
        let was_in_word = std::mem::replace(&mut is_in_word, c.is_alphabetic());
        length += match is_in_word {
            true => c.to_ascii_lowercase().encode_utf8(&mut phrase[length..]).len(),
            false => usize::from(was_in_word),
        };
    }
    DESK_WORDS.get(phrase[..length].trim_ascii_end()).copied()
}

/// "Iran war live", but not "Saturday Night Live".
fn is_live_blog(text: &str) -> bool {
    let endings = [" live", " LIVE", " latest", " live updates", " Live Updates", " live blog"];
    text.len() <= LONGEST && endings.iter().any(|ending| text.ends_with(ending))
}

fn is_capitals(text: &str) -> bool {
    !text.chars().any(char::is_lowercase) && text.chars().any(char::is_uppercase)
}

/// Whether every word is capitalised, but for short ones such as "of".
fn is_name(text: &str) -> bool {
    !text.starts_with(char::is_lowercase)
        && text.split(' ').all(|word| word.len() <= 3 || !word.starts_with(char::is_lowercase))
}

fn is_site(text: &str) -> bool {
    let Some((name, top)) = text.rsplit_once('.') else { return false };
    let is_top = (2..=4).contains(&top.len()) && top.bytes().all(|byte| byte.is_ascii_lowercase());
    is_top && name.len() > 1 && !name.contains(' ')
}

/// Whether a title's part is the source's name, or is a name that has the source's as a word.
fn names_source(part: &str, source: &str) -> bool {
    let has_it = || is_name(part) && part.split([' ', '-']).any(|word| is_name_of(word, source));
    part.len() <= LONGEST && (is_name_of(part, source) || has_it())
}

/// Whether two texts have the same letters, leaving out "The" and the other parts of a host name.
fn is_name_of(text: &str, source: &str) -> bool {
    fn letters(text: &[u8]) -> impl Iterator<Item = u8> {
        let has_article = text.get(..3).is_some_and(|start| start.eq_ignore_ascii_case(b"the"));
        let text = if has_article { &text[3..] } else { text };
        let is_letter = |byte: &&u8| byte.is_ascii_alphanumeric() || !byte.is_ascii();
        text.iter().filter(is_letter).map(u8::to_ascii_lowercase)
    }
    let (text, source) = (text.as_bytes(), source.as_bytes());
    let is_same = |name: &[u8]| {
        name.len() > 2 && letters(text).eq(letters(name)) && letters(text).next().is_some()
    };
    is_same(source.strip_prefix(b"www.").unwrap_or(source))
        || source.rsplit(|&byte| byte == b'.').skip(1).any(is_same)
}
