//! The front page.

use std::io::{self, Write};

use super::markup::{self, Masthead, Text};
use super::timeline::timeline;
use crate::view::wording::{self, count};
use crate::view::{FrontPage, Report, Story};

/// The sources named before "and 12 more".
const SOURCES: usize = 4;
/// The other headlines shown under the lead story while it is closed.
const TEASERS: usize = 3;

/// The stories in order. The style sheet makes the first the lead, and gives the next few columns.
pub fn stories(out: impl Write, page: &FrontPage) -> io::Result<()> {
    let first = page.stories.iter().filter_map(|story| story.first).min();
    let last = page.stories.iter().filter_map(|story| story.last).max();
    let masthead = Masthead {
        title: "Front page",
        dateline: &wording::period(first, last).unwrap_or_default(),
        summary: &wording::page_summary(page),
        entries: "stories",
    };
    markup::page(out, &masthead, |out| {
        writeln!(out, r#"<div class="stories">"#)?;
        for (position, story) in page.stories.iter().enumerate() {
            markup::entry(out, position, |out| {
                write!(out, r#"<details class="entry story"><summary>"#)?;
                heading(out, story)?;
                coverage(out, story)?;
                if position == 0 {
                    teasers(out, story)?;
                }
                write!(out, "</summary>")?;
                markup::list(out, &story.reports, report)?;
                write!(out, "</details>")
            })?;
        }
        writeln!(out, "</div>")
    })
}

fn heading(out: &mut impl Write, story: &Story) -> io::Result<()> {
    write!(out, r#"<h2 class="text" dir="auto">{}</h2>"#, Text(wording::title(&story.title)))?;
    let keywords = story.keywords.join(wording::DOT);
    write!(out, r#"<span class="keywords text" dir="auto">{}</span>"#, Text(&keywords))?;

    let (named, others) = story.sources.split_at(story.sources.len().min(SOURCES));
    write!(out, r#"<span class="sources" dir="auto">{}"#, Text(&named.join(", ")))?;
    if !others.is_empty() {
        write!(out, " and {} more", others.len())?;
    }
    write!(out, "</span>")
}

fn coverage(out: &mut impl Write, story: &Story) -> io::Result<()> {
    write!(out, r#"<span class="coverage">"#)?;
    timeline(out, story)?;
    let period = wording::period(story.first, story.last).unwrap_or_default();
    write!(out, "<small>{period}</small><b>{}</b></span>", wording::story_summary(story))
}

fn teasers(out: &mut impl Write, story: &Story) -> io::Result<()> {
    write!(out, r#"<span class="teasers" aria-hidden="true">"#)?;
    let titles = story.reports.iter().map(|report| &report.article.title);
    for title in titles.filter(|&title| *title != story.title).take(TEASERS) {
        write!(out, r#"<span dir="auto">{}</span>"#, Text(title))?;
    }
    write!(out, "</span>")
}

fn report(out: &mut impl Write, report: &Report) -> io::Result<()> {
    markup::article(out, &report.article)?;
    if !report.copies.is_empty() {
        let copies = count(report.copies.len(), "copy");
        write!(out, r#"<details class="fold copies"><summary>{copies}</summary>"#)?;
        markup::list(out, &report.copies, markup::article)?;
        write!(out, "</details>")?;
    }
    Ok(())
}
