//! Reads results into a [`Corpus`] of words.

use std::borrow::Cow;
use std::hint::select_unpredictable;
use std::ops::Range;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::clutter::{SITE_PHRASES, block_credits, block_pop_ups, drop_unrelated_title};
use super::corpus::{Case, Corpus, Text, Token, positions};
use super::excerpt::{Query, opening};
use super::grammar::{self, Entry, Form};
use super::vocabulary::Vocabulary;
use super::{Link, Role, WordClass};
use crate::Language;
use crate::text::{Analyzer, Word};

/// A low guess at the bytes of a word and its space, for sizing buffers.
const WORD_BYTES: usize = 6;

/// A full stop after these does not end a clause.
const ABBREVIATIONS: [&str; 10] = ["St", "Mt", "Ft", "Dr", "Mr", "Mrs", "Ms", "Sen", "Rep", "Gov"];

/// Once this many more results have been detected as English than as anything else, the list is
/// taken to be English, and a result that is [plainly so](is_plain_english) needs no detection.
const ENGLISH_LEAD: i32 = 6;

/// What is read of a result.
#[derive(Default)]
pub(super) struct Input<'a> {
    pub title: &'a str,
    pub snippet: &'a str,
    pub language: Option<Language>,
    /// The name of its site, as one word.
    pub site: &'a str,
}

/// Reads the distinct inputs, or the `limit` of them that have the lowest hashes. Marks the
/// query's words and the `blocked` phrases.
pub(super) fn read<'t>(
    analyzer: &mut Analyzer,
    query: &str,
    blocked: &[String],
    inputs: impl Iterator<Item = Input<'t>>,
    limit: usize,
) -> Corpus {
    let mut sought = Query::default();
    each_word(analyzer, &opening(query), None, |word| {
        if !word.is_stop {
            sought.add(word.surface);
        }
    });
    let keyed = inputs.enumerate().map(|(position, input)| {
        let (title, (snippet, is_far_down)) = (opening(input.title), sought.excerpt(input.snippet));
        let is_article = matches!(snippet, Cow::Owned(_));
        let hash = xxh3_64_with_seed(snippet.as_bytes(), xxh3_64(title.as_bytes()));
        ((hash, title, snippet, input.language, is_far_down, is_article), input.site, position)
    });
    let mut inputs: Vec<_> = keyed.collect();
    inputs.sort_unstable();

    let bytes = inputs.iter().take(limit).map(|(key, ..)| key.1.len() + key.2.len()).sum();
    let (text, tokens) = (String::with_capacity(bytes), Vec::with_capacity(bytes / WORD_BYTES));
    let corpus = Corpus { text, tokens, ..Corpus::default() };
    let mut reader =
        Reader { analyzer, corpus, vocabulary: Vocabulary::for_words(bytes / WORD_BYTES) };
    let (mut far_down, mut english_lead) = (Vec::new(), 0);
    for same in inputs.chunk_by(|a, b| a.0 == b.0).take(limit) {
        let ((_, ref title, ref snippet, tag, is_far_down, is_article), site, _) = same[0];
        let is_english = english_lead >= ENGLISH_LEAD && is_plain_english(title, snippet);
        let known = tag.or(is_english.then_some(Language::ENGLISH));
        let [title, snippet] = [title, snippet].map(|text| reader.passage(text, known, site));
        // A short text is taken for English unless it clearly is not.
        let mut languages = [snippet.1, title.1].into_iter();
        let language = languages.find(|&it| it != Language::ENGLISH).unwrap_or(Language::ENGLISH);
        if known.is_none() && !(title.0.is_empty() && snippet.0.is_empty()) {
            english_lead += if language == Language::ENGLISH { 1 } else { -1 };
        }
        let mut copies: Vec<_> = same.iter().map(|&(.., position)| position).collect();
        copies.sort_unstable();
        far_down.extend(is_far_down.then_some(reader.corpus.texts.len()));
        reader.corpus.texts.push(Text {
            passages: [title.0, snippet.0],
            copies,
            is_article,
            tag,
            language,
        });
    }
    let mut corpus = reader.finish(query, blocked);
    far_down.into_iter().for_each(|result| drop_unrelated_title(&mut corpus, result));
    corpus
}

fn is_plain_english(title: &str, snippet: &str) -> bool {
    let words = [" the ", " and ", " of ", " for ", " with "];
    let has_plain_letters =
        |text: &str| text.is_ascii() || text.chars().all(|it| it.is_ascii() || !it.is_alphabetic());
    has_plain_letters(title)
        && has_plain_letters(snippet)
        && words.iter().any(|word| snippet.contains(word))
}

struct Reader<'a> {
    analyzer: &'a mut Analyzer,
    corpus: Corpus,
    vocabulary: Vocabulary,
}

impl Reader<'_> {
    /// Appends a title or a snippet, and returns its tokens and the language that it was read in.
    fn passage(
        &mut self,
        text: &str,
        tag: Option<Language>,
        site: &str,
    ) -> (Range<usize>, Language) {
        let Corpus { text: words, tokens, .. } = &mut self.corpus;
        let (start, mut language) = (tokens.len(), Language::ENGLISH);
        let site = grammar::hash(site);
        // Where a line begins in the middle of a sentence, the text is wrapped to a fixed width.
        let is_wrapped = memchr::memchr_iter(b'\n', text.as_bytes())
            .any(|at| text[at + 1..].starts_with(char::is_lowercase));
        each_word(self.analyzer, text, tag, |word| {
            let spelling_hash = grammar::hash(word.surface);
            let numbers = self.vocabulary.add(word.term, spelling_hash);
            // Most words follow one space, for which `append` compiles to much less.
            let mut token = if word.gap == " " && !word.after_break {
                append(word, numbers, Some(" "), words)
            } else {
                let joint = tokens[start..].last().and_then(|before| match word.gap {
                    "\n" | "\r\n" if is_wrapped => Some(" "),
                    _ => joint((before.word(words), before.case), &word, words),
                });
                append(word, numbers, joint, words)
            };
            if spelling_hash == site && token.role == Role::Content {
                token.role = Role::Generic;
            }
            token.starts_sentence |= tokens.len() == start;
            tokens.push(token);
            language = word.language;
        });
        (start..tokens.len(), language)
    }

    fn finish(mut self, query: &str, blocked: &[String]) -> Corpus {
        self.corpus.terms = self.vocabulary.terms().to_vec();
        for token in &mut self.corpus.tokens {
            token.term = self.vocabulary.resolve(token.term);
        }
        let language = settle_languages(&mut self.corpus);
        grammar::annotate(
            &mut self.corpus,
            self.vocabulary.hashes(),
            language.unwrap_or(Language::ENGLISH),
        );

        let mut in_query = vec![false; self.corpus.terms.len()];
        for term in self.terms_of(query, language).into_iter().flatten() {
            in_query[term as usize] = true;
        }
        for token in &mut self.corpus.tokens {
            let is_query = in_query[token.term as usize] & (token.role != Role::Function);
            token.role = select_unpredictable(is_query, Role::Query, token.role);
        }
        block_credits(&mut self.corpus);
        block_pop_ups(&mut self.corpus);
        // A label that was copied from a tree may be several phrases.
        let blocked = blocked.iter().flat_map(|label| label.split(", "));
        self.mark(blocked, language, |token| token.blocked = true);
        self.mark(SITE_PHRASES.into_iter(), Some(Language::ENGLISH), |token| {
            (token.blocked, token.role, token.class) = (true, Role::Function, WordClass::Other)
        });
        self.corpus
    }

    /// The terms of a phrase's words; `None` for one that no result has.
    fn terms_of(&mut self, phrase: &str, language: Option<Language>) -> Vec<Option<u32>> {
        let mut terms = Vec::new();
        each_word(self.analyzer, &opening(phrase), language, |word| {
            terms.push(self.vocabulary.find(&word))
        });
        terms
    }

    fn mark<'p>(
        &mut self,
        phrases: impl Iterator<Item = &'p str>,
        language: Option<Language>,
        mark: impl Fn(&mut Token),
    ) {
        let terms = phrases.filter_map(|it| self.terms_of(it, language).into_iter().collect());
        let mut phrases = Vec::from_iter(terms.filter(|terms: &Vec<u32>| !terms.is_empty()));
        if phrases.is_empty() {
            return;
        }
        phrases.sort_unstable();
        let mut is_first = vec![false; self.corpus.terms.len()];
        phrases.iter().for_each(|terms| is_first[terms[0] as usize] = true);
        let tokens = &mut self.corpus.tokens;
        for start in positions(tokens, |token| is_first[token.term as usize]) {
            let first = tokens[start].term;
            let from = phrases.partition_point(|terms| terms[0] < first);
            for terms in phrases[from..].iter().take_while(|terms| terms[0] == first) {
                if let Some(run) = tokens.get_mut(start..start + terms.len())
                    && run.iter().map(|token| &token.term).eq(terms)
                    && !run[1..].iter().any(|token| token.starts_clause)
                {
                    run.iter_mut().for_each(&mark);
                }
            }
        }
    }
}

/// Returns the language of most texts. Short texts are often taken for another language, so an
/// untagged text with no stop word of the detected language gets that of most texts.
fn settle_languages(corpus: &mut Corpus) -> Option<Language> {
    let mut languages: Vec<_> = corpus.texts.iter().map(|text| text.language).collect();
    languages.sort_unstable();
    let main = languages.chunk_by(|a, b| a == b).max_by_key(|same| same.len())?[0];
    for result in (0..corpus.texts.len()).filter(|_| main != Language::ENGLISH) {
        let is_stop = |token: &Token| token.role == Role::Function && token.bytes.len() > 2;
        let has_stop_word = corpus.tokens[corpus.span(result)].iter().any(is_stop);
        let text = &mut corpus.texts[result];
        if text.tag.is_none() && !has_stop_word {
            text.language = main;
        }
    }
    Some(main)
}

/// What is written between two words of one clause, or `None` if a clause ends between them.
fn joint<'a>((before, case): (&str, Case), word: &Word<'a>, text: &str) -> Option<&'a str> {
    match word.gap {
        " & " => Some(word.gap),
        ". " if ABBREVIATIONS.contains(&before) => Some(word.gap),
        // "AC/DC".
        "/" if case == Case::Upper && before.len() == 2 && Case::of(word.surface) == case => {
            Some(word.gap)
        }
        _ if word.after_break => None,
        // A user's tokenizer may give a compound and then its parts.
        _ if word.overlap > 0 && !text.ends_with(&word.surface[..word.overlap]) => None,
        // A wire's prefix: "UPDATE 2-Bank holds rates" or "FOREX-Yen rises".
        "-" if text.trim_end_matches(char::is_numeric).ends_with("UPDATE ") => None,
        "-" if case == Case::Upper && before.len() > 4 && Case::of(word.surface) != Case::Lower => {
            None
        }
        "" | "-" => Some(word.gap),
        _ => Some(" "),
    }
}

/// Appends a word to `text`, and returns its token, whose grammar is still to be filled in.
#[inline(always)]
fn append(
    word: Word<'_>,
    (term, spelling): (u32, u32),
    joint: Option<&str>,
    text: &mut String,
) -> Token {
    text.push_str(joint.unwrap_or("\n"));
    let overlap = if joint == Some("") { word.overlap } else { 0 };
    text.push_str(&word.surface[overlap..]);
    let end = text.len() as u32;

    let case = Case::of(word.surface);
    let is_letter = case != Case::Lower && word.surface.len() == 1;
    let role = match word.surface {
        // The letter of "Model S" or "X-Type". A first letter may be a preposition.
        "A" | "I" => Role::Function,
        _ if is_letter && (joint.is_some() || word.language == Language::ENGLISH) => Role::Generic,
        _ if word.is_number && !word.is_stop => Role::Number,
        _ => select_unpredictable(word.is_stop, Role::Function, Role::Content),
    };
    Token {
        bytes: end - word.surface.len() as u32..end,
        term,
        spelling,
        role,
        case,
        starts_clause: joint.is_none(),
        starts_sentence: joint.is_none() && word.gap.contains(['.', '!', '?', ':', '\n']),
        is_possessive: grammar::owner(word.surface).is_some(),
        link: if matches!(joint, Some("-" | "/" | " & ")) { Link::Bound } else { Link::Apart },
        entry: Entry::default(),
        class: WordClass::Unknown,
        form: Form::Base,
        is_name: false,
        is_syllable: false,
        // A wire writes a company's ticker as "<TX>".
        blocked: word.gap.ends_with('<'),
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
