//! Counts how common words are in news, and prints `src/text/common_words.txt`.
//!
//! It is for maintainers: `cargo run --release --example count_words -- CORPUS.jsonl...`.
//! Each row needs a `lang`, and a `title` or a `body`.

#[path = "../benches/common/row.rs"]
mod row;

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use newsclust::text::{Analyzer, Snowball, Stemmer};
use newsclust::{Document, Language, TermId};
use serde::de::IgnoredAny;

/// Each corpus is cut into this many periods. A word is common only if it is so in most of them.
const PERIODS: usize = 4;
/// A word must be in this many articles, and have this level, to be listed.
const FEWEST_ARTICLES: f64 = 5.0;
const LOWEST_LEVEL: u8 = 2;
/// A language with fewer articles than this gets no list.
const FEWEST_ARTICLES_IN_A_LANGUAGE: usize = 100;

/// Snowball, noting the stem of each term.
#[derive(Clone, Default)]
struct NotingStemmer(Arc<Mutex<HashMap<TermId, String>>>);

impl Stemmer for NotingStemmer {
    fn name(&self) -> String {
        "noting".into()
    }

    fn stem<'a>(&self, word: &'a str, language: Language) -> Cow<'a, str> {
        let stem = Snowball.stem(word, language);
        self.0.lock().unwrap().insert(TermId::of(&stem), stem.to_string());
        stem
    }
}

/// For each term, the articles that have it. Their sum is kept too.
#[derive(Default)]
struct Counts {
    articles: HashMap<TermId, f64>,
    total: f64,
}

impl Counts {
    fn add(&mut self, term: TermId) {
        *self.articles.entry(term).or_default() += 1.0;
        self.total += 1.0;
    }

    fn of(&self, term: TermId) -> f64 {
        self.articles.get(&term).copied().unwrap_or(0.0)
    }
}

#[derive(Default)]
struct LanguageCounts {
    articles: usize,
    all: Counts,
    capitalised: Counts,
    periods: BTreeMap<usize, Counts>,
}

impl LanguageCounts {
    fn add(&mut self, document: &Document, period: usize) {
        self.articles += 1;
        for (position, term) in document.terms().iter().enumerate() {
            self.all.add(term.id);
            self.periods.entry(period).or_default().add(term.id);
            if document.word(position).is_some_and(|word| word.starts_with(char::is_uppercase)) {
                self.capitalised.add(term.id);
            }
        }
    }

    /// The natural logarithm of a term's uses in a million.
    fn level(&self, term: TermId, language: Language) -> u8 {
        let rate = self.all.of(term) / self.all.total;
        // A period that is too short to tell stays near the overall rate.
        let level = |period: &Counts| {
            libm::log(1e6 * (period.of(term) + 0.5) / (period.total + 0.5 / rate))
        };
        let levels = self.periods.values().map(level);
        let is_name =
            language.as_str() != "de" && self.capitalised.of(term) > 0.9 * self.all.of(term);
        let level = match is_name {
            // A name that one period lacks was only in the news for a while. Only English has
            // periods that are far enough apart to show that.
            true if language == Language::ENGLISH => levels.fold(f64::MAX, f64::min),
            true => 0.0,
            false => levels.sum::<f64>() / self.periods.len() as f64,
        };
        level.round().min(9.0) as u8
    }
}

fn main() -> Result<()> {
    let stems = NotingStemmer::default();
    let mut analyzer = Analyzer::builder().stemmer(stems.clone()).max_body_terms(150).build();
    let mut languages = BTreeMap::<Language, LanguageCounts>::new();
    let mut corpora = Vec::new();
    for (number, path) in std::env::args().skip(1).enumerate() {
        let text = std::fs::read_to_string(&path).context(path.clone())?;
        let rows = text.lines().count();
        for (position, line) in text.lines().enumerate() {
            let row: row::Row<Option<IgnoredAny>> = serde_json::from_str(line)?;
            let language = row.language().context("a row has no language")?;
            let document = analyzer.analyze(&row.title, &row.body, Some(language))?;
            let period = number * PERIODS + position * PERIODS / rows;
            languages.entry(language).or_default().add(&document, period);
        }
        corpora.extend(std::path::Path::new(&path).file_name().map(|it| it.display().to_string()));
    }

    println!("# Written by: cargo run --release --example count_words -- {}", corpora.join(" "));
    println!("# A line is a language, a level, and the stems that have that level.");
    let mut stems = stems.0.lock().unwrap();
    // Numbers are not stemmed.
    stems.extend((0..=1_000).map(|number| number.to_string()).map(|it| (TermId::of(&it), it)));
    languages.retain(|_, counts| counts.articles >= FEWEST_ARTICLES_IN_A_LANGUAGE);
    for (language, counts) in languages {
        let mut levels = BTreeMap::<u8, Vec<&str>>::new();
        for (&term, _) in counts.all.articles.iter().filter(|it| *it.1 >= FEWEST_ARTICLES) {
            let stem = stems.get(&term).map(String::as_str);
            levels.entry(counts.level(term, language)).or_default().extend(stem);
        }
        for (level, stems) in levels.range_mut(LOWEST_LEVEL..) {
            stems.sort_unstable();
            println!("{language} {level} {}", stems.join(" "));
        }
    }
    Ok(())
}
