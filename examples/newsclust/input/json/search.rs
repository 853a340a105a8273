//! A JSON object that holds a whole search: `{"query": ..., "results": [...]}`.

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::input::Input;
use crate::input::file::{Present, mark};
use crate::intake::{Field, Keys, Record, Row};

#[derive(Deserialize)]
struct Search<'a> {
    #[serde(borrow)]
    query: Option<&'a RawValue>,
    #[serde(borrow)]
    results: &'a RawValue,
}

pub fn is_one(json: &str) -> bool {
    serde_json::from_str::<Search<'_>>(json).is_ok()
}

/// The query and its results, or `None` if the object is not a search.
///
/// Results are read as articles are, and mark their fields as `present`.
pub fn read(
    json: &str,
    input: &Input,
    present: &mut Present,
) -> Option<Result<(String, Vec<Row>)>> {
    let search = serde_json::from_str::<Search<'_>>(json).ok()?;
    let mut keys = Keys::default();
    let mut row = |result: &RawValue| {
        let mut record = Record::default();
        keys.read(result.get(), &input.names, &mut record)?;
        mark(present, &record.present);
        // A result may be no more than a link, and its date ("3 days ago") is not used.
        record.present[Field::Title as usize] = true;
        record.forget_time();
        record.take_row(&input.rules).map(|row| *row)
    };
    let mut read = || {
        let query = search.query.map(|query| serde_json::from_str(query.get())).transpose();
        let query = query.ok().context("query must be text")?.unwrap_or_default();
        let results = serde_json::from_str::<Vec<&RawValue>>(search.results.get());
        let results = results.ok().context("results must be a list")?.into_iter().zip(1..);
        let rows = results.map(|(result, n)| row(result).with_context(|| format!("result {n}")));
        Ok((query, rows.collect::<Result<_>>()?))
    };
    Some(read())
}
