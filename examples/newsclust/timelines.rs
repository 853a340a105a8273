//! Each storyline's episodes, for the outputs that show them.

use std::collections::BTreeMap;

use newsclust::storyline::StorylineId;
use newsclust::tracker::{Episode, StoryId, StoryTracker};

use crate::links::Links;
use crate::view;

/// The earlier episodes that are shown under a story.
const EARLIER: usize = 3;

pub struct Timelines {
    pub episodes: BTreeMap<StorylineId, Vec<Episode>>,
    /// Where each story is among its storyline's episodes.
    positions: BTreeMap<StoryId, usize>,
}

impl Timelines {
    /// The episodes of each storyline that has several, in time order.
    pub fn new(links: &Links, tracker: &StoryTracker) -> Self {
        let known = tracker.top_storylines(usize::MAX).into_iter().flat_map(|it| it.episodes);
        let live = tracker.stories().filter_map(|story| tracker.episode(story.id()));
        let frozen = links.frozen().iter().cloned();
        let mut episodes = BTreeMap::<StoryId, Episode>::new();
        for episode in frozen.chain(live).chain(known) {
            // The tracker drops a link when it forgets the earlier story, but this run has it.
            let follows =
                episode.follows.or(episodes.get(&episode.story).and_then(|it| it.follows));
            episodes
                .entry(episode.story)
                .and_modify(|old| old.follows = follows)
                .or_insert(episode);
        }
        let mut timelines = BTreeMap::<_, Vec<_>>::new();
        for episode in episodes.into_values() {
            timelines.entry(links.storyline(episode.story, tracker)).or_default().push(episode);
        }
        timelines.retain(|_, episodes| episodes.len() > 1);
        timelines.values_mut().for_each(|episodes| episodes.sort_by_key(|it| it.first_time));
        let positions = timelines.values().flat_map(|all| all.iter().map(|it| it.story).zip(0..));
        Self { positions: positions.collect(), episodes: timelines }
    }

    /// A few episodes to read before a story, latest first: those that it follows, or else the
    /// last ones before it.
    pub fn earlier(&self, storyline: StorylineId, story: StoryId) -> Vec<view::Episode> {
        let all = self.episodes.get(&storyline).map_or(&[][..], Vec::as_slice);
        let Some(&position) = self.positions.get(&story) else { return Vec::new() };
        let (earlier, story) = (&all[..position], &all[position]);
        let followed = |later: &Episode| {
            later.follows.and_then(|id| earlier.iter().rfind(|episode| episode.story == id))
        };
        let chain = std::iter::successors(followed(story), |later| followed(later)).take(EARLIER);
        let mut shown = Vec::from_iter(chain);
        if shown.is_empty() {
            shown.extend(earlier.iter().rev().take(EARLIER));
        }
        shown.into_iter().map(shown_episode).collect()
    }
}

pub fn shown_episode(episode: &Episode) -> view::Episode {
    let article = episode.title_article.as_ref();
    view::Episode {
        story: episode.story.get(),
        articles: episode.articles,
        sources: episode.independent_sources,
        last: episode.last_time,
        headline: view::Article {
            title: episode.title.clone(),
            snippet: String::new(),
            source: article.and_then(|article| article.source()).map(str::to_owned),
            url: article.and_then(|article| article.url()).map(str::to_owned),
            time: episode.first_time,
        },
    }
}
