//! Which numbers in a story's headlines are out of date, such as a first death toll.

use smallvec::SmallVec;

use super::Report;
use super::headline::Headline;

/// A new figure must be in one of this many latest reports.
pub(super) const LATEST: usize = 8;
/// The reports that must give a new figure: half as many as gave the old one, within this range.
const CONFIRMATIONS: (usize, usize) = (2, 4);

/// Since `new` was first given, by two publishers or more, it has been given at least twice as often
/// as `old`, which came before it.
#[derive(Clone, Copy)]
struct Revision {
    old: u16,
    new: u16,
}

#[derive(Default)]
pub(super) struct Revisions(SmallVec<[Revision; 8]>);

impl Revisions {
    /// `reports` are oldest first.
    pub fn among(reports: &[Report]) -> Self {
        let mut revisions = Self::default();
        // One report gives the old figure, and two the new.
        if reports.iter().filter(|report| report.headline.has_figures()).count() < 3 {
            return revisions;
        }
        let figures = |reports: &[Report]| {
            let mut distinct = SmallVec::<[u16; 16]>::new();
            for figure in reports.iter().flat_map(|report| report.headline.figures()) {
                distinct.extend((!distinct.contains(&figure)).then_some(figure));
            }
            distinct
        };
        let giving = |reports: &[Report], figure| {
            reports.iter().filter(|report| report.headline.has_figure(figure)).count()
        };
        for new in figures(&reports[reports.len().saturating_sub(LATEST)..]) {
            let has_new = |report: &&Report| report.headline.has_figure(new);
            let (before, since) =
                reports.split_at(reports.iter().take_while(|it| !has_new(it)).count());
            if !since[1..].iter().filter(has_new).any(|other| other.is_independent_of(&since[0])) {
                continue;
            }
            let count = giving(since, new);
            let others =
                since.iter().filter(|it| !has_new(it) && it.headline.has_figures()).count();
            let is_revised = |&old: &u16| {
                let needed =
                    giving(before, old).div_ceil(2).clamp(CONFIRMATIONS.0, CONFIRMATIONS.1);
                count >= needed && count >= 2 * giving(since, old) && count >= others
            };
            revisions.0.extend(
                figures(before).into_iter().filter(is_revised).map(|old| Revision { old, new }),
            );
        }
        revisions
    }

    /// Whether a headline gives a figure that has been revised, and not the new one.
    pub fn outdate(&self, headline: &Headline) -> bool {
        self.0.iter().any(|it| headline.has_figure(it.old) && !headline.has_figure(it.new))
    }

    /// Whether there are new figures, and a headline gives none of them.
    pub fn are_missed_by(&self, headline: &Headline) -> bool {
        !self.0.is_empty() && !self.0.iter().any(|it| headline.has_figure(it.new))
    }
}
