//! Starting from a log that another release wrote.
//!
//! This release would group the logged articles in its own way, but readers already know the
//! stories in the tables. So the log gives the articles' text, and the tables give their stories.

use anyhow::Result;
use newsclust::incremental::FreezeLimits;
use newsclust::tracker::{RecordedStory, StoryId, StoryTracker};
use rusqlite::Transaction;

use crate::call::{Call, PreparedCall};
use crate::log;

pub fn tracker_of_the_tables(database: &Transaction<'_>, changes: u64) -> Result<StoryTracker> {
    // Nothing may freeze in the replay, as the tables may have it live.
    let builder = StoryTracker::builder().freeze_policy(FreezeLimits::never());
    let mut replayed = log::checkpoint(database, builder)?;
    let (mut preparer, mut merged) = (replayed.preparer(), Vec::new());
    for json in log::calls(database)? {
        match PreparedCall::new(json, &mut preparer).map(|prepared| prepared.call) {
            // Its ids are those of the tables, which mean other stories in the replay.
            Ok(Call::Merge { into, .. }) => merged.push(into),
            // A call that this release refuses must not keep the service from starting.
            call => drop(call.and_then(|call| call.apply(&mut replayed))),
        }
    }
    let stories = recorded_stories(database)?;
    let mut tracker =
        StoryTracker::builder().restore_as_recorded(&replayed.snapshot(), stories, changes)?;

    // Moving an article to where it is changes no story, but tells the tracker to leave it there.
    for story in Vec::from_iter(merged.into_iter().filter_map(|id| tracker.story(id))) {
        for (report, _) in story.reports() {
            tracker.move_article(report.id(), story.id())?;
        }
    }
    // This release may write the same headline in another way.
    let mut retitle = database.prepare("UPDATE stories SET title = ?2 WHERE id = ?1")?;
    for story in tracker.stories() {
        retitle.execute((story.id().get(), story.title()))?;
    }
    Ok(tracker)
}

fn recorded_stories(database: &Transaction<'_>) -> Result<Vec<RecordedStory>> {
    let mut aliases = database.prepare("SELECT id FROM aliases WHERE story = ?1")?;
    let mut articles = database.prepare("SELECT id, copy_of FROM articles WHERE story = ?1")?;
    let mut stories = database.prepare("SELECT id, title, frozen FROM stories")?;
    let stories = stories.query_map([], |row| {
        let (id, title, is_frozen): (u64, _, _) = row.try_into()?;
        let aliases = aliases.query_map([id], |row| row.get(0).map(StoryId::new))?;
        let articles = articles.query_map([id], |row| row.try_into())?;
        Ok(RecordedStory {
            id: StoryId::new(id),
            title,
            is_frozen,
            aliases: aliases.collect::<Result<_, _>>()?,
            articles: articles.collect::<Result<_, _>>()?,
        })
    })?;
    Ok(stories.collect::<Result<_, _>>()?)
}
