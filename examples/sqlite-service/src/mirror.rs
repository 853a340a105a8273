//! Each kind of change, as SQL.

use anyhow::{Result, bail};
use newsclust::Timestamp;
use newsclust::tracker::{ChangeKind, StoryId};
use rusqlite::{Transaction, params};

pub fn apply(transaction: &Transaction<'_>, change: &ChangeKind) -> Result<()> {
    let run = |sql: &str, values: &[&dyn rusqlite::ToSql]| {
        transaction.prepare_cached(sql)?.execute(values).map(drop)
    };
    match change {
        ChangeKind::Created { story, title } => {
            run("INSERT INTO stories (id, title) VALUES (?1, ?2)", params![story.get(), title])?;
            run("INSERT INTO episodes VALUES (?1, ?1, NULL)", params![story.get()])?;
        }
        ChangeKind::Added { story, article } | ChangeKind::Updated { story, article } => run(
            "REPLACE INTO articles VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
            params![
                story.get(),
                article.id(),
                article.title(),
                article.source(),
                article.url(),
                article.published().map(Timestamp::unix_seconds),
                article.copy_of(),
            ],
        )?,
        ChangeKind::Unlinked { story, article, heir } => run(
            "UPDATE articles SET copy_of = CASE WHEN id IN (?2, ?3) THEN NULL ELSE ?3 END
             WHERE story = ?1 AND ?2 IN (id, copy_of)",
            params![story.get(), article, heir],
        )?,
        ChangeKind::Moved { article, from, to } => run(
            "UPDATE articles SET story = ?3 WHERE story = ?1 AND id = ?2",
            params![from.get(), article, to.get()],
        )?,
        ChangeKind::Removed { story, article } => {
            run(
                "DELETE FROM articles WHERE story = ?1 AND id = ?2",
                params![story.get(), article],
            )?;
        }
        ChangeKind::Merged { from, into } => {
            let both = params![from.get(), into.get()];
            run("UPDATE articles SET story = ?2 WHERE story = ?1", both)?;
            run("UPDATE aliases SET story = ?2 WHERE story = ?1", both)?;
            run("INSERT INTO aliases VALUES (?1, ?2)", both)?;
            run("DELETE FROM stories WHERE id = ?1", params![from.get()])?;
        }
        ChangeKind::Retitled { story, title } => {
            run("UPDATE stories SET title = ?2 WHERE id = ?1", params![story.get(), title])?;
        }
        ChangeKind::Deleted { story } => {
            run("DELETE FROM stories WHERE id = ?1", params![story.get()])?;
        }
        ChangeKind::Frozen { story } => {
            run("UPDATE stories SET frozen = TRUE WHERE id = ?1", params![story.id().get()])?;
        }
        ChangeKind::Linked { story, storyline, follows } => run(
            "UPDATE episodes SET storyline = ?2, follows = ?3 WHERE story = ?1",
            params![story.get(), storyline.get(), follows.map(StoryId::get)],
        )?,
        ChangeKind::StorylinesMerged { from, into } => {
            let both = params![from.get(), into.get()];
            run("UPDATE episodes SET storyline = ?2 WHERE storyline = ?1", both)?;
            run("UPDATE storyline_aliases SET storyline = ?2 WHERE storyline = ?1", both)?;
            run("INSERT INTO storyline_aliases VALUES (?1, ?2)", both)?;
        }
        // The story itself stays in the archive.
        ChangeKind::Expired { story } => {
            run("DELETE FROM episodes WHERE story = ?1", params![story.get()])?;
        }
        ChangeKind::Forgotten { story } => {
            run("DELETE FROM articles WHERE story = ?1", params![story.get()])?;
            run("DELETE FROM stories WHERE id = ?1", params![story.get()])?;
        }
        // Skipping a kind from a newer library would let the tables drift unnoticed.
        unknown => bail!("unknown change: {unknown:?}"),
    }
    Ok(())
}
