//! From Python's lists, dicts and data frames to the rows of `intake`.

mod dict;
mod options;
mod value;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyMapping, PyString};

pub use self::options::{Reading, language};
pub use self::value::{Id, Time};
use crate::errors::{bad_row, bad_type, bad_value};
use crate::intake::{Field, Keys, Record, Row, Slot, Value};

/// A string with more characters than any headline has is an article's body.
const LONGEST_HEADLINE: usize = 300;

/// Boxed, as `intake` makes them.
pub type Rows = Vec<Box<Row>>;

impl Reading {
    /// One row for each article, in input order.
    pub fn rows(
        &self,
        articles: &Bound<'_, PyAny>,
        embeddings: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Rows> {
        let frames = articles.py().import("newsclust._frames")?;
        let mut rows = match frames.call_method1("column_names", (articles,))?.extract()? {
            Some(names) => self.frame_rows(articles, names, &frames)?,
            None => self.list_rows(articles)?,
        };
        if let Some(embeddings) = embeddings {
            attach(&frames.call_method1("matrix_rows", (embeddings,))?, &mut rows)?;
        }
        Ok(rows)
    }

    pub fn row(
        &self,
        article: &Bound<'_, PyAny>,
        embedding: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Box<Row>> {
        let mut seen = [false; Field::COUNT];
        let mut row = self.item_row(0, article, &mut Keys::default(), &mut seen)?;
        if let Some(embedding) = embedding {
            set_embedding(0, embedding, &mut row)?;
        }
        Ok(row)
    }

    fn list_rows(&self, articles: &Bound<'_, PyAny>) -> PyResult<Rows> {
        let refusal =
            || bad_type("articles must be a list of str or dict, or a DataFrame", articles);
        let is_one_value = articles.is_instance_of::<PyString>()
            || articles.is_instance_of::<PyBytes>()
            || articles.cast::<PyMapping>().is_ok();
        if is_one_value {
            return Err(refusal());
        }
        let (mut rows, mut keys, mut seen) = (Rows::new(), Keys::default(), [false; Field::COUNT]);
        for item in articles.try_iter().map_err(|_| refusal())? {
            articles.py().check_signals()?;
            rows.push(self.item_row(rows.len(), &item?, &mut keys, &mut seen)?);
        }
        if !rows.is_empty() {
            self.check_chosen(seen)?;
        }
        Ok(rows)
    }

    fn item_row(
        &self,
        position: usize,
        item: &Bound<'_, PyAny>,
        keys: &mut Keys,
        seen: &mut [bool; Field::COUNT],
    ) -> PyResult<Box<Row>> {
        let mut record = Record::new(&self.rules);
        if !keys.read_row(item, &self.names, &mut record)? {
            let (field, text) = match value::of(item, Field::Title)? {
                Value::Text(text) if text.chars().nth(LONGEST_HEADLINE).is_some() => {
                    (Field::Body, Value::Text(text))
                }
                text @ (Value::Text(_) | Value::Missing) => (Field::Title, text),
                _ => return Err(bad_type(format!("row {position} must be a str or a dict"), item)),
            };
            record.offer(Slot { field, rank: 0, was_read: true }, text);
        }
        self.finish(&mut record, seen).map_err(|cause| bad_row(position, cause))
    }

    /// `seen` gathers the fields that any row has.
    fn finish(
        &self,
        record: &mut Record<'_>,
        seen: &mut [bool; Field::COUNT],
    ) -> anyhow::Result<Box<Row>> {
        seen.iter_mut().zip(record.present).for_each(|(seen, is_present)| *seen |= is_present);
        if self.is_search {
            record.forget_time();
            // A result may be no more than a link.
            record.present[Field::Title as usize] |= record.present[Field::Url as usize];
        }
        record.take_row(&self.rules)
    }

    fn frame_rows(
        &self,
        frame: &Bound<'_, PyAny>,
        names: Vec<String>,
        frames: &Bound<'_, PyModule>,
    ) -> PyResult<Rows> {
        let (mut columns, mut seen) = (Vec::new(), [false; Field::COUNT]);
        for (position, name) in names.iter().enumerate() {
            let keys = Keys::column(name, &self.names);
            if keys.is_useful() {
                let values = frames.call_method1("column_values", (frame, position))?;
                columns.push((keys, values.try_iter()?));
            }
        }
        let mut rows = Rows::new();
        for position in 0..frame.len()? {
            frame.py().check_signals()?;
            let mut record = Record::new(&self.rules);
            for (keys, values) in &mut columns {
                if let Some(value) = values.next() {
                    keys.read(&value?, &self.names, &mut record, 0)?;
                }
            }
            rows.push(self.finish(&mut record, &mut seen).map_err(
                |cause| match record.has_text() {
                    true => bad_row(position, cause),
                    false => bad_row(position, format!("{cause}; the columns are {names:?}")),
                },
            )?);
        }
        if !rows.is_empty() {
            self.check_chosen(seen)?;
        }
        Ok(rows)
    }

    /// A name that no row has is a typing error, which would otherwise pass unseen.
    fn check_chosen(&self, seen: [bool; Field::COUNT]) -> PyResult<()> {
        let missing = self.names.chosen().iter().find(|(field, _)| !seen[*field as usize]);
        missing.map_or(Ok(()), |(field, name)| {
            Err(bad_value(format!("{}_field is {name:?}, which no article has", field.name())))
        })
    }
}

fn attach(embeddings: &Bound<'_, PyAny>, rows: &mut Rows) -> PyResult<()> {
    let (given, needed) = (embeddings.len()?, rows.len());
    if given != needed {
        return Err(bad_value(format!("there are {given} embeddings for {needed} articles")));
    }
    for (position, (embedding, row)) in embeddings.try_iter()?.zip(rows).enumerate() {
        embeddings.py().check_signals()?;
        set_embedding(position, &embedding?, row)?;
    }
    Ok(())
}

fn set_embedding(position: usize, embedding: &Bound<'_, PyAny>, row: &mut Row) -> PyResult<()> {
    row.article.embedding = match value::of(embedding, Field::Embedding)? {
        Value::Numbers(numbers) => Some(numbers),
        Value::Missing => None,
        _ => return Err(bad_row(position, "embedding must be a list of numbers")),
    };
    Ok(())
}
