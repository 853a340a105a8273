//! What is new: the reports that stories have gained since a change.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::ledger::LiveStory;
use super::publisher::Publisher;
use super::{StoryArticle, StoryId, StoryTracker, View};

/// What a live story has gained. Copies count for nothing, and neither does a merge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Gain {
    /// The story.
    pub story: StoryId,
    /// How many of its reports are new. At least 1.
    pub new_reports: usize,
    /// How many publishers have reported it for the first time.
    pub new_sources: usize,
    /// How many publishers have reported it in all. A report with no source counts as a publisher.
    pub independent_sources: usize,
}

impl<F: Fn(&StoryArticle) -> bool> View<'_, F> {
    /// As [`StoryTracker::gained_since`], counting the articles that pass.
    pub fn gained_since(&self, change_number: u64, count: usize) -> Vec<Gain> {
        let changed = self.tracker.ledger.stories().filter(|it| it.1.last_added > change_number);
        let mut gains =
            Vec::from_iter(changed.map(|(id, story)| self.gain(id, story, change_number)));
        gains.retain(|gain| gain.new_reports > 0);
        gains.sort_unstable_by_key(|gain| {
            Reverse((gain.new_sources, gain.new_reports, gain.independent_sources, gain.story))
        });
        gains.truncate(count);
        gains
    }

    fn gain(&self, id: StoryId, story: &LiveStory, change_number: u64) -> Gain {
        let ledger = &self.tracker.ledger;
        let reports = story.reports.iter().filter_map(|&report| {
            let entries = ledger.with_copies(report).map(|slot| ledger.entry(slot));
            let mut visible = entries.filter(|entry| (self.passes)(&entry.record.article));
            let first = visible.next()?;
            // A text is not new if it had come before as a copy.
            let added =
                visible.fold(first.record.added, |added, copy| added.min(copy.record.added));
            Some((first.record.publisher, added > change_number))
        });
        let reports = Vec::from_iter(reports);
        let id_of = Publisher::unifier(reports.iter().filter_map(|report| report.0));
        let mut reports = Vec::from_iter(reports.iter().map(|it| (it.0.map(&id_of), it.1)));
        let new_reports = reports.iter().filter(|&&(_, is_new)| is_new).count();
        // Each publisher is left with its oldest report.
        reports.sort_unstable();
        reports.dedup_by(|a, b| a.0.is_some() && a.0 == b.0);
        let new_sources = reports.iter().filter(|&&(_, is_new)| is_new).count();
        Gain { story: id, new_reports, new_sources, independent_sources: reports.len() }
    }
}

impl StoryTracker {
    /// Up to `count` live stories that have gained independent reports after the change with this
    /// number, whatever the articles' dates. Those with the most new sources are first.
    ///
    /// Note [`last_change_number`](Self::last_change_number) each time that you ask, and pass it the
    /// next time.
    pub fn gained_since(&self, change_number: u64, count: usize) -> Vec<Gain> {
        self.view(|_| true).gained_since(change_number, count)
    }
}
