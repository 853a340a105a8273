//! The search for many centroids. Comparing each document with each would take time in proportion
//! to the documents times k, so a document is compared only with the few that share its heaviest
//! terms.

use super::passes::Nearest;
use super::postings::Postings;
use super::vectors::{Corpus, UnitVector};

/// With more centroids than this, the default settings use shortlists.
pub(super) const MAX_EXACT_K: usize = 256;

/// How many of a document's terms are looked up.
const QUERY_TERMS: usize = 48;

/// How many centroids are listed under a term.
const CENTROIDS_PER_TERM: usize = 24;

/// How many centroids a document is compared with, besides its own.
const SHORTLIST: usize = 3;

/// Each document's heaviest terms.
pub(super) fn queries(corpus: &Corpus) -> Vec<UnitVector> {
    let query = |document: &UnitVector| {
        let mut terms = document.clone();
        keep_heaviest(&mut terms, QUERY_TERMS);
        terms.shrink_to_fit();
        terms
    };
    corpus.documents.iter().map(query).collect()
}

/// Keeps the entries with the greatest weights, and of equal ones the lowest numbers.
pub(super) fn keep_heaviest(entries: &mut Vec<(u32, f32)>, count: usize) {
    if entries.len() > count {
        entries.select_nth_unstable_by(count, |a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        entries.truncate(count);
        entries.sort_unstable_by_key(|entry| entry.0);
    }
}

/// One pass, given which centroids have moved since the last. A document leaves its cluster only
/// for a nearer centroid, so the passes end.
pub(super) fn assign(
    corpus: &Corpus,
    queries: &[UnitVector],
    centroids: &[UnitVector],
    has_moved: &[bool],
    nearest: &mut [Nearest],
) {
    // A document has already been compared with the centroids that stood still.
    let moved = Vec::from_iter((0..centroids.len()).filter(|&cluster| has_moved[cluster]));
    let vectors = moved.iter().map(|&cluster| &centroids[cluster]);
    let mut postings = Postings::of_heaviest(vectors, corpus.terms, CENTROIDS_PER_TERM);
    let mut rivals = vec![Vec::new(); centroids.len()];
    let own = Vec::from_iter(nearest.iter().map(|nearest| nearest.cluster));
    for (document, query) in queries.iter().enumerate() {
        // One whose own centroid stood still is unlikely to leave, and skipping it makes the late
        // passes cheap.
        if own[document].is_some_and(|own| !has_moved[own]) {
            continue;
        }
        let mut best = [(0.0, 0); SHORTLIST];
        postings.cosines(query, |position, cosine| {
            if cosine > best[SHORTLIST - 1].0 && own[document] != Some(moved[position]) {
                best[SHORTLIST - 1] = (cosine, moved[position]);
                best.sort_by(|a, b| f32::total_cmp(&b.0, &a.0));
            }
        });
        best.iter().filter(|it| it.0 > 0.0).for_each(|&(_, rival)| rivals[rival].push(document));
        if let Some(own) = own[document] {
            nearest[document].cosine = 0.0;
            rivals[own].push(document);
        }
    }

    let mut weights = vec![0.0; corpus.terms];
    for cluster in moved {
        centroids[cluster].iter().for_each(|&(term, weight)| weights[term as usize] = weight);
        for &document in &rivals[cluster] {
            let terms = corpus.documents[document].iter();
            let cosine = terms.map(|&(term, weight)| weight * weights[term as usize]).sum();
            nearest[document].challenge(cluster, cosine, own[document]);
        }
        centroids[cluster].iter().for_each(|&(term, _)| weights[term as usize] = 0.0);
    }
}
