//! Scores against worked values, and the paper's samples.

use newsclust::Clustering;
use newsclust::eval::{EvalError, Scores, paper_samples};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// One letter an item. A dot is an unclustered item.
fn grouped(labels: &str) -> Clustering {
    Clustering::from_labels(labels.chars().map(|label| (label != '.').then_some(label)))
}

fn scores(truth: &str, found: &str) -> Scores {
    Scores::of(&grouped(truth), &grouped(found)).unwrap()
}

#[track_caller]
fn assert_near(got: f64, expected: f64) {
    assert!((got - expected).abs() < 1e-9, "got {got}, expected {expected}");
}

#[test]
fn every_measure_matches_a_worked_example() {
    //      x  y  z
    // a    3  1  0
    // b    0  2  0
    // c    0  1  1
    let scores = scores("aaaabbcc", "xxxyyyyz");
    assert_near(scores.b3_precision, (9.0 / 3.0 + 6.0 / 4.0 + 1.0) / 8.0);
    assert_near(scores.b3_recall, (10.0 / 4.0 + 4.0 / 2.0 + 2.0 / 2.0) / 8.0);
    assert_near(scores.b3_f1, 11.0 / 16.0);

    // Of 28 pairs, 8 share an event, 9 share a cluster and 4 share both.
    assert_near(scores.pair_f1, 8.0 / 17.0);
    assert_near(scores.ari, (4.0 - 72.0 / 28.0) / (8.5 - 72.0 / 28.0));

    // The best matches are a-x, b-y and c-z.
    assert_near(scores.recall, (3.0 / 4.0 + 1.0 + 1.0 / 2.0) / 3.0);
    assert_near(scores.precision, (1.0 + 2.0 / 4.0 + 1.0) / 3.0);
    assert_near(scores.fallout, (2.0 / 6.0) / 3.0);

    // In bits: the events' entropy is 1.5, and the mutual information is 0.75.
    let clusters = 3.0 / 8.0 * (8.0_f64 / 3.0).log2() + 4.0 / 8.0 + 3.0 / 8.0;
    assert_near(scores.nmi, 0.75 / ((1.5 + clusters) / 2.0));
}

#[test]
fn the_same_grouping_is_perfect_even_without_pairs_or_entropy() {
    for (truth, found) in [("aabbc", "yyxxz"), ("a", "x"), ("aaa", "xxx"), ("abc", "...")] {
        let s = scores(truth, found);
        for score in [s.b3_f1, s.pair_f1, s.recall, s.precision, s.ari, s.nmi] {
            assert_near(score, 1.0);
        }
        assert_near(s.fallout, 0.0);
    }
}

#[test]
fn one_big_cluster_has_full_recall_and_tells_nothing() {
    let s = scores("aabb", "xxxx");
    assert_eq!([s.b3_recall, s.b3_precision, s.fallout, s.ari, s.nmi], [1.0, 0.5, 1.0, 0.0, 0.0]);
}

#[test]
fn worse_than_chance_has_a_negative_ari() {
    assert_near(scores("aabb", "xyxy").ari, -0.5);
}

#[test]
fn of_two_equally_good_matches_the_one_that_shares_more_is_taken() {
    // For a, both x and y have an F1 of 1/2.
    assert_near(scores("aaabbb", "xyyyyy").recall, (2.0 / 3.0 + 1.0) / 2.0);
}

#[test]
fn unclustered_items_are_each_alone() {
    assert_eq!(scores("aabb", "xx.."), scores("aabb", "xxyz"));
}

#[test]
fn an_item_in_several_clusters_counts_in_the_first() {
    let overlapping = Clustering::new(4, vec![vec![0, 1, 2], vec![1], vec![2, 3]]);
    assert_eq!(Scores::of(&grouped("aabb"), &overlapping), Ok(scores("aabb", "xxxy")));
}

#[test]
fn clusterings_of_different_items_or_none_are_refused() {
    let of = |truth, found| Scores::of(&grouped(truth), &grouped(found));
    assert_eq!(of("aab", "xx"), Err(EvalError::DifferentItems { item: 2 }));
    assert_eq!(of("", "x"), Err(EvalError::DifferentItems { item: 0 }));
    assert_eq!(of("", ""), Err(EvalError::Empty));

    let wild = Clustering::new(1, vec![vec![0, usize::MAX]]);
    assert_eq!(Scores::of(&grouped("aa"), &wild), Err(EvalError::DifferentItems { item: 1 }));
}

#[test]
fn the_mean_is_taken_measure_by_measure() {
    let mean = Scores::mean(&[scores("aabb", "xxxx"), scores("aabb", "xxyy")]).unwrap();
    assert_eq!([mean.recall, mean.precision, mean.fallout, mean.ari], [1.0, 0.75, 0.5, 0.5]);
    assert_eq!(Scores::mean(&[]), Err(EvalError::Empty));
}

/// Events of 1 to 10 reports, as many of each size, with their reports interleaved.
fn corpus(events: usize) -> (Vec<usize>, Clustering) {
    let round = |round| (0..events).filter(move |event| event % 10 >= round);
    let labels = Vec::from_iter((0..10).flat_map(round));
    let truth = Clustering::from_labels(labels.iter().map(Some));
    (labels, truth)
}

#[test]
fn samples_have_the_papers_shape_and_keep_their_labels_and_order() {
    let (labels, truth) = corpus(100);
    let samples = paper_samples(&truth, 1).unwrap();
    assert_eq!(samples.len(), 49);
    for sample in &samples {
        assert!(sample.items.is_sorted_by(|a, b| a < b));
        let own_labels = sample.items.iter().map(|&item| Some(labels[item]));
        assert_eq!(sample.truth, Clustering::from_labels(own_labels));

        let sizes = Vec::from_iter(sample.truth.clusters().iter().map(Vec::len));
        assert_eq!(sizes.len(), 40);
        assert_eq!((sizes.iter().min(), sizes.iter().max()), (Some(&4), Some(&5)));
    }
    assert_ne!(samples[0], samples[1]);
    assert_eq!(paper_samples(&truth, 1).unwrap(), samples);
    assert_ne!(paper_samples(&truth, 2).unwrap(), samples);
}

#[test]
fn too_few_large_events_cannot_be_sampled() {
    let error = paper_samples(&corpus(50).1, 1).unwrap_err();
    assert_eq!(error.to_string(), "a sample needs 40 events with at least 4 reports each, got 35");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn scores_match_their_definitions_item_by_item(
        items in prop::collection::vec((0..5_u8, 0..7_u8), 1..40),
    ) {
        let truth = Clustering::from_labels(items.iter().map(|item| Some(item.0)));
        let found = Clustering::from_labels(items.iter().map(|item| Some(item.1)));
        let scores = Scores::of(&truth, &found).unwrap();

        let all = items.len() as f64;
        let (mut precision, mut recall, mut shared_pairs, mut pairs) = (0.0, 0.0, 0.0, 0.0);
        for item in &items {
            let event = items.iter().filter(|other| other.0 == item.0).count() as f64;
            let cluster = items.iter().filter(|other| other.1 == item.1).count() as f64;
            let both = items.iter().filter(|&other| other == item).count() as f64;
            precision += both / cluster / all;
            recall += both / event / all;
            shared_pairs += 2.0 * (both - 1.0);
            pairs += event + cluster - 2.0;
        }
        assert_near(scores.b3_precision, precision);
        assert_near(scores.b3_recall, recall);
        assert_near(scores.pair_f1 * pairs, shared_pairs);

        let swapped = Scores::of(&found, &truth).unwrap();
        assert_near(scores.ari, swapped.ari);
        assert_near(scores.nmi, swapped.nmi);
    }
}
