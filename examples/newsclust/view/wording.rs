//! The counts, dates and summaries that the terminal and the web page share.

use std::collections::HashSet;

use jiff::civil::{DateTime, Time};
use jiff::tz::Offset;
use newsclust::Timestamp;

use super::{FrontPage, Search, Story, printable};

/// Stands between the facts on one line.
pub const DOT: &str = " · ";
/// In seconds.
const DAY: u64 = 86_400;

/// A title, or a stand-in for one that would leave nothing to see or click.
pub fn title(title: &str) -> &str {
    if printable(title).trim().is_empty() { "(no title)" } else { title }
}

/// "1 story", "2 stories", "20,000 articles".
pub fn count(number: usize, noun: &str) -> String {
    let mut digits = number.to_string();
    for position in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(position, ',');
    }
    match noun.strip_suffix('y') {
        _ if number == 1 => format!("1 {noun}"),
        Some(stem) => format!("{digits} {stem}ies"),
        None => format!("{digits} {noun}s"),
    }
}

/// "45 articles in 13 stories · 9 sources · 4 copies".
pub fn page_summary(page: &FrontPage) -> String {
    let stories = &page.stories;
    let articles = stories.iter().flat_map(Story::articles).count();
    let reports = stories.iter().map(|story| story.reports.len()).sum::<usize>();
    let sources: HashSet<_> = stories.iter().flat_map(|story| &story.sources).collect();
    facts([
        Some(format!("{} in {}", count(articles, "article"), count(stories.len(), "story"))),
        count_if_any(sources.len(), "source"),
        count_if_any(articles - reports, "copy"),
        count_if_any(page.set_aside, "article").map(|articles| articles + " set aside"),
    ])
}

/// "7 articles · 5 sources · 2 copies".
pub fn story_summary(story: &Story) -> String {
    let articles = story.articles().count();
    facts([
        Some(count(articles, "article")),
        count_if_any(story.sources.len(), "source"),
        count_if_any(articles - story.reports.len(), "copy"),
    ])
}

/// "100 results under 9 labels · 12 unlabelled".
pub fn search_summary(search: &Search) -> String {
    let results = count(search.results.len(), "result");
    facts([
        Some(format!("{results} under {}", count(search.labels.len(), "label"))),
        search.rest().map(|rest| format!("{} unlabelled", rest.results.len())),
    ])
}

/// The facts that are known, on one line.
pub fn facts(facts: impl IntoIterator<Item = Option<String>>) -> String {
    let known = facts.into_iter().flatten().filter(|fact| !fact.is_empty());
    Vec::from_iter(known).join(DOT)
}

fn count_if_any(number: usize, noun: &str) -> Option<String> {
    (number > 0).then(|| count(number, noun))
}

/// "3 Mar 2026, 06:10" in UTC. Exactly midnight is taken for a date without a time of day.
pub fn moment(time: Option<Timestamp>) -> Option<String> {
    let time = civil(time?)?;
    let format = if time.time() == Time::midnight() { "%-d %b %Y" } else { "%-d %b %Y, %H:%M" };
    Some(time.strftime(format).to_string())
}

/// "3 Mar 2026, 06:10–14:00" or "3–5 Mar 2026" in UTC, saying nothing twice.
pub fn period(first: Option<Timestamp>, last: Option<Timestamp>) -> Option<String> {
    let (from, to) = (civil(first?)?, civil(last?)?);
    let (start, end) = if from.year() != to.year() {
        ("%-d %b %Y – ", "%-d %b %Y")
    } else if from.month() != to.month() {
        ("%-d %b – ", "%-d %b %Y")
    } else if from.day() != to.day() {
        ("%-d–", "%-d %b %Y")
    } else if (from.hour(), from.minute()) != (to.hour(), to.minute()) {
        ("%-d %b %Y, %H:%M–", "%H:%M")
    } else {
        return moment(first);
    };
    Some(format!("{}{}", from.strftime(start), to.strftime(end)))
}

/// The period that a page covers, which a few items from long before or after do not stretch.
///
/// It starts as the middle half of the articles' dates, and takes in each further date unless the
/// gap to it is longer than both a week and twice the period so far.
pub fn page_period(page: &FrontPage) -> Option<String> {
    const WEEK: u64 = 7 * DAY;
    let times = page.stories.iter().flat_map(Story::articles).filter_map(|article| article.time);
    let mut times = Vec::from_iter(times.filter(|&time| civil(time).is_some()));
    times.sort_unstable();
    let highest = times.len().checked_sub(1)?;
    let mut first = highest.div_ceil(4);
    let mut last = first.max(highest - first);
    let apart = |a: usize, b: usize| times[a].unix_seconds().abs_diff(times[b].unix_seconds());
    loop {
        let longest_gap = WEEK.max(2 * apart(first, last));
        if first > 0 && apart(first - 1, first) <= longest_gap {
            first -= 1;
        } else if last < highest && apart(last, last + 1) <= longest_gap {
            last += 1;
        } else {
            return period(Some(times[first]), Some(times[last]));
        }
    }
}

/// The date and time in UTC. Unix time 0, in any zone, is how many programs write "no date".
pub fn civil(time: Timestamp) -> Option<DateTime> {
    let seconds = Some(time.unix_seconds()).filter(|seconds| seconds.unsigned_abs() >= DAY)?;
    Some(Offset::UTC.to_datetime(jiff::Timestamp::from_second(seconds).ok()?))
}
