//! The built service on a real database, against a tracker that is never interrupted.

mod process;
mod script;

use std::path::{Path, PathBuf};

use newsclust::tracker::StoryId;
use rusqlite::Connection;
use serde_json::json;
use tempfile::TempDir;

use process::{CALLS_BETWEEN_CHECKPOINTS, Process};
use script::{episodes_in, rows_in, script};

fn new_database() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("news.db");
    (folder, path)
}

fn execute(database: &Path, sql: &str) {
    Connection::open(database).unwrap().execute_batch(sql).unwrap();
}

fn number(database: &Path, sql: &str) -> usize {
    Connection::open(database).unwrap().query_row(sql, [], |row| row.get(0)).unwrap()
}

#[test]
fn the_tables_follow_the_tracker_call_by_call() {
    let (_folder, database) = new_database();
    let mut service = Process::start(&database);
    let steps = script();
    for step in &steps {
        assert_eq!(service.call(&step.call), step.answer);
        assert_eq!(rows_in(&database), step.rows, "after {}", step.call);
        assert_eq!(episodes_in(&database), step.episodes, "after {}", step.call);
    }

    let answers = String::from_iter(steps.iter().map(|step| step.answer.to_string()));
    let times = |kind: &str| answers.matches(&format!(r#""kind":{{"{kind}""#)).count();
    let kinds = "updated unlinked moved removed merged retitled deleted frozen linked \
                 storylines_merged expired forgotten";
    for kind in kinds.split(' ') {
        assert!(times(kind) > 0, "the script never causes a change of kind {kind}");
    }
    let aliases = "SELECT count(*) FROM aliases JOIN stories ON stories.id = story";
    assert_eq!(number(&database, aliases), times("merged"));
    let aliases = "SELECT count(*) FROM storyline_aliases";
    assert_eq!(number(&database, aliases), times("storylines_merged"));
    let logged = number(&database, "SELECT count(*) FROM calls");
    assert_eq!(logged, steps.len() % CALLS_BETWEEN_CHECKPOINTS);
}

#[test]
fn a_kill_in_mid_stream_loses_nothing_that_was_answered() {
    let (_folder, database) = new_database();
    let steps = script();
    let mut committed = 0;
    while committed < steps.len() {
        let mut service = Process::start(&database);
        let batch = &steps[committed..steps.len().min(committed + 20)];
        batch.iter().for_each(|step| service.send(&step.call));

        // The kill comes while the rest of the batch is being prepared and committed.
        let mut answers =
            Vec::from_iter((0..batch.len().min(7)).map(|_| service.answer().unwrap()));
        service.kill();
        answers.extend(std::iter::from_fn(|| service.answer()));
        for (answer, step) in answers.iter().zip(batch) {
            assert_eq!(*answer, step.answer);
        }

        let answered = committed + answers.len();
        committed = number(&database, "SELECT calls FROM position");
        assert!((answered..=answered + 1).contains(&committed), "{answered}, {committed}");
        assert_eq!(rows_in(&database), steps[committed - 1].rows);
    }
}

#[test]
fn a_failed_commit_leaves_no_trace_and_the_call_can_be_sent_again() {
    // A deferred constraint lets every statement succeed, and fails the COMMIT itself.
    const FAIL_COMMITS: &str = "
        CREATE TABLE fault (story REFERENCES stories DEFERRABLE INITIALLY DEFERRED);
        CREATE TRIGGER fail AFTER UPDATE ON position BEGIN INSERT INTO fault VALUES (-1); END;";

    let (_folder, database) = new_database();
    let mut service = Process::start(&database);
    for (step, number) in script().iter().zip(1..) {
        // Every fifth call, which includes those that write a checkpoint.
        if number % 5 == 0 {
            let before = rows_in(&database);
            execute(&database, FAIL_COMMITS);
            let answer = service.call(&step.call);
            assert!(answer["error"].as_str().unwrap().starts_with("not committed: FOREIGN KEY"));
            assert_eq!(rows_in(&database), before);
            execute(&database, "DROP TRIGGER fail; DROP TABLE fault;");
        }
        assert_eq!(service.call(&step.call), step.answer);
        assert_eq!(rows_in(&database), step.rows);
    }
}

#[test]
fn a_bad_call_is_refused_and_is_not_logged() {
    let (_folder, database) = new_database();
    let mut service = Process::start(&database);
    for call in [json!("nonsense"), json!({ "remove": "unknown" })] {
        assert!(service.call(&call)["error"].is_string());
    }
    assert_eq!(number(&database, "SELECT count(*) FROM calls"), 0);
    let first = &script()[0];
    assert_eq!(service.call(&first.call), first.answer);
}

#[test]
fn a_process_that_is_behind_the_database_catches_up_before_it_writes() {
    let (_folder, database) = new_database();
    let steps = script();
    let mut one = Process::start(&database);
    one.call(&steps[0].call);
    Process::start(&database).call(&steps[1].call);

    let refusal = json!({ "error": "not committed: another process has written to the database" });
    assert_eq!(one.call(&steps[2].call), refusal);
    assert_eq!(one.call(&steps[2].call), steps[2].answer);
}

#[test]
fn a_log_that_does_not_lead_to_the_tables_stops_the_start() {
    let (_folder, database) = new_database();
    Process::start(&database).call(&script()[0].call);
    execute(&database, "DELETE FROM calls");

    let output = Process::command(&database).output().unwrap();
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("the log leads to change 0"));
}

#[test]
fn another_model_keeps_the_storylines_of_the_tables() {
    let (_folder, database) = new_database();
    let steps = script();
    let mut service = Process::start(&database);
    steps[..steps.len() - 2].iter().for_each(|step| drop(service.call(&step.call)));
    service.kill();
    execute(&database, "UPDATE model SET model = 'another'");
    Process::start(&database).call(&json!({ "remove": "unknown" }));

    let connection = Connection::open(&database).unwrap();
    let snapshot: Vec<u8> =
        connection.query_row("SELECT snapshot FROM checkpoint", [], |row| row.get(0)).unwrap();
    let tracker = newsclust::StoryTracker::builder().restore(&snapshot).unwrap();
    for &(story, storyline, follows) in &steps[steps.len() - 3].episodes {
        let episode = tracker.episode(StoryId::new(story)).unwrap();
        assert_eq!(
            (episode.storyline.get(), episode.follows.map(StoryId::get)),
            (storyline, follows)
        );
    }
}

#[test]
fn a_database_of_the_first_release_keeps_its_stories_and_carries_on() {
    // It has a checkpoint in format 1, and a log with adds, a merge, a detach and an advance.
    let (_folder, database) = new_database();
    execute(&database, include_str!("../first-release.sql"));
    let membership =
        || Vec::from_iter(rows_in(&database).into_iter().map(|it| (it.0, it.2, it.3, it.5)));
    let before = membership();

    let mut service = Process::start(&database);
    assert_eq!(service.call(&json!({ "advance": 1_768_003_200 })), json!({ "changes": [] }));
    assert_eq!(membership(), before);
    assert!(episodes_in(&database).iter().any(|&(story, storyline, _)| story != storyline));
    let changes = number(&database, "SELECT changes FROM position");
    service.kill();

    let snapshot = |row: &rusqlite::Row<'_>| row.get::<_, Vec<u8>>(0);
    let snapshot = Connection::open(&database).unwrap().query_row(
        "SELECT snapshot FROM checkpoint",
        [],
        snapshot,
    );
    let tracker = newsclust::StoryTracker::builder().restore(&snapshot.unwrap()).unwrap();
    for (story, frozen, article, _) in &before {
        let found = tracker.story_of(article.as_ref().unwrap()).unwrap();
        assert_eq!((found.get(), tracker.story(found).is_none()), (*story, *frozen));
    }

    let report = json!({ "id": "new", "title": "Passengers safe as Skarvik ferry runs aground", "published": 1_768_003_200 });
    let answer = Process::start(&database).call(&json!({ "add": report }));
    assert_eq!(answer["changes"][0]["number"], changes + 1);
    let story = |id| number(&database, &format!("SELECT story FROM articles WHERE id = '{id}'"));
    assert_eq!(story("new"), story("ferry1"));
}
