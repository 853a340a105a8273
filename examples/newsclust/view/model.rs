//! What the views show. Every string may be raw text from an article: each view makes it safe.

use std::collections::HashSet;

use newsclust::Timestamp;

/// The stories of one run, top story first.
pub struct FrontPage {
    pub stories: Vec<Story>,
    /// Articles that the junk filter kept out of every story.
    pub set_aside: usize,
    pub order: Order,
}

/// What decides which story comes first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// Current news: independent sources, of which recent ones count most.
    Rank,
    /// An archive: independent sources, whatever their dates.
    Archive,
    /// Only what a run added, by the sources that it came from.
    New,
    Sources,
    Size,
    Oldest,
    Newest,
}

impl Order {
    pub(super) fn description(self) -> &'static str {
        match self {
            Self::Rank => "ranked by independent sources and recency",
            Self::Archive => "ranked by independent sources, whatever the date",
            Self::New => "new in this run, ranked by new sources",
            Self::Size => "ranked by number of articles",
            Self::Sources => "ranked by number of sources",
            Self::Oldest => "oldest first",
            Self::Newest => "latest news first",
        }
    }
}

pub struct Story {
    pub id: u64,
    pub title: String,
    pub keywords: Vec<String>,
    /// The main names in its texts, which the page's filter searches.
    pub names: Vec<String>,
    /// A few earlier stories of its storyline, latest first.
    pub earlier: Vec<super::Episode>,
    /// Distinct publishers.
    pub sources: Vec<String>,
    pub first: Option<Timestamp>,
    pub last: Option<Timestamp>,
    /// The original articles, in the order to show them.
    pub reports: Vec<Report>,
    /// The reports to show while the others are not, most typical first.
    pub samples: Vec<Sample>,
}

pub struct Sample {
    /// A position in [`Story::reports`].
    pub report: usize,
    /// Its title without a desk's prefix.
    pub headline: String,
}

/// An original article, with the articles that copy it.
pub struct Report {
    pub article: Article,
    pub copies: Vec<Article>,
}

/// An article, or a search result.
pub struct Article {
    /// For an article without one, the start of its text or its id.
    pub title: String,
    /// The start of a search result's text. Empty for a story's article.
    pub snippet: String,
    pub source: Option<String>,
    pub url: Option<String>,
    pub time: Option<Timestamp>,
}

/// The results of one query, and the labels over them.
pub struct Search {
    pub query: String,
    pub results: Vec<Article>,
    /// The id of each result.
    pub ids: Vec<String>,
    /// Best first.
    pub labels: Vec<Label>,
}

pub struct Label {
    pub text: String,
    /// Positions in [`Search::results`], including those of the children.
    pub results: Vec<usize>,
    pub children: Vec<Label>,
}

impl Story {
    /// Originals and copies alike.
    pub(super) fn articles(&self) -> impl Iterator<Item = &Article> {
        let reports = self.reports.iter();
        reports.flat_map(|report| std::iter::once(&report.article).chain(&report.copies))
    }
}

impl Search {
    /// A stand-in label for the results that are under none, if there are any.
    pub(super) fn rest(&self) -> Option<Label> {
        let results = outside(0..self.results.len(), &self.labels);
        let rest = Label { text: "(unlabelled)".into(), results, children: Vec::new() };
        Some(rest).filter(|rest| !rest.results.is_empty())
    }
}

impl Label {
    /// The positions of the results that are under none of the children.
    pub(super) fn own_results(&self) -> Vec<usize> {
        outside(self.results.iter().copied(), &self.children)
    }
}

fn outside(results: impl Iterator<Item = usize>, labels: &[Label]) -> Vec<usize> {
    let inside: HashSet<_> = labels.iter().flat_map(|label| &label.results).collect();
    results.filter(|result| !inside.contains(result)).collect()
}
