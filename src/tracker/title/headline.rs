//! What the choice of a title needs to know of one headline.
//!
//! It is read from the kept title alone, and not from the analyser's terms. So a story that has left
//! the tracker can be titled again in the same way.

use std::sync::LazyLock;

use hashbrown::HashMap;

use super::affixes::bare;
use crate::tracker::StoryArticle;

const MOST_WORDS: usize = 14;
/// Words that agree in this many letters count as one, which stands in for stemming.
const WORD_LETTERS: usize = 7;
/// The hashes of words are below this.
pub(super) const WORD_HASHES: usize = 1 << 10;
/// A headline outside this range is a mere topic, or a paragraph.
const PLAIN_WORDS: std::ops::RangeInclusive<usize> = 4..=22;

/// How fit a headline is to be a title, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Grade {
    Empty,
    CutOff,
    /// A column, a question, an explainer, a live blog or a video.
    Feature,
    /// A sentence from a body, or a headline that is very short, very long or chatty.
    Awkward,
    /// A report in two parts, or all in capitals.
    Decorated,
    Plain,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::tracker) struct Headline {
    words: [u16; MOST_WORDS],
    /// Hashes of its first numbers, years aside. Unused places hold 0.
    figures: [u16; 2],
    length: u8,
    pub(super) grade: Grade,
}

/// What a single word says of a headline.
#[derive(Clone, Copy)]
enum Cue {
    /// As the first word, it opens an explainer or a column.
    Opener,
    /// As the first word, it opens a sentence more often than a headline.
    Article,
    /// Anywhere, it marks a feature.
    Feature,
    /// It often addresses the reader or gives a view.
    Chatty,
    /// After a number, it marks a list.
    List,
    Number(u8),
}

static CUES: LazyLock<HashMap<u64, Cue>> = LazyLock::new(|| {
    let openers = "why how what here meet inside watch see look everything warum wie pourquoi \
        comment voici cómo qué quién así perché dlaczego jak proč zakaj почему как чому як защо";
    let features = "recap takeaways spoilers liveblog liveticker newsblog photos pics slideshow";
    let chatty = "you your we our my me must should this these review video live";
    let lists = "things ways reasons facts lessons questions moments tips best";
    let numbers = "two three four five six seven eight nine ten eleven twelve";
    let kinds = [
        (openers, Cue::Opener),
        ("the a an", Cue::Article),
        (features, Cue::Feature),
        (chatty, Cue::Chatty),
        (lists, Cue::List),
    ];
    let mut cues = HashMap::new();
    for (words, cue) in kinds {
        for_each_word(words, |key, _| _ = cues.insert(key, cue));
    }
    for (word, number) in numbers.split(' ').zip(2..) {
        for_each_word(word, |key, _| _ = cues.insert(key, Cue::Number(number)));
    }
    cues
});

impl Headline {
    pub fn of(article: &StoryArticle) -> Self {
        let bare = bare(article.title(), article.source());
        let text = bare.text;
        let grade = if bare.is_feature { Grade::Feature } else { Grade::Plain };
        let mut headline = Self { words: [0; MOST_WORDS], figures: [0; 2], length: 0, grade };
        let (cues, mut count, mut is_first, mut follows_number) = (&*CUES, 0, true, false);
        for_each_word(text, |key, word| {
            let mut number = word.starts_with(|c: char| c.is_ascii_digit()).then_some(key);
            let grade = match cues.get(&key) {
                Some(Cue::Opener) if is_first => Grade::Feature,
                Some(Cue::Opener) if follows_break(text, word) => Grade::Feature,
                Some(Cue::Article) if is_first => Grade::Decorated,
                Some(Cue::Feature) => Grade::Feature,
                Some(Cue::List) if follows_number => Grade::Feature,
                Some(Cue::Chatty) => Grade::Awkward,
                Some(&Cue::Number(value)) => {
                    for_each_word(&value.to_string(), |key, _| number = Some(key));
                    Grade::Plain
                }
                _ => Grade::Plain,
            };
            headline.grade = headline.grade.min(grade);
            (is_first, follows_number) = (false, number.is_some());
            if word.len() > 1 || number.is_some() {
                count += 1;
                headline.add_word(number.unwrap_or(key));
            }
            if let Some(number) = number.filter(|_| !is_year(word)) {
                headline.add_figure(number);
            }
        });
        headline.grade = headline.grade.min(grade_by_form(text, count));
        headline
    }

    /// Hashes of its distinct words.
    pub(super) fn words(&self) -> &[u16] {
        &self.words[..self.length.into()]
    }

    pub(super) fn figures(&self) -> impl Iterator<Item = u16> {
        self.figures.into_iter().filter(|&figure| figure != 0)
    }

    pub(super) fn has_figures(&self) -> bool {
        self.figures[0] != 0
    }

    pub(super) fn has_figure(&self, figure: u16) -> bool {
        self.figures.contains(&figure)
    }

    fn add_word(&mut self, key: u64) {
        // From 1, so that an unused place matches no word.
        let word = (hash(key) % WORD_HASHES as u16).max(1);
        if !self.words.contains(&word)
            && let Some(place) = self.words.get_mut(usize::from(self.length))
        {
            *place = word;
            self.length += 1;
        }
    }

    fn add_figure(&mut self, key: u64) {
        let figure = hash(key).max(1);
        if let Some(place) = self.figures.iter_mut().find(|it| [0, figure].contains(it)) {
            *place = figure;
        }
    }
}

fn hash(key: u64) -> u16 {
    (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as u16
}

fn is_year(word: &str) -> bool {
    word.len() == 4 && (word.starts_with("19") || word.starts_with("20"))
}

/// Whether a word of `text` begins its second part, as in "Bridge vote: what we know".
fn follows_break(text: &str, word: &str) -> bool {
    let before = &text[..word.as_ptr().addr() - text.as_ptr().addr()];
    before.trim_end().ends_with([':', '.', '-', '–', '—'])
}

fn grade_by_form(text: &str, words: usize) -> Grade {
    let has = |marks: &[u8; 3]| memchr::memchr3(marks[0], marks[1], marks[2], text.as_bytes());
    let is_sentence = text.strip_suffix('.').is_some_and(|it| it.ends_with(char::is_lowercase));
    let is_spaced = text.contains(' ');
    if text.is_empty() {
        Grade::Empty
    } else if text.ends_with("...") || text.contains('…') {
        Grade::CutOff
    } else if has(b"???").is_some() || text.ends_with(['？', '؟']) || text.ends_with("explained")
    {
        Grade::Feature
    } else if is_sentence || has(b"!!|").is_some() || is_spaced && !PLAIN_WORDS.contains(&words) {
        Grade::Awkward
    } else if has(b":;(").is_some()
        || text.contains(" -")
        || text.contains(" – ")
        || !text.contains(|c: char| c >= 'a')
    {
        Grade::Decorated
    } else {
        Grade::Plain
    }
}

/// Gives each word with a key that ignores its case and all but its first letters. In a script
/// without spaces, each pair of characters is a word.
fn for_each_word<'a>(text: &'a str, mut visit: impl FnMut(u64, &'a str)) {
    let add = |key: u64, c: char| key.wrapping_mul(0x0100_0193) ^ u64::from(c);
    let is_unspaced = |c| matches!(c, '\u{e00}'..='\u{eff}' | '\u{3040}'..='\u{9fff}');
    let (mut start, mut letters, mut key, mut previous) = (0, 0, 0, ' ');
    for (at, c) in text.char_indices() {
        let lower = if c.is_ascii_alphanumeric() {
            Some(c.to_ascii_lowercase())
        } else if c.is_ascii() {
            // "1,800" and "2.75" are one word each.
            let is_digit_next = || text.as_bytes().get(at + 1).is_some_and(u8::is_ascii_digit);
            if matches!(c, ',' | '.') && previous.is_ascii_digit() && is_digit_next() {
                continue;
            }
            None
        } else {
            c.to_lowercase().next().filter(|&c| !is_unspaced(c) && c.is_alphanumeric())
        };
        if let Some(lower) = lower {
            if letters == 0 {
                (start, key) = (at, 0);
            }
            if letters < WORD_LETTERS {
                key = add(key, lower);
            }
            letters += 1;
        } else {
            if std::mem::take(&mut letters) > 0 {
                visit(key, &text[start..at]);
            }
            if is_unspaced(c) && is_unspaced(previous) {
                let pair = &text[at - previous.len_utf8()..at + c.len_utf8()];
                visit(add(add(0, previous), c), pair);
            }
        }
        previous = c;
    }
    if letters > 0 {
        visit(key, &text[start..]);
    }
}
