//! The `paper` preset, against the method written out plainly.

use newsclust::incremental::{
    Event, Evidence, FirstMatch, FreezeLimits, GroupEvidence, IncrementalClustererBuilder,
    JoinPolicy, Match, MeanIdfFilter, SearchLimits,
};
use newsclust::index::{NewsWeighting, TfIdf};
use newsclust::vector::SparseVector;
use newsclust::{Document, GlobalIndex, IncrementalClusterer, Timestamp};

use crate::{document, groups, synthetic};

fn plain_method(documents: &[Document], threshold: f32) -> Vec<Vec<usize>> {
    let mut index = GlobalIndex::from_iter(documents.iter().take(70));
    let mut clusters: Vec<Vec<usize>> = Vec::new();
    for (position, document) in documents.iter().enumerate() {
        if position >= 70 {
            index.add(document);
        }
        let vector = index.weigh(document, &TfIdf);
        let fits = |members: &&mut Vec<usize>| {
            let weights = members
                .iter()
                .flat_map(|&member| Vec::from(index.weigh(&documents[member], &TfIdf)));
            vector.cosine(&SparseVector::from_iter(weights)) > threshold
        };
        match clusters.iter_mut().find(fits) {
            Some(members) => members.push(position),
            None => clusters.push(vec![position]),
        }
    }
    clusters
}

#[test]
fn agrees_with_a_plain_scan_of_all_centroids() {
    let (_, documents) = synthetic(150);
    // At a low threshold many clusters pass, so the first match often is not the best.
    for (count, threshold) in [(150, 0.15), (150, 0.03), (40, 0.05)] {
        let policy = FirstMatch::new(threshold).unwrap();
        let clusterer = IncrementalClustererBuilder::paper().join_policy(policy).build().unwrap();
        let found = groups(&clusterer, &documents[..count]);
        assert_eq!(found, plain_method(&documents[..count], threshold));
        assert!(found.len() > 1 && found.len() < count);
    }
}

/// The paper's rule, without the `could_join` that lets clusters be ruled out by a bound.
struct Unbounded(FirstMatch);

impl JoinPolicy for Unbounded {
    fn name(&self) -> String {
        self.0.name()
    }

    fn score(&self, evidence: &Evidence) -> f32 {
        self.0.score(evidence)
    }

    fn threshold(&self) -> f32 {
        self.0.threshold()
    }

    fn choose(&self, passed: &[Match]) -> usize {
        self.0.choose(passed)
    }

    fn merges(&self, evidence: &GroupEvidence) -> bool {
        self.0.merges(evidence)
    }

    fn splits(&self, evidence: &GroupEvidence) -> bool {
        self.0.splits(evidence)
    }
}

#[test]
fn the_bound_changes_no_decision_among_edits_copies_and_freezes() {
    let (_, mut documents) = synthetic(500);
    // Words that turn common make IDFs fall, under centroids that were weighed when they were rare.
    for (at, late) in documents.iter_mut().enumerate().filter(|(at, _)| at % 5 == 0) {
        let (topic, other) = (at / 100, at % 35);
        *late = document(&format!("storm{topic} storm{topic} harbour{other} pier{}", at % 55), "");
    }
    let paper = IncrementalClustererBuilder::paper;
    let few_live = FreezeLimits::builder().max_live(150).build().unwrap();
    let news = paper().weighting(NewsWeighting::default()).max_terms(12);
    for (builder, threshold) in
        [(paper(), 0.3), (paper().freeze_policy(few_live), 0.1), (news, 0.2)]
    {
        let policy = FirstMatch::new(threshold).unwrap();
        let both = [builder.clone().join_policy(policy), builder.join_policy(Unbounded(policy))];
        let [fast, plain] = both.map(|builder| {
            let (mut clusterer, mut ids, mut log) = (builder.build().unwrap(), vec![], vec![]);
            for (at, document) in documents.iter().enumerate() {
                let inserted = match at % 17 {
                    16 => clusterer.insert_beside(document, ids[at - 9]),
                    _ => clusterer.insert(document),
                };
                ids.push(inserted.unwrap().document);
                let events = clusterer.events().to_vec();
                log.push((events, clusterer.explain(ids[at]).map(|why| why.score)));
                let [old, new] = [at * 3 / 4, at].map(|at| clusterer.cluster_of(ids[at]));
                match (at % 23, old, new) {
                    (0, Some(_), _) => _ = clusterer.remove(ids[at * 3 / 4]).unwrap(),
                    (7, Some(_), _) => _ = clusterer.reassign(ids[at * 3 / 4], new).unwrap(),
                    (14, Some(old), Some(new)) => clusterer.merge(old, new).unwrap(),
                    _ => {}
                }
            }
            log
        });
        assert_eq!(fast, plain);
        assert!(fast.iter().filter(|it| it.1.flatten().is_some()).count() > 100);
    }
}

#[test]
fn a_centroid_forgets_a_document_that_is_removed() {
    let (_, documents) = synthetic(100);
    let mut clusterer = IncrementalClustererBuilder::paper().warm_up(0).build().unwrap();
    documents.iter().for_each(|document| assert!(clusterer.insert(document).is_ok()));
    let (storm, cluster) = crate::place(&mut clusterer, &document("Storm closes harbour", ""));
    clusterer.insert_beside(&document("Library lends ladders", ""), storm).unwrap();
    assert_eq!(crate::place(&mut clusterer, &document("Library lends tools", "")).1, cluster);
    clusterer.remove(storm).unwrap();
    // Of this, the cluster now has only the last word, which is too little.
    let late = document(
        "Storm closes harbour, delays ferries, floods cellars, topples cranes, bends tools",
        "",
    );
    assert_ne!(crate::place(&mut clusterer, &late).1, cluster);
}

#[test]
fn the_first_seventy_are_pending_until_the_warm_up_ends() {
    let (_, documents) = synthetic(71);
    let mut clusterer = IncrementalClusterer::paper();
    let placed = Vec::from_iter(
        documents.iter().map(|document| clusterer.insert(document).unwrap().events.len()),
    );
    assert_eq!(placed, [vec![0; 69], vec![70, 1]].concat());
}

#[test]
fn flush_places_a_stream_that_ends_early() {
    let mut clusterer = IncrementalClusterer::paper();
    let id = clusterer.insert(&document("Harbour closes", "")).unwrap().document;
    assert_eq!(clusterer.cluster_of(id), None);
    assert!(matches!(clusterer.flush(), [Event::Placed { founded: true, .. }]));
    assert!(clusterer.cluster_of(id).is_some());
    assert!(clusterer.flush().is_empty());
}

#[test]
fn the_sweep_freezes_a_cluster_that_was_idle_for_a_week() {
    let day = |day: i64| Timestamp::from_unix_seconds(1_800_000_000 + day * 86_400);
    let mut clusterer = IncrementalClusterer::paper();
    clusterer.advance(day(0));
    let id = clusterer.insert(&document("Harbour closes", "").published(day(0))).unwrap().document;
    clusterer.flush();
    let cluster = clusterer.cluster_of(id).unwrap();
    assert_eq!(clusterer.advance(day(7)), []);
    assert_eq!(clusterer.advance(day(9)), [Event::Frozen { cluster, documents: vec![id] }]);
}

#[test]
fn the_junk_filter_drops_documents_of_common_words() {
    let (_, mut documents) = synthetic(30);
    documents.extend(vec![document("", "This report is no longer available"); 10]);
    let corpus = GlobalIndex::from_iter(&documents);
    let junk = |filter: MeanIdfFilter| {
        documents.iter().filter(|document| filter.is_junk(document, &corpus)).count()
    };
    // The notice's terms have an IDF of ln(40 / 10) = 1.386.
    assert_eq!(junk(MeanIdfFilter::default()), 10);
    assert_eq!(junk(MeanIdfFilter::new(1.39).unwrap()), 10);
    assert_eq!(junk(MeanIdfFilter::new(1.38).unwrap()), 0);
}

#[test]
fn questions_are_answered_in_cosines() {
    let titles = [
        "Storm closes harbour",
        "Storm closes harbour cranes",
        "Library lends tools",
        "Storm tools",
    ];
    let documents = titles.map(|title| document(title, ""));
    let mut clusterer = IncrementalClustererBuilder::paper().warm_up(0).build().unwrap();
    let first = clusterer.insert(&documents[0]).unwrap().document;
    let second = clusterer.insert_beside(&documents[1], first).unwrap().document;
    let (library, _) = crate::place(&mut clusterer, &documents[2]);
    let (last, _) = crate::place(&mut clusterer, &documents[3]);
    clusterer.remove(last).unwrap();
    let index = GlobalIndex::from_iter(&documents);
    let [storm, cranes, tools, _] = documents.each_ref().map(|it| index.weigh(it, &TfIdf));

    let shared = clusterer.explain(second).unwrap().shared_terms;
    let total: f32 = shared.iter().map(|term| term.weight).sum();
    assert!((total - storm.cosine(&cranes)).abs() < 1e-5, "{shared:?}");

    // Words that no document has still count towards a question's length.
    let question = document("Library roof leaks over rare maps", "");
    let found = clusterer.matches(&question);
    assert_eq!(Some(found[0].cluster), clusterer.cluster_of(library));
    let expected = index.weigh(&question, &TfIdf).cosine(&tools);
    assert!((found[0].score - expected).abs() < 0.05, "{found:?} against {expected}");
}

#[test]
fn no_cosine_rounds_to_above_one() {
    let (_, documents) = synthetic(40);
    let twice = Vec::from_iter(documents.iter().flat_map(|it| [it.clone(), it.clone()]));
    for search in [SearchLimits::exhaustive(), SearchLimits::pruned()] {
        let builder = IncrementalClustererBuilder::paper().search_limits(search).warm_up(0);
        let clusterer = builder.join_policy(FirstMatch::new(1.0).unwrap()).build().unwrap();
        assert_eq!(groups(&clusterer, &twice).len(), 80);
    }
}
