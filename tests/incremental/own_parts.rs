//! A user's own policies, stemmers and terms work with the built-in parts.

use newsclust::incremental::{Adaptive, Evidence, InsertError, JoinPolicy, Tags};
use newsclust::kmeans::KMeansError;
use newsclust::text::Analyzer;
use newsclust::{Article, Clusterer, Document, IncrementalClusterer, KMeans, StoryTracker};

use crate::{common, document, groups};

/// The default policy, but articles about different tickers stay apart.
struct ByTicker(Adaptive);

impl JoinPolicy for ByTicker {
    fn name(&self) -> String {
        "by-ticker".into()
    }

    fn score(&self, evidence: &Evidence) -> f32 {
        self.0.score(evidence)
    }

    fn threshold(&self) -> f32 {
        self.0.threshold()
    }

    fn least_cosine(&self) -> f32 {
        self.0.least_cosine()
    }

    fn keeps_apart(&self, ours: &Tags, theirs: &Tags) -> bool {
        let [ours, theirs] = [ours, theirs].map(|tags| tags.starting_with("ticker:").next());
        ours.zip(theirs).is_some_and(|(ours, theirs)| ours != theirs)
    }
}

#[test]
fn a_policy_that_wraps_the_default_merges_and_splits_as_it_does() {
    let items = common::news(1_500, common::Shape::HEADLINES);
    let documents = common::documents(&items, Analyzer::new());
    let wrapped = IncrementalClusterer::builder().join_policy(ByTicker(Adaptive::default()));
    let plain = groups(&IncrementalClusterer::new(), &documents);
    assert_eq!(groups(&wrapped.build().unwrap(), &documents), plain);
}

#[test]
fn a_policy_keeps_tickers_apart_through_copies_bridges_edits_and_a_restore() {
    let builder = || StoryTracker::builder().join_policy(ByTicker(Adaptive::default()));
    let body =
        "The board raised the quarterly dividend after strong sales of marine engines abroad.";
    let notice = |id: &str| Article::new(id, "Engine maker raises its dividend").body(body);
    let mut tracker = builder().build().unwrap();
    tracker.add(notice("a1").tag("ticker:A").tag("desk:markets")).unwrap();
    tracker.add(notice("b1").tag("ticker:B")).unwrap();
    tracker.add(Article::new("untagged", "Engine maker raises dividend")).unwrap();
    let mut tracker = builder().restore(&tracker.snapshot()).unwrap();
    tracker.add(notice("a2").tag("ticker:A")).unwrap();
    tracker.add(notice("b2").tag("ticker:A")).unwrap();
    tracker.add(notice("b2").tag("ticker:B")).unwrap();

    let [a1, a2, b1, b2] = ["a1", "a2", "b1", "b2"].map(|id| tracker.story_of(id).unwrap());
    assert!(a1 == a2 && b1 == b2 && a1 != b1);
    let markets = tracker.view(|article| article.tags().any(|tag| tag == "desk:markets"));
    assert_eq!(Vec::from_iter(markets.stories().map(|story| story.articles().len())), [1]);
}

#[test]
fn documents_can_be_made_of_ones_own_terms() {
    let documents =
        [["Q90", "strike", "metro"], ["Q64", "flood", "river"], ["metro", "Q90", "strike"]]
            .map(|terms| Document::from_terms("entities-1", terms, ["report"]));
    assert_eq!(groups(&IncrementalClusterer::new(), &documents), [vec![0, 2], vec![1]]);
    let term = documents[0].terms()[0];
    assert_eq!((term.title_count, term.is_name, documents[0].word(0)), (1, true, Some("Q90")));
}

#[test]
fn documents_from_different_analysers_are_refused() {
    let documents =
        [document("Port reopens", ""), Document::from_terms("mine", ["port"], ["open"])];
    let [expected, found] = documents.each_ref().map(Document::fingerprint);
    let refusal = IncrementalClusterer::new().cluster(&documents);
    assert_eq!(refusal, Err(InsertError::OtherAnalyzer { expected, found }));
    let refusal = KMeans::new(1).unwrap().cluster(&documents);
    assert_eq!(refusal, Err(KMeansError::OtherAnalyzer { position: 1 }));
}
