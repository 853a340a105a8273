//! One id on several articles, and one article under several ids.

use std::collections::HashSet;
use std::fs;

use serde_json::{Value, json};

use crate::cases::files;
use crate::feeds::rss;
use crate::harness::{Folder, added, column, groups, lines, news, to_jsonl};

fn numbered(rows: &[Value]) -> String {
    let mut rows = rows.to_vec();
    rows.iter_mut().zip(1..).for_each(|(row, id)| row["id"] = json!(id));
    to_jsonl(&rows)
}

fn item(guid: &str, title: &str, link: &str) -> String {
    format!("<item><guid>{guid}</guid><title>{title}</title><link>{link}</link></item>")
}

/// Asserts that running again, in either kind of format, changes nothing.
#[track_caller]
fn assert_is_settled(folder: &Folder, names: &str) {
    let answers = || {
        let ran = folder.run(&format!("stories {names} --state s --format jsonl"));
        assert!(ran.succeeded, "{}", ran.stderr);
        let rows = lines(&ran.stdout);
        (column(&rows, "id"), column(&rows, "story"))
    };
    let first = answers();
    for _ in 0..2 {
        assert_eq!(folder.run(&format!("stories {names} --state s --format changes")).stdout, "");
        assert_eq!(answers(), first);
    }
}

#[test]
fn two_files_numbered_from_1_lose_nothing() {
    // The first row of each file reports the same event, and so looks like an edit.
    let news = news(2);
    let news = [&news[..4], &news[4..8]];
    let folder = Folder::with("mon", numbered(news[0]));
    folder.write("tue", numbered(news[1]));
    for command in ["stories", "kmeans --k 2"] {
        let ran = folder.run(&format!("{command} mon tue --format csv"));
        assert!(ran.succeeded && ran.stderr.contains("another article: 4"), "{}", ran.stderr);
        let mut table = csv::Reader::from_reader(ran.stdout.as_bytes());
        let titles: Vec<_> = table.records().map(|row| json!(row.unwrap()[1])).collect();
        assert_eq!(titles, column(&news.concat(), "title"));
    }
    let derived = folder.jsonl("stories mon tue --derive-ids");
    assert_eq!(groups(&derived, "id"), [0, 1, 2, 3, 4, 5, 6, 7]);

    folder.output("stories mon --state s");
    assert_eq!(folder.warned_articles("tue --state s", "another article: 4").len(), 4);
    assert_eq!(folder.jsonl("stories --state s").len(), 8);
    assert_is_settled(&folder, "mon tue");
}

#[test]
fn an_id_is_not_lost_to_a_frozen_or_forgotten_article() {
    let news = news(60);
    for later in [20, 59] {
        let folder = Folder::with("first", numbered(&news[..5]));
        folder.write("between", to_jsonl(&news[5..later * 5]));
        folder.write("last", numbered(&news[later * 5..][..5]));
        let together = lines(&folder.run("stories first between last --format jsonl").stdout);
        assert_eq!(groups(&together, "story"), groups(&news[..later * 5 + 5], "event"));
        folder.output("stories first between --state s");
        assert_eq!(added(&folder.run("stories last --state s --format changes").stdout).len(), 5);
    }
}

#[test]
fn a_stream_keeps_both_articles_and_says_so() {
    let rows =
        [json!({"id": 1, "title": "Ferry aground"}), json!({"id": 1, "title": "Rates rise"})];
    let ran = Folder::with("a", to_jsonl(&rows)).run("stories - --format changes < a");
    assert!(ran.stderr.contains("line 2: its id belongs to another article"), "{}", ran.stderr);
    assert_eq!(groups(&added(&ran.stdout), "id"), [0, 1]);
}

#[test]
fn an_edit_in_another_file_is_an_update() {
    let folder = Folder::with("a.csv", "id,title\n1,Ferry runs aground off Skarvik\n");
    folder.write("b.csv", "id,title\n1,Skarvik ferry aground with 40 on board\n");
    let stories = folder.jsonl("stories a.csv b.csv --per story");
    assert_eq!(column(&stories, "title"), ["Skarvik ferry aground with 40 on board"]);
    assert_eq!(column(&stories, "articles"), [1]);
}

#[test]
fn two_feeds_with_one_title_and_guid_keep_their_items() {
    let feed = |title, link| rss("<title>News</title>", &item("1", title, link));
    let folder = Folder::with("a.xml", feed("Ferry aground", "https://a.example/1"));
    folder.write("b.xml", feed("Rates rise", "https://b.example/1"));
    assert_eq!(groups(&folder.jsonl("stories a.xml b.xml"), "story"), [0, 1]);
    for name in ["a.xml", "b.xml"] {
        assert_eq!(folder.articles(&format!("{name} --state s")).len(), 1);
    }
    assert_is_settled(&folder, "b.xml a.xml");
    folder.write("b.xml", feed("Rates rise by a point", "https://b.example/1"));
    assert_eq!(folder.articles("a.xml b.xml --state s").len(), 0);
}

#[test]
fn an_items_id_depends_on_its_feeds_address_and_not_its_title() {
    let feed = |channel: &str| rss(channel, &item("1", "Ferry aground", ""));
    let folder =
        Folder::with("a.xml", feed("<title>News (3)</title><link>https://a.example</link>"));
    folder.write("b.xml", feed("<title>News (4)</title><link>https://a.example</link>"));
    folder.write("c.xml", feed("<title>News (3)</title><link>https://c.example</link>"));
    assert_eq!(groups(&folder.jsonl("stories a.xml b.xml c.xml"), "id"), [0, 0, 1]);
}

#[test]
fn earlier_versions_change_nothing_however_many_there_are() {
    let titles = column(&news(12), "title");
    let (folder, mut names) = (Folder::new(), Vec::new());
    for (save, title) in titles.iter().step_by(5).enumerate() {
        names.push(format!("{save}.xml"));
        let item = item("7", title.as_str().unwrap(), "https://a.example/live");
        folder.write(&names[save], rss("", &item));
    }
    assert_is_settled(&folder, &names.join(" "));
    assert_is_settled(&folder, "10.xml");
    let held = folder.jsonl("stories --state s --per story");
    assert_eq!(column(&held, "title"), [titles[55].clone()]);
}

#[test]
fn items_that_share_a_guid_stay_apart_as_the_feed_grows_and_shrinks() {
    let folder = files();
    let feed = fs::read_to_string(folder.path("shared-guid.xml")).unwrap();
    let without = |words: &[&str]| -> String {
        feed.lines().filter(|line| words.iter().all(|word| !line.contains(word))).collect()
    };
    folder.write("first.xml", without(&["crash", "Polish"]));
    folder.write("last.xml", without(&["Dark", "crash"]));
    for (name, new) in [("first.xml", 1), ("shared-guid.xml", 2), ("last.xml", 0)] {
        assert_eq!(folder.articles(&format!("{name} --state s")).len(), new, "{name}");
        assert_is_settled(&folder, name);
    }
    assert_eq!(folder.jsonl("stories --state s").len(), 3);
}

/// The release with snapshot format 1 wrote the state from these files.
#[test]
fn files_read_again_on_a_format_1_state_add_nothing_and_move_nothing() {
    const NAMES: &str = "aggregator.xml atom-xhtml.xml gdelt.json newsapi.json newsdata.jsonl \
        newsplease.json one-wire-a.xml one-wire-b.xml r-na.csv rss-inline-markup.xml \
        rss-permalink.xml rss-prefix.xml trafilatura.jsonl";
    let folder = files();
    folder.write("s", include_bytes!("format-1.bin"));
    let held = || {
        let rows = folder.jsonl("stories --state s");
        rows.iter()
            .map(|row| (row["id"].to_string(), row["story"].to_string()))
            .collect::<HashSet<_>>()
    };
    let before = held();
    assert_eq!(before.len(), 34);
    assert_is_settled(&folder, NAMES);
    assert_eq!(held(), before);
}

/// Three feeds are saved each day. Each shows its last three days, and one has a lasting item.
#[test]
fn a_year_of_daily_runs_with_broken_feeds_counts_each_article_once() {
    const DAYS: usize = 365;
    let (folder, news) = (Folder::new(), news(DAYS));
    let mut seen = Vec::new();
    for day in 0..DAYS {
        for feed in 0..3 {
            let dated = |event: usize| {
                let row = &news[event * 5 + feed];
                let [title, body] = ["title", "body"].map(|key| row[key].as_str().unwrap());
                let edit = if event.is_multiple_of(7) && event < day { " updated" } else { "" };
                format!(
                    "<item><guid>{event}</guid><title>{title}{edit}</title><description>{body}\
                     </description><pubDate>{}</pubDate><link>/{event}</link></item>",
                    row["time"]
                )
            };
            let mut items: String = (day.saturating_sub(2)..=day).rev().map(dated).collect();
            if feed == 0 {
                items += &item("about", "Subscribe to our newsletter", "/about");
            }
            let channel = format!("<title>Day {day}</title><link>https://{feed}.example</link>");
            let mut text = rss(&channel, &items);
            match (day + 4 * feed) % 13 {
                _ if day + 1 == DAYS => {}
                3 => text.truncate(text.len() / 2),
                8 => text = "<html>Try later</html>".to_owned(),
                _ => {}
            }
            folder.write(&format!("{feed}.xml"), text);
        }
        let ran = folder.run("stories 0.xml 1.xml 2.xml --state s --format changes --threads 1");
        assert_eq!(ran.succeeded, !ran.stderr.contains("error: "), "{}", ran.stderr);
        seen.extend(column(&added(&ran.stdout), "url"));
    }
    assert_eq!(seen.len(), 3 * DAYS + 1);
    assert_eq!(seen.iter().collect::<HashSet<_>>().len(), seen.len());
}

#[test]
fn dates_after_now_freeze_nothing() {
    let mut news = news(40);
    for row in &mut news[10..] {
        row["time"] = json!(row["time"].as_i64().unwrap() + 365 * 86_400);
    }
    let folder = Folder::with("a.jsonl", to_jsonl(&news));
    let has_frozen = |now: &str| {
        folder
            .output(&format!("stories a.jsonl --format changes --now {now}"))
            .contains("\"frozen\"")
    };
    assert!(has_frozen("2028") && !has_frozen("2026-02-04"));
}

#[test]
fn an_input_that_spans_months_is_not_forgotten_by_its_own_end() {
    let news = Vec::from_iter(news(150).into_iter().step_by(5));
    for format in ["changes", "jsonl"] {
        let folder = Folder::with("a.jsonl", to_jsonl(&news));
        folder.output(&format!("stories a.jsonl --state s --format {format}"));
        assert_eq!(folder.output("stories a.jsonl --state s --format changes"), "");
    }
}
