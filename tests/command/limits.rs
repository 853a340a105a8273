//! Input past a stated limit is refused, and the message stays short.

use std::io::Write;

use crate::feeds::rss;
use crate::harness::Folder;

#[test]
fn an_endless_line_is_refused() {
    let starts = [
        ("{\"title\": \"", "256 MB"),
        ("[{\"title\": \"", "256 MB"),
        ("<rss>", "256 MB"),
        ("title\n", "32 MB"),
        ("title,", "256 KB"),
    ];
    for (start, limit) in starts {
        let folder = Folder::new();
        let mut child = folder.command("stories -").spawn().unwrap();
        let (mut input, block) = (child.stdin.take().unwrap(), vec![b'x'; 1 << 20]);
        input.write_all(start.as_bytes()).unwrap();
        let written = (0..300).take_while(|_| input.write_all(&block).is_ok()).count();
        drop(input);
        let output = child.wait_with_output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(written < 300 && output.status.code() == Some(1), "{start}");
        assert!(message.contains(limit), "{start}: {message}");
    }
}

#[test]
fn deep_nesting_is_refused() {
    let nested = |depth| "<b>".repeat(depth) + "Quake" + &"</b>".repeat(depth);
    let feed = |depth| rss("", &format!("<item><title>{}</title></item>", nested(depth)));
    assert_eq!(Folder::with("a.xml", feed(1_000)).articles("a.xml")[0]["title"], "Quake");
    for feed in [feed(10_000), rss(&"<channel>".repeat(10_000), "")] {
        Folder::with("a.xml", feed).refuses("stories a.xml", &["limit of 1000"]);
    }
    let json = "{\"title\":".repeat(10_000) + "1" + &"}".repeat(10_000);
    Folder::with("a.jsonl", json).refuses("stories a.jsonl", &["invalid JSON"]);
}

#[test]
fn a_header_that_does_not_end_is_an_error() {
    let wide = format!("title,{}\nQuake\n", "column,".repeat(50_000));
    Folder::with("a.csv", wide).refuses("stories a.csv", &["header", "256 KB"]);
    Folder::with("a.csv", "title,\"date\nQuake,2026-02-10\n").refuses("stories a.csv", &["header"]);
}

#[test]
fn an_error_quotes_little() {
    let long = "é".repeat(100_000);
    for (name, contents) in [
        ("a.csv", format!("title,date\na,{long}\n")),
        ("a.csv", format!("title,embedding\na,{long}\n")),
        ("a.csv", format!("id,title\n{0},a\n{0},b\n", &long[..50_000])),
        ("a.json", format!("[\"{long}\"]")),
        ("a.json", format!("{{\"{long}\": 1}}")),
        ("a.xml", format!("<rss><{long}></a{long}")),
        ("a.xml", long.clone()),
    ] {
        let ran = Folder::with(name, contents).run(&format!("stories {name}"));
        assert!(!ran.succeeded && ran.stderr.len() < 600, "{:.700}", ran.stderr);
    }
}
