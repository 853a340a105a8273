//! Each clusterer on analysed documents, with the quality of its answer printed beside its time.

mod common;

use common::{Item, Shape};
use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use newsclust::eval::Scores;
use newsclust::text::Analyzer;
use newsclust::{Clusterer, Document, IncrementalClusterer, KMeans};

const FEEDS: [(&str, usize, Shape); 3] = [
    ("headlines", 5_000, Shape::HEADLINES),
    ("briefs", 2_000, Shape::BRIEFS),
    ("articles", 500, Shape::ARTICLES),
];

/// Chance scores 0, and so does putting every article alone or all together.
const LEAST_ARI: f64 = 0.2;

fn clusterers(criterion: &mut Criterion) {
    for (name, count, shape) in FEEDS {
        let items = common::news(count, shape);
        let k = common::truth(&items).clusters().len();
        let feed = Feed { name, documents: common::documents(&items, Analyzer::new()), items };
        feed.measure(criterion, "incremental", IncrementalClusterer::new());
        feed.measure(criterion, "incremental-paper", IncrementalClusterer::paper());
        feed.measure(criterion, "kmeans", KMeans::new(k).unwrap());
        feed.measure(criterion, "kmeans-paper", KMeans::paper(k).unwrap());
    }
}

struct Feed {
    name: &'static str,
    items: Vec<Item>,
    documents: Vec<Document>,
}

impl Feed {
    fn measure(
        &self,
        criterion: &mut Criterion,
        name: &str,
        clusterer: impl Clusterer<Input = [Document]>,
    ) {
        let cluster = || clusterer.cluster(&self.documents).unwrap();
        let scores = Scores::of(&common::truth(&self.items), &cluster()).unwrap();
        println!("{name}/{}: B-cubed F1 {:.3}, ARI {:.3}", self.name, scores.b3_f1, scores.ari);
        assert!(scores.ari >= LEAST_ARI, "the clusters are little better than chance");

        criterion
            .benchmark_group(name)
            .sample_size(10)
            .sampling_mode(SamplingMode::Flat)
            .throughput(Throughput::Elements(self.items.len() as u64))
            .bench_function(self.name, |bencher| bencher.iter(cluster));
    }
}

criterion_group!(benches, clusterers);
criterion_main!(benches);
