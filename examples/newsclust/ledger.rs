//! The input's articles and the story of each, kept so that rows are answered in input order.

use std::hash::BuildHasher;

use anyhow::Result;
use hashbrown::{DefaultHashBuilder, HashTable};
use newsclust::Timestamp;
use newsclust::text::plain_title;
use newsclust::tracker::StoryArticle;

use crate::input::{Input, Place};
use crate::intake::{Repeats, Row};
use crate::view::Names;

/// What is kept of an article.
#[derive(Default)]
pub struct Entry {
    pub id: Box<str>,
    /// Empty unless the output shows each row's own title.
    pub title: Box<str>,
    /// Empty unless the output is a page.
    pub names: Names,
    pub event: Option<Box<str>>,
    /// `None` if the article was set aside.
    pub story: Option<u64>,
    /// `None` if the method has no storylines.
    pub storyline: Option<u64>,
    /// Whether this run added it, and the state did not have it.
    pub is_new: bool,
    pub copy_of: Option<Box<str>>,
    pub junk_body: bool,
    pub time: Option<Timestamp>,
    pub source: Option<Box<str>>,
    pub url: Option<Box<str>>,
    /// `None` if no score decided its place.
    pub score: Option<f32>,
}

impl Entry {
    pub fn new(row: &Row, keeps_title: bool) -> Self {
        let title = if keeps_title { row.article.title.as_str() } else { "" };
        Self {
            id: row.article.id.as_str().into(),
            // A user's own row is given back as it came, but a feed's title is HTML.
            title: if row.is_feed_item { plain_title(title).into() } else { title.into() },
            event: row.event.as_deref().map(Box::from),
            time: row.article.published,
            source: row.source().map(Box::from),
            url: row.article.url.as_deref().map(Box::from),
            ..Self::default()
        }
    }

    /// For an article that is in the state, and not in the input.
    pub fn held(article: &StoryArticle) -> Self {
        Self {
            id: article.id().into(),
            title: article.title().into(),
            time: article.published(),
            source: article.source().map(Box::from),
            url: article.url().map(Box::from),
            ..Self::default()
        }
    }
}

/// One entry for each distinct id, in the order of clustering.
#[derive(Default)]
pub struct Ledger {
    entries: Vec<Entry>,
    by_id: HashTable<(u32, u32)>,
    hasher: DefaultHashBuilder,
    /// The entry of each input row. A skipped row has none.
    rows: Vec<Option<u32>>,
}

impl Ledger {
    /// Records the row at this index of the input, and returns its article's position among the
    /// entries. If it `is_repeat`, it was not analysed, and what was found before still holds.
    pub fn enter(&mut self, row: usize, mut entry: Entry, is_repeat: bool) -> usize {
        let hash = self.hash(&entry.id);
        let position = if let Some(position) = self.find(&entry.id, hash) {
            let old = &mut self.entries[position];
            entry.junk_body |= old.junk_body && is_repeat;
            entry.score = entry.score.or(old.score);
            entry.is_new |= old.is_new;
            entry.copy_of = old.copy_of.take();
            *old = entry;
            position
        } else {
            let position = self.entries.len();
            self.by_id
                .insert_unique(spread(hash), (hash, position as u32), |&(hash, _)| spread(hash));
            self.entries.push(entry);
            position
        };
        if self.rows.len() <= row {
            self.rows.resize(row + 1, None);
        }
        self.rows[row] = Some(position as u32);
        position
    }

    /// Says where an article ended up. One from an earlier run has no entry, and is passed over.
    pub fn settle(&mut self, id: &str, story: u64, copy_of: Option<&str>) {
        if let Some(position) = self.find(id, self.hash(id)) {
            let entry = &mut self.entries[position];
            (entry.story, entry.copy_of) = (Some(story), copy_of.map(Box::from));
        }
    }

    /// An article from an earlier run has no entry.
    pub fn entry(&self, id: &str) -> Option<&Entry> {
        self.find(id, self.hash(id)).map(|position| &self.entries[position])
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn entries_mut(&mut self) -> &mut [Entry] {
        &mut self.entries
    }

    /// The entry of each row, in input order.
    pub fn rows(&self) -> impl Iterator<Item = &Entry> {
        self.rows.iter().flatten().map(|&position| &self.entries[position as usize])
    }

    fn find(&self, id: &str, hash: u32) -> Option<usize> {
        let is_it =
            |&(other, at): &(u32, u32)| other == hash && *self.entries[at as usize].id == *id;
        self.by_id.find(spread(hash), is_it).map(|&(_, position)| position as usize)
    }

    /// The table stores this beside each position, so that growing it reads no entry.
    fn hash(&self, id: &str) -> u32 {
        self.hasher.hash_one(id) as u32
    }
}

/// The table takes bits from both ends of a hash.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// What `convert` makes of each distinct article of the input, in time order.
pub fn distinct<T>(
    input: &Input,
    mut convert: impl FnMut(Place, Row) -> Result<T>,
) -> Result<Vec<T>> {
    let (mut ledger, mut items) = (Ledger::default(), Vec::new());
    for row in input.sorted_rows(None, Repeats::Refused)? {
        let kept = row.and_then(|(place, row)| {
            let entry = Entry::new(&row, false);
            let item = convert(place, *row)?;
            put(&mut items, ledger.enter(place.index, entry, false), item);
            Ok(())
        });
        kept.or_else(|error| input.excuse(error))?;
    }
    Ok(items)
}

/// Keeps a list in step with the entries, given the position that [`Ledger::enter`] returned.
pub fn put<T>(list: &mut Vec<T>, position: usize, item: T) {
    match list.get_mut(position) {
        Some(old) => *old = item,
        None => list.push(item),
    }
}
