//! The inverted index and its pruning, against a plain scan; and the settings.

use newsclust::incremental::{
    Adaptive, Evidence, FirstMatch, GroupEvidence, IncrementalClustererBuilder, JoinPolicy,
    MeanIdfFilter, SearchLimits,
};
use newsclust::index::{NewsWeighting, Weighting};
use newsclust::text::Analyzer;
use newsclust::vector::SparseVector;
use newsclust::{Clusterer, GlobalIndex, IncrementalClusterer, Language, Term, Timestamp};

use crate::{common, document, groups, place, synthetic};

/// Scores by one piece of evidence, so that `explain` shows it.
struct Shows {
    score: fn(&Evidence) -> f32,
    threshold: f32,
}

impl JoinPolicy for Shows {
    fn name(&self) -> String {
        "shows".into()
    }

    fn score(&self, evidence: &Evidence) -> f32 {
        (self.score)(evidence)
    }

    fn threshold(&self) -> f32 {
        self.threshold
    }

    fn merges(&self, _: &GroupEvidence) -> bool {
        false
    }

    fn splits(&self, _: &GroupEvidence) -> bool {
        false
    }
}

/// Joins the cluster of the nearest earlier document.
const NEAREST: Shows = Shows { score: |evidence| evidence.best_cosine, threshold: 0.1 };

fn shows(score: fn(&Evidence) -> f32) -> Shows {
    Shows { score, threshold: 0.25 }
}

#[test]
fn the_index_finds_what_a_scan_of_all_documents_finds() {
    let (_, documents) = synthetic(300);
    let unpruned = SearchLimits::pruned().postings(1_000_000);
    for search in [SearchLimits::exhaustive(), unpruned] {
        let builder = IncrementalClusterer::builder().join_policy(NEAREST).search_limits(search);
        let mut clusterer = builder.max_terms(usize::MAX).build().unwrap();
        let (mut index, mut earlier, mut joins) = (GlobalIndex::new(), Vec::new(), 0);
        for (position, document) in documents.iter().enumerate() {
            index.add(document);
            let vector = index.weigh(document, &NewsWeighting::default()).normalized();
            let cosines = earlier
                .iter()
                .map(|(_, cluster, other): &(_, _, SparseVector)| (vector.dot(other), *cluster));
            let nearest =
                cosines.filter(|&(cosine, _)| cosine > 0.1).max_by(|a, b| a.0.total_cmp(&b.0));
            let (id, cluster) = place(&mut clusterer, document);
            let score = clusterer.explain(id).unwrap().score;
            assert_eq!(score.map(|_| cluster), nearest.map(|(_, cluster)| cluster));
            if let Some((score, (cosine, _))) = score.zip(nearest) {
                assert!((score - cosine).abs() < 1e-5);
                joins += 1;
            }
            earlier.push((id, cluster, vector));
            // What is removed must leave the index too.
            if position % 5 == 4 {
                clusterer.remove(earlier.remove(position / 3).0).unwrap();
            }
        }
        assert!(joins > 100, "{joins}");
    }
}

/// Up to sixteen candidates are sifted with vector instructions, and more are sorted.
#[test]
fn sifting_finds_the_candidates_that_sorting_finds() {
    let (_, documents) = synthetic(600);
    let run = |candidates| {
        let builder = IncrementalClusterer::builder()
            .join_policy(shows(|evidence| evidence.best_cosine + evidence.background))
            .search_limits(SearchLimits::pruned().postings(4_096).candidates(candidates));
        let mut clusterer = builder.build().unwrap();
        Vec::from_iter(documents.iter().map(|document| {
            let (id, cluster) = place(&mut clusterer, document);
            (cluster, clusterer.explain(id).unwrap().score)
        }))
    };
    let sifted = run(16);
    assert_eq!(sifted, run(17));
    assert!(sifted.iter().filter(|(_, score)| score.is_some()).count() > 200);
}

/// Each of seven reports shares a rare word with the question, and a common one that newer reports
/// have pushed out of a pruned search's reach.
#[test]
fn in_a_dense_stream_candidates_are_measured_by_all_their_terms() {
    let mut analyzer = Analyzer::new();
    let mut analyze =
        |title: String| analyzer.analyze(&title, "", Some(Language::ENGLISH)).unwrap();
    let titles = (0..20_000).map(|n| format!("n{n}"));
    let titles = titles.chain((0..7).map(|n| format!("harbour rare{n}")));
    let titles = titles.chain((0..8).map(|n| format!("harbour a{n} b{n} c{n} d{n} e{n}")));
    let documents = Vec::from_iter(titles.map(&mut analyze));
    let question = analyze("harbour rare0 rare1 rare2 rare3 rare4 rare5 rare6".into());
    let background = |search| {
        let builder = IncrementalClusterer::builder().search_limits(search);
        let mut clusterer = builder.join_policy(shows(|it| -it.background)).build().unwrap();
        documents.iter().for_each(|document| _ = place(&mut clusterer, document));
        -clusterer.matches(&question)[0].score
    };
    let exact = background(SearchLimits::exhaustive());
    // Two shared terms are one fewer than chance gives, which costs 0.03.
    let pruned = background(SearchLimits::pruned().postings(64));
    assert!(exact > 0.3 && (pruned - (exact - 0.03)).abs() < 1e-4, "{pruned} against {exact}");
}

/// Twenty reports each share one rare word with the question. One shares six commoner ones, for a
/// lower cosine.
#[test]
fn in_a_dense_stream_many_shared_terms_outrank_one_heavy_one() {
    let mut analyzer = Analyzer::new();
    let mut analyze =
        |title: String| analyzer.analyze(&title, "", Some(Language::ENGLISH)).unwrap();
    let words = |stem: &str, count| String::from_iter((0..count).map(|n| format!("{stem}{n} ")));
    let filler = (0..20_000).map(|n| format!("n{n} usual{}", n % 200));
    let chance = (0..20).map(|n| format!("rare{n}"));
    let mut clusterer =
        IncrementalClusterer::builder().join_policy(shows(|it| -it.best_cosine)).build().unwrap();
    filler.chain(chance).for_each(|title| _ = place(&mut clusterer, &analyze(title)));
    let (_, wanted) = place(&mut clusterer, &analyze(words("usual", 6) + &words("own", 14)));
    let found = clusterer.matches(&analyze(words("rare", 20) + &words("usual", 6)));
    assert!(found[0].cluster == wanted && found[0].score > found[1].score, "{found:?}");
}

#[test]
fn in_a_crowd_surprise_counts_every_shared_term_but_the_most_telling() {
    let mut analyzer = Analyzer::new();
    let mut analyze = |title: &str| analyzer.analyze(title, "", Some(Language::ENGLISH)).unwrap();
    let builder = IncrementalClusterer::builder().search_limits(SearchLimits::exhaustive());
    let mut clusterer = builder.join_policy(shows(|it| -it.surprise)).build().unwrap();
    let (_, cluster) = place(&mut clusterer, &analyze("zeppelin harbour ferry"));
    let question = analyze("zeppelin harbour ferry strike");
    let mut surprise_after = |fillers: std::ops::Range<usize>| {
        for n in fillers {
            let word = if n < 3 { "harbour" } else { ["ferry", ""][usize::from(n >= 12)] };
            place(&mut clusterer, &analyze(&format!("n{n} {word}")));
        }
        -clusterer.matches(&question).iter().find(|it| it.cluster == cluster).unwrap().score
    };
    assert_eq!(surprise_after(0..999), 0.0);
    let plain = [4.0_f32, 10.0].map(|holders| (1.0 + 1_200.0 / (8.0 * holders)).ln());
    assert!((surprise_after(999..1_199) - plain[0] - plain[1]).abs() < 0.02);
}

#[test]
fn a_median_of_any_length_is_the_lower_middle_value() {
    let builder = IncrementalClusterer::builder().search_limits(SearchLimits::exhaustive());
    let mut clusterer = builder.join_policy(shows(|it| 1.0 + it.median_days)).build().unwrap();
    let mut earlier = Vec::new();
    for day in (0..24_i64).map(|n| n * n % 7) {
        let time = Timestamp::from_unix_seconds(1_800_000_000 + day * 86_400);
        let (id, _) = place(&mut clusterer, &document("Harbour closes", "").published(time));
        let mut gaps = Vec::from_iter(earlier.iter().map(|&other| day.abs_diff(other)));
        gaps.sort_unstable();
        let found = clusterer.explain(id).unwrap().score.map(|score| score.round() as u64 - 1);
        assert_eq!(found, gaps.get(gaps.len().saturating_sub(1) / 2).copied());
        earlier.push(day);
    }
}

#[test]
fn earlier_questions_do_not_change_an_answer() {
    let (_, documents) = synthetic(120);
    for builder in [IncrementalClusterer::builder(), IncrementalClustererBuilder::paper()] {
        let mut clusterer = builder.warm_up(0).build().unwrap();
        for (position, document) in documents.iter().enumerate() {
            let (id, cluster) = place(&mut clusterer, document);
            let answers = |it: &IncrementalClusterer| {
                (it.matches(&documents[position / 2]), it.related(cluster), it.explain(id))
            };
            // A clone starts with no scratch space.
            assert_eq!(answers(&clusterer), answers(&clusterer.clone()));
            if position % 3 == 2 {
                clusterer.remove(id).unwrap();
            }
        }
    }
}

#[test]
fn pruning_costs_little() {
    let (items, documents) = synthetic(800);
    let f1 = |search| {
        let clusterer = IncrementalClusterer::builder().search_limits(search).build().unwrap();
        common::b3_f1(&items, &clusterer.cluster(&documents).unwrap())
    };
    let (all, pruned) = (f1(SearchLimits::exhaustive()), f1(SearchLimits::pruned().postings(128)));
    assert!(all > 0.9 && pruned > all - 0.01, "{pruned} against {all}");
}

#[test]
fn memory_is_given_back_when_documents_go() {
    let (_, documents) = synthetic(200);
    let mut clusterer = IncrementalClusterer::builder()
        .search_limits(SearchLimits::pruned().postings(8))
        .build()
        .unwrap();
    let mut fill_and_empty = || {
        let ids =
            Vec::from_iter(documents.iter().map(|document| place(&mut clusterer, document).0));
        assert!(ids.into_iter().all(|id| clusterer.remove(id).is_ok()));
        assert_eq!(clusterer.matches(&documents[0]), []);
        clusterer.memory_bytes()
    };
    let sizes = [(); 6].map(|()| fill_and_empty());
    assert!(sizes[5] < sizes[1] * 11 / 10, "{sizes:?}");
}

#[test]
fn bad_settings_name_the_rule_and_the_value() {
    let builder = IncrementalClusterer::builder;
    let refused = |search| builder().search_limits(search).build().unwrap_err();
    let cases = [
        (
            builder().granularity(f32::NAN).build().unwrap_err(),
            "granularity must be in 0..=1, got NaN",
        ),
        (Adaptive::new(1.5).unwrap_err(), "granularity must be in 0..=1, got 1.5"),
        (FirstMatch::new(-0.1).unwrap_err(), "threshold must be in 0..=1, got -0.1"),
        (
            MeanIdfFilter::new(f32::INFINITY).unwrap_err(),
            "floor must be finite and at least 0, got inf",
        ),
        (builder().max_terms(0).build().unwrap_err(), "max_terms must be at least 1, got 0"),
        (refused(SearchLimits::pruned().postings(3)), "postings must be at least 4, got 3"),
        (refused(SearchLimits::pruned().candidates(0)), "candidates must be at least 1, got 0"),
        (refused(SearchLimits::pruned().members(0)), "members must be at least 1, got 0"),
    ];
    for (error, message) in cases {
        assert_eq!(error.to_string(), message);
    }
}

struct Constant(f32);

impl Weighting for Constant {
    fn name(&self) -> String {
        "constant".into()
    }

    fn tf(&self, _: &Term) -> f32 {
        self.0
    }

    fn idf(&self, _: u32, _: u32) -> f32 {
        1.0
    }
}

#[test]
fn a_weighting_that_gives_nonsense_loses_no_document() {
    let documents = vec![document("Harbour closes in storm", ""); 2];
    for weight in [f32::NAN, f32::INFINITY, -1.0, 0.0] {
        let clusterer =
            IncrementalClusterer::builder().weighting(Constant(weight)).build().unwrap();
        assert_eq!(groups(&clusterer, &documents), [[0], [1]]);
    }
}
