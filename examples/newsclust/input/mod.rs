//! Files and standard input, in any format, as one sequence of checked rows.

mod dates;
mod feed;
mod fields;
mod file;
mod json;
mod object;
mod order;
mod record;
mod row;
mod search;
mod table;

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, anyhow, bail};
use clap::Args;
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use newsclust::Language;

use crate::progress::Progress;
use crate::view;
use dates::DateOrder;
use fields::{Field, FieldFlags, Names};
use file::OpenFile;
use row::BadRow;
pub use row::{Place, Row};

/// A file's contents, meant to be UTF-8.
type Bytes = Box<dyn BufRead + Send>;

/// Rows with their places. Hand an error to [`Input::excuse`] before going on.
pub type Rows<'a> = Box<dyn Iterator<Item = Result<(Place, Row)>> + Send + 'a>;

/// What to read, and how.
#[derive(Args)]
pub struct InputFlags {
    /// JSON Lines, a JSON array, CSV, TSV, RSS, Atom or JSON Feed; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The language of articles that do not give their own, such as de or pt-BR [default: detected]
    #[arg(long, value_name = "TAG", value_parser = language, help_heading = "Reading")]
    lang: Option<Language>,
    /// Report, skip and count bad rows, instead of stopping at the first
    #[arg(long, help_heading = "Reading")]
    skip_bad_rows: bool,
    /// How to read a date such as 01/02/2026
    #[arg(long, value_name = "ORDER", help_heading = "Reading")]
    date_order: Option<DateOrder>,
    /// The encoding of files that are not UTF-8, such as windows-1252
    #[arg(long, value_name = "NAME", value_parser = encoding, help_heading = "Reading")]
    encoding: Option<&'static Encoding>,
    #[command(flatten)]
    fields: FieldFlags,
}

fn language(tag: &str) -> Result<Language> {
    Language::from_tag(tag).context("use a language tag, such as en, de or pt-BR")
}

fn encoding(label: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .context("use a name such as utf-8, utf-16le, windows-1252 or shift_jis")
}

/// The input of one run.
pub struct Input {
    flags: InputFlags,
    names: Names,
    /// A set, because a file that proves to be out of time order is read twice.
    skipped: Mutex<BTreeSet<usize>>,
    pub progress: Progress,
}

impl Input {
    /// Each row must have an event if `event` names that field.
    pub fn new(flags: InputFlags, event: Option<&str>) -> Self {
        let names = Names::new(&flags.fields, event);
        Self { flags, names, skipped: Mutex::default(), progress: Progress::new() }
    }

    /// Whether the input is a pipe, which can be read only once and may never end.
    pub fn is_stream(&self) -> bool {
        self.size().is_none()
    }

    fn size(&self) -> Option<u64> {
        let size = |path: &PathBuf| match fs::metadata(path) {
            _ if is_stdin(path) => None,
            Ok(file) => file.is_file().then_some(file.len()),
            // Opening it will say what is wrong.
            Err(_) => Some(0),
        };
        self.flags.files.iter().map(size).sum()
    }

    /// The rows in the order of the input.
    pub fn rows(&self) -> Rows<'_> {
        let mut cursor = self.cursor();
        Box::new(std::iter::from_fn(move || {
            let row = cursor.advance().transpose()?.and_then(|place| Ok((place, cursor.row()?)));
            Some(row)
        }))
    }

    /// For a reader that takes whole searches as well as articles.
    pub fn cursor(&self) -> Cursor<'_> {
        self.progress.start("Reading", self.size());
        let paths = self.flags.files.iter();
        Cursor { input: self, paths, open: None, read: 0, present: Default::default() }
    }

    /// Reports and counts a bad row if those are to be skipped, and returns any other error.
    pub fn excuse(&self, error: anyhow::Error) -> Result<()> {
        let Some(bad) = error.downcast_ref::<BadRow>() else { return Err(error) };
        if !self.flags.skip_bad_rows {
            bail!("{bad} [--skip-bad-rows skips such rows]");
        }
        if self.skipped.lock().unwrap_or_else(PoisonError::into_inner).insert(bad.place.index) {
            self.progress.warn(&view::printable(&format!("skipped {bad}")));
        }
        Ok(())
    }

    /// Clears the progress bar and gives the count of skipped rows. Call it before writing results.
    pub fn finish(&self) {
        self.progress.clear();
        match self.skipped.lock().unwrap_or_else(PoisonError::into_inner).len() {
            0 => {}
            1 => self.progress.warn("skipped 1 bad row"),
            count => self.progress.warn(&format!("skipped {count} bad rows")),
        }
    }

    fn open(&self, path: &Path) -> Result<OpenFile> {
        let file: Box<dyn Read + Send> =
            if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(fs::File::open(path)?) };
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(self.flags.encoding)
            .bom_override(true)
            .strip_bom(true)
            .build(self.progress.counting(file));
        OpenFile::new(Box::new(BufReader::with_capacity(64 << 10, decoded)), path, &self.names)
    }
}

/// Steps through the rows of every file.
pub struct Cursor<'a> {
    input: &'a Input,
    paths: std::slice::Iter<'a, PathBuf>,
    open: Option<(OpenFile, Place)>,
    read: usize,
    /// Which fields any row has had.
    present: [bool; Field::COUNT],
}

impl Cursor<'_> {
    /// Moves to the next row, and says where it is.
    pub fn advance(&mut self) -> Result<Option<Place>> {
        loop {
            if let Some((file, place)) = &mut self.open
                && let Some(position) = file.advance().context(place.file)?
            {
                *place = Place { index: self.read, position, ..*place };
                self.read += 1;
                return Ok(Some(*place));
            }
            self.open = None;
            let Some(path) = self.paths.next() else {
                return self.check_chosen_names().map(|()| None);
            };
            // Leaked, once a file, so that a place is `Copy`.
            let file: &'static str = describe(path).leak();
            let place = Place { index: self.read, file, position: Default::default() };
            self.open = Some((self.input.open(path).context(file)?, place));
        }
    }

    /// The current row as a query and its results, if it is one.
    pub fn search(&mut self) -> Option<Result<(String, Vec<Row>)>> {
        let (file, place) = self.open.as_ref()?;
        let search = search::read(file.json()?, self.input, &mut self.present)?;
        Some(search.map_err(|cause| place.refuse(format!("{cause:#}"))))
    }

    /// The current row as an article.
    pub fn row(&mut self) -> Result<Row> {
        let Input { names, flags, .. } = self.input;
        let (file, place) = self.open.as_mut().context("no row has been read")?;
        let row = file.record(names).and_then(|(record, feed)| {
            record.mark(&mut self.present);
            record.into_row(feed, flags)
        });
        match row {
            Ok(Row { event: None, .. }) if names.reads_events() => {
                Err(place.refuse("it has no event label (name its field with --event-field)"))
            }
            row => row.map_err(|cause| place.refuse(cause)),
        }
    }

    /// A mistyped name would otherwise leave its field silently empty.
    fn check_chosen_names(&self) -> Result<()> {
        let has_rows = self.present.contains(&true);
        match self.input.names.chosen().iter().find(|&&(field, _)| !self.present[field as usize]) {
            Some((field, name)) if has_rows => {
                bail!("no row has a field named {name:?} (see --{}-field)", field.name())
            }
            _ => Ok(()),
        }
    }
}

fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn describe(path: &Path) -> String {
    if is_stdin(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// `str::from_utf8`, with vector instructions.
fn text(bytes: &[u8]) -> Result<&str> {
    match UTF_8.decode_without_bom_handling_and_without_replacement(bytes) {
        Some(std::borrow::Cow::Borrowed(text)) => Ok(text),
        _ => Err(anyhow!("it is not UTF-8 (name its encoding, as in --encoding windows-1252)")),
    }
}
