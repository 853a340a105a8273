//! Titles, rankings, filters and questions.

use newsclust::tracker::{Article, ChangeKind, Story, StoryId, StoryTracker};

use crate::support::{BANK, FERRY, WIRE, add, add_titles, article, day, ids};
use crate::synthetic::{Shape, news};

fn story_ids(stories: &[Story]) -> Vec<StoryId> {
    stories.iter().map(Story::id).collect()
}

#[test]
fn a_central_headline_takes_over_and_copies_have_no_vote() {
    let mut tracker = StoryTracker::new();
    let teaser = "You will not believe what this skipper did next";
    let story = add(&mut tracker, Article::new("teaser", teaser).body(WIRE));
    for copy in 0..20 {
        add(&mut tracker, Article::new(format!("copy{copy}"), teaser).body(WIRE));
    }
    for title in FERRY {
        add(&mut tracker, Article::new(title, title));
        tracker.move_article(title, story).unwrap();
    }
    let story = tracker.story(story).unwrap();
    assert!(FERRY.contains(&story.title()) && story.reports().count() == 5, "{story:?}");
}

#[test]
fn a_title_does_not_flicker() {
    let mut tracker = StoryTracker::new();
    let updates = (0..300).map(|n| tracker.add(Article::new(n.to_string(), FERRY[n % 4])).unwrap());
    let changes = updates.flat_map(|update| update.into_changes());
    assert!(
        changes.filter(|change| matches!(change.kind, ChangeKind::Retitled { .. })).count() <= 1
    );
}

#[test]
fn an_untitled_story_shows_its_lead_until_a_headline_comes() {
    let mut tracker = StoryTracker::new();
    let story = add(&mut tracker, Article::new("a", " ").body(format!("<p>{WIRE}</p>")));
    let lead = tracker.story(story).unwrap().title().to_owned();
    assert!(lead.ends_with("in thick fog.") && WIRE.starts_with(&lead), "{lead}");

    add(&mut tracker, Article::new("b", "<b>Ferry</b> aground in fog at Skarvik &amp; stuck"));
    tracker.move_article("b", story).unwrap();
    assert_eq!(tracker.story(story).unwrap().title(), "Ferry aground in fog at Skarvik & stuck");
}

#[test]
fn a_publishers_suffix_and_a_junk_body_are_not_shown() {
    let mut tracker = StoryTracker::new();
    let wall = "Subscribe to continue reading. Already a subscriber? Log in to your account.";
    for (title, shown) in [(format!("{} - Tide Times", FERRY[0]), FERRY[0]), (String::new(), "")] {
        let article = Article::new(format!("id {title}"), title).body(wall).source("Tide Times");
        let update = tracker.add(article).unwrap();
        assert!(update.junk_body());
        assert_eq!(tracker.story(update.story()).unwrap().title(), shown);
    }
}

#[test]
fn top_counts_independent_sources_and_recency() {
    let mut tracker = StoryTracker::new();
    let mut report = |id: &str, title, source: &str, body: &str, today| {
        add(&mut tracker, Article::new(id, title).source(source).body(body).published(day(today)))
    };
    // Nine articles, but one wire report and one publisher's two feeds.
    let ferry = report("wire", FERRY[0], "Wire", WIRE, 0.0);
    for paper in ["a", "b", "c", "d", "e", "f"] {
        report(paper, FERRY[0], paper, WIRE, 0.0);
    }
    report("g", FERRY[1], "world.coast.example", "", 0.0);
    report("h", FERRY[2], "local.coast.example", "", 0.0);
    let [.., bank] = BANK.map(|title| report(title, title, title, "", 0.0));
    let fresh = report("roof", "Library roof leaks", "Town Crier", "", 1.25);

    assert_eq!(tracker.story(ferry).unwrap().articles().len(), 9);
    assert_eq!(story_ids(&tracker.top(5)), [bank, fresh, ferry]);
    assert_eq!(story_ids(&tracker.top_since(day(0.0), 2)), [bank, ferry]);
    assert_eq!(story_ids(&tracker.top_since(day(1.0), 2)), [fresh]);
    assert!(tracker.top(0).is_empty());
}

#[test]
fn a_short_ranking_is_the_start_of_the_full_one() {
    let mut tracker = StoryTracker::new();
    for item in news(400, Shape { body_words: 0, per_day: 100 }) {
        add(&mut tracker, article(&item));
    }
    let view = tracker.view(|article| !article.id().ends_with('7'));
    assert_eq!(view.top(usize::MAX)[..10], view.top(10));
    assert_eq!(view.top_since(day(2.0), usize::MAX)[..10], view.top_since(day(2.0), 10));
}

#[test]
fn a_filtered_view_shows_nothing_of_what_is_hidden() {
    let mut tracker = StoryTracker::new();
    let private = |id, title| Article::new(id, title).source("Secret Letter").published(day(0.0));
    let ferry = add(&mut tracker, private("secret-1", "Secret: Skarvik ferry aground").body(WIRE));
    let bank = add(&mut tracker, private("secret-2", BANK[0]));
    for id in ["a", "b"] {
        add(&mut tracker, Article::new(id, FERRY[0]).body(WIRE).source(id).published(day(0.5)));
    }
    let view = tracker.view(|article| article.source() != Some("Secret Letter"));
    let story = view.story(ferry).unwrap();
    assert_eq!((story.title(), story.first_time()), (FERRY[0], Some(day(0.5))));
    assert_eq!((ids(&story), story.articles()[1].copy_of()), (vec!["a", "b"], Some("a")));
    let shown = format!("{story:?} {:?}", tracker.keywords(&story, 10));
    assert!(!shown.to_lowercase().contains("secret"), "{shown}");
    assert_eq!((view.story(bank), view.top(5)), (None, vec![story]));
    assert_eq!(view.stories().count(), 1);
}

#[test]
fn keywords_and_topics_come_from_titles() {
    let mut tracker = StoryTracker::new();
    let ferry = add_titles(&mut tracker, "f", &FERRY);
    let keywords = tracker.keywords(&tracker.story(ferry).unwrap(), 3).join(" ");
    assert!(
        keywords.contains("Skarvik") && keywords.to_lowercase().contains("ferry"),
        "{keywords}"
    );

    let mut tracker = StoryTracker::new();
    let titles = [
        "Wind farm approved beside Ostby marshes",
        "Fishermen sue over offshore wind farm",
        "Storm damages turbines at northern wind farm",
        "Chess champion retires after thirty seasons",
        "Teenager beats chess champion in Lindholm",
        "Chess champion accused of using hidden phone",
        // One plain word is no subject.
        "Bakers reach a deal",
        "No deal for Torvik shipyard",
        "Museum signs deal with Skerry Air",
    ];
    let stories = titles.map(|title| {
        add(&mut tracker, Article::new(title, title));
        tracker.detach(title).unwrap();
        tracker.story_of(title).unwrap()
    });
    let mut topics = tracker.topics(&tracker.top(10)).unwrap();
    topics.iter_mut().for_each(|topic| topic.stories.sort());
    topics.sort_by_key(|topic| topic.stories[0]);
    let found = Vec::from_iter(topics.iter().map(|it| (it.label.to_lowercase(), &it.stories[..])));
    assert_eq!(
        found,
        [("wind farm".into(), &stories[..3]), ("chess champion".into(), &stories[3..6])]
    );
}

#[test]
fn questions_are_answered_and_change_nothing() {
    let mut tracker = StoryTracker::new();
    let ferry = add_titles(&mut tracker, "f", &FERRY);
    let bank = add_titles(&mut tracker, "b", &BANK);
    add_titles(&mut tracker, "x", &["Library roof leaks"]);
    add_titles(&mut tracker, "y", &["Council debates bus, tram and ferry fares again"]);
    tracker.detach("y0").unwrap();
    let fares = tracker.story_of("y0").unwrap();
    let before = tracker.snapshot();

    let round_up = Article::default().body(format!("{}. {}.", FERRY[0], BANK[0]));
    let matches = tracker.matches(round_up).unwrap();
    let mut best = [matches[0].story, matches[1].story];
    best.sort();
    assert_eq!(best, [ferry, bank]);
    assert_eq!(Vec::from_iter(tracker.related(ferry).iter().map(|found| found.story)), [fares]);

    let why = tracker.explain("f2").unwrap();
    assert!(why.story == ferry && why.score.unwrap() > why.threshold);
    assert!(why.shared_terms.iter().any(|term| term.word == "Skarvik"), "{why:?}");
    assert!(tracker.explain("unknown").is_none() && tracker.snapshot() == before);

    add(&mut tracker, Article::new("z", format!("{}, rates on hold", FERRY[0])));
    let why = tracker.explain("z").unwrap();
    assert_eq!((why.story, why.runner_up.unwrap().story), (ferry, bank));
}
