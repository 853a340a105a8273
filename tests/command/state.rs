//! `--state` and `--format changes`.

use std::io::{BufRead, BufReader, Write};
use std::time::Duration;
use std::{fs, thread};

use newsclust::StoryTracker;

use crate::harness::{Folder, column, lines, news, to_jsonl};

#[test]
fn three_runs_give_the_changes_and_the_state_of_one() {
    let news = news(40);
    let folder = Folder::with("all.jsonl", to_jsonl(&news));
    let mut changes = String::new();
    for part in news.chunks(67) {
        folder.write("part.jsonl", to_jsonl(part));
        changes += &folder.output("stories - --state cut --format changes < part.jsonl");
    }
    assert_eq!(changes, folder.output("stories all.jsonl --format changes"));
    folder.output("stories all.jsonl --state whole");
    assert!(fs::read(folder.path("cut")).unwrap() == fs::read(folder.path("whole")).unwrap());
}

#[test]
fn a_file_given_again_keeps_its_answers_and_changes_nothing() {
    let folder = Folder::with("a.jsonl", to_jsonl(&news(25)));
    let first = folder.jsonl("stories a.jsonl --state s");
    // The rows are not equal, as a frozen article's score is not kept.
    assert_eq!(
        column(&folder.jsonl("stories a.jsonl --state s"), "story"),
        column(&first, "story")
    );
    assert_eq!(folder.output("stories a.jsonl --state s --format changes"), "");
}

#[test]
fn a_stream_is_answered_as_it_comes_holds_the_lock_and_survives_a_kill() {
    let (folder, news) = (Folder::new(), news(2));
    let mut child = folder.command("stories - --state s --format changes").spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut changes = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    for article in [&news[0], &news[5]] {
        writeln!(input, "{article}").unwrap();
        assert!(changes.any(|change| change.contains(&article["id"].to_string())));
    }
    folder.write("a.jsonl", to_jsonl(&news[..1]));
    folder.refuses("stories a.jsonl --state s", &["in use"]);
    // The stream is idle now, and is saved all the same.
    let has_both =
        |saved: Vec<u8>| StoryTracker::builder().restore(&saved).unwrap().stories().count() == 2;
    let mut looks = (0..1200).inspect(|_| thread::sleep(Duration::from_millis(50)));
    assert!(looks.any(|_| fs::read(folder.path("s")).is_ok_and(has_both)));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(folder.output("stories a.jsonl --state s --format changes"), "");
}

#[test]
fn a_stream_saves_what_it_printed_before_a_bad_row() {
    let news = news(1);
    let folder = Folder::with("a.jsonl", to_jsonl(&news[..3]) + "{oops\n");
    let ran = folder.run("stories - --state s --format changes < a.jsonl");
    assert!(!ran.succeeded && ran.stderr.contains("standard input, line 4"), "{}", ran.stderr);
    folder.write("a.jsonl", to_jsonl(&news));
    assert_eq!(column(&folder.articles("a.jsonl --state s"), "id"), ["n3", "n4"]);
    assert_eq!(lines(&ran.stdout)[0]["number"], 1);
}

#[test]
fn a_failed_run_leaves_the_state_as_it_was() {
    let news = news(2);
    let folder = Folder::with("a.jsonl", to_jsonl(&news[..5]));
    folder.output("stories a.jsonl --state s");
    let saved = fs::read(folder.path("s")).unwrap();
    folder.write("b.jsonl", to_jsonl(&news[5..]) + "{oops\n");
    folder.refuses("stories b.jsonl --state s", &["line 6"]);
    assert!(fs::read(folder.path("s")).unwrap() == saved);
}

#[test]
fn a_file_that_is_not_a_state_is_refused_and_kept() {
    let folder = Folder::with("a.csv", "title\nQuake hits\n");
    folder.refuses("stories a.csv --state a.csv", &["cannot load a.csv"]);
    assert_eq!(fs::read_to_string(folder.path("a.csv")).unwrap(), "title\nQuake hits\n");
}

#[test]
fn an_empty_file_is_a_new_state() {
    let folder = Folder::with("a.jsonl", to_jsonl(&news(2)));
    folder.write("s", "");
    assert_eq!(folder.articles("a.jsonl --state s").len(), 10);
    assert_eq!(folder.articles("a.jsonl --state s").len(), 0);
}

#[cfg(unix)]
#[test]
fn a_save_keeps_the_files_owner_and_mode() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    let folder = Folder::with("a.jsonl", to_jsonl(&news(1)));
    folder.write("s", "");
    fs::set_permissions(folder.path("s"), fs::Permissions::from_mode(0o640)).unwrap();
    // Only root can do this. For anyone else, the test is of the mode alone.
    chown(folder.path("s"), Some(4_321), Some(4_321)).ok();
    let facts =
        || fs::metadata(folder.path("s")).map(|it| (it.uid(), it.gid(), it.mode())).unwrap();
    let before = facts();
    folder.output("stories a.jsonl --state s");
    assert_eq!(facts(), before);
}

#[test]
fn with_no_input_the_state_is_shown_and_left_alone() {
    let folder = Folder::with("a.jsonl", to_jsonl(&news(3)));
    folder.refuses("stories --state s", &["s does not exist"]);
    let formats = ["text", "jsonl", "csv", "csv --per story"];
    for format in formats {
        fs::remove_file(folder.path("s")).ok();
        let first = folder.output(&format!("stories a.jsonl --state s --format {format}"));
        let saved = fs::read(folder.path("s")).unwrap();
        assert_eq!(folder.output(&format!("stories --state s --format {format}")), first);
        assert!(fs::read(folder.path("s")).unwrap() == saved);
    }
    folder.refuses("stories --state s --lang de", &["need a file"]);
    folder.refuses("stories", &["FILE"]);
}
