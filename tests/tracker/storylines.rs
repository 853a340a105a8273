//! Storylines, the long memory, search and what is new. The headlines are model-written.

use std::time::Duration;

use newsclust::storyline::{MemoryLimits, StorylineId};
use newsclust::text::{Analyzer, NoStemmer};
use newsclust::tracker::{
    Article, ChangeKind, EditError, Episode, SimilarStory, StoryId, StoryTracker,
};

use crate::support::{BANK, FERRY, WIRE, add, add_titles, article, day, unrelated};
use crate::synthetic;

const TRIAL: [(&str, f64, &str); 3] = [
    ("arrest", 0.0, "Curator Ilse Varn arrested over Tarnwick museum theft"),
    ("plea", 40.0, "Tarnwick museum theft: Varn pleads not guilty"),
    ("verdict", 200.0, "Jury finds Varn guilty of Tarnwick museum theft"),
];

fn add_on(tracker: &mut StoryTracker, (id, days, title): (&str, f64, &str)) -> StoryId {
    tracker.advance(day(days));
    add(tracker, Article::new(id, title).published(day(days)))
}

/// The first two stories are frozen, and the last is live.
fn trial() -> (StoryTracker, [StoryId; 3]) {
    let mut tracker = StoryTracker::new();
    let stories = TRIAL.map(|episode| add_on(&mut tracker, episode));
    (tracker, stories)
}

fn stories(episodes: &[Episode]) -> Vec<StoryId> {
    episodes.iter().map(|episode| episode.story).collect()
}

fn found(tracker: &StoryTracker, words: &str) -> Vec<StoryId> {
    stories(&tracker.search(words, 10).unwrap())
}

fn holds(bytes: &[u8], text: &str) -> bool {
    bytes.windows(text.len()).any(|window| window == text.as_bytes())
}

#[test]
fn the_verdict_is_linked_to_the_arrest() {
    let (mut tracker, [arrest, plea, verdict]) = trial();
    let bank = add_titles(&mut tracker, "bank", &BANK);
    let [storyline] = &tracker.top_storylines(10)[..] else { panic!("one storyline") };
    assert_eq!(stories(&storyline.episodes), [arrest, plea, verdict]);
    let links = storyline.episodes.iter().map(|it| (it.follows, it.is_live, it.title.as_str()));
    assert_eq!(
        Vec::from_iter(links),
        [
            (None, false, TRIAL[0].2),
            (Some(arrest), false, TRIAL[1].2),
            (Some(plea), true, TRIAL[2].2)
        ]
    );
    assert!(storyline.name.contains("Tarnwick museum theft"), "{}", storyline.name);
    assert_eq!(storyline.id.get(), arrest.get());

    let alone = tracker.storyline(tracker.storyline_of(bank).unwrap()).unwrap();
    assert_eq!((stories(&alone.episodes), &alone.name), (vec![bank], &alone.episodes[0].title));
}

#[test]
fn stories_are_the_same_without_storylines() {
    let mut trackers =
        [StoryTracker::new(), StoryTracker::builder().storylines(None).build().unwrap()];
    let mut links = 0;
    for item in synthetic::news(1_500, synthetic::Shape::HEADLINES) {
        let [mut with, without] = trackers.each_mut().map(|tracker| {
            let changes = tracker.add(article(&item)).unwrap().into_changes();
            Vec::from_iter(changes.into_iter().map(|change| change.kind))
        });
        links += with.split_off(without.len()).len();
        assert_eq!(with, without);
    }
    assert!(links > 0);
    let story = trackers[1].stories().next().unwrap().id();
    let alone = trackers[1].storyline(StorylineId::new(story.get())).unwrap();
    assert_eq!(stories(&alone.episodes), [story]);
}

#[test]
fn a_frozen_story_is_remembered_for_a_year_and_its_going_is_reported() {
    let (mut tracker, [arrest, plea, verdict]) = trial();
    let storyline = tracker.storyline_of(verdict).unwrap();
    tracker.advance(day(404.0));
    assert_eq!(tracker.remembered_count(), 3);
    let changes = tracker.advance(day(406.0));
    assert_eq!(changes[0].kind, ChangeKind::Expired { story: arrest });
    let episodes = tracker.storyline(storyline).unwrap().episodes;
    assert_eq!((stories(&episodes), episodes[0].follows), (vec![plea, verdict], None));
}

#[test]
fn the_memory_keeps_to_its_limits_and_to_400_bytes_a_story() {
    let size = |limits: MemoryLimits| {
        let mut tracker = StoryTracker::builder().storylines(limits).build().unwrap();
        for number in 0..9_000 {
            add(&mut tracker, unrelated(number).published(day(number as f64 / 20.0)));
        }
        tracker.advance(day(470.0));
        (tracker.remembered_count(), tracker.memory_bytes())
    };
    let (none, least) = size(MemoryLimits::default().time(Duration::from_secs(3_600)).stories(0));
    let (all, most) = size(MemoryLimits::default().stories(5_000));
    assert_eq!((none, all), (0, 5_000));
    let strings = unrelated(8_000).id.len() + unrelated(8_000).title.len();
    assert!((most - least) / all <= 400 + strings, "{}", (most - least) / all);
}

#[test]
fn a_view_shows_no_hidden_episode_and_no_link_to_one() {
    let (tracker, [arrest, plea, verdict]) = trial();
    let view = tracker.view(|article| article.id() != "plea");
    let storyline = view.top_storylines(1).remove(0);
    assert_eq!(stories(&storyline.episodes), [arrest, verdict]);
    assert_eq!((storyline.episodes[1].follows, view.episode(plea)), (None, None));
    assert_eq!(view.search("pleads", 10).unwrap(), []);

    let view = tracker.view(|article| article.id() == "verdict");
    assert_eq!(view.top_storylines(1), []);
    assert_eq!(view.storyline(storyline.id).unwrap().name, TRIAL[2].2);
}

#[test]
fn a_view_has_no_count_or_word_from_a_remembered_storys_other_articles() {
    let mut tracker = StoryTracker::new();
    tracker.advance(day(0.0));
    let story =
        add_titles(&mut tracker, "ferry", &[FERRY[0], "Skarvik ferry aground, Holm blamed"]);
    assert_eq!(tracker.view(|it| it.id() == "ferry0").search("Holm", 1).unwrap(), []);
    tracker.advance(day(30.0));
    assert_eq!(
        (found(&tracker, "Holm"), tracker.episode(story).unwrap().articles),
        (vec![story], 2)
    );

    let view = tracker.view(|article| article.id() == "ferry0");
    assert_eq!(view.search("Holm", 1).unwrap(), []);
    assert_eq!(view.search("Skarvik ferry", 1).unwrap()[0].articles, 1);
}

#[test]
fn a_takedown_erases_a_remembered_title() {
    let (mut tracker, [arrest, plea, verdict]) = trial();
    let changes = tracker.remove("arrest").unwrap().into_iter().map(|change| change.kind);
    assert_eq!(
        Vec::from_iter(changes),
        [
            ChangeKind::Removed { story: arrest, article: "arrest".into() },
            ChangeKind::Retitled { story: arrest, title: String::new() },
        ]
    );
    let episode = tracker.episode(arrest).unwrap();
    assert_eq!((episode.title.as_str(), episode.title_article), ("", None));
    assert_eq!(
        (found(&tracker, "curator"), found(&tracker, "Varn")),
        (vec![], vec![verdict, plea])
    );
    assert!(!holds(&tracker.snapshot(), "Curator"));
    assert_eq!(tracker.view(|_| true).episode(arrest), None);
}

#[test]
fn a_retracted_word_does_not_find_its_story_later() {
    let mut tracker = StoryTracker::new();
    tracker.advance(day(0.0));
    let story =
        add_titles(&mut tracker, "ferry", &["Skarvik ferry aground, Holm blamed", FERRY[0]]);
    tracker.remove("ferry0").unwrap();
    tracker.advance(day(30.0));
    assert_eq!((found(&tracker, "Holm"), found(&tracker, "ferry")), (vec![], vec![story]));
}

#[test]
fn a_takedown_after_the_freeze_takes_its_words_out_of_the_search() {
    let mut tracker = StoryTracker::new();
    tracker.advance(day(0.0));
    let story =
        add_titles(&mut tracker, "ferry", &[FERRY[0], "Skarvik ferry aground, Holm blamed"]);
    tracker.advance(day(20.0));
    tracker.remove("ferry1").unwrap();
    assert_eq!((found(&tracker, "Holm"), found(&tracker, "ferry")), (vec![], vec![story]));
}

#[test]
fn a_storyline_crosses_languages_by_its_names_but_not_by_one_person() {
    let mut tracker = StoryTracker::new();
    let mut add_in = |language, days, title: &str| {
        tracker.advance(day(days));
        let language = newsclust::Language::from_tag(language).unwrap();
        add(&mut tracker, Article::new(title, title).language(language).published(day(days)))
    };
    let arrest = add_in("en", 0.0, "Curator Marta Brannik arrested over Tarnvik museum theft");
    let verdict =
        add_in("ru", 60.0, "Суд признал Марту Бранник виновной в краже из музея Тарнвика");
    let other = add_in("ru", 120.0, "Марта Бранник выиграла шахматный чемпионат");
    assert_eq!(tracker.storyline_of(verdict), tracker.storyline_of(arrest));
    assert_ne!(tracker.storyline_of(other), tracker.storyline_of(arrest));
}

#[test]
fn a_story_can_be_forgotten_at_any_age() {
    let (mut tracker, [arrest, plea, verdict]) = trial();
    let storyline = tracker.storyline_of(verdict).unwrap();
    assert_eq!(tracker.forget(plea).unwrap()[0].kind, ChangeKind::Forgotten { story: plea });
    assert_eq!(tracker.episode(verdict).unwrap().follows, None);
    assert_eq!(tracker.forget(plea), Err(EditError::UnknownStory { story: plea }));
    assert_eq!(tracker.forget(verdict).unwrap()[1].kind, ChangeKind::Deleted { story: verdict });
    assert_eq!(stories(&tracker.storyline(storyline).unwrap().episodes), [arrest]);
    assert!(!holds(&tracker.snapshot(), "guilty"));
}

#[test]
fn what_is_remembered_survives_another_analyser() {
    let (tracker, [arrest, plea, verdict]) = trial();
    let analyzer = Analyzer::builder().stemmer(NoStemmer).build();
    let mut other =
        StoryTracker::builder().analyzer(analyzer).restore(&tracker.snapshot()).unwrap();
    assert_eq!(other.top_storylines(1)[0].episodes, tracker.top_storylines(1)[0].episodes);
    assert_eq!((found(&other, "arrested"), found(&other, "pleads")), (vec![arrest], vec![plea]));
    let appeal =
        add_on(&mut other, ("appeal", 260.0, "Varn appeals in Tarnwick museum theft case"));
    assert_eq!(other.storyline_of(appeal), other.storyline_of(verdict));
}

#[test]
fn live_stories_saved_without_storylines_get_them_through_the_feed() {
    let builder =
        || StoryTracker::builder().freeze_policy(newsclust::incremental::FreezeLimits::never());
    let mut old = builder().storylines(None).build().unwrap();
    let [arrest, plea, _] = TRIAL.map(|episode| add_on(&mut old, episode));
    let restored = builder().restore(&old.snapshot()).unwrap();
    assert_eq!(restored.last_change_number(), old.last_change_number());
    let mut restored = builder().restore(&restored.snapshot()).unwrap();
    let storyline = StorylineId::new(arrest.get());
    let linked = ChangeKind::Linked { story: plea, storyline, follows: Some(arrest) };
    assert!(restored.advance(day(201.0)).iter().any(|change| change.kind == linked));
    assert_eq!(restored.advance(day(202.0)), []);
}

#[test]
fn a_search_finds_all_of_its_words_in_live_and_remembered_stories() {
    let (mut tracker, [arrest, plea, verdict]) = trial();
    let ferry = add(&mut tracker, Article::new("wire", "Ferry aground").body(WIRE));
    assert_eq!(found(&tracker, "the VARN thefts"), [verdict, plea, arrest]);
    assert_eq!(found(&tracker, "arrest Varn"), [arrest]);
    assert_eq!(found(&tracker, "Skarvik sandbank"), [ferry]);
    assert_eq!(stories(&tracker.search("Varn", 1).unwrap()), [verdict]);
    for nothing in ["Varn ferry", "", "the of", "Veldoria"] {
        assert_eq!(found(&tracker, nothing), [], "{nothing}");
    }
}

#[test]
fn similar_stories_stop_at_the_limit_and_at_the_cut_off() {
    let mut tracker = StoryTracker::new();
    let [ferry, _] =
        [("ferry", &FERRY[..]), ("bank", &BANK)].map(|it| add_titles(&mut tracker, it.0, it.1));
    let mut apart = |id: &str, title: &str| {
        add(&mut tracker, Article::new(id, title));
        tracker.detach(id).unwrap();
        tracker.story_of(id).unwrap()
    };
    let inquiry = apart("inquiry", "Inquiry opens into Skarvik ferry that ran aground");
    for number in 0..30 {
        apart(
            &format!("a{number}"),
            &format!("Harbour dues {} {}", unrelated(number).title, number),
        );
    }
    let related = tracker.top_related(ferry, 50, SimilarStory::RELATED);
    assert_eq!(Vec::from_iter(related.iter().map(|it| it.story)), [inquiry]);

    let matches = |limit, cut_off| {
        tracker.top_matches(Article::new("", "Harbour dues"), limit, cut_off).unwrap()
    };
    assert_eq!(
        [matches(50, 0.0).len(), matches(20, 0.0).len(), matches(50, 0.9).len()],
        [31, 20, 0]
    );
    assert!(matches(50, 0.0).is_sorted_by(|a, b| a.similarity >= b.similarity));
}

#[test]
fn what_is_new_goes_by_arrival_and_counts_neither_copies_nor_merges() {
    let mut tracker = StoryTracker::new();
    let report = |id: &str, title: &str, source: &str| {
        Article::new(id, title).source(source).published(day(3.0))
    };
    let ferry = add(&mut tracker, report("f0", FERRY[0], "heron").body(WIRE));
    let bank = add(&mut tracker, report("b0", BANK[0], "heron"));
    let other = add(&mut tracker, unrelated(1));
    let seen = tracker.last_change_number();
    add(&mut tracker, report("copy", FERRY[0], "gull").body(WIRE));
    tracker.merge(other, ferry).unwrap();
    assert_eq!(tracker.gained_since(seen, 10), []);

    add(&mut tracker, report("f1", FERRY[0], "heron"));
    add(&mut tracker, report("b1", BANK[1], "gull").published(day(2.5)));
    add(&mut tracker, report("b2", BANK[2], "tern").published(day(2.5)));
    let tracker = StoryTracker::builder().restore(&tracker.snapshot()).unwrap();
    let gains = tracker.gained_since(seen, 10).into_iter();
    let gains = gains.map(|it| (it.story, it.new_reports, it.new_sources, it.independent_sources));
    assert_eq!(Vec::from_iter(gains), [(bank, 2, 2, 3), (ferry, 1, 0, 2)]);
    let gains = tracker.view(|article| article.source() == Some("tern")).gained_since(seen, 10);
    assert_eq!((gains.len(), gains[0].story, gains[0].new_reports), (1, bank, 1));
}

#[test]
fn a_search_finds_the_oldest_holders_of_a_common_word() {
    let (mut tracker, mut expected) = (StoryTracker::new(), Vec::new());
    for number in 0..700 {
        // It comes too late in the title to be found by the title's first terms.
        let word = if number % 10 == 0 { "Skarvik" } else { "Tarnwick" };
        let own = String::from_iter(('a'..='j').map(|letter| format!("{letter}{number}x ")));
        let story = add(&mut tracker, Article::new(number.to_string(), own + word));
        expected.extend((word == "Tarnwick").then_some(story));
    }
    expected.reverse();
    assert_eq!(stories(&tracker.search("Tarnwick", usize::MAX).unwrap()), expected);
}
