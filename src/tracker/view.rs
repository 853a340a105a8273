//! Reading and ranking stories, for everyone or through a filter.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;

use super::ledger::{LiveStory, Record};
use super::{Story, StoryArticle, StoryId, StoryTracker};
use crate::incremental::lifetime::Trust;
use crate::{SourceId, Timestamp};

/// A source's weight in the ranking halves in this many seconds.
const HALF_LIFE: f64 = 86_400.0;

/// A tracker's stories, made only of the articles that pass a filter.
///
/// Titles, times, counts and ranks come from those articles alone, and a story with none of them
/// is not there. If an original is hidden, its first visible copy takes its place. Hidden articles
/// still have a part in how the others are grouped.
#[derive(Clone, Copy)]
pub struct View<'a, F> {
    tracker: &'a StoryTracker,
    passes: F,
    trust: Trust<'a>,
}

impl<F> fmt::Debug for View<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("View").finish_non_exhaustive()
    }
}

/// A score as a fixed-point logarithm, so that it orders totally and never underflows.
type Score = i64;

impl<F: Fn(&StoryArticle) -> bool> View<'_, F> {
    /// A live story, by its id or by one that was merged into it.
    pub fn story(&self, id: StoryId) -> Option<Story> {
        self.tracker.ledger.show(self.tracker.resolve(id), &self.passes, self.trust)
    }

    /// Every live story, in order of id.
    pub fn stories(self) -> impl Iterator<Item = Story> {
        self.tracker.ledger.story_ids().into_iter().filter_map(move |id| self.story(id))
    }

    /// The leading stories, best first. Each independent source adds to a story's rank, by a
    /// weight that halves for each day since its last report. Copies add nothing.
    pub fn top(&self, count: usize) -> Vec<Story> {
        let days = |time: Timestamp| time.unix_seconds().max(-1 << 40) as f64 / HALF_LIFE;
        let score = |latest, sources: f64| ((days(latest) + libm::log2(sources)) * 1e6) as Score;
        self.best(
            count,
            |story| score(story.latest.min(self.trust.latest()), story.reports.len() as f64),
            |times| {
                let latest = *times.iter().max()?;
                let weights = times.iter().map(|&time| libm::exp2(days(time) - days(latest)));
                Some(score(latest, weights.sum()))
            },
        )
    }

    /// The stories that the most independent sources have reported since a time, best first.
    pub fn top_since(&self, since: Timestamp, count: usize) -> Vec<Story> {
        self.best(
            count,
            |story| if story.latest >= since { story.reports.len() as Score } else { 0 },
            |times| {
                let sources = times.iter().filter(|&&time| time >= since).count();
                (sources > 0).then_some(sources as Score)
            },
        )
    }

    /// `score` is given the time of each source's last report, and never exceeds `bound`. Of equal
    /// stories, the newer is first.
    fn best(
        &self,
        count: usize,
        bound: impl Fn(&LiveStory) -> Score,
        score: impl Fn(&[Timestamp]) -> Option<Score>,
    ) -> Vec<Story> {
        let mut best = BinaryHeap::new();
        let (mut reports, mut times) = (Vec::new(), Vec::new());
        for (id, story) in self.tracker.ledger.stories() {
            let to_beat = best.peek().filter(|_| best.len() >= count);
            if to_beat.is_some_and(|&Reverse(least)| (bound(story), id) < least) {
                continue;
            }
            reports.clear();
            reports.extend(self.reports(story).map(|it| (it.publisher, Reverse(self.time(it)))));
            reports.sort_unstable();
            reports.dedup_by(|a: &mut (Option<SourceId>, _), b| a.0.is_some() && a.0 == b.0);
            times.clear();
            times.extend(reports.iter().map(|&(_, Reverse(time))| time));
            best.extend(score(&times).map(|score| Reverse((score, id))));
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

    fn time(&self, record: &Record) -> Timestamp {
        self.trust.recency(record.article.published(), record.publisher, record.arrived)
    }
}

impl StoryTracker {
    /// The stories as seen by someone who may read only the articles that pass a filter.
    pub fn view<F: Fn(&StoryArticle) -> bool>(&self, passes: F) -> View<'_, F> {
        View { tracker: self, passes, trust: self.clusterer.trust() }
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
