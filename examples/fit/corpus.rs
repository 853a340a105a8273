//! A labelled stream, analysed as it is and in several variations.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use newsclust::text::{Analyzer, Boilerplate};
use newsclust::{Document, SourceId, TermId, Timestamp};

use crate::Random;

type Row = crate::row::Row<String>;

pub struct Labelled {
    pub document: Document,
    pub event: usize,
}

pub struct Corpus {
    pub name: String,
    pub articles: Vec<Labelled>,
    /// Without bodies. Empty unless the articles have both titles and long bodies.
    pub headlines: Vec<Labelled>,
    /// Without dates or sources. Empty if there were no dates.
    pub undated: Vec<Labelled>,
    /// Row for row, with other names and numbers, as a template would report another event. Empty if the
    /// articles have few of those.
    pub twins: Vec<Labelled>,
    /// With each report about a day late, in its new order, since stories often run for longer than
    /// a corpus's labels allow. The events of an undated corpus are first spread over ten days.
    pub slow: Vec<Labelled>,
    /// Digests of three events each, and those events. Empty if the articles have embeddings.
    pub round_ups: Vec<(Labelled, [usize; 3])>,
    /// The rows of each event.
    pub events: Vec<Vec<usize>>,
}

impl Corpus {
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let text = std::fs::read_to_string(path).context(name.clone())?;
        let rows: Vec<Row> = text.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
        ensure!(!rows.is_empty(), "{name} has no articles");
        let mut numbers = HashMap::new();
        let mut events = Vec::new();
        for (position, row) in rows.iter().enumerate() {
            let number = *numbers.entry(&row.event).or_insert(events.len());
            events.resize(numbers.len(), Vec::new());
            events[number].push(position);
        }

        let most = |test: &dyn Fn(&Row) -> bool| {
            2 * rows.iter().filter(|row| test(row)).count() > rows.len()
        };
        let vary = |wanted: bool, first_event: usize, change: &dyn Fn(&mut Row)| {
            let (mut analyzer, mut boilerplate) = (Analyzer::new(), Boilerplate::new());
            let analyse = |row: &Row| {
                let mut varied = row.clone();
                change(&mut varied);
                let mut document = varied.analyse(&mut analyzer)?;
                boilerplate.strip(&mut document);
                Ok(Labelled { document, event: first_event + numbers[&row.event] })
            };
            rows.iter().filter(|_| wanted).map(analyse).collect::<Result<Vec<_>>>()
        };
        let articles = vary(true, 0, &|_| {})?;
        let is_long = most(&|row| row.body.len() > 500);
        let has_embeddings = most(&|row| row.embedding.is_some());
        let has_titles = most(&|row| !row.title.is_empty());
        // An embedding of the whole article would not match a variation of its text.
        let headlines = vary(is_long && has_titles && !has_embeddings, 0, &|row| row.body.clear())?;
        let undated =
            vary(most(&|row| row.time.is_some()), 0, &|row| (row.time, row.source) = (None, None))?;
        let names: Vec<_> =
            events.iter().map(|rows| names_in(rows.iter().map(|&row| &articles[row]))).collect();
        let twins = vary(is_long && !has_embeddings, events.len(), &|row| {
            let names = &names[numbers[&row.event]];
            (row.title, row.body) = (rename(&row.title, names), rename(&row.body, names));
        })?;
        let slow = slowed(&rows, &articles, events.len())?;
        let round_ups = if has_embeddings { Vec::new() } else { round_ups(&rows, &events)? };
        Ok(Self { name, articles, headlines, undated, twins, slow, round_ups, events })
    }
}

fn slowed(rows: &[Row], articles: &[Labelled], events: usize) -> Result<Vec<Labelled>> {
    let mut random = Random::new();
    let starts = Vec::from_iter((0..events).map(|_| random.below(10 * 86_400) as i64));
    let mut slow = Vec::new();
    for (row, Labelled { document, event }) in rows.iter().zip(articles) {
        let delay = -86_400.0 * libm::log(1.0 - random.fraction());
        let seconds = row.published()?.map_or(starts[*event], Timestamp::unix_seconds);
        let time = Timestamp::from_unix_seconds(seconds + delay as i64);
        slow.push((time, Labelled { document: document.clone().published(time), event: *event }));
    }
    slow.sort_by_key(|&(time, _)| time);
    Ok(slow.into_iter().map(|(_, article)| article).collect())
}

fn round_ups(rows: &[Row], events: &[Vec<usize>]) -> Result<Vec<(Labelled, [usize; 3])>> {
    let mut analyzer = Analyzer::new();
    let digest = |last: usize| {
        let told = [last - 2, last - 1, last];
        let opening = |Row { title, body, .. }: &Row| {
            String::from_iter(format!("{title}. {body}").chars().take(300))
        };
        let body = told.map(|event| opening(&rows[events[event][0]])).join("\n");
        let row = Row { title: String::new(), body, source: None, ..rows[events[last][0]].clone() };
        Ok((Labelled { document: row.analyse(&mut analyzer)?, event: usize::MAX }, told))
    };
    (2..events.len()).map(digest).collect()
}

impl Row {
    fn analyse(self, analyzer: &mut Analyzer) -> Result<Document> {
        let mut document = analyzer.analyze(&self.title, &self.body, self.language())?;
        if let Some(time) = self.published()? {
            document = document.published(time);
        }
        if let Some(source) = self.source {
            document = document.source(SourceId::of(&source.to_lowercase()));
        }
        if let Some(embedding) = self.embedding {
            document = document.embedding(embedding);
        }
        Ok(document)
    }
}

/// Seven in eight of these articles' names and numbers, in lower case: twins still share a few.
fn names_in<'a>(articles: impl Iterator<Item = &'a Labelled>) -> HashSet<String> {
    let mut names = HashSet::new();
    for Labelled { document, .. } in articles {
        let terms = document.terms().iter().enumerate();
        let words = terms
            .filter(|(_, term)| term.is_name || term.is_number)
            .filter_map(|(at, _)| document.word(at));
        names.extend(
            words.map(str::to_lowercase).filter(|word| !TermId::of(word).get().is_multiple_of(8)),
        );
    }
    names
}

fn rename(text: &str, names: &HashSet<String>) -> String {
    let mut renamed = String::new();
    for piece in text.split_inclusive(|letter: char| !letter.is_alphanumeric()) {
        let word = piece.trim_end_matches(|letter: char| !letter.is_alphanumeric());
        renamed += word;
        if names.contains(&word.to_lowercase()) {
            renamed += if word.ends_with(char::is_numeric) { "7" } else { "zq" };
        }
        renamed += &piece[word.len()..];
    }
    renamed
}
