//! The way of an arriving article.

use super::events::{Newcomer, Role};
use super::ledger::{ArticleSlot, Entry, Record, id_hash};
use super::prepare::digest;
use super::recognition::{Known, Outline};
use super::{AddError, Article, Change, Outcome, Prepared, StoryId, StoryTracker, Update};
use crate::incremental::Match;
use crate::incremental::lifetime::clock::CALENDAR;
use crate::{Document, Timestamp};

impl StoryTracker {
    /// Places an article in a story at once.
    ///
    /// If its id is known, the same article changes nothing and a different one is an update. An
    /// updated article stays in its story unless it no longer matches it. A version that an update
    /// has replaced changes nothing either.
    ///
    /// # Errors
    /// If the id is empty, a field is past its limit, or the embedding is wrong.
    pub fn add(&mut self, article: Article) -> Result<Update, AddError> {
        // Most of a poll is repeats, which need no analysis.
        let (digest, known) = (digest(&article), self.known(&article.id));
        if let Some(answer) = self.repeat(known, digest) {
            return Ok(answer);
        }
        let prepared = self.preparer.prepare_digested(digest, article)?;
        self.admit(prepared, known)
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
        let known = self.known(prepared.id());
        match self.repeat(known, prepared.0.digest) {
            Some(answer) => Ok(answer),
            None => self.admit(prepared, known),
        }
    }

    /// Says what time it is, and freezes the stories that are over by then.
    ///
    /// Without it, the tracker tells the time from the articles' dates, and so stands still when
    /// none arrive. It outranks those dates, and can take back a present that is too far ahead. A
    /// time after the year 9999, such as one in milliseconds, changes nothing.
    pub fn advance(&mut self, now: Timestamp) -> Vec<Change> {
        if !CALENDAR.contains(&now.unix_seconds()) {
            return Vec::new();
        }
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

    /// Keeps an article's id known however long ago its story froze, up to `max_frozen_ids`.
    ///
    /// It is for a batch that spans months and will be given again, such as a slow feed. The start
    /// of the batch would otherwise be forgotten by its end. A snapshot does not keep the hold, so
    /// after a restore the id lapses as any other does.
    pub fn hold_id(&mut self, article: &str) {
        let held = &mut self.ledger.frozen.held;
        if held.len() < self.max_frozen_ids {
            held.insert(id_hash(article));
        }
    }

    /// Takes in a new article, or a new version of a known one.
    fn admit(&mut self, prepared: Prepared, known: Option<Known>) -> Result<Update, AddError> {
        let mut analysis = *prepared.0;
        self.clusterer.check(&analysis.document)?;

        // Versions of one article repeat each other, which must not be learned as boilerplate.
        let stripped = match known {
            Some(_) => self.boilerplate.strip_known(&mut analysis.document),
            None => self.boilerplate.strip(&mut analysis.document),
        };
        let is_junk_title = analysis.title_is_opening && stripped.junk_body;
        let title = if is_junk_title { "" } else { stripped.title(analysis.article.title()) };
        analysis.article.truncate_title(title.len());
        let (record, document) = analysis.into_record();
        let (story, outcome) = match known {
            Some(known) => self.revise(known, record, &document)?,
            None => self.place(record, &document)?,
        };
        self.ledger.frozen.expire(self.now(), self.max_frozen_ids, false);
        let changes = self.finish_call(Some(&document));
        Ok(Update { story, outcome, junk_body: stripped.junk_body, changes })
    }

    /// The answer for a version that has been added before.
    fn repeat(&mut self, known: Option<Known>, digest: u64) -> Option<Update> {
        let known = known.filter(|known| self.recognize_repeat(known, digest).is_some())?;
        if known.live.is_none() {
            self.ledger.frozen.renew(known.id_hash);
        }
        let (story, outcome) = (known.story, Outcome::Unchanged);
        Some(Update { story, outcome, junk_body: false, changes: Vec::new() })
    }

    /// Takes in a version that has not been seen.
    fn revise(
        &mut self,
        known: Known,
        record: Record,
        document: &Document,
    ) -> Result<(StoryId, Outcome), AddError> {
        let is_edit = self.outline(&known).is_edited_as(&Outline::of(&record), document);
        let Some(slot) = known.live else {
            // An id that a feed has given to another article must be allowed to lapse.
            if is_edit {
                self.ledger.frozen.renew(known.id_hash);
            }
            return Ok((known.story, Outcome::Frozen));
        };
        let story = self.replace(slot, record, document)?;
        self.ledger.frozen.versions.keep(known.id_hash, known.digest);
        Ok((story, if is_edit { Outcome::Updated } else { Outcome::Replaced }))
    }

    fn place(
        &mut self,
        mut record: Record,
        document: &Document,
    ) -> Result<(StoryId, Outcome), AddError> {
        let original = self.ledger.find_original(&mut record, document);
        let original = original.filter(|&original| !self.would_mislead(original, document));
        let beside =
            original.map(|original| (original, self.ledger.entry(original).record.document));
        match beside.filter(|&(_, beside)| !self.clusterer.keeps_apart(document, beside)) {
            Some((original, beside)) => {
                let of = self.ledger.id(original).to_owned();
                self.clusterer.insert_beside(document, beside)?;
                let role = Role::CopyOf(original);
                let placing = self.apply_events(Some(Newcomer { record, role }));
                Ok((
                    placing.story,
                    if placing.is_copy { Outcome::Copy { of } } else { Outcome::Report },
                ))
            }
            None => {
                self.clusterer.insert(document)?;
                let placing = self.apply_events(Some(Newcomer { record, role: Role::Report }));
                Ok((placing.story, if placing.began_it { Outcome::Began } else { Outcome::Report }))
            }
        }
    }

    /// Whether a false date has cut an original off from the story that its copy matches. The copy
    /// would follow it there, and so would all later ones.
    fn would_mislead(&self, original: ArticleSlot, copy: &Document) -> bool {
        let entry = self.ledger.entry(original);
        let is_ahead = |record: &Record| record.article.published() > self.now();
        let is_misdated = |record: &Record| {
            is_ahead(record)
                && Some(record.time(self.clusterer.trust())) < record.article.published()
        };
        let is_cut_off = is_misdated(&entry.record)
            && self
                .ledger
                .story(entry.story)
                .is_some_and(|story| is_misdated(&self.ledger.entry(story.reports[0]).record));
        let matches_another =
            |found: &Match| found.score > found.threshold && found.cluster != entry.story.into();
        is_cut_off && self.clusterer.matches(copy).first().is_some_and(matches_another)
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
        // The old version goes last, as the cluster would not outlive its only member. Its spellings
        // go first, as the story may freeze on the way, and only the new version is then remembered.
        if let Ok(member) = self.clusterer.member_slot(old_document) {
            self.clusterer.state.store.unspell(member);
        }
        self.clusterer.insert_beside(document, old_document)?;
        if !self.ledger.stays_linked(slot, &record, document) {
            self.ledger.unlink(slot);
        }
        let placing = self.apply_events(Some(Newcomer { record, role: Role::NewVersionOf(slot) }));
        self.retract(old_document);
        Ok(placing.story)
    }

    /// Whether a new version of an article belongs where the old one is.
    fn stays(&self, old: &Entry, new: &Record, document: &Document) -> bool {
        let is_retagged = !old.record.article.tags().eq(new.article.tags());
        if old.by_editor {
            return true;
        } else if is_retagged && self.clusterer.keeps_apart(document, old.record.document) {
            return false;
        } else if old.record.gist == new.gist
            || old.record.gist.is_within_title_of(document)
            || old.record.marks.has_same_text(&new.marks, document)
        {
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
