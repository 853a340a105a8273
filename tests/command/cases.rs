//! The small feeds and exports in `files/`, each of which was once misread or refused.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::harness::{Folder, added, column, groups};

const HARBOUR: &str = "Harbour of Port Selm reopens after storm damage";
/// 2026-02-10 14:00 UTC.
const TWO_PM: i64 = 1_770_732_000;

/// A folder with a copy of every file.
pub fn files() -> Folder {
    let folder = Folder::new();
    for file in
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/command/files")).unwrap()
    {
        let file = file.unwrap();
        folder.write(file.file_name().to_str().unwrap(), fs::read(file.path()).unwrap());
    }
    folder
}

#[test]
fn each_file_gives_its_articles() {
    let quay = "Ships returned to the quay.";
    let tags = "Why <br> and <script> tags broke the bank site";
    let links =
        ["1", "port-2.html", "port-3.html"].map(|it| format!("https://tide.example/news/{it}"));
    let pages = [0, 1, 2].map(|it| format!("https://www.tide.example/news/port-{it}"));
    let nine_hours = 9 * 3_600;
    // An article with no title shows the start of its body in its place.
    #[rustfmt::skip]
    let cases = [
        ("aggregator.xml", "source", json!(["Daily Heron", "Coast Courier", "Upland Times"])),
        ("atom-03type.xml", "title", json!([HARBOUR])),
        ("atom-baddate.xml", "published", json!([TWO_PM, TWO_PM])),
        ("atom-lang.xml", "language", json!(["de", "de"])),
        ("atom-offset.xml --date-order dmy", "published", json!([1_770_681_600, TWO_PM - nine_hours, TWO_PM - nine_hours])),
        ("atom-prefix.xml", "title", json!(["x y"])),
        ("atom-selfclosed.xml", "title", json!([quay, quay, quay])),
        ("atom-xhtml.xml", "title", json!(["A bold & move", tags, "Unlikely", "Real summary", "Real summary two"])),
        ("atom-xmlbase.xml", "url", json!(links)),
        ("es-hits.json", "title", json!([HARBOUR])),
        ("es-hits.json", "published", json!([TWO_PM])),
        ("eventregistry.json", "published", json!([TWO_PM])),
        ("eventregistry.json", "source", json!(["A News"])),
        ("freshrss-export.json", "title", json!([HARBOUR, "Other"])),
        ("freshrss-export.json", "url", json!(["https://a.example/x", "https://a.example/x"])),
        ("freshrss-export.json", "source", json!(["A", "A"])),
        ("gdelt.json", "published", json!([TWO_PM - 365 * 86_400, TWO_PM, TWO_PM])),
        ("gdelt.json", "language", json!(["en", "en", "de"])),
        ("jsonfeed-ext.json", "title", json!(["a b"])),
        ("jsonfeed-wrapped.json", "title", json!(["First"])),
        ("lang-cat.jsonl", "language", json!(["ca", "ca", "ca"])),
        ("newsapi.json", "source", json!(["S0", "S1", "S2", "S3"])),
        ("newsdata.jsonl", "title", json!(["real teaser"])),
        ("newsplease.json", "title", json!(["The full text of the report"])),
        ("newsplease.json", "published", json!([TWO_PM])),
        ("pandas-default.json", "title", json!([HARBOUR, "Bank cuts rate"])),
        ("pandas-default.json", "published", json!([TWO_PM, null])),
        ("python-nan.jsonl", "source", json!(["A", null])),
        ("r-na.csv", "source", json!(["a.example", "b.example", "c.example", "d.example"])),
        ("rss-amp.xml", "title", json!(["R&D budget up", "ok"])),
        ("rss-inline-markup.xml", "title", json!(["Mayor did not take bribes", "A ferry ran aground off Skarvik on Monday."])),
        ("rss-permalink.xml", "url", json!([null])),
        ("rss-permalink.xml", "source", json!([null])),
        ("rss-prefix.xml", "title", json!(["Full text", "x y", "Media text"])),
        ("rss-prefix.xml", "published", json!([TWO_PM, TWO_PM, null])),
        ("shared-guid.xml", "title", json!(["Dark mode added", "Export crash fixed", "Now in Polish"])),
        ("trafilatura.jsonl", "url", json!(pages)),
        ("trafilatura.jsonl", "source", json!(["tide.example", "tide.example", "tide.example"])),
    ];
    let folder = files();
    for (arguments, key, expected) in cases {
        let ran = folder.run(&format!("stories {arguments} --format changes"));
        let is_quiet = ran.stderr.lines().all(|line| line.starts_with("warning: undated rows: 1 "));
        assert!(ran.succeeded && is_quiet, "{arguments}: {}", ran.stderr);
        assert_eq!(json!(column(&added(&ran.stdout), key)), expected, "{arguments}");
    }
}

#[test]
fn dates_that_cannot_be_read_cost_a_feed_no_item_and_give_one_warning() {
    let folder = files();
    for (name, items, cause) in [
        ("rss-zone.xml", 1, "unknown zone"),
        ("rss-local-dates.xml", 2, "undated: 2 of 2"),
        ("atom-offset.xml", 3, "--date-order"),
    ] {
        let articles = folder.warned_articles(name, cause);
        assert_eq!(articles.len(), items, "{name}");
        assert!(articles.last().unwrap()["published"].is_null());
    }
}

#[test]
fn the_later_of_two_versions_is_the_article_wherever_it_stands() {
    let folder = files();
    let feed = fs::read_to_string(folder.path("atom-dupid.xml")).unwrap();
    let published = "<published>2026-02-10T09:00:00Z</published><updated>";
    let mut lines: Vec<_> = feed
        .lines()
        .map(|line| line.replace("</title><updated>", &format!("</title>{published}")))
        .collect();
    lines.swap(2, 3);
    folder.write("newest-first.xml", lines.concat());
    for name in ["atom-dupid.xml", "newest-first.xml"] {
        let stories = folder.jsonl(&format!("stories {name} --per story"));
        assert_eq!(column(&stories, "title"), [json!(format!("{HARBOUR} (corrected)"))], "{name}");
        assert_eq!(column(&stories, "articles"), [1]);
    }
}

#[test]
fn reports_a_year_apart_stay_apart() {
    assert_eq!(groups(&files().jsonl("stories gdelt.json"), "story"), [0, 1, 2]);
}

#[test]
fn a_three_letter_code_brings_its_languages_stemmer() {
    assert_eq!(groups(&files().jsonl("stories lang-cat.jsonl"), "story"), [0, 0, 1]);
}

#[test]
fn an_apis_mark_of_a_cut_is_not_text() {
    let folder = files();
    assert_eq!(groups(&folder.jsonl("stories newsapi.json"), "story"), [0, 0, 1, 2]);
    let page = folder.output("labels newsapi.json --format html");
    assert!(page.contains("Savers lose out") && !page.contains("chars]"));
}

#[test]
fn a_stray_quote_is_named() {
    files().refuses("stories stray-quote.csv", &["line 2", "stray quote", "line 5"]);
}

fn counts(folder: &Folder, names: &str, key: &str) -> Vec<Value> {
    column(&folder.jsonl(&format!("stories {names} --per story")), key)
}

#[test]
fn sources_are_counted_by_publisher() {
    let folder = files();
    let cases: [(&str, &[u64]); 7] = [
        ("aggregator.xml", &[3]),
        ("atom-xmlbase.xml", &[1]),
        ("trafilatura.jsonl", &[1]),
        ("psl-inua.jsonl", &[2]),
        ("psl-idn.jsonl", &[1]),
        // The rail strike has two sources, and so ranks above the dam's three articles.
        ("one-newsroom.jsonl", &[2, 1]),
        ("one-wire-a.xml one-wire-b.xml", &[2, 1]),
    ];
    for (names, sources) in cases {
        assert_eq!(counts(&folder, names, "sources"), sources, "{names}");
    }
    assert_eq!(counts(&folder, "one-newsroom.jsonl", "articles"), [2, 3]);
    assert_eq!(counts(&folder, "one-wire-a.xml one-wire-b.xml", "articles"), [2, 2]);
}

#[test]
fn one_address_in_two_spellings_is_a_copy() {
    let folder = files();
    for (name, original) in [
        ("url-index.jsonl", json!("0")),
        ("url-pct.jsonl", json!("0")),
        ("url-ref.jsonl", json!(null)),
    ] {
        assert_eq!(folder.jsonl(&format!("stories {name}"))[1]["copy_of"], original, "{name}");
    }
}
