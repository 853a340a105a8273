//! What the command says about input that it cannot use.

use crate::harness::{Folder, column, lines};

#[test]
fn a_bad_row_is_named_with_its_file_line_and_cause() {
    let long = format!(
        "{{\"title\": \"a\"}}\n{{\"body\": \"{}\"}}",
        "x".repeat(newsclust::text::MAX_TEXT_BYTES + 1)
    );
    let cases = [
        ("a.jsonl", "{\"title\": \"a\"}\n\n{\"title\": \"b\n", "line 3", "invalid JSON"),
        ("a.jsonl", "oops\n{\"title\": \"a\"}", "line 1", "invalid JSON"),
        ("a.jsonl", "{\"title\": \"a\"}\n{\"id\": 2}", "line 2", "no title or body"),
        ("a.jsonl", "{\"title\": [\"a\"]}", "line 1", "title must be text"),
        ("a.jsonl", "{\"title\": \"a\", \"embedding\": [1, null]}", "line 1", "list of numbers"),
        ("a.jsonl", &long, "line 2", "at most"),
        ("a.json", "[\n{\"title\": \"a\"},\n7\n]", "line 3, item 2", "object"),
        (
            "a.csv",
            "id,title\r\n1,\"a\r\nb\"\r\n\r\n2,c,d\r\n",
            "line 5",
            "has 2 cells, but this row has 3",
        ),
        ("a.csv", "id,title,date\n1,a,\n2,b", "line 3", "has 3 cells, but this row has 2"),
        ("a.csv", "id,title\n1,a\n2,\"b\n3,c\n", "line 3", "never closes"),
        (
            "a.csv",
            "id,title\n7,a\n7,b\n",
            "line 3",
            "\"7\" is repeated with different text from a.csv, line 2",
        ),
        ("a.csv", "title,embedding\na,\"[1, 0]\"\nb,[1 0 0]\n", "line 3", "embedding"),
        ("a.csv", "title,embedding\na,[1 NaN]\n", "line 2", "embedding"),
        ("a.csv", "id,title\n1,\"a\n2,b\n3,a 12\"\n", "line 2", "stray quote"),
        ("a.csv", "body,date\n\"a,2026-02-10\nb\",2026-02-10\n", "line 2", "stray quote"),
    ];
    for (name, contents, place, cause) in cases {
        let folder = Folder::with(name, contents);
        folder.refuses(&format!("stories {name}"), &[&format!("{name}, {place}: "), cause]);
    }
}

#[test]
fn a_file_that_cannot_be_read_is_named_even_when_bad_rows_are_skipped() {
    let cases = [
        ("a.csv", "name,when\nx,y\n", "--title-field"),
        ("a.csv", "subject,type\nQuake,text\nFire,video\n", "--title-field"),
        ("a.json", "[{\"title\": \"a\"},\n{", "line 2"),
        ("a.json", "// Saved\n{\n\"content\": \"a\"\n}", "not JSON"),
        ("a.xml", "<html><body>Not found</body></html>", "not an RSS or Atom feed"),
        ("a.xml", "<rss><channel><item><title>a", "cut off"),
    ];
    for (name, contents, cause) in cases {
        Folder::with(name, contents)
            .refuses(&format!("stories {name} --skip-bad-rows"), &[name, cause]);
    }
    Folder::new().refuses("stories absent.csv", &["absent.csv"]);
}

#[test]
fn skipped_rows_are_each_reported_once_and_counted() {
    // The dates go backwards, so the file is read twice.
    let table = "id,title,date\n1,a,2026-02-10\n2,b,never\n3,c,2026-02-09\n3,d,2026-02-09\n4,e,\n";
    let ran = Folder::with("a.csv", table).run("stories a.csv --skip-bad-rows --format jsonl");
    assert!(ran.succeeded);
    assert_eq!(column(&lines(&ran.stdout), "id"), ["1", "3", "4"]);
    let warnings: Vec<_> = ran.stderr.lines().collect();
    assert!(warnings[0].contains("line 3") && warnings[1].contains("line 5"), "{warnings:?}");
    assert!(warnings[2].contains("undated rows: 1"), "{warnings:?}");
    assert_eq!(warnings[3..], ["warning: skipped 2 bad rows"]);
}

#[test]
fn a_message_holds_no_control_characters_from_the_input() {
    let ran = Folder::with("a.xml", "\u{1b}[2J").run("stories a.xml");
    assert!(
        !ran.succeeded && ran.stderr.contains("[2J") && !ran.stderr.contains('\u{1b}'),
        "{:?}",
        ran.stderr
    );
}

#[test]
fn bad_settings_are_refused_by_name() {
    let folder = Folder::with("a.csv", "title\nQuake hits\n");
    folder.refuses("stories a.csv --granularity NaN", &["granularity", "NaN"]);
    folder.refuses("stories a.csv --threads 0", &["--threads"]);
    folder.refuses("stories a.csv --preset paper --granularity 0.3", &["--granularity"]);
    folder.refuses("stories a.csv --preset paper --state s", &["--state"]);
    folder.refuses("kmeans a.csv --k 0", &["k ", "0"]);
    folder.refuses("kmeans a.csv --k 2", &["k ", "2"]);
    folder.refuses("kmeans a.csv --k 1 --format changes", &["--format"]);
    folder.refuses("evaluate a.csv", &["line 2", "--event-field"]);
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    use std::io::Write;
    for format in ["text", "jsonl", "csv", "html", "changes"] {
        let folder = Folder::new();
        let mut child = folder.command(&format!("stories - --format {format}")).spawn().unwrap();
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(b"{\"title\": \"Quake hits\"}\n").unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{format}: {output:?}");
    }
}
