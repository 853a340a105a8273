//! What holds for any input: degenerate lists, order, limits and settings.

use newsclust::label::{LabelCluster, LabelClusterer, LabelError, LabelTree, Search, SearchResult};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{groups, mercury, presets, result_on, snippets, sorted, summary};

#[test]
fn too_little_to_group_is_left_unclustered() {
    let lists =
        [vec![], mercury()[..1].to_vec(), snippets(&["", "", ""]), snippets(&["?", "the", "<p>"])];
    for labeler in presets() {
        for results in &lists {
            let tree = labeler.label("mercury", results).unwrap();
            assert_eq!(tree.clusters, []);
            assert_eq!(tree.unclustered, Vec::from_iter(0..results.len()));
        }
    }
}

#[test]
fn identical_results_make_one_cluster() {
    for count in [2, 50] {
        let results = vec![SearchResult::new("Mercury poisoning", "It is in the fish."); count];
        let tree = LabelClusterer::new().label("mercury", &results).unwrap();
        assert_eq!(groups(&tree.clusters), [Vec::from_iter(0..count)]);
        assert!(tree.clusters[0].label.starts_with("Mercury poisoning"));
        // The paper scores a phrase that every result has as zero.
        assert_eq!(LabelClusterer::paper().label("mercury", &results).unwrap().clusters, []);
    }
}

#[test]
fn titles_alone_are_enough() {
    let titles = ["Copper price", "The price of copper", "Tennis final", "A final in tennis"];
    let results = titles.map(|title| SearchResult::new(title, ""));
    let tree = LabelClusterer::new().label("", &results).unwrap();
    assert_eq!(groups(&tree.clusters), [[0, 1], [2, 3]]);
}

#[test]
fn only_the_start_of_a_long_text_is_read_and_markup_is_not_counted() {
    let markup = format!("<style>{}</style>", "p {} ".repeat(500));
    let text = |start| format!("{markup}<p>{start}, {} walrus", "é, ".repeat(1 << 20));
    let results = ["violin, bow", "violin, case", "glacier, melt", "glacier, hut"]
        .map(|start| SearchResult::new("", text(start)));
    let tree = LabelClusterer::new().label(&text(""), &results).unwrap();
    assert_eq!(summary(&tree.clusters), [("glacier", vec![2, 3]), ("violin", vec![0, 1])]);
}

#[test]
fn one_result_past_the_limit_is_refused() {
    let limit = LabelClusterer::MAX_RESULTS;
    let results = vec![SearchResult::default(); limit + 1];
    let labeler = LabelClusterer::new();
    let error = labeler.label("", &results).unwrap_err();
    assert_eq!(error, LabelError::TooManyResults { limit, got: limit + 1 });
    assert_eq!(error.to_string(), "a search may have at most 100000 results, got 100001");
    assert_eq!(labeler.label("", &results[1..]).unwrap().unclustered.len(), limit);
}

#[test]
fn a_bad_setting_is_named() {
    let builder = LabelClusterer::builder;
    let cases = [
        (builder().max_clusters(0), "max_clusters must be in 1..=100, got 0"),
        (builder().max_clusters(101), "max_clusters must be in 1..=100, got 101"),
        (builder().max_phrases(0), "max_phrases must be in 1..=4, got 0"),
        (builder().depth(0), "depth must be in 1..=3, got 0"),
        (builder().depth(4), "depth must be in 1..=3, got 4"),
        (builder().beta(f32::NAN), "beta must be in 0..=1, got NaN"),
    ];
    for (builder, message) in cases {
        assert_eq!(builder.build().unwrap_err().to_string(), message);
    }
}

#[test]
fn searches_and_trees_serialise() {
    let search: Search = serde_json::from_str(r#"{"results": [{"title": "Tide"}]}"#).unwrap();
    assert_eq!(search.results, [SearchResult::new("Tide", "")]);
    let tree = LabelClusterer::new().label("mercury", &mercury()).unwrap();
    let json = serde_json::to_string(&tree).unwrap();
    assert_eq!(serde_json::from_str::<LabelTree>(&json).unwrap(), tree);
}

#[test]
fn threads_and_warm_caches_change_nothing() {
    let cold = LabelClusterer::new().label("mercury", &mercury());
    let labeler = LabelClusterer::new();
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| {
                (0..3).for_each(|_| assert_eq!(labeler.label("mercury", &mercury()), cold))
            });
        }
    });
}

#[test]
fn order_does_not_change_the_sample_of_a_long_list() {
    let results: Vec<_> =
        (0..700).map(|serial| result_on(serial % 90, serial % 4, serial)).collect();
    assert_order_is_irrelevant(
        &LabelClusterer::new(),
        "",
        &results,
        &Vec::from_iter((0..700).rev()),
    );
}

/// Labels, ranks, scores and members must all be the same when the results come in `order`.
fn assert_order_is_irrelevant(
    labeler: &LabelClusterer,
    query: &str,
    results: &[SearchResult],
    order: &[usize],
) {
    fn renumber(clusters: &mut [LabelCluster], original: &dyn Fn(usize) -> usize) {
        for cluster in clusters {
            cluster.members.iter_mut().for_each(|member| member.result = original(member.result));
            cluster.members.sort_by_key(|member| member.result);
            renumber(&mut cluster.children, original);
        }
    }
    let shuffled: Vec<_> = order.iter().map(|&at| results[at].clone()).collect();
    let mut expected = labeler.label(query, results).unwrap().clusters;
    let mut found = labeler.label(query, &shuffled).unwrap().clusters;
    renumber(&mut expected, &|at| at);
    renumber(&mut found, &|at| order[at]);
    assert_eq!(found, expected);
}

fn assert_well_formed(clusters: &[LabelCluster], parent: Option<&LabelCluster>) {
    assert!(clusters.is_sorted_by(|a, b| a.score >= b.score));
    for (at, cluster) in clusters.iter().enumerate() {
        let is_repeat = |other: &LabelCluster| other.label.eq_ignore_ascii_case(&cluster.label);
        assert!(!clusters[..at].iter().chain(parent).any(is_repeat), "{}", cluster.label);
        assert!((1..=5).contains(&cluster.label.split(' ').filter(|word| *word != "&").count()));
        assert!(!cluster.label.eq_ignore_ascii_case("mercury") && !cluster.label.contains('\n'));
        assert!(cluster.score > 0.0 && cluster.score.is_finite());
        assert!(cluster.members.is_sorted_by(|a, b| a.score >= b.score));
        assert!(cluster.members.iter().all(|member| member.score > 0.0 && member.score <= 1.0));
        let results = sorted(cluster);
        assert!(results.len() > 1 && results.is_sorted_by(|a, b| a < b));
        assert!(
            parent
                .is_none_or(|parent| results.iter().all(|result| sorted(parent).contains(result)))
        );
        assert_well_formed(&cluster.children, Some(cluster));
    }
}

/// Lists with many ties and copies, in several scripts, with punctuation in odd places.
fn messy_results() -> impl Strategy<Value = Vec<SearchResult>> {
    let words = "mercury Mercury planet Planet's planets fish tuna boat Bank England of the de By \
                 St. UPDATE 2 home sign in shooting 東京 大学 ภาษาไทย İstanbul ﬃ & - | <b> &amp; X";
    let piece = (prop::sample::select(Vec::from_iter(words.split(' '))), "( | | | |, |-|: |\\PC)");
    let text = prop::collection::vec(piece, 0..7)
        .prop_map(|pieces| pieces.iter().flat_map(|(word, gap)| [*word, gap]).collect::<String>());
    let url = prop::sample::select(&["", "http://boat.example/", "//é..", "tuna.co.uk"][..]);
    let result = (text.clone(), text, url, 1..3usize).prop_map(|(title, snippet, url, copies)| {
        vec![SearchResult::new(title, snippet).url(url); copies]
    });
    prop::collection::vec(result, 0..60).prop_map(|results| results.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_list_gives_a_well_formed_tree_in_any_order(
        (results, order) in messy_results().prop_flat_map(|results| {
            let order = Just(Vec::from_iter(0..results.len())).prop_shuffle();
            (Just(results), order)
        })
    ) {
        for labeler in presets() {
            assert_well_formed(&labeler.label("mercury", &results).unwrap().clusters, None);
            assert_order_is_irrelevant(&labeler, "mercury", &results, &order);
        }
    }
}
