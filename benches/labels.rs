//! Labelling short and long result lists with both presets, and finding a story's keywords.

mod common;

use std::hint::black_box;

use common::{Item, Shape};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use newsclust::Clusterer;
use newsclust::label::{LabelClusterer, Search, SearchResult};

/// With the title this makes 30 words, about the size of a web search's result.
const SNIPPETS: Shape = Shape { body_words: 20, ..Shape::HEADLINES };

/// How many meanings a query has.
const MEANINGS: usize = 8;

/// Reports of a few events, as a search would find them.
fn found(count: usize) -> Vec<Item> {
    let news = common::news(20_000, SNIPPETS);
    let mut events = common::truth(&news).clusters().to_vec();
    events.sort_by_key(|reports| std::cmp::Reverse(reports.len()));
    // A long list needs more events than that, since no event has so many reports.
    let reports = events.iter().flat_map(|reports| reports.iter().take(count.div_ceil(MEANINGS)));
    reports.take(count).map(|&report| news[report].clone()).collect()
}

fn search(items: &[Item]) -> Search {
    let result = |item: &Item| {
        SearchResult::new(&item.title, &item.body)
            .url(format!("https://{}/{}", item.source, item.id))
    };
    Search::new("news", items.iter().map(result).collect())
}

fn labels(criterion: &mut Criterion) {
    let presets: [(_, fn() -> LabelClusterer); 2] =
        [("default", LabelClusterer::new), ("paper", LabelClusterer::paper)];
    for count in [100, 1_000, 10_000] {
        let items = found(count);
        let search = search(&items);
        let mut group = criterion.benchmark_group(format!("labels/{count}"));
        group.throughput(Throughput::Elements(count as u64)).sample_size(20);
        for (name, preset) in presets {
            let labeler = preset();
            let clustering = labeler.cluster(&search).unwrap();
            let (clusters, f1) = (clustering.clusters().len(), common::b3_f1(&items, &clustering));
            println!("{name}/{count}: {clusters} clusters, B-cubed F1 {f1:.3}");
            assert!(clusters > 1, "the results were not divided");

            let label =
                |labeler: &LabelClusterer| labeler.label(&search.query, black_box(&search.results));
            group.bench_function(name, |bencher| bencher.iter(|| label(&labeler)));
            group.bench_function(format!("{name}-cold"), |bencher| {
                bencher.iter(|| label(&preset()))
            });
        }
    }
}

fn keywords(criterion: &mut Criterion) {
    let items = found(100);
    let titles: Vec<_> = items.iter().take(10).map(|item| item.title.as_str()).collect();
    let labeler = LabelClusterer::new();
    assert_eq!(labeler.keywords(&titles, None, 5).len(), 5);
    criterion.bench_function("keywords/10", |bencher| {
        bencher.iter(|| labeler.keywords(black_box(&titles), None, 5));
    });
}

criterion_group!(benches, labels, keywords);
criterion_main!(benches);
