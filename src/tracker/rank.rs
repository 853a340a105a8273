//! How a story's coverage adds up to its place on a front page.

use std::cmp::Reverse;

use super::ledger::NO_TIME;
use crate::{SourceId, Timestamp};

/// A source's weight halves in this many seconds.
const HALF_LIFE: f64 = 86_400.0;

/// A report's publisher and time.
pub(super) type Coverage = (Option<SourceId>, Timestamp);

/// Keeps each publisher's last report. A report with no source counts as a publisher of its own.
pub(super) fn keep_latest_of_each_publisher(reports: &mut Vec<Coverage>) {
    reports.sort_unstable_by_key(|&(publisher, time)| (publisher, Reverse(time)));
    reports.dedup_by(|a, b| a.0.is_some() && a.0 == b.0);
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
