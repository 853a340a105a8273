//! Reads results into a [`Corpus`], and gives each word its role.

use std::borrow::Cow;
use std::ops::Range;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::corpus::{Corpus, Role, Text, Token};
use super::lexicon::{self, Kind};
use crate::ids::IdMap;
use crate::text::{Analyzer, Word, plain_text};
use crate::{Language, TermId};

/// How much of a title, a snippet or a query is read, after its markup is gone.
const EXCERPT_BYTES: usize = 500;

/// How far into a text its excerpt is looked for.
const MARKUP_BYTES: usize = 64 << 10;

/// A full stop after these does not end a clause.
const ABBREVIATIONS: [&str; 6] = ["St", "Mt", "Ft", "Dr", "Mr", "Mrs"];

/// A title, a snippet and their language.
pub(super) type Input<'a> = (&'a str, &'a str, Option<Language>);

pub(super) struct Reader<'a> {
    analyzer: &'a mut Analyzer,
    words: Words,
}

/// The corpus so far, and what it takes to add to it.
#[derive(Default)]
struct Words {
    corpus: Corpus,
    numbers: IdMap<TermId, u32>,
    /// By the hash of a word in lower case: its first term's number, and what the lexicon says.
    spellings: IdMap<u64, (u32, Option<Kind>)>,
    lower_case: String,
}

impl<'a> Reader<'a> {
    /// Reads the distinct inputs, or the `limit` of them that have the lowest hashes.
    pub fn new<'t>(
        analyzer: &'a mut Analyzer,
        inputs: impl Iterator<Item = Input<'t>>,
        limit: usize,
    ) -> Self {
        let keyed = inputs.enumerate().map(|(position, (title, snippet, language))| {
            let (title, snippet) = (excerpt(title), excerpt(snippet));
            let hash = xxh3_64_with_seed(snippet.as_bytes(), xxh3_64(title.as_bytes()));
            ((hash, title, snippet, language), position)
        });
        let mut inputs: Vec<_> = keyed.collect();
        inputs.sort_unstable();

        let mut reader = Self { analyzer, words: Words::default() };
        for same in inputs.chunk_by(|a, b| a.0 == b.0).take(limit) {
            let (_, ref title, ref snippet, language) = same[0].0;
            let passages = [title, snippet].map(|text| reader.passage(text, language));
            let copies = same.iter().map(|&(_, position)| position).collect();
            reader.words.corpus.texts.push(Text { passages, copies, language });
        }
        reader
    }

    /// Marks the query's words, the `blocked` phrases and site furniture.
    pub fn finish(mut self, query: &str, blocked: &[String]) -> Corpus {
        let mut in_query = vec![false; self.words.corpus.terms.len()];
        for term in self.terms_of(query).into_iter().flatten().flatten() {
            in_query[term as usize] = true;
        }
        for token in &mut self.words.corpus.tokens {
            if in_query[token.term as usize] && token.role != Role::Function {
                token.role = Role::Query;
            }
        }
        for phrase in blocked {
            self.mark(phrase, |token| token.blocked = true);
        }
        for phrase in lexicon::FURNITURE {
            self.mark(phrase, |token| (token.blocked, token.role) = (true, Role::Function));
        }
        self.words.corpus
    }

    fn passage(&mut self, text: &str, language: Option<Language>) -> Range<usize> {
        let start = self.words.corpus.tokens.len();
        let (mut all, mut lower_case) = (0, 0);
        self.words.corpus.text.push('\n');
        each_word(self.analyzer, text, language, |word| {
            all += usize::from(!word.is_stop);
            lower_case +=
                usize::from(!word.is_stop && word.surface.starts_with(char::is_lowercase));
            self.words.push(word, self.words.corpus.tokens.len() == start);
        });
        // Capitals mark names only in a passage that does not give them to most words.
        let has_names = 3 * lower_case >= all;
        for token in &mut self.words.corpus.tokens[start..] {
            token.is_name &= has_names;
            if token.is_name && token.role == Role::Verb {
                token.role = Role::Content;
            }
        }
        start..self.words.corpus.tokens.len()
    }

    /// For each word of a phrase, the terms that stand for it in the corpus. A phrase is too short
    /// to show its language, so a word is looked up by its spelling as well as by its stem.
    fn terms_of(&mut self, phrase: &str) -> Vec<[Option<u32>; 2]> {
        let mut terms = Vec::new();
        each_word(self.analyzer, &excerpt(phrase), None, |word| {
            let spelling = self.words.spell(word.surface);
            let by_spelling = self.words.spellings.get(&spelling).map(|&(term, _)| term);
            terms.push([self.words.numbers.get(&word.term).copied(), by_spelling]);
        });
        terms
    }

    fn mark(&mut self, phrase: &str, mark: impl Fn(&mut Token)) {
        let terms = self.terms_of(phrase);
        if terms.is_empty() || terms.contains(&[None; 2]) {
            return;
        }
        let tokens = &mut self.words.corpus.tokens;
        for end in terms.len()..=tokens.len() {
            let run = &mut tokens[end - terms.len()..end];
            if run.iter().zip(&terms).all(|(token, terms)| terms.contains(&Some(token.term)))
                && !run[1..].iter().any(|token| token.starts_clause)
            {
                run.iter_mut().for_each(&mark);
            }
        }
    }
}

impl Words {
    fn push(&mut self, word: Word<'_>, is_first: bool) {
        let (term, kind) = self.look_up(&word);
        let text = &mut self.corpus.text;
        let joint = match word.gap {
            _ if is_first => None,
            " & " => Some(word.gap),
            ". " if ABBREVIATIONS.iter().any(|short| text.ends_with(short)) => Some(word.gap),
            _ if word.after_break => None,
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
        self.corpus.tokens.push(Token {
            bytes: end - word.surface.len() as u32..end,
            term,
            role,
            starts_clause: joint.is_none(),
            is_name: is_capital && joint.is_some(),
            blocked: false,
        });
    }

    fn look_up(&mut self, word: &Word<'_>) -> (u32, Option<Kind>) {
        let spelling = self.spell(word.surface);
        let terms = &mut self.corpus.terms;
        let term = *self.numbers.entry(word.term).or_insert_with(|| {
            terms.push(word.term);
            terms.len() as u32 - 1
        });
        let known = self.spellings.entry(spelling);
        (term, known.or_insert_with(|| (term, lexicon::kind(&self.lower_case))).1)
    }

    /// Puts a word in lower case, and returns the hash of that.
    fn spell(&mut self, surface: &str) -> u64 {
        self.lower_case.clear();
        if surface.is_ascii() {
            self.lower_case.push_str(surface);
            self.lower_case.make_ascii_lowercase();
        } else {
            self.lower_case.extend(surface.chars().flat_map(char::to_lowercase));
        }
        xxh3_64(self.lower_case.as_bytes())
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

/// At most `bytes` of a text, cut at a space if there is one.
fn start(text: &str, bytes: usize) -> &str {
    let Some(head) = (0..=bytes).rev().find_map(|end| text.get(..end.min(text.len()))) else {
        return "";
    };
    if head.len() == text.len() {
        text
    } else {
        head.rsplit_once(' ').map_or(head, |(head, _)| head)
    }
}
