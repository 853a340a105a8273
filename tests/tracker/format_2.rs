//! A snapshot in format 2. It must open for ever, so do not change the file.
//!
//! It holds a frozen story and a live one of the same storyline, a tagged wire report with its copy
//! and a pinned title, an editor's merge, a detached article, and a report in German.

use newsclust::text::{Analyzer, NoStemmer};
use newsclust::tracker::{Article, Outcome, StoryId, StoryTracker};

use crate::support::{BANK, FERRY, WIRE, day, ids};

const SNAPSHOT: &[u8] = include_bytes!("../snapshots/format-2.bin");

/// With another analyser only the durable part is used, as it is in a later release.
fn opened() -> [StoryTracker; 2] {
    let analyzer = Analyzer::builder().stemmer(NoStemmer).build();
    [StoryTracker::builder(), StoryTracker::builder().analyzer(analyzer)]
        .map(|builder| builder.restore(SNAPSHOT).unwrap())
}

#[test]
fn it_opens_whole() {
    assert_eq!(SNAPSHOT[8], 2);
    for tracker in opened() {
        let stories = Vec::from_iter(tracker.stories());
        let found = stories.iter().map(|story| format!("{} {}", story.id(), ids(story).join(" ")));
        let expected = "2 plea; 3 wire copy; 4 bank roof; 6 opinion; 7 german";
        assert_eq!(Vec::from_iter(found).join("; "), expected);
        assert_eq!(stories[1].title(), "Ferry aground");
        assert_eq!(stories[1].articles()[1].copy_of(), Some("wire"));
        assert!(stories[1].articles()[0].tags().eq(["coast"]));
        assert_eq!(tracker.resolve(StoryId::new(5)).get(), 4);
        assert!(tracker.explain("opinion").unwrap().by_editor);
        assert_eq!(tracker.story_of("arrest"), Some(StoryId::new(1)));
        let storyline = |story| tracker.storyline_of(StoryId::new(story)).unwrap();
        assert_eq!(storyline(1), storyline(2));
        assert_eq!(tracker.now(), Some(day(20.0)));
    }
}

#[test]
fn it_continues() {
    for mut tracker in opened() {
        let last_change = tracker.last_change_number();
        let bank = Article::new("bank", BANK[0]).published(day(20.0));
        assert_eq!(tracker.add(bank).unwrap().outcome(), &Outcome::Unchanged);
        let report = Article::new("tugs", FERRY[0]).body(&WIRE[..85]).published(day(20.0));
        let update = tracker.add(report).unwrap();
        assert_eq!((update.story().get(), update.changes()[0].number), (3, last_change + 1));
        let update = tracker.add(Article::new("comet", "Comet visible tonight")).unwrap();
        assert_eq!(update.story().get(), 8);
    }
}
