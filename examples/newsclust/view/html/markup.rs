//! What both pages are made of: escaped text, a line for an article, and the frame around it all.

use std::fmt::{self, Display, Write as _};
use std::io::{self, Write};

use crate::view::{Article, printable, wording};

/// The entries that a browser builds when it loads a page.
const EAGER_ENTRIES: usize = 60;
/// The articles in one stretch of a list.
const STRETCH: usize = 200;
/// The script's files, each of which uses those before it.
const SCRIPT: &str =
    concat!(include_str!("matching.js"), include_str!("entries.js"), include_str!("place.js"));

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
    /// What the filter looks at, as a sentence.
    pub searched: &'static str,
    /// What the page lists, in the plural.
    pub entries: &'static str,
}

/// Writes a whole page. Within `content`, the script pages and filters the elements of class
/// `entry`, by the text of class `text` in them. An entry's `id` names it from one load to the next.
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
        searched = masthead.searched,
        style = style,
    )?;
    content(&mut out)?;
    write!(out, include_str!("foot.html"), entries = entries, script = SCRIPT)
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

/// A list of articles, each with whatever `below` writes. Every stretch but the first is folded, so
/// that even a huge list opens at once.
pub fn list<'a, W: Write, T>(
    out: &mut W,
    items: &'a [T],
    article_of: impl Fn(&'a T) -> &'a Article,
    below: impl Fn(&mut W, &T) -> io::Result<()>,
) -> io::Result<()> {
    for (stretch, start) in items.chunks(STRETCH).zip((0..).step_by(STRETCH)) {
        if start > 0 {
            let (first, last) = (start + 1, start + stretch.len());
            write!(out, r#"<details class="fold"><summary>{first}–{last}</summary>"#)?;
        }
        write!(out, "<ul>")?;
        for each in stretch {
            write!(out, "<li{}>", direction(&article_of(each).title))?;
            article(out, article_of(each))?;
            below(out, each)?;
            write!(out, "</li>")?;
        }
        write!(out, "</ul>{}", if start > 0 { "</details>" } else { "" })?;
    }
    Ok(())
}

/// An article's headline, source, time and snippet.
fn article(out: &mut impl Write, article: &Article) -> io::Result<()> {
    let link = article.url.as_deref().map(str::trim).and_then(|url| Some((url, web_host(url)?)));
    let source = article.source.as_deref().or(link.map(|(_, host)| host));
    let title = Text(wording::title(without_source(&article.title, source)));
    write!(out, r#"<div class="article">"#)?;
    match link {
        Some((url, _)) => write!(out, r#"<a class="text" href="{}">{title}</a>"#, Text(url))?,
        None => write!(out, r#"<span class="text">{title}</span>"#)?,
    }
    write!(out, " <small>")?;
    if let Some(source) = source {
        write!(out, r#"<bdi class="source">{}</bdi> "#, Text(source))?;
    }
    if let Some(moment) = wording::moment(article.time) {
        write!(out, "<bdi>{moment}</bdi>")?;
    }
    write!(out, "</small>")?;
    if !article.snippet.is_empty() {
        let (direction, snippet) = (direction(&article.snippet), Text(&article.snippet));
        write!(out, r#"<p class="snippet text"{direction}>{snippet}</p>"#)?;
    }
    write!(out, "</div>")
}

/// The source is shown beside the title, where the filter does not take it for a mention.
fn without_source<'a>(title: &'a str, source: Option<&str>) -> &'a str {
    let rest = source.and_then(|source| title.strip_suffix(source));
    let headline =
        |rest: &'a str| [" - ", " | ", " – "].iter().find_map(|it| rest.strip_suffix(it));
    rest.and_then(headline).unwrap_or(title)
}

/// The attribute for the direction that most of a text's letters have. A browser's own `auto` goes
/// by the first letter, and so gets an Arabic headline that starts with "CNN" wrong.
pub fn direction(text: &str) -> &'static str {
    let is_right_to_left = |c: char| matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}');
    let letters = text.chars().filter(|c| c.is_alphabetic());
    let balance: isize = letters.map(|c| if is_right_to_left(c) { 1 } else { -1 }).sum();
    if balance > 0 { r#" dir="rtl""# } else { r#" dir="ltr""# }
}

/// The site of an http or https address. Any other scheme, such as `javascript:` or `file:`, could
/// act on the reader's machine.
pub fn web_host(url: &str) -> Option<&str> {
    let (scheme, rest) = url.split_once("://")?;
    let host = rest.split(['/', '\\', '?', '#']).next()?.rsplit('@').next()?;
    let is_web = ["http", "https"].iter().any(|web| scheme.eq_ignore_ascii_case(web));
    is_web.then(|| host.strip_prefix("www.").unwrap_or(host))
}
