//! `LabelClusterer`, through its public API. The samples are model-written.

mod cases;
mod default;
mod extractor;
mod grammar;
mod inputs;
mod keywords;
mod paper;
mod scores;
mod wording;

use newsclust::label::{LabelCluster, LabelClusterer, SearchResult};

fn presets() -> [LabelClusterer; 2] {
    [LabelClusterer::new(), LabelClusterer::paper()]
}

/// Results that have only a snippet.
fn snippets(texts: &[&str]) -> Vec<SearchResult> {
    texts.iter().map(|&text| SearchResult::new("", text)).collect()
}

/// Each cluster's label and its results in ascending order, sorted by label.
fn summary(clusters: &[LabelCluster]) -> Vec<(&str, Vec<usize>)> {
    let mut summary: Vec<_> =
        clusters.iter().map(|cluster| (cluster.label.as_str(), sorted(cluster))).collect();
    summary.sort();
    summary
}

fn sorted(cluster: &LabelCluster) -> Vec<usize> {
    let mut results: Vec<_> = cluster.results().collect();
    results.sort_unstable();
    results
}

/// The results of each cluster, without labels or ranks.
fn groups(clusters: &[LabelCluster]) -> Vec<Vec<usize>> {
    let mut groups: Vec<_> = clusters.iter().map(sorted).collect();
    groups.sort();
    groups
}

/// Three meanings of "mercury", four results each, and one result about something else.
fn mercury() -> Vec<SearchResult> {
    [
        ("Mercury, the smallest planet", "The planet has the shortest orbit around the Sun."),
        (
            "A probe reaches Mercury",
            "The probe is in orbit and will map the craters of the planet.",
        ),
        ("Ice on Mercury", "Craters at the poles of the planet never face the Sun."),
        ("When to spot Mercury", "Its orbit keeps the planet close to the Sun at dusk."),
        ("Mercury poisoning", "Symptoms of exposure, and which fish are toxic."),
        ("Is tuna safe?", "Some fish hold toxic levels of mercury."),
        ("Mercury in pregnancy", "Doctors on exposure through fish such as tuna."),
        ("Limits on mercury exposure", "Toxic waste builds up in lakes and in fish."),
        ("Mercury outboards", "Engines for a boat of any size, with propellers to match."),
        ("Mercury dealer", "Outboards and propellers fitted to your boat."),
        ("Winter care for Mercury engines", "Drain outboards before the boat is stored."),
        ("Mercury racing propellers", "More speed from the engines of a light boat."),
        ("The Mercury", "A parish bulletin."),
    ]
    .map(|(title, snippet)| SearchResult::new(title, snippet))
    .to_vec()
}

/// A made-up word that no stemmer or word list touches.
fn word(number: usize) -> String {
    let syllable = |place: u32| {
        ["ba", "do", "fu", "ki", "mo", "pa", "ru", "zo"][number / 8usize.pow(place) % 8]
    };
    (0..6).map(syllable).chain(["k"]).collect()
}

/// A result on a subject: four of its eight words, two of its part's three, and one of its own.
fn result_on(subject: usize, part: usize, serial: usize) -> SearchResult {
    let mixed = serial.wrapping_mul(2_654_435_761) >> 7;
    let shared =
        [0, 1 + mixed % 2, 3 + mixed / 2 % 2, 5 + mixed / 4 % 3].map(|at| 100 * subject + at);
    let of_part = [0, 1 + mixed / 12 % 2].map(|at| 100 * subject + 10 * (part + 1) + at);
    let words: Vec<_> =
        shared.into_iter().chain(of_part).chain([10_000 + serial]).map(word).collect();
    SearchResult::new("", words.join(", "))
}
