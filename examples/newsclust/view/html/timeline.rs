//! A small bar chart of when a story's articles appeared, with both of its scales.

use std::io::{self, Write};

use newsclust::Timestamp;

use crate::view::{Story, wording};

/// In seconds.
const HOUR: i64 = 3_600;
const DAY: i64 = 24 * HOUR;
const WEEK: i64 = 7 * DAY;
/// What one bar may stand for, shortest first.
const UNITS: [(i64, &str); 9] = [
    (HOUR, "an hour"),
    (3 * HOUR, "in 3 hours"),
    (6 * HOUR, "in 6 hours"),
    (DAY, "a day"),
    (3 * DAY, "in 3 days"),
    (WEEK, "a week"),
    (30 * DAY, "in 30 days"),
    (91 * DAY, "in 3 months"),
    (365 * DAY, "a year"),
];
/// The axis is never shorter, so that a burst of two hours does not look like a day's coverage.
const FEWEST_BARS: usize = 12;
const MOST_BARS: i64 = 36;
/// In the drawing's own units, in which a bar and its gap are 4 wide.
const HEIGHT: usize = 24;
/// The articles that a bar of full height stands for, at least, so that one article looks small.
const LEAST_PEAK: usize = 2;

/// Draws nothing for a story that would have fewer than two bars.
pub fn timeline(out: &mut impl Write, story: &Story) -> io::Result<()> {
    let (Some(first), Some(last)) = (story.first, story.last) else { return Ok(()) };
    let times = story.articles().filter_map(|article| article.time);
    chart(out, times.filter(|&time| (first..=last).contains(&time)))
}

/// Draws how many of the times fall in each hour, day or longer stretch.
pub fn chart(out: &mut impl Write, times: impl Iterator<Item = Timestamp>) -> io::Result<()> {
    let times = times.filter(|&time| wording::civil(time).is_some()).map(Timestamp::unix_seconds);
    let times = Vec::from_iter(times);
    let (Some(first), Some(last)) = (times.iter().min(), times.iter().max()) else { return Ok(()) };

    // Dates without a time of day say nothing about hours.
    let shortest = if times.iter().all(|time| time % DAY == 0) { DAY } else { HOUR };
    let start = |unit: i64| first - first.rem_euclid(unit.min(DAY));
    let fits = |&(unit, _): &(i64, _)| unit >= shortest && (last - start(unit)) / unit < MOST_BARS;
    let Some((unit, unit_name)) = UNITS.into_iter().find(fits) else { return Ok(()) };
    let start = start(unit);
    let bar_of = |time: &i64| ((time - start) / unit) as usize;
    if bar_of(last) == 0 {
        return Ok(());
    }
    let mut bars = vec![0_usize; FEWEST_BARS.max(bar_of(last) + 1)];
    times.iter().for_each(|time| bars[bar_of(time)] += 1);
    let peak = bars.iter().copied().max().unwrap_or_default();

    write!(out, r#"<span class="timeline"><svg viewBox="0 0 {} {HEIGHT}" "#, 4 * bars.len())?;
    write!(out, r#"preserveAspectRatio="none" aria-hidden="true"><path d=""#)?;
    for (bar, articles) in bars.iter().enumerate().filter(|&(_, &articles)| articles > 0) {
        let height = (articles * HEIGHT).div_ceil(peak.max(LEAST_PEAK));
        write!(out, "M{} {HEIGHT}v-{height}h3v{height}z", 4 * bar)?;
    }
    // An hour is a point at the edge of a bar, but a date names the bar itself.
    let (format, last_label) = match unit {
        ..DAY => ("%-d %b %H:%M", bars.len()),
        DAY..=WEEK => ("%-d %b", bars.len() - 1),
        _ => ("%b %Y", bars.len() - 1),
    };
    let [left, right] = [0, last_label].map(|bar| {
        let time = wording::civil(Timestamp::from_unix_seconds(start + bar as i64 * unit));
        time.map(|time| time.strftime(format).to_string()).unwrap_or_default()
    });
    write!(out, r#""/></svg><i>{left}</i><i>peak: {peak} {unit_name}</i><i>{right}</i></span>"#)
}
