//! The ledger's part of a snapshot. It holds no slots, so equal states are equal bytes.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Ledger, Record};
use crate::incremental::DocumentId;
use crate::slab::Slot;
use crate::tracker::StoryId;
use crate::tracker::frozen::FrozenIds;

#[derive(Serialize, Deserialize)]
pub(in crate::tracker) struct SavedLedger<'a> {
    last_change: u64,
    frozen: Cow<'a, FrozenIds>,
    /// In id order.
    stories: Vec<SavedStory<'a>>,
}

#[derive(Serialize, Deserialize)]
struct SavedStory<'a> {
    id: StoryId,
    /// A position among the reports.
    lead: u32,
    review_at: u32,
    absorbed: Cow<'a, [StoryId]>,
    /// Each report, followed by its copies.
    articles: Vec<SavedArticle<'a>>,
}

#[derive(Serialize, Deserialize)]
struct SavedArticle<'a> {
    record: Cow<'a, Record>,
    order: DocumentId,
    is_copy: bool,
    is_pinned: bool,
    copy_keys: u8,
}

impl Ledger {
    pub fn save(&self) -> SavedLedger<'_> {
        let stories = self.story_ids().into_iter().map(|id| {
            let story = &self.stories[&id];
            let slots = story.reports.iter().flat_map(|&report| self.with_copies(report));
            SavedStory {
                id,
                lead: self.entry(story.lead).position,
                review_at: story.review_at,
                absorbed: self.absorbed.get(&id).map(Cow::from).unwrap_or_default(),
                articles: slots.map(|slot| self.save_article(slot)).collect(),
            }
        });
        let frozen = Cow::Borrowed(&self.frozen);
        SavedLedger { last_change: self.last_change, frozen, stories: stories.collect() }
    }

    fn save_article(&self, slot: Slot) -> SavedArticle<'_> {
        let entry = self.entry(slot);
        SavedArticle {
            record: Cow::Borrowed(&entry.record),
            order: entry.order,
            is_copy: self.original(slot) != slot,
            is_pinned: entry.is_pinned,
            copy_keys: self.copies.held(&entry.record.marks, slot),
        }
    }

    /// Rebuilds a ledger, or says which rule the saved one breaks.
    pub fn restore(saved: SavedLedger<'_>) -> Result<Self, &'static str> {
        let SavedLedger { last_change, frozen, stories } = saved;
        if last_change > u64::MAX / 2 || !stories.is_sorted_by(|a, b| a.id < b.id) {
            return Err("a number is out of order");
        }
        let mut ledger = Self { last_change, frozen: frozen.into_owned(), ..Self::default() };
        ledger.stories.reserve(stories.len());
        stories.into_iter().try_for_each(|story| ledger.restore_story(story))?;
        if ledger.survivors.keys().any(|alias| ledger.stories.contains_key(alias)) {
            return Err("a live story is merged away");
        }
        Ok(ledger)
    }

    fn restore_story(&mut self, saved: SavedStory<'_>) -> Result<(), &'static str> {
        let mut report = None;
        for SavedArticle { record, order, is_copy, is_pinned, copy_keys } in saved.articles {
            if self.find(record.article.id()).is_some() || order > record.document {
                return Err("an article is listed twice, or out of order");
            }
            let marks = record.marks;
            let slot = self.store(record.into_owned(), saved.id);
            self.copies.restore(&marks, slot, copy_keys);
            let entry = self.entry_mut(slot);
            (entry.order, entry.is_pinned) = (order, is_pinned);
            if is_copy {
                let original = report.filter(|&report| self.entry(report).order < order);
                self.link(slot, original.ok_or("a copy has no original")?);
            } else {
                self.list(slot);
                report = Some(slot);
            }
        }
        let story = self.stories.get_mut(&saved.id).ok_or("a story is empty")?;
        story.lead = *story.reports.get(saved.lead as usize).ok_or("a story has no title")?;
        story.review_at = saved.review_at;
        if !saved.absorbed.is_empty() {
            self.survivors.extend(saved.absorbed.iter().map(|&alias| (alias, saved.id)));
            self.absorbed.insert(saved.id, saved.absorbed.into_owned());
        }
        Ok(())
    }
}
