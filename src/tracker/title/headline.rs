//! What the choice of a title needs to know of one headline.
//!
//! It is read from the kept title alone, and not from the analyser's terms. So a story that has left
//! the tracker can be titled again in the same way.

use std::sync::LazyLock;

use super::words::{Word, for_each_word};
use crate::hash::IdMap;
use crate::text::runs::find_any;
use crate::tracker::StoryArticle;

const MOST_WORDS: usize = 14;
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
    /// A report that is in two parts, wordy, or all in capitals.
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
    /// As the first word, it puts the news off until later.
    Preposition,
    /// Anywhere, it marks a feature.
    Feature,
    /// It often addresses the reader or gives a view.
    Chatty,
    /// Reports mostly leave it out, and verdicts do not.
    Copula,
    /// After a number, it marks a list.
    List,
    Number(Word),
}

static CUES: LazyLock<IdMap<Word, Cue>> = LazyLock::new(|| {
    let openers = "why how what here meet inside watch see look everything updates warum wie pourquoi \
        comment voici cómo qué quién así perché dlaczego jak proč zakaj почему как чому як защо";
    let kinds = [
        (openers, Cue::Opener),
        ("the a an", Cue::Article),
        ("in with for as on", Cue::Preposition),
        ("is are isn aren", Cue::Copula),
        (
            "recap takeaways spoilers liveblog liveticker newsblog photos pics slideshow",
            Cue::Feature,
        ),
        ("you your we our my me must should this these review video live", Cue::Chatty),
        ("things ways reasons facts lessons questions moments tips best", Cue::List),
    ];
    let cues = kinds.into_iter().flat_map(|(words, cue)| words.split(' ').map(move |it| (it, cue)));
    let numbers = "two three four five six seven eight nine ten eleven twelve".split(' ').zip(2..);
    let numbers = numbers.map(|(word, n): (_, u8)| (word, Cue::Number(Word::of(&n.to_string()))));
    cues.chain(numbers).map(|(word, cue)| (Word::of(word), cue)).collect()
});

impl Headline {
    pub fn of(article: &StoryArticle) -> Self {
        let text = article.headline();
        let grade = if article.is_feature() { Grade::Feature } else { Grade::Plain };
        let mut headline = Self { words: [0; MOST_WORDS], figures: [0; 2], length: 0, grade };
        let (cues, mut count, mut follows_number) = (&*CUES, 0, false);
        let mut is_known = [0_u64; WORD_HASHES / 64];
        for_each_word(
            text,
            #[inline(always)]
            |mut word, start| {
                if let Some(&cue) = cues.get(&word) {
                    headline.grade = headline.grade.min(cue.grade(&text[..start], follows_number));
                    if let Cue::Number(digits) = cue {
                        word = digits;
                    }
                }
                follows_number = word.is_number();
                if word.is_number() && !word.is_year() {
                    headline.add_figure(word.hash().max(1));
                }
                if word.is_number() || !word.is_one_letter() {
                    count += 1;
                    let hash = usize::from(word.hash()) % WORD_HASHES;
                    let (bits, bit) = (&mut is_known[hash / 64], 1 << (hash % 64));
                    if *bits & bit == 0 && usize::from(headline.length) < MOST_WORDS {
                        *bits |= bit;
                        headline.words[usize::from(headline.length)] = hash as u16;
                        headline.length += 1;
                    }
                }
            },
        );
        headline.grade = headline.grade.min(grade_by_form(text, count));
        headline
    }

    /// Hashes of its distinct words.
    pub(super) fn words(&self) -> &[u16] {
        &self.words[..self.length.into()]
    }

    pub(super) fn has_words_of(&self, other: &Self) -> bool {
        self.words == other.words
    }

    pub(super) fn figures(&self) -> impl Iterator<Item = u16> {
        self.figures.into_iter().filter(|&figure| figure != 0)
    }

    pub(super) fn has_figures(&self) -> bool {
        self.figures[0] != 0
    }

    pub(super) fn has_figure(&self, figure: u16) -> bool {
        self.figures[0] == figure || self.figures[1] == figure
    }

    fn add_figure(&mut self, figure: u16) {
        if let Some(place) = self.figures.iter_mut().find(|it| [0, figure].contains(it)) {
            *place = figure;
        }
    }
}

impl Cue {
    /// `before` is the headline up to the word.
    fn grade(self, before: &str, follows_number: bool) -> Grade {
        match self {
            // It may open the second part, as in "Bridge vote: what we know".
            Self::Opener if before.is_empty() => Grade::Feature,
            Self::Opener if before.trim_end().ends_with([':', '.', '-', '–', '—']) => {
                Grade::Feature
            }
            Self::Article | Self::Preposition if before.is_empty() => Grade::Decorated,
            Self::Article if before.ends_with(" is ") || before.ends_with(" Is ") => Grade::Awkward,
            Self::Copula => Grade::Decorated,
            Self::Feature => Grade::Feature,
            Self::List if follows_number => Grade::Feature,
            Self::Chatty => Grade::Awkward,
            _ => Grade::Plain,
        }
    }
}

fn grade_by_form(text: &str, words: usize) -> Grade {
    let bytes = text.as_bytes();
    // 0xE2 is the first byte of dashes and of "…".
    let marks = find_any(text, [b'?', b'!', b'|', b':', b';', b'(', b'-', b'.', 0xE2]);
    let by_marks = marks.map(|at| match bytes[at] {
        b'?' => Grade::Feature,
        b'!' | b'|' => Grade::Awkward,
        // A second sentence, and not an abbreviation such as "Gov." or "vs.".
        b'.' if at > 3 && bytes[at - 4..at].iter().all(u8::is_ascii_lowercase) => {
            if text[at..].starts_with(". ") { Grade::Awkward } else { Grade::Plain }
        }
        // A wire's shorthand for who said it: "Bid may be blocked -minister".
        b'-' if text[..at].ends_with(' ') && !text[at..].starts_with("- ") => Grade::Awkward,
        b':' | b';' | b'(' => Grade::Decorated,
        _ if text[at..].starts_with('…') => Grade::CutOff,
        _ if text[at..].starts_with(['-', '–', '—']) && text[..at].ends_with(' ') => {
            Grade::Decorated
        }
        _ => Grade::Plain,
    });
    let is_sentence = text.strip_suffix('.').is_some_and(|it| it.ends_with(char::is_lowercase));
    let by_shape = if text.is_empty() {
        Grade::Empty
    } else if text.ends_with("...") {
        Grade::CutOff
    } else if text.ends_with(['？', '؟']) || text.ends_with("explained") {
        Grade::Feature
    } else if is_sentence || !PLAIN_WORDS.contains(&words) && text.contains(' ') {
        Grade::Awkward
    } else if words > MOST_WORDS || bytes.iter().all(|&byte| byte < b'a') {
        Grade::Decorated
    } else {
        Grade::Plain
    };
    by_marks.fold(by_shape, Grade::min)
}
