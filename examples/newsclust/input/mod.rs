//! Files and standard input, in any format, as one sequence of checked rows.

mod cursor;
mod feed;
mod file;
mod flags;
mod json;
mod place;
mod quotes;
mod sorted;
mod table;
mod unused;

use std::collections::BTreeSet;
use std::fs;
use std::io::BufRead;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Result, anyhow, bail};
use encoding_rs::UTF_8;
use newsclust::StoryTracker;

use crate::intake::{Names, Row, Rules};
use crate::progress::Progress;
use cursor::Cursor;
pub use flags::{InputFlags, language};
use place::BadRow;
pub use place::Place;

/// The longest feed, line of JSON Lines, or JSON value other than a plain array. Each is held whole.
const MAX_VALUE_BYTES: usize = 256 << 20;

/// A file's contents, meant to be UTF-8.
type Bytes = Box<dyn BufRead + Send>;

/// Rows with their places. Hand an error to [`Input::excuse`] before going on.
///
/// A row is boxed, as it passes through many hands and each would copy it.
pub type Rows<'a> = Box<dyn Iterator<Item = Result<(Place, Box<Row>)>> + Send + 'a>;

/// The input of one run.
pub struct Input {
    flags: InputFlags,
    names: Names,
    rules: Rules,
    /// Whether `{"results": [...]}` is one search, and not a list of articles.
    pub reads_searches: bool,
    /// Whether a missing date is worth a warning.
    needs_dates: bool,
    has_dated_state: bool,
    warnings: Mutex<Warnings>,
    pub progress: Progress,
}

/// These are sets because files that prove to be out of time order are read twice.
#[derive(Default)]
struct Warnings {
    skipped_rows: BTreeSet<usize>,
    notes: BTreeSet<String>,
    failures: BTreeSet<String>,
    /// The first row whose id was taken, and how many there have been.
    set_apart: Option<(Place, usize)>,
}

impl Input {
    /// Each row must have an event if `event` names that field.
    pub fn new(flags: InputFlags, event: Option<&str>) -> Self {
        Self {
            names: flags.names(event),
            rules: flags.rules(),
            flags,
            reads_searches: false,
            needs_dates: true,
            has_dated_state: false,
            warnings: Mutex::default(),
            progress: Progress::new(),
        }
    }

    /// The input of a method that compares words alone.
    pub fn of_words(flags: InputFlags, event: Option<&str>) -> Result<Self> {
        flags.check_words_only()?;
        Ok(Self { needs_dates: false, ..Self::new(flags, event) })
    }

    /// Says that the rows will go to a tracker that was restored from a state.
    pub fn continue_from(&mut self, tracker: &StoryTracker) {
        if tracker.restored().is_some_and(|restored| restored.rebuilt) {
            const NOTE: &str = "the state is from another release, so its index was made again; \
                                every story and id is kept";
            self.progress.note(NOTE);
        }
        self.rules.is_continued = true;
        self.has_dated_state = tracker.now().is_some();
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
        if !self.flags.skip_bad_rows && bad.place.is_in_feed {
            self.fail(&error);
            return Ok(());
        }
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
        let Warnings { skipped_rows, notes, set_apart, .. } = &*self.warnings();
        notes.iter().for_each(|note| self.progress.warn(note));
        if let Some((first, count)) = set_apart {
            self.progress.warn(&format!(
                "rows whose id belongs to another article: {count}, the first at {first}; each is \
                 kept under its id with #HASH added (if the ids are only row numbers, pass --derive-ids)"
            ));
        }
        match skipped_rows.len() {
            0 => {}
            1 => self.progress.warn("skipped 1 bad row"),
            count => self.progress.warn(&format!("skipped {count} bad rows")),
        }
    }

    /// Counts a row that is kept under another id than its own. Feeds are given ids anyway.
    fn note_set_apart(&self, place: Place) {
        if !place.is_in_feed {
            self.warnings().set_apart.get_or_insert((place, 0)).1 += 1;
        }
    }

    /// Reports a broken feed. The run goes on, and ends with a failure.
    fn fail(&self, error: &anyhow::Error) {
        let message = format!("{error:#}");
        if self.warnings().failures.insert(message.clone()) {
            self.progress.fail(&message);
        }
    }

    /// Keeps a warning for the end.
    fn note(&self, warning: String) {
        self.warnings().notes.insert(warning);
    }

    fn warnings(&self) -> MutexGuard<'_, Warnings> {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner)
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
