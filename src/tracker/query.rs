//! Questions that change nothing.

use serde::{Deserialize, Serialize};

use super::ledger::id_hash;
use super::{AddError, Article, StoryId, StoryTracker};
use crate::incremental::{Contribution, Match, SharedTerm};
use crate::{Document, Timestamp};

/// A story, and how well something fits it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StoryMatch {
    /// The story.
    pub story: StoryId,
    /// The join policy's score.
    pub score: f32,
    /// The score above which an article would join.
    pub threshold: f32,
}

/// Why an article is in its story.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StoryExplanation {
    /// The story that it is in.
    pub story: StoryId,
    /// The id of the article that it is a copy of, which then is the reason.
    pub copy_of: Option<String>,
    /// Whether an editor put it there.
    pub by_editor: bool,
    /// Its score when it joined. `None` if it began a story, or no score decided its place.
    pub score: Option<f32>,
    /// The score that it had to exceed.
    pub threshold: f32,
    /// The best story that it did not join, as of its arrival.
    pub runner_up: Option<StoryMatch>,
    /// What it shares with the story's other articles, heaviest first.
    pub shared_terms: Vec<SharedTerm>,
    /// What each of the policy's features gives it against those articles now, the largest first.
    #[serde(default)]
    pub features: Vec<Contribution>,
}

impl StoryTracker {
    /// The story that an id was merged into, or else the id itself. A merge is remembered for as
    /// long as the ids of the surviving story's articles are.
    pub fn resolve(&self, story: StoryId) -> StoryId {
        self.ledger.resolve(story)
    }

    /// The story that an article is in, also for a month after it froze.
    pub fn story_of(&self, article: &str) -> Option<StoryId> {
        let live = self.ledger.find(article).map(|slot| self.ledger.entry(slot).story);
        live.or_else(|| Some(self.ledger.frozen.article(id_hash(article))?.story))
    }

    /// The time by which stories freeze: the last given to [`advance`](Self::advance), or the
    /// latest that several articles agree on.
    pub fn now(&self) -> Option<Timestamp> {
        self.clusterer.now()
    }

    /// Up to 16 live stories that an article comes nearest to joining, best first, without adding
    /// it. Its id is ignored. For your own limit and cut-off, use [`top_matches`](Self::top_matches).
    ///
    /// A round-up of several news items has each of their stories among its first matches.
    ///
    /// # Errors
    /// If a field is past its limit, or the embedding is wrong.
    pub fn matches(&self, article: Article) -> Result<Vec<StoryMatch>, AddError> {
        let matches = self.clusterer.matches(&self.document_to_ask(article)?);
        Ok(matches.into_iter().map(|found| self.story_match(found)).collect())
    }

    /// The document of an article that is not to be added.
    pub(super) fn document_to_ask(&self, article: Article) -> Result<Document, AddError> {
        let article = Article { id: "query".to_owned(), ..article };
        let mut analysis = *self.with_spare_preparer(|it| it.prepare(article))?.0;
        self.clusterer.check(&analysis.document)?;
        self.boilerplate.strip_known(&mut analysis.document);
        Ok(analysis.into_record().1)
    }

    /// Up to 16 other live stories most like a live story, best first, however faint the likeness.
    /// For a list to show, use [`top_related`](Self::top_related), which has a cut-off.
    pub fn related(&self, story: StoryId) -> Vec<StoryMatch> {
        let related = self.clusterer.related(self.resolve(story).into());
        related.into_iter().map(|found| self.story_match(found)).collect()
    }

    /// The [`score`](StoryExplanation::score) that [`explain`](Self::explain) gives, for the cost
    /// of a look-up.
    pub fn score_of(&self, article: &str) -> Option<f32> {
        self.clusterer.score_of(self.ledger.entry(self.ledger.find(article)?).record.document)
    }

    /// Why a live article is in its story.
    pub fn explain(&self, article: &str) -> Option<StoryExplanation> {
        let slot = self.ledger.find(article)?;
        let (entry, original) = (self.ledger.entry(slot), self.ledger.original(slot));
        let article = &entry.record.article;
        let (title, language) = (article.title(), Some(article.language()));
        let title = || self.with_spare_preparer(|it| it.analyzer.analyze(title, "", language)).ok();
        let why = self.clusterer.explain_with_title(entry.record.document, title)?;
        Some(StoryExplanation {
            story: entry.story,
            copy_of: (original != slot).then(|| self.ledger.id(original).to_owned()),
            by_editor: entry.by_editor,
            score: why.score,
            threshold: why.threshold,
            runner_up: why.runner_up.map(|found| self.story_match(found)),
            shared_terms: why.shared_terms,
            features: why.features,
        })
    }

    fn story_match(&self, Match { cluster, score, threshold, .. }: Match) -> StoryMatch {
        StoryMatch { story: self.resolve(cluster.into()), score, threshold }
    }
}
