//! The few weighted terms that stand for a story.

use serde::{Deserialize, Serialize};

use super::model;
use super::sounds::Sounds;
use crate::{Document, GlobalIndex, Term, TermId, math};

/// The most terms in a signature.
pub(crate) const TERMS: usize = 16;
/// Only this many of a document's most used terms are looked up in the index.
const TERMS_WEIGHED: usize = 2 * TERMS;
/// The stored weight that stands for 1.
const UNIT: f32 = i8::MAX as f32;

/// Part of a term's id. It is never 0, which marks an empty place.
pub(crate) type Key = u32;

pub(crate) fn key(term: TermId) -> Key {
    (term.get() as Key).max(1)
}

/// A story's 16 most telling terms, as hashes and weights, in 96 bytes. It holds no text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signature {
    /// Empty places are last.
    pub(crate) keys: [Key; TERMS],
    /// At unit length. A negative sign marks a name.
    pub(crate) weights: [i8; TERMS],
    pub(crate) sounds: Sounds,
}

/// A signature, ready for arithmetic.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Weighted {
    pub keys: [Key; TERMS],
    /// A negative sign marks a name.
    pub weights: [f32; TERMS],
    pub length: usize,
}

impl Weighted {
    pub fn keys(&self) -> &[Key] {
        &self.keys[..self.length]
    }

    pub fn terms(&self) -> impl Iterator<Item = (Key, f32)> {
        self.keys().iter().copied().zip(self.weights)
    }

    /// The names' share of the sum of squared weights.
    pub fn name_share(&self) -> f32 {
        sum(self.weights.map(|weight| if weight < 0.0 { weight * weight } else { 0.0 }))
    }
}

impl Signature {
    /// The signature of a story's report. The index says which terms are rare, and should have
    /// counted the document already.
    pub fn of(document: &Document, index: &GlobalIndex) -> Self {
        let terms = document.terms();
        let mut positions = [0; TERMS_WEIGHED];
        let positions = most_used(terms, &mut positions);

        // Each quantity has an array of its own, so that the arithmetic runs in vector registers.
        let mut keys = [0; TERMS_WEIGHED];
        let [mut uses, mut kinds, mut frequencies] = [[0.0; TERMS_WEIGHED]; 3];
        // A bit for each term that is capitalised, and for each that comes right after the last.
        let (mut capitalised, mut adjacent, mut next) = (0_u64, 0_u64, 0);
        for (place, &position) in positions.iter().enumerate() {
            let term = &terms[position as usize];
            keys[place] = key(term.id);
            uses[place] = model::uses(term);
            frequencies[place] = index.document_frequency(term.id) as f32;
            capitalised |= u64::from(is_capitalised(document, term)) << place;
            adjacent |= u64::from(position == next) << place;
            next = position + 1;
        }
        let pairs = capitalised & capitalised << 1 & adjacent;
        let in_run = pairs | pairs >> 1;
        for (place, &position) in positions.iter().enumerate() {
            let has = |bits: u64| bits >> place & 1 == 1;
            kinds[place] = model::kind(&terms[position as usize], has(capitalised), has(in_run));
        }
        let (documents, mut weights) = (index.document_count() as f32, [0.0; TERMS_WEIGHED]);
        for chunk in 0..positions.len().div_ceil(4) {
            for at in 4 * chunk..4 * chunk + 4 {
                weights[at] =
                    kinds[at] * uses[at].sqrt() * model::rarity(frequencies[at], documents);
            }
        }
        Self::from_heaviest(&keys, &weights, positions.len())
    }

    /// Whether it has a term. Different terms are confused about once in 250 million times.
    pub fn contains(&self, term: TermId) -> bool {
        self.keys.contains(&key(term))
    }

    /// The keys of its terms and of its sounds.
    #[inline]
    pub(crate) fn index_keys(self) -> impl Iterator<Item = Key> {
        self.keys.into_iter().take_while(|&key| key != 0).chain(self.sounds.keys())
    }

    /// One signature for two reports of a story. Terms that both have weigh most.
    pub(crate) fn blend(&self, newer: &Self) -> Self {
        let older = self.weighted();
        let (mut keys, mut weights) = ([0; TERMS_WEIGHED], [0.0; TERMS_WEIGHED]);
        keys[..TERMS].copy_from_slice(&older.keys);
        weights[..TERMS].copy_from_slice(&older.weights.map(|it| it * model::OLDER_REPORTS));
        let mut count = older.length;
        for (key, weight) in newer.weighted().terms() {
            let at = find(&older.keys, key).unwrap_or(count);
            keys[at] = key;
            weights[at] = (weights[at].abs() + weight.abs()).copysign(weight);
            count += usize::from(at == count);
        }
        let sounds = if self.sounds.language.is_some() { self.sounds } else { newer.sounds };
        Self { sounds, ..Self::from_heaviest(&keys, &weights, count) }
    }

    #[inline]
    pub(crate) fn weighted(&self) -> Weighted {
        Weighted {
            keys: self.keys,
            weights: self.weights.map(|weight| f32::from(weight) * (1.0 / UNIT)),
            length: find(&self.keys, 0).unwrap_or(TERMS),
        }
    }

    /// The signature of the first `count` terms.
    #[inline]
    fn from_heaviest(
        all_keys: &[Key; TERMS_WEIGHED],
        all_weights: &[f32; TERMS_WEIGHED],
        count: usize,
    ) -> Self {
        let (mut keys, mut weights) = ([0; TERMS], [0.0; TERMS]);
        if count <= TERMS {
            keys.copy_from_slice(&all_keys[..TERMS]);
            weights.copy_from_slice(&all_weights[..TERMS]);
        } else {
            // The low bits make the ranks differ, with the earlier of equal terms higher.
            let ranks: [i32; TERMS_WEIGHED] =
                std::array::from_fn(|at| (all_weights[at].abs().to_bits() | 63) as i32 - at as i32);
            // For so few, counting the heavier terms in vector registers is faster than sorting.
            let mut heavier = [0_u32; TERMS_WEIGHED];
            for &other in &ranks[..count] {
                (0..TERMS_WEIGHED).for_each(|at| heavier[at] += u32::from(other > ranks[at]));
            }
            let mut order = [0_u8; TERMS_WEIGHED + 1];
            (0..count).for_each(|at| order[heavier[at] as usize] = at as u8);
            for (place, &at) in order[..TERMS].iter().enumerate() {
                (keys[place], weights[place]) = (all_keys[at as usize], all_weights[at as usize]);
            }
        }
        let square = sum(weights.map(|weight| weight * weight));
        let scale = UNIT / square.max(f32::MIN_POSITIVE).sqrt();
        // Adding this rounds to a whole number, which is then in the low bits.
        const ROUNDER: f32 = 12_582_912.0;
        Self {
            keys,
            weights: weights.map(|it| (it * scale + ROUNDER).to_bits() as i8),
            sounds: Sounds::default(),
        }
    }
}

/// In a fixed order, four at a time.
#[inline]
fn sum(values: [f32; TERMS]) -> f32 {
    let lanes = values.as_chunks::<4>().0.iter().map(|&chunk| wide::f32x4::from(chunk));
    let [a, b, c, d] = lanes.fold(wide::f32x4::ZERO, |sum, chunk| sum + chunk).to_array();
    (a + b) + (c + d)
}

/// The first place that holds a key. Every place is compared, which needs no branch.
#[inline]
pub(crate) fn find<const N: usize>(keys: &[Key; N], key: Key) -> Option<usize> {
    let wanted = wide::u32x4::splat(key);
    let mut places = 0;
    for (chunk, &keys) in keys.as_chunks::<4>().0.iter().enumerate() {
        places |= wanted.simd_eq(wide::u32x4::from(keys)).to_bitmask() << (4 * chunk);
    }
    (places != 0).then_some(places.trailing_zeros() as usize)
}

/// The positions of the most used terms, in order.
#[inline]
fn most_used<'a>(terms: &[Term], positions: &'a mut [u32; TERMS_WEIGHED]) -> &'a [u32] {
    if terms.len() <= TERMS_WEIGHED {
        *positions = std::array::from_fn(|position| position as u32);
        return &positions[..terms.len()];
    }
    // Positive floats order as their bits do.
    let uses = terms.iter().map(|term| model::uses(term).to_bits().cast_signed());
    math::greatest(&Vec::from_iter(uses), positions);
    positions
}

#[inline]
fn is_capitalised(document: &Document, term: &Term) -> bool {
    match document.spelling(term).unwrap_or_default() {
        [first, ..] if first.is_ascii() => first.is_ascii_uppercase(),
        word => str::from_utf8(word).is_ok_and(|word| word.starts_with(char::is_uppercase)),
    }
}
