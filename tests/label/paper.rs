//! The steps of NeSReC, on lists small enough to work out by hand.

use newsclust::label::{LabelClusterer, LabelClustererBuilder, LabelTree, SearchResult};

use crate::{snippets, summary, word};

/// The texts, and then results that share no word, up to `total`.
fn padded(texts: &[&str], total: usize) -> Vec<SearchResult> {
    let padding = (texts.len()..total).map(|serial| SearchResult::new("", word(serial)));
    snippets(texts).into_iter().chain(padding).collect()
}

fn label(builder: LabelClustererBuilder, results: &[SearchResult]) -> LabelTree {
    builder.build().unwrap().label("", results).unwrap()
}

fn flat() -> LabelClustererBuilder {
    LabelClustererBuilder::paper().depth(1)
}

const TEA: [&str; 5] = ["jasmine tea", "jasmine tea", "jasmine", "tea", "tea, ox"];

#[test]
fn scores_labels_and_members_are_as_worked_out_by_hand() {
    let tree = label(flat(), &padded(&TEA, 10));
    // jasmine tea: 2 · ln²5 · (ln 2 + 1) = 8.7715. tea: 4 · ln²2.5 = 3.3584.
    // "jasmine" is 7/11 of "jasmine tea", so it is dropped and stands for the whole; "tea" is 3/11.
    assert_eq!(
        summary(&tree.clusters),
        [("jasmine tea", vec![0, 1, 2]), ("tea", vec![0, 1, 3, 4])]
    );
    assert!((tree.clusters[0].score - 8.7715).abs() < 1e-3);
    assert!((tree.clusters[1].score - 3.3584).abs() < 1e-3);
    let shares: Vec<_> = tree.clusters[0].members.iter().map(|member| member.score).collect();
    assert_eq!(shares, [1.0, 1.0, 7.0 / 11.0]);
    assert_eq!(tree.unclustered, [5, 6, 7, 8, 9]);
}

#[test]
fn beta_decides_what_part_stands_for_a_label() {
    let results = padded(&TEA, 10);
    assert_eq!(
        summary(&label(flat().beta(0.7), &results).clusters),
        [("jasmine", vec![0, 1, 2]), ("jasmine tea", vec![0, 1]), ("tea", vec![0, 1, 3, 4])]
    );
    assert_eq!(
        summary(&label(flat().beta(0.2), &results).clusters),
        [("jasmine tea", vec![0, 1, 2, 3, 4])]
    );
}

#[test]
fn exactly_half_of_a_label_is_not_enough() {
    let tree = label(flat(), &padded(&["lemon tart", "lemon tart", "lemon"], 10));
    assert_eq!(
        summary(&tree.clusters),
        [("lemon", vec![0, 1, 2]), ("lemon tart", vec![0, 1]), ("tart", vec![0, 1])]
    );
}

#[test]
fn the_querys_part_of_a_label_brings_in_no_results() {
    let results = padded(&["jasmine tea", "jasmine tea", "jasmine", "jasmine"], 10);
    let tree = flat().build().unwrap().label("jasmine", &results).unwrap();
    assert_eq!(summary(&tree.clusters), [("jasmine tea", vec![0, 1]), ("tea", vec![0, 1])]);
}

#[test]
fn only_the_k_best_become_labels() {
    // Of 20 results, DF 3 scores 10.80, DF 2 scores 10.60 and DF 6 scores 8.70.
    let texts = [&["plum"; 3][..], &["pear"; 2], &["fig"; 6]].concat();
    let tree = label(flat().max_clusters(2), &padded(&texts, 20));
    let labels: Vec<_> = tree.clusters.iter().map(|cluster| cluster.label.as_str()).collect();
    assert_eq!(labels, ["plum", "pear"]);
}

#[test]
fn stop_words_and_two_letters_are_no_candidates_and_nothing_is_stemmed() {
    let results = padded(&["the, UK", "the, UK", "engine", "engines"], 10);
    assert_eq!(LabelClusterer::paper().label("", &results).unwrap().clusters, []);
}

#[test]
fn a_cluster_is_divided_only_above_a_twentieth_of_the_results() {
    let texts = ["plum, jam", "plum, jam", "plum, wine", "plum, wine", "plum"];
    let children = |total| {
        let tree = LabelClusterer::paper().label("", &padded(&texts, total)).unwrap();
        tree.clusters.into_iter().find(|cluster| cluster.label == "plum").unwrap().children
    };
    assert_eq!(children(100), []);
    let divided = children(99);
    assert_eq!(summary(&divided), [("jam", vec![0, 1]), ("wine", vec![2, 3])]);
    // Inside the cluster |R| is 5: 2 · ln²2.5.
    assert!((divided[0].score - 1.6792).abs() < 1e-3);
}

#[test]
fn the_tree_has_two_levels_and_a_third_halves_the_threshold() {
    let texts = [&["plum, jam, jar"; 2][..], &["plum, jam"], &["plum"; 7]].concat();
    let grandchildren = |builder: LabelClustererBuilder, total| {
        let tree = label(builder, &padded(&texts, total));
        let plum = tree.clusters.iter().find(|cluster| cluster.label == "plum").unwrap();
        plum.children.iter().find(|child| child.label == "jam").unwrap().children.len()
    };
    assert_eq!(grandchildren(LabelClustererBuilder::paper(), 119), 0);
    assert_eq!(grandchildren(LabelClustererBuilder::paper().depth(3), 119), 1);
    assert_eq!(grandchildren(LabelClustererBuilder::paper().depth(3), 120), 0);
}
