//! Snapshots that the first release wrote. They must open for ever, so do not change the files.

use newsclust::Language;
use newsclust::tracker::{Article, Outcome, StoryId, StoryTracker};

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

/// Its articles are the first two headlines of each line of `languages.tsv`, with embeddings, a wire
/// report with its copy, an editor's merge and a detached article. Story ids start at 100.
fn many_languages() -> StoryTracker {
    StoryTracker::builder().restore(include_bytes!("../snapshots/format-1-languages.bin")).unwrap()
}

#[test]
fn a_state_in_many_languages_opens_whole() {
    let mut tracker = many_languages();
    let found = tracker.stories().map(|story| format!("{} {}", story.id(), ids(&story).join(" ")));
    let expected = "101 en0 en1 wire copy; 102 de0 de1; 103 pl0 pl1; 104 uk0; 105 uk1; 106 cs0 cs1; \
        107 hi0 hi1; 108 el0 el1; 109 fr0 fr1; 110 zh0 zh1; 111 bank loans; 113 opinion";
    assert_eq!(Vec::from_iter(found).join("; "), expected);
    assert!(tracker.last_change_number() == 41 && tracker.restored().unwrap().rebuilt);
    assert_eq!(tracker.explain("copy").unwrap().copy_of.as_deref(), Some("wire"));
    assert_eq!(tracker.resolve(StoryId::new(112)).get(), 111);
    assert_eq!(tracker.story_of("old"), Some(StoryId::new(100)));
    assert!(["loans", "opinion"].iter().all(|id| tracker.explain(id).unwrap().by_editor));

    // Reports that match both stories must not undo the editor's work.
    for n in 0..4 {
        add(&mut tracker, Article::new(format!("bank{n}"), BANK[2]).published(day(20.0)));
    }
    let story = |id| tracker.story_of(id).unwrap().get();
    assert_eq!([story("bank"), story("loans"), story("opinion")], [111, 111, 113]);
}

#[test]
fn later_reports_join_the_old_stories_in_every_language() {
    let mut tracker = many_languages();
    for (line, number) in include_str!("../snapshots/languages.tsv").lines().zip(0..) {
        let [tag, _, _, title] = *Vec::from_iter(line.split('\t')) else { panic!("{line}") };
        let embedding = (0..9).map(|at| if at == number { 1.0 } else { 0.1 }).collect();
        let article = Article::new(format!("{tag}2"), title).embedding(embedding);
        let article = article.language(Language::from_tag(tag).unwrap()).published(day(20.1));
        let story = Some(add(&mut tracker, article));
        assert!((0..2).any(|n| tracker.story_of(&format!("{tag}{n}")) == story), "{tag}");
    }
    assert_eq!(crate::support::frozen(&tracker.advance(day(26.0))).len(), 0);
    tracker.advance(day(28.0));
    assert_eq!(tracker.story_count(), 0);
}
