//! Which report gives a story its title.
//!
//! The best title is a whole, plain headline that shares the most words with the other reports and
//! has their latest figures. Copies have no vote. The choice is reviewed on a sample each time the
//! story has grown by a quarter, so it costs a constant for each article, and the title in place
//! stays unless another is clearly better.

mod affixes;
mod figures;
mod headline;
mod kept;
mod vote;
mod words;

pub(super) use affixes::{Bare, bare, without_source};
use figures::{LATEST, Revisions};
use headline::Grade;
pub(super) use headline::Headline;
pub use kept::MAX_TITLE_BYTES;
pub(super) use kept::{kept_title, opening};
use vote::{Merit, Votes};

use crate::{SourceId, Timestamp};

/// The most reports that a review reads, beside the one whose title is in place.
const SAMPLE: usize = 24;
const MOST_READ: usize = SAMPLE + 1;
/// The advantage of the title in place, and the same when only a sample votes, which is less sure.
const INCUMBENCY: f32 = 1.1;
const SAMPLED_INCUMBENCY: f32 = 1.2;
/// A headline with less than this share of the best one's score is a side angle.
const TYPICAL_SHARE: f32 = 0.5;

/// A report, as the choice of a title sees it.
#[derive(Clone, Copy)]
pub(super) struct Report {
    pub headline: Headline,
    pub publisher: Option<SourceId>,
    pub published: Option<Timestamp>,
    /// Its position among the story's reports, which are in order of arrival.
    pub position: usize,
}

impl Report {
    /// A report with no source counts as a publisher of its own.
    fn is_independent_of(&self, other: &Self) -> bool {
        self.publisher.is_none() || self.publisher != other.publisher
    }
}

/// The reports of one story. `get` is asked for few of them, as reading a headline takes time.
pub(super) struct Reports<F> {
    pub count: usize,
    pub get: F,
}

impl<F: Fn(usize) -> Report> Reports<F> {
    /// The position of the title after the last report has joined. `title` is the one before.
    pub fn after_joining(&self, title: usize) -> usize {
        // Each of two reports agrees with the other just as much, so a plain title stays.
        if self.count == 2 && (self.get)(title).headline.grade == Grade::Plain {
            return title;
        }
        let is_due = is_review_size(self.count) || self.last_improves_on(title);
        if is_due { self.review(Some(title)) } else { title }
    }

    /// The title that the story would have if only these reports had joined it, one by one.
    pub fn replay(&self) -> usize {
        let step = |title, count| Reports { count, get: &self.get }.after_joining(title);
        (2..=self.count).fold(0, step)
    }

    /// The position of the best title. There must be a report.
    pub fn review(&self, title: Option<usize>) -> usize {
        let sample = self.sample(title);
        let mut votes = Votes::new();
        let given = votes.count(&sample);
        let advantage = if self.count > SAMPLE { SAMPLED_INCUMBENCY } else { INCUMBENCY };
        let merits = sample.iter().zip(given).map(|(report, own)| {
            let merit = votes.merit(report, own);
            let factor = if Some(report.position) == title { advantage } else { 1.0 };
            (Merit { score: merit.score * factor, ..merit }, report.position)
        });
        let best = merits.reduce(|best, next| if next.0 > best.0 { next } else { best });
        best.map_or(0, |(_, position)| position)
    }

    /// The positions of the reports that are typical of the story, most typical first.
    pub fn typical(&self) -> Vec<usize> {
        let sample = self.sample(None);
        let mut votes = Votes::new();
        let given = votes.count(&sample);
        let merit = |position| {
            let own =
                sample.iter().position(|it| it.position == position).map_or(0, |at| given[at]);
            (votes.merit(&(self.get)(position), own), position)
        };
        let mut merits = Vec::from_iter((0..self.count).map(merit));
        merits.sort_by(|(a, _), (b, _)| {
            b.completeness.cmp(&a.completeness).then(b.score.total_cmp(&a.score))
        });
        let least = merits.first().map_or(0.0, |(best, _)| TYPICAL_SHARE * best.score);
        merits.retain(|(merit, _)| merit.score >= least && merit.completeness > Grade::Empty);
        merits.into_iter().map(|(_, position)| position).collect()
    }

    /// Whether the last report is a reason not to wait for the next review: the title is unfit and
    /// this is not, or it confirms a new figure.
    fn last_improves_on(&self, title: usize) -> bool {
        let (current, last) = ((self.get)(title).headline, || (self.get)(self.count - 1).headline);
        if current.grade <= Grade::Feature && last().grade > current.grade {
            return true;
        }
        let outdate = |reports: &[Report]| Revisions::among(reports).outdate(&current);
        // Each test is slower than the one before it, and seldom reached.
        current.has_figures()
            && last().figures().any(|figure| !current.has_figure(figure))
            && outdate(&self.read_with_latest([title]))
            && outdate(&self.sample(Some(title)))
    }

    /// The latest reports, and others from all through the story.
    fn sample(&self, title: Option<usize>) -> Vec<Report> {
        /// A prime step reaches every feed, even if the feeds are polled in turn.
        const STEP: usize = 15_485_863;
        if self.count <= SAMPLE {
            return self.read(0..self.count);
        }
        let earlier = self.count - LATEST;
        self.read_with_latest((0..SAMPLE - LATEST).map(|n| n * STEP % earlier).chain(title))
    }

    fn read_with_latest(&self, others: impl IntoIterator<Item = usize>) -> Vec<Report> {
        let latest = self.count.saturating_sub(LATEST)..self.count;
        let mut others = Vec::from_iter(others.into_iter().filter(|it| !latest.contains(it)));
        others.sort_unstable();
        others.dedup();
        self.read(others.into_iter().chain(latest))
    }

    /// The reports at these positions, oldest first: by date if all have one.
    fn read(&self, positions: impl Iterator<Item = usize>) -> Vec<Report> {
        let mut reports = Vec::from_iter(positions.map(&self.get));
        if reports.iter().all(|report| report.published.is_some()) {
            reports.sort_by_key(|report| report.published);
        }
        reports
    }
}

/// True of every size up to 8, and then of four sizes in each doubling: 10, 12, 14, 16, 20, 24...
fn is_review_size(count: usize) -> bool {
    count > 0 && count.ilog2() <= count.trailing_zeros() + 2
}
