//! Files are clustered in time order and answered in input order, on any number of threads.

use serde_json::{Value, json};

use crate::harness::{Folder, column, groups, lines, news, to_jsonl};

#[test]
fn every_row_has_its_final_story_though_most_stories_have_frozen() {
    let news = news(60);
    let folder = Folder::with("a.jsonl", to_jsonl(&news));
    assert!(folder.output("stories a.jsonl --format changes").matches("\"frozen\"").count() > 30);
    let answers = folder.jsonl("stories a.jsonl");
    assert_eq!(column(&answers, "id"), column(&news, "id"));
    assert_eq!(groups(&answers, "story"), groups(&news, "event"));
}

#[test]
fn a_shuffled_file_gets_the_answers_of_a_sorted_one() {
    let news = news(60);
    let shuffle =
        |rows: &[Value]| -> Vec<_> { (0..300).map(|at| rows[at * 77 % 300].clone()).collect() };
    let folder = Folder::with("sorted.jsonl", to_jsonl(&news));
    folder.write("shuffled.jsonl", to_jsonl(&shuffle(&news)));
    let expected = shuffle(&folder.jsonl("stories sorted.jsonl"));
    assert_eq!(folder.jsonl("stories shuffled.jsonl"), expected);
    assert_eq!(lines(&folder.output("stories - --format jsonl < shuffled.jsonl")), expected);
}

#[test]
fn an_undated_row_stays_beside_its_neighbour() {
    let table = "id,title,date\na,A,\nb,B,2026-02-11\nc,C,\nd,D,2026-02-10\ne,E,\nf,F,2026-02-10\n";
    let clustered = column(
        &Folder::with("a.csv", table).warned_articles("a.csv", "undated rows: 3 of 6"),
        "id",
    );
    assert_eq!(clustered, ["d", "e", "f", "a", "b", "c"]);
}

#[test]
fn a_wild_date_is_not_sorted_away_from_its_neighbours() {
    let mut news = news(20);
    (news[31]["time"], news[62]["time"]) = (json!("2099-01-01"), json!(0));
    let folder = Folder::with("a.jsonl", to_jsonl(&news));
    assert_eq!(column(&folder.articles("a.jsonl"), "id"), column(&news, "id"));
    assert_eq!(groups(&folder.jsonl("stories a.jsonl"), "story"), groups(&news, "event"));
}

#[test]
fn one_sources_wrong_dates_are_not_gathered_at_the_end() {
    for (days, is_newest_first) in [(30, false), (365, false), (365, true)] {
        let mut news = news(20);
        for row in news.iter_mut().skip(3).step_by(14) {
            row["time"] = json!(row["time"].as_i64().unwrap() + days * 86_400);
        }
        if is_newest_first {
            news.reverse();
        }
        let clustered = Folder::with("a.jsonl", to_jsonl(&news)).articles("a.jsonl");
        let is_wrong = |row: &Value| row["published"].as_i64().unwrap() > 1_772_000_000;
        assert_eq!(clustered.iter().filter(|row| is_wrong(row)).count(), 7);
        assert!(!clustered.windows(2).any(|pair| pair.iter().all(is_wrong)), "{days}");
    }
}

#[test]
fn a_feed_that_is_merely_fresher_than_the_others_is_sorted() {
    let mut news = news(20);
    news[80..].iter_mut().for_each(|row| row["source"] = json!("Fresh"));
    let folder = Folder::with("fresh.jsonl", to_jsonl(news[80..].iter().rev()));
    folder.write("stale.jsonl", to_jsonl(&news[..80]));
    assert_eq!(column(&folder.articles("fresh.jsonl stale.jsonl"), "id"), column(&news, "id"));
}

#[test]
fn threads_change_nothing() {
    let folder = Folder::with("a.jsonl", to_jsonl(&news(200)));
    for format in ["jsonl", "changes"] {
        let on = |threads| {
            folder.output(&format!("stories a.jsonl --format {format} --threads {threads}"))
        };
        assert_eq!(on(1), on(3), "{format}");
    }
}

#[test]
fn threads_report_the_first_bad_row() {
    let mut news = news(200);
    (news[600]["time"], news[900]["time"]) = (json!("first"), json!("second"));
    Folder::with("a.jsonl", to_jsonl(&news)).refuses("stories a.jsonl --threads 4", &["line 601"]);
}

#[test]
fn repeated_rows_are_all_answered_and_change_nothing() {
    let news = news(30);
    let folder = Folder::with("once.jsonl", to_jsonl(&news));
    folder.write("twice.jsonl", to_jsonl(news.iter().chain(&news)));
    for command in ["stories", "stories --preset paper", "kmeans --k 30"] {
        let once = folder.jsonl(&format!("{command} once.jsonl"));
        assert_eq!(folder.jsonl(&format!("{command} twice.jsonl")), [&once[..], &once].concat());
    }
}

#[test]
fn an_id_and_url_with_new_text_in_another_file_is_an_update() {
    let mut news = news(2);
    news[0]["url"] = json!("https://coast.example/story-1");
    let mut moved = news[9].clone();
    (moved["id"], moved["url"]) = (news[0]["id"].clone(), news[0]["url"].clone());
    let folder = Folder::with("a.jsonl", to_jsonl(&news[..9]));
    folder.write("b.jsonl", to_jsonl([&moved]));
    let answers = folder.jsonl("stories a.jsonl b.jsonl");
    assert_eq!(groups(&answers, "story"), [0, 1, 1, 1, 1, 0, 0, 0, 0, 0]);
}

#[test]
fn a_wild_date_is_seen_in_a_short_file_wherever_it_is() {
    for (rows, time) in [(&[0][..], 0), (&[7], 0), (&[0, 6], 0), (&[0], -3_600)] {
        let mut news = news(2);
        rows.iter().for_each(|&row| news[row]["time"] = json!(time));
        let answers = Folder::with("a.jsonl", to_jsonl(&news)).jsonl("stories a.jsonl");
        assert_eq!(groups(&answers, "story"), groups(&news, "event"), "{rows:?} at {time}");
    }
}
