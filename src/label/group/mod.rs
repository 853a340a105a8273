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

/// What a member needs to stay with a group's core, which is the members that have its name.
#[derive(Clone, Copy)]
pub(super) struct CoreBar {
    /// Its similarity to the core, as a share of that among the core's own members.
    closeness: f32,
    /// The most members that stay for each one in the core.
    others_for_each: usize,
    /// The fewest pairs of a word and a core member that it shares the word with.
    min_ties: usize,
}

impl CoreBar {
    /// For a large meaning of the query, whose results use many different words.
    pub const LARGE_MEANING: Self =
        Self { closeness: 0.0, others_for_each: usize::MAX, min_ties: 0 };
    /// For a small one, into which one shared word can draw a result.
    pub const SMALL_MEANING: Self =
        Self { closeness: 0.25, others_for_each: usize::MAX, min_ties: 2 };
    /// For a part of one meaning, which only its name sets apart from the other parts.
    pub const PART: Self = Self { closeness: 0.6, others_for_each: 1, min_ties: 2 };
}

/// Some results as vectors, weighted among themselves.
pub(super) struct Space<'a> {
    corpus: &'a Corpus,
    /// Distinct and in ascending order. A result's position here is its row in `vectors`.
    results: &'a [usize],
    vectors: Vectors,
}

impl<'a> Space<'a> {
    pub fn new(corpus: &'a Corpus, results: &'a [usize]) -> Self {
        Self { corpus, results, vectors: Vectors::new(corpus, results) }
    }

    /// Up to `limit` groups, with their members in ascending order. A group may have one member if
    /// that result has copies.
    pub fn groups(&self, bar: Bar, limit: usize) -> Vec<Vec<Scored>> {
        let Self { corpus, results, vectors } = self;
        // The corpus is in the order of a hash of the text, so its start is a sample chosen by content.
        let sample = results.len().min(SAMPLE);
        let mut seeds = linkage::agglomerate(vectors.similarities(sample), sample, bar);
        seeds.sort_by_key(|rows| Reverse(rows.len()));
        seeds.truncate(limit.max(MAX_SEEDS));

        let mut groups = assign::assign(vectors, &seeds, bar);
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

    /// The mean similarity of results in different groups, as a share of that within a group.
    pub fn overlap(&self, groups: &[Vec<Scored>]) -> f32 {
        let (mut within, mut pairs_within) = (0.0, 0.0);
        for members in groups {
            let rows: Vec<_> = members.iter().map(|member| self.row(member.0)).collect();
            within += self.inner_similarity(&rows, &self.vectors.sum(rows.iter().copied()));
            pairs_within += (rows.len() * rows.len().saturating_sub(1)) as f32;
        }
        let (all, results) = (self.vectors.degrees.iter().sum::<f32>(), self.results.len() as f32);
        let between = (all - within) / (results * (results - 1.0) - pairs_within).max(1.0);
        if within > 0.0 { between * pairs_within / within } else { 0.0 }
    }

    /// Parts a group into the members that belong with its core, and the rest.
    pub fn around_core(
        &self,
        members: &[Scored],
        is_core: impl Fn(usize) -> bool,
        bar: CoreBar,
    ) -> [Vec<Scored>; 2] {
        let (mut kept, others): (Vec<Scored>, Vec<_>) =
            members.iter().partition(|it| is_core(it.0));
        let core: Vec<_> = kept.iter().map(|member| self.row(member.0)).collect();
        let sum = self.vectors.sum(core.iter().copied());
        let needed = bar.closeness * self.inner_similarity(&core, &sum) / core.len().max(1) as f32;
        let mut holders = vec![0; self.vectors.features];
        for &(feature, _) in core.iter().flat_map(|&row| self.vectors.row(row)) {
            holders[feature as usize] += 1;
        }
        let fit = |member: Scored| {
            let row = self.row(member.0);
            let ties: usize = self.vectors.row(row).iter().map(|it| holders[it.0 as usize]).sum();
            (if ties < bar.min_ties { 0.0 } else { self.vectors.dot(row, &sum) }, member)
        };
        let mut others: Vec<_> = others.into_iter().map(fit).collect();
        others.sort_by(|a, b| b.0.total_cmp(&a.0));
        let close = others.iter().take_while(|(fit, _)| *fit > needed);
        let close = close.take(bar.others_for_each.saturating_mul(core.len())).count();
        let mut others = others.into_iter().map(|(_, member)| member);
        kept.extend(others.by_ref().take(close));
        [kept, others.collect()].map(|mut members| {
            members.sort_by_key(|member| member.0);
            members
        })
    }

    /// The similarities between some rows, summed over ordered pairs. `sum` is the rows' sum.
    fn inner_similarity(&self, rows: &[usize], sum: &[f32]) -> f32 {
        rows.iter().map(|&row| self.vectors.dot(row, sum) - self.vectors.square(row)).sum()
    }

    fn row(&self, result: usize) -> usize {
        self.results.partition_point(|&other| other < result)
    }
}
