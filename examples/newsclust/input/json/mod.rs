//! JSON in all its layouts: finding the articles, one after another.

mod flat;
mod object;
pub mod search;
mod values;
mod wrapper;

use std::collections::VecDeque;

use anyhow::{Result, bail};
use memchr::memchr_iter;
use serde::de::IgnoredAny;
use serde_json::Value as Json;

use super::feed::{self, Items};
use super::file::{Present, mark};
use super::place::Position;
use super::{Bytes, Input, text};
use crate::intake::{Keys, Record, Row, quoted};
use values::Values;

/// The JSON objects of one file, not yet parsed.
pub struct Objects {
    values: Values,
    keys: Keys,
    /// Whether every row so far has suited the [`flat`] path. If one has not, the next hardly will.
    is_flat: bool,
    buffer: String,
    /// Whether the first value held a list of articles, as the others then may.
    has_wrappers: bool,
    /// The articles that are left of the last value, if it held a list.
    inner: VecDeque<(usize, String)>,
    /// The current row, if it is one of those.
    current: Option<String>,
    /// The line of the value that was read on opening, until [`advance`](Self::advance) gives it.
    first: Option<usize>,
    rows: usize,
}

pub enum Opened {
    Objects(Box<Objects>),
    Feed(Items),
}

impl Objects {
    /// Reads no further than the first line of JSON Lines, which may be a live stream.
    pub fn open(bytes: Bytes, extension: &str, input: &Input) -> Result<Opened> {
        let mut values = Values::new(bytes, matches!(extension, "jsonl" | "ndjson"))?;
        let first = values.advance()?;
        values.mend();
        let json = text(values.current()).unwrap_or_default();
        if let Some(items) = feed::read_json(json, input) {
            return Ok(Opened::Feed(items));
        }
        let mut objects = Self {
            values,
            keys: Keys::default(),
            is_flat: true,
            buffer: String::new(),
            has_wrappers: false,
            inner: VecDeque::new(),
            current: None,
            first,
            rows: 0,
        };
        objects.has_wrappers = first.is_some_and(|line| objects.unwrap(line, input));
        if objects.has_wrappers {
            objects.first = None;
        } else if first.is_some() && extension == "json" && objects.values.is_whole_file()? {
            objects.check_lone_value(input)?;
        }
        Ok(Opened::Objects(Box::new(objects)))
    }

    /// A file that is one value, and no article, is most likely a server's error message.
    fn check_lone_value(&self, input: &Input) -> Result<()> {
        let json = text(self.values.current())?;
        if let Err(error) = serde_json::from_str::<IgnoredAny>(json) {
            bail!("invalid JSON: {error}");
        }
        let is_search = input.reads_searches && search::is_one(json);
        if !is_search && !wrapper::is_article(json, input) {
            bail!(
                "it has no title or body, nor a list of articles (name their fields with \
                 --title-field or --body-field); it starts {}",
                quoted(json)
            );
        }
        Ok(())
    }

    /// Moves to the next object, and says where it is.
    pub fn advance(&mut self, input: &Input) -> Result<Option<Position>> {
        self.rows += 1;
        self.current = None;
        let line = loop {
            if let Some(line) = self.first.take() {
                break line;
            }
            if let Some((line, json)) = self.inner.pop_front() {
                self.current = Some(json);
                break line;
            }
            let Some(line) = self.values.advance()? else { return Ok(None) };
            if !(self.has_wrappers && self.unwrap(line, input)) {
                break line;
            }
        };
        let is_line = self.values.is_lines() && self.current.is_none();
        Ok(Some(Position { line, item: if is_line { 0 } else { self.rows } }))
    }

    /// If the value that starts on this line holds a list of articles, queues them.
    fn unwrap(&mut self, mut line: usize, input: &Input) -> bool {
        self.values.mend();
        let json = text(self.values.current()).unwrap_or_default();
        let Some(articles) = wrapper::articles(json, input) else { return false };
        let mut counted = 0;
        for article in articles {
            // One that was put together from columns stands nowhere in the text.
            let start = article.as_ptr().addr().wrapping_sub(json.as_ptr().addr());
            if let Some(passed) = json.as_bytes().get(counted..start) {
                (line, counted) = (line + memchr_iter(b'\n', passed).count(), start);
            }
            self.inner.push_back((line, article.into_owned()));
        }
        true
    }

    /// The text of the object that [`advance`](Self::advance) moved to.
    pub fn current(&self) -> Result<&str> {
        self.current.as_deref().map_or_else(|| text(self.values.current()), Ok)
    }

    pub fn read(&mut self, input: &Input, present: &mut Present) -> Result<Box<Row>> {
        let json = self.current.as_deref().map_or_else(|| text(self.values.current()), Ok)?;
        let mut record = Record::new(&input.rules);
        if self.is_flat {
            if self.keys.read_flat(json, &input.names, &mut record, &mut self.buffer).is_none() {
                self.is_flat = false;
                return self.read(input, present);
            }
        } else if let Err(error) = self.keys.read(json, &input.names, &mut record) {
            return if self.values.mend() { self.read(input, present) } else { Err(error) };
        }
        mark(present, &record.present);
        record.take_row(&input.rules)
    }

    /// The path and text of each value in the current object.
    pub fn cells(&self) -> Vec<(String, String)> {
        fn list(path: String, json: Json, cells: &mut Vec<(String, String)>) {
            match json {
                Json::String(text) => cells.push((path, text)),
                Json::Number(number) => cells.push((path, number.to_string())),
                Json::Object(entries) => entries.into_iter().for_each(|(key, value)| {
                    list(if path.is_empty() { key } else { format!("{path}.{key}") }, value, cells);
                }),
                _ => {}
            }
        }
        let mut cells = Vec::new();
        let json = self.current().ok().and_then(|json| serde_json::from_str(json).ok());
        list(String::new(), json.unwrap_or_default(), &mut cells);
        cells
    }
}
