//! The page of storylines, and the earlier episodes under a story of the front page.

use std::io::{self, Write};

use super::markup::{self, Masthead, Text, direction};
use super::timeline::chart;
use crate::view::{Episode, Storyline, Storylines, wording};

/// The episodes that are shown while a storyline is closed.
const HIGHLIGHTS: usize = 5;

/// Each storyline with a few episodes. It opens to show them all.
pub fn storylines(out: impl Write, page: &Storylines) -> io::Result<()> {
    let masthead = Masthead {
        title: "Storylines",
        dateline: "Running stories, largest first",
        summary: &page.summary(),
        searched: "Searches names and the titles of stories.",
        entries: "storylines",
    };
    markup::page(out, &masthead, |out| {
        writeln!(out, r#"<div class="storylines">"#)?;
        for (position, storyline) in page.shown.iter().enumerate() {
            markup::entry(out, position, |out| entry(out, storyline))?;
        }
        writeln!(out, "</div>")
    })
}

fn entry(out: &mut impl Write, storyline: &Storyline) -> io::Result<()> {
    let (id, name) = (storyline.id, wording::title(&storyline.name));
    write!(
        out,
        r#"<details class="entry story storyline" id="storyline-{id}"{}>"#,
        direction(name)
    )?;
    write!(out, r#"<summary><h2 class="text">{}</h2>"#, Text(name))?;
    write!(out, r#"<span class="highlights" aria-hidden="true">"#)?;
    for episode in storyline.highlights(HIGHLIGHTS) {
        let title = wording::title(&episode.headline.title);
        write!(
            out,
            "<span{}><time>{}</time>{}</span>",
            direction(title),
            episode.day(),
            Text(title)
        )?;
    }
    write!(out, r#"</span><span class="coverage" dir="ltr">"#)?;
    let times = storyline.episodes.iter().filter_map(|episode| episode.headline.time);
    chart(out, times)?;
    let period = storyline.period().unwrap_or_default();
    write!(out, "<small>{period}</small><b>{}</b></span></summary>", storyline.summary())?;
    episodes(out, &storyline.episodes, "text")?;
    write!(out, "</details>")
}

/// Writes nothing for a story that has no earlier episodes.
pub(super) fn earlier(out: &mut impl Write, earlier: &[Episode]) -> io::Result<()> {
    if earlier.is_empty() {
        return Ok(());
    }
    write!(out, r#"<nav class="earlier"><h3>Earlier in this story</h3>"#)?;
    // The filter must not find a story by the titles of others.
    episodes(out, earlier, "title")?;
    write!(out, "</nav>")
}

/// Each title has this class, and links to its article.
fn episodes(out: &mut impl Write, episodes: &[Episode], class: &str) -> io::Result<()> {
    write!(out, r#"<ul class="episodes">"#)?;
    for episode in episodes {
        let title = wording::title(&episode.headline.title);
        write!(
            out,
            r#"<li data-story="{}"{}><div class="article">"#,
            episode.story,
            direction(title)
        )?;
        write!(out, "<time>{}</time><span>", episode.day())?;
        match episode
            .headline
            .url
            .as_deref()
            .map(str::trim)
            .filter(|url| markup::web_host(url).is_some())
        {
            Some(url) => {
                write!(out, r#"<a class="{class}" href="{}">{}</a>"#, Text(url), Text(title))?
            }
            None => write!(out, r#"<span class="{class}">{}</span>"#, Text(title))?,
        }
        write!(out, " <small><bdi>{}</bdi></small></span></div></li>", Text(&episode.byline()))?;
    }
    write!(out, "</ul>")
}
