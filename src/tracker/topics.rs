//! Words for stories: keywords for one, and topics over many. Both are computed when asked for.

use serde::{Deserialize, Serialize};

use super::{Story, StoryId, StoryTracker};
use crate::Language;
use crate::label::LabelError;

/// How many of a story's titles are read for its keywords, and to place it in a topic.
const KEYWORD_TITLES: usize = 100;
const TOPIC_TITLES: usize = 5;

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
        let (titles, language) = titles(story, KEYWORD_TITLES);
        self.labeler.keywords(&titles, language, count)
    }

    /// Groups stories, such as a day's from [`top_since`](Self::top_since), by the subjects
    /// that their titles name, largest first. A story may be in several topics, and most are in none.
    ///
    /// # Errors
    /// If there are more stories than a [`LabelClusterer`](crate::label::LabelClusterer) takes.
    pub fn topics(&self, stories: &[Story]) -> Result<Vec<Topic>, LabelError> {
        let titles = Vec::from_iter(stories.iter().map(|story| {
            let (mut titles, language) = titles(story, TOPIC_TITLES);
            titles.retain(|&title| title != story.title());
            titles.insert(0, story.title());
            (titles, language)
        }));
        let topics = self.labeler.topics(&titles)?.into_iter().map(|(label, positions)| Topic {
            label,
            stories: positions.into_iter().map(|position| stories[position].id()).collect(),
        });
        Ok(topics.collect())
    }
}

/// At most `count` headlines in the language of a story's title, spread over the story's life.
fn titles(story: &Story, count: usize) -> (Vec<&str>, Option<Language>) {
    let language = story.title_article().language();
    let reports = story.reports().map(|(report, _)| report);
    let reports = Vec::from_iter(reports.filter(|report| report.language() == language));
    let sample = reports.iter().step_by(reports.len().div_ceil(count).max(1));
    (sample.map(|report| report.headline()).collect(), Some(language))
}
