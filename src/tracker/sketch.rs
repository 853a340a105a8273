//! A small summary of a body's wording, for finding copies of it.

use std::ops::Range;

use crate::Document;
use crate::hash::mix;

const BINS: usize = 32;
/// Papers cut wire copy from the end, so only the opening is compared.
pub(super) const OPENING_TERMS: usize = 150;
/// A body shorter than this says too little to make a copy.
pub(super) const FEWEST_TERMS: usize = 6;

/// A one-permutation min-hash of the runs of three terms in a body. Two sketches agree in about the
/// share of bins that their texts share of runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sketch {
    pub bins: [u8; BINS],
}

impl Sketch {
    /// `None` if the body is too short to make a copy.
    pub fn of(document: &Document) -> Option<Self> {
        let body = document.body();
        if body.len() < FEWEST_TERMS {
            return None;
        }
        let mut least = [u32::MAX; BINS];
        for run in runs(document, body).take(OPENING_TERMS - 2) {
            let bin = &mut least[run as usize % BINS];
            *bin = (*bin).min((run >> 33) as u32);
        }
        // An empty bin borrows from the next full one, so that short texts compare like long ones.
        let mut borrowed = least.into_iter().find(|&hash| hash != u32::MAX).unwrap_or(0);
        let mut bins = [0; BINS];
        for (bin, hash) in bins.iter_mut().zip(least).rev() {
            borrowed = if hash == u32::MAX { borrowed.rotate_right(7) } else { hash };
            *bin = borrowed as u8;
        }
        Some(Self { bins })
    }

    /// Keys to file it under: near copies very likely share one, and other texts hardly ever.
    pub fn keys(&self) -> [u64; 4] {
        // The bins of a key lie far apart, because neighbours may have borrowed from each other.
        std::array::from_fn(|key| {
            let bins = std::array::from_fn(|quarter| self.bins[key * 2 + quarter * BINS / 4]);
            mix(0, (key as u64 + 1) << 32 | u64::from(u32::from_be_bytes(bins)))
        })
    }

    /// Whether about two thirds of their wording or more is the same.
    pub fn is_near_copy(&self, other: &Self) -> bool {
        let agreeing = self.bins.iter().zip(&other.bins).filter(|(mine, theirs)| mine == theirs);
        agreeing.count() * 3 >= BINS * 2
    }
}

/// A hash of each run of three terms in a passage.
pub(super) fn runs(document: &Document, passage: Range<usize>) -> impl Iterator<Item = u64> {
    let mut terms = document.hashes(passage);
    let (mut before_last, mut last) = (terms.next().unwrap_or(0), terms.next().unwrap_or(0));
    terms.map(move |term| {
        let run = mix(term, last.rotate_left(21) ^ before_last.rotate_left(42));
        (before_last, last) = (last, term);
        run
    })
}
