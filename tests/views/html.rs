//! The HTML format, as a browser's tokenizer reads it.

use std::collections::{BTreeMap, BTreeSet};

use html5gum::{DefaultEmitter, Token, Tokenizer};
use serde_json::json;

use crate::harness::{Folder, news, to_jsonl};
use crate::{AWKWARD, AWKWARD_RUNS, folder};

struct Element {
    name: String,
    attributes: BTreeMap<String, String>,
    /// The text up to the next start tag.
    text: String,
}

struct Page(Vec<Element>);

impl Page {
    fn of(folder: &Folder, arguments: &str) -> Self {
        let html = folder.output(&format!("{arguments} --format html"));
        let string = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).unwrap();
        let mut emitter = DefaultEmitter::default();
        emitter.naively_switch_states(true);
        let mut elements: Vec<Element> = Vec::new();
        for token in Tokenizer::new_with_emitter(&html, emitter) {
            match (token.unwrap(), elements.last_mut()) {
                (Token::StartTag(tag), _) => elements.push(Element {
                    name: string(&tag.name),
                    attributes: tag
                        .attributes
                        .iter()
                        .map(|(k, v)| (string(k), string(v)))
                        .collect(),
                    text: String::new(),
                }),
                (Token::String(text), Some(last)) => last.text += &string(&text),
                (Token::Error(error), _) => panic!("{arguments}: {error:?}"),
                _ => {}
            }
        }
        Self(elements)
    }

    fn named(&self, name: &str) -> Vec<&Element> {
        self.0.iter().filter(|element| element.name == name).collect()
    }

    fn values(&self, attribute: &str) -> Vec<&str> {
        self.0.iter().filter_map(|element| Some(&**element.attributes.get(attribute)?)).collect()
    }

    fn count(&self, class: &str) -> usize {
        self.values("class").iter().filter(|all| all.split(' ').any(|one| one == class)).count()
    }

    /// Every name of an element or an attribute.
    fn vocabulary(&self) -> BTreeSet<&str> {
        self.0
            .iter()
            .flat_map(|element| element.attributes.keys().chain([&element.name]))
            .map(String::as_str)
            .collect()
    }
}

#[test]
fn the_top_story_leads_the_page() {
    let page = Page::of(&folder(), "stories ranked.jsonl");
    let sizes = Vec::from_iter(page.named("b").iter().map(|size| size.text.clone()));
    assert_eq!(sizes, ["5 articles · 5 sources", "2 articles · 2 sources"]);
}

#[test]
fn the_front_page_has_every_article_with_copies_folded() {
    let page = Page::of(&folder(), "stories feed.jsonl");
    assert_eq!((page.count("article"), page.count("copies")), (43, 3));
    assert!(page.values("open").is_empty());
}

#[test]
fn long_pages_and_long_stories_are_deferred_but_lose_nothing() {
    let folder = Folder::with("news.jsonl", to_jsonl(&news(90)));
    let page = Page::of(&folder, "kmeans news.jsonl --k 90");
    let deferred = page.named("noscript");
    assert_eq!((page.count("story"), deferred.len()), (60, 30));
    let articles = |entry: &&Element| entry.text.matches(r#"class="article""#).count();
    assert_eq!(page.count("article") + deferred.iter().map(articles).sum::<usize>(), 450);

    let page = Page::of(&folder, "kmeans news.jsonl --k 1");
    let folds = Vec::from_iter(page.named("summary")[1..].iter().map(|fold| fold.text.clone()));
    assert_eq!(folds, ["201–400", "401–450"]);
    assert_eq!(page.count("article"), 450);
}

#[test]
fn the_labels_page_has_every_result() {
    let page = Page::of(&folder(), "labels search.jsonl");
    assert_eq!(page.named("h1")[0].text.trim(), "kestrel");
    let links = page.named("a");
    assert_eq!(BTreeSet::from_iter(links.iter().map(|link| &link.attributes["href"])).len(), 24);
}

#[test]
fn article_text_adds_no_element_or_attribute() {
    let folder = folder();
    let usual = ["stories feed.jsonl", "labels search.jsonl"].map(|run| Page::of(&folder, run));
    let mut known = &usual[0].vocabulary() | &usual[1].vocabulary();
    known.insert("noscript");
    for run in AWKWARD_RUNS {
        let page = Page::of(&folder, run);
        assert_eq!(&page.vocabulary() - &known, BTreeSet::new(), "{run}");
        assert_eq!(page.named("script").len(), 1, "{run}");
        for text in &AWKWARD[..3] {
            assert!(page.named("bdi").iter().any(|shown| shown.text.trim() == *text), "{text}");
        }
    }
}

#[test]
fn only_web_addresses_are_links_and_nothing_is_fetched() {
    let web = ["https://a.example/?b=1&c=2", "HTTP://d.example/"];
    let others =
        ["javascript:void(0)//https://", " data:text/html,x", "//e.example", "ftp://f.example"];
    let article = |url: &&str| json!({ "id": url, "title": "Ferry strike", "url": url });
    let articles = Vec::from_iter(web.iter().chain(&others).map(article));
    let page = Page::of(&Folder::with("links.jsonl", to_jsonl(&articles)), "stories links.jsonl");

    assert_eq!(page.count("article"), 6);
    // The empty icon keeps a browser from asking for one.
    assert_eq!(page.values("href"), ["data:,", web[0], web[1]]);
    assert!(page.values("src").is_empty());
    assert!(page.values("content").iter().any(|policy| policy.starts_with("default-src 'none';")));
}

#[test]
fn the_timeline_has_a_bar_for_each_hour_with_articles() {
    let article = |time| json!({ "title": format!("Ferry {time}"), "time": time });
    let times = ["2026-03-09 06:00", "2026-03-09 06:30", "2026-03-09 09:00"];
    let folder = Folder::with("times.jsonl", to_jsonl(&times.map(article)));
    let page = Page::of(&folder, "kmeans times.jsonl --k 1");
    assert_eq!(page.values("d"), ["M0 24v-24h3v24zM12 24v-12h3v12z"]);
    let scale = Vec::from_iter(page.named("i").iter().map(|label| label.text.clone()));
    assert_eq!(scale, ["9 Mar 06:00", "peak: 2 an hour", "9 Mar 18:00"]);
}

/// The page's name and dateline, for one unrelated article on each of these dates.
fn masthead(dates: &[&str]) -> [String; 2] {
    let article = |(n, date)| json!({ "title": format!("Ferry{n} comet{n}"), "time": date });
    let rows = to_jsonl(&Vec::from_iter(dates.iter().enumerate().map(article)));
    let page = Page::of(&Folder::with("dates.jsonl", rows), "stories dates.jsonl");
    ["h1", "p"].map(|name| page.named(name)[0].text.trim().to_owned())
}

#[test]
fn a_few_old_items_change_neither_the_order_nor_the_dateline() {
    let current = [["2026-03-09"; 8], ["2026-03-10"; 8]].concat();
    let dateline = "9–10 Mar 2026 · ranked by independent sources and recency";
    for old in [
        &["1970-01-01"][..],
        &["2099-01-01"],
        &["2025-11-02", "2025-11-02", "2025-11-03", "2026-01-05"],
    ] {
        assert_eq!(masthead(&[old, &current].concat()), ["Front page", dateline]);
    }
}

#[test]
fn an_archive_says_that_it_is_one() {
    let months = ["2025-01-10", "2025-02-10", "2025-03-10", "2025-04-10"].map(|date| [date; 8]);
    let dateline = "10 Jan – 10 Apr 2025 · ranked by independent sources, whatever the date";
    assert_eq!(masthead(&months.concat()), ["Archive", dateline]);
}

#[test]
fn a_long_result_shows_the_text_around_the_query() {
    let body = format!("{0}The Kestrel landed. {0}", "Other words come here. ".repeat(30));
    let folder = Folder::with("one.jsonl", json!({ "title": "Log", "body": body }).to_string());
    let page = Page::of(&folder, "labels one.jsonl --query kestrel");
    let is_snippet = |p: &&Element| p.attributes.get("class").is_some_and(|c| c == "snippet text");
    let snippet = page.named("p").into_iter().find(is_snippet).unwrap().text.trim();
    assert!(snippet.starts_with("…") && snippet.ends_with("…"), "{snippet}");
    assert!(snippet.contains("here. The Kestrel landed.") && snippet.len() < 250, "{snippet}");
}
