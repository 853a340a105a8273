//! Finds the live article that a new one is a copy of: by its address, its body or its headline.

use super::ledger::{ArticleSlot, Ledger, Record};
use super::marks::Marks;
use super::samples;
use crate::slab::BySlot;
use crate::tables::SplitMap;
use crate::{Document, Term};

/// A body with figures can be the same for two subjects, as a dividend notice is. Up to the first
/// length any other title tells them apart, and up to the second a title with another name. Up to the
/// first, a name that only the title has does so even if the figures are in words.
const NOTICE_TERMS: (usize, usize) = (20, 80);
/// A headline that comes again after this many days is a regular feature.
const HEADLINE_DAYS: f32 = 2.0;

impl Ledger {
    /// The report that a new article is a copy of. It also notes if the address is reused.
    pub fn find_original(&self, new: &mut Record, document: &Document) -> Option<ArticleSlot> {
        // A key leads to its latest holder, which may be a copy that has strayed further.
        let holders = |key| {
            let holder = self.copies.0.get(key).copied();
            let original = holder.map(|it| self.original(it)).filter(|&it| Some(it) != holder);
            holder.into_iter().chain(original).map(|slot| (slot, &self.entry(slot).record))
        };
        if let Some(key) = new.marks.address_key() {
            let same = || holders(key).filter(|it| it.1.marks.has_same_address(&new.marks));
            if let Some((slot, _)) = same().next() {
                if same().all(|(_, old)| old.is_behind_address_of(new, document)) {
                    return Some(self.original(slot));
                }
                new.marks.address_is_reused = true;
            }
        }
        let shifted = samples::shifted_keys(document).into_iter().flatten();
        let keys = new.marks.text_keys().chain(shifted.filter(|&it| it != new.marks.key));
        let is_copied = |old: &Record| {
            old.has_body_of(new, document)
                || (old.has_headline_of(new) && old.is_syndicated_as(new))
        };
        keys.flat_map(holders).find(|it| is_copied(it.1)).map(|(slot, _)| self.original(slot))
    }

    /// Whether a new version of an article still belongs with its original, or with its copies.
    pub fn stays_linked(&self, slot: ArticleSlot, new: &Record, document: &Document) -> bool {
        let mut peers = self.with_copies(self.original(slot)).filter(|&peer| peer != slot).take(2);
        peers.any(|peer| {
            let peer = &self.entry(peer).record;
            peer.marks.has_same_address(&new.marks)
                || peer.has_body_of(new, document)
                || peer.has_headline_of(new)
        })
    }
}

impl Record {
    /// Whether an article with this one's address is the same article. A feed may put one address on
    /// all its items, so under one source the texts must be related.
    fn is_behind_address_of(&self, new: &Self, document: &Document) -> bool {
        let is_template =
            self.marks.has_same_template(&new.marks) && !self.gist.has_title_of(document);
        let is_link = self.article.source() != new.article.source();
        !self.marks.address_is_reused && !is_template && (is_link || self.gist.recurs_in(document))
    }

    fn has_body_of(&self, new: &Self, document: &Document) -> bool {
        self.marks.has_same_text(&new.marks, document)
            && !self.is_notice_on_another_subject(new, document)
    }

    fn is_notice_on_another_subject(&self, new: &Self, document: &Document) -> bool {
        let length = document.body().len();
        if length > NOTICE_TERMS.1 {
            return false;
        }
        let is_short = length <= NOTICE_TERMS.0;
        let title = || document.terms_in(0..document.body().start);
        // A subject that only the title names is all that tells two notices apart.
        let is_own = |it: &Term| it.body_count == 0 && !self.gist.has_term(it);
        let has_own_name = title().find(|it| it.is_name).is_some_and(is_own);
        let has_own_subject = has_own_name || (is_short && title().next().is_some_and(is_own));
        let kept_of_title = self.gist.share_of_title_in(document);
        let is_another_notice = (has_own_subject && (0.4..1.0).contains(&kept_of_title))
            || (is_short && self.gist.is_about_another_than(document));
        (is_another_notice && new.marks.facts.numbers.count_ones() >= 2)
            || (is_short && has_own_name && kept_of_title < 1.0)
    }

    /// Whether both have one long headline, word for word, and no body.
    fn has_headline_of(&self, new: &Self) -> bool {
        fn letters(record: &Record) -> impl Iterator<Item = char> {
            let title = record.article.title().chars();
            title.filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase)
        }
        self.marks.headline().is_some()
            && self.marks.headline() == new.marks.headline()
            && letters(self).eq(letters(new))
    }

    fn is_syndicated_as(&self, new: &Self) -> bool {
        let dates = self.article.published().zip(new.article.published());
        self.publisher.zip(new.publisher).is_some_and(|(old, new)| old.id != new.id)
            && dates.is_none_or(|(old, new)| old.days_apart(new) <= HEADLINE_DAYS)
    }
}

/// The latest article to have each key. A look-up is thus a few probes, however many articles are
/// alike.
#[derive(Clone, Debug, Default)]
pub(crate) struct CopyIndex(SplitMap<u32, ArticleSlot>);

impl CopyIndex {
    /// Files an article under its `chosen` keys, as for [`Marks::each_key`].
    pub fn insert(&mut self, marks: &Marks, chosen: u8, slot: ArticleSlot) {
        marks.each_key(chosen, |key| self.0.insert(key, slot));
    }

    pub fn remove(&mut self, marks: &Marks, slot: ArticleSlot) {
        marks.each_key(u8::MAX, |key| _ = self.0.remove_if(key, |&holder| holder == slot));
    }

    /// For any article, a bit for each of its keys that it still holds. `counts` is all zero.
    pub fn held(&self, mut counts: BySlot<ArticleSlot, u8>) -> impl Fn(&Marks, ArticleSlot) -> u8 {
        // Most hold all their keys or none, which one pass shows sooner than looking each key up.
        self.0.iter().for_each(|(_, &slot)| counts[slot] += 1);
        move |marks, slot| match counts[slot] {
            0 => 0,
            count if usize::from(count) == marks.keys().count() => (1 << count) - 1,
            _ => {
                let bits =
                    marks.keys().enumerate().filter(|&(_, key)| self.0.get(key) == Some(&slot));
                bits.map(|(bit, _)| 1 << bit).sum()
            }
        }
    }

    pub fn reserve(&mut self, keys: usize) {
        self.0.reserve(keys);
    }

    pub fn memory_bytes(&self) -> usize {
        self.0.memory_bytes()
    }
}
