//! What the views show of storylines.

use newsclust::Timestamp;

use super::Article;
use super::wording::{self, count, facts};

/// The storylines of several stories, largest first.
pub struct Storylines {
    pub shown: Vec<Storyline>,
    /// How many there are, shown or not, and how many stories they have.
    pub all: usize,
    pub stories: usize,
}

pub struct Storyline {
    pub id: u64,
    pub name: String,
    /// In time order.
    pub episodes: Vec<Episode>,
}

/// A story in brief.
pub struct Episode {
    pub story: u64,
    /// The story's title and first time, with the source and address of the title's article.
    pub headline: Article,
    pub last: Option<Timestamp>,
    pub articles: usize,
    pub sources: usize,
}

impl Storylines {
    /// "120 stories in 14 storylines · top 5 shown".
    pub(super) fn summary(&self) -> String {
        if self.all == 0 {
            return "No storyline has more than one story".to_owned();
        }
        let all = format!("{} in {}", count(self.stories, "story"), count(self.all, "storyline"));
        let top = (self.shown.len() < self.all).then(|| format!("top {} shown", self.shown.len()));
        facts([Some(all), top])
    }
}

impl Storyline {
    /// "12 stories · 40 articles".
    pub(super) fn summary(&self) -> String {
        let articles = self.episodes.iter().map(|episode| episode.articles).sum();
        facts([count(self.episodes.len(), "story"), count(articles, "article")].map(Some))
    }

    pub(super) fn period(&self) -> Option<String> {
        let first = self.episodes.iter().find_map(|episode| episode.headline.time);
        wording::period(first, self.episodes.iter().filter_map(|episode| episode.last).max())
    }

    /// At most `count` episodes that tell the whole: the most widely reported of each of that many
    /// stretches.
    pub(super) fn highlights(&self, count: usize) -> Vec<&Episode> {
        let (all, count) = (self.episodes.len(), count.min(self.episodes.len()));
        let stretch =
            |number: usize| &self.episodes[number * all / count..(number + 1) * all / count];
        let best = |number| stretch(number).iter().rev().max_by_key(|it| (it.sources, it.articles));
        (0..count).filter_map(best).collect()
    }
}

impl Episode {
    /// "3 Mar 2026", or nothing if it has no date.
    pub(super) fn day(&self) -> String {
        let time = self.headline.time.and_then(wording::civil);
        time.map(|time| time.strftime("%-d %b %Y").to_string()).unwrap_or_default()
    }

    /// "7 articles", or the source of its only one.
    pub(super) fn byline(&self) -> String {
        match self.articles {
            ..2 => self.headline.source.clone().unwrap_or_default(),
            articles => count(articles, "article"),
        }
    }
}
