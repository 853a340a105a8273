//! Which headline a story shows, and what an editor or a filter can do about it.

use newsclust::Language;
use newsclust::tracker::{
    Article, Change, ChangeKind, MAX_TITLE_BYTES, Story, StoryArticle, StoryId, StoryTracker,
};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::support::{BANK, FERRY, add, add_titles, day, frozen, ids};

/// One story, whatever the clusterer would make of its reports.
#[derive(Default)]
struct Desk {
    tracker: StoryTracker,
    story: Option<StoryId>,
    changes: Vec<Change>,
}

impl Desk {
    /// Each title comes from a publisher of its own, and has the id `r0`, `r1` and so on.
    fn with<T: AsRef<str>>(titles: impl IntoIterator<Item = T>) -> Self {
        let mut desk = Self::default();
        for (n, title) in titles.into_iter().enumerate() {
            desk.add(Article::new(format!("r{n}"), title.as_ref()).source(format!("paper {n}")));
        }
        desk
    }

    fn add(&mut self, article: Article) {
        let id = article.id.clone();
        let update = self.tracker.add(article).unwrap();
        let story = *self.story.get_or_insert(update.story());
        self.changes.extend(update.into_changes());
        self.changes.extend(self.tracker.move_article(&id, story).unwrap());
    }

    fn story(&self) -> Story {
        self.tracker.story(self.story.unwrap()).unwrap()
    }

    fn title(&self) -> String {
        self.story().title().to_owned()
    }

    fn retitlings(&self) -> usize {
        self.changes.iter().filter(|it| matches!(it.kind, ChangeKind::Retitled { .. })).count()
    }
}

fn shown(title: &str, source: &str) -> String {
    let mut tracker = StoryTracker::new();
    let story = add(&mut tracker, Article::new("a", title).source(source));
    tracker.story(story).unwrap().title().to_owned()
}

#[test]
fn prefixes_suffixes_and_line_breaks_are_not_shown() {
    for pattern in [
        "UPDATE 2-{}",
        "CORRECTED-UPDATE 1-{} (2)",
        "GLOBAL MARKETS-{}",
        "BREAKING: {}",
        "Opinion | {}",
        "(2nd LD) {}",
        "[VIDEO] {}",
        "EN DIRECT - {}",
        "Срочно: {}",
        "Tarnwick crisis live: {}",
        "TARNWICK (AP) — {}",
        "Halden - {}",
        "{} (PHOTOS)",
        "{} – as it happened",
        "{} - The Tide",
        "{} - Tide Channel 4 - Skarvik, NO",
        "{} | World | Harbour Voice",
        "{} - Harbour Daily News",
        "{}: harbour.com",
        " \t{}\r\n",
    ] {
        let title = pattern.replace("{}", "Mayor Halden\nresigns  today");
        assert_eq!(shown(&title, "www.tide.example"), "Mayor Halden resigns today", "{pattern}");
    }
}

#[test]
fn words_that_only_look_like_a_prefix_or_suffix_stay() {
    for title in [
        "US-Iran talks resume in Oman",
        "NATO-Gipfel beginnt in Ankara",
        "COVID-19 cases fall again",
        "COCA-COLA RAISES ITS DIVIDEND",
        "Video-game maker cuts 900 jobs",
        "Police: two hurt in harbour crash",
        "Saturday Night Live: new host is named",
        "Halden will resign - sources",
        "Rovers beat Athletic 2 - 1",
        "Halden resigns (again)",
        "Ships wait for the next tide - Tide is late, pilots say",
        "Opinion polls put Halden ahead",
        "Breaking: Halden",
    ] {
        assert_eq!(shown(title, "tide.example"), title);
    }
}

#[test]
fn a_report_beats_every_other_kind_of_headline_whichever_comes_first() {
    let report = "Tarnwick mayor Halden quits in bridge row";
    for other in [
        "OPINION: Mayor Halden resigns over Tarnwick bridge scandal",
        "Will mayor Halden resign over Tarnwick bridge scandal?",
        "Why mayor Halden resigns over Tarnwick bridge scandal",
        "Mayor Halden resigns over Tarnwick bridge scandal: what we know",
        "Mayor Halden resigns over Tarnwick bridge scandal - live updates",
        "Mayor Halden resigns over Tarnwick bridge scandal (VIDEO)",
        "5 things about mayor Halden and Tarnwick bridge scandal",
        "Mayor Halden resigns over Tarnwick bridge scandal after ...",
    ] {
        assert_eq!(Desk::with([other, other, other, report]).title(), report, "{other}");
        assert_eq!(Desk::with([report, other, other, other]).title(), report, "{other}");
        assert_eq!(Desk::with([other, BANK[0]]).title(), BANK[0], "{other}");
    }
}

#[test]
fn one_publisher_does_not_outvote_three() {
    let mut desk = Desk::with(&FERRY[..3]);
    for n in 0..12 {
        let title = format!("Skarvik skipper's dog is a hero, says neighbour{n}");
        desk.add(Article::new(n.to_string(), title).source("Pet Weekly"));
    }
    assert!(FERRY.contains(&&*desk.title()), "{}", desk.title());
}

fn toll(dead: &str, n: usize) -> String {
    let patterns = [
        "Magnitude 7.1 Tarnwick earthquake kills #",
        "# dead after 7.1 earthquake in Tarnwick",
        "Tarnwick earthquake leaves # dead",
    ];
    patterns[n % 3].replace('#', dead)
}

#[test]
fn the_title_follows_a_figure_that_several_reports_revise() {
    for (early, first, revised) in [(2, "two", "31"), (30, "2", "31"), (300, "1,200", "900")] {
        let tolls = (0..early + 4).map(|n| toll(if n < early { first } else { revised }, n));
        let mut desk = Desk::with(tolls);
        assert!(desk.title().contains(revised), "{} after {early}", desk.title());
        // Late reprints of the first figure do not bring it back.
        for n in 0..3 {
            desk.add(Article::new(format!("late{n}"), toll(first, n)));
            desk.add(Article::new(format!("next{n}"), toll(revised, n)));
            assert!(desk.title().contains(revised), "{} after {early}", desk.title());
        }
    }
}

#[test]
fn one_publishers_figure_changes_nothing() {
    let mut desk = Desk::with((0..6).map(|n| toll("2", n)));
    for n in 0..3 {
        desk.add(Article::new(format!("rumour{n}"), toll("500", n)).source("Rumour Mill"));
    }
    assert!(!desk.title().contains("500"), "{}", desk.title());
}

#[test]
fn a_feed_that_is_newest_first_keeps_the_latest_figure() {
    let mut desk = Desk::default();
    for n in 0..8 {
        let article = Article::new(n.to_string(), toll(if n < 4 { "31" } else { "2" }, n));
        desk.add(article.published(day(1.0 - 0.05 * n as f64)));
    }
    assert!(desk.title().contains("31"), "{}", desk.title());
}

#[test]
fn figures_that_merely_differ_do_not_make_a_title_flicker() {
    let desk = Desk::with((0..512).map(|n| toll(["12", "13", "15", "40"][n * n / 7 % 4], n)));
    assert!(desk.retitlings() <= 9 + 2, "{}", desk.retitlings());
}

#[test]
fn a_kept_title_is_bounded() {
    let title = shown(&"Fähre läuft auf Grund ".repeat(10_000), "tide.example");
    assert!(title.len() <= MAX_TITLE_BYTES && title.len() > MAX_TITLE_BYTES - 20, "{title}");
    assert!(title.ends_with('…'));
}

#[test]
fn a_pinned_title_outlasts_new_reports_a_merge_and_a_restore() {
    let mut desk = Desk::with(&FERRY[..2]);
    let changes = desk.tracker.pin_title("r1", Some(" Ferry\nstuck ")).unwrap();
    let retitled = ChangeKind::Retitled { story: desk.story.unwrap(), title: "Ferry stuck".into() };
    assert_eq!(Vec::from_iter(changes.into_iter().map(|change| change.kind)), [retitled]);
    (0..20).for_each(|n| desk.add(Article::new(n.to_string(), FERRY[2])));
    let bank = add_titles(&mut desk.tracker, "b", &BANK);
    desk.tracker.merge(desk.story.unwrap(), bank).unwrap();
    desk.tracker = StoryTracker::builder().restore(&desk.tracker.snapshot()).unwrap();
    assert_eq!((&*desk.title(), desk.story().title_article().id()), ("Ferry stuck", "r1"));

    desk.tracker.pin_title("r0", None).unwrap();
    assert_eq!(desk.title(), FERRY[0]);
    desk.tracker.unpin_title(bank).unwrap();
    assert_eq!(desk.title(), FERRY[2]);
}

#[test]
fn a_pinned_title_is_hidden_and_removed_with_its_article() {
    let mut desk = Desk::with(FERRY);
    let story = desk.story.unwrap();
    desk.tracker.pin_title("r3", Some("Skipper was embezzling")).unwrap();
    let seen_without = |id| desk.tracker.view(|article| article.id() != id).story(story).unwrap();
    assert_eq!(seen_without("r0").title(), "Skipper was embezzling");
    assert!(!format!("{:?}", seen_without("r3")).contains("embezzling"));

    desk.tracker.remove("r3").unwrap();
    assert!(FERRY[..3].contains(&&*desk.title()));
    assert!(!desk.tracker.snapshot().windows(10).any(|bytes| bytes == b"embezzling"));
}

#[test]
fn hidden_articles_do_not_sway_a_title() {
    let visible = ["Ferry aground at Skarvik", FERRY[1], FERRY[2], FERRY[3]];
    let alone = Desk::with(visible).title();
    for favoured in visible {
        let mut desk = Desk::with(visible);
        (0..12).for_each(|n| desk.add(Article::new(format!("hidden{n}"), favoured)));
        assert_eq!(desk.title(), favoured);
        let view = desk.tracker.view(|article| article.id().starts_with('r'));
        assert_eq!(view.story(desk.story.unwrap()).unwrap().title(), alone);
    }
}

#[test]
fn a_frozen_story_takes_the_same_filter_as_a_view() {
    let mut desk = Desk::default();
    for (n, title) in FERRY.into_iter().enumerate() {
        let article = Article::new(format!("r{n}"), title).published(day(0.1 * n as f64));
        desk.add(article.url(format!("https://tide.example/{}", n % 3)));
    }
    let passes = |article: &StoryArticle| article.id() != "r0";
    let live = desk.tracker.view(passes).story(desk.story.unwrap()).unwrap();
    assert_eq!((ids(&live), live.first_time()), (vec!["r1", "r2", "r3"], Some(day(0.1))));

    let changes = Vec::from_iter((1..=10).flat_map(|n| desk.tracker.advance(day(n.into()))));
    let stored = serde_json::to_string(frozen(&changes)[0]).unwrap();
    let story: Story = serde_json::from_str(&stored).unwrap();
    assert_eq!((story.filtered(passes), story.filtered(|_| false)), (Some(live), None));
}

#[test]
fn a_reader_gets_the_title_and_keywords_in_a_preferred_language() {
    let [german, french] = ["de", "fr"].map(|tag| Language::from_tag(tag).unwrap());
    let mut desk = Desk::default();
    for title in FERRY {
        desk.add(Article::new(title, title).language(Language::ENGLISH));
    }
    let titles = ["Fähre läuft vor Skarvik auf Grund", "Fähre sitzt vor Skarvik fest"];
    for title in titles {
        desk.add(Article::new(title, title).language(german));
    }
    assert_eq!(desk.story().languages(), [Language::ENGLISH, german]);

    let view = desk.tracker.view(|_| true);
    let story = view.prefer_languages(&[french, german]).top(1).remove(0);
    assert!(titles.contains(&story.title()) && story.articles().len() == 6, "{story:?}");
    let keywords = desk.tracker.keywords(&story, 5).join(" ");
    assert!(keywords.contains("Fähre") && !keywords.contains("erry"), "{keywords}");
    assert_eq!(desk.story().in_languages(&[french]), desk.story());
}

#[test]
fn a_story_gives_its_first_report_typical_samples_and_score() {
    let mut desk = Desk::default();
    let outlier = "Skarvik bakery hands out free buns";
    for (n, title) in [outlier].into_iter().chain(FERRY).chain([FERRY[1]]).enumerate() {
        let published = day(if n == 2 { 0.0 } else { 1.0 });
        desk.add(Article::new(format!("r{n}"), title).published(published));
    }
    let story = desk.story();
    assert_eq!((story.first_report().id(), story.title_article().title()), ("r2", story.title()));

    let mut shown = Vec::from_iter(story.samples(9).iter().map(|sample| sample.title()));
    shown.push(story.title());
    shown.sort_unstable();
    assert_eq!(shown, [FERRY[0], FERRY[2], FERRY[1], FERRY[3]]);

    // Five sources of today, and one that counts half.
    let today = day(1.0).unix_seconds() as f64 / 86_400.0;
    assert!(((story.score() - today).exp2() - 5.5).abs() < 1e-3, "{}", story.score());
}

#[test]
fn several_articles_are_split_off_together_or_not_at_all() {
    let mut desk = Desk::with(FERRY.into_iter().chain(BANK));
    assert!(desk.tracker.split(&["r4", "unknown"]).is_err());
    assert_eq!(desk.story().articles().len(), 7);

    desk.tracker.split(&["r4", "r5", "r6", "r5"]).unwrap();
    let bank = desk.tracker.story(desk.tracker.story_of("r4").unwrap()).unwrap();
    assert_eq!((ids(&bank), desk.story().articles().len()), (vec!["r4", "r5", "r6"], 4));
    assert!(BANK.contains(&bank.title()) && FERRY.contains(&&*desk.title()));

    // They are a whole story already, so it keeps its id.
    assert!(desk.tracker.split(&["r6", "r5", "r4"]).unwrap().is_empty());
}

#[test]
fn any_mix_of_marks_and_scripts_gives_one_line_from_the_title() {
    let pieces = [
        "UPDATE 1",
        "live",
        "Video",
        "tide.example",
        "Ferry",
        "İİİİ",
        "é",
        "東京",
        "น้ำ",
        "1,8",
        "2.",
        " ",
        " ",
        " ",
        "\n",
        "\u{a0}",
        "\u{2028}",
        "-",
        " - ",
        "–",
        "—",
        ":",
        "：",
        "|",
        "·",
        ".",
        "…",
        "(",
        ")",
        "[",
        "]",
        "【",
        "】",
        "’",
        "<",
        ">",
    ];
    let mut random = Pcg64::seed_from_u64(1);
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    for _ in 0..300 {
        let mut title = |_| String::from_iter((0..below(30)).map(|_| pieces[below(pieces.len())]));
        let story = Desk::with((0..5).map(&mut title)).story();
        let title = story.title();
        assert!(story.title_article().title().contains(title), "{story:?}");
        assert!(!title.contains(['\n', '\u{2028}']) && !title.contains("  "), "{title:?}");
    }
}

#[test]
fn a_stored_story_without_articles_is_refused() {
    let stored = r#"{"id": 1, "title": "", "first_time": null, "last_time": null, "articles": []}"#;
    assert!(serde_json::from_str::<Story>(stored).is_err());
}

#[test]
fn among_a_few_reports_a_short_follow_up_does_not_displace_the_news() {
    let titles = [
        "Bank of Veldmark cuts interest rate to 2.75% as inflation cools",
        "Surprise rate cut sends crown lower and shares higher",
        "Solvane defends early rate cut after split vote",
    ];
    assert_eq!(Desk::with(titles).title(), titles[0]);
}
