//! What counts as a copy.

use newsclust::tracker::{Article, Outcome, StoryTracker};

use crate::replica::Replica;
use crate::support::{BANK, FERRY, WIRE, add, ids};

fn is_copy(original: Article, other: Article) -> bool {
    let mut tracker = StoryTracker::new();
    assert_eq!(tracker.add(original).unwrap().outcome(), &Outcome::Began);
    tracker.add(other).unwrap().outcome() == &Outcome::Copy { of: "a".into() }
}

#[test]
fn near_identical_text_is_a_copy() {
    let cases = [
        ("the same text", WIRE.to_owned(), true),
        ("with markup", format!("<p>{WIRE}</p>"), true),
        ("with a dateline", format!("OSTBY, March 4 (Coastwire) - {WIRE}"), true),
        ("cut short", WIRE.replace(" when the council ran short of money", ""), true),
        ("with a word changed", WIRE.replace("thick", "dense"), true),
        ("with another number", WIRE.replace("212", "97"), false),
        (
            "with other names",
            WIRE.replace("Skarvik", "Lindholm").replace("Nordlys", "Havorn"),
            false,
        ),
        ("no body", String::new(), false),
        (
            "another report",
            "Fog was blamed after a ship stuck fast near Skarvik on Monday.".into(),
            false,
        ),
    ];
    for (case, body, expected) in cases {
        let original = Article::new("a", FERRY[0]).body(WIRE);
        assert_eq!(is_copy(original, Article::new("b", FERRY[1]).body(body)), expected, "{case}");
    }
}

#[test]
fn a_shared_title_alone_is_not_a_copy() {
    assert!(!is_copy(Article::new("a", FERRY[0]), Article::new("b", FERRY[0])));
}

#[test]
fn one_short_notice_under_two_subjects_is_not_a_copy() {
    let body = "Quarterly dividend 10 cents, unchanged. Payable 15 April to holders on 1 April.";
    let notice = |id, title| Article::new(id, title).body(body);
    let first = || notice("a", "NORDLYS FERRY LINE SETS DIVIDEND");
    assert!(!is_copy(first(), notice("b", "OSTBY TIMBER MILLS SETS DIVIDEND")));
    assert!(is_copy(first(), notice("b", "NORDLYS FERRY LINE DECLARES DIVIDEND")));
}

#[test]
fn the_same_address_is_a_copy() {
    let cases = [
        ("https://coast.example/ferry-aground", "http://WWW.Coast.example/ferry-aground/", true),
        ("https://coast.example/a", "https://coast.example:443/a?utm_source=x&fbclid=1#top", true),
        ("https://coast.example/a", "https://m.coast.example/a/amp", true),
        ("https://coast.example/?p=1&q=2", "https://coast.example/?q=2&p=1", true),
        ("https://coast.example/?p=1", "https://coast.example/?p=2", false),
        ("https://coast.example/#/one", "https://coast.example/#/two", false),
        ("https://coast.example/a", "https://other.example/a", false),
        ("https://coast.example/", "https://coast.example/", false),
        ("https://coast.example/news/index.html", "https://coast.example/news/index.html", false),
        ("n/a", "n/a", false),
    ];
    for (first, second, expected) in cases {
        let (a, b) =
            (Article::new("a", FERRY[0]).url(first), Article::new("b", FERRY[1]).url(second));
        assert_eq!(is_copy(a, b), expected, "{first} and {second}");
    }
}

#[test]
fn an_address_that_a_feed_reuses_makes_no_copies() {
    let mut tracker = StoryTracker::new();
    for (id, title) in [FERRY[0], BANK[0], BANK[1], FERRY[1], FERRY[2]].into_iter().enumerate() {
        let article = Article::new(id.to_string(), title).url("https://coast.example/live-today");
        assert!(!matches!(tracker.add(article).unwrap().outcome(), Outcome::Copy { .. }));
    }
    assert_eq!(tracker.story_count(), 2);
}

#[test]
fn the_host_is_the_default_source_and_one_domain_is_one_publisher() {
    let mut tracker = StoryTracker::new();
    let hosts = ["www.coast.co.uk", "feeds.coast.co.uk", "inland.co.uk"];
    for (host, title) in hosts.into_iter().zip(FERRY) {
        add(&mut tracker, Article::new(host, title).url(format!("https://{host}/ferry")));
    }
    let story =
        add(&mut tracker, Article::new("d", FERRY[3]).source("Tide Times").url("//t.example/1"));
    assert_eq!(
        tracker.story(story).unwrap().sources(),
        ["coast.co.uk", "inland.co.uk", "Tide Times"]
    );
}

#[test]
fn copies_stay_with_their_original_and_the_oldest_inherits() {
    let (mut tracker, mut replica) = (StoryTracker::new(), Replica::default());
    for id in ["a", "b", "c"] {
        let copy = Article::new(id, FERRY[0]).body(WIRE).source(id);
        replica.apply(tracker.add(copy).unwrap().changes());
    }
    replica.apply(tracker.add(Article::new("own", FERRY[2])).unwrap().changes());
    replica.apply(&tracker.detach("a").unwrap());
    let story = tracker.story(tracker.story_of("a").unwrap()).unwrap();
    assert_eq!(ids(&story), ["a", "b", "c"]);
    assert_eq!((story.source_count(), story.independent_source_count()), (3, 1));

    replica.apply(&tracker.remove("a").unwrap());
    let update = tracker.add(Article::new("d", FERRY[1]).body(WIRE)).unwrap();
    assert_eq!(update.outcome(), &Outcome::Copy { of: "b".into() });
    replica.apply(update.changes());
    replica.assert_equals(&tracker);
    assert_eq!(replica.articles["c"].copy_of.as_deref(), Some("b"));
}

#[test]
fn bylines_and_datelines_are_not_swapped_names() {
    let report = |id, title, opening| Article::new(id, title).body(format!("{opening} {WIRE}"));
    let byline = "By INGA TORVIK, Coastwire.";
    for other in ["OSTBY (NTX) —", "By Pell Oduya.", "<p>Pell Oduya</p>"] {
        assert!(is_copy(report("a", FERRY[0], other), report("b", FERRY[1], byline)), "{other}");
    }
    for titles in [["Havorn aground", "Torvik aground"], ["", ""]] {
        let first = report("a", titles[0], "Havorn is stuck.");
        assert!(!is_copy(first, report("b", titles[1], "Torvik is stuck.")), "{titles:?}");
    }
}
