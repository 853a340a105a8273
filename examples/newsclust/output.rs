//! Writes stories to standard output, in the chosen format.

use std::collections::HashMap;
use std::io::{self, BufWriter, Stdout, Write};

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use serde::Serialize;

use crate::ledger::{Entry, Ledger};
use crate::view::{self, FrontPage, Layout};

/// How many keywords a story shows.
pub const KEYWORDS: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// For a person at a terminal
    Text,
    /// JSON Lines, in input order
    Jsonl,
    /// A table for a spreadsheet
    Csv,
    /// One self-contained web page
    Html,
    /// The change feed as JSON Lines, written as articles arrive
    Changes,
}

impl Format {
    /// A parser for a subcommand that has only some of the formats.
    pub fn among(formats: &[Self]) -> impl TypedValueParser<Value = Self> + use<> {
        PossibleValuesParser::new(formats.iter().filter_map(Self::to_possible_value))
            .try_map(|name| Self::from_str(&name, false))
    }
}

/// How stories or labels are written.
#[derive(Args)]
pub struct OutputFlags {
    /// How to write the results
    #[arg(long, default_value = "text")]
    #[arg(value_parser = Format::among(&[Format::Text, Format::Jsonl, Format::Csv, Format::Html]))]
    pub format: Format,
    /// How many stories or labels the text format shows
    #[arg(long, value_name = "N", default_value_t = 20)]
    top: usize,
    /// Show every story or label in the text format, with every headline
    #[arg(long, conflicts_with = "top")]
    all: bool,
}

impl OutputFlags {
    pub fn layout(&self) -> Layout {
        Layout::for_stdout(Some(self.top).filter(|_| !self.all))
    }

    /// Whether the story at this rank is shown with keywords, which take time to find.
    pub fn shows_keywords(&self, rank: usize) -> bool {
        self.format == Format::Html
            || (self.format == Format::Text && (self.all || rank < self.top))
    }

    /// `stories` gives them by id, top story first. It is called only if the format shows them.
    pub fn write_stories(
        &self,
        ledger: &Ledger,
        stories: impl FnOnce() -> Vec<(u64, view::Story)>,
    ) -> Result<()> {
        let mut out = stdout();
        let page = |stories: Vec<(u64, view::Story)>| FrontPage {
            stories: stories.into_iter().map(|(_, story)| story).collect(),
            set_aside: ledger.entries().iter().filter(|entry| entry.story.is_none()).count(),
        };
        match self.format {
            Format::Jsonl | Format::Changes => {
                ledger.rows().try_for_each(|entry| write_line(&mut out, &Answer::from(entry)))?;
            }
            Format::Csv => write_table(&mut out, ledger, &stories())?,
            Format::Html => view::html::stories(&mut out, &page(stories()))?,
            Format::Text => view::terminal::stories(&mut out, &page(stories()), self.layout())?,
        }
        Ok(out.flush()?)
    }
}

pub fn stdout() -> BufWriter<Stdout> {
    BufWriter::with_capacity(32 << 10, io::stdout())
}

/// Writes one line of JSON Lines.
pub fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

/// A line of `--format jsonl`.
#[derive(Serialize)]
struct Answer<'a> {
    id: &'a str,
    story: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    copy_of: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    junk_body: bool,
}

impl<'a> From<&'a Entry> for Answer<'a> {
    fn from(entry: &'a Entry) -> Self {
        let Entry { id, story, copy_of, junk_body, .. } = entry;
        Self { id, story: *story, copy_of: copy_of.as_deref(), junk_body: *junk_body }
    }
}

fn write_table(out: impl Write, ledger: &Ledger, stories: &[(u64, view::Story)]) -> io::Result<()> {
    let size =
        |story: &view::Story| story.reports.iter().map(|report| 1 + report.copies.len()).sum();
    let known: HashMap<u64, (&str, usize)> =
        stories.iter().map(|(id, story)| (*id, (story.title.as_str(), size(story)))).collect();
    // Of a story that froze in an earlier run, only the id is left, and the rows that repeat it.
    let mut repeated = HashMap::<u64, (&str, usize)>::new();
    for entry in ledger.entries() {
        if let Some(id) = entry.story.filter(|id| !known.contains_key(id)) {
            repeated.entry(id).or_default().1 += 1;
        }
    }
    let story = |id| {
        let &(title, size) = known.get(&id).or(repeated.get(&id))?;
        Some(view::RowStory { id, title, size })
    };
    let rows = ledger.rows().map(|entry| view::Row {
        id: &entry.id,
        title: &entry.title,
        story: entry.story.and_then(story),
        copy_of: entry.copy_of.as_deref(),
    });
    view::csv::stories(out, rows)
}
