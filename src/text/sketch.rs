//! A small signature of a text, for finding copies of it.

use serde::{Deserialize, Serialize};

use super::mix;
use crate::Document;

const BINS: usize = 16;
/// Papers cut wire copy from the end, so only the opening is compared.
const OPENING_TERMS: usize = 150;
/// A body shorter than this says too little to make a copy.
const FEWEST_TERMS: usize = 6;

/// Min-hashes of the runs of three terms in a body, or in the title if there is no body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sketch {
    wording: MinHash,
    /// Only the runs with a name or a number. Reports from one template differ in little else.
    facts: MinHash,
    has_body: bool,
}

/// A one-permutation min-hash: two agree in about the share of bins that their sets share of items.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct MinHash([u8; BINS]);

const EMPTY: u32 = u32::MAX;

impl MinHash {
    /// From the least hash in each bin, unless all are empty.
    fn new(least: [u32; BINS]) -> Option<Self> {
        // An empty bin borrows from the next full one, so that small sets compare like large ones.
        let mut borrowed = least.into_iter().find(|&hash| hash != EMPTY)?;
        let mut bins = [0; BINS];
        for (bin, hash) in bins.iter_mut().zip(least).rev() {
            borrowed = if hash == EMPTY { borrowed.rotate_right(7) } else { hash };
            *bin = borrowed as u8;
        }
        Some(Self(bins))
    }

    fn is_near(self, other: Self) -> bool {
        let agreeing = self.0.iter().zip(other.0).filter(|&(&mine, theirs)| mine == theirs);
        agreeing.count() * 3 >= BINS * 2
    }
}

impl Document {
    pub(crate) fn sketch(&self) -> Sketch {
        let body = self.body();
        let has_body = body.len() >= FEWEST_TERMS;
        let text = if has_body { body } else { 0..body.end };
        let (mut wording, mut facts) = ([EMPTY; BINS], [EMPTY; BINS]);
        let (mut last, mut before_last, mut fact_bits) = (0_u64, 0_u64, 0_u8);
        for term in self.terms_in(text).take(OPENING_TERMS) {
            let run = mix(term.id.0, last.rotate_left(21) ^ before_last.rotate_left(42));
            fact_bits = (fact_bits << 1 | u8::from(term.is_name | term.is_number)) & 0b111;
            let (bin, hash) = (run as usize % BINS, (run >> 33) as u32);
            wording[bin] = wording[bin].min(hash);
            facts[bin] = facts[bin].min(if fact_bits == 0 { EMPTY } else { hash });
            (last, before_last) = (term.id.0, last);
        }
        let wording = MinHash::new(wording).unwrap_or(MinHash([0; BINS]));
        Sketch { wording, facts: MinHash::new(facts).unwrap_or(wording), has_body }
    }
}

impl Sketch {
    /// Keys to file it under: near copies very likely share one, and other texts hardly ever.
    pub(crate) fn keys(&self) -> [u64; 4] {
        // The bins of a key lie far apart, because neighbours may have borrowed from each other.
        let (wording, facts) = (self.wording.0, self.facts.0);
        std::array::from_fn(|key| {
            let bins = [wording[key], facts[key + 4], wording[key + 8], facts[key + 12]];
            mix(key as u64 + 1, u64::from(u32::from_le_bytes(bins)) << 8)
        })
    }

    /// Whether it was made from a body.
    pub(crate) fn has_body(&self) -> bool {
        self.has_body
    }

    /// Whether both have bodies, with about two thirds or more of their wording and facts the same.
    pub(crate) fn is_near_copy(&self, other: &Self) -> bool {
        self.has_body()
            && other.has_body()
            && self.wording.is_near(other.wording)
            && self.facts.is_near(other.facts)
    }
}
