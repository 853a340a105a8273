//! Events, edits and questions.

use std::collections::BTreeMap;

use newsclust::IncrementalClusterer;
use newsclust::incremental::{Event, FreezeLimits, NotLiveError};

use crate::{document, place, synthetic};

#[test]
fn events_replay_to_the_clusters() {
    let limits = FreezeLimits::builder().max_live(400).build().unwrap();
    let builder = IncrementalClusterer::builder().freeze_policy(limits).granularity(0.7);
    let mut clusterer = builder.build().unwrap();
    let (mut homes, mut kinds) = (BTreeMap::new(), [0; 4]);
    let items = crate::common::news(1_500, crate::common::Shape::HEADLINES);
    for item in &crate::common::documents(&items, newsclust::text::Analyzer::new()) {
        let document = clusterer.insert(item).unwrap().document;
        let mut events = clusterer.events().to_vec();
        let (ours, theirs) = (clusterer.cluster_of(document), homes.values().next().copied());
        let is_edited = match (document.get() % 20, ours.zip(theirs)) {
            (0, _) => clusterer.remove(document).is_ok(),
            (1, _) => clusterer.reassign(document, theirs).is_ok(),
            (2, _) => clusterer.reassign(document, None).is_ok(),
            (3, Some((ours, theirs))) => clusterer.merge(ours, theirs).is_ok(),
            _ => false,
        };
        events.extend(clusterer.events().iter().filter(|_| is_edited).cloned());
        for event in &events {
            match *event {
                Event::Placed { document, cluster, founded } => {
                    assert_eq!(founded, homes.values().all(|&home| home != cluster));
                    assert_eq!(homes.insert(document, cluster), None);
                }
                Event::Merged { from, into } => {
                    homes.values_mut().filter(|home| **home == from).for_each(|home| *home = into);
                    kinds[0] += 1;
                }
                Event::Moved { document, from, to, founded } => {
                    assert_eq!(founded, homes.values().all(|&home| home != to));
                    assert_eq!(homes.insert(document, to), Some(from));
                    kinds[1] += 1;
                }
                Event::Frozen { cluster, ref documents } => {
                    documents.iter().for_each(|id| assert_eq!(homes.remove(id), Some(cluster)));
                    kinds[2] += 1;
                }
                Event::Removed { document, cluster, emptied } => {
                    assert_eq!(homes.remove(&document), Some(cluster));
                    assert_eq!(emptied, homes.values().all(|&home| home != cluster));
                    kinds[3] += 1;
                }
                _ => unreachable!(),
            }
        }
        assert!(homes.len() <= 400);
    }
    assert!(!kinds.contains(&0), "{kinds:?}");
    for (&document, &cluster) in &homes {
        assert_eq!(clusterer.cluster_of(document), Some(cluster));
        assert!(clusterer.members(cluster).all(|member| homes[&member] == cluster));
    }
}

#[test]
fn a_detached_document_is_never_merged_back() {
    let report = document("Harbour closes as storm nears Velmora", "");
    let mut clusterer = IncrementalClusterer::new();
    let (first, cluster) = place(&mut clusterer, &report);
    let (second, _) = place(&mut clusterer, &report);
    let own = clusterer.reassign(second, None).unwrap();
    for _ in 0..5 {
        place(&mut clusterer, &report);
    }
    assert_eq!(
        (clusterer.cluster_of(first), clusterer.cluster_of(second)),
        (Some(cluster), Some(own))
    );
}

#[test]
fn clusters_merged_by_hand_are_never_split() {
    let reports = [document("Harbour closes in storm", ""), document("Library lends tools", "")];
    let mut clusterer = IncrementalClusterer::new();
    let [(_, a), (_, b)] = reports.each_ref().map(|report| place(&mut clusterer, report));
    clusterer.merge(b, a).unwrap();
    for report in reports.iter().cycle().take(6) {
        place(&mut clusterer, report);
    }
    assert_eq!(clusterer.members(a).count(), 8);
}

#[test]
fn a_document_inserted_beside_another_stays_with_it() {
    let (_, documents) = synthetic(600);
    let mut clusterer = IncrementalClusterer::builder().granularity(0.7).build().unwrap();
    let mut pairs = Vec::new();
    for [report, unlike] in documents.as_chunks().0 {
        let (id, _) = place(&mut clusterer, report);
        pairs.push((id, clusterer.insert_beside(unlike, id).unwrap().document));
    }
    assert!(pairs.iter().all(|&(a, b)| clusterer.cluster_of(a) == clusterer.cluster_of(b)));
}

#[test]
fn edits_of_what_is_gone_are_refused() {
    let mut clusterer = IncrementalClusterer::new();
    let (gone, emptied) = place(&mut clusterer, &document("Harbour closes", ""));
    let (live, cluster) = place(&mut clusterer, &document("Library opens", ""));
    assert_eq!(clusterer.remove(gone), Ok(emptied));
    assert_eq!(clusterer.remove(gone), Err(NotLiveError::Document(gone)));
    assert_eq!(clusterer.reassign(live, Some(emptied)), Err(NotLiveError::Cluster(emptied)));
    assert_eq!(clusterer.merge(cluster, emptied), Err(NotLiveError::Cluster(emptied)));
    assert_eq!(clusterer.cluster_of(live), Some(cluster));
}

#[test]
fn a_question_gives_the_score_that_an_insert_then_gets() {
    let mut clusterer = IncrementalClusterer::new();
    let (_, storm) = place(&mut clusterer, &document("Storm closes Velmora harbour", ""));
    let (_, library) =
        place(&mut clusterer, &document("Velmora library lends tools and ladders", ""));
    let report = document("Velmora harbour shut by storm", "");
    let matches = clusterer.matches(&report);
    let (id, cluster) = place(&mut clusterer, &report);
    let explanation = clusterer.explain(id).unwrap();

    assert_eq!((cluster, matches[0].cluster, matches[1].cluster), (storm, storm, library));
    assert!((explanation.score.unwrap() - matches[0].score).abs() < 1e-6);
    let mut words = Vec::from_iter(explanation.shared_terms.iter().map(|term| &*term.word));
    words.sort_unstable();
    assert_eq!(words, ["Storm", "Velmora", "harbour"]);
    assert_eq!(clusterer.related(storm)[0].cluster, library);
}

#[test]
fn members_keep_their_order_as_others_leave() {
    let report = document("Harbour closes as storm nears Velmora", "");
    let mut clusterer = IncrementalClusterer::new();
    let (first, cluster) = place(&mut clusterer, &report);
    let mut members = vec![first];
    for _ in 0..300 {
        members.push(clusterer.insert_beside(&report, first).unwrap().document);
    }
    for step in 0..500 {
        let at = [0, 0, members.len() - 1, step * 37 % members.len()][step % 4];
        clusterer.remove(members.remove(at)).unwrap();
        if step % 2 == 0 {
            members.push(clusterer.insert_beside(&report, members[0]).unwrap().document);
        }
        assert_eq!(Vec::from_iter(clusterer.members(cluster)), members);
    }
}
