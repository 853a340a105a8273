//! Groups results by the words they share, with no thought of labels.

mod assign;
mod linkage;
mod vectors;

use std::cmp::Reverse;

use super::Scored;
use super::corpus::Corpus;
use vectors::Vectors;

/// Linkage is quadratic, so it sees only this many results. The rest are assigned to its groups.
const SAMPLE: usize = 500;

/// Results are assigned among this many groups, even if fewer are wanted. Those of a small subject
/// would otherwise drift into the large ones.
const MAX_SEEDS: usize = 128;

/// The mean similarity that two groups need to merge: a sum of two terms, neither of which depends
/// on the scale of the similarities. One bar thus suits long texts and headlines alike.
#[derive(Clone, Copy)]
pub(super) struct Bar {
    /// The share of what they would have by chance, given how similar each is to everything.
    chance: f32,
    /// The share of their own cohesion: the geometric mean of the similarity within each.
    cohesion: f32,
}

impl Bar {
    /// For a whole list, where one meaning may well take up most of the results.
    pub const MEANINGS: Self = Self { chance: 0.25, cohesion: 0.2 };
    /// For results that all belong together, where chance explains most of the similarity.
    pub const PARTS: Self = Self { chance: 0.8, cohesion: 0.15 };
}

/// Up to `limit` groups of `results`, which are distinct and in ascending order, as are the groups'
/// members. A group may have one member if that result has copies.
pub(super) fn group(
    corpus: &Corpus,
    results: &[usize],
    bar: Bar,
    limit: usize,
) -> Vec<Vec<Scored>> {
    let vectors = Vectors::new(corpus, results);
    // The corpus is in the order of a hash of the text, so its start is a sample chosen by content.
    let sample = results.len().min(SAMPLE);
    let mut seeds = linkage::agglomerate(vectors.similarities(sample), sample, bar);
    seeds.retain(|rows| rows.len() > 1);
    seeds.sort_by_key(|rows| Reverse(rows.len()));
    seeds.truncate(limit.max(MAX_SEEDS));

    let mut groups = assign::assign(&vectors, &seeds, bar);
    let mut placed = vec![false; results.len()];
    for (row, _) in groups.iter_mut().flatten() {
        placed[*row] = true;
        *row = results[*row];
    }
    let alone = results.iter().zip(placed).filter(|&(_, placed)| !placed);
    groups.extend(alone.map(|(&result, _)| vec![(result, 1.0)]));
    groups.retain(|members| corpus.copies_of(members) > 1);
    groups.sort_by_cached_key(|members| Reverse(corpus.copies_of(members)));
    groups.truncate(limit);
    groups
}
