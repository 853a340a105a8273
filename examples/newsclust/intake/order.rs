//! The order in which rows are clustered.
//!
//! It is time order, and equal times keep their input order. A row with no date, or with one that
//! is not believed, stays behind the row before it. Sorting would gather wrong dates at the two
//! ends, where the tracker could take them for a real jump in time.

use std::collections::HashSet;

use newsclust::Timestamp;

const DAY: i64 = 86_400;
/// Dates are wild if they lie this many seconds (ten years) from all others, and are few.
const WILD_GAP: u64 = 3_653 * DAY as u64;
/// Few is less than one in this many. A lone date, or Unix time 0, need only be outnumbered.
const WILD_RARITY: usize = 20;
/// A file is in order if at most one step in this many goes back by over a day.
const BACK_STEP_RARITY: usize = 50;
/// A file's closing time is the earliest of this many dates at its end.
const CLOSING_ROWS: usize = 5;
/// At most one source in this many is taken to be broken, and always one.
const BROKEN_RARITY: usize = 10;

/// What decides a row's place in the order.
#[derive(Clone, Copy)]
pub(super) struct Stamp {
    pub time: Option<Timestamp>,
    /// A hash of the source's name.
    pub source: u32,
    /// Counts the files. Their rows follow each other.
    pub file: u32,
}

pub(super) fn is_same_era(a: &Timestamp, b: &Timestamp) -> bool {
    a.unix_seconds().abs_diff(b.unix_seconds()) < WILD_GAP
}

/// The rows' positions, in the order of clustering.
pub(super) fn sort(mut rows: Vec<Stamp>) -> Vec<usize> {
    let first_dated = rows.iter().position(|row| row.time.is_some()).unwrap_or(0);
    doubt_wild_dates(&mut rows);
    rows.chunk_by_mut(|a, b| a.file == b.file).for_each(doubt_early_dates);

    let mut order = Vec::from_iter(0..rows.len());
    // The tracker has nothing to judge the first date by, so that must be a good one.
    let first_good = rows.iter().position(|row| row.time.is_some()).unwrap_or(0);
    if let Some(opening) = order.get_mut(first_dated..=first_good) {
        opening.rotate_right(1);
    }
    let mut time = rows.get(first_good).and_then(|row| row.time);
    for row in &mut rows {
        time = row.time.or(time);
        row.time = time;
    }
    order.sort_by_key(|&row| rows[row].time);
    order
}

/// Takes the time from the few rows that are dated 1970 or 2099.
fn doubt_wild_dates(rows: &mut [Stamp]) {
    let mut times: Vec<_> = rows.iter().filter_map(|row| row.time).collect();
    times.sort_unstable();
    let largest = times.chunk_by(is_same_era).map(<[_]>::len).max().unwrap_or(0);
    let is_wild = |era: &&[Timestamp]| {
        let is_slip = era.len() == 1 || era.iter().all(|time| time.unix_seconds() == 0);
        era.len() < largest && (is_slip || era.len() * WILD_RARITY < times.len())
    };
    let wild = times.chunk_by(is_same_era).filter(is_wild).collect::<Vec<_>>().concat();
    for row in rows {
        row.time.take_if(|time| wild.binary_search(time).is_ok());
    }
}

/// Takes the time from rows that stand in a file too early for their date.
///
/// That needs a file that is otherwise in order, oldest or newest first. The rows are dated over a
/// day after the file closes, and are a minority from one source or very few.
fn doubt_early_dates(file: &mut [Stamp]) {
    let mut dated: Vec<_> =
        file.iter_mut().filter_map(|row| Some((row.time?.unix_seconds(), row))).collect();
    let direction: i64 = dated.windows(2).map(|pair| pair[1].0.cmp(&pair[0].0) as i64).sum();
    if direction < 0 {
        dated.reverse();
    }
    let Some(closing) = dated.iter().rev().take(CLOSING_ROWS).map(|&(time, _)| time).min() else {
        return;
    };
    // In a sparse file, the last few dates are days apart themselves.
    let is_late = |&(time, _): &(i64, _)| time > closing.saturating_add(DAY);
    let closed = dated.iter().rposition(|row| !is_late(row)).unwrap_or(0);
    let sources = |rows: &[(i64, &mut Stamp)]| {
        rows.iter().map(|(_, row)| row.source).collect::<HashSet<_>>().len()
    };
    let most_broken = (sources(&dated) / BROKEN_RARITY).max(1);
    dated.truncate(closed + 1);
    let (early, rest): (Vec<_>, Vec<_>) = dated.into_iter().partition(is_late);
    let back_steps = rest.windows(2).filter(|pair| pair[1].0 < pair[0].0 - DAY).count();
    if early.len() < rest.len()
        && back_steps * BACK_STEP_RARITY <= rest.len()
        && sources(&early) <= most_broken
    {
        early.into_iter().for_each(|(_, row)| row.time = None);
    }
}
