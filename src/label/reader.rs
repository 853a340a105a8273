//! Reads results into a [`Corpus`], and gives each word its role.

use std::borrow::Cow;
use std::ops::Range;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::corpus::{Corpus, Role, Text, Token};
use super::lexicon::{self, Kind};
use super::vocabulary::Vocabulary;
use crate::Language;
use crate::text::{Analyzer, MAX_WORD_BYTES, Word, plain_text};

/// How much of a title, a snippet or a query is read, after its markup is gone.
const EXCERPT_BYTES: usize = 500;

/// How far into a text its excerpt is looked for.
const MARKUP_BYTES: usize = 64 << 10;

/// A low guess at the bytes of a word and its space, for sizing buffers.
const WORD_BYTES: usize = 6;

/// A full stop after these does not end a clause.
const ABBREVIATIONS: [&str; 6] = ["St", "Mt", "Ft", "Dr", "Mr", "Mrs"];

/// What is read of a result.
#[derive(Default)]
pub(super) struct Input<'a> {
    pub title: &'a str,
    pub snippet: &'a str,
    pub language: Option<Language>,
    /// The name of its site, as one word.
    pub site: &'a str,
}

pub(super) struct Reader<'a> {
    analyzer: &'a mut Analyzer,
    corpus: Corpus,
    vocabulary: Vocabulary,
}

impl<'a> Reader<'a> {
    /// Reads the distinct inputs, or the `limit` of them that have the lowest hashes.
    pub fn new<'t>(
        analyzer: &'a mut Analyzer,
        inputs: impl Iterator<Item = Input<'t>>,
        limit: usize,
    ) -> Self {
        let keyed = inputs.enumerate().map(|(position, input)| {
            let (title, snippet) = (excerpt(input.title), excerpt(input.snippet));
            let hash = xxh3_64_with_seed(snippet.as_bytes(), xxh3_64(title.as_bytes()));
            ((hash, title, snippet, input.language), input.site, position)
        });
        let mut inputs: Vec<_> = keyed.collect();
        inputs.sort_unstable();

        let bytes = inputs
            .iter()
            .take(limit)
            .map(|((_, title, snippet, _), ..)| title.len() + snippet.len())
            .sum();
        let (text, tokens) = (String::with_capacity(bytes), Vec::with_capacity(bytes / WORD_BYTES));
        let corpus = Corpus { text, tokens, ..Corpus::default() };
        let mut reader =
            Self { analyzer, corpus, vocabulary: Vocabulary::for_words(bytes / WORD_BYTES) };
        for same in inputs.chunk_by(|a, b| a.0 == b.0).take(limit) {
            let (_, ref title, ref snippet, language) = same[0].0;
            let passages = [title, snippet].map(|text| reader.passage(text, language, same[0].1));
            let mut copies: Vec<_> = same.iter().map(|&(.., position)| position).collect();
            copies.sort_unstable();
            reader.corpus.texts.push(Text { passages, copies, language });
        }
        reader
    }

    /// Marks the query's words, the `blocked` phrases and site furniture.
    pub fn finish(mut self, query: &str, blocked: &[String]) -> Corpus {
        self.corpus.terms = self.vocabulary.terms().to_vec();
        let mut in_query = vec![false; self.corpus.terms.len()];
        for term in self.terms_of(query, None).into_iter().flatten() {
            in_query[term as usize] = true;
        }
        for token in &mut self.corpus.tokens {
            token.term = self.vocabulary.resolve(token.term);
            if in_query[token.term as usize] && token.role != Role::Function {
                token.role = Role::Query;
            }
        }
        // A label that was copied from a tree may be several phrases.
        for phrase in blocked.iter().flat_map(|label| label.split(", ")) {
            self.mark(phrase, None, |token| token.blocked = true);
        }
        for phrase in lexicon::FURNITURE {
            self.mark(phrase, Some(Language::ENGLISH), |token| {
                (token.blocked, token.role) = (true, Role::Function)
            });
        }
        self.corpus
    }

    fn passage(&mut self, text: &str, language: Option<Language>, site: &str) -> Range<usize> {
        let start = self.corpus.tokens.len();
        let (mut all, mut lower_case) = (0, 0);
        self.corpus.text.push('\n');
        each_word(self.analyzer, text, language, |word| {
            all += usize::from(!word.is_stop);
            lower_case +=
                usize::from(!word.is_stop && word.surface.starts_with(char::is_lowercase));
            let is_first = self.corpus.tokens.len() == start;
            let mut token =
                token(word, self.vocabulary.add(&word), is_first, &mut self.corpus.text);
            if word.surface.eq_ignore_ascii_case(site) && token.role == Role::Content {
                token.role = Role::Generic;
            }
            self.corpus.tokens.push(token);
        });
        block_byline(&mut self.corpus, start);
        // Capitals mark names only in a passage that does not give them to most words.
        let has_names = 3 * lower_case >= all;
        for token in &mut self.corpus.tokens[start..] {
            token.is_name &= has_names;
            if token.is_name && token.role == Role::Verb {
                token.role = Role::Generic;
            }
        }
        start..self.corpus.tokens.len()
    }

    /// The terms of a phrase's words; `None` for one that no result has.
    fn terms_of(&mut self, phrase: &str, language: Option<Language>) -> Vec<Option<u32>> {
        let mut terms = Vec::new();
        each_word(self.analyzer, &excerpt(phrase), language, |word| {
            terms.push(self.vocabulary.find(&word))
        });
        terms
    }

    fn mark(&mut self, phrase: &str, language: Option<Language>, mark: impl Fn(&mut Token)) {
        let terms = self.terms_of(phrase, language);
        if terms.is_empty() || terms.contains(&None) {
            return;
        }
        let tokens = &mut self.corpus.tokens;
        for end in terms.len()..=tokens.len() {
            let run = &mut tokens[end - terms.len()..end];
            if run.iter().zip(&terms).all(|(token, &term)| term == Some(token.term))
                && !run[1..].iter().any(|token| token.starts_clause)
            {
                run.iter_mut().for_each(&mark);
            }
        }
    }
}

/// Appends a word to `text`, and describes it.
fn token(
    word: Word<'_>,
    (term, kind): (u32, Option<Kind>),
    is_first: bool,
    text: &mut String,
) -> Token {
    let joint = match word.gap {
        _ if is_first => None,
        " & " => Some(word.gap),
        ". " if ABBREVIATIONS.iter().any(|short| text.ends_with(short)) => Some(word.gap),
        _ if word.after_break => None,
        // A user's tokenizer may give a compound and then its parts.
        _ if word.overlap > 0 && !text.ends_with(&word.surface[..word.overlap]) => None,
        // The counter of a wire's "UPDATE 2-Bank holds rates".
        "-" if text.trim_end_matches(char::is_numeric).ends_with("UPDATE ") => None,
        "" | "-" => Some(word.gap),
        _ => Some(" "),
    };
    text.push_str(joint.unwrap_or("\n"));
    let overlap = if joint == Some("") { word.overlap } else { 0 };
    text.push_str(&word.surface[overlap..]);
    let end = text.len() as u32;

    let is_capital = word.surface.starts_with(char::is_uppercase);
    let role = match kind {
        // The letter of "Model S" or "X-Type".
        _ if is_capital && word.surface.len() == 1 && !matches!(word.surface, "A" | "I") => {
            Role::Generic
        }
        _ if word.is_stop => Role::Function,
        _ if word.is_number => Role::Number,
        None => Role::Content,
        Some(Kind::Verb) => Role::Verb,
        Some(Kind::Generic) => Role::Generic,
        // "Los Angeles".
        Some(Kind::Foreign) if is_capital => Role::Generic,
        Some(Kind::Foreign | Kind::Empty) => Role::Function,
    };
    Token {
        bytes: end - word.surface.len() as u32..end,
        term,
        role,
        starts_clause: joint.is_none(),
        is_name: is_capital && joint.is_some(),
        blocked: false,
    }
}

/// Keeps the author of "By Ann Lee" out of labels, if the last passage, at `start`, begins so.
fn block_byline(corpus: &mut Corpus, start: usize) {
    if matches!(corpus.tokens.get(start..=start).map(|by| corpus.spelling(by)), Some("By" | "BY")) {
        let names = corpus.tokens[start + 1..].iter_mut().take_while(|token| token.is_name);
        names.take(3).for_each(|token| token.blocked = true);
    }
}

fn each_word(
    analyzer: &mut Analyzer,
    excerpt: &str,
    language: Option<Language>,
    visit: impl FnMut(Word<'_>),
) {
    let read = analyzer.words(excerpt, language, visit);
    debug_assert!(read.is_ok(), "an excerpt is far below the analyser's limit");
}

fn excerpt(text: &str) -> Cow<'_, str> {
    if text.len() <= EXCERPT_BYTES {
        return Cow::Borrowed(text);
    }
    Cow::Owned(start(&plain_text(start(text, MARKUP_BYTES)), EXCERPT_BYTES).to_owned())
}

/// At most `bytes` of a text, less a word that the cut would split.
fn start(text: &str, bytes: usize) -> &str {
    if text.len() <= bytes {
        return text;
    }
    let head = (0..=bytes).rev().find_map(|end| text.get(..end)).unwrap_or_default();
    // Chinese and Thai may have no space anywhere near.
    let split = head.rsplit_once(' ').filter(|(_, stump)| stump.len() <= MAX_WORD_BYTES);
    split.map_or(head, |(whole, _)| whole)
}
