//! The input's articles and the story of each, kept so that rows are answered in input order.

use std::hash::BuildHasher;

use anyhow::Result;
use hashbrown::{DefaultHashBuilder, HashTable};
use newsclust::Timestamp;

use crate::input::{Input, Place, Row};
use crate::view::Names;

/// What is kept of an article.
pub struct Entry {
    pub id: Box<str>,
    /// Empty unless the output shows each row's own title.
    pub title: Box<str>,
    /// Empty unless the output is a page.
    pub names: Names,
    pub event: Option<Box<str>>,
    /// `None` if the article was set aside.
    pub story: Option<u64>,
    pub copy_of: Option<Box<str>>,
    pub junk_body: bool,
    pub time: Option<Timestamp>,
    pub source: Option<Box<str>>,
    pub url: Option<Box<str>>,
    /// `None` if no score decided its place.
    pub score: Option<f32>,
    place: Place,
    text_hash: u64,
}

impl Entry {
    pub fn new(place: Place, row: &Row, keeps_title: bool) -> Self {
        Self {
            id: row.article.id.as_str().into(),
            title: if keeps_title { row.article.title.as_str().into() } else { Box::default() },
            names: Names::default(),
            event: row.event.as_deref().map(Box::from),
            story: None,
            copy_of: None,
            junk_body: false,
            time: row.article.published,
            source: row.source().map(Box::from),
            url: row.article.url.as_deref().map(Box::from),
            score: None,
            place,
            text_hash: row.text_hash(),
        }
    }

    pub fn place(&self) -> Place {
        self.place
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

/// What [`Ledger::check`] found out, so that entering the row needs no second search.
pub struct Checked {
    hash: u32,
    position: Option<usize>,
}

impl Ledger {
    /// Refuses an id that its own file has already used for another text. In another file, that
    /// is an update.
    pub fn check(&self, entry: &Entry) -> Result<Checked> {
        let hash = self.hash(&entry.id);
        let position = self.find(&entry.id, hash);
        match position.map(|found| &self.entries[found]) {
            Some(old) if old.text_hash != entry.text_hash && old.place.file == entry.place.file => {
                let (id, other) = (&entry.id, old.place);
                Err(entry
                    .place
                    .refuse(format!("the id {id:?} is repeated with different text from {other}")))
            }
            _ => Ok(Checked { hash, position }),
        }
    }

    /// Records the row that was checked last, and returns its article's position among the entries.
    pub fn enter(&mut self, mut entry: Entry, Checked { hash, position }: Checked) -> usize {
        let row = entry.place.index;
        let position = if let Some(position) = position {
            let old = &mut self.entries[position];
            entry.junk_body |= old.junk_body && old.text_hash == entry.text_hash;
            entry.score = entry.score.or(old.score);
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
    for row in input.sorted_rows()? {
        let kept = row.and_then(|(place, row)| {
            let entry = Entry::new(place, &row, false);
            let checked = ledger.check(&entry)?;
            let item = convert(place, *row)?;
            put(&mut items, ledger.enter(entry, checked), item);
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
