//! Enough live articles that the tracker's tables are in parts.

use newsclust::tracker::{Article, Outcome, StoryTracker};

use crate::support::{add, day};

const COUNT: usize = 15_000;

/// Each has a story of its own.
fn article(number: usize) -> Article {
    let url = format!("https://coast.example/{number}");
    Article::new(format!("a{number}"), format!("n{number}")).url(url).published(day(0.0))
}

#[test]
fn nothing_is_lost_when_the_tables_split() {
    let mut tracker = StoryTracker::new();
    let stories = Vec::from_iter((0..COUNT).map(|number| add(&mut tracker, article(number))));
    (0..COUNT).step_by(100).for_each(|number| drop(tracker.remove(&article(number).id).unwrap()));
    assert_eq!((tracker.article_count(), tracker.story_count()), (14_850, 14_850));

    let snapshot = tracker.snapshot();
    let mut restored = StoryTracker::builder().restore(&snapshot).unwrap();
    assert!(restored.snapshot() == snapshot);
    for tracker in [&mut tracker, &mut restored] {
        let copy = tracker.add(Article::new("copy", "n7").url(article(7).url.unwrap())).unwrap();
        assert_eq!(copy.outcome(), &Outcome::Copy { of: "a7".into() });
        assert_eq!(tracker.advance(day(10.0)).len(), 14_850);
        assert_eq!(tracker.article_count(), 0);
        for (number, &story) in stories.iter().enumerate() {
            let expected = (number % 100 != 0).then_some(story);
            assert_eq!(tracker.story_of(&format!("a{number}")), expected);
        }
    }
}
