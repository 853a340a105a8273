//! Reading and ranking stories, for everyone or through a filter.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;

use super::ledger::{LiveStory, Record};
use super::rank::{self, Coverage};
use super::{Story, StoryArticle, StoryId, StoryTracker};
use crate::incremental::lifetime::Trust;
use crate::{Language, Timestamp};

/// A tracker's stories, made only of the articles that pass a filter.
///
/// Titles, times, counts and ranks come from those articles alone, and a story with none of them
/// is not there. If an original is hidden, its first visible copy takes its place. Hidden articles
/// still have a part in how the others are grouped.
#[derive(Clone, Copy)]
pub struct View<'a, F> {
    pub(super) tracker: &'a StoryTracker,
    pub(super) passes: F,
    languages: &'a [Language],
    pub(super) trust: Trust<'a>,
}

impl<F> fmt::Debug for View<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("View").finish_non_exhaustive()
    }
}

/// A score in fixed point, so that it orders totally.
type Score = i64;

impl<'a, F: Fn(&StoryArticle) -> bool> View<'a, F> {
    /// Titles each story in the first of these languages that it has a visible report in.
    #[must_use]
    pub fn prefer_languages(self, languages: &'a [Language]) -> Self {
        Self { languages, ..self }
    }

    /// A live story, by its id or by one that was merged into it.
    pub fn story(&self, id: StoryId) -> Option<Story> {
        let (ledger, id) = (&self.tracker.ledger, self.tracker.resolve(id));
        // A reader may see few of the stories, so the others are not copied out.
        self.reports(ledger.story(id)?).next()?;
        let story = ledger.show(id, self.trust)?.into_filtered(&self.passes)?;
        Some(story.in_languages(self.languages))
    }

    /// Every live story, in order of id.
    pub fn stories(self) -> impl Iterator<Item = Story> {
        self.tracker.ledger.story_ids().into_iter().filter_map(move |id| self.story(id))
    }

    /// The leading stories by [`Story::score`], best first. Each independent source adds to a
    /// story's rank, by a weight that halves for each day since its last report. Copies add nothing.
    pub fn top(&self, count: usize) -> Vec<Story> {
        let fixed = |score: f64| (score * 1e6) as Score;
        self.best(
            count,
            |story| {
                fixed(rank::highest_score(
                    story.latest.min(self.trust.latest()),
                    story.reports.len(),
                ))
            },
            |reports| rank::score(reports).map(fixed),
        )
    }

    /// The stories that the most independent sources have reported since a time, best first.
    pub fn top_since(&self, since: Timestamp, count: usize) -> Vec<Story> {
        self.best(
            count,
            |story| if story.latest >= since { story.reports.len() as Score } else { 0 },
            |reports| {
                let sources = reports.iter().filter(|&&(_, time)| time >= since).count();
                (sources > 0).then_some(sources as Score)
            },
        )
    }

    /// `score` is given each source's last report, and never exceeds `bound`. Of equal
    /// stories, the newer is first.
    fn best(
        &self,
        count: usize,
        bound: impl Fn(&LiveStory) -> Score,
        score: impl Fn(&[Coverage]) -> Option<Score>,
    ) -> Vec<Story> {
        let mut best = BinaryHeap::new();
        let mut reports = Vec::new();
        for (id, story) in self.tracker.ledger.stories() {
            let to_beat = best.peek().filter(|_| best.len() >= count);
            if to_beat.is_some_and(|&Reverse(least)| (bound(story), id) < least) {
                continue;
            }
            reports.clear();
            reports.extend(self.reports(story).map(|it| (it.publisher, it.time(self.trust))));
            rank::keep_latest_of_each_publisher(&mut reports);
            best.extend(score(&reports).map(|score| Reverse((score, id))));
            if best.len() > count {
                best.pop();
            }
        }
        best.into_sorted_vec().into_iter().filter_map(|Reverse((_, id))| self.story(id)).collect()
    }

    fn reports(&self, story: &LiveStory) -> impl Iterator<Item = &Record> {
        let ledger = &self.tracker.ledger;
        story.reports.iter().filter_map(|&report| {
            let mut records = ledger.with_copies(report).map(|slot| &ledger.entry(slot).record);
            records.find(|record| (self.passes)(&record.article))
        })
    }
}

impl StoryTracker {
    /// The stories as seen by someone who may read only the articles that pass a filter.
    pub fn view<F: Fn(&StoryArticle) -> bool>(&self, passes: F) -> View<'_, F> {
        View { tracker: self, passes, languages: &[], trust: self.clusterer.trust() }
    }

    /// A live story, by its id or by one that was merged into it.
    pub fn story(&self, id: StoryId) -> Option<Story> {
        self.view(|_| true).story(id)
    }

    /// Every live story, in order of id.
    pub fn stories(&self) -> impl Iterator<Item = Story> {
        self.view(|_| true).stories()
    }

    /// The leading stories by independent sources and recency, as in [`View::top`].
    pub fn top(&self, count: usize) -> Vec<Story> {
        self.view(|_| true).top(count)
    }

    /// The stories that the most independent sources have reported since a time, best first.
    pub fn top_since(&self, since: Timestamp, count: usize) -> Vec<Story> {
        self.view(|_| true).top_since(since, count)
    }
}
