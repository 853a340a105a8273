//! The way of an arriving article, and of the clusterer's events back to the ledger.

use super::copies::Marks;
use super::gist::Gist;
use super::ledger::{Entry, NO_TIME, Record, id_hash};
use super::prepare::{Analysis, digest};
use super::{AddError, Article, Change, Outcome, Prepared, StoryId, StoryTracker, Update};
use crate::incremental::{DocumentId, Event};
use crate::slab::Slot;
use crate::{Document, Timestamp};

impl StoryTracker {
    /// Places an article in a story at once.
    ///
    /// If its id is known, the same article changes nothing and a different one is an update. An
    /// updated article stays in its story unless it no longer matches it.
    ///
    /// # Errors
    /// If the id is empty, a field is past its limit, or the embedding is wrong.
    pub fn add(&mut self, article: Article) -> Result<Update, AddError> {
        // Most of a poll is repeats, which need no analysis.
        let (digest, former) = (digest(&article), self.ledger.find(&article.id));
        if let Some(answer) = self.known(&article.id, former, digest) {
            return Ok(answer);
        }
        let prepared = self.preparer.prepare_digested(digest, article)?;
        self.admit(prepared, former)
    }

    /// The second half of [`add`](Self::add), for an article that a [`Preparer`](super::Preparer)
    /// has analysed.
    ///
    /// # Errors
    /// If the embedding is wrong, or the preparer had other analysis settings.
    pub fn insert(&mut self, prepared: Prepared) -> Result<Update, AddError> {
        let (expected, found) =
            (self.preparer.analyzer.fingerprint(), prepared.0.document.fingerprint());
        if expected != found {
            return Err(AddError::OtherAnalyzer { expected, found });
        }
        let former = self.ledger.find(prepared.id());
        match self.known(prepared.id(), former, prepared.0.digest) {
            Some(answer) => Ok(answer),
            None => self.admit(prepared, former),
        }
    }

    /// Says what time it is, and freezes the stories that are over by then.
    ///
    /// Without it, the tracker tells the time from the articles' dates, and so stands still when
    /// none arrive.
    pub fn advance(&mut self, now: Timestamp) -> Vec<Change> {
        self.clusterer.advance(now);
        self.mirror(None);
        self.ledger.frozen.expire(Some(now), self.max_frozen_ids, true);
        self.ledger.take_changes()
    }

    /// Takes in a new article, or a new version of the live article `former`.
    fn admit(&mut self, prepared: Prepared, former: Option<Slot>) -> Result<Update, AddError> {
        let Analysis { mut article, mut document, digest, address, title_is_lead } = *prepared.0;
        self.clusterer.check(&document)?;

        // Versions of one article repeat each other, which must not be learned as boilerplate.
        let stripped = match former {
            Some(_) => self.boilerplate.strip_known(&mut document),
            None => self.boilerplate.strip(&mut document),
        };
        let is_junk_title = title_is_lead && stripped.junk_body;
        article.truncate_title(if is_junk_title {
            0
        } else {
            stripped.title(article.title()).len()
        });
        // A deserialised article may claim an original.
        if article.copy_of().is_some() {
            article = article.with_original(None);
        }
        let record = Record {
            article,
            digest,
            publisher: document.source,
            gist: Gist::of(&document),
            marks: Marks::of(&document, address),
            // Both are set once the clusterer has seen it.
            document: DocumentId(0),
            arrived: NO_TIME,
        };
        let (story, outcome) = match former {
            Some(slot) => (self.replace(slot, record, &document)?, Outcome::Updated),
            None => self.place(record, &document)?,
        };
        self.ledger.frozen.expire(self.now(), self.max_frozen_ids, false);
        let changes = self.ledger.take_changes();
        Ok(Update { story, outcome, junk_body: stripped.junk_body, changes })
    }

    /// The answer for an article that changes nothing.
    fn known(&self, id: &str, live: Option<Slot>, digest: u64) -> Option<Update> {
        let (story, outcome) = match live.map(|slot| self.ledger.entry(slot)) {
            Some(entry) => {
                (entry.record.digest == digest).then_some((entry.story, Outcome::Unchanged))?
            }
            None => {
                let trace = self.ledger.frozen.article(id_hash(id))?;
                let is_same = trace.digest == digest;
                (trace.story, if is_same { Outcome::Unchanged } else { Outcome::Frozen })
            }
        };
        Some(Update { story, outcome, junk_body: false, changes: Vec::new() })
    }

    fn place(
        &mut self,
        mut record: Record,
        document: &Document,
    ) -> Result<(StoryId, Outcome), AddError> {
        let original = self.ledger.find_original(document, &mut record.marks);
        let beside = original.map(|original| self.ledger.entry(original).record.document);
        let story = self.cluster(&mut record, document, beside)?;
        let outcome = match original {
            Some(original) => Outcome::Copy { of: self.ledger.id(original).to_owned() },
            None if self.ledger.story(story).is_some() => Outcome::Report,
            None => Outcome::Began,
        };
        let slot = self.ledger.add(record, story, original);
        Ok((self.mirror(Some(slot)).unwrap_or(story), outcome))
    }

    fn replace(
        &mut self,
        slot: Slot,
        mut record: Record,
        document: &Document,
    ) -> Result<StoryId, AddError> {
        let old = self.ledger.entry(slot);
        let (story, old_document) = (old.story, old.record.document);
        if !self.stays(old, &record, document) {
            self.retract(slot);
            return Ok(self.place(record, document)?.0);
        }
        // The old version goes last, as the cluster would not outlive its only member.
        record.arrived = self.ledger.entry(slot).record.arrived;
        self.cluster(&mut record, document, Some(old_document))?;
        // It is gone already if the story has just frozen.
        self.clusterer.remove(old_document).ok();
        self.ledger.update(slot, record);
        Ok(self.mirror(Some(slot)).unwrap_or(story))
    }

    /// Whether a new version of an article belongs where the old one is.
    fn stays(&self, old: &Entry, new: &Record, document: &Document) -> bool {
        if old.is_pinned
            || old.record.gist == new.gist
            || old.record.marks.has_same_text(&new.marks)
        {
            return true;
        }
        let cluster = self.numbering.cluster(old.story);
        let mut matches = self.clusterer.matches(document);
        matches.retain(|found| found.score > found.threshold);
        // A reworded article that is alone, and has nowhere else to go, keeps its story's id.
        let is_alone = self.clusterer.members(cluster).nth(1).is_none();
        matches.iter().any(|found| found.cluster == cluster)
            || (is_alone && matches.is_empty() && old.record.gist.recurs_in(document))
    }

    /// Gives a document to the clusterer. Returns where it was placed.
    fn cluster(
        &mut self,
        record: &mut Record,
        document: &Document,
        beside: Option<DocumentId>,
    ) -> Result<StoryId, AddError> {
        let inserted = match beside {
            Some(other) => self.clusterer.insert_beside(document, other)?,
            None => self.clusterer.insert(document)?,
        };
        record.document = inserted.document;
        let placed = inserted.events.iter().find_map(|event| match *event {
            Event::Placed { cluster, .. } => Some(self.numbering.story(cluster)),
            _ => None,
        });
        if record.arrived == NO_TIME {
            record.arrived = self.now().unwrap_or(NO_TIME);
        }
        Ok(placed.expect("with no warm-up, a document is placed at once"))
    }

    /// Applies the clusterer's last events, but for the placing of the article that caused them.
    /// Returns the story that this article ended in.
    fn mirror(&mut self, article: Option<Slot>) -> Option<StoryId> {
        let numbering = self.numbering;
        let mut froze_in = None;
        for event in self.clusterer.last_events() {
            match *event {
                Event::Placed { .. } => {}
                Event::Merged { from, into } => {
                    self.ledger.merge(numbering.story(from), numbering.story(into));
                }
                Event::Moved { document, from, to, .. } => {
                    // A copy was inserted beside its original, so it goes when and where that does.
                    if let Some(slot) = self.ledger.find_report(numbering.story(from), document) {
                        self.ledger.move_report(slot, numbering.story(to));
                    }
                }
                Event::Frozen { cluster, .. } => {
                    let story = numbering.story(cluster);
                    let has_it = |slot| self.ledger.entry(slot).story == story;
                    froze_in = froze_in.or_else(|| article.is_some_and(has_it).then_some(story));
                    self.ledger.freeze(story, self.now(), self.clusterer.horizon());
                }
            }
        }
        froze_in.or_else(|| Some(self.ledger.entry(article?).story))
    }
}
