//! One open file: which format it is in, and the same few steps for each format.

use std::io::{BufRead, Cursor, Read};
use std::path::Path;

use anyhow::Result;

use super::fields::Names;
use super::json::Objects;
use super::object::Keys;
use super::record::{Feed, Record};
use super::row::Position;
use super::table::Table;
use super::{Bytes, feed};

pub enum OpenFile {
    Json(Objects, Keys),
    Table(Box<Table>),
    Xml { feed: Feed, items: Vec<Record<'static>>, read: usize },
}

impl OpenFile {
    /// The first character decides the format, unless the name ends in `.csv`, `.tsv` or `.jsonl`.
    pub fn new(mut input: Bytes, path: &Path, names: &Names, is_decoded: bool) -> Result<Self> {
        let mut leading_space = Vec::new();
        let first = loop {
            match input.fill_buf()?.first().copied() {
                Some(byte) if byte.is_ascii_whitespace() => leading_space.push(byte),
                other => break other,
            }
            input.consume(1);
        };
        let mut input: Bytes = Box::new(Cursor::new(leading_space).chain(input));
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        Ok(match (first, extension.as_str()) {
            (Some(_), "csv" | "tsv") => Self::Table(Box::new(Table::new(input, names)?)),
            (None | Some(b'{' | b'['), _) | (_, "jsonl" | "ndjson") => {
                Self::Json(Objects::new(input)?, Keys::default())
            }
            (Some(b'<'), _) => {
                let mut xml = Vec::new();
                input.read_to_end(&mut xml)?;
                let (feed, items) = feed::read(&xml, is_decoded)?;
                Self::Xml { feed, items, read: 0 }
            }
            _ => Self::Table(Box::new(Table::new(input, names)?)),
        })
    }

    /// Moves to the next row, and says where it is.
    pub fn advance(&mut self) -> Result<Option<Position>> {
        match self {
            Self::Json(objects, _) => Ok(objects.advance()?),
            Self::Table(table) => table.advance(),
            Self::Xml { items, read, .. } => {
                *read += 1;
                Ok((*read <= items.len()).then_some(Position { line: 0, item: *read }))
            }
        }
    }

    /// The current row's text, if it is a JSON object.
    pub fn json(&self) -> Option<&str> {
        let Self::Json(objects, _) = self else { return None };
        objects.current().ok()
    }

    /// Fills an empty record from the current row, and gives the feed that it is an item of. An
    /// error is the cause of a bad row.
    pub fn read<'a>(
        &'a mut self,
        names: &Names,
        record: &mut Record<'a>,
    ) -> Result<Option<&'a Feed>> {
        match self {
            Self::Json(objects, keys) => {
                keys.read(objects.current()?, names, record).map(|()| objects.feed())
            }
            Self::Table(table) => table.read(record).map(|()| None),
            Self::Xml { feed, items, read } => {
                *record = std::mem::take(&mut items[*read - 1]);
                Ok(Some(feed))
            }
        }
    }
}
