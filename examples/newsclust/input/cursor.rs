//! Stepping through the rows of every file.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::fields::Field;
use super::file::OpenFile;
use super::record::Record;
use super::{Input, Place, Row, describe, search};

/// A place in the input, which only moves forward.
pub struct Cursor<'a> {
    input: &'a Input,
    paths: std::slice::Iter<'a, PathBuf>,
    open: Option<(OpenFile, Place)>,
    read: usize,
    /// Which fields any row has had.
    present: [bool; Field::COUNT],
    /// The first row with no text, and how many there have been.
    textless: Option<(Place, usize)>,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(input: &'a Input) -> Self {
        let paths = input.flags.files.iter();
        Self { input, paths, open: None, read: 0, present: Default::default(), textless: None }
    }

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
            if let Some((_, place)) = self.open.take().filter(|(_, place)| place.index == self.read)
            {
                self.input.note(format!("{} has no articles", place.file));
            }
            let Some(path) = self.paths.next() else {
                return self.end().map(|()| None);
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
    pub fn row(&mut self) -> Result<Box<Row>> {
        let Input { names, flags, .. } = self.input;
        let (file, place) = self.open.as_mut().context("no row has been read")?;
        let mut record = Record::default();
        let row = file.read(names, &mut record).and_then(|feed| {
            record.mark(&mut self.present);
            record.take_row(feed, flags)
        });
        let row = row.map_err(|cause| place.refuse(cause))?;
        if row.event.is_none() && names.reads_events() {
            return Err(place.refuse("it has no event label (name its field with --event-field)"));
        }
        if row.article.title.is_empty() && row.article.body.is_empty() {
            self.textless.get_or_insert((*place, 0)).1 += 1;
        }
        Ok(row)
    }

    fn end(&self) -> Result<()> {
        if let Some((first, count)) = self.textless {
            self.input
                .note(format!("rows with an empty title and body: {count}, the first at {first}"));
        }
        // A mistyped name would otherwise leave its field silently empty.
        let has_rows = self.present.contains(&true);
        match self.input.names.chosen().iter().find(|&&(field, _)| !self.present[field as usize]) {
            Some((field, name)) if has_rows => {
                bail!("no row has a field named {name:?} (see --{}-field)", field.name())
            }
            _ => Ok(()),
        }
    }
}
