//! How a story's coverage adds up to its place on a front page.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::ledger::NO_TIME;
use super::publisher::Publisher;
use crate::Timestamp;

/// A source's weight halves in this many seconds.
const HALF_LIFE: f64 = 86_400.0;

/// A report's publisher and time.
pub(super) type Coverage = (Option<Publisher>, Timestamp);

/// Keeps each publisher's last report. A report with no source counts as a publisher of its own.
pub(super) fn keep_latest_of_each_publisher(reports: &mut Vec<Coverage>) {
    let publishers = SmallVec::<[_; 8]>::from_iter(reports.iter().filter_map(|report| report.0));
    let id = Publisher::unifier(publishers.iter().copied());
    reports.iter_mut().filter_map(|report| report.0.as_mut()).for_each(|it| it.id = id(*it));
    let id = |report: &Coverage| report.0.map(|publisher| publisher.id);
    reports.sort_unstable_by_key(|report| (id(report), Reverse(report.1)));
    reports.dedup_by(|a, b| a.0.is_some() && id(a) == id(b));
}

/// The logarithm of the reports' weights, which never underflows. `None` if there are none.
pub(super) fn score(reports: &[Coverage]) -> Option<f64> {
    let latest = reports.iter().map(|&(_, time)| half_lives(time)).reduce(f64::max)?;
    let weights = reports.iter().map(|&(_, time)| libm::exp2(half_lives(time) - latest));
    Some(latest + libm::log2(weights.sum()))
}

/// No story scores more than this, if it has this many reports and none is later.
pub(super) fn highest_score(latest: Timestamp, reports: usize) -> f64 {
    half_lives(latest).max(0.0) + libm::log2(reports as f64)
}

fn half_lives(time: Timestamp) -> f64 {
    if time == NO_TIME { 0.0 } else { time.unix_seconds().max(-1 << 40) as f64 / HALF_LIFE }
}
