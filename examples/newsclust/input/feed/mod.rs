//! Saved feeds. They are other people's files, so a fault in one costs as little as it can.

mod items;
mod xml;

use std::collections::{HashMap, HashSet};
use std::io::Read;

use anyhow::{Result, ensure};
use newsclust::Language;
use serde::Deserialize;
use serde_json::Value as Json;
use serde_json::value::RawValue;
use xxhash_rust::xxh3::xxh3_64;

use super::file::{Present, mark};
use super::place::Position;
use super::{Bytes, Input, MAX_VALUE_BYTES};
use crate::intake::{Keys, Record, Row};

/// What a feed says about itself.
#[derive(Default)]
struct Channel {
    title: String,
    /// The address of the feed itself.
    address: Option<String>,
    /// The address of its site, or else an Atom feed's id.
    site: String,
    language: Option<Language>,
}

/// The rows of one feed.
#[derive(Default)]
pub struct Items {
    rows: Vec<Row>,
    read: usize,
    present: Present,
    /// How many items have a value that cannot be used, and the first cause.
    faults: Option<(usize, anyhow::Error)>,
    is_misencoded: bool,
    /// Why the feed ends early, if it does.
    pub break_off: Option<anyhow::Error>,
}

impl Items {
    pub fn advance(&mut self) -> Option<Position> {
        self.read += 1;
        (self.read <= self.rows.len()).then_some(Position { line: 0, item: self.read })
    }

    pub fn read(&mut self, present: &mut Present) -> Box<Row> {
        mark(present, &self.present);
        Box::new(std::mem::take(&mut self.rows[self.read - 1]))
    }

    pub fn has_unread_dates(&self) -> bool {
        self.faults.is_some()
    }

    /// At most one of each kind, however many items it concerns.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let undated = self.faults.as_ref().map(|(count, cause)| {
            // The user cannot write the date in another way, so that advice is left out.
            let cause = cause.to_string();
            let cause = cause.split("; write it").next().unwrap_or_default();
            format!("items kept undated: {count} of {} ({cause})", self.rows.len())
        });
        const MISENCODED: &str = "it is not in the encoding that it declares, so some letters are \
                                  lost (name the right one, as in --encoding windows-1252)";
        undated.into_iter().chain(self.is_misencoded.then(|| MISENCODED.to_owned()))
    }

    fn push(&mut self, record: &mut Record<'_>, input: &Input) -> &mut Row {
        let (row, fault) = record.take_item(&input.rules);
        if let Some(cause) = fault {
            self.faults.get_or_insert((0, cause)).0 += 1;
        }
        let position = self.rows.len();
        self.rows.push(*row);
        &mut self.rows[position]
    }

    /// Gives each item its language and its id.
    ///
    /// The id is the item's guid, or else its link and date, after a hash of the feed's address or its
    /// site's. The feed's title has no part in it, since some titles change with every save.
    fn name(&mut self, channel: &Channel, input: &Input) {
        let scoped = |feed: &str, id: &str| format!("{:012x}:{id}", xxh3_64(feed.as_bytes()) >> 16);
        let feed = channel.address.as_ref().unwrap_or(&channel.site);
        let former_feed = channel.address.clone().unwrap_or(channel.site.clone() + &channel.title);
        for row in &mut self.rows {
            let article = &mut row.article;
            // A daily page may have a new article under one link each day.
            let dated = |url: &String| match article.published {
                Some(time) => format!("{url}@{}", time.unix_seconds()),
                None => url.clone(),
            };
            let own = Some(article.id.clone()).filter(|id| !id.is_empty());
            let id = own.or_else(|| article.url.as_ref().map(dated));
            if let Some(id) = id.filter(|_| !input.rules.derives_ids) {
                article.id = scoped(feed, &id);
            }
            if let Some(former) = row.former.as_mut().filter(|former| !former.id.is_empty()) {
                former.id = scoped(&former_feed, &former.id);
            }
            row.finish(channel.language.or(input.rules.language));
        }
        let (mut firsts, mut shared) = (HashMap::new(), HashSet::new());
        for (position, row) in self.rows.iter().enumerate() {
            let first = *firsts.entry(&row.article.id).or_insert(position);
            if first != position && !are_versions(&self.rows[first], row) {
                shared.insert(row.article.id.clone());
            }
        }
        self.rows.iter_mut().for_each(|row| row.shares_id = shared.contains(&row.article.id));
    }
}

/// Whether two items that one save of a feed gives under one id are one article.
///
/// Some feeds put one guid and one link on every item, so only the text can tell. A title must hold
/// all of the other, or half of it if the feed says that one of the two was revised later.
fn are_versions(a: &Row, b: &Row) -> bool {
    const FEWEST_WORDS: usize = 4;
    let words = |row: &Row| -> HashSet<String> {
        let words = row.article.title.split(|c: char| !c.is_alphanumeric());
        words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
    };
    let (ours, theirs) = (words(a), words(b));
    let (shared, fewer) = (ours.intersection(&theirs).count(), ours.len().min(theirs.len()));
    let is_revised = a.revised != b.revised;
    let is_same_time = a.article.published == b.article.published;
    (a.text_hash() == b.text_hash() && is_same_time)
        || (shared >= FEWEST_WORDS && shared == fewer && (ours != theirs || is_same_time))
        || (is_revised && (ours == theirs || (shared + 1 >= FEWEST_WORDS && 2 * shared >= fewer)))
}

/// Reads RSS or Atom.
pub fn read_xml(bytes: Bytes, input: &Input) -> Result<Items> {
    let mut file = Vec::new();
    bytes.take(MAX_VALUE_BYTES as u64 + 1).read_to_end(&mut file)?;
    let limit = MAX_VALUE_BYTES >> 20;
    ensure!(file.len() <= MAX_VALUE_BYTES, "it is longer than the limit of {limit} MB for a feed");
    let (text, is_misencoded) = xml::decode(&file, input.flags.encoding.is_some());
    let (channel, mut items) = items::read(&text, input)?;
    items.is_misencoded = is_misencoded;
    items.name(&channel, input);
    Ok(items)
}

/// Reads a JSON Feed, if that is what this is.
pub fn read_json(json: &str, input: &Input) -> Option<Items> {
    #[derive(Deserialize)]
    struct JsonFeed<'a> {
        version: String,
        #[serde(default)]
        title: Json,
        #[serde(default)]
        home_page_url: Json,
        #[serde(default)]
        feed_url: Json,
        #[serde(default)]
        language: Json,
        #[serde(borrow)]
        items: Vec<&'a RawValue>,
    }
    let feed = serde_json::from_str::<JsonFeed<'_>>(json).ok();
    let feed = feed.filter(|feed| feed.version.contains("jsonfeed.org"))?;
    let (mut items, mut keys) = (Items::default(), Keys::default());
    for item in feed.items.iter().filter(|item| item.get().starts_with('{')) {
        let mut record = Record::new(&input.rules);
        // If a value cannot be read, the item keeps those before it.
        keys.read(item.get(), &input.names, &mut record).ok();
        mark(&mut items.present, &record.present);
        items.push(&mut record, input);
    }
    let text = |value: &Json| value.as_str().map(str::to_owned);
    let channel = Channel {
        title: text(&feed.title).unwrap_or_default(),
        address: text(&feed.feed_url),
        site: text(&feed.home_page_url).unwrap_or_default(),
        language: feed.language.as_str().and_then(Language::from_tag),
    };
    items.name(&channel, input);
    Some(items)
}
