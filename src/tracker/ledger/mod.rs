//! The live stories and their articles. Every alteration is written to the change feed here, and
//! nowhere else, which is why replaying the feed gives the same stories.
//!
//! A story lists its *reports*. A report that has copies shares a *group* with them.

mod alter;
mod credit;
mod title;

use std::collections::BTreeSet;
use std::num::NonZeroU64;
use std::sync::OnceLock;

use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_64;

use super::copies::CopyIndex;
use super::frozen::FrozenIds;
use super::marks::Marks;
use super::publisher::Publisher;
use super::story::Arrival;
use super::title::Headline;
use super::{Change, ChangeKind, Story, StoryArticle, StoryId};
use crate::hash::mix;
use crate::incremental::DocumentId;
use crate::incremental::lifetime::Trust;
use crate::slab::{BySlot, Slab, slot};
use crate::tables::{SerialMap, SplitMap, SplitTable};
use crate::text::gist::Gist;
use crate::{SourceId, Timestamp};

use credit::Claim;
pub(crate) use title::SetTitle;

slot!(ArticleSlot);

/// One version of an article.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub article: StoryArticle,
    pub document: DocumentId,
    pub digest: u64,
    pub publisher: Option<Publisher>,
    /// The stream's time when it came, which stands in for a missing or false date.
    pub arrived: Timestamp,
    /// The number of the change that added its first version.
    pub added: u64,
    /// The earliest date of its versions, or [`NO_TIME`] if none has one that can be used.
    pub first_published: Timestamp,
    pub gist: Gist,
    pub marks: Marks,
}

impl Record {
    /// The time that it is ranked by.
    pub fn time(&self, trust: Trust<'_>) -> Timestamp {
        trust.recency(self.article.published(), self.source(), self.arrived)
    }

    pub fn source(&self) -> Option<SourceId> {
        self.publisher.map(|publisher| publisher.id)
    }
}

/// The `arrived` of an article that came before the stream had any time.
pub(crate) const NO_TIME: Timestamp = Timestamp::from_unix_seconds(i64::MIN);

/// A live article.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub record: Record,
    pub story: StoryId,
    /// Whether an editor put it where it is.
    pub by_editor: bool,
    /// The document of its first version, which orders articles by arrival.
    pub order: DocumentId,
    /// Its place in its story's reports, unless it is a copy.
    position: u32,
    group: Option<NonZeroU64>,
    /// Read from its title when it is first a candidate, which a lone article never is.
    headline: OnceLock<Box<Headline>>,
}

#[derive(Clone, Debug)]
pub(crate) struct LiveStory {
    pub reports: SmallVec<[ArticleSlot; 4]>,
    /// No report's date or arrival is later, which lets a ranking skip most stories unread.
    pub latest: Timestamp,
    /// No article was added by a later change.
    pub last_added: u64,
    /// The article whose headline is the story's title.
    pub title_article: ArticleSlot,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Ledger {
    entries: Slab<ArticleSlot, Option<Entry>>,
    /// Part of each id's hash, so that the table grows without reading entries.
    ids: SplitTable<(u32, ArticleSlot)>,
    documents: SerialMap<DocumentId, ArticleSlot>,
    pub stories: SerialMap<StoryId, LiveStory>,
    pub set_titles: SplitMap<StoryId, SetTitle>,
    /// An original and its copies, the earliest published first. A group has two members or more.
    groups: SplitMap<NonZeroU64, BTreeSet<Claim>>,
    groups_made: u64,
    pub(super) copies: CopyIndex,
    /// The live story that each merged-away id resolves to, and the reverse, oldest first.
    pub survivors: SplitMap<StoryId, StoryId>,
    pub absorbed: SplitMap<StoryId, Vec<StoryId>>,
    pub frozen: FrozenIds,
    pub last_change: u64,
    changes: Vec<Change>,
}

pub(crate) fn id_hash(id: &str) -> u64 {
    xxh3_64(id.as_bytes())
}

/// The table takes bits from all over a hash.
fn spread(short_hash: u32) -> u64 {
    mix(0, short_hash.into())
}

impl Ledger {
    pub fn entry(&self, slot: ArticleSlot) -> &Entry {
        self.entries[slot].as_ref().expect("only live slots are kept")
    }

    pub fn entry_mut(&mut self, slot: ArticleSlot) -> &mut Entry {
        self.entries[slot].as_mut().expect("only live slots are kept")
    }

    pub fn id(&self, slot: ArticleSlot) -> &str {
        self.entry(slot).record.article.id()
    }

    pub fn find(&self, id: &str) -> Option<ArticleSlot> {
        let hash = id_hash(id) as u32;
        let is_it = |&(other, slot): &(u32, ArticleSlot)| other == hash && self.id(slot) == id;
        self.ids.find(spread(hash), is_it).map(|&(_, slot)| slot)
    }

    pub fn find_document(&self, document: DocumentId) -> Option<ArticleSlot> {
        self.documents.get(document).copied()
    }

    /// The article itself, unless it is a copy.
    pub fn original(&self, slot: ArticleSlot) -> ArticleSlot {
        self.group(slot).and_then(BTreeSet::first).map_or(slot, |&(.., original)| original)
    }

    /// A report, and then its copies.
    pub fn with_copies(&self, report: ArticleSlot) -> impl Iterator<Item = ArticleSlot> {
        let copies = self.group(report).into_iter().flatten().skip(1);
        [report].into_iter().chain(copies.map(|&(.., copy)| copy))
    }

    /// Every article of a story.
    pub fn members(&self, story: &LiveStory) -> impl Iterator<Item = ArticleSlot> {
        story.reports.iter().flat_map(|&report| self.with_copies(report))
    }

    fn group(&self, slot: ArticleSlot) -> Option<&BTreeSet<Claim>> {
        self.groups.get(self.entry(slot).group?)
    }

    pub fn story(&self, id: StoryId) -> Option<&LiveStory> {
        self.stories.get(id)
    }

    fn live_story(&self, id: StoryId) -> &LiveStory {
        self.story(id).expect("a live article's story is live")
    }

    /// In no order.
    pub fn stories(&self) -> impl Iterator<Item = (StoryId, &LiveStory)> {
        self.stories.iter()
    }

    /// Every live article, in no order.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().flatten()
    }

    pub fn story_count(&self) -> usize {
        self.stories.len()
    }

    pub fn story_ids(&self) -> Vec<StoryId> {
        self.stories.sorted().map(|(id, _)| id).collect()
    }

    pub fn article_count(&self) -> usize {
        self.ids.len()
    }

    pub fn resolve(&self, id: StoryId) -> StoryId {
        self.survivors.get(id).copied().or_else(|| self.frozen.survivor(id)).unwrap_or(id)
    }

    /// A live story as a value of its own.
    pub fn show(&self, id: StoryId, trust: Trust<'_>) -> Option<Story> {
        let story = self.stories.get(id)?;
        let mut reports: SmallVec<[ArticleSlot; 16]> = story.reports[..].into();
        reports.sort_unstable_by_key(|&report| self.entry(report).order);
        let mut members = (Vec::with_capacity(reports.len()), Vec::with_capacity(reports.len()));
        let mut title_article = 0;
        for report in reports {
            for slot in self.with_copies(report) {
                if slot == story.title_article {
                    title_article = members.0.len();
                }
                let Entry { record, order, .. } = self.entry(slot);
                let original = (slot != report).then(|| self.id(report));
                let time = Some(record.time(trust)).filter(|&time| time != NO_TIME);
                members.0.push(record.article.with_original(original));
                members.1.push(Arrival { order: order.get(), time });
            }
        }
        let title = (self.title(id).to_owned(), title_article, self.is_title_pinned(id));
        Some(Story::new(id, title, members, trust))
    }

    /// For any article, a bit for each key under which its copies would find it.
    pub fn copy_keys_held(&self) -> impl Fn(ArticleSlot) -> u8 {
        let held = self.copies.held(BySlot::zeros(&self.entries));
        move |slot| held(&self.entry(slot).record.marks, slot)
    }

    /// Makes room for this many articles. Growing a table costs more than filling it.
    pub fn reserve(&mut self, articles: usize) {
        self.ids.reserve(articles, |&(hash, _)| spread(hash));
        self.copies.reserve(3 * articles);
    }

    /// The changes since this was last called.
    pub fn take_changes(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.changes)
    }

    pub fn report(&mut self, kind: ChangeKind) {
        self.last_change += 1;
        self.changes.push(Change { number: self.last_change, kind });
    }

    pub fn memory_bytes(&self) -> usize {
        let text = |entry: &Option<Entry>| {
            entry.as_ref().map_or(0, |it| {
                it.record.article.heap_bytes()
                    + it.headline.get().map_or(0, |_| size_of::<Headline>())
            })
        };
        let spilled =
            self.stories.iter().map(|(_, story)| story).filter(|story| story.reports.spilled());
        let reports: usize = spilled.map(|story| story.reports.capacity()).sum();
        // A B-tree node has 11 places, and is about half full.
        let places: usize = self.groups.iter().map(|(_, group)| (2 * group.len()).max(12)).sum();
        self.entries.memory_bytes(text)
            + self.ids.memory_bytes()
            + self.documents.memory_bytes()
            + self.stories.memory_bytes()
            + reports * size_of::<ArticleSlot>()
            + self.set_titles.memory_bytes()
            + self
                .set_titles
                .iter()
                .flat_map(|(_, set)| &set.wording)
                .map(|it| it.len())
                .sum::<usize>()
            + self.groups.memory_bytes()
            + places * size_of::<Claim>()
            + self.copies.memory_bytes()
            + self.survivors.memory_bytes()
            + self.absorbed.memory_bytes()
            + self.survivors.len() * size_of::<StoryId>()
            + self.frozen.memory_bytes()
    }
}
