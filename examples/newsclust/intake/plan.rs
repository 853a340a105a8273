//! A whole input's rows in the order of clustering, each under its final id.
//!
//! A plan keeps a few numbers for each row, and asks for the row again if it needs the text.

use anyhow::Result;
use hashbrown::{HashMap, HashSet};
use newsclust::tracker::Recognition;
use newsclust::{Article, StoryTracker, Timestamp};
use xxhash_rust::xxh3::xxh3_64;

use super::Row;
use super::identity::{choose_id, recognize, take_former};
use super::order::{self, Stamp};
use super::row::content_hash;

const OPENING_BYTES: usize = 128;

/// Tells when rows that are added as they come would need a [`Plan`]. Most files need none.
#[derive(Default)]
pub struct InOrder {
    latest: Option<Timestamp>,
    /// A hash of each id, and of its text.
    texts: HashMap<u64, u64>,
}

impl InOrder {
    /// Whether a plan for a new tracker would leave this row, and those before it, as they are.
    pub fn accepts(&mut self, row: &Row) -> bool {
        let steps = row.article.published.and_then(|time| Some((self.latest.replace(time)?, time)));
        // One thread does this for all, so a long body is known by its length and its start.
        let Article { title, body, .. } = &row.article;
        let opening = &body.as_bytes()[..body.len().min(OPENING_BYTES)];
        let text = xxh3_64(title.as_bytes()) ^ xxh3_64(opening).rotate_left(1) ^ body.len() as u64;
        steps.is_none_or(|(before, time)| before <= time && order::is_same_era(&before, &time))
            && *self.texts.entry(id_hash(&row.article)).or_insert(text) == text
            && !row.is_feed_item
    }
}

/// What one file means by giving an id twice, with different text. A feed always may.
#[derive(Clone, Copy, PartialEq)]
pub enum Repeats {
    /// A mistake.
    Refused,
    /// What it would mean in two files.
    Allowed,
}

/// One row to cluster. Rows are counted from 0, in the order that they were pushed.
pub struct Step {
    pub row: usize,
    /// The row whose article to add for it. It is a later one, if the tracker has that already.
    pub version: usize,
    /// If this is given, the row is bad: it repeats the id of that row with different text.
    pub repeats: Option<usize>,
    /// Whether an unrelated article had the row's id, so that it has been given another.
    pub is_set_apart: bool,
    id: Option<String>,
}

impl Step {
    /// Gives the `version` row its final id.
    pub fn rename(self, row: &mut Row) {
        if let Some(id) = self.id {
            row.article.id = id;
        }
    }
}

/// What is kept of a row.
struct Noted {
    stamp: Stamp,
    revised: Option<Timestamp>,
    id: u64,
    text: u64,
    content: u64,
    is_feed_item: bool,
    shares_id: bool,
}

/// The rows so far.
pub struct Plan<'a> {
    rows: Vec<Noted>,
    /// The restored tracker that the rows will go to.
    tracker: Option<&'a StoryTracker>,
    repeats: Repeats,
}

/// A step, with what is needed to order the versions of its article.
struct Named {
    step: Step,
    id: u64,
    is_in_tracker: bool,
    /// How it stands to the article that had its id. A row that is set apart is `Unrelated`.
    recognition: Recognition,
}

impl<'a> Plan<'a> {
    pub fn new(tracker: Option<&'a StoryTracker>, repeats: Repeats) -> Self {
        Self { rows: Vec::new(), tracker, repeats }
    }

    /// Notes a row, which may change: store it afterwards. `file` counts the input's files.
    pub fn push(&mut self, row: &mut Row, file: u32) {
        if let Some(tracker) = self.tracker {
            take_former(row, tracker);
        }
        let source = xxh3_64(row.source().unwrap_or_default().as_bytes()) as u32;
        self.rows.push(Noted {
            stamp: Stamp { time: row.article.published, source, file },
            revised: row.revised,
            id: id_hash(&row.article),
            text: row.text_hash(),
            content: content_hash(&row.article),
            is_feed_item: row.is_feed_item,
            shares_id: row.shares_id,
        });
    }

    /// One step for each row. `load` gives a stored row again.
    pub fn steps(self, mut load: impl FnMut(usize) -> Result<Box<Row>>) -> Result<Vec<Step>> {
        let mut named = self.name(&HashSet::new(), &mut load)?;
        let renumbered = self.renumbered_files(&named);
        if !renumbered.is_empty() {
            named = self.name(&renumbered, &mut load)?;
        }
        let mut order = order::sort(self.rows.iter().map(|row| row.stamp).collect());
        self.order_versions(&mut order, &mut named);
        let mut steps: Vec<_> = named.into_iter().map(|named| Some(named.step)).collect();
        Ok(order.into_iter().filter_map(|row| steps[row].take()).collect())
    }

    /// Chooses each row's id, in input order. Ids in the `renumbered` files are not trusted.
    fn name(
        &self,
        renumbered: &HashSet<u32>,
        load: &mut impl FnMut(usize) -> Result<Box<Row>>,
    ) -> Result<Vec<Named>> {
        let mut preparer =
            self.tracker.map_or_else(|| StoryTracker::new().preparer(), StoryTracker::preparer);
        // The last row to take each id, and the first to give it in the current file.
        let (mut holders, mut in_file) = (HashMap::<u64, usize>::new(), HashMap::new());
        // Each version that has been seen, by its id and content.
        let mut versions = HashSet::new();
        let mut named = Vec::with_capacity(self.rows.len());
        for (at, noted) in self.rows.iter().enumerate() {
            if at > 0 && self.rows[at - 1].stamp.file != noted.stamp.file {
                in_file = HashMap::new();
            }
            let step = Step { row: at, version: at, repeats: None, is_set_apart: false, id: None };
            let mut this =
                Named { step, id: noted.id, is_in_tracker: false, recognition: Recognition::New };
            if self.repeats == Repeats::Refused && !noted.is_feed_item {
                let first = *in_file.entry(noted.id).or_insert(at);
                this.step.repeats = Some(first).filter(|&it| self.rows[it].text != noted.text);
            }
            if this.step.repeats.is_some() {
                named.push(this);
                continue;
            }
            if self.tracker.is_some() || noted.shares_id || holders.contains_key(&noted.id) {
                let (mut row, mut loaded) = (load(at)?, Ok(()));
                let held = |article: &Article| {
                    self.tracker.map_or(Recognition::New, |tracker| recognize(tracker, article))
                };
                let is_trusted = !renumbered.contains(&noted.stamp.file);
                let found = choose_id(&mut row, is_trusted, |article| {
                    let (id, in_tracker) = (id_hash(article), held(article));
                    match (holders.get(&id), in_tracker) {
                        (None, _) | (_, Recognition::Same | Recognition::Earlier) => in_tracker,
                        _ if versions.contains(&(id, noted.content)) => Recognition::Same,
                        (_, Recognition::Edit) => Recognition::Edit,
                        (Some(&holder), _) => match load(holder) {
                            Ok(old) if preparer.is_edit(&old.article, article).unwrap_or(true) => {
                                Recognition::Edit
                            }
                            other => {
                                loaded = other.map(drop);
                                Recognition::Unrelated
                            }
                        },
                    }
                });
                loaded?;
                this.is_in_tracker = found.recognition == Recognition::Same
                    && held(&row.article) == Recognition::Same;
                this.step.is_set_apart = found.is_set_apart;
                this.recognition =
                    if found.is_set_apart { Recognition::Unrelated } else { found.recognition };
                this.id = id_hash(&row.article);
                this.step.id = (this.id != noted.id).then_some(row.article.id);
            }
            holders.insert(this.id, at);
            versions.insert((this.id, noted.content));
            named.push(this);
        }
        Ok(named)
    }

    /// The files in which at least half of the ids that were in use belong to unrelated articles.
    /// There, a row that seems to be an edit is another report that has the same number by chance.
    fn renumbered_files(&self, named: &[Named]) -> HashSet<u32> {
        let mut balance = HashMap::<u32, i64>::new();
        for (row, named) in self.rows.iter().zip(named) {
            if named.recognition != Recognition::New {
                let is_unrelated = named.recognition == Recognition::Unrelated;
                *balance.entry(row.stamp.file).or_default() += if is_unrelated { 1 } else { -1 };
            }
        }
        balance.into_iter().filter(|&(_, balance)| balance >= 0).map(|(file, _)| file).collect()
    }

    /// Puts the versions of each article oldest first. One that is older than the version in the
    /// tracker is no edit, so that version is added in its place, which changes nothing.
    fn order_versions(&self, order: &mut [usize], named: &mut [Named]) {
        let is_good = |&place: &usize| named[order[place]].step.repeats.is_none();
        let mut places: Vec<_> =
            (0..order.len()).filter(is_good).map(|place| (named[order[place]].id, place)).collect();
        places.sort_unstable();
        for places in places.chunk_by(|a, b| a.0 == b.0).filter(|places| places.len() > 1) {
            let mut rows: Vec<_> = places.iter().map(|&(_, place)| order[place]).collect();
            if rows.iter().all(|&row| self.rows[row].content == self.rows[rows[0]].content) {
                continue;
            }
            // A time counts only if every version has one.
            let all = |time: fn(&Noted) -> bool| rows.iter().all(|&row| time(&self.rows[row]));
            let is_revised = all(|row| row.revised.is_some());
            let is_dated = all(|row| row.stamp.time.is_some());
            rows.sort_by_key(|&row| {
                let Noted { revised, stamp, .. } = self.rows[row];
                (revised.filter(|_| is_revised), stamp.time.filter(|_| is_dated), row)
            });
            if let Some(held) = rows.iter().rposition(|&row| named[row].is_in_tracker) {
                let id = named[rows[held]].step.id.clone();
                for &row in &rows[..held] {
                    (named[row].step.version, named[row].step.id) = (rows[held], id.clone());
                }
            }
            places.iter().zip(rows).for_each(|(&(_, place), row)| order[place] = row);
        }
    }
}

fn id_hash(article: &Article) -> u64 {
    xxh3_64(article.id.as_bytes())
}
