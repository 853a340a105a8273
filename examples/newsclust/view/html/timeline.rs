//! A small bar chart of when a story's articles appeared.

use std::io::{self, Write};

use crate::view::Story;

const BARS: usize = 24;
/// A bar is an hour or more, so that a burst of minutes does not look like a day's coverage.
const SHORTEST_BAR_SECONDS: u64 = 3_600;
/// In the drawing's own units, in which a bar and its gap are 4 wide.
const HEIGHT: usize = 24;
/// The articles that a bar of full height stands for, at least, so that one article looks small.
const LEAST_PEAK: usize = 2;

/// Draws nothing for a story without dates.
pub fn timeline(out: &mut impl Write, story: &Story) -> io::Result<()> {
    let (Some(first), Some(last)) = (story.first, story.last) else { return Ok(()) };
    let since_first =
        |time: newsclust::Timestamp| time.unix_seconds().abs_diff(first.unix_seconds());
    let bar_seconds = (since_first(last) / BARS as u64 + 1).max(SHORTEST_BAR_SECONDS);

    let mut bars = [0_usize; BARS];
    let times = story.articles().filter_map(|article| article.time);
    for time in times.filter(|time| (first..=last).contains(time)) {
        bars[(since_first(time) / bar_seconds) as usize] += 1;
    }
    let peak = bars.into_iter().fold(LEAST_PEAK, usize::max);

    write!(out, r#"<svg viewBox="0 0 {} {HEIGHT}" "#, 4 * BARS)?;
    write!(out, r#"preserveAspectRatio="none" aria-hidden="true"><path d=""#)?;
    for (bar, articles) in bars.into_iter().enumerate().filter(|&(_, articles)| articles > 0) {
        let height = (articles * HEIGHT).div_ceil(peak);
        write!(out, "M{} {HEIGHT}v-{height}h3v{height}z", 4 * bar)?;
    }
    write!(out, r#""/></svg>"#)
}
