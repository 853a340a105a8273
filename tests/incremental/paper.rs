//! The `paper` preset, against the method written out plainly.

use newsclust::incremental::{
    Event, FirstMatch, IncrementalClustererBuilder, MeanIdfFilter, SearchLimits,
};
use newsclust::index::TfIdf;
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
