//! Which report gives a story its title.
//!
//! The best title shares the most words with the story's other reports. Copies have no vote. The
//! choice is reconsidered on a sample each time the story has grown by half, so it costs a constant
//! per article, and the title in place stays unless another is clearly better.

use smallvec::SmallVec;

use super::{ArticleSlot, Ledger, Record};
use crate::tracker::{ChangeKind, StoryId};

/// Of two reports, neither is more central.
pub(super) const FIRST_REVIEW: u32 = 3;
const SAMPLE: usize = 16;
const PRIME: usize = 15_485_863;
/// The advantage of the title in place.
const INCUMBENCY: f32 = 1.35;
/// The weight of a vote from the candidate's own publisher.
const OWN_VOTE: f32 = 0.3;

impl Record {
    /// Any headline beats a body's first words, and those beat nothing.
    fn title_grade(&self) -> u8 {
        u8::from(!self.article.title().is_empty()) + u8::from(self.gist.has_title())
    }
}

impl Ledger {
    pub(super) fn title(&self, slot: ArticleSlot) -> &str {
        self.entry(slot).record.article.title()
    }

    /// A story has gained a report.
    pub(super) fn consider_title(&mut self, story: StoryId, report: ArticleSlot) {
        let live = self.live_story(story);
        let grade = |slot| self.entry(slot).record.title_grade();
        if live.reports.len() >= live.review_at as usize {
            self.review_title(story);
        } else if grade(report) > grade(live.title_article) {
            self.set_title_article(story, Some(report));
        }
    }

    pub(super) fn review_title(&mut self, story: StoryId) {
        let live = self.story_mut(story);
        let reports = live.reports.len() as u32;
        live.review_at = FIRST_REVIEW.max(reports + reports / 2 + 1);
        let live = self.live_story(story);
        self.set_title_article(story, self.most_central(&live.reports, Some(live.title_article)));
    }

    /// The title's article has left the story, though its entry can still be read.
    pub(super) fn replace_title_article(&mut self, story: StoryId) {
        self.set_title_article(story, self.most_central(&self.live_story(story).reports, None));
    }

    fn set_title_article(&mut self, story: StoryId, title_article: Option<ArticleSlot>) {
        let Some(title_article) = title_article else { return };
        let former = std::mem::replace(&mut self.story_mut(story).title_article, title_article);
        if former != title_article && self.title(former) != self.title(title_article) {
            self.report(ChangeKind::Retitled {
                story,
                title: self.title(title_article).to_owned(),
            });
        }
    }

    pub(super) fn most_central(
        &self,
        reports: &[ArticleSlot],
        incumbent: Option<ArticleSlot>,
    ) -> Option<ArticleSlot> {
        // From the newest, by a prime step, so that feeds polled in rotation are all sampled.
        let back = (0..SAMPLE.min(reports.len())).map(|n| n * PRIME % reports.len());
        let sample = back.map(|back| reports[reports.len() - 1 - back]);
        let sample = sample.filter(|&slot| Some(slot) != incumbent).chain(incumbent);
        let sample: SmallVec<[_; SAMPLE + 1]> =
            sample.map(|slot| (slot, &self.entry(slot).record)).collect();
        let merit = |&(slot, record): &(ArticleSlot, &Record)| {
            let names = record.gist.as_name();
            let votes = sample.iter().filter(|voter| voter.0 != slot).map(|(_, voter)| {
                let is_own = voter.publisher.is_some() && voter.publisher == record.publisher;
                names(&voter.gist) * if is_own { OWN_VOTE } else { 1.0 }
            });
            let bonus = if Some(slot) == incumbent { INCUMBENCY } else { 1.0 };
            (slot, record.title_grade(), votes.sum::<f32>() * bonus)
        };
        // A tie goes to the last: the incumbent, if there is one.
        let best = sample.iter().map(merit).max_by(|a, b| a.1.cmp(&b.1).then(a.2.total_cmp(&b.2)));
        best.map(|(slot, ..)| slot)
    }
}
