//! K-Means against a plain version of itself, and at its edges.

#[path = "../benches/common/mod.rs"]
mod common;

use common::{Item, Shape};
use newsclust::index::{TfIdf, Weighting};
use newsclust::kmeans::{KMeansBuilder, KMeansError, Seeding};
use newsclust::text::Analyzer;
use newsclust::vector::SparseVector;
use newsclust::{Clusterer, Clustering, Document, GlobalIndex, KMeans, Term};

fn headlines(titles: &[&str]) -> Vec<Document> {
    let mut analyzer = Analyzer::new();
    titles.iter().map(|title| analyzer.analyze(title, "", None).unwrap()).collect()
}

fn news(count: usize, body_words: usize) -> (Vec<Item>, Vec<Document>) {
    let items = common::news(count, Shape { body_words, ..Shape::HEADLINES });
    let documents = common::documents(&items, Analyzer::new());
    (items, documents)
}

/// Every document against every centroid, in every pass. Gives the clusters and the passes made.
fn plain_kmeans(documents: &[Document], seeds: &[usize]) -> (Clustering, usize) {
    let index = GlobalIndex::from_iter(documents);
    let vectors = Vec::from_iter(documents.iter().map(|d| index.weigh(d, &TfIdf).normalized()));
    let mut centroids = Vec::from_iter(seeds.iter().map(|&seed| vectors[seed].clone()));
    let mut labels: Vec<Option<usize>> = vec![None; vectors.len()];
    let mut passes = 0;
    loop {
        passes += 1;
        let before = labels.clone();
        for (vector, label) in vectors.iter().zip(&mut labels) {
            let mut best = label.map_or(0.0, |own| vector.dot(&centroids[own]));
            for (cluster, cosine) in centroids.iter().map(|c| vector.dot(c)).enumerate() {
                if cosine > best {
                    (best, *label) = (cosine, Some(cluster));
                }
            }
        }
        if labels == before {
            break;
        }
        for (cluster, centroid) in centroids.iter_mut().enumerate() {
            let members = vectors.iter().zip(&labels).filter(|(_, l)| **l == Some(cluster));
            let entries = members.flat_map(|(vector, _)| vector.entries().iter().copied());
            *centroid = SparseVector::from_iter(entries).normalized();
        }
    }
    let size = |&cluster: &usize| labels.iter().filter(|&&label| label == Some(cluster)).count();
    let smallest = (0..seeds.len()).min_by_key(size);
    (Clustering::from_labels(labels.iter().map(|label| label.or(smallest))), passes)
}

#[test]
fn the_indexed_passes_give_what_the_plain_ones_do() {
    let mut most_passes = 0;
    for (count, body_words) in [(500, 0), (250, 40)] {
        let (_, documents) = news(count, body_words);
        for k in [1, 2, 7, 30, 90] {
            let seeds = Vec::from_iter((0..k).map(|seed| seed * count / k));
            let seeded = KMeansBuilder::paper(k).seeding(Seeding::Documents(seeds.clone()));
            let fit = seeded.build().unwrap().fit(&documents).unwrap();
            assert!(fit.converged);
            most_passes = most_passes.max(fit.passes);
            assert_eq!((fit.clustering, fit.passes), plain_kmeans(&documents, &seeds), "k = {k}");
        }
    }
    assert!(most_passes >= 5, "the later passes, which skip centroids, were hardly tested");
}

#[test]
fn a_large_k_is_exact_with_the_paper_preset_and_nearly_so_by_default() {
    let (_, documents) = news(900, 10);
    let seeds = Vec::from_iter((0..300).map(|seed| 3 * seed));
    let fit = |builder: KMeansBuilder| {
        let seeded = builder.weighting(TfIdf).seeding(Seeding::Documents(seeds.clone()));
        seeded.build().unwrap().fit(&documents).unwrap()
    };
    let (exact, short) = (fit(KMeansBuilder::paper(300)), fit(KMeans::builder(300)));
    assert_eq!(exact.clustering, plain_kmeans(&documents, &seeds).0);
    assert!(short.converged && short.mean_similarity > 0.995 * exact.mean_similarity);
}

#[test]
fn a_large_corpus_stops_sooner_by_default_and_loses_next_to_nothing() {
    let (_, documents) = news(6_000, 0);
    let fit = |builder: KMeansBuilder| {
        let seeded = builder.weighting(TfIdf).seeding(Seeding::Documents(Vec::from_iter(0..10)));
        seeded.build().unwrap().fit(&documents).unwrap()
    };
    let (exact, short) = (fit(KMeansBuilder::paper(10)), fit(KMeans::builder(10)));
    assert!(short.converged && short.passes < exact.passes, "{} passes", short.passes);
    assert!(short.mean_similarity > 0.99 * exact.mean_similarity);
}

#[test]
fn many_copies_of_one_document_do_not_use_up_a_large_k() {
    let (_, mut documents) = news(400, 10);
    documents.extend(vec![documents[0].clone(); 2_000]);
    assert_eq!(KMeans::new(300).unwrap().cluster(&documents).unwrap().clusters().len(), 300);
}

#[test]
fn plus_plus_finds_events_better_than_random_seeding() {
    let (items, documents) = news(400, 60);
    let k = common::truth(&items).clusters().len();
    let f1 = |seeding| {
        let kmeans = KMeans::builder(k).seeding(seeding).build().unwrap();
        common::b3_f1(&items, &kmeans.cluster(&documents).unwrap())
    };
    let (plus_plus, random) = (f1(Seeding::PlusPlus), f1(Seeding::Random));
    assert!(plus_plus > 0.9 && plus_plus > random + 0.05, "{plus_plus} against {random}");
}

#[test]
fn the_seed_alone_decides_the_result() {
    let (_, documents) = news(200, 0);
    for builder in [KMeans::builder(20), KMeansBuilder::paper(20)] {
        let fit = |seed| builder.clone().seed(seed).build().unwrap().fit(&documents).unwrap();
        assert_eq!(fit(1), fit(1));
        assert_ne!(fit(1).clustering, fit(2).clustering);
    }
}

#[test]
fn running_out_of_passes_is_reported_and_still_places_every_document() {
    let (_, documents) = news(200, 0);
    let fit = |passes| KMeans::builder(5).max_passes(passes).build().unwrap().fit(&documents);
    let (cut_short, whole) = (fit(1).unwrap(), fit(100).unwrap());
    assert_eq!((cut_short.passes, cut_short.converged, whole.converged), (1, false, true));
    assert_eq!(cut_short.clustering.clusters().concat().len(), 200);
    assert!(cut_short.mean_similarity < whole.mean_similarity);
}

#[test]
fn degenerate_corpora_are_split_sensibly() {
    let check = |titles: &[&str], k, expected: &[&[usize]]| {
        let found = KMeans::new(k).unwrap().cluster(&headlines(titles)).unwrap();
        assert_eq!(found.clusters(), expected, "{titles:?}");
    };
    check(&["ferry strike"], 1, &[&[0]]);
    check(&["ferry", "comet", "flood"], 1, &[&[0, 1, 2]]);
    check(&["ferry", "comet", "flood"], 3, &[&[0], &[1], &[2]]);
    check(&["ferry strike"; 3], 2, &[&[0, 1, 2]]);
    check(&["ferry", "comet", "ferry", "comet"], 3, &[&[0, 2], &[1, 3]]);
    check(&["", ""], 2, &[&[0, 1]]);
    check(&["ferry", "", "ferry", "comet"], 2, &[&[0, 2], &[1, 3]]);
}

#[test]
fn weights_that_are_not_numbers_are_ignored() {
    struct Broken(f32);
    impl Weighting for Broken {
        fn name(&self) -> String {
            "broken".into()
        }
        fn tf(&self, _: &Term) -> f32 {
            1.0
        }
        fn idf(&self, frequency: u32, _: u32) -> f32 {
            if frequency == 1 { self.0 } else { f32::MAX }
        }
    }
    let documents = headlines(&["ferry strike", "comet dawn", "ferry crews", "comet tail"]);
    for weight in [f32::NAN, f32::INFINITY, -1.0] {
        let kmeans = KMeans::builder(2).weighting(Broken(weight)).build().unwrap();
        assert_eq!(kmeans.cluster(&documents).unwrap().clusters(), [[0, 2], [1, 3]]);
    }
}

#[test]
fn bad_settings_name_the_rule_and_the_value() {
    let refusal = |builder: KMeansBuilder| builder.build().unwrap_err().to_string();
    assert_eq!(refusal(KMeans::builder(0)), "k must be at least 1, got 0");
    assert_eq!(refusal(KMeans::builder(1).max_passes(0)), "max_passes must be at least 1, got 0");
    assert_eq!(
        refusal(KMeans::builder(2).seeding(Seeding::Documents(vec![0]))),
        "seeding must be a list of k documents, got 1"
    );
}

#[test]
fn settings_that_do_not_fit_the_input_are_refused() {
    let documents = headlines(&["ferry", "comet"]);
    let error = KMeans::new(3).unwrap().cluster(&documents).unwrap_err();
    assert_eq!(error.to_string(), "k must be at most the number of documents, 2, got 3");
    assert_eq!(
        KMeans::paper(usize::MAX).unwrap().cluster(&[]),
        Err(KMeansError::TooFewDocuments { k: usize::MAX, documents: 0 })
    );
    let kmeans = KMeans::builder(1).seeding(Seeding::Documents(vec![2])).build().unwrap();
    assert_eq!(
        kmeans.cluster(&documents),
        Err(KMeansError::NoSuchDocument { position: 2, documents: 2 })
    );
}
