//! Lloyd's passes: assign the documents, move the centroids, repeat.

use std::cmp::Reverse;

use super::postings::Postings;
use super::vectors::{Corpus, UnitVector};
use super::{Fit, shortlist};
use crate::Clustering;

/// A document's nearest centroid: none until one shares a term with it.
#[derive(Clone, Copy, Default)]
pub(super) struct Nearest {
    pub cluster: Option<usize>,
    pub cosine: f32,
}

impl Nearest {
    /// Takes a centroid if it is nearer. A tie goes to the document's `own` cluster, so that the
    /// passes end, and otherwise to the lowest.
    #[inline]
    pub fn challenge(&mut self, cluster: usize, cosine: f32, own: Option<usize>) {
        let rank = |at: Self| (at.cosine, at.cluster == own, Reverse(at.cluster));
        let rival = Self { cluster: Some(cluster), cosine };
        if cosine >= self.cosine && cosine > 0.0 && rank(rival) > rank(*self) {
            *self = rival;
        }
    }
}

/// A small corpus settles in about this many passes. A large one takes many more for its last few
/// documents, and gains little by them.
const USUAL_PASSES: usize = 16;
/// So later passes may end when one raises the mean similarity by less than this share.
const LEAST_GAIN: f64 = 0.000_5;

/// With a [`shortlist`] for each document, it is compared only with those centroids.
pub(super) fn run(
    corpus: &Corpus,
    has_shortlists: bool,
    seeds: &[usize],
    k: usize,
    (max_passes, ends_early): (usize, bool),
) -> Fit {
    let mut centroids = Vec::from_iter(seeds.iter().map(|&seed| corpus.documents[seed].clone()));
    centroids.resize(k, UnitVector::new());
    let mut nearest = vec![Nearest::default(); corpus.documents.len()];
    let mut sums = vec![0.0; corpus.terms];
    let mut changed = vec![true; k];
    let queries = has_shortlists.then(|| shortlist::queries(corpus));
    let (mut passes, mut similarity, mut converged) = (0, 0.0, false);
    while passes < max_passes && !converged {
        passes += 1;
        let before = nearest.clone();
        match &queries {
            Some(queries) => shortlist::assign(corpus, queries, &centroids, &changed, &mut nearest),
            None => assign(corpus, &centroids, &changed, &mut nearest),
        }
        changed.fill(false);
        let moves = before.iter().zip(&nearest).filter(|(old, new)| old.cluster != new.cluster);
        for cluster in moves.flat_map(|(old, new)| [old.cluster, new.cluster]).flatten() {
            changed[cluster] = true;
        }
        let enough = similarity * (1.0 + LEAST_GAIN);
        similarity = nearest.iter().map(|nearest| f64::from(nearest.cosine)).sum();
        let has_levelled_off = ends_early && passes >= USUAL_PASSES && similarity < enough;
        converged = has_levelled_off || !changed.contains(&true);
        for (cluster, members) in members(&nearest, k).iter().enumerate() {
            if changed[cluster] {
                centroids[cluster] = corpus.centroid(members, &mut sums);
            }
        }
    }

    let members = members(&nearest, k);
    let smallest = (0..k).min_by_key(|&cluster| members[cluster].len());
    Fit {
        clustering: Clustering::from_labels(nearest.iter().map(|at| at.cluster.or(smallest))),
        passes,
        converged,
        mean_similarity: similarity / nearest.len() as f64,
    }
}

/// One pass, given which centroids have moved since the last.
fn assign(corpus: &Corpus, centroids: &[UnitVector], has_moved: &[bool], nearest: &mut [Nearest]) {
    let [mut moved, mut still] = [true, false].map(|wanted| {
        let clusters = (0..centroids.len()).filter(|&cluster| has_moved[cluster] == wanted);
        Candidates::new(clusters.collect(), centroids, corpus.terms)
    });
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
    }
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

    /// Replaces `best` with any nearer centroid.
    fn challenge(&mut self, document: &UnitVector, own: Option<usize>, best: &mut Nearest) {
        let clusters = &self.clusters;
        self.postings.cosines(document, |at, cosine| best.challenge(clusters[at], cosine, own));
    }
}
