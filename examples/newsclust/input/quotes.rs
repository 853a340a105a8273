//! Telling a quoted cell of several lines from a stray quote that has swallowed rows.

use std::io::{self, Read};

use csv::ByteRecord;

use crate::intake::{DateOrder, Field, Rules, Slot, dates, is_address};

/// The longest row of a table. It is several times the longest text that can be analysed.
const MAX_ROW_BYTES: usize = 32 << 20;

/// A reader that keeps the bytes of the current row, since the parser hides its quotes.
pub struct Tape {
    input: Box<dyn Read + Send>,
    kept: Vec<u8>,
    /// Where `kept` starts in the input.
    offset: u64,
    /// Where the current row starts in the input.
    row: u64,
}

impl Tape {
    pub fn new(input: Box<dyn Read + Send>) -> Self {
        Self { input, kept: Vec::new(), offset: 0, row: 0 }
    }

    pub fn keep_from(&mut self, start: u64) {
        self.row = start;
    }

    pub fn until(&self, end: u64) -> &[u8] {
        &self.kept[(self.row - self.offset) as usize..(end - self.offset) as usize]
    }
}

impl Read for Tape {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.kept.drain(..(self.row - self.offset) as usize);
        self.offset = self.row;
        if self.kept.len() > MAX_ROW_BYTES {
            return Err(io::Error::other(format!(
                "the row is longer than the limit of {} MB (does a quote never close?)",
                MAX_ROW_BYTES >> 20
            )));
        }
        let count = self.input.read(buffer)?;
        self.kept.extend_from_slice(&buffer[..count]);
        Ok(count)
    }
}

/// Whether a quoted cell of several lines goes on after its closing quote. No program writes that.
pub fn closes_badly(row: &[u8], separator: u8, line_end: u8) -> bool {
    let (mut at, is_end) = (0, |byte: &u8| *byte == separator || *byte == line_end);
    while at < row.len() {
        let start = at;
        // A doubled quote closes the cell and opens it again.
        while row.get(at) == Some(&b'"') {
            at += 2 + memchr::memchr(b'"', &row[at + 1..]).unwrap_or(row.len());
        }
        let Some(rest) = row.get(at..) else { return false };
        let has_lines = row[start..at].contains(&line_end);
        let length = rest.iter().position(is_end).unwrap_or(rest.len());
        if has_lines && !rest[..length].trim_ascii().is_empty() {
            return true;
        }
        at += length + 1;
    }
    false
}

/// Whether each line of a row would make a row by itself, as when one headline opens with a quote
/// and a later one ends with one.
///
/// Lines of prose may have the right number of commas by chance. So they must also have a date, an
/// address or a number wherever this row has one. If it has none, only a title of three lines or
/// more is taken for rows.
pub fn looks_like_rows(
    row: &[u8],
    separator: u8,
    line_end: u8,
    columns: &[Option<Slot>],
    cells: &ByteRecord,
) -> bool {
    let rules = Rules { date_order: Some(DateOrder::Dmy), ..Rules::default() };
    let field = |at: usize| Some(columns.get(at)?.as_ref()?.field);
    let is_sign = |field: Option<Field>, cell: &[u8]| {
        let cell = str::from_utf8(cell.trim_ascii()).unwrap_or_default();
        match field {
            // A short number in prose would be read as Unix time.
            Some(Field::Time) => cell.len() >= 8 && dates::parse(cell, &rules).is_ok(),
            Some(Field::Id) => cell.parse::<u64>().is_ok(),
            Some(Field::Url) => is_address(cell),
            _ => false,
        }
    };
    let long = cells.iter().position(|cell| cell.contains(&line_end)).unwrap_or(0);
    let lines = row.trim_ascii().split(|&byte| byte == line_end);
    let lines: Vec<Vec<_>> =
        lines.map(|line| line.split(|&it| it == separator).collect()).collect();
    if lines.iter().any(|line| line.len() < columns.len()) {
        return false;
    }
    let cells = cells.iter().enumerate();
    let signs: Vec<_> = cells.filter(|&(at, cell)| is_sign(field(at), cell)).collect();
    let has_signs = |line: &Vec<&[u8]>| {
        // Commas in the long cell's column push the later columns to the right.
        let shift = |at: usize| if at > long { line.len() - columns.len() } else { 0 };
        signs.iter().all(|&(at, _)| is_sign(field(at), line[at + shift(at)]))
    };
    if signs.is_empty() {
        field(long) == Some(Field::Title) && lines.len() > 2
    } else {
        lines.iter().all(has_signs)
    }
}
