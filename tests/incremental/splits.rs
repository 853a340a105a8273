//! Large clusters that turn out to hold two events.

use newsclust::IncrementalClusterer;
use newsclust::incremental::{Adaptive, Evidence, JoinPolicy};

use crate::{document, groups};

/// How many documents are in one cluster before it may be judged.
const MIXED: usize = 40;

/// The default policy, but that it takes every match among the first documents.
struct MisledAtFirst;

impl JoinPolicy for MisledAtFirst {
    fn name(&self) -> String {
        "misled".into()
    }

    fn score(&self, evidence: &Evidence) -> f32 {
        if evidence.live_documents <= MIXED { 1.0 } else { Adaptive::default().score(evidence) }
    }

    fn threshold(&self) -> f32 {
        Adaptive::default().threshold()
    }
}

/// The groups that 64 reports end in, which take turns between two lists of words. Each report
/// leaves out another few of its words.
fn groups_of(wordings: [&str; 2]) -> Vec<Vec<usize>> {
    let report = |number: usize| {
        let words = (0..).zip(wordings[number % 2].split(' '));
        let kept = words.filter(|(at, _)| !(at * at + number / 2 * (at + 1)).is_multiple_of(5));
        document("Activists", &Vec::from_iter(kept.map(|it| it.1)).join(" "))
    };
    let clusterer = IncrementalClusterer::builder().join_policy(MisledAtFirst).build().unwrap();
    groups(&clusterer, &Vec::from_iter((0..64).map(report)))
}

#[test]
fn two_events_that_grew_in_one_cluster_are_parted_whole() {
    let found = groups_of([
        "Marlow shoppers boycott stores picket retailer wages cashiers checkout leaflets",
        "Zendara crackdown toll prisoners regime blackout morgue exiles funerals curfew",
    ]);
    assert_eq!(found, [0, 1].map(|first| Vec::from_iter((first..64).step_by(2))));
}

#[test]
fn two_angles_on_one_event_stay_together() {
    let found = groups_of([
        "Zendara Kolvar crackdown toll regime curfew prisoners morgue funerals doctors",
        "Zendara Kolvar crackdown toll regime curfew sanctions envoys embassy ministers",
    ]);
    assert_eq!(found.len(), 1, "{found:?}");
}
