//! Results as sparse vectors, weighted within the list being grouped.

use crate::label::corpus::{Corpus, Token, each_position};
use crate::label::{Role, WordClass};

/// A word counts this much more in a title than in a snippet.
const TITLE_WEIGHT: f32 = 1.5;

/// A word that only one result has links nothing, and is left out. This share of its squared weight
/// still counts in the length, or a result with one shared word would be all about that word.
const UNSHARED_WEIGHT: f32 = 0.3;

/// A feature and its weight.
pub(super) type Entry = (u32, f32);

/// One vector for each result, none longer than 1.
#[derive(Default)]
pub(super) struct Vectors {
    entries: Vec<Entry>,
    bounds: Vec<usize>,
    /// Features are numbered from 0 up to this.
    pub features: usize,
    /// Each row's summed similarity to all the others.
    pub degrees: Vec<f32>,
    squares: Vec<f32>,
}

impl Vectors {
    pub fn new(corpus: &Corpus, results: &[usize]) -> Self {
        let mut counts = vec![Count::default(); 3 * corpus.terms.len()];
        let words = results.iter().map(|&result| corpus.span(result).len()).sum();
        let mut entries = Vec::with_capacity(words);
        let mut bounds = vec![0];
        for &result in results {
            let row = bounds.len() as u32;
            features(corpus, result, |feature, weight| {
                let count = &mut counts[feature];
                // Whether a feature is new is too random to branch on, here and below.
                let is_new = std::mem::replace(&mut count.last_row, row) != row;
                count.results += u32::from(is_new);
                entries.push((feature as u32, weight));
                entries.truncate(entries.len() - usize::from(!is_new));
            });
            bounds.push(entries.len());
        }

        // The square root keeps weight on the commoner words, which are what a large group shares.
        let rarity: Vec<f32> = (0..=results.len())
            .map(|count| libm::logf((results.len() + 1) as f32 / count as f32).sqrt())
            .collect();
        let mut vectors =
            Self { entries: Vec::with_capacity(entries.len()), bounds: vec![0], ..Self::default() };
        for row in bounds.windows(2) {
            let start = vectors.entries.len();
            let mut squares = 0.0;
            for &(feature, weight) in &entries[row[0]..row[1]] {
                let count = &mut counts[feature as usize];
                let weight = weight * rarity[count.results as usize];
                let (is_shared, is_new) = (count.results > 1, count.column == 0);
                squares += [UNSHARED_WEIGHT, 1.0][usize::from(is_shared)] * weight * weight;
                vectors.features += usize::from(is_shared & is_new);
                count.column |= vectors.features as u32 * u32::from(is_shared & is_new);
                vectors.entries.push((count.column.wrapping_sub(1), weight));
                vectors.entries.truncate(vectors.entries.len() - usize::from(!is_shared));
            }
            let scale = squares.sqrt().recip();
            vectors.entries[start..].iter_mut().for_each(|entry| entry.1 *= scale);
            vectors.bounds.push(vectors.entries.len());
        }
        let rows = 0..vectors.len();
        let square = |row| vectors.row(row).iter().map(|&(_, weight)| weight * weight).sum();
        vectors.squares = rows.clone().map(square).collect();
        let sum = vectors.sum(rows.clone());
        let degree = |row| (vectors.dot(row, &sum) - vectors.square(row)).max(0.0);
        vectors.degrees = rows.map(degree).collect();
        vectors
    }

    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    pub fn row(&self, row: usize) -> &[Entry] {
        &self.entries[self.bounds[row]..self.bounds[row + 1]]
    }

    /// A row's dot product with itself.
    pub fn square(&self, row: usize) -> f32 {
        self.squares[row]
    }

    /// The dot products among the first `rows` rows, as a square matrix with zeros on its diagonal.
    pub fn similarities(&self, rows: usize) -> Vec<f32> {
        // For each feature, the rows so far that have it. Only pairs that share one are visited.
        let mut starts = vec![0; self.features + 1];
        let entries = &self.entries[..self.bounds[rows]];
        entries.iter().for_each(|&(feature, _)| starts[feature as usize + 1] += 1);
        (0..self.features).for_each(|feature| starts[feature + 1] += starts[feature]);
        let (mut ends, mut holders) = (starts.clone(), vec![(0, 0.0); entries.len()]);

        let mut matrix = vec![0.0; rows * rows];
        for a in 0..rows {
            let dots = &mut matrix[a * rows..][..a];
            for &(feature, weight) in self.row(a) {
                let end = &mut ends[feature as usize];
                for &(b, theirs) in &holders[starts[feature as usize]..*end] {
                    dots[b as usize] += weight * theirs;
                }
                holders[*end] = (a as u32, weight);
                *end += 1;
            }
            let (above, own) = matrix.split_at_mut(a * rows);
            above.chunks_exact_mut(rows).zip(own).for_each(|(other, dot)| other[a] = *dot);
        }
        matrix
    }

    /// The sum of some rows, with a weight for every feature.
    pub fn sum(&self, rows: impl Iterator<Item = usize>) -> Vec<f32> {
        let mut sum = vec![0.0; self.features];
        for &(feature, weight) in rows.flat_map(|row| self.row(row)) {
            sum[feature as usize] += weight;
        }
        sum
    }

    pub fn dot(&self, row: usize, dense: &[f32]) -> f32 {
        self.row(row).iter().map(|&(feature, weight)| weight * dense[feature as usize]).sum()
    }
}

#[derive(Clone, Default)]
struct Count {
    results: u32,
    /// This and `column` count from 1, so that 0 is none.
    last_row: u32,
    column: u32,
}

/// A result's words, title first. One that stands beside a query word is a second feature as well,
/// because "planet Mercury" and "mercury poisoning" tell which meaning the query has.
fn features(corpus: &Corpus, result: usize, mut emit: impl FnMut(usize, f32)) {
    for (passage, weight) in corpus.passages(result).into_iter().zip([TITLE_WEIGHT, 1.0]) {
        let tokens = &corpus.tokens[passage];
        // A lone digit is a list's numbering or a version as often as a fact.
        let counts = |it: &Token| it.tells() | (it.role == Role::Number) & (it.bytes.len() > 1);
        for at in each_position(tokens, counts) {
            let token = &tokens[at];
            let feature = 3 * token.term as usize;
            emit(feature, weight);
            let is_verb = token.class == WordClass::Verb;
            if !is_verb & !token.starts_clause & (tokens[at.saturating_sub(1)].role == Role::Query)
            {
                emit(feature + 1, 1.0);
            }
            if tokens
                .get(at + 1)
                .is_some_and(|next| !is_verb & !next.starts_clause & (next.role == Role::Query))
            {
                emit(feature + 2, 1.0);
            }
        }
    }
}
