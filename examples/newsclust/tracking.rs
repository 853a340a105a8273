//! The input taken through a [`StoryTracker`], one article after another.

use std::cmp::Reverse;
use std::num::NonZeroUsize;

use anyhow::Result;
use newsclust::tracker::{ChangeKind, Outcome, Story, StoryArticle, StoryTracker};

use crate::input::{Input, Rows};
use crate::ledger::{Entry, Ledger};
use crate::output::{KEYWORDS, Keep, Listed, StoryOutput};
use crate::{pipeline, view};

/// A tracker at the end of the input, and what left it on the way.
pub struct Tracked {
    pub tracker: StoryTracker,
    pub ledger: Ledger,
    /// Empty if the format does not show stories.
    frozen: Vec<Story>,
}

impl Tracked {
    /// Adds the rows to the tracker, keeping what the output needs.
    pub fn run(
        input: &Input,
        rows: Rows<'_>,
        mut tracker: StoryTracker,
        threads: NonZeroUsize,
        keep: Keep,
    ) -> Result<Self> {
        let (mut ledger, mut frozen) = (Ledger::default(), Vec::new());
        let mut preparer = tracker.preparer();
        pipeline::run(
            input,
            rows,
            threads,
            move |place, row| {
                let mut entry = Entry::new(&row, keep.titles);
                if keep.names {
                    entry.names = view::Names::of(&row.article.body);
                }
                let prepared = preparer.prepare(row.article);
                Ok((place, entry, prepared.map_err(|cause| place.refuse(cause))?))
            },
            |(place, mut entry, prepared)| {
                let update = tracker.insert(prepared).map_err(|cause| place.refuse(cause))?;
                (entry.story, entry.junk_body) = (Some(update.story().get()), update.junk_body());
                if *update.outcome() != Outcome::Began {
                    entry.score = tracker.score_of(&entry.id);
                }
                ledger.enter(place.index, entry, *update.outcome() == Outcome::Unchanged);
                for change in update.into_changes() {
                    if let ChangeKind::Frozen { story } = change.kind {
                        settle(&mut ledger, &story);
                        frozen.extend(keep.stories.then_some(story));
                    }
                }
                Ok(())
            },
        )?;
        tracker.stories().for_each(|story| settle(&mut ledger, &story));
        Ok(Self { tracker, ledger, frozen })
    }

    /// A tracker's live articles, as if they had been the input.
    pub fn holding(tracker: StoryTracker) -> Self {
        let mut ledger = Ledger::default();
        for story in tracker.stories() {
            for article in story.articles() {
                let mut entry = Entry::held(article);
                entry.score = tracker.score_of(article.id());
                ledger.enter(ledger.entries().len(), entry, false);
            }
            settle(&mut ledger, &story);
        }
        Self { tracker, ledger, frozen: Vec::new() }
    }

    /// `is_continued` says that the tracker outlives this run.
    pub fn write(&self, output: &StoryOutput, is_continued: bool) -> Result<()> {
        let live = if output.keep().stories { self.tracker.top(usize::MAX) } else { Vec::new() };
        let order = self.order(is_continued);
        let ranked = self.ranked(&live, order);
        let stories = ranked.iter().enumerate().map(|(rank, story)| Listed {
            id: story.id().get(),
            rank,
            independent_sources: story.independent_source_count(),
            languages: story.articles().iter().map(StoryArticle::language).collect(),
            story: self.with_names(shown_story(story), story),
        });
        let keywords = |listed: &Listed| self.tracker.keywords(ranked[listed.rank], KEYWORDS);
        output.write(&self.ledger, order, || stories.collect(), keywords)
    }

    fn with_names(&self, shown: view::Story, story: &Story) -> view::Story {
        let entries = story.reports().filter_map(|(report, _)| self.ledger.entry(report.id()));
        let names = Vec::from_iter(entries.map(|entry| &entry.names));
        view::Story { names: view::Names::main(&shown.title, &shown.sources, &names), ..shown }
    }

    /// Current news is ranked as the tracker ranks it, by coverage and recency. An archive, which
    /// is an input so long that most of its articles freeze in it, is ranked by coverage alone.
    fn order(&self, is_continued: bool) -> view::Order {
        let frozen: usize = self.frozen.iter().map(|story| story.articles().len()).sum();
        let is_archive = !is_continued && 2 * frozen > self.ledger.entries().len();
        if is_archive { view::Order::Archive } else { view::Order::Rank }
    }

    /// Live and frozen stories, top story first.
    fn ranked<'a>(&'a self, live: &'a [Story], order: view::Order) -> Vec<&'a Story> {
        let mut ranked: Vec<&Story> = live.iter().chain(&self.frozen).collect();
        let by_coverage = if order == view::Order::Rank { live.len() } else { 0 };
        ranked[by_coverage..].sort_by_cached_key(|story| {
            Reverse((story.independent_source_count(), story.articles().len(), story.last_time()))
        });
        ranked
    }
}

fn settle(ledger: &mut Ledger, story: &Story) {
    for article in story.articles() {
        ledger.settle(article.id(), story.id().get(), article.copy_of());
    }
}

fn shown_story(story: &Story) -> view::Story {
    let report = |(article, copies): (_, &[_])| view::Report {
        article: shown_article(article),
        copies: copies.iter().map(shown_article).collect(),
    };
    view::Story {
        id: story.id().get(),
        title: story.title().to_owned(),
        keywords: Vec::new(),
        names: Vec::new(),
        sources: story.sources().into_iter().map(str::to_owned).collect(),
        first: story.first_time(),
        last: story.last_time(),
        reports: story.reports().map(report).collect(),
    }
}

fn shown_article(article: &StoryArticle) -> view::Article {
    let title = Some(article.title()).filter(|title| !title.is_empty());
    view::Article {
        title: title.unwrap_or(article.id()).to_owned(),
        snippet: String::new(),
        source: article.source().map(str::to_owned),
        url: article.url().map(str::to_owned),
        time: article.published(),
    }
}
