//! The ledger's part of a snapshot. It holds no slots, so equal states are equal bytes.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Entry, Ledger, Record, id_hash, spread};
use crate::incremental::DocumentId;
use crate::slab::Slot;
use crate::tracker::StoryId;
use crate::tracker::copies::Marks;
use crate::tracker::frozen::FrozenIds;
use crate::wire::{read, write};

/// Followed by its stories, in id order.
#[derive(Serialize, Deserialize)]
struct SavedLedger<'a> {
    last_change: u64,
    frozen: Cow<'a, FrozenIds>,
    stories: usize,
    articles: usize,
    copy_keys: usize,
}

/// Followed by each of its reports, and each report by its copies.
#[derive(Serialize, Deserialize)]
struct SavedStory<'a> {
    id: StoryId,
    /// A position among the reports.
    lead: u32,
    review_at: u32,
    absorbed: Cow<'a, [StoryId]>,
    articles: usize,
}

#[derive(Serialize, Deserialize)]
struct SavedArticle<'a> {
    record: Cow<'a, Record>,
    order: DocumentId,
    is_copy: bool,
    is_pinned: bool,
    copy_keys: u8,
}

/// How many articles are read before they are filed.
const BATCH: usize = 256;

/// Keys on their way into tables too large for the cache. Filed together, their waits overlap.
#[derive(Default)]
struct Unfiled {
    ids: Vec<(u32, Slot)>,
    copy_keys: Vec<(u32, Slot)>,
}

impl Ledger {
    pub fn save(&self, bytes: &mut Vec<u8>) {
        let (frozen, stories) = (Cow::Borrowed(&self.frozen), self.stories.len());
        let (articles, copy_keys) = (self.article_count(), self.copies.len());
        write(
            bytes,
            &SavedLedger { last_change: self.last_change, frozen, stories, articles, copy_keys },
        );
        let held = self.copies.held(self.entries.span());
        for (id, story) in self.stories.sorted() {
            let saved = SavedStory {
                id,
                lead: self.entry(story.lead).position,
                review_at: story.review_at,
                absorbed: self.absorbed.get(id).map(Cow::from).unwrap_or_default(),
                articles: self.members(story).count(),
            };
            write(bytes, &saved);
            self.members(story).for_each(|slot| write(bytes, &self.save_article(slot, &held)));
        }
    }

    fn save_article(&self, slot: Slot, held: &impl Fn(&Marks, Slot) -> u8) -> SavedArticle<'_> {
        let entry = self.entry(slot);
        SavedArticle {
            record: Cow::Borrowed(&entry.record),
            order: entry.order,
            is_copy: self.original(slot) != slot,
            is_pinned: entry.is_pinned,
            copy_keys: held(&entry.record.marks, slot),
        }
    }

    /// Rebuilds a ledger, or says which rule the saved one breaks.
    pub fn restore(bytes: &mut &[u8]) -> Result<Self, &'static str> {
        let SavedLedger { last_change, frozen, stories, articles, copy_keys } = read(bytes)?;
        if last_change > u64::MAX / 2 {
            return Err("the change number is too large");
        }
        let mut ledger = Self { last_change, frozen: frozen.into_owned(), ..Self::default() };
        // Growing a table costs more than filling it. The counts are only as true as the bytes are many.
        let most = bytes.len() / 100;
        ledger.ids.reserve(articles.min(most), |&(hash, _)| spread(hash));
        ledger.copies.reserve(copy_keys.min(5 * most));
        let mut unfiled = Unfiled::default();
        for _ in 0..stories {
            ledger.restore_story(bytes, &mut unfiled)?;
            if unfiled.ids.len() >= BATCH {
                ledger.file(&mut unfiled)?;
            }
        }
        ledger.file(&mut unfiled)?;
        if ledger.survivors.iter().any(|(alias, _)| ledger.story(alias).is_some()) {
            return Err("a live story is merged away");
        }
        Ok(ledger)
    }

    fn file(&mut self, unfiled: &mut Unfiled) -> Result<(), &'static str> {
        unfiled.copy_keys.drain(..).for_each(|(key, slot)| self.copies.file(key, slot));
        let is_unique = unfiled.ids.drain(..).all(|(hash, slot)| self.index_id(hash, slot));
        is_unique.then_some(()).ok_or("an article is listed twice")
    }

    fn restore_story(
        &mut self,
        bytes: &mut &[u8],
        unfiled: &mut Unfiled,
    ) -> Result<(), &'static str> {
        let saved: SavedStory<'_> = read(bytes)?;
        if self.story(saved.id).is_some() {
            return Err("a story is listed twice");
        }
        let mut report = None;
        for _ in 0..saved.articles {
            let SavedArticle { record, order, is_copy, is_pinned, copy_keys } = read(bytes)?;
            if order > record.document {
                return Err("an article is out of order");
            }
            let (record, story) = (record.into_owned(), saved.id);
            let entry = Entry { record, story, is_pinned, order, position: 0, group: None };
            let slot = self.entries.insert(Some(entry));
            let record = &self.entry(slot).record;
            unfiled.ids.push((id_hash(record.article.id()) as u32, slot));
            record.marks.each_key(copy_keys, |key| unfiled.copy_keys.push((key, slot)));
            if is_copy {
                let original = report.filter(|&report| self.entry(report).order < order);
                self.link(slot, original.ok_or("a copy has no original")?);
            } else {
                self.list(slot);
                report = Some(slot);
            }
        }
        let story = self.stories.get_mut(saved.id).ok_or("a story is empty")?;
        story.lead = *story.reports.get(saved.lead as usize).ok_or("a story has no title")?;
        story.review_at = saved.review_at;
        if !saved.absorbed.is_empty() {
            saved.absorbed.iter().for_each(|&alias| self.survivors.insert(alias, saved.id));
            self.absorbed.get_or_insert(saved.id, || saved.absorbed.into_owned());
        }
        Ok(())
    }
}
