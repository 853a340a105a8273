//! What each subcommand prints.

use newsclust::tracker::{Article, ChangeKind, StoryTracker};
use newsclust::{Language, Timestamp};
use serde_json::{Value, json};

use crate::harness::{Folder, column, groups, news, to_jsonl};

const SEARCH: &str = include_str!("../../examples/data/search.jsonl");

#[test]
fn the_table_has_each_rows_story_and_original() {
    let mut news = news(2)[..6].to_vec();
    let mut copy = news[0].clone();
    (copy["id"], copy["source"]) = (json!("copy"), json!("Reprinter"));
    (copy["url"], news[0]["url"]) = (json!("https://a.example/1"), json!("https://a.example/1"));
    news.push(copy);
    let folder = Folder::with("a.jsonl", to_jsonl(&news));
    let table = folder.output("stories a.jsonl --format csv");
    let rows: Vec<_> =
        csv::Reader::from_reader(table.as_bytes()).records().map(Result::unwrap).collect();
    let cells = |at| rows.iter().map(|row| json!(row[at])).collect::<Vec<_>>();
    assert_eq!((cells(0), cells(1)), (column(&news, "id"), column(&news, "title")));
    assert_eq!(cells(2), ["1", "1", "1", "1", "1", "2", "1"]);
    assert_eq!(cells(3)[5], news[5]["title"]);
    assert_eq!(cells(4), ["6", "6", "6", "6", "6", "1", "6"]);
    assert_eq!(cells(5), ["", "", "", "", "", "", "n0"]);
    let copy = &folder.jsonl("stories a.jsonl")[6];
    assert_eq!(json!([copy["id"], copy["story"], copy["copy_of"]]), json!(["copy", 1, "n0"]));
}

#[test]
fn an_archives_page_has_every_article_and_starts_with_its_biggest_story() {
    let mut news = news(30);
    news.retain(|row| row["event"] == 3 || row["time"].as_i64().unwrap() % 86_400 == 9_600);
    assert_eq!(news.len(), 34);
    let folder = Folder::with("a.jsonl", to_jsonl(&news));
    let title = |row: &Value| row["title"].as_str().unwrap().to_owned();
    for command in ["stories", "stories --preset paper", "kmeans --k 30"] {
        for flags in ["--all", "--format html"] {
            let page = folder.output(&format!("{command} a.jsonl {flags}"));
            let first = news.iter().min_by_key(|row| page.find(&title(row)).unwrap()).unwrap();
            assert_eq!(first["event"], 3, "{command} {flags}");
        }
    }
}

#[test]
fn the_paper_preset_sets_junk_aside() {
    let mut news = news(12);
    let junk = |id| json!({"id": id, "body": "This report is no longer available"});
    news.extend((0..20).map(junk));
    let answers = Folder::with("a.jsonl", to_jsonl(&news)).jsonl("stories a.jsonl --preset paper");
    assert_eq!(groups(&answers, "story"), groups(&news, "event"));
    assert!(answers[60..].iter().all(|answer| answer["story"].is_null()));
}

#[test]
fn kmeans_makes_k_groups() {
    let news = news(3);
    let folder = Folder::with("a.jsonl", to_jsonl(&news));
    assert_eq!(groups(&folder.jsonl("kmeans a.jsonl --k 3"), "story"), groups(&news, "event"));
    assert_eq!(groups(&folder.jsonl("kmeans a.jsonl --k 1 --preset paper"), "story"), [0; 15]);
}

#[test]
fn labels_answers_each_search_and_takes_articles_as_one() {
    let search: Value = serde_json::from_str(SEARCH).unwrap();
    let empty = json!({"query": "nothing", "results": []});
    let folder = Folder::with("searches.jsonl", to_jsonl([&search, &empty]));
    folder.write("articles.json", search["results"].to_string());
    let answers = folder.jsonl("labels searches.jsonl");
    assert_eq!(answers[1], json!({"query": "nothing", "clusters": [], "unclustered": []}));
    assert_eq!(folder.jsonl("labels articles.json --query kestrel"), answers[..1]);

    let first = &answers[0]["clusters"][0];
    assert!(first["docs"].as_array().unwrap().len() > 1 && first["children"].is_array());
    for format in ["text", "csv", "html"] {
        let shown = folder.output(&format!("labels searches.jsonl --format {format}"));
        assert!(shown.contains(first["label"].as_str().unwrap()), "{format}");
    }
    assert_ne!(folder.jsonl("labels searches.jsonl --preset paper")[0], answers[0]);
    folder.write("bad.jsonl", r#"{"query": "x", "results": [{"title": "a"}, {"title": true}]}"#);
    folder.refuses("labels bad.jsonl", &["line 1: result 2: title must be text"]);
}

/// Six events, of which the labels join the first two.
#[test]
fn evaluate_scores_against_the_labels() {
    let mut news = news(6);
    news[..5].iter_mut().for_each(|row| row["event"] = json!(1));
    let folder = Folder::with("a.jsonl", to_jsonl(&news));
    for preset in ["default", "paper"] {
        let scores = &folder.jsonl(&format!("evaluate a.jsonl --preset {preset}"))[0];
        assert_eq!([&scores["articles"], &scores["events"], &scores["stories"]], [30, 5, 6]);
        assert_eq!(scores["b3_precision"], 1.0);
        assert!((scores["b3_recall"].as_f64().unwrap() - 25.0 / 30.0).abs() < 1e-6);
    }
    assert!(folder.output("evaluate a.jsonl").contains("0.833"));
}

#[test]
fn the_papers_table_compares_three_methods() {
    let folder = Folder::with("a.jsonl", to_jsonl(&news(40)));
    let table = folder.jsonl("evaluate a.jsonl --paper-table");
    assert_eq!(column(&table, "method"), ["paper incremental", "paper K-Means", "default"]);
    let precision: Vec<_> = table.iter().map(|row| row["precision"].as_f64().unwrap()).collect();
    assert!(precision[0] == 1.0 && precision[1] < 1.0 && precision[2] == 1.0, "{precision:?}");
}

#[test]
fn calibrate_reports_the_score_that_its_granularity_gets() {
    let folder = Folder::with("a.jsonl", include_str!("../../examples/data/feed.jsonl"));
    let found = &folder.jsonl("calibrate a.jsonl")[0];
    let scores =
        &folder.jsonl(&format!("evaluate a.jsonl --granularity {}", found["granularity"]))[0];
    assert!((scores["b3_f1"].as_f64().unwrap() - found["f1"].as_f64().unwrap()).abs() < 1e-6);
    assert!(folder.output("calibrate a.jsonl").starts_with("Use --granularity "));
}

#[test]
fn granularity_reaches_the_tracker() {
    let folder = Folder::with("a.jsonl", include_str!("../../examples/data/feed.jsonl"));
    let stories =
        |at| folder.jsonl(&format!("evaluate a.jsonl --granularity {at}"))[0]["stories"].as_u64();
    assert!(stories(0) > stories(1));
}

#[test]
fn every_help_has_examples() {
    for command in ["", "stories ", "kmeans ", "labels ", "evaluate ", "calibrate "] {
        let help = Folder::new().output(&format!("{command}--help"));
        assert!(help.contains(&format!("Examples:\n  newsclust {command}")), "{help}");
    }
}

#[test]
fn each_row_says_where_its_article_ended_up() {
    // Each report is partly on the next event, so stories merge and split. Some are sent twice.
    let words = Vec::from_iter(news(80).iter().map(|row| row["body"].as_str().unwrap().to_owned()));
    let row = |at: usize| {
        let text = if at % 7 == 6 { at - 3 } else { at };
        let pick = |step: usize| {
            let random = (text * 31 + step).wrapping_mul(0x9E37_79B9) >> 12;
            words[text / 25 * 10 + random % 20].split(' ').nth(random / 20 % 12).unwrap()
        };
        json!({
            "id": at.to_string(),
            "title": Vec::from_iter((0..9).map(pick)).join(" "),
            "time": 1_770_000_000 + at * 3_600,
            "source": format!("Outlet {}", at % 11),
            "lang": "en",
        })
    };
    let rows = Vec::from_iter((0..900).map(row));

    let (mut tracker, mut changes) = (StoryTracker::new(), Vec::new());
    for row in &rows {
        let text = |key: &str| row[key].as_str().unwrap();
        let article = Article::new(text("id"), text("title")).source(text("source"));
        let time = Timestamp::from_unix_seconds(row["time"].as_i64().unwrap());
        let update = tracker.add(article.published(time).language(Language::ENGLISH)).unwrap();
        changes.extend(update.into_changes().into_iter().map(|change| change.kind));
    }
    let feed = json!(changes).to_string();
    for kind in ["\"merged\"", "\"moved\"", "\"frozen\"", "\"copy_of\":\""] {
        assert!(feed.contains(kind), "{kind}");
    }
    let frozen = changes.into_iter().filter_map(|change| match change {
        ChangeKind::Frozen { story } => Some(story),
        _ => None,
    });
    let found = Folder::with("a.jsonl", to_jsonl(&rows)).jsonl("stories a.jsonl");
    for story in frozen.chain(tracker.stories()) {
        for article in story.articles() {
            let row = &found[article.id().parse::<usize>().unwrap()];
            assert_eq!(
                json!([row["story"], row["copy_of"]]),
                json!([story.id(), article.copy_of()])
            );
        }
    }
}
