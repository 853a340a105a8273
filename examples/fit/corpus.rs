//! A labelled stream, and the parts and small feeds that are drawn from it.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use newsclust::index::TfIdf;
use newsclust::text::Analyzer;
use newsclust::{Article, GlobalIndex, Timestamp};

use crate::random::Random;
use crate::row::Row;
use crate::variations::summarised;

/// A feed has an event, its look-alikes and some others, all from among the nearest in time.
const NEARBY: usize = 150;
const LOOK_ALIKES: usize = 4;
const OTHERS: usize = 8;
/// The most reports in a feed's one big story.
const BIG_STORY: usize = 10;
/// How many consecutive articles make a part.
const PART: usize = 1_000;

/// Articles in order of arrival, each with its event.
pub type Labelled = Vec<(Article, usize)>;

/// The event of an article that is only there to be among.
pub const UNJUDGED: usize = usize::MAX;

pub struct Corpus {
    pub name: String,
    pub articles: Labelled,
    /// The positions of each event's articles.
    events: Vec<Vec<usize>>,
    /// For each event, those near it in time, the most alike first. Found when a feed is first drawn.
    nearby: Vec<Vec<usize>>,
}

impl Corpus {
    pub fn read(path: &Path) -> Result<Self> {
        let text = std::fs::read_to_string(path).context(path.display().to_string())?;
        let (mut numbers, mut articles, mut events) = (HashMap::new(), Vec::new(), Vec::new());
        for line in text.lines() {
            let mut row: Row<String> = serde_json::from_str(line)?;
            let embedding = row.embedding.take();
            let (mut article, event) = row.into_parts()?;
            article.embedding = embedding;
            let event = *numbers.entry(event).or_insert(events.len());
            events.resize(numbers.len(), Vec::new());
            events[event].push(articles.len());
            articles.push((article, event));
        }
        ensure!(!articles.is_empty(), "{} has no articles", path.display());
        let name = path.file_stem().unwrap_or_default().display().to_string();
        Ok(Self { name, articles, events, nearby: Vec::new() })
    }

    pub fn most(&self, test: impl Fn(&Article) -> bool) -> bool {
        2 * self.articles.iter().filter(|(article, _)| test(article)).count() > self.articles.len()
    }

    pub fn part(&self, random: &mut Random) -> Labelled {
        let length = self.articles.len().min(PART);
        self.articles[random.below(self.articles.len() - length + 1)..][..length].to_vec()
    }

    /// About a dozen events with one to four reports each, as one reader has them.
    /// A varied feed may have a big story, or full texts.
    pub fn feed(&mut self, is_varied: bool, random: &mut Random) -> Result<Labelled> {
        let has_big_story = is_varied && random.below(2) == 0;
        if self.nearby.is_empty() {
            self.nearby = self.find_nearby(random)?;
        }
        let first = random.below(self.events.len());
        let nearby = &self.nearby[first];
        let mut events = Vec::from_iter(nearby.iter().copied().take(LOOK_ALIKES).chain([first]));
        events.extend((0..OTHERS).map(|_| nearby[random.below(nearby.len())]));
        events.sort_unstable();
        events.dedup();
        let mut rows = Vec::new();
        for event in events {
            let mut reports = self.events[event].clone();
            random.shuffle(&mut reports);
            rows.extend(reports.into_iter().take(if has_big_story && event == first {
                BIG_STORY
            } else {
                *random.pick(&[1, 1, 2, 3, 4])
            }));
        }
        rows.sort_unstable();
        let feed = rows.into_iter().map(|at| self.articles[at].clone()).collect();
        Ok(if is_varied && random.below(4) == 0 { feed } else { summarised(feed, random) })
    }

    fn find_nearby(&self, random: &mut Random) -> Result<Vec<Vec<usize>>> {
        let mut analyzer = Analyzer::paper();
        let text = |&at: &usize| {
            let Article { title, body, .. } = &self.articles[at].0;
            format!("{title} {} ", String::from_iter(body.chars().take(300)))
        };
        let analyze = |rows: &Vec<usize>| {
            analyzer.analyze("", &String::from_iter(rows.iter().take(10).map(text)), None)
        };
        let documents = self.events.iter().map(analyze).collect::<Result<Vec<_>, _>>()?;
        let index = GlobalIndex::from_iter(&documents);
        let vectors =
            Vec::from_iter(documents.iter().map(|it| index.weigh(it, &TfIdf).normalized()));
        let time = |event: usize| {
            let rows = &self.events[event];
            self.articles[rows[rows.len() / 2]].0.published.map_or(0, Timestamp::unix_seconds)
        };
        let times = Vec::from_iter((0..self.events.len()).map(time));
        let mut all = Vec::from_iter(0..self.events.len());
        random.shuffle(&mut all);
        let nearby = |event: usize| {
            let mut others = all.clone();
            others.select_nth_unstable_by_key(NEARBY.min(all.len() - 1), |&other| {
                times[other].abs_diff(times[event])
            });
            others.truncate(NEARBY);
            others.sort_by_cached_key(|&other| !vectors[event].dot(&vectors[other]).to_bits());
            others
        };
        Ok((0..self.events.len()).map(nearby).collect())
    }
}
