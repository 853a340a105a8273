//! Text to terms, with a cold and a warm stem cache, and the removal of boilerplate.

mod common;

use common::{Item, Shape};
use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use newsclust::text::{Analyzer, Boilerplate};
use newsclust::{Document, Language};

/// The same articles, with each text rewritten.
fn rewritten(items: &[Item], change: impl Fn(&str) -> String) -> Vec<Item> {
    let rewrite =
        |item: &Item| Item { title: change(&item.title), body: change(&item.body), ..item.clone() };
    items.iter().map(rewrite).collect()
}

/// Moves the letters a to z to the alphabet that starts at `first`.
fn in_script(text: &str, first: char) -> String {
    let shift = |c: char| (first..).nth((c.to_ascii_lowercase() as u8 - b'a').into());
    text.chars().filter_map(|c| if c.is_ascii_alphabetic() { shift(c) } else { Some(c) }).collect()
}

fn count_terms(analyzer: &mut Analyzer, items: &[Item], language: Option<Language>) -> usize {
    let analyze = |item: &Item| analyzer.analyze(&item.title, &item.body, language).unwrap();
    items.iter().map(analyze).map(|document| document.terms().len()).sum()
}

fn analysis(criterion: &mut Criterion) {
    let headlines = common::news(10_000, Shape::HEADLINES);
    let briefs = common::news(2_000, Shape::BRIEFS);
    let html = |text: &str| format!("<p>{}</p>", text.replace(". ", ".&nbsp;</p><p class=\"a\">"));
    let feeds = [
        ("headlines", "en", headlines.clone()),
        ("headlines-untagged", "und", headlines),
        ("articles", "en", common::news(500, Shape::ARTICLES)),
        ("briefs-html", "en", rewritten(&briefs, html)),
        ("briefs-cyrillic", "ru", rewritten(&briefs, |text| in_script(text, 'а'))),
        (
            "briefs-chinese",
            "zh",
            rewritten(&briefs, |text| in_script(&text.replace(' ', ""), '一')),
        ),
        ("briefs", "en", briefs),
    ];
    for (name, tag, items) in feeds {
        let language = Language::from_tag(tag);
        let mut warm = Analyzer::new();
        let terms = count_terms(&mut warm, &items, language);
        assert!(terms > 4 * items.len(), "a fast wrong answer is no result");

        let mut group = criterion.benchmark_group(format!("analyze/{name}"));
        let bytes: usize = items.iter().map(|item| item.title.len() + item.body.len()).sum();
        group.sample_size(10).throughput(Throughput::Bytes(bytes as u64));
        let check =
            |analyzer: &mut Analyzer| assert_eq!(count_terms(analyzer, &items, language), terms);
        group.bench_function("cold", |bencher| bencher.iter(|| check(&mut Analyzer::new())));
        group.bench_function("warm", |bencher| bencher.iter(|| check(&mut warm)));
    }
}

/// Each shape at two sizes, ten times apart: the bytes per second should stay the same.
fn scaling(criterion: &mut Criterion) {
    let prose: String =
        common::news(200, Shape::ARTICLES).into_iter().map(|item| item.body).collect();
    let shapes =
        [("prose", &*prose), ("one-word", "z"), ("nested-markup", "<div>"), ("accents", "\u{301}")];
    let mut group = criterion.benchmark_group("scaling");
    let mut analyzer = Analyzer::paper();
    for (name, unit) in shapes {
        for characters in [100_000, 1_000_000] {
            let text: String = unit.chars().cycle().take(characters).collect();
            group.sample_size(10).throughput(Throughput::Bytes(text.len() as u64));
            group.bench_function(format!("{name}/{characters}"), |bencher| {
                bencher.iter(|| analyzer.analyze("", &text, None).unwrap());
            });
        }
    }
}

fn boilerplate(criterion: &mut Criterion) {
    let mut items = common::news(2_000, Shape::BRIEFS);
    for item in &mut items {
        item.title += &format!(" - {}", item.source);
        item.body += " Letters go to the harbour office, which opens at dawn.";
    }
    let documents = common::documents(&items, Analyzer::new());
    let strip_all = |documents: &mut Vec<Document>| {
        let mut boilerplate = Boilerplate::new();
        let stripped = documents.iter_mut().map(|document| boilerplate.strip(document));
        let clean = stripped.zip(&items).filter(|(cut, item)| cut.title(&item.title) != item.title);
        assert_eq!(clean.count(), items.len(), "a fast wrong answer is no result");
    };
    let mut group = criterion.benchmark_group("boilerplate");
    group.sample_size(10).throughput(Throughput::Elements(items.len() as u64));
    group.bench_function("briefs", |bencher| {
        bencher.iter_batched_ref(|| documents.clone(), strip_all, BatchSize::LargeInput);
    });
}

criterion_group!(benches, analysis, scaling, boilerplate);
criterion_main!(benches);
