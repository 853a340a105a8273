//! The global index: counting, merging and weighing.

mod common;

use std::hint::black_box;

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use newsclust::GlobalIndex;
use newsclust::index::NewsWeighting;
use newsclust::text::Analyzer;

const DOCUMENTS: usize = 5_000;

fn index(criterion: &mut Criterion) {
    let items = common::news(DOCUMENTS, common::Shape::BRIEFS);
    let documents = common::documents(&items, Analyzer::new());
    let full = GlobalIndex::from_iter(&documents);
    assert_eq!(full.document_count() as usize, DOCUMENTS);

    let mut group = criterion.benchmark_group("index");
    group.throughput(Throughput::Elements(DOCUMENTS as u64));
    group.bench_function("add", |bencher| bencher.iter(|| GlobalIndex::from_iter(&documents)));
    group.bench_function("remove", |bencher| {
        let empty = |index: &mut GlobalIndex| {
            documents.iter().for_each(|document| index.remove(document));
            assert_eq!(index.term_count(), 0);
        };
        bencher.iter_batched_ref(|| full.clone(), empty, BatchSize::LargeInput);
    });
    group.bench_function("merge", |bencher| {
        bencher.iter_batched_ref(
            || full.clone(),
            |index| index.merge(&full),
            BatchSize::LargeInput,
        );
    });
    group.bench_function("weigh", |bencher| {
        let weighting = NewsWeighting::default();
        bencher.iter(|| {
            documents.iter().for_each(|document| drop(black_box(full.weigh(document, &weighting))))
        });
    });
    group.finish();
}

criterion_group!(benches, index);
criterion_main!(benches);
