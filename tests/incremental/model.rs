//! The default policy's table of features, and its model file.

use newsclust::incremental::{Adaptive, Evidence, JoinPolicy};

fn lone_member(cosine: f32, embedding: Option<f32>) -> Evidence {
    let mut evidence = Evidence::default();
    (evidence.cluster.size, evidence.own_group.size, evidence.shared_terms) = (1, 1, 4);
    (evidence.terms, evidence.member_terms, evidence.live_in_language) = (20, 20.0, 50);
    (evidence.likeness.cosine, evidence.likeness.ordinary_cosine) = (cosine, cosine);
    (evidence.best_cosine, evidence.median_cosine) = (cosine, cosine);
    (evidence.group_cosine, evidence.phrase.cosine) = (cosine, cosine / 2.0);
    if let Some(embedding) = embedding {
        (evidence.likeness.embedding, evidence.likeness.embedding_trust) = (embedding, 1.0);
    }
    evidence
}

#[test]
fn the_shipped_model_has_one_line_for_each_feature() {
    let shipped = include_str!("../../src/incremental/policy/model.txt");
    let weights = shipped.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    assert_eq!(Vec::from_iter(weights), Vec::from_iter(Adaptive::default().model().lines()));
}

#[test]
fn a_model_with_a_bad_line_is_refused() {
    for line in ["words.cosine -1", "words.cosine NaN", "words.cosine", "words.colour 1"] {
        assert!(Adaptive::default().with_model(line).is_err(), "{line}");
    }
    let changed = Adaptive::default().with_model("# mine\nwords.cosine 2").unwrap();
    assert_ne!(changed.name(), Adaptive::default().name());
}

#[test]
fn a_closer_match_never_scores_lower() {
    let policy = Adaptive::default();
    let steps = || (0..=50).map(|step| step as f32 / 50.0);
    for fixed in steps() {
        let score = |cosine, embedding| policy.score(&lone_member(cosine, embedding));
        assert!(steps().map(|cosine| score(cosine, Some(fixed))).is_sorted());
        assert!(steps().map(|embedding| score(fixed, Some(embedding))).is_sorted());
        assert!(score(fixed, Some(0.0)) >= score(fixed, None));
        let in_a_crowd = |cosine, surprise: f32| {
            let mut evidence = lone_member(cosine, None);
            (evidence.live_clusters, evidence.surprise) = (500_000, 40.0 * surprise);
            policy.score(&evidence)
        };
        assert!(steps().map(|cosine| in_a_crowd(cosine, fixed)).is_sorted());
        assert!(steps().map(|surprise| in_a_crowd(fixed, surprise)).is_sorted());
    }
}

#[test]
fn the_contributions_add_up_to_the_score() {
    let policy = Adaptive::default();
    for evidence in [lone_member(0.05, None), lone_member(0.6, None), lone_member(0.05, Some(0.9))]
    {
        let odds: f32 = policy.contributions(&evidence).iter().map(|it| it.amount).sum();
        let documented = 0.5 + 0.5 * odds / (3.0 + odds.abs());
        assert!((policy.score(&evidence) - documented).abs() < 1e-5);
    }
}
