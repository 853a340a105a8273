//! Which article of a group of copies is the original: the one that was published first.

use super::{ArticleSlot, Entry, Ledger};
use crate::Timestamp;
use crate::incremental::DocumentId;
use crate::tracker::ChangeKind;

/// Orders a group. Its least member is the original.
pub(super) type Claim = (Timestamp, DocumentId, ArticleSlot);

/// The `first_published` of a copy with no date, which thus never takes the credit.
pub(super) const LAST: Timestamp = Timestamp::from_unix_seconds(i64::MAX);

impl Ledger {
    pub(super) fn claim(&self, slot: ArticleSlot) -> Claim {
        let Entry { record, order, .. } = self.entry(slot);
        (record.first_published, *order, slot)
    }

    /// An edit has given an article another date of first publication.
    pub(super) fn redate(&mut self, slot: ArticleSlot, first_published: Timestamp) {
        let (former, old) = (self.original(slot), self.claim(slot));
        self.entry_mut(slot).record.first_published = first_published;
        let (Some(key), new) = (self.entry(slot).group, self.claim(slot)) else { return };
        let group = self.groups.get_or_insert(key, Default::default);
        group.remove(&old);
        group.insert(new);
        self.pass_credit(former);
    }

    /// Reports it if another member of its group now comes before the `former` original.
    ///
    /// The two changes are ones that every mirror of the feed already applies.
    pub(super) fn pass_credit(&mut self, former: ArticleSlot) {
        let heir = self.original(former);
        if heir == former {
            return;
        }
        let Entry { story, position, .. } = *self.entry(former);
        self.story_mut(story).reports[position as usize] = heir;
        self.entry_mut(heir).position = position;
        let (article, heir_id) = (self.id(former).to_owned(), self.id(heir).to_owned());
        let copy = self.entry(former).record.article.with_original(Some(&heir_id));
        self.report(ChangeKind::Unlinked { story, article, heir: Some(heir_id) });
        self.report(ChangeKind::Updated { story, article: copy });
        if self.live_story(story).title_article == former && !self.is_title_pinned(story) {
            self.replace_title(story);
        }
    }
}
