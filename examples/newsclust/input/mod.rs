//! Files and standard input, in any format, as one sequence of checked rows.

mod cursor;
pub mod dates;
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
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, anyhow, bail};
use clap::Args;
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use newsclust::Language;

use crate::progress::Progress;
use cursor::Cursor;
use dates::DateOrder;
use fields::{FieldFlags, Names};
use file::OpenFile;
use row::BadRow;
pub use row::{Place, Row};

/// A file's contents, meant to be UTF-8.
type Bytes = Box<dyn BufRead + Send>;

/// Rows with their places. Hand an error to [`Input::excuse`] before going on.
///
/// A row is boxed, as it passes through many hands and each would copy it.
pub type Rows<'a> = Box<dyn Iterator<Item = Result<(Place, Box<Row>)>> + Send + 'a>;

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
    warnings: Mutex<Warnings>,
    pub progress: Progress,
}

/// These are sets because files that prove to be out of time order are read twice.
#[derive(Default)]
struct Warnings {
    skipped_rows: BTreeSet<usize>,
    notes: BTreeSet<String>,
}

impl Input {
    /// Each row must have an event if `event` names that field.
    pub fn new(flags: InputFlags, event: Option<&str>) -> Self {
        let names = Names::new(&flags.fields, event);
        Self { flags, names, warnings: Mutex::default(), progress: Progress::new() }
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
        Cursor::new(self)
    }

    /// Reports and counts a bad row if those are to be skipped, and returns any other error.
    pub fn excuse(&self, error: anyhow::Error) -> Result<()> {
        let Some(bad) = error.downcast_ref::<BadRow>() else { return Err(error) };
        if !self.flags.skip_bad_rows {
            bail!("{bad} [--skip-bad-rows skips such rows]");
        }
        if self.warnings().skipped_rows.insert(bad.place.index) {
            self.progress.warn(&format!("skipped {bad}"));
        }
        Ok(())
    }

    /// Clears the progress bar and gives the last warnings. Call it before writing results.
    pub fn finish(&self) {
        self.progress.clear();
        let Warnings { skipped_rows, notes } = &*self.warnings();
        notes.iter().for_each(|note| self.progress.warn(note));
        match skipped_rows.len() {
            0 => {}
            1 => self.progress.warn("skipped 1 bad row"),
            count => self.progress.warn(&format!("skipped {count} bad rows")),
        }
    }

    /// Keeps a warning for the end.
    fn note(&self, warning: String) {
        self.warnings().notes.insert(warning);
    }

    fn warnings(&self) -> MutexGuard<'_, Warnings> {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn open(&self, path: &Path) -> Result<OpenFile> {
        let file: Box<dyn Read + Send> =
            if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(fs::File::open(path)?) };
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(self.flags.encoding)
            .bom_override(true)
            .strip_bom(true)
            .build(self.progress.counting(file));
        let bytes = Box::new(BufReader::with_capacity(64 << 10, decoded));
        OpenFile::new(bytes, path, &self.names, self.flags.encoding.is_some())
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
