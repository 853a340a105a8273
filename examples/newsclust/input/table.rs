//! CSV and TSV: finding the separator and the header, then reading the rows.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::io::{Cursor, Read};

use anyhow::{Context, Result, bail, ensure};
use csv::{ByteRecord, Reader, ReaderBuilder, Terminator};
use memchr::{memchr, memchr_iter, memmem};

use super::place::Position;
use super::quotes::{self, Tape};
use super::{Bytes, text};
use crate::intake::{Names, Record, Slot, Value, quoted};

/// How much of a file decides its dialect.
const SAMPLE_BYTES: u64 = 256 << 10;
/// How far down the header may be.
const HEADER_ROWS: usize = 30;
/// Put on a line after the input. Found in any other cell, it shows a quote that never closed.
const END_MARK: u8 = 0x1A;

/// The rows under a table's header.
pub struct Table {
    reader: Reader<Tape>,
    dialect: Dialect,
    columns: Vec<Option<Slot>>,
    header: ByteRecord,
    cells: ByteRecord,
    /// The line that the current row starts on.
    line: usize,
}

#[derive(Clone, Copy)]
struct Dialect {
    separator: u8,
    line_end: u8,
    quoting: bool,
}

impl Dialect {
    fn reader<R: Read>(self, input: R) -> Reader<R> {
        // With one terminator the reader's line count is exact. Trimming removes CRLF's CR.
        ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(self.separator)
            .terminator(Terminator::Any(self.line_end))
            .quoting(self.quoting)
            .buffer_capacity(64 << 10)
            .from_reader(input)
    }

    fn rows(self, sample: &[u8]) -> impl Iterator<Item = ByteRecord> {
        self.reader(sample).into_byte_records().map_while(Result::ok)
    }
}

impl Table {
    pub fn new(mut input: Bytes, names: &Names) -> Result<Self> {
        let mut sample = Vec::new();
        input.by_ref().take(SAMPLE_BYTES).read_to_end(&mut sample)?;
        let (mut dialect, header, columns) = find_header(&sample, names)?;
        if dialect.separator == b'\t' {
            dialect.quoting = is_quoted(dialect, &sample, header, columns.len());
        }
        let end = Cursor::new([dialect.line_end, END_MARK, dialect.line_end]);
        let is_longer = sample.len() as u64 == SAMPLE_BYTES;
        let input = Tape::new(Box::new(Cursor::new(sample).chain(input).chain(end)));
        let (reader, cells) = (dialect.reader(input), ByteRecord::new());
        let mut table = Self { reader, dialect, columns, header: cells.clone(), cells, line: 0 };
        let read = (0..=header).try_for_each(|_| table.next_record().map(drop));
        ensure!(
            !is_longer || table.reader.position().byte() < SAMPLE_BYTES,
            "its header does not end within the limit of {} KB",
            SAMPLE_BYTES >> 10
        );
        read?;
        ensure!(!table.is_unclosed(), "a quote opens in its header and never closes");
        table.header = table.cells.clone();
        Ok(table)
    }

    fn next_record(&mut self) -> Result<bool> {
        let start = self.reader.position().clone();
        self.reader.get_mut().keep_from(start.byte());
        self.reader
            .read_byte_record(&mut self.cells)
            .with_context(|| format!("line {}", start.line()))
    }

    /// Moves to the next row that is not empty, and says where it starts.
    pub fn advance(&mut self) -> Result<Option<Position>> {
        while self.next_record()? {
            if is_blank(&self.cells) || self.cells.as_slice() == [END_MARK] {
                continue;
            }
            let after = self.reader.position();
            self.line = if self.dialect.line_end == b'\n' {
                let breaks = memchr_iter(b'\n', self.cells.as_slice()).count();
                after.line() as usize - breaks - usize::from(!self.is_unclosed())
            } else {
                after.record() as usize
            };
            return Ok(Some(Position { line: self.line, item: 0 }));
        }
        Ok(None)
    }

    /// The row that [`advance`](Self::advance) moved to.
    pub fn read<'a>(&'a self, record: &mut Record<'a>) -> Result<()> {
        ensure!(!self.is_unclosed(), "a quote opens here and never closes");
        let breaks = memchr_iter(self.dialect.line_end, self.cells.as_slice()).count();
        ensure!(
            breaks == 0 || !self.has_swallowed_rows(),
            "a stray quote opens here, and takes in the rows down to line {} (close it, or write \
             it twice inside a quoted cell)",
            self.line + breaks
        );
        let (found, expected) = (self.cells.len(), self.columns.len());
        ensure!(
            fits(&self.cells, expected),
            "the header has {expected} cells, but this row has {found}"
        );
        for (cell, slot) in self.cells.iter().zip(&self.columns) {
            if let Some(slot) = *slot {
                let cell = text(cell.trim_ascii())?;
                let cell = if self.dialect.quoting { cell.into() } else { unquote(cell) };
                record.offer(slot, Value::Text(cell));
            }
        }
        Ok(())
    }

    /// Whether a cell of several lines is in truth several rows.
    fn has_swallowed_rows(&self) -> bool {
        let Dialect { separator, line_end, .. } = self.dialect;
        let raw = self.reader.get_ref().until(self.reader.position().byte());
        quotes::closes_badly(raw, separator, line_end)
            || quotes::looks_like_rows(raw, separator, line_end, &self.columns, &self.cells)
    }

    /// The name and text of each cell in the current row.
    pub fn cells(&self) -> Vec<(String, String)> {
        let text = |cell: &[u8]| String::from_utf8_lossy(cell.trim_ascii()).into_owned();
        self.header.iter().map(text).zip(self.cells.iter().map(text)).collect()
    }

    fn is_unclosed(&self) -> bool {
        self.cells.as_slice().ends_with(&[END_MARK, self.dialect.line_end])
    }
}

/// The dialect and row that give the most known names, a title or a body among them.
fn find_header(sample: &[u8], names: &Names) -> Result<(Dialect, usize, Vec<Option<Slot>>)> {
    let line_end = if memchr(b'\n', sample).is_some() { b'\n' } else { b'\r' };
    let is_text = |slot: &Slot| slot.field.is_text();
    // Tab is first so that a file of one column keeps the commas in its headlines.
    let candidates = b"\t,;|".iter().flat_map(|&separator| {
        let dialect = Dialect { separator, line_end, quoting: true };
        let mut widest_above = 0;
        let rows = dialect.rows(sample).take(HEADER_ROWS).enumerate();
        rows.filter_map(move |(index, row)| {
            let columns = columns(&row, names);
            // Under a row as wide, one known name is a value, as `text` is in a column of types.
            let is_data =
                widest_above >= columns.len().max(2) && columns.iter().flatten().count() < 2;
            widest_above =
                widest_above.max(row.iter().filter(|cell| !cell.trim_ascii().is_empty()).count());
            (!is_data).then_some((dialect, index, columns))
        })
    });
    let best = candidates.filter(|(.., columns)| columns.iter().flatten().any(is_text)).min_by_key(
        |(_, index, columns)| {
            (Reverse(columns.iter().flatten().count()), *index, Reverse(columns.len()))
        },
    );
    let Some(best) = best else {
        let first = sample.trim_ascii_start().split(|&byte| byte == line_end).next().unwrap_or(&[]);
        let first = quoted(String::from_utf8_lossy(first).trim());
        bail!(
            "it is not JSON or a feed, and has no header with a title or body column (name one with \
             --title-field or --body-field, or put the line `title` above a bare list of headlines); \
             it starts {first}"
        );
    };
    Ok(best)
}

/// Whether TSV is quoted. Most is not, and there a headline's opening quote would swallow rows.
///
/// The reading that lines up more rows wins. If neither does, a doubled quote is the sign.
fn is_quoted(dialect: Dialect, sample: &[u8], header: usize, columns: usize) -> bool {
    let lined_up = |quoting| {
        let rows = Dialect { quoting, ..dialect }.rows(sample).skip(header + 1);
        let fitting: Vec<_> =
            rows.filter(|row| !is_blank(row)).map(|row| fits(&row, columns)).collect();
        (fitting.iter().filter(|&&fits| fits).count(), Reverse(fitting.len()))
    };
    let doubled = || memmem::find(sample, b"\"\"").is_some();
    lined_up(true).cmp(&lined_up(false)).then_with(|| doubled().cmp(&false)).is_gt()
}

/// What each column stands for, up to the last that has a name.
fn columns(header: &ByteRecord, names: &Names) -> Vec<Option<Slot>> {
    const LONGEST_NAME: usize = 200;
    let unnamed = header.iter().rev().take_while(|name| name.trim_ascii().is_empty()).count();
    let slot =
        |name: &[u8]| names.column(text(name).ok().filter(|name| name.len() <= LONGEST_NAME)?);
    header.iter().take(header.len() - unnamed).map(slot).collect()
}

fn is_blank(row: &ByteRecord) -> bool {
    row.as_slice().trim_ascii_start().is_empty()
}

/// Whether a row fills the columns, with nothing but empty cells beyond them.
fn fits(row: &ByteRecord, columns: usize) -> bool {
    row.len() >= columns && row.iter().skip(columns).all(|cell| cell.trim_ascii().is_empty())
}

/// Undoes a spreadsheet's quoting of a cell, and leaves a headline's own quotes alone.
fn unquote(cell: &str) -> Cow<'_, str> {
    match cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inner) if !inner.replace("\"\"", "").contains('"') => {
            inner.replace("\"\"", "\"").into()
        }
        _ => cell.into(),
    }
}
