//! Ids that come again: repeats, earlier versions, and other articles.

use newsclust::tracker::{Article, Outcome, Recognition, StoryTracker};

use crate::support::{BANK, FERRY, WIRE, add, day, frozen};

#[test]
fn an_item_that_stays_in_a_feed_never_comes_back_as_new() {
    for title in [FERRY[0], FERRY[1]] {
        let mut tracker = StoryTracker::new();
        let story = add(&mut tracker, Article::new("a", FERRY[0]).published(day(0.0)));
        tracker.advance(day(10.0));
        let item = Article::new("a", title).published(day(0.0));
        for month in 1..12 {
            tracker.advance(day(f64::from(month) * 30.0));
            let update = tracker.insert(tracker.preparer().prepare(item.clone()).unwrap()).unwrap();
            assert_eq!((update.story(), update.changes()), (story, &[][..]));
            tracker = StoryTracker::builder().restore(&tracker.snapshot()).unwrap();
        }
        [370.0, 410.0].into_iter().for_each(|today| drop(tracker.advance(day(today))));
        assert_eq!(tracker.story_of("a"), None, "it lapses once the feed drops it");
    }
}

#[test]
fn another_article_under_a_frozen_id_does_not_renew_it() {
    let mut tracker = StoryTracker::new();
    add(&mut tracker, Article::new("1", FERRY[0]).published(day(0.0)));
    let outcomes = [10.0, 30.0, 50.0].map(|today| {
        tracker.advance(day(today));
        tracker.add(Article::new("1", BANK[0])).unwrap().outcome().clone()
    });
    assert_eq!(outcomes, [Outcome::Frozen, Outcome::Frozen, Outcome::Began]);
}

#[test]
fn an_earlier_version_is_not_an_edit() {
    let mut tracker = StoryTracker::new();
    let versions =
        [FERRY[0], FERRY[1], BANK[0]].map(|it| Article::new("a", it).published(day(0.0)));
    let outcomes = versions.clone().map(|it| tracker.add(it).unwrap().outcome().clone());
    assert_eq!(outcomes, [Outcome::Began, Outcome::Updated, Outcome::Replaced]);
    let story = tracker.story_of("a").unwrap();
    for today in [1.0, 20.0] {
        tracker.advance(day(today));
        tracker = StoryTracker::builder().restore(&tracker.snapshot()).unwrap();
        assert_eq!(tracker.recognize(&versions[0]), Ok(Recognition::Earlier));
        for version in versions.clone() {
            let update = tracker.add(version).unwrap();
            assert_eq!((update.story(), update.outcome()), (story, &Outcome::Unchanged));
        }
    }
    tracker.remove("a").unwrap();
    add(&mut tracker, versions[2].clone());
    assert_eq!(tracker.recognize(&versions[0]), Ok(Recognition::Unrelated));
}

#[test]
fn an_edit_is_told_from_another_article_whether_live_or_frozen() {
    use Recognition::{Edit, New, Same, Unrelated};
    let titled = |title: &str| Article::new("1", title);
    let linked = |title, path: &str| titled(title).url(format!("https://{path}"));
    let old = || linked(FERRY[0], "coast.example/ferry").body(WIRE).published(day(0.3));
    let cases = [
        ("itself", old(), Same),
        ("another id", Article::new("2", FERRY[0]), New),
        ("a reworded title", titled(FERRY[1]), Edit),
        ("a new title on its body", titled("Fog strands 212").body(WIRE).published(day(2.0)), Edit),
        ("other text at its URL", linked(BANK[0], "coast.example/ferry"), Edit),
        ("its title at a new URL", linked(FERRY[0], "coast.example/aground"), Edit),
        ("other text", titled(BANK[0]), Unrelated),
        ("one word in common", titled("Skarvik school wins chess title"), Unrelated),
        ("the next day's report", titled(FERRY[1]).published(day(1.3)), Unrelated),
        ("another feed's report", linked(FERRY[0], "upland.example/ferry"), Unrelated),
    ];
    let mut tracker = StoryTracker::new();
    add(&mut tracker, old());
    let mut later = tracker.clone();
    assert_eq!(frozen(&later.advance(day(20.0))).len(), 1);
    let later = StoryTracker::builder().restore(&later.snapshot()).unwrap();
    for (case, article, expected) in cases {
        assert_eq!(tracker.recognize(&article), Ok(expected), "{case}");
        assert_eq!(later.recognize(&article), Ok(expected), "{case}, frozen");
        if [Edit, Unrelated].contains(&expected) {
            assert_eq!(
                tracker.preparer().is_edit(&old(), &article),
                Ok(expected == Edit),
                "{case}"
            );
            let outcome = if expected == Edit { Outcome::Updated } else { Outcome::Replaced };
            assert_eq!(tracker.clone().add(article).unwrap().outcome(), &outcome, "{case}");
        }
    }
}
