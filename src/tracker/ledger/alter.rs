//! Each way that stories can change.

use std::num::NonZeroU64;
use std::sync::OnceLock;

use smallvec::SmallVec;

use super::credit::LAST;
use super::{ArticleSlot, Entry, Ledger, LiveStory, NO_TIME, Record, id_hash, spread};
use crate::Timestamp;
use crate::incremental::DocumentId;
use crate::incremental::lifetime::Trust;
use crate::tracker::frozen::Trace;
use crate::tracker::{ChangeKind, StoryId};

/// A story answers to this many merged-away ids more than it has reports. Only removing articles
/// from a story that keeps absorbing others can reach it.
const SPARE_ALIASES: usize = 4_096;

impl Record {
    fn latest(&self) -> Timestamp {
        self.article.published().map_or(self.arrived, |date| date.max(self.arrived))
    }
}

impl Ledger {
    /// Adds a report to a story, which need not exist yet, or a copy to its original there. A copy
    /// that was published first becomes the original.
    pub fn add(&mut self, mut record: Record, story: StoryId, original: Option<ArticleSlot>) {
        // A new story is announced first.
        record.added = self.last_change + 1 + u64::from(self.story(story).is_none());
        if original.is_some() && record.first_published == NO_TIME {
            record.first_published = LAST;
        }
        let is_later = |&it: &ArticleSlot| self.claim(it).0 <= record.first_published;
        let article = record.article.with_original(original.filter(is_later).map(|it| self.id(it)));
        let order = record.document;
        let entry = Entry {
            record,
            story,
            by_editor: false,
            order,
            position: 0,
            group: None,
            headline: OnceLock::new(),
        };
        let (slot, _) = self.store(entry, u8::MAX);
        match original {
            Some(original) => self.link(slot, original),
            None => self.list_and_announce(slot),
        }
        self.report(ChangeKind::Added { story, article });
        match original {
            Some(original) => self.pass_credit(original),
            None => self.consider_title(story),
        }
    }

    /// Replaces an article with a new version, in the same story.
    pub fn update(&mut self, slot: ArticleSlot, mut record: Record) {
        let old = self.entry(slot).record.clone();
        // An edit that bumps the date does not lose a scoop.
        let dates = [old.first_published, record.first_published].into_iter();
        let first_published = dates.filter(|&date| date != NO_TIME).min().unwrap_or(NO_TIME);
        record.first_published = old.first_published;
        self.copies.remove(&old.marks, slot);
        self.copies.insert(&record.marks, u8::MAX, slot);
        self.documents.remove(old.document);
        self.documents.get_or_insert(record.document, || slot);
        let (story, original) = (self.entry(slot).story, self.original(slot));
        let original_id = (original != slot).then(|| self.id(original));
        let article = record.article.with_original(original_id);
        let gives_title = self.live_story(story).title_article == slot;
        let former_title = gives_title.then(|| self.release_title(story));
        let is_reworded = article.title() != old.article.title();
        let entry = self.entry_mut(slot);
        (entry.record, entry.headline) = (record, OnceLock::new());
        self.settle(slot, story);
        self.report(ChangeKind::Updated { story, article });
        if let Some(former) = former_title {
            self.report_title(story, &former);
        }
        // Publishers revise a figure by editing the headline, too.
        if is_reworded {
            self.review_title(story);
        }
        self.redate(slot, first_published);
    }

    pub fn remove(&mut self, slot: ArticleSlot) {
        self.unlink(slot);
        let story = self.entry(slot).story;
        self.report(ChangeKind::Removed { story, article: self.id(slot).to_owned() });
        if self.unlist(story, self.entry(slot).position) {
            self.stories.remove(story);
            self.set_titles.remove(story);
            for alias in self.absorbed.remove(story).unwrap_or_default() {
                self.survivors.remove(alias);
            }
            self.report(ChangeKind::Deleted { story });
        }
        self.discard(slot);
    }

    /// Moves a report with its copies to another story, which need not exist yet. A story that
    /// this empties must be merged next.
    pub fn move_report(&mut self, report: ArticleSlot, to: StoryId) {
        let (from, position) = (self.entry(report).story, self.entry(report).position);
        self.entry_mut(report).story = to;
        self.list_and_announce(report);
        for slot in Vec::from_iter(self.with_copies(report)) {
            self.settle(slot, to);
            self.report(ChangeKind::Moved { article: self.id(slot).to_owned(), from, to });
        }
        self.unlist(from, position);
        self.consider_title(to);
    }

    /// Gives `into` the reports of `from`, if it is live, and its id.
    pub fn merge(&mut self, from: StoryId, into: StoryId) {
        let gone = self.stories.remove(from).filter(|story| !story.reports.is_empty());
        let pin = self.set_titles.remove(from).filter(|set| set.is_pinned);
        let (reports, title_article) = gone.map(|it| (it.reports, it.title_article)).unzip();
        let mut aliases = self.absorbed.remove(from).unwrap_or_default();
        aliases.push(from);
        self.report(ChangeKind::Merged { from, into });
        for report in reports.unwrap_or_default() {
            for slot in Vec::from_iter(self.with_copies(report)) {
                self.settle(slot, into);
            }
            self.list(report);
        }
        self.absorb(into, aliases);
        match (title_article, pin.filter(|_| !self.is_title_pinned(into))) {
            (Some(article), Some(pin)) => self.retitle(into, article, Some(pin)),
            (Some(_), None) => self.review_title(into),
            (None, _) => {}
        }
    }

    /// Hands a story over, and keeps only its ids.
    pub fn freeze(&mut self, id: StoryId, now: Option<Timestamp>, trust: Trust<'_>) {
        let Some(story) = self.show(id, trust) else { return };
        self.report(ChangeKind::Frozen { story });
        self.set_titles.remove(id);
        self.frozen.stamp(now);
        for report in self.stories.remove(id).map(|story| story.reports).unwrap_or_default() {
            let group = self.entry(report).group.and_then(|group| self.groups.remove(group));
            let copies = group.into_iter().flatten().skip(1).map(|(.., copy)| copy);
            for slot in [report].into_iter().chain(copies) {
                let trace = Trace::of(id, &self.entry(slot).record);
                let id_hash = self.discard(slot);
                self.frozen.keep_article(id_hash, trace);
            }
        }
        for alias in self.absorbed.remove(id).unwrap_or_default() {
            self.survivors.remove(alias);
            self.frozen.keep_alias(alias, id);
        }
    }

    /// Makes an article a report with no copies. Its earliest copy inherits the others.
    pub fn unlink(&mut self, slot: ArticleSlot) {
        let was_original = self.original(slot) == slot;
        let Some(key) = self.entry_mut(slot).group.take() else { return };
        let (story, claim) = (self.entry(slot).story, self.claim(slot));
        let group = self.groups.get_or_insert(key, Default::default);
        group.remove(&claim);
        let Some(&(.., first)) = group.first() else { return };
        if group.len() == 1 {
            self.groups.remove(key);
            self.entry_mut(first).group = None;
        }
        self.list(if was_original { first } else { slot });
        let heir = was_original.then(|| self.id(first).to_owned());
        self.report(ChangeKind::Unlinked { story, article: self.id(slot).to_owned(), heir });
        // The article may hold the keys that its former group is found by.
        let marks = self.entry(first).record.marks;
        self.copies.insert(&marks, u8::MAX, first);
    }

    /// Takes an article back as it was, and reports nothing. `None` if its id is taken.
    pub fn restore(
        &mut self,
        record: Record,
        story: StoryId,
        (order, by_editor, copy_keys): (DocumentId, bool, u8),
        original: Option<ArticleSlot>,
    ) -> Option<ArticleSlot> {
        let entry = Entry {
            record,
            story,
            by_editor,
            order,
            position: 0,
            group: None,
            headline: OnceLock::new(),
        };
        let (slot, has_own_id) = self.store(entry, copy_keys);
        match original {
            Some(original) => self.link(slot, original),
            None => _ = self.list(slot),
        }
        has_own_id.then_some(slot)
    }

    /// Files an article by document, copy keys and id. Says whether no other article has that id.
    fn store(&mut self, entry: Entry, copy_keys: u8) -> (ArticleSlot, bool) {
        let Record { document, marks, ref article, .. } = entry.record;
        let hash = id_hash(article.id()) as u32;
        let slot = self.entries.insert(Some(entry));
        self.documents.get_or_insert(document, || slot);
        self.copies.insert(&marks, copy_keys, slot);
        let id = |slot| self.entries[slot].as_ref().map(|entry| entry.record.article.id());
        let is_it = |&(other, theirs): &(u32, ArticleSlot)| other == hash && id(theirs) == id(slot);
        let hasher = |&(hash, _): &(u32, ArticleSlot)| spread(hash);
        (slot, self.ids.find_or_insert(spread(hash), is_it, hasher, || (hash, slot)).1 == slot)
    }

    /// Undoes `store`, and returns the hash of the article's id.
    fn discard(&mut self, slot: ArticleSlot) -> u64 {
        let hash = id_hash(self.id(slot));
        self.ids.remove(spread(hash as u32), |&(_, other)| other == slot);
        if let Some(entry) = self.entries.remove(slot) {
            self.documents.remove(entry.record.document);
            self.copies.remove(&entry.record.marks, slot);
        }
        hash
    }

    fn link(&mut self, copy: ArticleSlot, original: ArticleSlot) {
        let key = self.entry(original).group.unwrap_or_else(|| {
            self.groups_made += 1;
            NonZeroU64::MIN.saturating_add(self.groups_made)
        });
        for slot in [original, copy] {
            self.entry_mut(slot).group = Some(key);
            let claim = self.claim(slot);
            self.groups.get_or_insert(key, Default::default).insert(claim);
        }
        self.settle(copy, self.entry(original).story);
    }

    /// Notes that an article is in a story. A copy's time counts too, as a filter may hide its
    /// original.
    fn settle(&mut self, slot: ArticleSlot, story: StoryId) {
        let entry = self.entry_mut(slot);
        entry.story = story;
        let (latest, added) = (entry.record.latest(), entry.record.added);
        let live = self.story_mut(story);
        (live.latest, live.last_added) = (live.latest.max(latest), live.last_added.max(added));
    }

    /// Lists an article among its story's reports, and says whether that began the story.
    fn list(&mut self, report: ArticleSlot) -> bool {
        let (latest, id) = (self.entry(report).record.latest(), self.entry(report).story);
        let last_added = self.entry(report).record.added;
        let new =
            || LiveStory { reports: SmallVec::new(), latest, last_added, title_article: report };
        let story = self.stories.get_or_insert(id, new);
        story.latest = story.latest.max(latest);
        story.last_added = story.last_added.max(last_added);
        story.reports.push(report);
        let position = story.reports.len() as u32 - 1;
        self.entry_mut(report).position = position;
        position == 0
    }

    fn list_and_announce(&mut self, report: ArticleSlot) {
        if self.list(report) {
            let Entry { story, ref record, .. } = *self.entry(report);
            let title = record.article.headline().to_owned();
            self.report(ChangeKind::Created { story, title });
        }
    }

    /// Takes a report off a story's list, and says whether none is left.
    fn unlist(&mut self, story: StoryId, position: u32) -> bool {
        let live = self.story_mut(story);
        let report = live.reports.swap_remove(position as usize);
        let (title_article, is_empty) = (live.title_article, live.reports.is_empty());
        if let Some(&moved) = live.reports.get(position as usize) {
            self.entry_mut(moved).position = position;
        }
        if self.original(title_article) == report && !is_empty {
            self.replace_title(story);
        }
        is_empty
    }

    pub fn absorb(&mut self, into: StoryId, aliases: Vec<StoryId>) {
        aliases.iter().for_each(|&alias| self.survivors.insert(alias, into));
        let most = self.stories.get(into).map_or(0, |story| story.reports.len()) + SPARE_ALIASES;
        let absorbed = self.absorbed.get_or_insert(into, Default::default);
        absorbed.extend(aliases);
        if absorbed.len() > 2 * most {
            for alias in absorbed.drain(..absorbed.len() - most) {
                self.survivors.remove(alias);
            }
        }
    }

    pub fn story_mut(&mut self, id: StoryId) -> &mut LiveStory {
        self.stories.get_mut(id).expect("a live article's story is live")
    }
}
