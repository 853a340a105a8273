//! The global index, weightings and sparse vectors.

use newsclust::index::{NewsWeighting, TfIdf, Weighting};
use newsclust::text::Analyzer;
use newsclust::vector::SparseVector;
use newsclust::{Clustering, Document, GlobalIndex, TermId};

fn documents<const N: usize>(bodies: [&str; N]) -> [Document; N] {
    let mut analyzer = Analyzer::new();
    bodies.map(|body| analyzer.analyze("", body, None).unwrap())
}

fn vector(entries: &[(&str, f32)]) -> SparseVector {
    entries.iter().map(|&(stem, weight)| (TermId::of(stem), weight)).collect()
}

#[test]
fn counts_documents_not_occurrences() {
    let index = GlobalIndex::from_iter(&documents(["port port storm", "port", "wheat"]));
    let frequencies =
        ["port", "storm", "unseen"].map(|stem| index.document_frequency(TermId::of(stem)));
    assert_eq!((index.document_count(), index.term_count(), frequencies), (3, 3, [2, 1, 0]));
}

#[test]
fn remove_takes_back_add_and_never_goes_below_zero() {
    let [a, b] = documents(["port storm", "port wheat"]);
    let mut index = GlobalIndex::from_iter([&a, &b]);
    index.remove(&b);
    assert_eq!(index, GlobalIndex::from_iter([&a]));
    [&a, &a, &b].into_iter().for_each(|document| index.remove(document));
    assert_eq!(index, GlobalIndex::new());
}

#[test]
fn merged_halves_equal_the_whole_and_serialise_alike() {
    let all = documents(["port storm", "port wheat", "wheat bread", "storm port"]);
    let (whole, mut merged) = (GlobalIndex::from_iter(&all), GlobalIndex::from_iter(&all[2..]));
    merged.merge(&GlobalIndex::from_iter(&all[..2]));
    let json = serde_json::to_string(&merged).unwrap();
    assert_eq!(json, serde_json::to_string(&whole).unwrap());
    assert_eq!(serde_json::from_str::<GlobalIndex>(&json).unwrap(), whole);
}

#[test]
fn halving_forgets_only_terms_seen_once() {
    let mut index = GlobalIndex::from_iter(&documents(["port storm", "port", "port", "port"]));
    index.halve();
    assert_eq!(index, GlobalIndex::from_iter(&documents(["port", "port"])));
}

#[test]
fn weights_follow_the_index_as_it_grows() {
    let [a, b, c] = documents(["port port storm", "port", "wheat"]);
    let mut index = GlobalIndex::from_iter([&a, &b]);
    assert_eq!(index.weigh(&a, &TfIdf), vector(&[("port", 0.0), ("storm", 2_f32.ln())]));
    index.add(&c);
    assert!((index.weigh(&a, &TfIdf).get(TermId::of("port")) - 2.0 * 1.5_f32.ln()).abs() < 1e-6);
}

#[test]
fn the_default_idf_agrees_with_an_exact_logarithm() {
    let weighting = NewsWeighting::default();
    for frequency in (0..4_000_000).step_by(997) {
        let (found, frequency) = (weighting.idf(frequency, 4_000_000), f64::from(frequency));
        let idf = (4_000_014.6 / (frequency + 0.5)).ln();
        let square = idf * (7.0 + (idf.min(7.0) - 7.0) * frequency / (frequency + 100.0));
        let factor = (1.0 + 3.5 / 4e6 * idf * idf) * if frequency > 1.0 { 1.0 } else { 0.75 };
        let square = square * factor * factor;
        assert!((f64::from(found).powi(2) - square).abs() < 1e-3, "{frequency}: {found}");
    }
}

#[test]
fn the_default_weighting_puts_title_before_lead_before_the_rest() {
    let body = format!("tolvik, {} marnik", "filler, ".repeat(150));
    let document = Analyzer::new().analyze("zendik", &body, None).unwrap();
    let weights = GlobalIndex::new().weigh(&document, &NewsWeighting::default());
    let [title, lead, rest] =
        ["zendik", "tolvik", "marnik"].map(|stem| weights.get(TermId::of(stem)));
    assert!(title > lead && lead > rest && rest > 0.0, "{title} {lead} {rest}");
}

#[test]
fn a_word_that_writers_often_replace_weighs_less_than_one_that_they_keep() {
    let document = Analyzer::new().analyze("tariff slams", "", None).unwrap();
    let weights = GlobalIndex::new().weigh(&document, &NewsWeighting::default());
    assert!(weights.get(TermId::of("tariff")) > 1.3 * weights.get(TermId::of("slam")));
}

#[test]
fn vector_arithmetic() {
    let a = vector(&[("x", 1.0), ("y", 4.0), ("x", 2.0)]);
    let b = vector(&[("y", 12.0), ("z", 5.0)]);
    assert_eq!((a.norm(), a.dot(&b), a.cosine(&b)), (5.0, 48.0, 48.0 / 65.0));
    assert_eq!(a.clone().normalized(), vector(&[("x", 0.6), ("y", 0.8)]));
    assert_eq!(a.cosine(&SparseVector::default().normalized()), 0.0);
}

#[test]
fn a_clustering_allows_overlap_and_leftovers() {
    let clustering = Clustering::new(5, vec![vec![2, 0, 2], vec![], vec![2, 3]]);
    assert_eq!(clustering.clusters(), [vec![0, 2], vec![2, 3]]);
    assert_eq!(clustering.unclustered(), [1, 4]);
    let labelled = Clustering::from_labels([Some('b'), None, Some('a'), Some('b')]);
    assert_eq!(labelled, Clustering::new(4, vec![vec![0, 3], vec![2]]));
}
