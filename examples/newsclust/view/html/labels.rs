//! The page of label trees.

use std::io::{self, Write};

use super::markup::{self, Masthead, Text};
use crate::view::wording::{self, count};
use crate::view::{Label, Search};

/// Each search's labels, which open to show their children and results.
pub fn labels(out: impl Write, searches: &[Search]) -> io::Result<()> {
    let (title, dateline, summary) = match searches {
        [only] if !only.query.is_empty() => {
            (&*only.query, "Search results by topic", wording::search_summary(only))
        }
        [only] => ("Topics", "", wording::search_summary(only)),
        _ => ("Search results", "By topic", count(searches.len(), "query")),
    };
    let searched = "Searches labels, titles and snippets.";
    let masthead = Masthead { title, dateline, summary: &summary, searched, entries: "labels" };
    markup::page(out, &masthead, |out| {
        let mut position = 0;
        for search in searches {
            writeln!(out, r#"<section class="search">"#)?;
            if searches.len() > 1 {
                let (query, summary) = (Text(&search.query), wording::search_summary(search));
                writeln!(
                    out,
                    r#"<h2><bdi class="text">{query}</bdi> <small>{summary}</small></h2>"#
                )?;
            }
            let rest = search.rest();
            let labels = search.labels.iter().map(|label| (label, "entry label"));
            for (label, class) in labels.chain(rest.iter().map(|rest| (rest, "entry label rest"))) {
                let attributes = format!(r#"class="{class}" id="label-{position}""#);
                markup::entry(out, position, |out| branch(out, search, label, &attributes))?;
                position += 1;
            }
            writeln!(out, "</section>")?;
        }
        Ok(())
    })
}

fn branch(
    out: &mut impl Write,
    search: &Search,
    label: &Label,
    attributes: &str,
) -> io::Result<()> {
    let (size, all) = (label.results.len(), search.results.len());
    write!(out, "<details {attributes}{}><summary>", markup::direction(&label.text))?;
    write!(out, r#"<bdi class="text">{}</bdi> "#, Text(&label.text))?;
    let children = Vec::from_iter(label.children.iter().map(|child| &*child.text));
    write!(out, r#"<span class="children">{}</span> "#, Text(&children.join(wording::DOT)))?;
    write!(out, r#"<meter value="{size}" max="{all}" aria-hidden="true"></meter>"#)?;
    write!(out, r#"<small dir="ltr">{}</small></summary>"#, count(size, "result"))?;
    markup::list(out, &label.own_results(), |&at| &search.results[at], |_, _| Ok(()))?;
    for child in &label.children {
        branch(out, search, child, r#"class="label""#)?;
    }
    write!(out, "</details>")
}
