//! What holds for the API as a whole.

use std::error::Error;
use std::fmt::Debug;

use newsclust::label::{Search, SearchResult};
use newsclust::tracker::{MAX_FIELD_BYTES, Prepared};
use newsclust::{
    Article, Clusterer, Clustering, ConfigError, Document, GlobalIndex, IncrementalClusterer,
    KMeans, LabelClusterer, StoryTracker, eval, incremental, kmeans, label, storyline, text,
    tracker, vector,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json, to_value};

const TITLES: [&str; 4] = [
    "Skarvik ferry runs aground in fog",
    "Central bank holds interest rates",
    "Skarvik ferry aground, passengers safe",
    "Interest rates held by central bank",
];

/// Fails to compile unless each type has the bounds.
macro_rules! assert_bounds {
    ($bounds:ident: $($type:ty),+ $(,)?) => { $(const _: fn() = $bounds::<$type>;)+ };
}

fn shareable<T: Clone + Debug + Send + Sync + 'static>() {}
fn data<T: Clone + Debug + PartialEq + Send + Sync + Serialize + DeserializeOwned>() {}
fn error<T: Clone + PartialEq + Error + Send + Sync + 'static>() {}

assert_bounds! { shareable:
    StoryTracker, tracker::StoryTrackerBuilder, tracker::Preparer,
    IncrementalClusterer, incremental::IncrementalClustererBuilder,
    incremental::FreezeLimits, incremental::FreezeLimitsBuilder, incremental::SearchLimits,
    KMeans, kmeans::KMeansBuilder, LabelClusterer, label::LabelClustererBuilder,
    text::Analyzer, text::AnalyzerBuilder, storyline::StorylineLinker, storyline::MemoryLimits,
}

assert_bounds! { data:
    Article, Prepared, tracker::Update, tracker::Change, tracker::Story, tracker::StoryMatch,
    tracker::StoryExplanation, tracker::Topic, tracker::Calibration,
    tracker::Episode, tracker::Storyline, tracker::Gain, tracker::SimilarStory,
    storyline::Signature, storyline::Event,
    Document, Clustering, GlobalIndex, vector::SparseVector, text::Boilerplate,
    incremental::Event, incremental::Explanation, incremental::Evidence, incremental::GroupEvidence,
    kmeans::Fit, Search, label::LabelTree, eval::Scores, eval::Sample,
}

assert_bounds! { error:
    ConfigError, text::TextError, incremental::EmbeddingError, incremental::InsertError,
    incremental::NotLiveError,
    kmeans::KMeansError, label::LabelError, eval::EvalError, storyline::LinkError,
    tracker::AddError, tracker::EditError, tracker::SnapshotError, tracker::CalibrateError,
}

fn refusal<T: DeserializeOwned + Debug>(value: Value) -> String {
    from_value::<T>(value).unwrap_err().to_string()
}

#[test]
fn the_three_clusterers_can_be_treated_alike() {
    fn groups<C: Clusterer>(clusterer: C, input: &C::Input) -> Vec<Vec<usize>> {
        let mut groups = clusterer.cluster(input).unwrap().clusters().to_vec();
        groups.sort();
        groups
    }
    let documents = TITLES.map(|title| text::Analyzer::new().analyze(title, "", None).unwrap());
    let search = Search::new("", TITLES.map(|title| SearchResult::new(title, "")).into());
    assert_eq!(groups(IncrementalClusterer::new(), &documents), [[0, 2], [1, 3]]);
    assert_eq!(groups(KMeans::new(2).unwrap(), &documents), [[0, 2], [1, 3]]);
    assert_eq!(groups(LabelClusterer::new(), &search), [[0, 2], [1, 3]]);
}

#[test]
fn a_trackers_keywords_come_from_its_labeler() {
    let keywords = |labeler: label::LabelClustererBuilder| {
        let mut tracker =
            StoryTracker::builder().labeler(labeler.build().unwrap()).build().unwrap();
        tracker.add(Article::new("a", TITLES[0])).unwrap();
        tracker.add(Article::new("b", TITLES[2])).unwrap();
        tracker.keywords(&tracker.top(1)[0], 5).join(" ")
    };
    assert!(keywords(LabelClusterer::builder()).contains("Skarvik"));
    assert!(!keywords(LabelClusterer::builder().block(["Skarvik"])).contains("Skarvik"));
}

#[test]
fn a_clustering_is_checked_when_it_is_read() {
    let overlapping = Clustering::new(5, vec![vec![3, 0], vec![0, 1]]);
    assert_eq!(from_value::<Clustering>(to_value(&overlapping).unwrap()).unwrap(), overlapping);
    for (clusters, unclustered, rule) in [
        (json!([[]]), json!([]), "must not be empty"),
        (json!([[1, 0]]), json!([]), "ascending order"),
        (json!([[0]]), json!([1, 1]), "none repeated"),
        (json!([[0, 1]]), json!([1]), "in no cluster"),
    ] {
        let value = json!({ "clusters": clusters, "unclustered": unclustered });
        assert!(refusal::<Clustering>(value).contains(rule), "{rule}");
    }
}

#[test]
fn a_prepared_article_is_checked_when_it_is_read() {
    let prepared = StoryTracker::new().preparer().prepare(Article::new("a", TITLES[0])).unwrap();
    let good = to_value(prepared).unwrap();
    for (path, value, rule) in [
        ("/article/id", json!(""), "id must not be empty"),
        ("/article/url", json!("x".repeat(MAX_FIELD_BYTES + 1)), "url must be at most"),
        ("/document/terms/1", good["document"]["terms"][0].clone(), "terms must be distinct"),
    ] {
        let mut bad = good.clone();
        *bad.pointer_mut(path).unwrap() = value;
        assert!(refusal::<Prepared>(bad).contains(rule), "{rule}");
    }
}
