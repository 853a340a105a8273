//! Feeds with faults, which the user cannot mend.

use serde_json::json;

use crate::harness::{Folder, column, lines};

pub fn rss(channel: &str, items: &str) -> String {
    format!("<rss version='2.0'><channel>{channel}{items}</channel></rss>")
}

#[test]
fn a_fault_in_one_item_costs_no_item() {
    let cases = [
        ("<title>Q&A: R&D &amp; caf&eacute; &#0; &#8364;5</title>", "Q&A: R&D & café \u{fffd} €5"),
        ("<title>Growth <2%, and a<b</title>", "Growth <2%, and a<b"),
        ("<title>Quake</title><description>One<br>two <p>three <img src=x></description>", "Quake"),
        ("<description>Quake</b></description>", "Quake"),
        ("<title>Quake", "Quake"),
        ("<Title>Quake</TITLE>", "Quake"),
        ("<title><![CDATA[a < b]]> <!-- <x --></title>", "a < b"),
        (
            "<media:title>Photo</media:title><title>Quake</title><x:title xmlns:x='x'>x</x:title>",
            "Quake",
        ),
        ("<media:group><media:description>Quake</media:description></media:group>", "Quake"),
        (
            "<title>Quake</title><pubDate>30 Nov -0001</pubDate><source/><enclosure url=a&b/>",
            "Quake",
        ),
    ];
    for (item, title) in cases {
        let feed = rss("", &format!("<item>{item}</item><item><title>Next</title></item>"));
        let articles = Folder::with("a.xml", feed).articles("a.xml");
        assert_eq!(column(&articles, "title"), [title, "Next"], "{item}");
    }
}

#[test]
fn rss_1_and_links_without_a_host_are_read() {
    let feed = "<rdf:RDF xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#' \
                xmlns='http://purl.org/rss/1.0/' xmlns:d='http://purl.org/dc/elements/1.1/'>\
                <channel><link>https://a.example/news/</link><d:language>de</d:language></channel>\
                <item><title>Quake</title><link>../1?a=1&b=2</link><pubDate>soon</pubDate>\
                <d:date>2026-02-10T14:00Z</d:date></item></rdf:RDF>";
    let article = &Folder::with("a.rdf", feed).articles("a.rdf")[0];
    assert_eq!(
        json!([article["url"], article["language"], article["published"]]),
        json!(["https://a.example/1?a=1&b=2", "de", 1_770_732_000])
    );
}

#[test]
fn a_json_feed_keeps_its_odd_items() {
    let items = json!([
        {"id": 1, "title": "Quake", "date_published": "gestern", "url": ["x"]},
        {"id": 2, "title": true, "content_text": "Flood"},
    ]);
    let feed = json!({"version": "https://jsonfeed.org/version/1", "title": null, "items": items});
    let articles = Folder::with("a.json", feed.to_string()).warned_articles("a.json", "gestern");
    assert_eq!(column(&articles, "title"), ["Quake", "Flood"]);
}

#[test]
fn a_feed_in_an_undeclared_encoding_is_kept_with_a_warning() {
    let folder = Folder::with("a.xml", b"<rss><item><title>Caf\xe9 shuts</title></item></rss>");
    assert_eq!(folder.warned_articles("a.xml", "--encoding")[0]["title"], "Caf\u{fffd} shuts");
}

#[test]
fn a_broken_feed_is_named_and_does_not_stop_the_rest() {
    let item = |title: &str| format!("<item><title>{title}</title></item>");
    let cut = rss("", &(item("Flood") + &item("Fire in the old town")));
    let huge = "x".repeat(newsclust::text::MAX_TEXT_BYTES + 1);
    let cases = [
        ("b.xml", Some(cut[..cut.find("old").unwrap()].to_owned()), 2),
        ("b.xml", Some(cut[..cut.len() - 3].to_owned()), 3),
        ("b.xml", Some(rss("", &(item(&huge) + &item("Flood")))), 2),
        ("b.xml", Some("<!DOCTYPE html><html><title>Not found".to_owned()), 1),
        ("b.xml", Some("Too many requests".to_owned()), 1),
        ("b", Some("Too many requests".to_owned()), 1),
        ("b.xml", Some(String::new()), 1),
        ("b.xml", None, 1),
        (
            "b.json",
            Some(r#"{"version": "https://jsonfeed.org/version/1", "items": [{"#.to_owned()),
            1,
        ),
        ("b.json", Some(r#"{"status": "error"}"#.to_owned()), 1),
    ];
    for (name, contents, articles) in cases {
        let folder = Folder::with("a.xml", rss("", &item("Quake")));
        contents.into_iter().for_each(|contents| folder.write(name, contents));
        let ran = folder.run(&format!("stories {name} a.xml --state s --format jsonl"));
        assert!(
            !ran.succeeded && ran.stderr.starts_with(&format!("error: {name}")),
            "{}",
            ran.stderr
        );
        assert_eq!(ran.stderr.lines().count(), 1, "{}", ran.stderr);
        assert_eq!(lines(&ran.stdout).len(), articles, "{}", ran.stderr);
        assert_eq!(folder.jsonl("stories --state s").len(), articles);
    }
}
