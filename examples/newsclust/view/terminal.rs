//! Stories and label trees as lines of text, fitted to a terminal's width.

use std::io::{self, Write};

use console::{Style, Term, measure_text_width, truncate_str};

use super::wording::{self, DOT, count, facts, title};
use super::{Article, FrontPage, Label, Order, SAMPLES, Search, Story, Storylines, printable};

/// The width when the output is not a terminal and `COLUMNS` is not set.
const DEFAULT_WIDTH: usize = 100;

/// The stories shown of a storyline when the view is limited.
const EPISODES: usize = 8;

const STRONG: Style = Style::new().bold();
const FAINT: Style = Style::new().dim();
const PLAIN: Style = Style::new();

/// How much to show, and how.
#[derive(Clone, Copy)]
pub struct Layout {
    /// In columns. No line is longer.
    pub width: usize,
    /// Whether to use bold and faint type.
    pub styled: bool,
    /// The most stories or labels to show, each with a few headlines. `None` shows everything.
    pub limit: Option<usize>,
}

impl Layout {
    /// Fits standard output, and respects `COLUMNS` and `NO_COLOR`.
    pub fn for_stdout(limit: Option<usize>) -> Self {
        let asked = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
        let measured = || Term::stdout().size_checked().map(|(_, columns)| columns.into());
        let width = asked.filter(|&width| width > 0).or_else(measured).unwrap_or(DEFAULT_WIDTH);
        Self { width, styled: console::colors_enabled(), limit }
    }

    fn entries(self, all: usize) -> usize {
        self.limit.map_or(all, |limit| limit.min(all))
    }

    fn headlines(self, all: usize) -> usize {
        // "and 1 more" would take the line that the headline itself needs.
        if self.limit.is_some() && all > SAMPLES + 1 { SAMPLES } else { all }
    }
}

/// The top stories, then a summary of them all on the last line, where it stays in sight.
pub fn stories(out: impl Write, page: &FrontPage, layout: Layout) -> io::Result<()> {
    let mut screen = Screen { out, layout };
    let shown = layout.entries(page.stories.len());
    if page.order == Order::Archive {
        screen.note("", &format!("An archive, {}", page.order.description()))?;
    }
    let digits = shown.to_string().len();
    for (story, rank) in page.stories[..shown].iter().zip(1..) {
        screen.line(&format!("{rank:>digits$}  "), title(&story.title), &STRONG, "")?;
        screen.story(story, &" ".repeat(digits + 2))?;
        writeln!(screen.out)?;
    }
    let top = (shown < page.stories.len()).then(|| format!("top {shown} shown"));
    screen.line("", &facts([Some(wording::page_summary(page)), top]), &PLAIN, "")
}

/// The largest storylines as timelines, then a summary of them all.
pub fn storylines(out: impl Write, page: &Storylines, layout: Layout) -> io::Result<()> {
    let mut screen = Screen { out, layout };
    let digits = page.shown.len().to_string().len();
    let margin = " ".repeat(digits + 2);
    for (storyline, rank) in page.shown.iter().zip(1..) {
        screen.line(&format!("{rank:>digits$}  "), title(&storyline.name), &STRONG, "")?;
        screen.note(&margin, &facts([Some(storyline.summary()), storyline.period()]))?;
        let shown = storyline.highlights(layout.limit.map_or(usize::MAX, |_| EPISODES));
        let width = shown.iter().map(|episode| episode.day().len()).max().unwrap_or(0);
        for episode in &shown {
            let byline =
                Some(episode.byline()).filter(|it| !it.is_empty()).map(|it| format!("({it})"));
            let margin = format!("{margin}{:>width$} │ ", episode.day());
            screen.line(
                &margin,
                title(&episode.headline.title),
                &PLAIN,
                &byline.unwrap_or_default(),
            )?;
        }
        if let more @ 1.. = storyline.episodes.len() - shown.len() {
            screen.note(&format!("{margin}{:width$}   ", ""), &format!("and {more} more"))?;
        }
        writeln!(screen.out)?;
    }
    screen.line("", &page.summary(), &PLAIN, "")
}

/// Each search's tree of labels, with its summary.
pub fn labels(out: impl Write, searches: &[Search], layout: Layout) -> io::Result<()> {
    let mut screen = Screen { out, layout };
    for (position, search) in searches.iter().enumerate() {
        if position > 0 {
            writeln!(screen.out)?;
        }
        if !search.query.is_empty() {
            screen.line("", &search.query, &STRONG, "")?;
        }
        let shown = layout.entries(search.labels.len());
        screen.branches(search, search.labels[..shown].iter().chain(&search.rest()), "")?;
        let top = (shown < search.labels.len()).then(|| format!("top {shown} shown"));
        screen.line("", &facts([Some(wording::search_summary(search)), top]), &PLAIN, "")?;
    }
    Ok(())
}

struct Screen<W> {
    out: W,
    layout: Layout,
}

impl<W: Write> Screen<W> {
    fn story(&mut self, story: &Story, margin: &str) -> io::Result<()> {
        let period = wording::period(story.first, story.last);
        if let [report] = &story.reports[..]
            && report.copies.is_empty()
        {
            let byline = facts([report.article.source.clone(), period]);
            return self.note(margin, &byline);
        }
        self.note(margin, &facts([Some(wording::story_summary(story)), period]))?;
        self.note(margin, &story.keywords.join(DOT))?;
        let all = story.reports.len();
        let lines = if self.layout.headlines(all) < all {
            let samples = story.samples.iter();
            Vec::from_iter(samples.map(|sample| (&sample.headline, &story.reports[sample.report])))
        } else {
            Vec::from_iter(story.reports.iter().map(|report| (&report.article.title, report)))
        };
        for (headline, report) in &lines {
            self.headline(margin, headline, &report.article, report.copies.len())?;
        }
        // Without samples, the line of counts has said it all.
        self.more(margin, if lines.is_empty() { 0 } else { all - lines.len() })
    }

    fn branches<'a>(
        &mut self,
        search: &Search,
        labels: impl IntoIterator<Item = &'a Label>,
        margin: &str,
    ) -> io::Result<()> {
        let mut labels = labels.into_iter().peekable();
        while let Some(label) = labels.next() {
            let (branch, trunk) =
                if labels.peek().is_some() { ("├─ ", "│  ") } else { ("└─ ", "   ") };
            let size = format!("({})", label.results.len());
            self.line(&format!("{margin}{branch}"), &label.text, &STRONG, &size)?;

            let margin = format!("{margin}{trunk}");
            let stem = if label.children.is_empty() { "" } else { "│ " };
            let (own, inner) = (label.own_results(), format!("{margin}{stem}"));
            let shown = self.layout.headlines(own.len());
            for result in own[..shown].iter().map(|&position| &search.results[position]) {
                self.headline(&inner, &result.title, result, 0)?;
            }
            self.more(&inner, own.len() - shown)?;
            self.branches(search, &label.children, &margin)?;
        }
        Ok(())
    }

    fn headline(
        &mut self,
        margin: &str,
        text: &str,
        article: &Article,
        copies: usize,
    ) -> io::Result<()> {
        let copies = (copies > 0).then(|| format!("+{}", count(copies, "copy")));
        let byline = facts([article.source.clone(), copies]);
        let byline = if byline.is_empty() { byline } else { format!("({byline})") };
        self.line(&format!("{margin}- "), title(text), &PLAIN, &byline)
    }

    fn more(&mut self, margin: &str, count: usize) -> io::Result<()> {
        if count == 0 {
            Ok(())
        } else {
            self.note(&format!("{margin}  "), &format!("and {count} more"))
        }
    }

    fn note(&mut self, margin: &str, text: &str) -> io::Result<()> {
        if text.is_empty() { Ok(()) } else { self.line(margin, text, &FAINT, "") }
    }

    /// Every line goes through here, so that none is too wide or carries a control character.
    /// `text` is cut short to make room for `aside`, unless that would take over half the line.
    fn line(&mut self, margin: &str, text: &str, style: &Style, aside: &str) -> io::Result<()> {
        let margin = fit(margin, self.layout.width);
        let room = self.layout.width - measure_text_width(&margin);
        let mut aside = format!(" {}", one_line(aside));
        if aside.len() == 1 || measure_text_width(&aside) > room / 2 {
            aside.clear();
        }
        let text = fit(&one_line(text), room - measure_text_width(&aside));
        for (part, style) in [(margin, &FAINT), (text, style), (aside, &FAINT)] {
            let styled = self.layout.styled && !part.trim().is_empty();
            write!(self.out, "{}", style.apply_to(part).force_styling(styled))?;
        }
        writeln!(self.out)
    }
}

fn one_line(text: &str) -> String {
    Vec::from_iter(printable(text).split_whitespace()).join(" ")
}

fn fit(text: &str, width: usize) -> String {
    // Emoji sequences are wider whole than character by character, so one cut may not be enough.
    let cuts = (1..=width).rev().map(|width| truncate_str(text, width, "…"));
    cuts.into_iter().find(|cut| measure_text_width(cut) <= width).unwrap_or_default().into_owned()
}
