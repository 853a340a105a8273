//! A row's raw values, gathered alike from every format, and their checking.

use std::borrow::Cow;

use anyhow::{Context, Result, anyhow, bail, ensure};
use newsclust::{Article, Language, Timestamp};

use super::row::{content_hash, split_address};
use super::{Field, Row, Rules, Slot, dates, is_address, quoted};

/// A value as its format gave it.
#[derive(Clone)]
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
    values: [Option<(u16, Value<'a>)>; Field::COUNT],
    /// Which fields the row has a key or column for, even an empty one.
    pub present: [bool; Field::COUNT],
    /// A time of day that stands apart from its date.
    clock: Option<Cow<'a, str>>,
    /// The values for [`Row::former`].
    former: Option<Box<Self>>,
}

impl<'a> Record<'a> {
    pub fn new(rules: &Rules) -> Self {
        Self { former: rules.is_continued.then(Box::default), ..Self::default() }
    }

    #[inline]
    pub fn offer(&mut self, slot: Slot, value: Value<'a>) {
        if slot.was_read && self.former.is_some() {
            self.offer_former(slot, value.clone());
        }
        let value = match value {
            Value::Text(text) if is_placeholder(slot.field, trim(&text)) => Value::Missing,
            // Many files have a key such as `domain` that means something else.
            Value::Unusable(_) if !slot.was_read => Value::Missing,
            value => value,
        };
        self.keep_best(slot, value);
    }

    /// Offers a value for [`Row::former`] alone.
    pub fn offer_former(&mut self, slot: Slot, value: Value<'a>) {
        if let Some(former) = &mut self.former {
            former.keep_best(slot, value);
        }
    }

    #[inline(always)]
    fn keep_best(&mut self, Slot { field, rank, .. }: Slot, value: Value<'a>) {
        self.present[field as usize] = true;
        let rank = match value {
            Value::Missing => return,
            Value::Text(ref text) if trim(text).is_empty() => return,
            Value::Text(text) if field == Field::Time && dates::is_time_of_day(&text) => {
                self.clock = Some(text);
                return;
            }
            Value::Unusable(_) => u16::MAX,
            _ => rank,
        };
        let best = &mut self.values[field as usize];
        if best.as_ref().is_none_or(|&(best, _)| rank < best) {
            *best = Some((rank, value));
        }
    }

    pub fn has_text(&self) -> bool {
        self.present[Field::Title as usize] || self.present[Field::Body as usize]
    }

    pub fn forget_time(&mut self) {
        (self.values[Field::Time as usize], self.clock) = (None, None);
    }

    /// Checks the values. An error is the cause of a bad row.
    pub fn take_row(&mut self, rules: &Rules) -> Result<Box<Row>> {
        ensure!(
            self.has_text(),
            "it has no title or body (name their fields with {} or {})",
            (rules.option)("title-field"),
            (rules.option)("body-field"),
        );
        let mut row = Box::<Row>::default();
        row.article.published = self.time(rules, dates::parse)?;
        self.fill(&mut row, rules)?;
        row.finish(rules.language);
        Ok(row)
    }

    /// As [`take_row`](Self::take_row), for an item of a feed, which the user cannot mend. A value
    /// that cannot be used is left out, and the first such fault is returned beside the row.
    ///
    /// The row's id is the item's own, or empty. Call [`Row::finish`] once it is final.
    pub fn take_item(&mut self, rules: &Rules) -> (Box<Row>, Option<anyhow::Error>) {
        for (value, index) in self.values.iter_mut().zip(0..) {
            let is_embedding = index == Field::Embedding as usize;
            value.take_if(|(_, value)| match value {
                Value::Numbers(_) => !is_embedding,
                Value::Text(_) | Value::Number(_) => is_embedding,
                Value::Unusable(_) | Value::Missing => true,
            });
        }
        let mut row = Box::new(Row { is_feed_item: true, ..Row::default() });
        let dated = self.time(rules, dates::parse).map(|time| row.article.published = time);
        let filled = self.fill(&mut row, rules);
        (row, dated.and(filled).err())
    }

    /// Takes all but the time.
    fn fill(&mut self, row: &mut Row, rules: &Rules) -> Result<()> {
        let article = &mut row.article;
        self.take_texts(article)?;
        let kept = without_cut_mark(&article.body).len();
        article.body.truncate(kept);
        // trafilatura gives the article's address as its source.
        if let Some(address) = article.source.take_if(|source| is_address(source))
            && let Some((host, path)) = split_address(&address)
        {
            article.source = Some(host.to_owned());
            if article.url.is_none() && path.len() > 1 {
                article.url = Some(address);
            }
        }
        if rules.derives_ids {
            article.id.clear();
        }
        article.embedding = self.embedding()?;
        row.event = self.string(Field::Event)?;
        row.former = self.former.take().and_then(|mut former| {
            let published = former.time(rules, dates::parse_unchecked).ok().flatten();
            let mut article = Box::<Article>::default();
            (article.published, article.embedding) = (published, row.article.embedding.clone());
            // That release read a language's tag, but not its name.
            let is_name =
                |text: &str| text.split(['-', '_']).next().is_some_and(|it| it.trim().len() > 3);
            former.values[Field::Lang as usize]
                .take_if(|(_, value)| matches!(value, Value::Text(text) if is_name(text)));
            former.take_texts(&mut article).ok()?;
            Some(article).filter(|_| !rules.derives_ids)
        });
        Ok(())
    }

    #[inline]
    fn take_texts(&mut self, article: &mut Article) -> Result<()> {
        article.id = self.string(Field::Id)?.unwrap_or_default();
        article.title = self.string(Field::Title)?.unwrap_or_default();
        article.body = self.string(Field::Body)?.unwrap_or_default();
        article.source = self.string(Field::Source)?;
        // A guid is often the article's address.
        let own_address = || is_address(&article.id).then(|| article.id.clone());
        article.url = self.string(Field::Url)?.or_else(own_address);
        article.language = self.text(Field::Lang)?.and_then(|tag| Language::from_tag(&tag));
        Ok(())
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

    fn time(
        &mut self,
        rules: &Rules,
        parse: fn(&str, &Rules) -> Result<Option<Timestamp>>,
    ) -> Result<Option<Timestamp>> {
        if let Some((_, Value::Number(number))) = self.values[Field::Time as usize]
            && let Some(time) = dates::plain_unix_seconds(number)
        {
            return Ok(Some(time));
        }
        match (self.text(Field::Time)?, self.clock.take()) {
            (None, None) => Ok(None),
            (None, Some(clock)) => {
                let option = (rules.option)("time-field");
                bail!("the time {} has no date (see {option})", quoted(&clock))
            }
            (Some(date), Some(clock))
                if !date.contains(':') && dates::parse(trim(&date), rules).ok() != Some(None) =>
            {
                parse(&format!("{} {}", date.trim(), clock.trim()), rules)
            }
            (Some(date), _) => parse(trim(&date), rules),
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
                .map(|it| it.parse().with_context(|| format!("{RULE}, got {}", quoted(it))))
                .collect::<Result<_>>()
                .map(Some),
            Some(_) => Err(anyhow!(RULE)),
        }
    }
}

impl Row {
    /// Gives a row the language and the id that it lacks. That id depends only on the article, and
    /// so is the same in every run.
    pub fn finish(&mut self, language: Option<Language>) {
        for article in std::iter::once(&mut self.article).chain(self.former.as_deref_mut()) {
            article.language = article.language.or(language);
            if article.id.is_empty() {
                article.id = format!("{:016x}", content_hash(article));
            }
        }
        self.former.take_if(|former| **former == self.article);
    }
}

/// Whether this is what a data frame, a database or a news API writes where it has no value.
#[inline]
fn is_placeholder(field: Field, text: &str) -> bool {
    match text {
        _ if field == Field::Event => false,
        "NA" | "<NA>" | "NaN" | "nan" | "NULL" | "\\N" | "[Removed]" => true,
        "None" | "null" | "N/A" | "n/a" | "#N/A" | "NaT" => field != Field::Title,
        _ => text.starts_with("ONLY AVAILABLE IN ") && text.ends_with(" PLANS"),
    }
}

/// A body without the "… [+3120 chars]" that a news API puts where it cuts one short.
fn without_cut_mark(body: &str) -> &str {
    let cut = body.strip_suffix(" chars]").and_then(|rest| {
        let rest = rest.trim_end_matches(|c: char| c.is_ascii_digit());
        rest.strip_suffix("[+").or(rest.strip_suffix('['))
    });
    cut.map_or(body, str::trim_end)
}

/// `str::trim`, without decoding the ends of a text that plainly has no space there.
#[inline]
fn trim(text: &str) -> &str {
    let ends = text.as_bytes().first().zip(text.as_bytes().last());
    let is_bare = ends.is_none_or(|(a, z)| a.is_ascii_graphic() & z.is_ascii_graphic());
    if is_bare { text } else { text.trim() }
}
