//! Counts how vague words are in news, and prints `src/text/vagueness.txt`. It reads no labels.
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
/// A word must be in this many articles, and be this many of a million terms, to be listed.
const FEWEST_ARTICLES: f64 = 5.0;
const FEWEST_IN_A_MILLION: f64 = 2.0;
/// The vagueness that a word gains for being e times as common, and for being repeated e times less often.
const FOR_USE: f64 = 1.16;
const FOR_REPLACEMENT: f64 = 8.0;
/// A body with this many terms would repeat any word of its title that matters.
const FULL_BODY: usize = 40;
/// Each word is taken to have been in this many more titles, and repeated as often as is usual.
const ASSUMED_TITLES: f64 = 5.0;
const USUALLY_REPEATED: f64 = 0.8;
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
    /// In the title of a full article, and in both its title and its body.
    in_title: Counts,
    repeated: Counts,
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
            if term.title_count > 0 && document.terms().len() > FULL_BODY {
                self.in_title.add(term.id);
                (term.body_count > 0).then(|| self.repeated.add(term.id));
            }
        }
    }

    /// The natural logarithm of a term's uses in a million, if it is to be listed.
    fn log_uses(&self, term: TermId, language: Language) -> Option<f64> {
        let rate = self.all.of(term) / self.all.total;
        // Only the English corpora span years. In the others a name is common only while it is in
        // the news, and so is a word that most periods lack.
        let log_uses = if language == Language::ENGLISH {
            libm::log(1e6 * rate)
        } else if language.as_str() != "de" && self.capitalised.of(term) > 0.9 * self.all.of(term) {
            return None;
        } else {
            // A period that is too short to tell stays near the overall rate.
            let each = self.periods.values().map(|period| {
                libm::log(1e6 * (period.of(term) + 0.5) / (period.total + 0.5 / rate))
            });
            each.sum::<f64>() / self.periods.len() as f64
        };
        (self.all.of(term) >= FEWEST_ARTICLES && log_uses >= libm::log(FEWEST_IN_A_MILLION))
            .then_some(log_uses)
    }

    /// A title and its body tell one event twice. So a word that bodies seldom repeat from their
    /// titles is one that another publisher's report is unlikely to have.
    fn vagueness(&self, term: TermId, language: Language) -> Option<u8> {
        let repeated = (self.repeated.of(term) + ASSUMED_TITLES * USUALLY_REPEATED)
            / (self.in_title.of(term) + ASSUMED_TITLES);
        let log_uses = self.log_uses(term, language)?;
        Some((FOR_USE * log_uses - FOR_REPLACEMENT * libm::log(repeated)).round() as u8)
    }
}

fn main() -> Result<()> {
    let stems = NotingStemmer::default();
    let mut analyzer = Analyzer::builder().stemmer(stems.clone()).build();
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
    println!("# A line is a language, a vagueness, and the stems that have it.");
    let mut stems = stems.0.lock().unwrap();
    // Numbers are not stemmed.
    stems.extend((0..=1_000).map(|number| number.to_string()).map(|it| (TermId::of(&it), it)));
    languages.retain(|_, counts| counts.articles >= FEWEST_ARTICLES_IN_A_LANGUAGE);
    for (language, counts) in languages {
        let mut levels = BTreeMap::<u8, Vec<&str>>::new();
        for &term in counts.all.articles.keys() {
            if let Some((level, stem)) = counts.vagueness(term, language).zip(stems.get(&term)) {
                levels.entry(level).or_default().push(stem);
            }
        }
        for (level, stems) in &mut levels {
            stems.sort_unstable();
            println!("{language} {level} {}", stems.join(" "));
        }
    }
    Ok(())
}
