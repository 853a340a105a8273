//! A row's raw values, gathered alike from every format, and their checking.

use std::borrow::Cow;

use anyhow::{Context, Result, anyhow, bail, ensure};
use newsclust::{Article, Language, Timestamp};
use xxhash_rust::xxh3::xxh3_64;

use super::InputFlags;
use super::dates::{self, DateOrder};
use super::fields::{Field, Slot};
use super::row::Row;

/// A value as its format gave it.
pub enum Value<'a> {
    Text(Cow<'a, str>),
    Number(f64),
    Numbers(Vec<f32>),
    /// Something that no field can be, such as "a list".
    Unusable(&'static str),
    Missing,
}

/// The best value that a row has offered for each field.
#[derive(Default)]
pub struct Record<'a> {
    values: [Option<(usize, Value<'a>)>; Field::COUNT],
    /// Which fields the row has a key or column for, even an empty one.
    pub present: [bool; Field::COUNT],
    /// A time of day that stands apart from its date.
    clock: Option<Cow<'a, str>>,
}

/// What the items of a feed take from it.
pub struct Feed {
    scope: u64,
    language: Option<Language>,
}

impl Feed {
    /// `identity` is what tells this feed from others, and is the same each time it is saved.
    pub fn new(identity: &str, language: Option<&str>) -> Self {
        let language = language.and_then(Language::from_tag);
        Self { scope: xxh3_64(identity.as_bytes()) >> 16, language }
    }
}

impl<'a> Record<'a> {
    pub fn offer(&mut self, Slot { field, rank }: Slot, value: Value<'a>) {
        self.present[field as usize] = true;
        let rank = match value {
            Value::Missing => return,
            Value::Text(ref text) if trim(text).is_empty() => return,
            Value::Text(text) if field == Field::Time && dates::is_time_of_day(&text) => {
                self.clock = Some(text);
                return;
            }
            Value::Unusable(_) => usize::MAX,
            _ => rank,
        };
        let best = &mut self.values[field as usize];
        if best.as_ref().is_none_or(|&(best, _)| rank < best) {
            *best = Some((rank, value));
        }
    }

    /// Adds this row's fields to those that other rows have had.
    pub fn mark(&self, present: &mut [bool; Field::COUNT]) {
        present.iter_mut().zip(self.present).for_each(|(any, this)| *any |= this);
    }

    pub fn forget_time(&mut self) {
        (self.values[Field::Time as usize], self.clock) = (None, None);
    }

    /// Checks the values. An error is the cause of a bad row.
    pub fn take_row(&mut self, feed: Option<&Feed>, flags: &InputFlags) -> Result<Box<Row>> {
        ensure!(
            self.present[Field::Title as usize] || self.present[Field::Body as usize],
            "it has no title or body (name their fields with --title-field or --body-field; if it \
             wraps a list of articles, take that out first, as with `jq .data`)"
        );
        let id = self.string(Field::Id)?;
        // A guid is often the article's address.
        let is_address = |id: &&String| id.starts_with("https://") || id.starts_with("http://");
        let language = self.text(Field::Lang)?.and_then(|tag| Language::from_tag(&tag));
        let mut row = Box::<Row>::default();
        let article = &mut row.article;
        article.title = self.string(Field::Title)?.unwrap_or_default();
        article.body = self.string(Field::Body)?.unwrap_or_default();
        article.published = self.time(flags.date_order)?;
        article.source = self.string(Field::Source)?;
        article.url = self.string(Field::Url)?.or_else(|| id.as_ref().filter(is_address).cloned());
        article.language = language.or(feed.and_then(|feed| feed.language)).or(flags.lang);
        article.embedding = self.embedding()?;
        row.event = self.string(Field::Event)?;
        row.article.id = match (id, feed) {
            (Some(guid), Some(feed)) => format!("{:012x}:{guid}", feed.scope),
            (Some(id), None) => id,
            (None, _) => derived_id(&row),
        };
        Ok(row)
    }

    #[inline]
    fn take(&mut self, field: Field) -> Option<Value<'a>> {
        self.values[field as usize].take().map(|(_, value)| value)
    }

    #[inline(always)]
    fn text(&mut self, field: Field) -> Result<Option<Cow<'a, str>>> {
        match self.take(field) {
            None | Some(Value::Missing) => Ok(None),
            Some(Value::Text(text)) => Ok(Some(text)),
            Some(Value::Number(number)) => Ok(Some(number.to_string().into())),
            Some(Value::Numbers(_)) => bail!("{} must be text, not a list", field.name()),
            Some(Value::Unusable(kind)) => bail!("{} must be text, not {kind}", field.name()),
        }
    }

    #[inline(always)]
    fn string(&mut self, field: Field) -> Result<Option<String>> {
        Ok(self.text(field)?.map(|text| match trim(&text) {
            trimmed if trimmed.len() < text.len() => trimmed.to_owned(),
            _ => text.into_owned(),
        }))
    }

    fn time(&mut self, order: Option<DateOrder>) -> Result<Option<Timestamp>> {
        if let Some((_, Value::Number(number))) = self.values[Field::Time as usize] {
            return dates::from_number(number).map(Some);
        }
        match (self.text(Field::Time)?, self.clock.take()) {
            (None, None) => Ok(None),
            (None, Some(clock)) => bail!("the time {clock:?} has no date (see --time-field)"),
            (Some(date), Some(clock)) if !date.contains(':') => {
                dates::parse(&format!("{} {}", date.trim(), clock.trim()), order)
            }
            (Some(date), _) => dates::parse(date.trim(), order),
        }
    }

    fn embedding(&mut self) -> Result<Option<Vec<f32>>> {
        const RULE: &str = "embedding must be a list of numbers";
        match self.take(Field::Embedding) {
            None => Ok(None),
            Some(Value::Numbers(numbers)) => Ok(Some(numbers)),
            // A table's cell: `[0.1, 0.2]`, or numpy's `[0.1 0.2]`.
            Some(Value::Text(text)) => text
                .split(|c: char| c.is_whitespace() || "[],".contains(c))
                .filter(|number| !number.is_empty())
                .map(|number| number.parse().with_context(|| format!("{RULE}, got {number:?}")))
                .collect::<Result<_>>()
                .map(Some),
            Some(_) => Err(anyhow!(RULE)),
        }
    }
}

/// `str::trim`, without decoding the ends of a text that plainly has no space there.
#[inline]
fn trim(text: &str) -> &str {
    let ends = text.as_bytes().first().zip(text.as_bytes().last());
    let is_bare = ends.is_some_and(|(a, z)| a.is_ascii_graphic() & z.is_ascii_graphic());
    if is_bare { text } else { text.trim() }
}

/// An id that depends only on the article, so that it is the same in every run.
fn derived_id(row: &Row) -> String {
    let hash = |text: &Option<String>| xxh3_64(text.as_deref().unwrap_or("").as_bytes());
    let Article { source, url, published, .. } = &row.article;
    let time = published.map_or(0, |time| time.unix_seconds().cast_unsigned());
    let parts = [row.text_hash(), hash(source), hash(url), time].map(u64::to_le_bytes);
    format!("{:016x}", xxh3_64(parts.as_flattened()))
}
