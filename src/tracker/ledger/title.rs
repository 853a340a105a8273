//! Each story's title, and when it changes. [`crate::tracker::title`] makes the choice.

use super::{ArticleSlot, Ledger};
use crate::tracker::title::{Headline, Report, Reports};
use crate::tracker::{ChangeKind, StoryId};

/// A title that is not simply the headline that the tracker chose.
#[derive(Clone, Debug, Default)]
pub(crate) struct SetTitle {
    /// What stands in for the headline of the title's article.
    pub wording: Option<Box<str>>,
    /// If no editor pinned it, it came from a restore, and lasts until the story next changes.
    pub is_pinned: bool,
}

impl Ledger {
    pub fn title(&self, story: StoryId) -> &str {
        let wording = self.set_titles.get(story).and_then(|set| set.wording.as_deref());
        let article = || &self.entry(self.live_story(story).title_article).record.article;
        wording.unwrap_or_else(|| article().headline())
    }

    pub fn is_title_pinned(&self, story: StoryId) -> bool {
        self.set_titles.get(story).is_some_and(|set| set.is_pinned)
    }

    pub fn pin_title(&mut self, article: ArticleSlot, wording: Option<Box<str>>) {
        let pin = SetTitle { wording, is_pinned: true };
        self.retitle(self.entry(article).story, article, Some(pin));
    }

    /// Chooses afresh, as when the title's article has left. Its entry must still be there.
    pub fn replace_title(&mut self, story: StoryId) {
        let best = self.reports(story).review(None);
        self.retitle(story, self.live_story(story).reports[best], None);
    }

    /// Takes a title back as it was, and reports nothing.
    pub fn restore_title(&mut self, story: StoryId, article: ArticleSlot, mut set: SetTitle) {
        self.story_mut(story).title_article = article;
        let headline = || self.entry(article).record.article.headline();
        set.wording.take_if(|wording| !set.is_pinned && **wording == *headline());
        if set.is_pinned || set.wording.is_some() {
            *self.set_titles.get_or_insert(story, Default::default) = set;
        }
    }

    /// The story's last report has just joined it.
    pub(super) fn consider_title(&mut self, story: StoryId) {
        if self.live_story(story).reports.len() > 1 {
            self.choose_title(story, |ledger, title| ledger.reports(story).after_joining(title));
        }
    }

    pub(super) fn review_title(&mut self, story: StoryId) {
        self.choose_title(story, |ledger, title| ledger.reports(story).review(Some(title)));
    }

    /// The title's article is about to get a new version. Returns the title so far.
    pub(super) fn release_title(&mut self, story: StoryId) -> String {
        let title = self.title(story).to_owned();
        if !self.is_title_pinned(story) {
            self.set_titles.remove(story);
        }
        title
    }

    pub(super) fn retitle(&mut self, story: StoryId, article: ArticleSlot, set: Option<SetTitle>) {
        let former = self.title(story).to_owned();
        self.story_mut(story).title_article = article;
        match set {
            Some(set) => *self.set_titles.get_or_insert(story, Default::default) = set,
            None => drop(self.set_titles.remove(story)),
        }
        self.report_title(story, &former);
    }

    pub(super) fn report_title(&mut self, story: StoryId, former: &str) {
        let title = self.title(story);
        if title != former {
            self.report(ChangeKind::Retitled { story, title: title.to_owned() });
        }
    }

    /// `choose` is given the position of the title among the reports, and returns the new one.
    fn choose_title(&mut self, story: StoryId, choose: impl Fn(&Self, usize) -> usize) {
        let set = self.set_titles.get(story);
        if set.is_some_and(|set| set.is_pinned) {
            return;
        }
        let live = self.live_story(story);
        let title = self.entry(self.original(live.title_article)).position as usize;
        let best = choose(self, title);
        if best != title || set.is_some() {
            self.retitle(story, live.reports[best], None);
        }
    }

    fn reports(&self, story: StoryId) -> Reports<impl Fn(usize) -> Report> {
        let slots = &self.live_story(story).reports;
        let get = move |position: usize| {
            let entry = self.entry(slots[position]);
            let article = &entry.record.article;
            let headline = **entry.headline.get_or_init(|| Box::new(Headline::of(article)));
            let (publisher, published) = (entry.record.source(), article.published());
            Report { headline, publisher, published, position }
        };
        Reports { count: slots.len(), get }
    }
}
