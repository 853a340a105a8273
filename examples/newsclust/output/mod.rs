//! Writes stories to standard output, in the chosen format.

mod selection;
pub mod tables;

use std::io::{self, BufWriter, Stdout, Write};

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use newsclust::Language;
use serde::Serialize;

use crate::ledger::Ledger;
use crate::view::{self, FrontPage, Layout};
use selection::{Per, Selection};

/// How many keywords a story shows.
pub const KEYWORDS: usize = 5;
/// How many stories or labels the text format shows, unless it is told.
const TEXT_TOP: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// For a person at a terminal
    Text,
    /// JSON Lines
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
    /// Write only the first N stories or labels [default: 20 in the text format, or else all]
    #[arg(long, value_name = "N")]
    pub top: Option<usize>,
    /// Show every story or label in the text format, with every headline
    #[arg(long, conflicts_with = "top")]
    all: bool,
}

impl OutputFlags {
    pub fn layout(&self) -> Layout {
        Layout::for_stdout(self.limit())
    }

    pub fn limit(&self) -> Option<usize> {
        self.top.or((self.format == Format::Text && !self.all).then_some(TEXT_TOP))
    }
}

/// Which stories are written, and how.
#[derive(Args)]
pub struct StoryOutput {
    #[command(flatten)]
    pub flags: OutputFlags,
    #[command(flatten)]
    selection: Selection,
}

/// What a run must keep for its output, beside each row's story.
#[derive(Clone, Copy, Default)]
pub struct Keep {
    /// Each row's own title.
    pub titles: bool,
    /// The names in each row's body.
    pub names: bool,
    /// The stories, with their articles.
    pub stories: bool,
    /// Each story in brief, for timelines.
    pub episodes: bool,
    /// Each row's id in the tracker, so that a later run knows it however old it is.
    pub ids: bool,
}

/// A story, with the facts that a table gives and the views do not.
pub struct Listed {
    pub id: u64,
    /// Its position before `--sort`, from 0.
    pub rank: usize,
    /// `None` if the method has no storylines.
    pub storyline: Option<u64>,
    pub independent_sources: usize,
    /// Each article's language.
    pub languages: Vec<Language>,
    /// The publisher of its first report.
    pub first_source: Option<String>,
    /// The address of the article that its title came from.
    pub title_url: Option<String>,
    pub story: view::Story,
}

impl StoryOutput {
    /// Refuses the flags that the format could not follow.
    pub fn check(&self) -> Result<()> {
        let Self { flags, selection } = self;
        ensure!(
            flags.format != Format::Changes
                || (flags.top.is_none() && *selection == Selection::default()),
            "--format changes gives every change in order, and cannot be used with --per, \
             --since, --until, --sort, --new or --top"
        );
        ensure!(
            self.is_table() || selection.per != Some(Per::Article),
            "--per article needs --format csv or --format jsonl"
        );
        selection.check()
    }

    pub fn keep(&self) -> Keep {
        let Self { flags, selection } = self;
        let is_ranked = flags.top.is_some() || selection.sort.is_some();
        Keep {
            ids: false,
            titles: flags.format == Format::Csv && self.is_per_article(),
            names: flags.format == Format::Html,
            episodes: flags.format == Format::Html,
            stories: flags.format != Format::Jsonl || !self.is_per_article() || is_ranked,
        }
    }

    /// Whether the stories' titles are written once the input has ended.
    pub fn has_titles(&self) -> bool {
        match self.flags.format {
            Format::Changes => false,
            Format::Jsonl => !self.is_per_article(),
            _ => true,
        }
    }

    pub fn shows_only_new(&self) -> bool {
        self.selection.new
    }

    pub fn is_table(&self) -> bool {
        matches!(self.flags.format, Format::Csv | Format::Jsonl)
    }

    fn is_per_article(&self) -> bool {
        self.is_table() && self.selection.per != Some(Per::Story)
    }

    /// `stories` come in `order`. Keywords and samples take time to find, so `describe` adds them
    /// only to the stories that show them.
    pub fn write(
        &self,
        ledger: &Ledger,
        order: view::Order,
        stories: impl FnOnce() -> Vec<Listed>,
        describe: impl Fn(&mut Listed),
    ) -> Result<()> {
        let Self { flags, selection } = self;
        let mut stories = if self.keep().stories { stories() } else { Vec::new() };
        selection.apply(&mut stories);
        let shown = flags.limit().unwrap_or(usize::MAX);
        // The text format's last line counts the stories that it does not show.
        if flags.format != Format::Text {
            stories.truncate(shown);
        }
        let mut out = stdout();
        if self.is_per_article() {
            let rows = selection.rows(ledger, &stories, flags.top.is_some());
            tables::articles(&mut out, flags.format, &rows, &stories)?;
            return Ok(out.flush()?);
        }
        stories.iter_mut().take(shown).for_each(describe);
        let page = |stories: Vec<Listed>| FrontPage {
            stories: stories.into_iter().map(|listed| listed.story).collect(),
            set_aside: ledger.entries().iter().filter(|entry| entry.story.is_none()).count(),
            order: selection.order(order),
        };
        match flags.format {
            Format::Html => view::html::stories(&mut out, &page(stories))?,
            Format::Text => view::terminal::stories(&mut out, &page(stories), flags.layout())?,
            format => tables::stories(&mut out, format, &stories)?,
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
