//! Objects that hold many articles: an API's answer, an export, or a data frame by columns.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::search;
use crate::input::Input;
use crate::intake::{Key, Keys, Record};

/// The usual keys for a list of articles, the preferred first. Only these may hold an empty one.
const LISTS: [&str; 10] = [
    "articles", "items", "entries", "results", "hits", "stories", "data", "docs", "records", "rows",
];
/// The keys of a feed's list. Any other object that has a title is itself an article.
const FEED_LISTS: [&str; 2] = ["items", "entries"];
/// How many objects may lie around a list, as two do in `{"hits": {"hits": [...]}}`.
const DEPTH: usize = 3;

/// Each article as an object, or `None` if this is no object that holds articles.
pub fn articles<'a>(json: &'a str, input: &Input) -> Option<Vec<Cow<'a, str>>> {
    let entries = entries(json)?;
    if input.reads_searches && search::is_one(json) {
        return None;
    }
    if let Some(rows) = by_columns(&entries, input).or_else(|| split(&entries)) {
        return Some(rows.into_iter().map(Cow::Owned).collect());
    }
    let holds_articles = |list: &Vec<&str>| list.iter().take(3).any(|it| is_article(it, input));
    let list = if is_article(json, input) {
        let lists = entries.iter().filter(|(key, _)| FEED_LISTS.contains(&key.as_str()));
        lists.filter_map(|(_, value)| items(value)).find(holds_articles)
    } else {
        // pandas with `orient="index"` gives each row under its label.
        let labelled = || Some(entries.iter().map(|&(_, value)| value).collect::<Vec<_>>());
        let is_table = |rows: &Vec<&str>| rows.iter().all(|row| is_article(row, input));
        find_list(&entries, DEPTH, &holds_articles)
            .or_else(|| labelled().filter(|rows| !rows.is_empty() && is_table(rows)))
            // Its rows will say that their title's field must be named.
            .or_else(|| find_usual_list(&entries, DEPTH))
    };
    Some(list?.into_iter().map(Cow::Borrowed).collect())
}

pub fn is_article(json: &str, input: &Input) -> bool {
    let mut record = Record::default();
    Keys::default().read(json, &input.names, &mut record).is_ok() && record.has_text()
}

/// The first list that is wanted, under a usual key or else under any.
fn find_list<'a>(
    object: &[(String, &'a str)],
    depth: usize,
    is_wanted: &dyn Fn(&Vec<&str>) -> bool,
) -> Option<Vec<&'a str>> {
    let mut object = Vec::from_iter(object);
    object.sort_by_key(|(key, _)| LISTS.iter().position(|it| it == key).unwrap_or(usize::MAX));
    object.into_iter().find_map(|(_, value)| {
        let deeper = || find_list(&entries(value).filter(|_| depth > 1)?, depth - 1, is_wanted);
        items(value).filter(is_wanted).or_else(deeper)
    })
}

fn find_usual_list<'a>(object: &[(String, &'a str)], depth: usize) -> Option<Vec<&'a str>> {
    object.iter().filter(|(key, _)| LISTS.contains(&key.as_str())).find_map(|(_, value)| {
        items(value).or_else(|| find_usual_list(&entries(value).filter(|_| depth > 1)?, depth - 1))
    })
}

/// `{"title": {"0": "a", "1": "b"}}`, as pandas writes by default, or `{"title": ["a", "b"]}`.
fn by_columns(columns: &[(String, &str)], input: &Input) -> Option<Vec<String>> {
    let is_text_column = |(name, cells): &(String, &str)| {
        let key = input.names.key(&Key::default(), name);
        // `{"rendered": "a"}` is one title, and so is meant to be `["a"]`.
        let is_label = |(label, _): &(String, _)| input.names.key(&key, label).slot.is_none();
        key.slot.is_some_and(|slot| slot.field.is_text())
            && (entries(cells).is_some_and(|cells| cells.iter().all(is_label))
                || items(cells).is_some_and(|cells| cells.len() > 1))
    };
    if !columns.iter().any(is_text_column) {
        return None;
    }
    let (mut rows, mut positions) = (Vec::<Vec<_>>::new(), HashMap::new());
    for (name, cells) in columns {
        let numbered = || Some((0..).map(|at: usize| at.to_string()).zip(items(cells)?).collect());
        for (label, cell) in entries(cells).or_else(numbered)? {
            let position = *positions.entry(label).or_insert(rows.len());
            rows.resize_with(rows.len().max(position + 1), Vec::new);
            rows[position].push((name.as_str(), cell));
        }
    }
    Some(rows.into_iter().map(object).collect())
}

/// `{"columns": ["title"], "data": [["a"], ["b"]]}`, as pandas writes with `orient="split"`.
fn split(entries: &[(String, &str)]) -> Option<Vec<String>> {
    let value = |name| entries.iter().find(|(key, _)| key == name).map(|&(_, value)| value);
    let names: Vec<String> = serde_json::from_str(value("columns")?).ok()?;
    let row = |cells| Some(object(names.iter().map(String::as_str).zip(items(cells)?)));
    items(value("data")?)?.into_iter().map(row).collect()
}

fn object<'a>(cells: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let cell = |(name, value)| format!("{}:{value}", serde_json::Value::from(name));
    format!("{{{}}}", Vec::from_iter(cells.into_iter().map(cell)).join(","))
}

fn items(json: &str) -> Option<Vec<&str>> {
    Some(
        serde_json::from_str::<Vec<&RawValue>>(json).ok()?.into_iter().map(RawValue::get).collect(),
    )
}

/// An object's keys and unparsed values, in their order.
fn entries(json: &str) -> Option<Vec<(String, &str)>> {
    serde_json::from_str::<Entries<'_>>(json).ok().map(|entries| entries.0)
}

struct Entries<'a>(Vec<(String, &'a str)>);

impl<'a> Deserialize<'a> for Entries<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Entries<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry::<String, &RawValue>()? {
            self.0.push((key, value.get()));
        }
        Ok(self)
    }
}
