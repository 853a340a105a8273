//! What an editor can do. The tracker undoes none of it.

use super::frozen::Trace;
use super::ledger::{ArticleSlot, id_hash};
use super::title::kept_title;
use super::{Change, ChangeKind, EditError, StoryId, StoryTracker};
use crate::incremental::DocumentId;
use crate::incremental::store::Speller;

impl StoryTracker {
    /// Retracts an article. None of its text stays in titles, keywords, explanations or later
    /// snapshots. Its id is forgotten too, so adding it again brings it back.
    ///
    /// It works on a frozen article too, at the cost of reading every live term and frozen id. If
    /// that article gave its story's title, the title and the words that find the story are erased.
    ///
    /// # Errors
    /// If the article is unknown.
    pub fn remove(&mut self, article: &str) -> Result<Vec<Change>, EditError> {
        let id_hash = id_hash(article);
        match self.live_article(article) {
            Ok(slot) => self.retract(self.ledger.entry(slot).record.document),
            Err(error) => {
                let (trace, gave_title) =
                    (self.ledger.frozen.forget(id_hash), self.erase_title(article));
                match trace {
                    None if !gave_title => return Err(error),
                    Some(Trace { story, .. }) if !gave_title => {
                        self.ledger.report(ChangeKind::Removed { story, article: article.into() });
                        self.keep_title_words(story);
                    }
                    _ => {}
                }
                self.clusterer
                    .state
                    .store
                    .unspell_frozen(trace.map_or(Speller::UNKNOWN, |it| it.speller));
            }
        }
        self.ledger.frozen.versions.forget(id_hash);
        Ok(self.finish_call(None))
    }

    /// Moves an article to another story. Its copies go with it, and if it is a copy, it stops
    /// being one. The tracker will not merge the two stories. If nothing is left of the first, its
    /// id resolves to the second.
    ///
    /// # Errors
    /// If the article or the story is not live.
    pub fn move_article(&mut self, article: &str, to: StoryId) -> Result<Vec<Change>, EditError> {
        let (slot, to) = (self.live_article(article)?, self.live_story(to)?);
        self.reassign(&[slot], Some(to))
    }

    /// Moves an article to a story of its own, as [`move_article`](Self::move_article) does. One
    /// that is already its story's only report stays there.
    ///
    /// # Errors
    /// If the article is unknown, or its story is frozen.
    pub fn detach(&mut self, article: &str) -> Result<Vec<Change>, EditError> {
        self.split(&[article])
    }

    /// Moves several articles to one new story, each as [`move_article`](Self::move_article) does.
    /// If they are all of one story's reports and nothing else, that story stays as it is.
    ///
    /// # Errors
    /// If any article is unknown, or its story is frozen. Then none is moved.
    pub fn split(&mut self, articles: &[impl AsRef<str>]) -> Result<Vec<Change>, EditError> {
        let slots = articles.iter().map(|article| self.live_article(article.as_ref()));
        let (mut slots, ledger) = (slots.collect::<Result<Vec<_>, _>>()?, &self.ledger);
        let order = |slot| ledger.entry(slot).order;
        slots.sort_unstable_by_key(|&slot| order(slot));
        slots.dedup();
        // A copy whose original is moved goes with it, and stays a copy.
        let orders = Vec::from_iter(slots.iter().map(|&slot| order(slot)));
        let is_report = |slot| ledger.original(slot) == slot;
        slots.retain(|&it| {
            is_report(it) || orders.binary_search(&order(ledger.original(it))).is_err()
        });

        let Some(story) = slots.first().map(|&slot| ledger.entry(slot).story) else {
            return Ok(Vec::new());
        };
        let is_whole = ledger.story(story).is_some_and(|live| live.reports.len() == slots.len())
            && slots.iter().all(|&slot| is_report(slot) && ledger.entry(slot).story == story);
        self.reassign(&slots, is_whole.then_some(story))
    }

    /// Fixes the title of an article's story: as `wording`, or as the article's headline if that is
    /// `None` or blank.
    ///
    /// The title belongs to that article. A [`view`](Self::view) shows it only if it shows the
    /// article, and it ends when the article leaves the story.
    ///
    /// # Errors
    /// If the article is unknown, or its story is frozen.
    pub fn pin_title(
        &mut self,
        article: &str,
        wording: Option<&str>,
    ) -> Result<Vec<Change>, EditError> {
        let wording = wording.map(kept_title).filter(|wording| !wording.is_empty());
        self.ledger.pin_title(self.live_article(article)?, wording.map(Box::from));
        Ok(self.finish_call(None))
    }

    /// Lets the tracker choose a story's title again.
    ///
    /// # Errors
    /// If the story is not live.
    pub fn unpin_title(&mut self, story: StoryId) -> Result<Vec<Change>, EditError> {
        let story = self.live_story(story)?;
        if self.ledger.is_title_pinned(story) {
            self.ledger.replace_title(story);
        }
        Ok(self.finish_call(None))
    }

    /// Moves all of one story's articles into another, to which its id then resolves.
    ///
    /// # Errors
    /// If either story is not live.
    pub fn merge(&mut self, from: StoryId, into: StoryId) -> Result<Vec<Change>, EditError> {
        let (from, into) = (self.live_story(from)?, self.live_story(into)?);
        self.clusterer
            .merge(from.into(), into.into())
            .or(Err(EditError::NotLive { story: from }))?;
        // The two may not look alike, so a corrected article could fail to match the whole.
        let reports = self.ledger.story(from).filter(|_| from != into).map(|it| it.reports.clone());
        for report in reports.unwrap_or_default() {
            self.ledger.entry_mut(report).by_editor = true;
        }
        self.apply_events(None);
        Ok(self.finish_call(None))
    }

    /// Makes an id from an earlier tracker resolve to a story of this one, and reports that as a
    /// merge. See [`first_story_id`](super::StoryTrackerBuilder::first_story_id).
    ///
    /// # Errors
    /// If `heir` is not live, or `earlier` is not below the first story id or has an heir.
    pub fn inherit(&mut self, earlier: StoryId, heir: StoryId) -> Result<Vec<Change>, EditError> {
        let heir = self.live_story(heir)?;
        if earlier.get() >= self.first_story_id || self.resolve(earlier) != earlier {
            return Err(EditError::InUse { story: earlier });
        }
        self.ledger.merge(earlier, heir);
        Ok(self.finish_call(None))
    }

    /// Takes a document out, unless its story has just frozen.
    pub(super) fn retract(&mut self, document: DocumentId) {
        if self.clusterer.remove(document).is_ok() {
            self.apply_events(None);
        }
    }

    /// Moves articles with their copies. `slots` are distinct, and at least one.
    fn reassign(
        &mut self,
        slots: &[ArticleSlot],
        to: Option<StoryId>,
    ) -> Result<Vec<Change>, EditError> {
        let (from, ledger) = (self.ledger.entry(slots[0]).story, &mut self.ledger);
        let document = |slot| ledger.entry(slot).record.document;
        let mut documents = Vec::new();
        for &slot in slots {
            documents.push(document(slot));
            if ledger.original(slot) == slot {
                let copies = Vec::from_iter(ledger.with_copies(slot).skip(1).map(document));
                // Newest first, as the clusterer finds those soonest.
                documents.extend(copies.into_iter().rev());
            }
        }
        let moved = self.clusterer.reassign_all(documents[0], &documents[1..], to.map(Into::into));
        let to = moved.or(Err(EditError::NotLive { story: to.unwrap_or(from) }))?;
        for &slot in slots {
            ledger.entry_mut(slot).by_editor = true;
            if ledger.original(slot) != slot && ledger.entry(slot).story != to.into() {
                ledger.unlink(slot);
            }
        }
        self.apply_events(None);
        Ok(self.finish_call(None))
    }

    fn live_article(&self, id: &str) -> Result<ArticleSlot, EditError> {
        self.ledger.find(id).ok_or_else(|| match self.ledger.frozen.article(id_hash(id)) {
            Some(trace) => EditError::Frozen { id: id.to_owned(), story: trace.story },
            None => EditError::UnknownArticle { id: id.to_owned() },
        })
    }

    fn live_story(&self, story: StoryId) -> Result<StoryId, EditError> {
        let live = self.resolve(story);
        self.ledger.story(live).map(|_| live).ok_or(EditError::NotLive { story })
    }
}
