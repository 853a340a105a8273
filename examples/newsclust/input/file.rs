//! One open file: which format it is in, and the same few steps for each format.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::feed::{self, Items};
use super::json::{Objects, Opened};
use super::place::Position;
use super::table::Table;
use super::{Bytes, Input, MAX_VALUE_BYTES, is_stdin};
use crate::intake::{Field, Record, Row, quoted};

const FEED_EXTENSIONS: [&str; 4] = ["xml", "rss", "atom", "rdf"];
/// The files that are rows of the user's own, and never a saved answer from a server.
const ROW_EXTENSIONS: [&str; 4] = ["csv", "tsv", "jsonl", "ndjson"];

pub enum OpenFile {
    Json(Box<Objects>),
    Table(Box<Table>),
    Feed(Items),
}

/// Which fields a row has a key or column for.
pub type Present = [bool; Field::COUNT];

/// In lower case, and without `.gz`.
fn extension(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.trim_end_matches(".gz").rsplit_once('.').map_or("", |(_, it)| it).to_owned()
}

/// Whether a file that cannot be opened may be a download that failed, and so no reason to stop.
pub fn may_be_download(path: &Path) -> bool {
    let extension = extension(path);
    FEED_EXTENSIONS.contains(&&*extension)
        || (path.is_file() && !ROW_EXTENSIONS.contains(&&*extension))
}

impl OpenFile {
    /// The first character decides the format, unless the name ends in `.csv`, `.tsv` or `.jsonl`.
    pub fn new(path: &Path, input: &Input) -> Result<Self> {
        let mut bytes = decoded(path, input)?;
        // Leading space is given back to the reader, as it counts the lines.
        let mut space = Vec::new();
        let first = loop {
            let available = bytes.fill_buf()?;
            let length = available.len() - available.trim_ascii_start().len();
            let first = available.get(length).copied();
            space.extend_from_slice(&available[..length]);
            bytes.consume(length);
            ensure!(space.len() <= MAX_VALUE_BYTES, "it has nothing but white space");
            if first.is_some() || length == 0 {
                break first;
            }
        };
        if !space.is_empty() {
            bytes = Box::new(Cursor::new(space).chain(bytes));
        }
        let extension = extension(path);
        let is_named_feed = FEED_EXTENSIONS.contains(&&*extension);
        ensure!(first.is_some() || !is_named_feed, "it is empty, and not an RSS or Atom feed");
        Ok(match (first, extension.as_str()) {
            (Some(_), "csv" | "tsv") => Self::Table(Box::new(Table::new(bytes, &input.names)?)),
            (None | Some(b'{' | b'['), _) | (_, "jsonl" | "ndjson") => {
                match Objects::open(bytes, &extension, input)? {
                    Opened::Objects(objects) => Self::Json(objects),
                    Opened::Feed(items) => Self::Feed(items),
                }
            }
            (Some(b'<'), _) => Self::Feed(feed::read_xml(bytes, input)?),
            _ if is_named_feed || extension == "json" => {
                let mut start = Vec::new();
                bytes.take(1 << 10).read_to_end(&mut start)?;
                let start = quoted(String::from_utf8_lossy(&start).trim());
                let kind = if is_named_feed { "an RSS or Atom feed" } else { "JSON" };
                bail!("it is not {kind}; it starts {start}")
            }
            _ => Self::Table(Box::new(Table::new(bytes, &input.names)?)),
        })
    }

    /// Moves to the next row, and says where it is.
    pub fn advance(&mut self, input: &Input) -> Result<Option<Position>> {
        match self {
            Self::Json(objects) => objects.advance(input),
            Self::Table(table) => table.advance(),
            Self::Feed(items) => Ok(items.advance()),
        }
    }

    /// The current row's text, if it is a JSON object.
    pub fn json(&self) -> Option<&str> {
        let Self::Json(objects) = self else { return None };
        objects.current().ok()
    }

    /// The current row, whose fields are added to `present`. An error is the cause of a bad row.
    pub fn read(&mut self, input: &Input, present: &mut Present) -> Result<Box<Row>> {
        match self {
            Self::Json(objects) => objects.read(input, present),
            Self::Table(table) => {
                let mut record = Record::new(&input.rules);
                table.read(&mut record)?;
                mark(present, &record.present);
                record.take_row(&input.rules)
            }
            Self::Feed(items) => Ok(items.read(present)),
        }
    }

    /// Each name and value of the current row. A feed has none that a user need choose from.
    pub fn cells(&self) -> Vec<(String, String)> {
        match self {
            Self::Json(objects) => objects.cells(),
            Self::Table(table) => table.cells(),
            Self::Feed(_) => Vec::new(),
        }
    }
}

/// Adds one row's fields to those that other rows have had.
pub fn mark(present: &mut Present, row: &Present) {
    present.iter_mut().zip(row).for_each(|(any, this)| *any |= this);
}

fn decoded(path: &Path, input: &Input) -> io::Result<Bytes> {
    let file: Box<dyn Read + Send> =
        if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    // The buffer is small, so that the large reads that follow go past it.
    let mut file = BufReader::with_capacity(64, input.progress.counting(file));
    let is_gzip = file.fill_buf()?.starts_with(&[0x1F, 0x8B]);
    let file: Box<dyn Read + Send> =
        if is_gzip { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
    let decoded = DecodeReaderBytesBuilder::new()
        .encoding(input.flags.encoding)
        .bom_override(true)
        .strip_bom(true)
        .build(file);
    Ok(Box::new(BufReader::with_capacity(64 << 10, decoded)))
}
