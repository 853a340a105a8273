//! Repeats, updates, removals, an editor's moves, and refusals.

use newsclust::text::{Analyzer, MAX_TEXT_BYTES, NoStemmer};
use newsclust::tracker::{
    AddError, Article, ChangeKind, EditError, MAX_FIELD_BYTES, Outcome, StoryId, StoryTracker,
};

use crate::support::{BANK, FERRY, WIRE, add, add_titles, day, frozen, ids};

#[test]
fn a_repeat_changes_nothing_until_a_month_after_freezing() {
    let mut tracker = StoryTracker::new();
    let article = Article::new("a", FERRY[0]).published(day(0.0));
    let story = add(&mut tracker, article.clone());
    for today in [1.0, 15.0, 46.0] {
        tracker.advance(day(today));
        // A repeat renews a frozen id, so a clone is asked.
        let mut asked = tracker.clone();
        let update = asked.add(article.clone()).unwrap();
        assert_eq!((update.story(), update.outcome()), (story, &Outcome::Unchanged));
        assert!(update.changes().is_empty() && asked.stories().eq(tracker.stories()));
    }
    tracker.advance(day(60.0));
    assert_eq!(tracker.story_of("a"), None);
}

#[test]
fn editing_a_frozen_article_names_its_story() {
    let mut tracker = StoryTracker::new();
    let story = add(&mut tracker, Article::new("a", FERRY[0]).published(day(0.0)));
    assert_eq!(ids(frozen(&tracker.advance(day(20.0)))[0]), ["a"]);

    let update = tracker.add(Article::new("a", FERRY[1])).unwrap();
    assert_eq!((update.story(), update.outcome()), (story, &Outcome::Frozen));
    assert_eq!(tracker.detach("a"), Err(EditError::Frozen { id: "a".into(), story }));
    assert_eq!(tracker.merge(story, story), Err(EditError::NotLive { story }));
    assert_eq!(tracker.detach("b"), Err(EditError::UnknownArticle { id: "b".into() }));
}

#[test]
fn an_update_keeps_its_story_unless_it_is_about_something_else() {
    let mut tracker = StoryTracker::new();
    let bank = add_titles(&mut tracker, "b", &BANK[..2]);
    let ferry = add(&mut tracker, Article::new("a", FERRY[0]));

    let update = tracker.add(Article::new("a", FERRY[2]).body(WIRE)).unwrap();
    assert_eq!((update.story(), update.outcome()), (ferry, &Outcome::Updated));
    assert_eq!(tracker.story(ferry).unwrap().title(), FERRY[2]);

    assert_eq!(add(&mut tracker, Article::new("a", BANK[2])), bank);
    assert_eq!((tracker.story(ferry), tracker.article_count()), (None, 3));
}

#[test]
fn a_removed_article_leaves_no_text() {
    let mut tracker = StoryTracker::new();
    let retracted = Article::new("zorblatt-1", "Captain Zorblatt ran Skarvik ferry aground")
        .body(format!("Zorblatt was asleep. {WIRE}"))
        .url("https://zorblatt.example/zorblatt");
    add(&mut tracker, retracted);
    add(&mut tracker, Article::new("copy", FERRY[0]).body(WIRE));
    let story = add_titles(&mut tracker, "f", &FERRY[1..2]);
    let mentions = |bytes: &[u8]| String::from_utf8_lossy(bytes).to_lowercase().contains("zorblat");
    assert!(mentions(&tracker.snapshot()));

    tracker.remove("zorblatt-1").unwrap();
    let story = tracker.story(story).unwrap();
    assert!(!mentions(format!("{story:?} {:?}", tracker.keywords(&story, 20)).as_bytes()));
    assert!(!mentions(&tracker.snapshot()));
}

#[test]
fn the_tracker_does_not_undo_an_editor() {
    let mut tracker = StoryTracker::new();
    let ferry = add_titles(&mut tracker, "f", &FERRY[..3]);
    let bank = add_titles(&mut tracker, "b", &BANK);
    tracker.detach("f0").unwrap();
    tracker.move_article("f1", bank).unwrap();
    let detached = tracker.story_of("f0").unwrap();

    for round in 0..5 {
        add_titles(&mut tracker, &format!("more{round}-"), &FERRY);
    }
    add(&mut tracker, Article::new("f1", FERRY[3]));
    assert_eq!(["f0", "f1", "f2"].map(|id| tracker.story_of(id).unwrap()), [detached, bank, ferry]);
    assert!(detached != ferry && tracker.explain("f1").unwrap().by_editor);
}

#[test]
fn a_merged_id_resolves_to_its_survivor_even_once_frozen() {
    let mut tracker = StoryTracker::new();
    let [a, b, c] = [FERRY[0], BANK[0], "Library roof leaks"]
        .map(|title| add(&mut tracker, Article::new(title, title).published(day(0.0))));
    tracker.merge(a, b).unwrap();
    tracker.merge(a, c).unwrap();
    assert_eq!(tracker.story(a).map(|story| (story.id(), story.articles().len())), Some((c, 3)));
    tracker.advance(day(20.0));
    assert_eq!([a, b, c].map(|story| tracker.resolve(story)), [c; 3]);
}

#[test]
fn a_new_tracker_can_inherit_ids() {
    let builder = StoryTracker::builder().first_story_id(50).first_change_number(900);
    let mut tracker = builder.build().unwrap();
    let (earlier, heir) = (StoryId::new(7), add_titles(&mut tracker, "f", &FERRY[..1]));
    let changes = tracker.inherit(earlier, heir).unwrap();
    assert_eq!(changes[0].kind, ChangeKind::Merged { from: earlier, into: StoryId::new(50) });
    assert_eq!(changes[0].number, 902);
    for story in [earlier, StoryId::new(51)] {
        assert_eq!(tracker.inherit(story, heir), Err(EditError::InUse { story }));
    }
    let restored = StoryTracker::builder().restore(&tracker.snapshot()).unwrap();
    assert_eq!(restored.story(earlier).unwrap().id(), heir);
}

#[test]
fn a_refused_article_changes_nothing() {
    let mut tracker = StoryTracker::new();
    add(&mut tracker, Article::new("a", FERRY[0]).embedding(vec![1.0, 0.0]));
    let before = tracker.snapshot();
    let edit = || Article::new("a", FERRY[1]);
    let cases = [
        (Article::new("", FERRY[1]), "id must not be empty"),
        (edit().url("u".repeat(MAX_FIELD_BYTES + 1)), "url must be at most"),
        (edit().body("b".repeat(MAX_TEXT_BYTES)), "text must be at most"),
        (edit().embedding(vec![1.0]), "must have 2 values"),
        (edit().embedding(vec![1.0, f32::NAN]), "must be finite"),
    ];
    for (article, message) in cases {
        let error = tracker.add(article).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    let other = StoryTracker::builder().analyzer(Analyzer::builder().stemmer(NoStemmer).build());
    let prepared = other.build().unwrap().preparer().prepare(edit()).unwrap();
    assert!(matches!(tracker.insert(prepared), Err(AddError::OtherAnalyzer { .. })));
    assert!(tracker.snapshot() == before);
}

#[test]
fn articles_with_no_text_stand_alone() {
    let mut tracker = StoryTracker::new();
    assert_ne!(add(&mut tracker, Article::new("a", "")), add(&mut tracker, Article::new("b", "")));
}

#[test]
fn preparing_elsewhere_is_the_same_as_adding() {
    fn shared<T: Send + Sync>(value: T) -> T {
        value
    }
    let (mut direct, mut staged) = (StoryTracker::new(), shared(StoryTracker::new()));
    let mut preparer = shared(staged.preparer());
    for title in FERRY {
        let article = Article::new(title, title).body(WIRE).url("https://coast.example/1");
        let json = serde_json::to_string(&preparer.prepare(article.clone()).unwrap()).unwrap();
        assert_eq!(staged.insert(serde_json::from_str(&json).unwrap()), direct.add(article));
    }
}
