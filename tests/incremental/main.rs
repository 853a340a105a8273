//! `IncrementalClusterer`, through its public API.

#[path = "../../benches/common/mod.rs"]
mod common;
mod decisions;
mod edits;
mod embeddings;
mod languages;
mod model;
mod own_parts;
mod paper;
mod search;
mod splits;

use newsclust::incremental::{ClusterId, DocumentId};
use newsclust::text::Analyzer;
use newsclust::{Clusterer, Document, IncrementalClusterer};

fn document(title: &str, body: &str) -> Document {
    Analyzer::new().analyze(title, body, None).unwrap()
}

fn groups(clusterer: &IncrementalClusterer, documents: &[Document]) -> Vec<Vec<usize>> {
    clusterer.cluster(documents).unwrap().clusters().to_vec()
}

/// Inserts a document, and says where it ended up.
fn place(clusterer: &mut IncrementalClusterer, document: &Document) -> (DocumentId, ClusterId) {
    let id = clusterer.insert(document).unwrap().document;
    (id, clusterer.cluster_of(id).unwrap())
}

/// Synthetic news, and the documents made from it.
fn synthetic(count: usize) -> (Vec<common::Item>, Vec<Document>) {
    let items = common::news(count, common::Shape { body_words: 40, per_day: 2_000 });
    let documents = common::documents(&items, Analyzer::new());
    (items, documents)
}
