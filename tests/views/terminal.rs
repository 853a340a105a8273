//! The text format.

use serde_json::json;

use crate::harness::{Folder, news, to_jsonl};
use crate::{AWKWARD_RUNS, folder};

fn with_variable(folder: &Folder, arguments: &str, name: &str, value: &str) -> String {
    let output =
        folder.command(arguments).env_remove("NO_COLOR").env(name, value).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_top_story_is_first_and_the_summary_is_last() {
    let output = folder().output("stories ranked.jsonl --top 1");
    let lines = Vec::from_iter(output.lines());
    assert!(lines[0].starts_with("1  ") && lines[1].contains("5 articles · 5 sources"), "{output}");
    assert!(!output.contains("\n2  "), "{output}");
    assert_eq!(lines.last(), Some(&"7 articles in 2 stories · 7 sources · top 1 shown"));
}

#[test]
fn a_title_with_nothing_to_see_has_a_stand_in() {
    let folder = Folder::with("one.jsonl", r#"{"title": "\u0007", "body": "Ferry strike"}"#);
    assert!(folder.output("kmeans one.jsonl --k 1").starts_with("1  (no title)\n"));
}

#[test]
fn all_shows_the_headlines_that_are_otherwise_counted() {
    let articles = news(1);
    let folder = Folder::with("news.jsonl", to_jsonl(&articles));
    assert!(folder.output("stories news.jsonl").contains("and 2 more\n"));
    let all = folder.output("stories news.jsonl --all");
    for article in &articles {
        assert!(all.contains(&format!("- {}", article["title"].as_str().unwrap())), "{all}");
    }
}

#[test]
fn no_line_is_wider_than_the_terminal() {
    let folder = folder();
    for run in AWKWARD_RUNS.into_iter().chain(["stories feed.jsonl", "labels search.jsonl"]) {
        for width in [1, 5, 14, 30] {
            let output = with_variable(&folder, run, "COLUMNS", &width.to_string());
            let widest = output.lines().map(console::measure_text_width).max();
            assert_eq!(widest, Some(width), "{run}:\n{output}");
        }
    }
}

#[test]
fn styles_add_nothing_but_styles() {
    let folder = folder();
    let plain = folder.output("stories feed.jsonl");
    let styled = with_variable(&folder, "stories feed.jsonl", "CLICOLOR_FORCE", "1");
    assert_ne!(styled, plain);
    assert_eq!(console::strip_ansi_codes(&styled), plain);
}

#[test]
fn a_period_says_nothing_twice() {
    for (first, last, period) in [
        ("2026-03-09", "2026-03-09", "9 Mar 2026"),
        ("2026-03-09T06:10:00Z", "2026-03-09T06:10:30Z", "9 Mar 2026, 06:10"),
        ("2026-03-09T06:10:00Z", "2026-03-09T15:00:00+01:00", "9 Mar 2026, 06:10–14:00"),
        ("2026-03-09", "2026-03-10", "9–10 Mar 2026"),
        ("2026-02-28", "2026-03-01", "28 Feb – 1 Mar 2026"),
        ("2025-12-31", "2026-01-01", "31 Dec 2025 – 1 Jan 2026"),
    ] {
        let rows =
            [("ferry", first), ("comet", last)].map(|(a, b)| json!({ "title": a, "time": b }));
        let output = Folder::with("two.jsonl", to_jsonl(&rows)).output("kmeans two.jsonl --k 1");
        assert!(output.contains(&format!("2 articles · {period}\n")), "{period} in {output}");
    }
}

#[test]
fn the_label_tree_has_every_label_with_its_size() {
    let folder = folder();
    let output = folder.output("labels search.jsonl");
    assert!(output.starts_with("kestrel\n├─ "), "{output}");
    let tree = &folder.jsonl("labels search.jsonl")[0];
    let clusters = tree["clusters"].as_array().unwrap();
    for cluster in clusters {
        let (label, results) = (cluster["label"].as_str(), cluster["docs"].as_array());
        let line = format!("─ {} ({})\n", label.unwrap(), results.unwrap().len());
        assert!(output.contains(&line), "{line} in {output}");
    }
    assert!(output.contains(&format!("\n24 results under {} labels", clusters.len())));
}

#[test]
fn a_story_shows_typical_samples_without_their_prefixes() {
    let body = |n| format!("A ferry ran aground off Skarvik with passengers, said witness{n}.");
    let titles = [
        "Bakery hands out free buns",
        "Ferry runs aground off Skarvik",
        "UPDATE 1-Skarvik ferry runs aground in fog",
        "UPDATE 2-Ferry runs aground near Skarvik harbour",
        "UPDATE 3-Passengers safe as Skarvik ferry runs aground",
    ];
    let row = |(n, title)| json!({ "title": title, "body": body(n), "source": format!("s{n}") });
    let rows = to_jsonl(&Vec::from_iter(titles.into_iter().enumerate().map(row)));
    let output = Folder::with("ferry.jsonl", rows).output("stories ferry.jsonl");
    assert_eq!(output.lines().filter(|line| line.starts_with("   - ")).count(), 3, "{output}");
    assert!(output.contains("and 2 more"), "{output}");
    assert!(!output.contains("UPDATE") && !output.contains("buns"), "{output}");
}

#[test]
fn a_title_is_in_the_preferred_language_if_the_story_has_it() {
    let rows = [
        ("en", "Kovac Skarvik Tarnwick Solvik aground"),
        ("en", "Kovac Skarvik Tarnwick Solvik stuck"),
        ("de", "Kovac Skarvik Tarnwick Solvik gestrandet"),
    ];
    let rows = rows.map(|(lang, title)| json!({ "title": title, "lang": lang, "url": format!("https://{}.example/1", title.len()) }));
    let folder = Folder::with("ferry.jsonl", to_jsonl(&rows));
    let top =
        |flag: &str| folder.jsonl(&format!("stories ferry.jsonl --per story{flag}")).remove(0);
    assert_eq!(top("")["articles"], 3);
    assert_eq!(top(" --prefer-lang fr"), top(""));
    let german = top(" --prefer-lang fr,de-AT");
    assert_eq!([&german["title"], &german["url"]], [&rows[2]["title"], &rows[2]["url"]]);

    let refused = folder.command("stories ferry.jsonl --format changes --prefer-lang de").output();
    assert!(String::from_utf8(refused.unwrap().stderr).unwrap().contains("--prefer-lang cannot"));
}
