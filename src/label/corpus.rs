//! The words of a result list, in an order that depends only on its content.

use std::ops::Range;

use super::grammar::{Entry, Form};
use super::{LabelCluster, LabelMember, Link, Role, Scored, WordClass};
use crate::{Language, TermId};

/// Which letters of a word are capitals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Case {
    /// None of the first two, as in any script that has no capitals.
    Lower,
    /// The first: "Lisbon".
    Capital,
    /// The second only: "iPhone".
    Mixed,
    /// The first two: "NATO".
    Upper,
}

impl Case {
    #[inline(always)]
    pub fn of(word: &str) -> Self {
        let capitals = match *word.as_bytes() {
            [first, second, ..] if (first | second).is_ascii() => {
                (first.is_ascii_uppercase(), second.is_ascii_uppercase())
            }
            _ => {
                let mut capitals = word.chars().map(char::is_uppercase);
                (capitals.next() == Some(true), capitals.next() == Some(true))
            }
        };
        match capitals {
            (false, false) => Self::Lower,
            (true, false) => Self::Capital,
            (false, true) => Self::Mixed,
            (true, true) => Self::Upper,
        }
    }
}

/// One occurrence of a word.
#[derive(Clone, Debug)]
pub(super) struct Token {
    /// Its place in [`Corpus::text`].
    pub bytes: Range<u32>,
    /// Its place in [`Corpus::terms`].
    pub term: u32,
    /// A number that it shares with the words that differ from it only in case.
    pub spelling: u32,
    pub case: Case,
    /// Whether it begins a passage or follows punctuation.
    pub starts_clause: bool,
    /// Whether it begins a passage or follows a full stop, a colon or the like.
    pub starts_sentence: bool,
    pub is_possessive: bool,
    pub entry: Entry,
    pub role: Role,
    pub class: WordClass,
    pub link: Link,
    /// The form of a phrase that begins here.
    pub form: Form,
    pub is_name: bool,
    /// Whether it is one part of a word that is written with spaces.
    pub is_syllable: bool,
    /// Whether it is part of a phrase that no label may contain.
    pub blocked: bool,
}

impl Token {
    /// Whether it says anything that the query does not. Every label has such a word.
    pub fn tells(&self) -> bool {
        self.role == Role::Content
    }

    /// The word as written, given [`Corpus::text`].
    pub fn word<'a>(&self, text: &'a str) -> &'a str {
        &text[self.bytes.start as usize..self.bytes.end as usize]
    }
}

/// A text that one or more of the caller's results have.
pub(super) struct Text {
    /// The tokens of the title and of the snippet.
    pub passages: [Range<usize>; 2],
    /// The positions of those results in the input.
    pub copies: Vec<usize>,
    /// Whether the snippet is an excerpt of a longer text.
    pub is_article: bool,
    /// The language that the caller gave.
    pub tag: Option<Language>,
    /// The language whose grammar it is read by.
    pub language: Language,
}

/// Everything after reading names a result by its position in `texts`. That folds exact copies, and
/// makes ties and sums fall the same way whatever the order of the input.
#[derive(Default)]
pub(super) struct Corpus {
    /// The words, joined as they were written.
    pub text: String,
    pub tokens: Vec<Token>,
    pub terms: Vec<TermId>,
    pub texts: Vec<Text>,
}

impl Corpus {
    pub fn all(&self) -> Vec<usize> {
        (0..self.texts.len()).collect()
    }

    pub fn passages(&self, result: usize) -> [Range<usize>; 2] {
        self.texts[result].passages.clone()
    }

    /// The tokens of both passages.
    pub fn span(&self, result: usize) -> Range<usize> {
        let [title, snippet] = self.passages(result);
        title.start..snippet.end
    }

    /// How many of the caller's results a text stands for.
    pub fn copies(&self, result: usize) -> usize {
        self.texts[result].copies.len()
    }

    pub fn copies_of(&self, members: &[Scored]) -> usize {
        members.iter().map(|&(result, _)| self.copies(result)).sum()
    }

    /// A run of tokens as it was written.
    pub fn spelling(&self, tokens: &[Token]) -> &str {
        let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else { return "" };
        &self.text[first.bytes.start as usize..last.bytes.end as usize]
    }

    /// A cluster in the caller's terms.
    pub fn cluster(
        &self,
        label: &str,
        score: f64,
        mut members: Vec<Scored>,
        children: Vec<LabelCluster>,
    ) -> LabelCluster {
        members.sort_by(|a, b| b.1.total_cmp(&a.1));
        let members = members.into_iter().flat_map(|(result, score)| {
            self.texts[result].copies.iter().map(move |&result| LabelMember { result, score })
        });
        let score = (score as f32).clamp(f32::MIN_POSITIVE, f32::MAX);
        LabelCluster { label: label.to_owned(), score, members: members.collect(), children }
    }
}

/// Where the items that pass a test are. Which words pass is too random to branch on, so each
/// position is written as if it did. The test should use `&` and `|` for the same reason.
#[inline]
pub(super) fn positions<'a, T>(
    items: &'a [T],
    mut passes: impl FnMut(&'a T) -> bool,
) -> Vec<usize> {
    let (mut found, mut count) = (vec![0; items.len()], 0);
    for (at, item) in items.iter().enumerate() {
        found[count] = at;
        count += usize::from(passes(item));
    }
    found.truncate(count);
    found
}

/// As [`positions`] for a short list, with no allocation.
#[inline]
pub(super) fn each_position<T>(
    items: &[T],
    passes: impl Fn(&T) -> bool,
) -> impl Iterator<Item = usize> {
    let mut chunks = items.chunks(u64::BITS as usize).zip((0..).step_by(u64::BITS as usize));
    let (mut bits, mut first) = (0_u64, 0);
    std::iter::from_fn(move || {
        while bits == 0 {
            let chunk;
            (chunk, first) = chunks.next()?;
            bits = chunk.iter().rev().fold(0, |bits, item| bits << 1 | u64::from(passes(item)));
        }
        let at = first + bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(at)
    })
}

/// Whether `part`'s terms come one after another in a clause of `whole`.
pub(super) fn contains(whole: &[Token], part: &[Token]) -> bool {
    whole.windows(part.len()).any(|window| {
        window.iter().zip(part).all(|(a, b)| a.term == b.term)
            && !window[1..].iter().any(|token| token.starts_clause)
    })
}

/// The members without their scores.
pub(super) fn results_of(members: &[Scored]) -> Vec<usize> {
    members.iter().map(|&(result, _)| result).collect()
}
