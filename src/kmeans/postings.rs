//! An inverted index that gives one vector's cosine with many.

use super::shortlist::keep_heaviest;
use super::vectors::UnitVector;

/// A term in at least one vector out of this many gets a full row, which vector instructions add
/// faster than its list could be walked. It also bounds the rows' size by the number of entries.
const ROW_SHARE: usize = 8;

/// Where a term's weights are.
#[derive(Clone, Copy)]
enum Place {
    Row { start: usize },
    List { start: usize, end: usize },
}

pub(super) struct Postings {
    places: Vec<Place>,
    /// A weight for each vector, for each common term.
    rows: Vec<f32>,
    /// `(vector, weight)` for each other term.
    lists: Vec<(u32, f32)>,
    /// One for each vector; all 0 between queries.
    sums: Vec<f32>,
}

impl Postings {
    pub fn of<'a>(vectors: impl Iterator<Item = &'a UnitVector> + Clone, terms: usize) -> Self {
        Self::with_rows(vectors, terms, true)
    }

    fn with_rows<'a>(
        vectors: impl Iterator<Item = &'a UnitVector> + Clone,
        terms: usize,
        has_rows: bool,
    ) -> Self {
        let width = vectors.clone().count();
        let mut counts = vec![0_u32; terms];
        vectors.clone().flatten().for_each(|&(term, _)| counts[term as usize] += 1);

        let (mut in_rows, mut in_lists) = (0, 0);
        let reserve = |count: u32| {
            let count = count as usize;
            if has_rows && count > 1 && count * ROW_SHARE >= width {
                in_rows += width;
                Place::Row { start: in_rows - width }
            } else {
                in_lists += count;
                Place::List { start: in_lists - count, end: in_lists - count }
            }
        };
        let mut places = Vec::from_iter(counts.into_iter().map(reserve));

        let (mut rows, mut lists) = (vec![0.0; in_rows], vec![(0, 0.0); in_lists]);
        for (position, vector) in vectors.enumerate() {
            for &(term, weight) in vector {
                match &mut places[term as usize] {
                    Place::Row { start } => rows[*start + position] = weight,
                    Place::List { end, .. } => {
                        lists[*end] = (position as u32, weight);
                        *end += 1;
                    }
                }
            }
        }
        Self { places, rows, lists, sums: vec![0.0; width] }
    }

    /// As [`of`](Self::of), but a term lists only the `limit` vectors in which it weighs most. The
    /// cosines are then lower bounds.
    pub fn of_heaviest<'a>(
        vectors: impl Iterator<Item = &'a UnitVector> + Clone,
        terms: usize,
        limit: usize,
    ) -> Self {
        let mut postings = Self::with_rows(vectors, terms, false);
        let (mut kept, mut list) = (Vec::new(), Vec::new());
        for place in &mut postings.places {
            if let Place::List { start, end } = *place {
                list.extend_from_slice(&postings.lists[start..end]);
                keep_heaviest(&mut list, limit);
                *place = Place::List { start: kept.len(), end: kept.len() + list.len() };
                kept.append(&mut list);
            }
        }
        Self { lists: kept, ..postings }
    }

    /// Calls `visit` with the position and cosine of each vector that shares a term with `query`.
    /// It may also be called with a cosine of 0, for any vector.
    pub fn cosines(&mut self, query: &UnitVector, mut visit: impl FnMut(usize, f32)) {
        let sums = self.sums.as_mut_slice();
        let mut additions = 0;
        for &(term, weight) in query {
            match self.places[term as usize] {
                Place::Row { start } => {
                    additions += sums.len();
                    let row = &self.rows[start..start + sums.len()];
                    sums.iter_mut().zip(row).for_each(|(sum, theirs)| *sum += weight * theirs);
                }
                Place::List { start, end } => {
                    additions += end - start;
                    for &(position, theirs) in &self.lists[start..end] {
                        sums[position as usize] += weight * theirs;
                    }
                }
            }
        }

        // Collect the sums by whichever walk is shorter.
        if additions >= sums.len() {
            for (position, sum) in sums.iter_mut().enumerate() {
                visit(position, std::mem::take(sum));
            }
            return;
        }
        for &(term, _) in query {
            if let Place::List { start, end } = self.places[term as usize] {
                for &(position, _) in &self.lists[start..end] {
                    visit(position as usize, std::mem::take(&mut sums[position as usize]));
                }
            }
        }
    }
}
