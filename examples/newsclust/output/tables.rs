//! A row for each article or for each story, as CSV or JSON Lines. New columns go last.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::{self, Write};

use jiff::fmt::temporal::DateTimePrinter;
use newsclust::Timestamp;
use newsclust::tracker::Episode;
use serde::ser::Error;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{Format, Listed};
use crate::ledger::Entry;
use crate::view::{self, csv::Table};

/// `stories` has the titles and sizes that CSV gives.
pub fn articles(
    mut out: impl Write,
    format: Format,
    rows: &[&Entry],
    stories: &[Listed],
) -> io::Result<()> {
    if format == Format::Jsonl {
        return rows.iter().try_for_each(|&entry| ArticleRow::from(entry).write_json(&mut out));
    }
    let mut known: HashMap<u64, (&str, usize)> =
        stories.iter().map(|it| (it.id, (it.story.title.as_str(), it.languages.len()))).collect();
    // Of a story that froze in an earlier run, only the id is left, and the rows that repeat it.
    let mut repeated: Vec<_> =
        rows.iter().filter_map(|entry| Some((entry.story?, &entry.id))).collect();
    repeated.retain(|(story, _)| !known.contains_key(story));
    repeated.sort_unstable();
    repeated.dedup();
    repeated.iter().for_each(|&(story, _)| known.entry(story).or_default().1 += 1);

    #[rustfmt::skip]
    let mut table = Table::new(out, [
        "id", "title", "story", "story_title", "story_size", "copy_of", "time", "source", "url",
        "score", "storyline",
    ])?;
    for &entry in rows {
        let row = ArticleRow::from(entry);
        let (story_title, size) = row.story.map(|story| known[&story]).unzip();
        table.row([
            row.id,
            &entry.title,
            &cell(row.story),
            story_title.unwrap_or_default(),
            &cell(size),
            row.copy_of.unwrap_or_default(),
            &cell(row.time.map(|time| time.0)),
            row.source.unwrap_or_default(),
            row.url.unwrap_or_default(),
            &cell(row.score),
            &cell(row.storyline),
        ])?;
    }
    table.finish()
}

struct ArticleRow<'a> {
    id: &'a str,
    story: Option<u64>,
    copy_of: Option<&'a str>,
    junk_body: bool,
    time: Option<Rfc3339>,
    source: Option<&'a str>,
    url: Option<&'a str>,
    score: Option<f32>,
    storyline: Option<u64>,
}

impl ArticleRow<'_> {
    /// The keys are written as they are. A serialiser would check each for escapes in every row.
    fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        fn field(out: &mut impl Write, key: &str, value: Option<impl Serialize>) -> io::Result<()> {
            let Some(value) = value else { return Ok(()) };
            out.write_all(key.as_bytes())?;
            Ok(serde_json::to_writer(out, &value)?)
        }
        field(out, r#"{"id":"#, Some(self.id))?;
        field(out, r#","story":"#, Some(self.story))?;
        field(out, r#","copy_of":"#, self.copy_of)?;
        field(out, r#","junk_body":"#, self.junk_body.then_some(true))?;
        field(out, r#","time":"#, self.time.as_ref())?;
        field(out, r#","source":"#, self.source)?;
        field(out, r#","url":"#, self.url)?;
        field(out, r#","score":"#, self.score)?;
        field(out, r#","storyline":"#, self.storyline)?;
        out.write_all(b"}\n")
    }
}

impl<'a> From<&'a Entry> for ArticleRow<'a> {
    fn from(entry: &'a Entry) -> Self {
        Self {
            id: &entry.id,
            story: entry.story,
            copy_of: entry.copy_of.as_deref(),
            junk_body: entry.junk_body,
            time: Rfc3339::of(entry.time),
            source: entry.source.as_deref(),
            url: entry.url.as_deref(),
            score: entry.score.map(|score| (score * 1e3).round() / 1e3),
            storyline: entry.storyline,
        }
    }
}

pub fn stories(out: impl Write, format: Format, stories: &[Listed]) -> io::Result<()> {
    let rows = stories.iter().map(|listed| STORY_COLUMNS.map(|(_, value)| value(listed)));
    write_rows(out, format, STORY_COLUMNS.map(|(name, _)| name), rows)
}

/// A row for each story of a storyline.
pub fn episodes<'a>(
    out: impl Write,
    format: Format,
    episodes: impl Iterator<Item = (&'a view::Storyline, &'a Episode)>,
) -> io::Result<()> {
    #[rustfmt::skip]
    const COLUMNS: [&str; 10] = [
        "storyline", "name", "story", "follows", "title", "first_time", "last_time", "articles",
        "independent_sources", "url",
    ];
    let rows = episodes.map(|(storyline, it)| {
        [
            json!(storyline.id),
            json!(storyline.name),
            json!(it.story),
            json!(it.follows),
            json!(it.title),
            json!(Rfc3339::of(it.first_time)),
            json!(Rfc3339::of(it.last_time)),
            json!(it.articles),
            json!(it.independent_sources),
            json!(it.title_article.as_ref().and_then(|article| article.url())),
        ]
    });
    write_rows(out, format, COLUMNS, rows)
}

fn write_rows<const N: usize>(
    mut out: impl Write,
    format: Format,
    columns: [&str; N],
    mut rows: impl Iterator<Item = [Value; N]>,
) -> io::Result<()> {
    if format == Format::Jsonl {
        return rows.try_for_each(|row| {
            serde_json::Serializer::new(&mut out).collect_map(columns.iter().zip(row))?;
            out.write_all(b"\n")
        });
    }
    let mut table = Table::new(out, columns)?;
    for row in rows {
        table.row(row.each_ref().map(as_text).each_ref().map(String::as_str))?;
    }
    table.finish()
}

/// A column's name, and how to find a story's value for it.
type Column = (&'static str, fn(&Listed) -> Value);

const STORY_COLUMNS: [Column; 12] = [
    ("story", |it| json!(it.id)),
    ("title", |it| json!(it.story.title)),
    ("keywords", |it| json!(it.story.keywords)),
    ("first_time", |it| json!(Rfc3339::of(it.story.first))),
    ("last_time", |it| json!(Rfc3339::of(it.story.last))),
    ("articles", |it| json!(it.languages.len())),
    ("sources", |it| json!(it.story.sources.len())),
    ("copies", |it| json!(it.languages.len() - it.story.reports.len())),
    ("first_source", |it| json!(it.first_source)),
    ("url", |it| json!(it.title_url)),
    ("languages", |it| json!(languages(it))),
    ("storyline", |it| json!(it.storyline)),
];

/// The commonest first.
fn languages(listed: &Listed) -> Vec<newsclust::Language> {
    let mut all = listed.languages.clone();
    all.sort_unstable();
    let mut runs: Vec<_> = all.chunk_by(|a, b| a == b).collect();
    runs.sort_by_key(|run| Reverse(run.len()));
    runs.iter().map(|run| run[0]).collect()
}

fn as_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => Vec::from_iter(items.iter().map(as_text)).join("; "),
        other => other.to_string(),
    }
}

fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// A time that is written as `2026-02-10T14:00:00Z`.
struct Rfc3339(jiff::Timestamp);

impl Rfc3339 {
    fn of(time: Option<Timestamp>) -> Option<Self> {
        jiff::Timestamp::from_second(time?.unix_seconds()).ok().map(Self)
    }
}

impl Serialize for Rfc3339 {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // The printer asks for room for the longest time that it can write.
        let mut text = String::with_capacity(48);
        DateTimePrinter::new().print_timestamp(&self.0, &mut text).map_err(S::Error::custom)?;
        serializer.serialize_str(&text)
    }
}
