//! Snapshot format 1 is frozen. If a test here fails, do not change the test or the file: undo the
//! change, or make it a new format with a migration from this one.

use newsclust::Language;
use newsclust::text::Analyzer;
use newsclust::tracker::{Article, Outcome, StoryId, StoryTracker};
use xxhash_rust::xxh3::xxh3_64;

use crate::support::{BANK, FERRY, WIRE, add, day, ids};

const SNAPSHOT: &[u8] = include_bytes!("../snapshots/format-1.bin");

fn old_article() -> Article {
    Article::new("old", "Library roof leaks").published(day(0.0))
}

fn wire(id: &str) -> Article {
    let article = Article::new(id, format!("{} - Coast Post", FERRY[0])).body(WIRE);
    article
        .source("Coast Post")
        .url(format!("https://coast.example/news/{id}-ferry-aground"))
        .published(day(20.0))
}

/// How the file was made, and how to make the next format's.
#[test]
#[ignore = "writes a file, for a new format"]
fn write_snapshot() {
    let mut tracker = StoryTracker::new();
    add(&mut tracker, old_article());
    tracker.advance(day(20.0));
    add(&mut tracker, wire("wire"));
    add(&mut tracker, wire("copy"));
    add(&mut tracker, Article::new("ferry", FERRY[1]).embedding(vec![0.6, 0.8]));
    let bank = add(&mut tracker, Article::new("bank", BANK[0]).embedding(vec![1.0, 0.0]));
    let loans = add(&mut tracker, Article::new("loans", "Mortgage lenders wait"));
    tracker.merge(loans, bank).unwrap();
    add(&mut tracker, Article::new("opinion", BANK[1]));
    tracker.detach("opinion").unwrap();
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/new-format.bin");
    std::fs::write(path, tracker.snapshot()).unwrap();
    assert_eq!(
        StoryTracker::builder().restore(&std::fs::read(path).unwrap()).unwrap().story_count(),
        3
    );
}

#[test]
fn it_opens_whole() {
    let tracker = StoryTracker::builder().restore(SNAPSHOT).unwrap();
    let stories = Vec::from_iter(tracker.stories());
    let found =
        Vec::from_iter(stories.iter().map(|story| (story.id().get(), story.title(), ids(story))));
    let expected = [
        (2, FERRY[0], vec!["wire", "copy", "ferry"]),
        (3, BANK[0], vec!["bank", "loans"]),
        (5, BANK[1], vec!["opinion"]),
    ];
    assert_eq!(found, expected);
    assert_eq!(stories[0].articles()[1].copy_of(), Some("wire"));
    assert_eq!(tracker.resolve(StoryId::new(4)).get(), 3);
    assert_eq!(tracker.now(), Some(day(20.0)));
}

#[test]
fn it_continues() {
    let mut tracker = StoryTracker::builder().restore(SNAPSHOT).unwrap();
    let last_change = tracker.last_change_number();
    let cases = [
        (old_article(), 1, Outcome::Unchanged),
        (wire("wire"), 2, Outcome::Unchanged),
        (Article::new("reprint", FERRY[2]).body(WIRE), 2, Outcome::Copy { of: "wire".into() }),
        (Article::new("tugs", FERRY[3]).embedding(vec![0.7, 0.7]), 2, Outcome::Report),
        (Article::new("comet", "Comet visible tonight"), 6, Outcome::Began),
    ];
    let mut numbers = Vec::new();
    for (article, story, outcome) in cases {
        let update = tracker.add(article).unwrap();
        assert_eq!((update.story().get(), update.outcome()), (story, &outcome));
        numbers.extend(update.changes().iter().map(|change| change.number));
    }
    assert!(numbers.iter().copied().eq(last_change + 1..=tracker.last_change_number()));
}

/// Stored terms are hashes of stems, so the cleaner, the stemmers, the stop lists, the list of
/// common words and the hash are all part of the format.
#[test]
fn terms_are_what_they_were() {
    let texts = [
        ("en", WIRE),
        ("en", "<b>U.S.</b> and WHO say AT&amp;T’s 1,000 COVID-19 cafés were generously organised"),
        ("de", "Die Fähren sind in größeren Häfen auf Grund gelaufen"),
        ("el", "Τα πλοία προσάραξαν έξω από το λιμάνι"),
        ("es", "Los transbordadores encallaron frente a las costas"),
        ("fr", "L'équipage des navires échoués a été secouru"),
        ("ru", "Паромы сели на мель у северных берегов"),
        ("tr", "İstanbul'daki feribotlar karaya oturdu"),
        ("zh", "渡轮在港口外搁浅"),
    ];
    let mut analyzer = Analyzer::new();
    let mut record = analyzer.to_string();
    for (tag, text) in texts {
        for term in analyzer.analyze("", text, Language::from_tag(tag)).unwrap().terms() {
            record += &format!(" {} {} {}", term.id.get(), term.is_name, term.is_number);
        }
    }
    record.extend(include_str!("../../src/text/common_english_stems.txt").split_whitespace());
    assert_eq!(xxh3_64(record.as_bytes()), 2_956_855_713_299_314_578);
}
