//! Real processes, over loopback.

#[path = "../../../benches/common/mod.rs"]
mod common;

use std::collections::HashMap;
use std::fs;
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use newsclust::Clustering;
use serde_json::{Value, json};
use tempfile::TempDir;

/// Twenty days of synthetic news, written newest first so that every article changes worker.
fn archive(count: usize) -> (TempDir, Vec<common::Item>) {
    let items = common::news(count, common::Shape { body_words: 40, per_day: count / 20 });
    let rows = items.iter().rev().map(|item| {
        let time = jiff::Timestamp::from_second(item.time.unix_seconds()).unwrap();
        json!({ "id": item.id, "title": item.title, "body": item.body, "time": time }).to_string()
            + "\n"
    });
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("archive.jsonl"), String::from_iter(rows)).unwrap();
    (folder, items)
}

fn free_addresses(count: usize) -> Vec<String> {
    let listeners = Vec::from_iter((0..count).map(|_| TcpListener::bind("127.0.0.1:0").unwrap()));
    listeners.iter().map(|listener| listener.local_addr().unwrap().to_string()).collect()
}

fn start(folder: &Path, workers: &[String], index: usize, patience: u32) -> Child {
    Command::new(env!("CARGO_BIN_EXE_newsclust-timely-archive"))
        .current_dir(folder)
        .args(["archive.jsonl", "--out", "out", "--workers", &workers.join(",")])
        .args(["--index", &index.to_string(), "--patience", &patience.to_string()])
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// Each process's error message, if it failed.
fn run(folder: &Path, count: usize) -> Vec<Option<String>> {
    let workers = free_addresses(count);
    let children = Vec::from_iter((0..count).map(|index| start(folder, &workers, index, 60)));
    children.into_iter().map(failure).collect()
}

fn failure(child: Child) -> Option<String> {
    let output = child.wait_with_output().unwrap();
    (!output.status.success()).then(|| String::from_utf8(output.stderr).unwrap())
}

fn looks_whole(folder: &Path) -> bool {
    let mut files = fs::read_dir(folder.join("out")).unwrap();
    files.any(|file| file.unwrap().file_name().to_string_lossy().starts_with("complete"))
}

#[test]
fn several_workers_find_the_stories_that_one_does() {
    let (folder, items) = archive(3_000);
    let [one, two, three] = [1, 2, 3].map(|workers| {
        assert_eq!(run(folder.path(), workers), vec![None; workers]);
        let mut stories = HashMap::new();
        let mut inherited = 0;
        for index in 0..workers {
            let read = |name| fs::read_to_string(folder.path().join("out").join(name)).unwrap();
            assert_eq!(
                read(format!("complete-{index}")).trim(),
                format!(r#"{{"parts":{workers},"articles":3000}}"#)
            );
            for line in read(format!("part-{index}.jsonl")).lines() {
                let row: Value = serde_json::from_str(line).unwrap();
                let [id, story] = ["id", "story"].map(|key| row[key].as_str().unwrap().to_owned());
                inherited += usize::from(!story.starts_with(&format!("{index}-")));
                assert_eq!(stories.insert(id, story), None);
            }
        }
        assert_eq!(
            inherited > 0,
            workers > 1,
            "{inherited} articles continue a story over a border"
        );
        common::b3_f1(
            &items,
            &Clustering::from_labels(items.iter().map(|item| Some(&stories[&item.id]))),
        )
    });
    assert!(one > 0.7 && two > one - 0.01 && three > one - 0.01, "{one} {two} {three}");
}

#[test]
fn a_missing_worker_is_an_error_and_undoes_an_earlier_success() {
    let (folder, _) = archive(120);
    assert_eq!(run(folder.path(), 2), [None, None]);
    for (present, absent) in [(0, 1), (1, 0)] {
        let message = failure(start(folder.path(), &free_addresses(2), present, 0)).unwrap();
        assert!(message.contains(&format!("worker {absent}, at 127.0.0.1")), "{message}");
    }
    assert!(!looks_whole(folder.path()));
}

#[test]
fn a_killed_worker_is_an_error() {
    let (folder, _) = archive(3_000);
    // Worker 1 reaches worker 0 through this test, which so knows when the run is under way.
    let relay = TcpListener::bind("127.0.0.1:0").unwrap();
    let workers = free_addresses(2);
    let survivor = start(folder.path(), &workers, 0, 60);
    let mut victim =
        start(folder.path(), &[relay.local_addr().unwrap().to_string(), workers[1].clone()], 1, 60);
    let (mut from_victim, _) = relay.accept().unwrap();
    let connect = |_| {
        TcpStream::connect(&workers[0])
            .inspect_err(|_| std::thread::sleep(Duration::from_millis(10)))
            .ok()
    };
    let mut to_survivor = (0..3_000).find_map(connect).unwrap();
    let mut opening = [0; 64];
    from_victim.read_exact(&mut opening).unwrap();
    to_survivor.write_all(&opening).unwrap();
    victim.kill().unwrap();
    victim.wait().unwrap();
    drop(to_survivor);

    let message = failure(survivor).unwrap();
    assert!(message.contains("the run is incomplete"), "{message}");
    assert!(!looks_whole(folder.path()));
}

#[test]
fn a_bad_line_fails_every_worker() {
    let (folder, _) = archive(3_000);
    let path = folder.path().join("archive.jsonl");
    let good = fs::read_to_string(&path).unwrap();
    fs::write(&path, good.clone() + "{\"id\": \"undated\"}\n").unwrap();
    let [first, second] = run(folder.path(), 2).try_into().unwrap();
    let cause = format!("in the line at byte {}: missing field `time`", good.len());
    assert!(first.is_some() && second.as_ref().unwrap().contains(&cause), "{first:?} {second:?}");
    assert!(!looks_whole(folder.path()));
}
