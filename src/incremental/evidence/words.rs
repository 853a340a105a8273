//! Cosines between documents in one language.

use wide::f32x4;

use super::{Each, Evidence, Members, closest_member};
use crate::incremental::store::{Profile, Role, Store, TermSlot, WeightedTerm};
use crate::slab::BySlot;

/// Where names, or ordinary words, make up less of two texts than this, their own cosine says
/// little, and it stays near the cosine of all the words.
const SMALL_SHARE: f32 = 0.06;

/// A sum of documents, laid out by term slot so that a dot product needs no search.
#[derive(Clone, Debug, Default)]
pub(crate) struct Comparer {
    /// For each term: its weight, its weight as an ordinary word and as a name, and its position,
    /// which has a meaning only while there is one document. All zero when cleared.
    sum: BySlot<TermSlot, [f32; 4]>,
}

/// A term's weight in each lane that it counts in.
#[inline]
fn lanes(term: &WeightedTerm) -> f32x4 {
    const ORDINARY: [f32; 4] = [1.0, 1.0, 0.0, 0.0];
    const NAME: [f32; 4] = [1.0, 0.0, 1.0, 0.0];
    const NUMBER: [f32; 4] = [1.0, 0.0, 0.0, 0.0];
    static BY_KIND: [[f32; 4]; 4] = Role::by_kind(ORDINARY, NAME, NUMBER);
    f32x4::from(BY_KIND[term.role.kind_bits()]) * term.weight
}

impl Comparer {
    pub fn add(&mut self, store: &Store, profile: &Profile) {
        self.sum.cover(&store.index.terms);
        let mut position = f32x4::ZERO;
        for it in &profile.terms {
            let sum = &mut self.sum[it.term];
            *sum = (f32x4::from(*sum) + lanes(it) + position).to_array();
            position += f32x4::from([0.0, 0.0, 0.0, 1.0]);
        }
    }

    /// Takes out all the weight of this document's terms.
    pub fn clear(&mut self, profile: &Profile) {
        profile.terms.iter().for_each(|it| self.sum[it.term] = [0.0; 4]);
    }

    #[inline]
    pub fn weight(&self, term: TermSlot) -> f32 {
        self.sum[term][0]
    }

    /// Where a term is among those of the document that was added.
    #[inline]
    pub(super) fn position(&self, term: TermSlot) -> Option<usize> {
        let [weight, .., position] = self.sum[term];
        (weight > 0.0).then_some(position as u32 as usize)
    }

    #[inline]
    pub fn dot(&self, profile: &Profile) -> f32 {
        profile.terms.iter().map(|it| self.weight(it.term) * it.weight).sum()
    }

    /// The dot product, and how many terms it is over.
    #[inline]
    pub fn dot_and_count(&self, profile: &Profile) -> (f32, f32) {
        let products = profile.terms.iter().map(|it| self.weight(it.term) * it.weight);
        products.fold((0.0, 0.0), |(dot, count), it| (dot + it, count + f32::from(it > 0.0)))
    }

    /// Fills in the cosines, and returns the closest member.
    #[inline]
    pub(super) fn compare<'a>(
        &self,
        evidence: &mut Evidence,
        ours: &Profile,
        members @ (sample, _): Members<'a>,
        cosines: &mut Each<f32>,
    ) -> &'a Profile {
        let (mut total, mut their_ordinary, mut their_names) = (f32x4::ZERO, 0.0, 0.0);
        for theirs in sample {
            let products = theirs.terms.iter().map(|it| f32x4::from(self.sum[it.term]) * lanes(it));
            let dots = products.fold(f32x4::ZERO, |sum, product| sum + product);
            cosines.push(dots.to_array()[0]);
            total += dots;
            their_ordinary += theirs.makeup.ordinary_share / sample.len() as f32;
            their_names += theirs.makeup.name_share / sample.len() as f32;
        }
        let [cosine, ordinary, names, _] = (total / sample.len() as f32).to_array();
        let part = |dot: f32, our_share: f32, their_share: f32| {
            (dot + SMALL_SHARE * cosine) / ((our_share * their_share).max(0.0).sqrt() + SMALL_SHARE)
        };
        let (likeness, our_ordinary) = (&mut evidence.likeness, ours.makeup.ordinary_share);
        likeness.cosine = cosine;
        likeness.ordinary_cosine = part(ordinary, our_ordinary, their_ordinary);
        likeness.name_cosine = part(names, ours.makeup.name_share, their_names);
        let names_and_numbers = part(cosine - ordinary, 1.0 - our_ordinary, 1.0 - their_ordinary);
        likeness.conflict = (likeness.ordinary_cosine - names_and_numbers).clamp(0.0, 1.0);

        let (theirs, best) = closest_member(members, cosines, |it| self.dot(it));
        evidence.best_cosine = best;
        theirs
    }
}
