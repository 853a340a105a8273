//! What counts as a copy.

use newsclust::tracker::{Article, Outcome, StoryTracker};

use crate::replica::Replica;
use crate::support::{BANK, FERRY, WIRE, YEAR_1970, add, day, ids};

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
        ("https://coast.example/2026/port/index.html", "coast.example/2026/port/?utm_id=1", true),
        ("https://coast.example/café", "https://coast.example/caf%C3%A9", true),
        ("https://bücher.example/a", "https://xn--bcher-kva.example/a", true),
        ("https://coast.example/view?ref=101", "https://coast.example/view?ref=102", false),
        ("https://coast.example/a-b?ref=101", "https://coast.example/a-b?ref=102", true),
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

/// A report long enough to be cut.
const FROST: [&str; 6] = [
    "A late frost has destroyed about half of the apple crop in the Lorne Valley, growers said on \
    Monday, the worst loss in thirty years.",
    "Temperatures fell to minus six degrees on Saturday night, just as the orchards came into \
    blossom after an unusually warm March.",
    "Farmers lit fires between the rows and hired helicopters to stir the air, but most said that \
    the effort saved only the trees on higher ground.",
    "The valley supplies two thirds of the apples sold in Veland, and wholesalers expect prices to \
    rise by a quarter in the autumn.",
    "The farm ministry said inspectors would visit this week and that emergency loans would be \
    offered to growers without insurance.",
    "Cherry and plum orchards, which flower earlier, were also damaged, though vineyards further \
    south appear to have escaped.",
];

fn frost(id: &str, opening: &str, sentences: usize) -> Article {
    let body = format!("{opening} {}", FROST[..sentences].join(" "));
    Article::new(id, "Frost destroys half of Lorne Valley apple crop").body(body).source(id)
}

#[test]
fn a_reprint_that_is_cut_short_is_a_copy_whichever_comes_first() {
    for opening in ["", "OSTBY (MW) -", "By Meridian Wire.", "By Inga Torvik and Pell Oduya."] {
        for sentences in [3, 4, 5] {
            assert!(is_copy(frost("a", "", 6), frost("b", opening, sentences)), "{opening}");
            assert!(is_copy(frost("a", opening, sentences), frost("b", "", 6)), "{opening}");
        }
    }
    let own_work = frost("b", "", 1).body(format!("{} {WIRE}", FROST[0]));
    assert!(!is_copy(frost("a", "", 3), own_work));
    assert!(!is_copy(frost("a", "", 6), frost("b", "", 1)), "a teaser");
}

#[test]
fn a_cut_is_a_copy_after_a_full_reprint_with_another_byline() {
    let mut tracker = StoryTracker::new();
    add(&mut tracker, frost("a", "OSTBY (MW) -", 6));
    let mut reprint = frost("b", "By Meridian Wire.", 6);
    reprint.body += " Copyright 2026 Meridian Wire. All rights reserved.";
    for article in [reprint, frost("c", "OSTBY (MW) -", 5), frost("d", "OSTBY (MW) -", 3)] {
        assert_eq!(tracker.add(article).unwrap().outcome(), &Outcome::Copy { of: "a".into() });
    }
}

#[test]
fn firms_notices_with_one_body_are_not_copies() {
    let short = "Quarterly dividend of 12 cents a share, unchanged. Payable on May 15 to holders \
        of record on April 20.";
    let long = format!(
        "{short} The board reviews the payout every quarter, and future payments depend on \
        earnings, cash needs and market conditions. Holders may reinvest through their broker."
    );
    let in_words = "Quarterly payout of five cents, against five cents. Payable in May to holders.";
    for body in [short, &long, in_words] {
        let notice = |id, firm| {
            Article::new(id, format!("{firm} Holdings declares regular dividend")).body(body)
        };
        assert!(!is_copy(notice("a", "Peskario"), notice("b", "Tarnmont")));
        assert!(is_copy(notice("a", "Peskario"), notice("b", "Peskario")));
    }
}

#[test]
fn a_link_to_an_article_is_a_copy_under_any_headline() {
    let post = Article::new("a", "Notes from a wet summer").body(FROST[2]).source("Furrow Blog");
    let link = Article::new("b", "Why our barley failed").body("Comments").source("Link Pile");
    let (post, link) =
        (post.url("https://blog.example/wet"), link.url("blog.example/wet?ref=pile"));
    assert!(is_copy(post.clone(), link.clone()));
    assert!(!is_copy(post, link.source("Furrow Blog")), "a feed puts one URL on all its items");
}

#[test]
fn a_long_headline_from_another_publisher_is_a_copy() {
    let lawn = "Ten ways to keep your lawn green this summer";
    let item = |id: &str, title: &str| Article::new(id, title).source(id).published(day(0.0));
    let cases = [
        ("word for word", item("b", lawn), true),
        ("in capitals", item("b", &lawn.to_uppercase()), true),
        ("with itself as a summary", item("b", lawn).body(format!("{lawn} Coast Courier")), true),
        ("a stop word differs", item("b", &lawn.replace("to keep", "not to keep")), false),
        ("the same publisher", item("b", lawn).source("a"), false),
        ("with a body of its own", item("b", lawn).body(WIRE), false),
        ("days later", item("b", lawn).published(day(4.0)), false),
    ];
    for (case, other, expected) in cases {
        assert_eq!(is_copy(item("a", lawn), other), expected, "{case}");
    }
    assert!(!is_copy(item("a", BANK[0]), item("b", BANK[0])), "a short one may be chance");

    let mut tracker = StoryTracker::new();
    ["a", "b", "c", "d"].into_iter().for_each(|id| _ = add(&mut tracker, item(id, lawn)));
    let news = [("e", FERRY[0]), ("f", FERRY[1])].map(|(id, it)| add(&mut tracker, item(id, it)));
    assert_eq!(tracker.top(1)[0].id(), news[1]);
}

#[test]
fn the_earliest_published_is_the_original() {
    let (mut tracker, mut replica) = (StoryTracker::new(), Replica::default());
    let mut send = |id: &str, title, published| {
        let mut article = Article::new(id, title).body(WIRE).source(id);
        article.published = published;
        let update = tracker.add(article).unwrap();
        replica.apply(update.changes());
        replica.assert_equals(&tracker);
        let restored = StoryTracker::builder().restore(&tracker.snapshot()).unwrap();
        replica.assert_equals(&restored);
        let story = tracker.story(update.story()).unwrap();
        assert_eq!((story.reports().count(), story.title()), (1, story.articles()[0].title()));
        (story.articles()[0].id().to_owned(), update.outcome().clone())
    };
    let hour = |hour: f64| Some(day(hour / 24.0));
    let copy_of = |id: &str| (id.to_owned(), Outcome::Copy { of: id.into() });
    send("scraper", FERRY[0], hour(5.0));
    assert_eq!(send("paper", FERRY[1], hour(6.0)), copy_of("scraper"));
    assert_eq!(send("agency", FERRY[2], hour(1.0)), ("agency".into(), Outcome::Report));
    assert_eq!(send("tie", FERRY[0], hour(1.0)), copy_of("agency"));
    assert_eq!(send("undated", FERRY[0], None), copy_of("agency"));
    assert_eq!(send("misdated", FERRY[0], Some(YEAR_1970)), copy_of("agency"));
    // An edit that bumps a date keeps the scoop, and one that corrects a date can gain it.
    assert_eq!(send("agency", FERRY[3], hour(9.0)).0, "agency");
    assert_eq!(send("late", FERRY[0], hour(3.0)), copy_of("agency"));
    assert_eq!(send("paper", FERRY[1], hour(0.5)).0, "paper");
}
