//! A story as a page shows it.

use std::cmp::Reverse;
use std::fmt;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::ledger::NO_TIME;
use super::publisher::Publisher;
use super::{StoryArticle, rank};
use crate::incremental::ClusterId;
use crate::incremental::lifetime::Trust;
use crate::tables::Serial;
use crate::{Language, Timestamp};

/// A story's id. A tracker counts them up from 1 and never uses one twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[repr(Rust, packed)]
pub struct StoryId(u64);

impl StoryId {
    /// The id with this number, as read back from a database or a link.
    pub const fn new(number: u64) -> Self {
        Self(number)
    }

    /// The number itself.
    pub const fn get(self) -> u64 {
        self.0
    }
}

/// Each story is the cluster of the same number.
impl From<ClusterId> for StoryId {
    fn from(cluster: ClusterId) -> Self {
        Self(cluster.0)
    }
}

impl From<StoryId> for ClusterId {
    fn from(story: StoryId) -> Self {
        Self(story.0)
    }
}

impl Serial for StoryId {
    fn number(self) -> u64 {
        self.0
    }

    fn numbered(number: u64) -> Self {
        Self(number)
    }
}

impl fmt::Display for StoryId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

/// The articles that report one event, as they stood when the story was asked for or frozen.
///
/// It borrows nothing from the tracker. Its keywords come from
/// [`StoryTracker::keywords`](super::StoryTracker::keywords).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Story {
    pub(super) id: StoryId,
    pub(super) title: String,
    pub(super) first_time: Option<Timestamp>,
    pub(super) last_time: Option<Timestamp>,
    /// Never empty, and the first is a report.
    pub(super) articles: Vec<StoryArticle>,
    /// One for each article.
    pub(super) arrivals: Vec<Arrival>,
    /// A position in `articles`.
    pub(super) title_article: usize,
    pub(super) is_title_pinned: bool,
}

/// What a story needs of an article's arrival, to be ordered and scored again under a filter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Arrival {
    /// How many of the story's articles came before it.
    pub order: u64,
    /// The time that it is ranked by.
    pub time: Option<Timestamp>,
}

impl Arrival {
    /// Closes the gaps in the order, which would tell of other articles.
    pub fn renumber(arrivals: &mut [Self]) {
        let mut sorted: SmallVec<[_; 8]> = arrivals.iter_mut().collect();
        sorted.sort_by_key(|arrival| arrival.order);
        sorted.into_iter().zip(0..).for_each(|(arrival, order)| arrival.order = order);
    }
}

/// A [`Story`] as it is read.
#[derive(Deserialize)]
#[serde(rename = "Story")]
struct Unchecked {
    id: StoryId,
    title: String,
    first_time: Option<Timestamp>,
    last_time: Option<Timestamp>,
    articles: Vec<StoryArticle>,
    #[serde(default)]
    arrivals: Vec<Arrival>,
    #[serde(default)]
    title_article: usize,
    #[serde(default)]
    is_title_pinned: bool,
}

impl TryFrom<Unchecked> for Story {
    type Error = &'static str;

    fn try_from(story: Unchecked) -> Result<Self, Self::Error> {
        let Unchecked { id, title, first_time, last_time, articles, is_title_pinned, .. } = story;
        let (mut arrivals, mut title_article) = (story.arrivals, story.title_article);
        // Stories that were stored by the first release have neither.
        if arrivals.is_empty() {
            let arrival = |(it, order): (&StoryArticle, _)| Arrival { order, time: it.published() };
            arrivals = articles.iter().zip(0..).map(arrival).collect();
            title_article = articles.iter().position(|it| it.title() == title).unwrap_or_default();
        }
        let is_whole = title_article < articles.len()
            && arrivals.len() == articles.len()
            && articles[0].copy_of().is_none();
        let story = Self {
            id,
            title,
            first_time,
            last_time,
            articles,
            arrivals,
            title_article,
            is_title_pinned,
        };
        is_whole.then_some(story).ok_or("a story's articles are missing or out of order")
    }
}

impl Story {
    pub(super) fn new(
        id: StoryId,
        (title, title_article, is_title_pinned): (String, usize, bool),
        (articles, mut arrivals): (Vec<StoryArticle>, Vec<Arrival>),
        trust: Trust<'_>,
    ) -> Self {
        let (first_time, last_time) =
            trust.span(articles.iter().filter_map(StoryArticle::published)).unzip();
        Arrival::renumber(&mut arrivals);
        Self {
            id,
            title,
            first_time,
            last_time,
            articles,
            arrivals,
            title_article,
            is_title_pinned,
        }
    }

    /// The story's id.
    pub fn id(&self) -> StoryId {
        self.id
    }

    /// The plain headline that best says what most independent reports say, or the title that an
    /// editor pinned. It changes only when another is clearly better.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The article that the title came from, or that it is pinned to.
    pub fn title_article(&self) -> &StoryArticle {
        &self.articles[self.title_article]
    }

    /// Whether an editor [pinned](super::StoryTracker::pin_title) the title.
    pub fn is_title_pinned(&self) -> bool {
        self.is_title_pinned
    }

    /// The report that was published first, by the dates that are believed. Among equal dates, or
    /// with none, it is the first to arrive.
    pub fn first_report(&self) -> &StoryArticle {
        let is_believed =
            |date: &Timestamp| (self.first_time..=self.last_time).contains(&Some(*date));
        let dated =
            self.reports().filter_map(|(it, _)| Some((it.published().filter(is_believed)?, it)));
        dated.min_by_key(|&(date, _)| date).map_or(&self.articles[0], |(_, report)| report)
    }

    /// What [`top`](super::StoryTracker::top) ranks by. It does not change as time passes, so a
    /// database can store it and sort by it.
    ///
    /// It is in days since 1970: one source scores the day of its report, and twice the sources
    /// score a day more. So at any time `now`, in those days, the story weighs as much as
    /// `(score - now).exp2()` fresh sources. A stream with no dates is on day 0.
    pub fn score(&self) -> f64 {
        let articles = self.articles.iter().zip(&self.arrivals);
        let reports = articles.filter(|(article, _)| article.copy_of().is_none());
        let coverage = |(article, arrival): (&StoryArticle, &Arrival)| {
            (article.publisher(), arrival.time.unwrap_or(NO_TIME))
        };
        let mut reports = Vec::from_iter(reports.map(coverage));
        rank::keep_latest_of_each_publisher(&mut reports);
        rank::score(&reports).unwrap_or_default()
    }

    /// The languages of its articles, the commonest first.
    pub fn languages(&self) -> Vec<Language> {
        let mut all = Vec::from_iter(self.articles.iter().map(StoryArticle::language));
        all.sort_unstable();
        let mut runs = Vec::from_iter(all.chunk_by(PartialEq::eq));
        runs.sort_by_key(|run| Reverse(run.len()));
        runs.into_iter().map(|run| run[0]).collect()
    }

    /// The earliest date of its articles, leaving out any that is plainly wrong.
    pub fn first_time(&self) -> Option<Timestamp> {
        self.first_time
    }

    /// The latest date of its articles, leaving out any that lies in the stream's future.
    pub fn last_time(&self) -> Option<Timestamp> {
        self.last_time
    }

    /// Every article: the reports in order of arrival, each followed by its copies.
    pub fn articles(&self) -> &[StoryArticle] {
        &self.articles
    }

    /// Each report, with its copies.
    pub fn reports(&self) -> impl Iterator<Item = (&StoryArticle, &[StoryArticle])> {
        self.articles.chunk_by(|_, next| next.copy_of().is_some()).filter_map(<[_]>::split_first)
    }

    /// One name for each publisher that carried the story, in the order of its articles.
    pub fn sources(&self) -> Vec<&str> {
        distinct_sources(self.articles.iter())
    }

    /// How many publishers carried the story, even as a copy.
    pub fn source_count(&self) -> usize {
        self.sources().len()
    }

    /// How many publishers have a report that is not a copy. A report with no source counts as a
    /// publisher of its own.
    pub fn independent_source_count(&self) -> usize {
        let reports = || self.reports().map(|(report, _)| report);
        let unnamed = reports().filter(|report| report.source().is_none()).count();
        unnamed + distinct_sources(reports()).len()
    }
}

fn distinct_sources<'a>(articles: impl Iterator<Item = &'a StoryArticle>) -> Vec<&'a str> {
    let named = Vec::from_iter(articles.filter_map(|it| it.source().zip(it.publisher())));
    let id = Publisher::unifier(named.iter().map(|&(_, publisher)| publisher));
    let mut seen = hashbrown::HashSet::new();
    named.iter().filter(|it| seen.insert(id(it.1))).map(|&(source, _)| source).collect()
}
