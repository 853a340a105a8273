//! Words for stories: keywords for one, and topics over many. Both are computed when asked for.

use serde::{Deserialize, Serialize};

use super::{Story, StoryArticle, StoryId, StoryTracker};
use crate::label::{LabelError, SearchResult};

/// How many of a story's titles are read for its keywords, and to place it in a topic.
const KEYWORD_TITLES: usize = 100;
const TOPIC_TITLES: usize = 4;

/// Stories on one subject.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Topic {
    /// A phrase from the stories' titles.
    pub label: String,
    /// The stories, best fitting first.
    pub stories: Vec<StoryId>,
}

impl StoryTracker {
    /// Up to `count` phrases from the titles of a story's reports, best first.
    ///
    /// It reads only the story given, which may be frozen or come from a [`view`](Self::view).
    pub fn keywords(&self, story: &Story, count: usize) -> Vec<String> {
        let reports = sample(story, KEYWORD_TITLES);
        let speakers = |language| reports.iter().filter(|it| it.language() == language).count();
        let languages = reports.iter().rev().map(|report| report.language());
        let language = languages.max_by_key(|&language| speakers(language));
        let titles = Vec::from_iter(reports.iter().map(|report| report.title()));
        self.labeler.keywords(&titles, language, count)
    }

    /// Groups stories, such as a day's from [`top_since`](Self::top_since), under labels, best
    /// first. A story may be in several topics, or in none.
    ///
    /// # Errors
    /// If there are more stories than a [`LabelClusterer`](crate::label::LabelClusterer) takes.
    pub fn topics(&self, stories: &[Story]) -> Result<Vec<Topic>, LabelError> {
        let results = stories.iter().map(|story| {
            let reports = sample(story, TOPIC_TITLES);
            let titles = reports.iter().map(|report| report.title());
            let others = Vec::from_iter(titles.filter(|&title| title != story.title()));
            let mut result = SearchResult::new(story.title(), others.join("\n"));
            result.language = reports.first().map(|report| report.language());
            result
        });
        let clusters = self.labeler.label("", &Vec::from_iter(results))?.clusters;
        let topics = clusters.into_iter().map(|cluster| Topic {
            stories: cluster.results().map(|position| stories[position].id()).collect(),
            label: cluster.label,
        });
        Ok(topics.collect())
    }
}

/// At most `count` reports, spread over the story's life.
fn sample(story: &Story, count: usize) -> Vec<&StoryArticle> {
    let step = story.reports().count().div_ceil(count).max(1);
    story.reports().map(|(report, _)| report).step_by(step).collect()
}
