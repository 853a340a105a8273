//! What desks and publishers put around a headline: "UPDATE 2-", "OPINION:", " - The Daily Tide".

use std::sync::LazyLock;

use hashbrown::HashMap;

use crate::text::title::separators;

/// No prefix or suffix is longer, in bytes.
const LONGEST: usize = 48;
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

static DESK_WORDS: LazyLock<HashMap<&str, Genre>> = LazyLock::new(|| {
    let (mut words, mut genre) = (HashMap::new(), Genre::Report);
    for line in include_str!("desk_words.txt").lines() {
        match line {
            "[feature]" => genre = Genre::Feature,
            _ if line.is_empty() || line.starts_with(['#', '[']) => {}
            _ => words.extend(line.split(", ").map(|phrase| (phrase, genre))),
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
    /// More than any real headline has.
    const MOST_AFFIXES: usize = 6;
    let mut bare = Bare { text: title, is_feature: false };
    for _ in 0..MOST_AFFIXES {
        let says_enough = |&(rest, _): &(&str, _)| says_enough(rest);
        let found = after_prefix(bare.text, source).filter(says_enough);
        let found = found.or_else(|| before_suffix(bare.text, source).filter(says_enough));
        let Some((rest, genre)) = found else { break };
        bare = Bare { text: rest.trim(), is_feature: bare.is_feature || genre == Genre::Feature };
    }
    bare
}

/// The title up to the first part that names its own source.
pub(in crate::tracker) fn without_source<'a>(title: &'a str, source: Option<&str>) -> &'a str {
    let Some(source) = source else { return title };
    let mut marks = separators(title).peekable();
    while let Some(mark) = marks.next() {
        let end = marks.peek().map_or(title.len(), |next| next.start);
        let head = title[..mark.start].trim_end();
        if says_enough(head) && names_source(title[mark.end..end].trim(), source) {
            return head;
        }
    }
    title
}

/// One word is no headline, except in a script without spaces.
fn says_enough(text: &str) -> bool {
    let text = text.trim();
    text.contains(' ') || text.chars().filter(|&c| c >= '\u{e00}').nth(3).is_some()
}

fn after_prefix<'a>(title: &'a str, source: Option<&str>) -> Option<(&'a str, Genre)> {
    for (open, close) in BRACKETS {
        if let Some(inside) = title.strip_prefix(open) {
            let (inside, rest) = inside.split_once(close)?;
            let is_marker = inside.len() <= LONGEST && (open != '(' || is_capitals(inside));
            let genre = desk_genre(inside).or(is_marker.then_some(Genre::Report))?;
            return Some((rest.trim_start_matches([' ', '-', '–', ':']), genre));
        }
    }
    // Most titles have none of these bytes, which begin every mark that is looked for below.
    let start = &title.as_bytes()[..title.len().min(LONGEST)];
    let is_mark = |byte: &u8| matches!(byte, b':' | b'-' | b'|' | b'.' | 0xE2 | 0xEF);
    if !start.iter().fold(false, |found, byte| found | is_mark(byte)) {
        return None;
    }
    let chars = title.char_indices().take_while(|&(at, _)| at < LONGEST);
    let mut marks = chars.filter(|&(_, c)| ":：|｜-–—.".contains(c));
    marks.find_map(|(at, mark)| {
        let (head, rest) = (&title[..at], title[at + mark.len_utf8()..].trim_start_matches('-'));
        let genre = match mark {
            '.' => desk_genre(Some(head).filter(|it| is_capitals(it) && rest.starts_with(' '))?),
            '-' if !head.ends_with(' ') => wire_slug(head, rest),
            _ => prefix_genre(head.trim_end(), mark, rest, source),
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

fn prefix_genre(head: &str, mark: char, rest: &str, source: Option<&str>) -> Option<Genre> {
    let is_dash = "-–—".contains(mark);
    if let Some(genre) = desk_genre(head) {
        return Some(genre);
    }
    if is_live_blog(head) {
        return Some(Genre::Feature);
    }
    // "NEW YORK (AP) — ", and a topic that the headline repeats: "Halden - Mayor Halden resigns".
    let is_dateline =
        || head.ends_with(')') && head.split([' ', ',']).next().is_some_and(is_capitals);
    let is_repeated = || head.len() > 3 && rest.contains(head);
    let is_source = || source.is_some_and(|source| is_name_of(head, source));
    ((is_dash && (is_dateline() || is_repeated())) || is_source()).then_some(Genre::Report)
}

fn before_suffix<'a>(title: &'a str, source: Option<&str>) -> Option<(&'a str, Genre)> {
    for (open, close) in BRACKETS {
        if let Some(inside) = title.strip_suffix(close) {
            let (rest, inside) = inside.rsplit_once(open)?;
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
    let own = without_source(title, source);
    if own.len() < title.len() {
        return Some((own, Genre::Report));
    }
    let (rest, tail) = (&title[..mark.start], title[mark.end..].trim());
    let is_short = tail.len() <= LONGEST && tail.len() < rest.len();
    let is_bar = !title[mark].starts_with(['-', '–', '—']);
    let has_publisher_word = tail.split([' ', '-', ',']).any(|it| PUBLISHER_WORDS.contains(&it));
    let is_publisher = is_site(tail) || (is_name(tail) && (is_bar || has_publisher_word));
    let genre = desk_genre(tail).or(is_live_blog(tail).then_some(Genre::Feature));
    Some((rest, genre.or((is_short && is_publisher).then_some(Genre::Report))?))
}

fn desk_genre(text: &str) -> Option<Genre> {
    if text.len() > LONGEST {
        return None;
    }
    let mut phrase = String::with_capacity(LONGEST);
    for word in text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()) {
        phrase.extend((!phrase.is_empty()).then_some(' '));
        phrase.extend(word.chars().flat_map(char::to_lowercase));
    }
    DESK_WORDS.get(phrase.as_str()).copied()
}

/// "Iran war live", but not "Saturday Night Live".
fn is_live_blog(text: &str) -> bool {
    let endings = [" live", " LIVE", " latest", " live updates", " Live Updates", " live blog"];
    text.len() <= LONGEST && endings.iter().any(|ending| text.ends_with(ending))
}

fn is_capitals(text: &str) -> bool {
    !text.contains(char::is_lowercase) && text.contains(char::is_uppercase)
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
    fn letters(text: &str) -> impl Iterator<Item = char> {
        let has_article = text.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("the"));
        let text = if has_article { &text[3..] } else { text };
        text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
    }
    let is_same = |name: &str| name.len() > 2 && letters(text).eq(letters(name));
    let mut host_parts = source.rsplit('.').skip(1).filter(|_| !source.contains(' '));
    let host = source.strip_prefix("www.").unwrap_or(source);
    letters(text).next().is_some() && (is_same(host) || host_parts.any(is_same))
}
