//! Starting from a log that another release wrote.
//!
//! This release would group the logged articles in its own way, but readers already know the
//! stories in the tables. So the log gives the articles' text, and the tables give their stories.

use anyhow::Result;
use newsclust::incremental::FreezeLimits;
use newsclust::storyline::StorylineId;
use newsclust::tracker::{RecordedStory, StoryId, StoryTracker};
use rusqlite::Transaction;

use crate::call::{Call, PreparedCall};
use crate::{log, mirror};

pub fn tracker_of_the_tables(database: &Transaction<'_>, changes: u64) -> Result<StoryTracker> {
    // Nothing may freeze in the replay, as the tables may have it live.
    let builder = StoryTracker::builder().freeze_policy(FreezeLimits::never());
    let mut replayed = log::checkpoint(database, builder)?;
    let (mut preparer, mut merged) = (replayed.preparer(), Vec::new());
    for json in log::calls(database)? {
        match PreparedCall::new(json, &mut preparer).map(|prepared| prepared.call) {
            // Its ids are those of the tables, which mean other stories in the replay.
            Ok(Call::Merge { into, .. }) => merged.push(into),
            Ok(Call::Forget(_)) => {}
            // A call that this release refuses must not keep the service from starting.
            call => drop(call.and_then(|call| call.apply(&mut replayed))),
        }
    }
    let stories = recorded_stories(database)?;
    let mut tracker =
        StoryTracker::builder().restore_as_recorded(&replayed.snapshot(), stories, changes)?;

    // Tables from before storylines have none. Their links come with the next call's changes.
    database.execute(
        "INSERT OR IGNORE INTO episodes SELECT id, id, NULL FROM stories WHERE NOT frozen",
        [],
    )?;
    // Moving an article to where it is changes no story, but tells the tracker to leave it there.
    for story in Vec::from_iter(merged.into_iter().filter_map(|id| tracker.story(id))) {
        for (report, _) in story.reports() {
            for change in tracker.move_article(report.id(), story.id())? {
                mirror::apply(database, &change.kind)?;
            }
        }
    }
    database.execute("UPDATE position SET changes = ?1", [tracker.last_change_number()])?;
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
    let mut stories = database.prepare(
        "SELECT id, title, frozen, storyline, follows FROM stories LEFT JOIN episodes ON story = id",
    )?;
    let stories = stories.query_map([], |row| {
        let (id, title, is_frozen, storyline, follows): (u64, _, _, Option<_>, Option<_>) =
            row.try_into()?;
        let aliases = aliases.query_map([id], |row| row.get(0).map(StoryId::new))?;
        let articles = articles.query_map([id], |row| row.try_into())?;
        Ok(RecordedStory {
            id: StoryId::new(id),
            title,
            is_frozen,
            storyline: storyline.map(StorylineId::new),
            follows: follows.map(StoryId::new),
            aliases: aliases.collect::<Result<_, _>>()?,
            articles: articles.collect::<Result<_, _>>()?,
        })
    })?;
    Ok(stories.collect::<Result<_, _>>()?)
}
