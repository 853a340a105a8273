//! The live stories that are like an article or a story, with a limit and a cut-off.

use serde::{Deserialize, Serialize};

use super::{AddError, Article, StoryId, StoryTracker};
use crate::incremental::ClusterId;

/// A live story, and how much of its wording it shares with something.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SimilarStory {
    /// The story.
    pub story: StoryId,
    /// The cosine of their main words, from 0 to 1. Dates and settings have no part in it.
    pub similarity: f32,
}

impl SimilarStory {
    /// A cut-off for "related stories". Below it, most pairs share only a name or a common word.
    pub const RELATED: f32 = 0.2;
}

impl StoryTracker {
    /// Up to `limit` live stories whose similarity to an article is at least `cut_off`, best first.
    /// The article is not added, and its id is ignored.
    ///
    /// # Errors
    /// If a field is past its limit, or the embedding is wrong.
    pub fn top_matches(
        &self,
        article: Article,
        limit: usize,
        cut_off: f32,
    ) -> Result<Vec<SimilarStory>, AddError> {
        let found = self.clusterer.similar_to(&self.document_to_ask(article)?, limit);
        Ok(at_least(cut_off, found).collect())
    }

    /// Up to `limit` other live stories whose similarity to a live story is at least `cut_off`,
    /// best first. [`SimilarStory::RELATED`] suits most uses.
    pub fn top_related(&self, story: StoryId, limit: usize, cut_off: f32) -> Vec<SimilarStory> {
        let story = self.resolve(story);
        let found = self.clusterer.similar_to_cluster(story.into(), limit.saturating_add(1));
        at_least(cut_off, found).filter(|other| other.story != story).take(limit).collect()
    }
}

fn at_least(cut_off: f32, found: Vec<(ClusterId, f32)>) -> impl Iterator<Item = SimilarStory> {
    let close = found.into_iter().filter(move |&(_, similarity)| similarity >= cut_off);
    close.map(|(cluster, similarity)| SimilarStory { story: cluster.into(), similarity })
}
