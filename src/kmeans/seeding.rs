//! Choosing the documents that are the first centroids.

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use super::KMeansError;
use super::postings::Postings;
use super::vectors::Corpus;
use crate::random::Random;

/// A cosine distance below this is rounding: the two documents are the same.
const SAME: f32 = 1e-5;

/// With shortlists, a term lists as many documents as this many clusters of the mean size have,
/// and at least `MIN_PER_TERM`.
const CLUSTERS_PER_TERM: usize = 3;
const MIN_PER_TERM: usize = 96;

/// Which documents are the first centroids.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Seeding {
    /// Greedy k-means++. For each centroid, 2 + ln k documents are drawn, favouring those far from
    /// the centroids so far, and the one that brings the corpus nearest is kept.
    PlusPlus,
    /// Any k documents, as in the paper.
    Random,
    /// The documents at these k positions of the input.
    Documents(Vec<usize>),
}

impl Seeding {
    pub(super) fn choose(
        &self,
        corpus: &Corpus,
        has_shortlists: bool,
        k: usize,
        seed: u64,
    ) -> Result<Vec<usize>, KMeansError> {
        let documents = corpus.documents.len();
        let mut random = Random::new(seed);
        match self {
            Self::PlusPlus => Ok(plus_plus(corpus, has_shortlists, k, &mut random)),
            Self::Random => Ok(random.choose(0..documents, k)),
            Self::Documents(positions) => match positions.iter().find(|&&at| at >= documents) {
                Some(&position) => Err(KMeansError::NoSuchDocument { position, documents }),
                None => Ok(positions.clone()),
            },
        }
    }
}

/// Gives fewer than `k` seeds if fewer than `k` documents differ.
///
/// With shortlists, each term of a candidate counts only for the documents in which it weighs most.
fn plus_plus(corpus: &Corpus, has_shortlists: bool, k: usize, random: &mut Random) -> Vec<usize> {
    let documents = &corpus.documents;
    let mut postings = if has_shortlists {
        let limit = CLUSTERS_PER_TERM * documents.len().div_ceil(k);
        Postings::of_heaviest(documents.iter(), corpus.terms, limit.max(MIN_PER_TERM))
    } else {
        Postings::of(documents.iter(), corpus.terms)
    };
    // 1 - cosine to the nearest seed, which for unit vectors is half the squared distance.
    // A document with no terms starts at 0, so that it is never drawn.
    let mut distances = Vec::from_iter(documents.iter().map(|terms| f32::from(!terms.is_empty())));
    // Shortened lists may not reach every copy of a seed, and a copy must not become a seed too.
    let mut copies = HashMap::<_, Vec<usize>>::new();
    let key = |document: usize| {
        Vec::from_iter(documents[document].iter().map(|&(term, weight)| (term, weight.to_bits())))
    };
    for document in (0..documents.len()).filter(|_| has_shortlists) {
        copies.entry(key(document)).or_default().push(document);
    }
    let trials = 2 + libm::log(k as f64) as usize;

    let mut seeds = Vec::new();
    while seeds.len() < k {
        let candidates = (0..trials).map_while(|_| draw(&distances, random));
        let tried = candidates.map(|candidate| {
            let (mut gain, mut nearer) = (distances[candidate], vec![(candidate, 0.0)]);
            postings.cosines(&documents[candidate], |document, cosine| {
                let distance = 1.0 - cosine;
                if distance < distances[document] && document != candidate {
                    gain += distances[document] - distance;
                    nearer.push((document, distance));
                }
            });
            (gain, candidate, nearer)
        });
        let Some((_, seed, nearer)) = tried.max_by(|a, b| f32::total_cmp(&a.0, &b.0)) else {
            break;
        };
        nearer.into_iter().for_each(|(document, distance)| distances[document] = distance);
        copies.get(&key(seed)).into_iter().flatten().for_each(|&copy| distances[copy] = 0.0);
        seeds.push(seed);
    }
    seeds
}

/// A document drawn in proportion to its distance, by rejection, which needs no running totals.
/// When nearly every distance is 0 and that takes too long, the farthest document.
fn draw(distances: &[f32], random: &mut Random) -> Option<usize> {
    let documents = 0..distances.len();
    let drawn = documents.clone().find_map(|_| {
        let document = random.below(distances.len());
        (distances[document] > SAME && random.chance(distances[document])).then_some(document)
    });
    drawn.or_else(|| {
        let distinct = documents.filter(|&document| distances[document] > SAME);
        distinct.max_by(|&a, &b| distances[a].total_cmp(&distances[b]))
    })
}
