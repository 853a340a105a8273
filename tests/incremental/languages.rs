//! One story across languages.

use newsclust::text::Analyzer;
use newsclust::{Document, IncrementalClusterer, Language, Timestamp};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::{groups, place};

fn report(tag: &str, title: &str, body: &str) -> Document {
    let document = Analyzer::new().analyze(title, body, Language::from_tag(tag)).unwrap();
    document.published(Timestamp::from_unix_seconds(1_800_000_000))
}

#[test]
fn names_and_numbers_join_reports_across_spellings_and_scripts() {
    let reports = [
        report(
            "en",
            "Tanker Marlinda runs aground off Velmora",
            "Captain Dorvanski and 47 sailors were rescued from the tanker Marlinda near Velmora.",
        ),
        report(
            "en",
            "Pianist Okubari wins the Tessalin prize",
            "Hanako Okubari, 19, won the Tessalin piano contest in Brunegard.",
        ),
        report(
            "de",
            "Tanker Marlinda läuft vor Welmora auf Grund",
            "Kapitän Dorwanskij und 47 Seeleute wurden bei Welmora vom Tanker Marlinda gerettet.",
        ),
        report(
            "ru",
            "Пианистка Окубари получила премию Тессалин",
            "Ханако Окубари, 19 лет, победила на конкурсе Тессалин в Брунегарде.",
        ),
    ];
    assert_eq!(groups(&IncrementalClusterer::new(), &reports), [[0, 2], [1, 3]]);
}

#[test]
fn a_large_stream_is_matched_by_sound_once_other_languages_are_more_than_strays() {
    let (mut analyzer, mut clusterer) = (Analyzer::new(), IncrementalClusterer::new());
    let mut fill = |clusterer: &mut IncrementalClusterer, tag, numbers: std::ops::Range<u32>| {
        for title in numbers.map(|number| format!("n{number}")) {
            place(clusterer, &analyzer.analyze(&title, "", Language::from_tag(tag)).unwrap());
        }
    };
    let is_matched = |clusterer: &mut IncrementalClusterer, english, russian| {
        let (_, cluster) = place(clusterer, &report("en", english, ""));
        clusterer.matches(&report("ru", russian, "")).iter().any(|it| it.cluster == cluster)
    };
    fill(&mut clusterer, "en", 0..10_100);
    fill(&mut clusterer, "de", 20_000..20_010);
    assert!(!is_matched(&mut clusterer, "Marlinda off Velmora", "Марлинда у Велмора"));
    fill(&mut clusterer, "de", 20_010..20_060);
    assert!(is_matched(&mut clusterer, "Okubari wins Tessalin", "Окубари и Тессалин"));
}

/// Each event's embedding is random, so a plain scan finds the first report of every one.
#[test]
fn embeddings_find_an_old_report_that_has_no_word_in_common() {
    let mut random = Pcg64::seed_from_u64(17);
    let mut draw = || Vec::from_iter((0..96).map(|_| random.next_u32() as i32 as f32 / 2e9));
    let mut clusterer = IncrementalClusterer::new();
    let mut events = Vec::new();
    for event in 0..1_000 {
        let embedding = draw();
        let first = report("en", &format!("a{event}x b{event}x"), "").embedding(embedding.clone());
        events.push((place(&mut clusterer, &first).1, embedding));
    }
    let found = events[..100].iter().filter(|(cluster, embedding)| {
        let near = embedding.iter().zip(draw()).map(|(value, noise)| value + 0.5 * noise);
        let second = report("ru", "Новое сообщение", "").embedding(near.collect());
        clusterer
            .matches(&second)
            .first()
            .is_some_and(|best| best.cluster == *cluster && best.score > best.threshold)
    });
    let found = found.count();
    assert!(found >= 95, "{found} of 100");
}

#[test]
fn unlike_embeddings_join_nothing_in_a_small_feed() {
    let mut clusterer = IncrementalClusterer::new();
    let titles = [("en", "Harbour closes"), ("de", "Otter gesichtet"), ("fr", "Grève finie")];
    for (at, (language, title)) in titles.into_iter().enumerate() {
        let embedding = (0..3).map(|other| if other == at { 1.0 } else { 0.1 }).collect();
        let cluster = place(&mut clusterer, &report(language, title, "").embedding(embedding)).1;
        assert_eq!(clusterer.members(cluster).count(), 1, "{title}");
    }
}
