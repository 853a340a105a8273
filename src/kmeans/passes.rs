//! Lloyd's passes: assign the documents, move the centroids, repeat.

use std::cmp::Reverse;

use super::Fit;
use super::postings::Postings;
use super::vectors::{Corpus, UnitVector};
use crate::Clustering;

/// A document's nearest centroid: none until one shares a term with it.
#[derive(Clone, Copy, Default)]
struct Nearest {
    cluster: Option<usize>,
    cosine: f32,
}

pub(super) fn run(corpus: &Corpus, seeds: &[usize], k: usize, max_passes: usize) -> Fit {
    let mut centroids = Vec::from_iter(seeds.iter().map(|&seed| corpus.documents[seed].clone()));
    centroids.resize(k, UnitVector::new());
    let mut nearest = vec![Nearest::default(); corpus.documents.len()];
    let mut sums = vec![0.0; corpus.terms];
    let mut changed = vec![true; k];
    let mut passes = 0;
    while passes < max_passes && changed.contains(&true) {
        passes += 1;
        changed = assign(corpus, &centroids, &changed, &mut nearest);
        for (cluster, members) in members(&nearest, k).iter().enumerate() {
            if changed[cluster] {
                centroids[cluster] = corpus.centroid(members, &mut sums);
            }
        }
    }

    let members = members(&nearest, k);
    let smallest = (0..k).min_by_key(|&cluster| members[cluster].len());
    let similarity = nearest.iter().map(|nearest| f64::from(nearest.cosine)).sum::<f64>();
    Fit {
        clustering: Clustering::from_labels(nearest.iter().map(|at| at.cluster.or(smallest))),
        passes,
        converged: !changed.contains(&true),
        mean_similarity: similarity / nearest.len() as f64,
    }
}

/// One pass, given which centroids have moved since the last. Tells which clusters it changed.
fn assign(
    corpus: &Corpus,
    centroids: &[UnitVector],
    has_moved: &[bool],
    nearest: &mut [Nearest],
) -> Vec<bool> {
    let [mut moved, mut still] = [true, false].map(|wanted| {
        let clusters = (0..centroids.len()).filter(|&cluster| has_moved[cluster] == wanted);
        Candidates::new(clusters.collect(), centroids, corpus.terms)
    });
    let mut changed = vec![false; centroids.len()];
    for (document, nearest) in corpus.documents.iter().zip(nearest) {
        let before = *nearest;
        let own_moved = before.cluster.is_some_and(|own| has_moved[own]);
        if own_moved {
            nearest.cosine = 0.0;
        }
        moved.challenge(document, before.cluster, nearest);
        // No centroid was nearer than the old cosine, and those that stood still are not now.
        if own_moved && nearest.cosine <= before.cosine {
            still.challenge(document, before.cluster, nearest);
        }
        if nearest.cluster != before.cluster {
            for cluster in [before.cluster, nearest.cluster].into_iter().flatten() {
                changed[cluster] = true;
            }
        }
    }
    changed
}

fn members(nearest: &[Nearest], k: usize) -> Vec<Vec<usize>> {
    let mut members = vec![Vec::new(); k];
    for (document, nearest) in nearest.iter().enumerate() {
        if let Some(cluster) = nearest.cluster {
            members[cluster].push(document);
        }
    }
    members
}

/// Some of the centroids, indexed.
struct Candidates {
    clusters: Vec<usize>,
    postings: Postings,
}

impl Candidates {
    fn new(clusters: Vec<usize>, centroids: &[UnitVector], terms: usize) -> Self {
        let postings = Postings::of(clusters.iter().map(|&cluster| &centroids[cluster]), terms);
        Self { clusters, postings }
    }

    /// Replaces `best` with any nearer centroid. A tie goes to the document's `own` cluster, so
    /// that the passes end, and otherwise to the lowest.
    fn challenge(&mut self, document: &UnitVector, own: Option<usize>, best: &mut Nearest) {
        let rank = |at: Nearest| (at.cosine, at.cluster == own, Reverse(at.cluster));
        self.postings.cosines(document, |position, cosine| {
            if cosine >= best.cosine && cosine > 0.0 {
                let rival = Nearest { cluster: Some(self.clusters[position]), cosine };
                if rank(rival) > rank(*best) {
                    *best = rival;
                }
            }
        });
    }
}
