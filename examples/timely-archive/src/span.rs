//! One worker's clustering: an ordinary tracker, fed its overlap and then its own span.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use newsclust::StoryTracker;
use newsclust::tracker::{ChangeKind, Outcome, Story};

use crate::archive::Dated;
use crate::borders::GlobalStory;
use crate::spans::Spans;

pub struct Placement {
    pub id: String,
    pub time: i64,
    pub offset: u64,
    pub story: GlobalStory,
}

pub struct Placed {
    /// The articles before the span, which earlier workers own.
    pub replayed: Vec<Placement>,
    pub own: Vec<Placement>,
}

pub fn cluster(mut articles: Vec<Dated>, worker: usize, spans: &Spans) -> Result<Placed> {
    articles.sort_unstable_by_key(|article| (article.time, article.offset));
    let mut tracker = StoryTracker::new();
    let mut placements = Vec::with_capacity(articles.len());
    // Stories merge and split until they freeze, so an article's story is read only then.
    let mut homes = HashMap::new();
    let mut note = |story: &Story| {
        homes.extend(
            story.articles().iter().map(|article| (article.id().to_owned(), story.id().get())),
        )
    };
    for Dated { time, offset, prepared } in articles {
        let id = prepared.id().to_owned();
        let update = tracker.insert(prepared)?;
        let is_edit = matches!(update.outcome(), Outcome::Updated | Outcome::Frozen);
        ensure!(!is_edit, "two different articles have the id {id:?}");
        for change in update.changes() {
            if let ChangeKind::Frozen { story } = &change.kind {
                note(story);
            }
        }
        placements.push((id, time, offset));
    }
    tracker.stories().for_each(|story| note(&story));

    let placements = placements.into_iter().map(|(id, time, offset)| {
        let story = GlobalStory { worker, story: homes[&id] };
        Placement { id, time, offset, story }
    });
    let (own, replayed) = placements.partition(|article| spans.of(article.time).0 == worker);
    Ok(Placed { replayed, own })
}
