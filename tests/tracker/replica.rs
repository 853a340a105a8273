//! A plain copy of a tracker's stories, made from its changes alone. It refuses any change that
//! does not follow from those before.

use std::collections::{BTreeMap, BTreeSet};

use newsclust::Timestamp;
use newsclust::storyline::StorylineId;
use newsclust::tracker::{Change, ChangeKind, Story, StoryArticle, StoryId, StoryTracker};

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub story: StoryId,
    pub copy_of: Option<String>,
    title: String,
    published: Option<Timestamp>,
}

impl Row {
    fn of(story: StoryId, article: &StoryArticle) -> (String, Self) {
        let (title, published) = (article.title().to_owned(), article.published());
        let copy_of = article.copy_of().map(str::to_owned);
        (article.id().to_owned(), Self { story, copy_of, title, published })
    }

    fn all(story: &Story) -> impl Iterator<Item = (String, Self)> {
        story.articles().iter().map(|article| Self::of(story.id(), article))
    }
}

#[derive(Default)]
pub struct Replica {
    pub titles: BTreeMap<StoryId, String>,
    pub articles: BTreeMap<String, Row>,
    /// The story in which each article was last frozen.
    pub frozen: BTreeMap<String, StoryId>,
    pub removed: BTreeSet<String>,
    pub merged: BTreeMap<StoryId, StoryId>,
    /// The storyline of each live or remembered story, and the story that it follows.
    links: BTreeMap<StoryId, (StorylineId, Option<StoryId>)>,
    merged_storylines: Vec<(StorylineId, StorylineId)>,
    last_story: Option<StoryId>,
    last_change: u64,
    /// The article and the heir of the last change, if that was `Unlinked`.
    just_unlinked: Option<(String, Option<String>)>,
}

impl Replica {
    pub fn apply(&mut self, changes: &[Change]) {
        for change in changes {
            self.last_change += 1;
            assert_eq!(change.number, self.last_change);
            self.step(change.kind.clone());
        }
    }

    fn step(&mut self, kind: ChangeKind) {
        let unlinked = self.just_unlinked.take();
        match kind {
            ChangeKind::Created { story, title } => {
                assert!(self.last_story.replace(story) < Some(story), "an id was reused");
                self.titles.insert(story, title);
                self.links.insert(story, (StorylineId::new(story.get()), None));
            }
            ChangeKind::Added { story, article } => {
                let (id, row) = Row::of(story, &article);
                assert!(self.titles.contains_key(&story));
                self.removed.remove(&id);
                self.frozen.remove(&id);
                assert_eq!(self.articles.insert(id, row), None);
            }
            ChangeKind::Updated { story, article } => {
                let (id, row) = Row::of(story, &article);
                let old = self.articles.insert(id, row.clone()).unwrap();
                // Only an original that has just passed on its credit becomes a copy.
                let is_demoted = unlinked == Some((article.id().into(), row.copy_of.clone()));
                assert!(old.story == story && (old.copy_of == row.copy_of || is_demoted));
            }
            ChangeKind::Unlinked { story, article, heir } => {
                assert_eq!(self.articles[&article].story, story);
                self.just_unlinked = Some((article.clone(), heir.clone()));
                for (id, row) in &mut self.articles {
                    if *id == article || Some(id) == heir.as_ref() {
                        row.copy_of = None;
                    } else if row.copy_of.as_ref() == Some(&article) {
                        row.copy_of = Some(heir.clone().unwrap());
                    }
                }
            }
            ChangeKind::Moved { article, from, to } => {
                let row = self.articles.get_mut(&article).unwrap();
                assert_eq!(std::mem::replace(&mut row.story, to), from);
            }
            // A takedown of a frozen article.
            ChangeKind::Removed { story, article } if !self.titles.contains_key(&story) => {
                let was_frozen = self.frozen.remove(&article) == Some(story);
                assert!(was_frozen || self.links.contains_key(&story));
                assert!(!self.articles.contains_key(&article));
                self.removed.insert(article);
            }
            ChangeKind::Retitled { story, title } if !self.titles.contains_key(&story) => {
                assert!(self.links.contains_key(&story) && title.is_empty());
            }
            ChangeKind::Removed { story, article } => {
                assert_eq!(self.articles.remove(&article).unwrap().story, story);
                self.removed.insert(article);
            }
            ChangeKind::Merged { from, into } => {
                self.titles.remove(&from).unwrap();
                self.merged.insert(from, into);
                self.links.remove(&from);
                let rows = self.articles.values_mut().filter(|row| row.story == from);
                rows.for_each(|row| row.story = into);
            }
            ChangeKind::Retitled { story, title } => {
                assert_ne!(self.titles.insert(story, title.clone()).unwrap(), title);
            }
            ChangeKind::Deleted { story } => {
                self.links.remove(&story);
                self.titles.remove(&story).unwrap();
                assert!(self.articles.values().all(|row| row.story != story));
            }
            ChangeKind::Frozen { story } => {
                assert_eq!(self.titles.remove(&story.id()).unwrap(), story.title());
                let (theirs, rest) = std::mem::take(&mut self.articles)
                    .into_iter()
                    .partition(|(_, row)| row.story == story.id());
                self.articles = rest;
                assert_eq!(BTreeMap::from_iter(Row::all(&story)), theirs);
                self.frozen.extend(theirs.into_keys().map(|id| (id, story.id())));
            }
            ChangeKind::Linked { story, storyline, follows } => {
                *self.links.get_mut(&story).unwrap() = (storyline, follows);
            }
            ChangeKind::StorylinesMerged { from, into } => {
                self.links.values_mut().filter(|it| it.0 == from).for_each(|it| it.0 = into);
                self.merged_storylines.push((from, into));
            }
            ChangeKind::Expired { story } | ChangeKind::Forgotten { story } => {
                assert!(self.links.remove(&story).is_some() && !self.titles.contains_key(&story));
            }
            other => panic!("unknown change {other:?}"),
        }
    }

    pub fn resolve(&self, story: StoryId) -> StoryId {
        self.merged.get(&story).map_or(story, |&into| self.resolve(into))
    }

    pub fn assert_equals(&self, tracker: &StoryTracker) {
        let stories = Vec::from_iter(tracker.stories());
        let titles = stories.iter().map(|story| (story.id(), story.title().to_owned()));
        assert_eq!(BTreeMap::from_iter(titles), self.titles);
        assert_eq!(BTreeMap::from_iter(stories.iter().flat_map(Row::all)), self.articles);
        let listed: usize = stories.iter().map(|story| story.articles().len()).sum();
        assert_eq!((listed, tracker.article_count()), (self.articles.len(), listed));
        assert_eq!(tracker.last_change_number(), self.last_change);
        assert_eq!(tracker.story_count() + tracker.remembered_count(), self.links.len());
        for (&story, &(storyline, follows)) in &self.links {
            let follows = follows.filter(|earlier| self.links.contains_key(earlier));
            let episode = tracker.episode(story).unwrap();
            assert_eq!((episode.storyline, episode.follows), (storyline, follows));
        }
        for &(from, into) in &self.merged_storylines {
            assert_eq!(tracker.resolve_storyline(from), tracker.resolve_storyline(into));
        }
        for story in &stories {
            assert!(story.is_title_pinned() || story.title_article().headline() == story.title());
            for (report, copies) in story.reports() {
                assert!(copies.iter().all(|copy| copy.copy_of() == Some(report.id())));
            }
        }
        for &from in self.merged.keys().filter(|&&it| self.titles.contains_key(&self.resolve(it))) {
            assert_eq!(tracker.resolve(from), self.resolve(from));
        }
    }
}
