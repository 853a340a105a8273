//! The front page.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use super::markup::{self, Masthead, Text, direction};
use super::timeline::timeline;
use crate::view::wording::{self, count};
use crate::view::{FrontPage, Order, Report, Sample, Story};

/// The sources named before "and 12 more".
const SOURCES: usize = 4;
/// The positions of the stories that the style sheet may put in columns.
const IN_COLUMNS: RangeInclusive<usize> = 1..=6;

/// The stories in order. The style sheet makes the first the lead, and gives the next few columns.
pub fn stories(out: impl Write, page: &FrontPage) -> io::Result<()> {
    let order = page.order.description().to_owned();
    let masthead = Masthead {
        title: if page.order == Order::Archive { "Archive" } else { "Front page" },
        dateline: &wording::facts([wording::page_period(page), Some(order)]),
        summary: &wording::page_summary(page),
        searched: "Searches headlines, keywords and main names, not full texts.",
        entries: "stories",
    };
    markup::page(out, &masthead, |out| {
        writeln!(out, r#"<div class="stories">"#)?;
        for (position, story) in page.stories.iter().enumerate() {
            markup::entry(out, position, |out| entry(out, story, position))?;
        }
        writeln!(out, "</div>")
    })
}

fn entry(out: &mut impl Write, story: &Story, position: usize) -> io::Result<()> {
    let (id, direction) = (story.id, direction(&story.title));
    write!(out, r#"<details class="entry story" id="story-{id}"{direction}><summary>"#)?;
    heading(out, story)?;
    coverage(out, story)?;
    if position == 0 {
        samples(out, story)?;
    }
    write!(out, "</summary>")?;
    if IN_COLUMNS.contains(&position) {
        // Its articles open below the whole row, so they need a heading of their own.
        let title = Text(wording::title(&story.title));
        write!(out, r#"<p class="caption" aria-hidden="true">{title}</p>"#)?;
    }
    markup::list(out, &story.reports, |report| &report.article, copies)?;
    super::storylines::earlier(out, &story.earlier)?;
    write!(out, "</details>")
}

fn heading(out: &mut impl Write, story: &Story) -> io::Result<()> {
    write!(out, r#"<h2 class="text">{}</h2>"#, Text(wording::title(&story.title)))?;
    let keywords = story.keywords.join(wording::DOT);
    write!(out, r#"<span class="keywords text">{}</span>"#, Text(&keywords))?;
    if !story.names.is_empty() {
        write!(out, r#"<span class="names">"#)?;
        for name in &story.names {
            write!(out, r#"<bdi class="text">{}</bdi>"#, Text(name))?;
        }
        write!(out, "</span>")?;
    }

    let (named, others) = story.sources.split_at(story.sources.len().min(SOURCES));
    write!(out, r#"<span class="sources">"#)?;
    for (position, source) in named.iter().enumerate() {
        write!(out, "{}<bdi>{}</bdi>", if position > 0 { ", " } else { "" }, Text(source))?;
    }
    if !others.is_empty() {
        write!(out, " <bdi>and {} more</bdi>", others.len())?;
    }
    write!(out, "</span>")
}

fn coverage(out: &mut impl Write, story: &Story) -> io::Result<()> {
    write!(out, r#"<span class="coverage" dir="ltr">"#)?;
    timeline(out, story)?;
    let period = wording::period(story.first, story.last).unwrap_or_default();
    write!(out, "<small>{period}</small><b>{}</b></span>", wording::story_summary(story))
}

fn samples(out: &mut impl Write, story: &Story) -> io::Result<()> {
    write!(out, r#"<span class="samples" aria-hidden="true">"#)?;
    for Sample { headline, .. } in &story.samples {
        write!(out, "<span{}>{}</span>", direction(headline), Text(headline))?;
    }
    write!(out, "</span>")
}

fn copies(out: &mut impl Write, report: &Report) -> io::Result<()> {
    if report.copies.is_empty() {
        return Ok(());
    }
    let copies = count(report.copies.len(), "copy");
    write!(out, r#"<details class="fold copies"><summary><bdi>{copies}</bdi></summary>"#)?;
    markup::list(out, &report.copies, |copy| copy, |_, _| Ok(()))?;
    write!(out, "</details>")
}
