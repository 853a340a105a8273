//! The input taken through a [`StoryTracker`], one article after another.

use std::cmp::Reverse;
use std::num::NonZeroUsize;

use anyhow::Result;
use hashbrown::HashSet;
use newsclust::tracker::{ChangeKind, Outcome, Story, StoryArticle, StoryId, StoryTracker};
use newsclust::{Language, Timestamp};

use crate::input::{Input, Rows};
use crate::ledger::{Entry, Ledger};
use crate::links::Links;
use crate::output::{KEYWORDS, Keep, Listed, StoryOutput};
use crate::timelines::Timelines;
use crate::{pipeline, view};

/// A tracker at the end of the input, and what left it on the way.
pub struct Tracked {
    pub tracker: StoryTracker,
    pub ledger: Ledger,
    pub links: Links,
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
        let (mut preparer, mut links) = (tracker.preparer(), Links::new(&tracker, keep.episodes));
        // The stories in which an entry may no longer say where its article is, or what it copies.
        let mut altered = HashSet::new();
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
                if keep.ids {
                    tracker.hold_id(prepared.id());
                }
                let update = tracker.insert(prepared).map_err(|cause| place.refuse(cause))?;
                (entry.story, entry.junk_body) = (Some(update.story().get()), update.junk_body());
                if *update.outcome() != Outcome::Began {
                    entry.score = tracker.score_of(&entry.id);
                }
                entry.is_new = !matches!(
                    update.outcome(),
                    Outcome::Unchanged | Outcome::Updated | Outcome::Frozen
                );
                let (outcome, count) = (update.outcome(), ledger.entries().len());
                let is_first =
                    ledger.enter(place.index, entry, *outcome == Outcome::Unchanged) == count;
                if !(is_first && matches!(outcome, Outcome::Began | Outcome::Report)) {
                    altered.insert(update.story());
                }
                for change in update.into_changes() {
                    links.note(&change.kind, &tracker);
                    match change.kind {
                        ChangeKind::Merged { into: story, .. }
                        | ChangeKind::Moved { to: story, .. }
                        | ChangeKind::Unlinked { story, .. } => _ = altered.insert(story),
                        ChangeKind::Frozen { story } => {
                            if altered.remove(&story.id()) {
                                settle(&mut ledger, &story);
                            }
                            frozen.extend(keep.stories.then_some(story));
                        }
                        _ => {}
                    }
                }
                Ok(())
            },
        )?;
        // An id that was merged away would give the story that took it, which is listed itself.
        let altered = altered.into_iter().filter(|&id| tracker.resolve(id) == id);
        altered.filter_map(|id| tracker.story(id)).for_each(|story| settle(&mut ledger, &story));
        Ok(Self { tracker, ledger, links, frozen }.with_storylines())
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
        Self { tracker, ledger, links: Links::default(), frozen: Vec::new() }.with_storylines()
    }

    fn with_storylines(mut self) -> Self {
        for entry in self.ledger.entries_mut() {
            let storyline = |story| self.links.storyline(StoryId::new(story), &self.tracker).get();
            entry.storyline = entry.story.map(storyline);
        }
        self
    }

    /// `is_continued` says that the tracker outlives this run. Titles are in the `preferred`
    /// languages where they can be.
    pub fn write(
        &mut self,
        output: &StoryOutput,
        preferred: &[Language],
        is_continued: bool,
    ) -> Result<()> {
        let order = if output.shows_only_new() {
            view::Order::New
        } else if output.keep().stories && !is_continued && self.is_archive() {
            view::Order::Archive
        } else {
            view::Order::Rank
        };
        let mut ranked =
            if output.keep().stories { self.take_ranked(order, preferred) } else { Vec::new() };
        if order == view::Order::New {
            ranked = self.only_new(ranked, output.is_table());
        }
        let timelines = output.keep().episodes.then(|| Timelines::new(&self.links, &self.tracker));
        let storyline = |story: &Story| self.links.storyline(story.id(), &self.tracker);
        let stories = ranked.iter().enumerate().map(|(rank, story)| Listed {
            id: story.id().get(),
            rank,
            storyline: Some(storyline(story).get()),
            independent_sources: story.independent_source_count(),
            languages: story.articles().iter().map(StoryArticle::language).collect(),
            first_source: story.first_report().source().map(str::to_owned),
            title_url: story.title_article().url().map(str::to_owned),
            story: shown_story(story),
        });
        let describe = |listed: &mut Listed| {
            let story = &ranked[listed.rank];
            self.describe(&mut listed.story, story);
            if let Some(timelines) = &timelines {
                listed.story.earlier = timelines.earlier(storyline(story), story.id());
            }
        };
        let written = output.write(&self.ledger, order, || stories.collect(), describe);
        // The process is about to end, and freeing every article first would take time.
        std::mem::forget(ranked);
        written
    }

    /// The stories that gained an article in this run, those with the most new sources first. A
    /// table keeps them whole. For reading, they are cut down to their new articles.
    fn only_new(&self, stories: Vec<Story>, keeps_whole: bool) -> Vec<Story> {
        let is_new =
            |it: &StoryArticle| self.ledger.entry(it.id()).is_some_and(|entry| entry.is_new);
        let gained = stories.into_iter().filter_map(|story| {
            let new = story.filtered(is_new)?;
            let reports = story.reports().filter(|(report, _)| is_new(report)).count();
            // A reprint of an older article is a report of `new`, but is not news.
            let gain = (new.independent_source_count().min(reports), reports);
            Some((gain, if keeps_whole { story } else { new }))
        });
        let mut gained = Vec::from_iter(gained);
        gained.sort_by_key(|&(gain, _)| Reverse(gain));
        gained.into_iter().map(|(_, story)| story).collect()
    }

    fn describe(&self, shown: &mut view::Story, story: &Story) {
        shown.keywords = self.tracker.keywords(story, KEYWORDS);
        let reports = || story.reports().map(|(report, _)| report);
        let sample = |article: &StoryArticle| {
            let report = reports().position(|report| report.id() == article.id())?;
            Some(view::Sample { report, headline: article.headline().to_owned() })
        };
        shown.samples = story.samples(view::SAMPLES).into_iter().filter_map(sample).collect();
        let entries = reports().filter_map(|report| self.ledger.entry(report.id()));
        let names = Vec::from_iter(entries.map(|entry| &entry.names));
        shown.names = view::Names::main(&shown.title, &shown.sources, &names);
    }

    /// Whether most articles are from long before the input's end. The latest twentieth of the
    /// dates are passed over, since some may be wrong.
    fn is_archive(&self) -> bool {
        const LONG_SECONDS: i64 = 7 * 86_400;
        let dates = self.ledger.entries().iter().filter_map(|entry| entry.time);
        let mut dates = Vec::from_iter(dates.map(Timestamp::unix_seconds));
        dates.sort_unstable();
        let end = dates.iter().rev().nth(dates.len().div_ceil(20));
        end.is_some_and(|end| end.saturating_sub(dates[dates.len() / 2]) > LONG_SECONDS)
    }

    /// Live and frozen stories, top story first. Current news is ranked as the tracker ranks it, by
    /// coverage and recency. An archive, and what has frozen, is ranked by coverage alone.
    fn take_ranked(&mut self, order: view::Order, preferred: &[Language]) -> Vec<Story> {
        let mut ranked = self.tracker.view(|_| true).prefer_languages(preferred).top(usize::MAX);
        let by_coverage = if order == view::Order::Rank { ranked.len() } else { 0 };
        ranked.extend(self.frozen.drain(..).map(|story| story.in_languages(preferred)));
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
        earlier: Vec::new(),
        samples: Vec::new(),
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
