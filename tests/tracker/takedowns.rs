//! What `remove` leaves behind.

use std::time::Duration;

use newsclust::IncrementalClusterer;
use newsclust::incremental::{FreezeLimits, WeighAt};
use newsclust::tracker::{Article, ChangeKind, EditError, StoryTracker};

use crate::support::{add, day, frozen};

fn accused() -> Article {
    let article = Article::new("accused", "Ostby treasurer charged over harbour fund");
    article.body("She denies embezzling the Ostby harbour fund.").published(day(0.0))
}

fn report(id: &str, today: f64) -> Article {
    let article = Article::new(id, "Treasurer charged over Ostby harbour fund");
    article.body(format!("Money was embezzled, {id} learns.")).published(day(today))
}

fn shared_words(tracker: &StoryTracker, id: &str) -> Vec<String> {
    tracker.explain(id).unwrap().shared_terms.into_iter().map(|term| term.word).collect()
}

fn mentions(tracker: &StoryTracker, word: &str) -> bool {
    let explanations = tracker.stories().flat_map(|story| {
        Vec::from_iter(story.articles().iter().flat_map(|it| shared_words(tracker, it.id())))
    });
    String::from_utf8_lossy(&tracker.snapshot()).contains(word)
        || Vec::from_iter(explanations).join(" ").contains(word)
}

#[test]
fn no_spelling_of_a_removed_article_stays() {
    let mut tracker = StoryTracker::new();
    for article in [accused(), report("a", 0.0), report("b", 0.0)] {
        add(&mut tracker, article);
    }
    let restored = StoryTracker::builder().restore(&tracker.snapshot()).unwrap();
    let late = IncrementalClusterer::builder().weigh_at(WeighAt::Comparison);
    let rebuilt = StoryTracker::builder().clusterer(late).restore(&tracker.snapshot()).unwrap();
    assert!(rebuilt.restored().unwrap().rebuilt);
    for mut tracker in [tracker, restored, rebuilt] {
        assert!(mentions(&tracker, "embezzling"));
        tracker.remove("accused").unwrap();
        assert!(!mentions(&tracker, "embezzling"));
        assert!(shared_words(&tracker, "a").contains(&"harbour".into()), "its title has it");
        add(&mut tracker, report("c", 0.0));
        assert!(shared_words(&tracker, "c").contains(&"embezzled".into()));
    }
}

#[test]
fn no_spelling_of_an_earlier_version_stays() {
    let mut tracker = StoryTracker::new();
    for article in [accused(), report("a", 0.0), accused().body("She denies the charge.")] {
        add(&mut tracker, article);
    }
    assert!(!mentions(&tracker, "embezzling"));
    add(&mut tracker, accused().body("She denies that she embezzles."));
    tracker.remove("accused").unwrap();
    assert!(!mentions(&tracker, "embezzles"));
}

#[test]
fn a_frozen_article_can_be_taken_down() {
    let mut tracker = StoryTracker::new();
    let story = add(&mut tracker, accused());
    tracker.advance(day(6.0));
    let other = Article::new("other", "Club cashier jailed").body("He embezzled ticket money.");
    add(&mut tracker, other.published(day(6.0)));
    assert_eq!(frozen(&tracker.advance(day(8.0))).len(), 1);
    let mut tracker = StoryTracker::builder().restore(&tracker.snapshot()).unwrap();
    assert!(mentions(&tracker, "embezzling"));

    let removed = ChangeKind::Removed { story, article: "accused".into() };
    assert_eq!(tracker.remove("accused").unwrap()[0].kind, removed);
    assert!(!mentions(&tracker, "treasurer"));
    assert!(!mentions(&tracker, "embezzling") && mentions(&tracker, "ticket"));
    assert_eq!(tracker.story_of("accused"), None);
    assert_eq!(tracker.remove("accused"), Err(EditError::UnknownArticle { id: "accused".into() }));
}

#[test]
fn no_spelling_stays_if_a_new_version_freezes_its_story() {
    let limits =
        FreezeLimits::builder().max_age(Duration::from_secs(86_400)).max_live(2).build().unwrap();
    let mut tracker = StoryTracker::builder().freeze_policy(limits).build().unwrap();
    tracker.advance(day(0.0));
    add(&mut tracker, accused());
    tracker.advance(day(0.9));
    let other = Article::new("other", "Club cashier jailed").body("He embezzled ticket money.");
    add(&mut tracker, other.published(day(0.9)));
    let update = tracker.add(accused().body("She denies it.")).unwrap();
    assert_eq!(frozen(&update.into_changes())[0].articles()[0].id(), "accused");
    tracker.remove("accused").unwrap();
    assert!(!mentions(&tracker, "embezzling") && mentions(&tracker, "ticket"));
}
