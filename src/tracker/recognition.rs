//! What an article is to the one that has, or had, its id.

use serde::{Deserialize, Serialize};

use super::ledger::{ArticleSlot, Record, id_hash};
use super::prepare::digest;
use super::{AddError, Article, Preparer, StoryId, StoryTracker};
use crate::Document;
use crate::hash::short_hash;

const TERMS: usize = 6;
const MINUTES_A_DAY: u32 = 1_440;

/// What an article would be to a tracker, going by its id. See [`StoryTracker::recognize`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Recognition {
    /// The id is unknown.
    New,
    /// It is the version that the tracker has.
    Same,
    /// It is a version that a later one has replaced.
    Earlier,
    /// It is a new version: it has the same URL, or related text.
    Edit,
    /// Only the id is the same. To keep both articles, give this one another id.
    Unrelated,
}

/// A few hashes that tell a new version of an article from another article. They outlast its story.
/// Each is 0 if it is not known.
#[derive(Clone, Copy, Debug, Default)]
#[repr(Rust, packed)]
pub(crate) struct Outline {
    /// The first terms of the title or, without one, of the body.
    pub terms: [u16; TERMS],
    pub body: u16,
    pub address: u16,
    pub publisher: u16,
    pub minute: u32,
}

impl Outline {
    pub fn of(record: &Record) -> Self {
        let Record { gist, marks, article, .. } = record;
        let count = if gist.has_title() { gist.in_title.into() } else { TERMS };
        let has_address = marks.address != 0 && !marks.address_is_reused;
        Self {
            terms: std::array::from_fn(|at| if at < count { gist.terms[at] } else { 0 }),
            body: marks.sketch.map_or(0, |sketch| short_hash(sketch.keys()[0])),
            address: if has_address { short_hash(marks.address) } else { 0 },
            publisher: record.publisher.map_or(0, |it| short_hash(it.id.get())),
            minute: article.published().map_or(0, |date| (date.unix_seconds() / 60) as u32),
        }
    }

    /// Whether a document, with the outline `new`, is a version of this article.
    pub fn is_edited_as(&self, new: &Self, document: &Document) -> bool {
        let same = |old: u16, new: u16| (old != 0 && new != 0).then_some(old == new);
        let address = same(self.address, new.address);
        if address == Some(true) {
            return true;
        } else if address == Some(false) && same(self.publisher, new.publisher) == Some(false) {
            return false;
        }
        let terms = self.terms.into_iter().filter(|&term| term != 0);
        let opening = || document.terms().iter().take(64).map(|term| short_hash(term.id.get()));
        let shared = terms.clone().filter(|&term| opening().any(|other| other == term)).count();

        let minutes =
            (self.minute != 0 && new.minute != 0).then(|| self.minute.abs_diff(new.minute));
        let is_same_moment = minutes == Some(0) && !self.minute.is_multiple_of(MINUTES_A_DAY);
        let is_other_day = minutes.is_some_and(|minutes| minutes > MINUTES_A_DAY / 2);
        // A body alone proves little, as it may be a paywall notice.
        let quarters = if same(self.body, new.body) == Some(true) || is_same_moment {
            1
        } else if address == Some(false) || is_other_day {
            3
        } else {
            2
        };
        let count = terms.count();
        shared * 4 >= count * quarters && shared >= count.min(quarters.min(2))
    }
}

impl StoryTracker {
    /// What an article would be if it were added, going by its id, whether that is live or frozen.
    ///
    /// [`add`](Self::add) takes an id at its word. Ask this first if ids may clash, as they do when
    /// two files are both numbered from 1.
    ///
    /// # Errors
    /// If it has to be analysed, and is refused as by [`Preparer::prepare`].
    pub fn recognize(&self, article: &Article) -> Result<Recognition, AddError> {
        let Some(known) = self.known(&article.id) else { return Ok(Recognition::New) };
        let digest = digest(article);
        if let Some(recognition) = self.recognize_repeat(&known, digest) {
            return Ok(recognition);
        }
        let prepared = self.with_spare_preparer(|it| it.prepare_digested(digest, article.clone()));
        let mut analysis = *prepared?.0;
        self.boilerplate.strip_known(&mut analysis.document);
        let (record, document) = analysis.into_record();
        let is_edit = self.outline(&known).is_edited_as(&Outline::of(&record), &document);
        Ok(if is_edit { Recognition::Edit } else { Recognition::Unrelated })
    }

    pub(super) fn known(&self, id: &str) -> Option<Known> {
        let id_hash = id_hash(id);
        if let Some(slot) = self.ledger.find(id) {
            let entry = self.ledger.entry(slot);
            let (story, digest) = (entry.story, entry.record.digest);
            return Some(Known { id_hash, story, digest, live: Some(slot) });
        }
        let trace = self.ledger.frozen.article(id_hash)?;
        Some(Known { id_hash, story: trace.story, digest: trace.digest, live: None })
    }

    /// `None` if this version has not been seen.
    pub(super) fn recognize_repeat(&self, known: &Known, digest: u64) -> Option<Recognition> {
        if known.digest == digest {
            return Some(Recognition::Same);
        }
        self.ledger.frozen.versions.has(known.id_hash, digest).then_some(Recognition::Earlier)
    }

    pub(super) fn outline(&self, known: &Known) -> Outline {
        match known.live {
            Some(slot) => Outline::of(&self.ledger.entry(slot).record),
            None => {
                self.ledger.frozen.article(known.id_hash).map(|it| it.outline).unwrap_or_default()
            }
        }
    }
}

/// The article that has an id.
#[derive(Clone, Copy)]
pub(super) struct Known {
    pub id_hash: u64,
    pub story: StoryId,
    pub digest: u64,
    /// `None` if it is frozen.
    pub live: Option<ArticleSlot>,
}

impl Preparer {
    /// Whether `new` is a version of `old`, by the rule of [`StoryTracker::recognize`]. Their ids
    /// are not compared.
    ///
    /// # Errors
    /// If either is refused as by [`prepare`](Self::prepare).
    pub fn is_edit(&mut self, old: &Article, new: &Article) -> Result<bool, AddError> {
        let (old, _) = self.prepare(old.clone())?.0.into_record();
        let (new, document) = self.prepare(new.clone())?.0.into_record();
        Ok(Outline::of(&old).is_edited_as(&Outline::of(&new), &document))
    }
}
