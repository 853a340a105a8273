//! How the default method groups.

use std::ops::Range;

use newsclust::Clusterer;
use newsclust::label::{
    LabelClusterer, LabelClustererBuilder, LabelTree, Passage, PhraseCounts, PhraseExtractor,
    PhraseScorer, Search, SearchResult,
};

use crate::{groups, mercury, result_on, sorted, summary, word};

fn label(results: &[SearchResult]) -> LabelTree {
    LabelClusterer::new().label("", results).unwrap()
}

fn ranges<const N: usize>(ranges: [Range<usize>; N]) -> Vec<Vec<usize>> {
    ranges.map(Vec::from_iter).to_vec()
}

#[test]
fn the_meanings_of_a_query_are_told_apart_and_named() {
    let labeler = LabelClusterer::builder().max_phrases(1).build().unwrap();
    let tree = labeler.label("mercury", &mercury()).unwrap();
    assert_eq!(
        summary(&tree.clusters),
        [("boat", vec![8, 9, 10, 11]), ("fish", vec![4, 5, 6, 7]), ("planet", vec![0, 1, 2, 3])]
    );
    assert_eq!(tree.unclustered, [12]);
}

#[test]
fn only_a_large_meaning_that_one_word_names_takes_further_phrases() {
    let label_of_planet = |results: &[SearchResult]| {
        let tree = LabelClusterer::new().label("mercury", results).unwrap();
        tree.clusters.into_iter().find(|cluster| sorted(cluster)[0] == 0).unwrap().label
    };
    let mut results = mercury();
    assert_eq!(label_of_planet(&results), "planet");
    results.extend(
        (0..4)
            .map(|serial| SearchResult::new(word(serial), &results[serial].snippet))
            .collect::<Vec<_>>(),
    );
    assert!(["planet, orbit, Sun", "planet, Sun, orbit"].contains(&&*label_of_planet(&results)));
}

#[test]
fn a_part_of_one_meaning_holds_only_results_that_its_label_describes() {
    // One subject in three parts, and results that have the subject's words but no part's.
    let mut results: Vec<_> = (0..60).map(|serial| result_on(0, serial / 20, serial)).collect();
    results.extend((60..66).map(|serial| result_on(0, 100 + serial, serial)));
    assert_eq!(groups(&label(&results).clusters), ranges([0..20, 20..40, 40..60]));
}

#[test]
fn a_result_on_two_subjects_is_in_both() {
    let mut results = mercury();
    results.push(SearchResult::new("", "A boat with engines, and toxic fish."));
    let tree = LabelClusterer::new().label("mercury", &results).unwrap();
    assert_eq!(groups(&tree.clusters), [&[0, 1, 2, 3][..], &[4, 5, 6, 7, 13], &[8, 9, 10, 11, 13]]);
}

#[test]
fn a_dominant_meaning_stays_whole_and_has_children() {
    let subject = |serial: usize| {
        [(0, 0), (0, 0), (0, 1), (0, 1), (0, 2), (0, 2), (1, 0), (1, 0), (2, 0), (3, 0)]
            [serial / 10]
    };
    let results: Vec<_> =
        (0..100).map(|serial| result_on(subject(serial).0, subject(serial).1, serial)).collect();
    let tree = label(&results);
    assert_eq!(groups(&tree.clusters), ranges([0..60, 60..80, 80..90, 90..100]));
    assert_eq!(groups(&tree.clusters[0].children), ranges([0..20, 20..40, 40..60]));

    let flat = LabelClusterer::builder().depth(1).max_clusters(2).build().unwrap();
    let tree = flat.label("", &results).unwrap();
    assert_eq!(groups(&tree.clusters), ranges([0..60, 60..80]));
    assert_eq!(tree.clusters[0].children, []);
}

#[test]
fn a_list_with_one_meaning_is_divided_into_its_parts() {
    let results: Vec<_> = (0..60).map(|serial| result_on(0, serial / 20, serial)).collect();
    assert_eq!(groups(&label(&results).clusters), ranges([0..20, 20..40, 40..60]));
}

#[test]
fn results_outside_the_sample_are_assigned() {
    let results: Vec<_> = (0..1_500).map(|serial| result_on(serial / 300, 0, serial)).collect();
    let expected = ranges([0..300, 300..600, 600..900, 900..1_200, 1_200..1_500]);
    assert_eq!(groups(&label(&results).clusters), expected);
}

#[test]
fn results_that_share_nothing_stay_unclustered() {
    let results: Vec<_> = (0..20).map(|serial| SearchResult::new(word(serial), "")).collect();
    assert_eq!(label(&results).unclustered, Vec::from_iter(0..20));
}

#[test]
fn the_clusterer_trait_gives_the_top_level() {
    let search = Search::new("mercury", mercury());
    let clustering = LabelClusterer::new().cluster(&search).unwrap();
    let mut clusters = clustering.clusters().to_vec();
    clusters.sort();
    assert_eq!(clusters, ranges([0..4, 4..8, 8..12]));
    assert_eq!(clustering.unclustered(), [12]);
}

/// Proposes the listed words, and ranges that make no sense.
#[derive(Clone, Copy)]
struct Listed(&'static [&'static str]);

impl PhraseExtractor for Listed {
    fn extract(&self, passage: &Passage<'_>, propose: &mut dyn FnMut(Range<usize>)) {
        let length = passage.words().len();
        [0..0, length..usize::MAX, Range { start: 3, end: 1 }].into_iter().for_each(&mut *propose);
        for (at, word) in passage.words().enumerate() {
            if self.0.contains(&word) {
                propose(at..at + 1);
            }
        }
    }
}

#[test]
fn labels_come_from_the_users_extractor() {
    let extractor = Listed(&["craters", "tuna", "propellers", "the", "Mercury"]);
    let labeler = LabelClusterer::builder().extractor(extractor).build().unwrap();
    let tree = labeler.label("mercury", &mercury()).unwrap();
    let labels: Vec<_> = summary(&tree.clusters).into_iter().map(|(label, _)| label).collect();
    assert_eq!(labels, ["craters", "propellers", "tuna"]);

    let labeler = LabelClustererBuilder::paper().extractor(extractor).build().unwrap();
    let tree = labeler.label("mercury", &mercury()).unwrap();
    assert_eq!(
        summary(&tree.clusters),
        [("craters", vec![1, 2]), ("propellers", vec![8, 9, 11]), ("tuna", vec![5, 6])]
    );
}

/// Likes only "tuna", and answers nonsense for the rest.
struct OnlyTuna;

impl PhraseScorer for OnlyTuna {
    fn score(&self, phrase: &PhraseCounts<'_>) -> f64 {
        let nonsense = [f64::NAN, f64::INFINITY, -1.0, 0.0][phrase.frequency % 4];
        if phrase.terms == [newsclust::TermId::of("tuna")] { 1.0 } else { nonsense }
    }
}

#[test]
fn labels_are_chosen_by_the_users_scorer() {
    let labeler = LabelClusterer::builder().scorer(OnlyTuna).build().unwrap();
    let tree = labeler.label("mercury", &mercury()).unwrap();
    assert_eq!(summary(&tree.clusters), [("tuna", vec![4, 5, 6, 7])]);
}

#[test]
fn results_tied_by_a_chance_word_leave_the_cluster() {
    let results = [
        ("Kestrel electric van", "A roomy van for couriers."),
        ("Kestrel Cargo review", "A van with a diesel motor."),
        ("Kestrel banjo review", "A banjo loved by buskers."),
        ("Kestrel Junior", "An electric banjo with a short neck."),
        ("Kestrel facts", "The small falcon hovers over fields."),
        ("Kestrels nest in town", "A small falcon on the church tower."),
        ("Kestrel chicks ringed", "A good summer for the small falcon."),
    ]
    .map(|(title, snippet)| SearchResult::new(title, snippet));
    let tree = LabelClusterer::new().label("kestrel", &results).unwrap();
    assert_eq!(crate::groups(&tree.clusters), [vec![0, 1], vec![2, 3], vec![4, 5, 6]]);
}
