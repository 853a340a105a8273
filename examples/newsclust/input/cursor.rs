//! Stepping through the rows of every file.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::file::{OpenFile, Present, may_be_download};
use super::place::Place;
use super::unused::Unused;
use super::{Input, describe, json};
use crate::intake::{Field, Row};

/// A place in the input, which only moves forward.
pub struct Cursor<'a> {
    input: &'a Input,
    paths: std::slice::Iter<'a, PathBuf>,
    open: Option<(OpenFile, Place, Unused)>,
    read: usize,
    /// Which fields any row has had.
    present: Present,
    textless: Tally,
    undated: Tally,
    /// Whether any row, or the state, has a date.
    is_dated: bool,
    /// The files that gave no rows because they could not be read.
    unread: Vec<anyhow::Error>,
}

/// The first row of some kind, and how many there have been.
type Tally = Option<(Place, usize)>;

impl<'a> Cursor<'a> {
    pub(super) fn new(input: &'a Input) -> Self {
        Self {
            input,
            paths: input.flags.files.iter(),
            open: None,
            read: 0,
            present: Present::default(),
            textless: None,
            undated: None,
            is_dated: input.has_dated_state,
            unread: Vec::new(),
        }
    }

    /// Moves to the next row, and says where it is.
    pub fn advance(&mut self) -> Result<Option<Place>> {
        loop {
            if let Some((file, place, _)) = &mut self.open
                && let Some(position) = file.advance(self.input).context(place.file)?
            {
                *place = Place { index: self.read, position, ..*place };
                self.read += 1;
                return Ok(Some(*place));
            }
            self.close();
            let Some(path) = self.paths.next() else {
                return self.end().map(|()| None);
            };
            // Leaked, once a file, so that a place is `Copy`.
            let name: &'static str = describe(path).leak();
            match OpenFile::new(path, self.input).context(name) {
                Ok(file) => {
                    let number = (self.input.flags.files.len() - self.paths.len()) as u32;
                    let place = Place {
                        index: self.read,
                        file: name,
                        file_number: number,
                        position: Default::default(),
                        is_in_feed: matches!(file, OpenFile::Feed(_)),
                    };
                    self.open = Some((file, place, Unused::default()));
                }
                Err(error) if may_be_download(path) => self.unread.push(error),
                Err(error) => return Err(error),
            }
        }
    }

    /// The current row as a query and its results, if it is one.
    pub fn search(&mut self) -> Option<Result<(String, Vec<Row>)>> {
        let (file, place, _) = self.open.as_ref()?;
        let search = json::search::read(file.json()?, self.input, &mut self.present)?;
        Some(search.map_err(|cause| place.refuse(format!("{cause:#}"))))
    }

    /// The current row as an article.
    pub fn row(&mut self) -> Result<Box<Row>> {
        let (file, place, unused) = self.open.as_mut().context("no row has been read")?;
        let row = file.read(self.input, &mut self.present).map_err(|cause| place.refuse(cause))?;
        if row.event.is_none() && self.input.names.is_chosen(Field::Event) {
            return Err(place.refuse("it has no event label (name its field with --event-field)"));
        }
        unused.look(&row.article, file);
        if row.article.title.is_empty() && row.article.body.is_empty() {
            self.textless.get_or_insert((*place, 0)).1 += 1;
        }
        // A feed has said already that it has dates which cannot be read.
        if row.article.published.is_none()
            && !matches!(file, OpenFile::Feed(it) if it.has_unread_dates())
        {
            self.undated.get_or_insert((*place, 0)).1 += 1;
        }
        self.is_dated |= row.article.published.is_some();
        Ok(row)
    }

    /// Gives the warnings about the file that has been read.
    fn close(&mut self) {
        let Some((file, place, unused)) = self.open.take() else { return };
        let name = place.file;
        let is_empty = place.index == self.read;
        if let OpenFile::Feed(items) = file {
            items.warnings().for_each(|warning| self.input.note(format!("{name}: {warning}")));
            if let Some(error) = items.break_off.map(|error| error.context(name)) {
                return if is_empty { self.unread.push(error) } else { self.input.fail(&error) };
            }
        }
        if is_empty {
            self.input.note(format!("{name} has no articles"));
        }
        for advice in unused.advice(&self.input.names, self.input.needs_dates) {
            self.input.note(format!("{name}: {advice}"));
        }
    }

    fn end(&mut self) -> Result<()> {
        let input = self.input;
        // If no file could be read, there are no results to give.
        let is_hopeless = self.unread.len() == input.flags.files.len();
        let last = self.unread.pop_if(|_| is_hopeless);
        self.unread.drain(..).for_each(|error| input.fail(&error));
        last.map_or(Ok(()), Err)?;
        if let Some((first, count)) = self.textless {
            input.note(format!("rows with an empty title and body: {count}, the first at {first}"));
        }
        // Where nothing has a date, no row is at a disadvantage.
        if let Some((first, count)) = self.undated.filter(|_| self.is_dated && input.needs_dates) {
            input.note(format!("undated rows: {count} of {}, the first at {first}", self.read));
        }
        // A mistyped name would otherwise leave its field silently empty.
        match input.names.chosen().iter().find(|&&(field, _)| !self.present[field as usize]) {
            Some((field, name)) if self.read > 0 => {
                bail!("no row has a field named {name:?} (see --{}-field)", field.name())
            }
            _ => Ok(()),
        }
    }
}
