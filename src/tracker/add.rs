//! The way of an arriving article.

use super::copies::Marks;
use super::events::{Arrival, Role};
use super::ledger::{ArticleSlot, Entry, NO_TIME, Record, id_hash};
use super::prepare::{Analysis, digest};
use super::{AddError, Article, Change, Outcome, Prepared, StoryId, StoryTracker, Update};
use crate::incremental::DocumentId;
use crate::text::gist::Gist;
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
    /// none arrive. It outranks those dates, and can take back a present that is too far ahead. A
    /// time after the year 9999, such as one in milliseconds, changes nothing.
    pub fn advance(&mut self, now: Timestamp) -> Vec<Change> {
        self.clusterer.advance(now);
        self.apply_events(None);
        self.ledger.frozen.expire(self.now(), self.max_frozen_ids, true);
        self.finish_call(None)
    }

    /// Says that it is no later than `latest`. Dates more than a day after it no longer move the
    /// present, and a present beyond it is taken back.
    ///
    /// Unlike [`advance`](Self::advance) it freezes nothing, so an archive can be read under the
    /// real time. The limit holds until the next call, and a snapshot does not keep it.
    pub fn limit_present(&mut self, latest: Timestamp) {
        self.clusterer.state.lifetimes.limit(latest);
    }

    /// Takes in a new article, or a new version of the live article `former`.
    fn admit(
        &mut self,
        prepared: Prepared,
        former: Option<ArticleSlot>,
    ) -> Result<Update, AddError> {
        let Analysis { mut article, mut document, digest, address, title_is_opening } = *prepared.0;
        self.clusterer.check(&document)?;

        // Versions of one article repeat each other, which must not be learned as boilerplate.
        let stripped = match former {
            Some(_) => self.boilerplate.strip_known(&mut document),
            None => self.boilerplate.strip(&mut document),
        };
        let is_junk_title = title_is_opening && stripped.junk_body;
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
            // These are set once the clusterer has seen it.
            document: DocumentId(0),
            arrived: NO_TIME,
            added: 0,
        };
        let (story, outcome) = match former {
            Some(slot) => (self.replace(slot, record, &document)?, Outcome::Updated),
            None => self.place(record, &document)?,
        };
        self.ledger.frozen.expire(self.now(), self.max_frozen_ids, false);
        let changes = self.finish_call(Some(&document));
        Ok(Update { story, outcome, junk_body: stripped.junk_body, changes })
    }

    /// The answer for an article that changes nothing.
    fn known(&self, id: &str, live: Option<ArticleSlot>, digest: u64) -> Option<Update> {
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
        let beside =
            original.map(|original| (original, self.ledger.entry(original).record.document));
        match beside.filter(|&(_, beside)| !self.clusterer.keeps_apart(document, beside)) {
            Some((original, beside)) => {
                let outcome = Outcome::Copy { of: self.ledger.id(original).to_owned() };
                self.clusterer.insert_beside(document, beside)?;
                let role = Role::CopyOf(original);
                Ok((self.apply_events(Some(Arrival { record, role })).story, outcome))
            }
            None => {
                self.clusterer.insert(document)?;
                let placing = self.apply_events(Some(Arrival { record, role: Role::Report }));
                Ok((placing.story, if placing.began_it { Outcome::Began } else { Outcome::Report }))
            }
        }
    }

    fn replace(
        &mut self,
        slot: ArticleSlot,
        mut record: Record,
        document: &Document,
    ) -> Result<StoryId, AddError> {
        let old = self.ledger.entry(slot);
        let old_document = old.record.document;
        if !self.stays(old, &record, document) {
            self.retract(old_document);
            return Ok(self.place(record, document)?.0);
        }
        (record.arrived, record.added) = (old.record.arrived, old.record.added);
        // The old version goes last, as the cluster would not outlive its only member.
        self.clusterer.insert_beside(document, old_document)?;
        let placing = self.apply_events(Some(Arrival { record, role: Role::NewVersionOf(slot) }));
        self.retract(old_document);
        Ok(placing.story)
    }

    /// Whether a new version of an article belongs where the old one is.
    fn stays(&self, old: &Entry, new: &Record, document: &Document) -> bool {
        let is_retagged = !old.record.article.tags().eq(new.article.tags());
        if old.is_pinned {
            return true;
        } else if is_retagged && self.clusterer.keeps_apart(document, old.record.document) {
            return false;
        } else if old.record.gist == new.gist || old.record.marks.has_same_text(&new.marks) {
            return true;
        }
        let cluster = old.story.into();
        let mut matches = self.clusterer.matches(document);
        matches.retain(|found| found.score > found.threshold);
        // A reworded article that is alone, and has nowhere else to go, keeps its story's id.
        let is_alone = self.clusterer.members(cluster).nth(1).is_none();
        matches.iter().any(|found| found.cluster == cluster)
            || (is_alone && matches.is_empty() && old.record.gist.recurs_in(document))
    }
}
