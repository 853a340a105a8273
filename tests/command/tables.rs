//! `--per`, `--since`, `--until`, `--sort` and `--top`.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::harness::{Folder, column, news, to_jsonl};

/// Stories 1 to 3, of two, five and three articles, on 2, 3 and 4 February 2026.
fn folder() -> (Folder, Vec<Value>) {
    let mut news = news(3)[3..13].to_vec();
    for row in &mut news {
        row["url"] = json!(format!("https://{0}.example/{0}", row["id"].as_str().unwrap()));
    }
    (Folder::with("a.jsonl", to_jsonl(&news)), news)
}

fn table(folder: &Folder, arguments: &str) -> Vec<HashMap<String, String>> {
    let output = folder.output(&format!("{arguments} --format csv"));
    csv::Reader::from_reader(output.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[test]
fn a_storys_row_says_how_big_it_was_and_who_had_it_first() {
    let (folder, news) = folder();
    for command in ["stories", "kmeans --k 3"] {
        let arguments = format!("{command} a.jsonl --per story --sort articles");
        let rows = folder.jsonl(&arguments);
        assert_eq!(column(&rows, "articles"), [5, 3, 2]);
        let row = &rows[0];
        assert_eq!(row["first_time"], "2026-02-03T02:40:00Z");
        assert_eq!(row["last_time"], "2026-02-03T03:20:00Z");
        assert_eq!([&row["sources"], &row["copies"]], [5, 0]);
        assert_eq!(row["first_source"], "Outlet 5");
        assert_eq!(row["languages"], json!(["en"]));
        let titled = news.iter().find(|article| article["title"] == row["title"]).unwrap();
        assert_eq!(row["url"], titled["url"]);
        assert!(row["keywords"].is_array());

        let cells = &table(&folder, &arguments)[0];
        for key in ["title", "first_time", "first_source", "url"] {
            assert_eq!(row[key], cells[key], "{key}");
        }
        assert_eq!([&cells["articles"], &cells["languages"]], ["5", "en"]);
    }
}

#[test]
fn an_articles_row_has_its_time_source_url_and_score() {
    let (folder, _) = folder();
    let (line, cells) =
        (&folder.jsonl("stories a.jsonl")[2], &table(&folder, "stories a.jsonl")[2]);
    let expected = [
        ("time", "2026-02-03T02:40:00Z"),
        ("source", "Outlet 5"),
        ("url", "https://n5.example/n5"),
    ];
    for (key, value) in expected {
        assert_eq!([line[key].as_str().unwrap(), &cells[key]], [value; 2]);
    }
    // This row began its story, and the next one joined it.
    assert!(line["score"].is_null() && cells["score"].is_empty());
    let joined = folder.jsonl("stories a.jsonl")[3]["score"].as_f64().unwrap();
    assert_eq!(table(&folder, "stories a.jsonl")[3]["score"].parse(), Ok(joined));
}

#[test]
fn every_format_shows_the_same_stories_in_the_same_order() {
    let (folder, news) = folder();
    let cases: [(&str, &[usize]); 8] = [
        ("--sort first", &[0, 1, 2]),
        ("--sort last --top 2", &[2, 1]),
        ("--sort sources", &[1, 2, 0]),
        ("--sort articles --top 1", &[1]),
        ("--sort first --since 2026-02-03", &[1, 2]),
        ("--sort first --until 2026-02-03", &[0, 1]),
        ("--sort first --since 2026 --until 2026-02", &[0, 1, 2]),
        ("--until 2025", &[]),
    ];
    for (flags, events) in cases {
        for format in ["text", "html", "csv", "jsonl", "csv --per story", "jsonl --per story"] {
            let output = folder.output(&format!("stories a.jsonl {flags} --format {format}"));
            let mark = if format == "jsonl" { "url" } else { "title" };
            let found = |row: &Value| {
                Some((output.find(row[mark].as_str()?)?, row["event"].as_u64()? as usize))
            };
            let mut shown: Vec<_> = news.iter().filter_map(found).collect();
            shown.sort_unstable();
            let mut shown: Vec<_> = shown.into_iter().map(|(_, event)| event).collect();
            shown.dedup();
            assert_eq!(shown, events, "{flags} as {format}");
        }
    }
}

#[test]
fn a_period_keeps_only_its_own_rows_but_whole_stories() {
    let (folder, _) = folder();
    let arguments = "stories a.jsonl --since 2026-02-03T03:00Z --until 2026-02-03T03:10Z";
    assert_eq!(column(&folder.jsonl(arguments), "id"), ["n7", "n8"]);
    assert_eq!(column(&folder.jsonl(&format!("{arguments} --per story")), "articles"), [5]);
}

#[test]
fn a_flag_that_a_format_cannot_follow_is_refused() {
    let (folder, _) = folder();
    for flag in ["--top 3", "--since 2026", "--until 2026", "--sort first", "--per story"] {
        folder.refuses(&format!("stories a.jsonl --format changes {flag}"), &["--format changes"]);
    }
    folder.refuses("stories a.jsonl --per article", &["--format csv"]);
    folder.refuses("stories a.jsonl --since 2027 --until 2026", &["later than"]);
    folder.refuses("stories a.jsonl --since soon", &["--since", "soon"]);
}

#[test]
fn labels_have_ids_and_a_top_in_every_format() {
    let folder = Folder::with("a.jsonl", include_str!("../../examples/data/feed.jsonl"));
    let rows = table(&folder, "labels a.jsonl --top 1");
    assert_eq!(rows.iter().find(|row| row["result"] == "1").unwrap()["id"], "a02");
    let answer = &folder.jsonl("labels a.jsonl --top 1")[0];
    let [only] = &answer["clusters"].as_array().unwrap()[..] else { panic!("{answer}") };
    let label = only["label"].as_str().unwrap();
    assert!(rows.iter().all(|row| row["label"].is_empty() || row["label"].starts_with(label)));
    let count = |list: &Value| list.as_array().unwrap().len();
    assert_eq!(count(&only["docs"]) + count(&answer["unclustered"]), 43);
}
