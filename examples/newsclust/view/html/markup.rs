//! What both pages are made of: escaped text, a line for an article, and the frame around it all.

use std::fmt::{self, Display, Write as _};
use std::io::{self, Write};

use crate::view::{Article, printable, wording};

/// The entries that a browser builds when it loads a page.
const EAGER_ENTRIES: usize = 60;
/// The articles in one stretch of a list.
const STRETCH: usize = 200;

/// Users' text, safe inside an element or a quoted attribute.
pub struct Text<'a>(pub &'a str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        printable(self.0).chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\'' => f.write_str("&#39;"),
            _ => f.write_char(c),
        })
    }
}

/// The top of a page.
pub struct Masthead<'a> {
    pub title: &'a str,
    pub dateline: &'a str,
    pub summary: &'a str,
    /// What the page lists, in the plural.
    pub entries: &'static str,
}

/// Writes a whole page. Within `content`, the script pages and filters the elements of class
/// `entry`, by the text of class `text` in them.
pub fn page<W: Write>(
    mut out: W,
    masthead: &Masthead<'_>,
    content: impl FnOnce(&mut W) -> io::Result<()>,
) -> io::Result<()> {
    let [title, dateline, summary] =
        [masthead.title, masthead.dateline, masthead.summary].map(Text);
    let (entries, style) = (masthead.entries, include_str!("page.css"));
    write!(
        out,
        include_str!("head.html"),
        title = title,
        dateline = dateline,
        summary = summary,
        entries = entries,
        style = style,
    )?;
    content(&mut out)?;
    write!(out, include_str!("foot.html"), entries = entries, script = include_str!("page.js"))
}

/// Writes the entry at this position in the page. A late one goes inside `<noscript>`, which a
/// browser keeps as mere text until the script asks for it, so that a long page loads quickly.
pub fn entry<W: Write>(
    out: &mut W,
    position: usize,
    content: impl FnOnce(&mut W) -> io::Result<()>,
) -> io::Result<()> {
    let (before, after) =
        if position < EAGER_ENTRIES { ("", "") } else { ("<noscript>", "</noscript>") };
    write!(out, "{before}")?;
    content(out)?;
    writeln!(out, "{after}")
}

/// A list in which every stretch but the first is folded, so that even a huge one opens at once.
pub fn list<W: Write, T>(
    out: &mut W,
    items: &[T],
    item: impl Fn(&mut W, &T) -> io::Result<()>,
) -> io::Result<()> {
    for (stretch, start) in items.chunks(STRETCH).zip((0..).step_by(STRETCH)) {
        if start > 0 {
            let (first, last) = (start + 1, start + stretch.len());
            write!(out, r#"<details class="fold"><summary>{first}–{last}</summary>"#)?;
        }
        write!(out, "<ul>")?;
        for each in stretch {
            write!(out, "<li>")?;
            item(out, each)?;
            write!(out, "</li>")?;
        }
        write!(out, "</ul>{}", if start > 0 { "</details>" } else { "" })?;
    }
    Ok(())
}

/// An article's headline, source and time.
pub fn article(out: &mut impl Write, article: &Article) -> io::Result<()> {
    let title = Text(wording::title(&article.title));
    write!(out, r#"<div class="article">"#)?;
    match article.url.as_deref().map(str::trim).filter(|url| is_web_address(url)) {
        Some(url) => write!(out, r#"<a class="text" dir="auto" href="{}">{title}</a>"#, Text(url))?,
        None => write!(out, r#"<span class="text" dir="auto">{title}</span>"#)?,
    }
    write!(out, " <small>")?;
    if let Some(source) = &article.source {
        write!(out, r#"<bdi class="text">{}</bdi> "#, Text(source))?;
    }
    write!(out, "{}</small></div>", wording::moment(article.time).unwrap_or_default())
}

/// Any other scheme, such as `javascript:` or `file:`, could act on the reader's machine.
fn is_web_address(url: &str) -> bool {
    let is_web =
        |scheme: &str| ["http", "https"].iter().any(|web| scheme.eq_ignore_ascii_case(web));
    url.split_once("://").is_some_and(|(scheme, _)| is_web(scheme))
}
