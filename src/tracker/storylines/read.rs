//! Reading storylines, for everyone or through a filter.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Episode, Remembered, Storyline};
use crate::storyline::StorylineId;
use crate::tracker::{StoryArticle, StoryId, StoryTracker, View};

/// A view, and whether it is known to hide nothing.
///
/// Of a remembered story, a filter can only be asked about the title article. So through a filter,
/// such a story is shown as that article alone.
pub(super) struct Reader<'a, 'b, F> {
    pub view: &'b View<'a, F>,
    pub sees_all: bool,
}

impl<F: Fn(&StoryArticle) -> bool> Reader<'_, '_, F> {
    pub fn episode(&self, id: StoryId) -> Option<Episode> {
        let tracker = self.view.tracker;
        let story = tracker.resolve(id);
        let storyline = tracker.storyline_of(story)?;
        let follows = tracker.storylines.linker.follows(story.get()).map(StoryId::new);
        let follows = follows.filter(|&earlier| self.sees(earlier));
        let Some(kept) = tracker.storylines.remembered.get(story) else {
            let live = self.view.story(story)?;
            return Some(Episode {
                story,
                storyline,
                follows,
                title: live.title().to_owned(),
                title_article: Some(live.title_article().clone()),
                first_time: live.first_time(),
                last_time: live.last_time(),
                articles: live.articles().len(),
                independent_sources: live.independent_source_count(),
                is_live: true,
            });
        };
        let article = kept.title_article.as_ref();
        let whole = self.sees_remembered(kept).then(|| Episode {
            story,
            storyline,
            follows,
            title: kept
                .wording
                .as_deref()
                .map(|wording| &**wording)
                .or(article.map(StoryArticle::title))
                .unwrap_or_default()
                .to_owned(),
            title_article: article.cloned(),
            first_time: kept.first_time,
            last_time: kept.last_time,
            articles: kept.articles as usize,
            independent_sources: kept.independent_sources as usize,
            is_live: false,
        })?;
        if self.sees_all {
            return Some(whole);
        }
        // A date outside the story's own times was not believed.
        let date = article?
            .published()
            .filter(|&date| (kept.first_time..=kept.last_time).contains(&Some(date)));
        Some(Episode {
            first_time: date,
            last_time: date,
            articles: 1,
            independent_sources: 1,
            ..whole
        })
    }

    fn storyline(&self, id: StorylineId) -> Option<Storyline> {
        let tracker = self.view.tracker;
        let id = tracker.resolve_storyline(id);
        let mut stories = tracker.storylines.linker.stories(id);
        if tracker.storylines.limits.is_none() {
            stories.push(id.get());
        }
        let episodes = stories.into_iter().filter_map(|story| self.episode(StoryId::new(story)));
        let mut episodes = Vec::from_iter(episodes);
        // An undated story stays behind the one that it came after.
        let mut last = None;
        let mut times = Vec::from_iter(episodes.drain(..).map(|episode| {
            last = episode.first_time.or(last);
            (last, episode)
        }));
        times.sort_by_key(|&(time, _)| time);
        episodes.extend(times.into_iter().map(|(_, episode)| episode));
        Some(Storyline { id, name: tracker.storyline_name(&episodes)?, episodes })
    }

    fn top_storylines(&self, count: usize) -> Vec<Storyline> {
        let linker = &self.view.tracker.storylines.linker;
        let mut best = BinaryHeap::new();
        for (id, size) in linker.storylines() {
            let to_beat = best.peek().filter(|_| best.len() >= count);
            if to_beat.is_some_and(|&Reverse(least)| (size, id) < least) {
                break;
            }
            let seen = linker.stories(id).into_iter().filter(|&it| self.sees(StoryId::new(it)));
            best.extend(
                Some(seen.count()).filter(|&seen| seen > 1).map(|seen| Reverse((seen, id))),
            );
            if best.len() > count {
                best.pop();
            }
        }
        let best = best.into_sorted_vec().into_iter();
        best.filter_map(|Reverse((_, id))| self.storyline(id)).collect()
    }

    fn sees(&self, story: StoryId) -> bool {
        let StoryTracker { ledger, storylines, .. } = self.view.tracker;
        let passes = |slot| (self.view.passes)(&ledger.entry(slot).record.article);
        match ledger.story(story) {
            Some(live) => ledger.members(live).any(passes),
            None => storylines.remembered.get(story).is_some_and(|it| self.sees_remembered(it)),
        }
    }

    pub fn sees_remembered(&self, remembered: &Remembered) -> bool {
        self.sees_all || remembered.title_article.as_ref().is_some_and(&self.view.passes)
    }
}

impl<F: Fn(&StoryArticle) -> bool> View<'_, F> {
    /// A live or remembered story in brief. A remembered story is shown as its title article
    /// alone, as the filter cannot be asked about the others.
    pub fn episode(&self, story: StoryId) -> Option<Episode> {
        Reader { view: self, sees_all: false }.episode(story)
    }

    /// A storyline, by its id or by one that was merged into it. Its name is from the titles shown.
    pub fn storyline(&self, id: StorylineId) -> Option<Storyline> {
        Reader { view: self, sees_all: false }.storyline(id)
    }

    /// The storylines with the most stories, largest first. Each has at least two.
    pub fn top_storylines(&self, count: usize) -> Vec<Storyline> {
        Reader { view: self, sees_all: false }.top_storylines(count)
    }
}

impl StoryTracker {
    /// The storyline that a live or remembered story is in.
    pub fn storyline_of(&self, story: StoryId) -> Option<StorylineId> {
        let story = self.resolve(story);
        let alone = || self.ledger.story(story).map(|_| StorylineId::new(story.get()));
        self.storylines.linker.storyline_of(story.get()).or_else(alone)
    }

    /// The storyline that an id was merged into, or else the id itself.
    pub fn resolve_storyline(&self, id: StorylineId) -> StorylineId {
        self.storylines.linker.resolve(id)
    }

    /// A live or remembered story in brief, with the story that it follows.
    pub fn episode(&self, story: StoryId) -> Option<Episode> {
        Reader { view: &self.view(|_| true), sees_all: true }.episode(story)
    }

    /// A storyline, by its id or by one that was merged into it.
    pub fn storyline(&self, id: StorylineId) -> Option<Storyline> {
        Reader { view: &self.view(|_| true), sees_all: true }.storyline(id)
    }

    /// The storylines with the most stories, largest first. Each has at least two.
    pub fn top_storylines(&self, count: usize) -> Vec<Storyline> {
        Reader { view: &self.view(|_| true), sees_all: true }.top_storylines(count)
    }

    /// How many frozen stories are remembered.
    pub fn remembered_count(&self) -> usize {
        self.storylines.remembered.len()
    }
}
