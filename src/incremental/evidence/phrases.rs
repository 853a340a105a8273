//! Shared terms that stand next to each other in either document, such as an office and a full
//! name. However long, such a phrase is one match.

use smallvec::SmallVec;

use super::Phrase;
use crate::incremental::store::{Kind, Role, WeightedTerm};

#[derive(Clone, Copy, Default)]
struct Sums {
    cosine: f32,
    names: f32,
    rare_names: f32,
    terms: u16,
    /// The squared weights of its terms that are in each title.
    in_titles: [f32; 2],
}

/// A shared term as each document has it, with its position there.
pub(super) type Pair = ([usize; 2], [WeightedTerm; 2]);

/// The heaviest phrase. The terms must be in one document's order.
#[inline]
pub(super) fn heaviest(shared: &[Pair]) -> Phrase {
    let mut phrases = Phrases::default();
    for (positions, _) in shared {
        for (mask, &position) in phrases.is_shared.iter_mut().zip(positions) {
            *mask |= 1 << position.min(Role::POSITIONS);
        }
    }
    shared.iter().for_each(|(positions, terms)| phrases.add(*positions, terms));
    phrases.heaviest()
}

#[derive(Default)]
struct Phrases {
    all: SmallVec<[Sums; 8]>,
    /// For each document, a bit for each position.
    is_shared: [u32; 2],
    /// For each document and position, one more than the phrase that the term there is in.
    at: [[u8; Role::POSITIONS]; 2],
}

impl Phrases {
    /// A term continues the phrase of the term before it, unless in either document that is one that
    /// they do not share.
    #[inline]
    fn add(&mut self, positions: [usize; 2], terms: &[WeightedTerm; 2]) {
        let before = terms.map(|term| term.role.before());
        let is_cut =
            |side: usize| before[side].is_some_and(|at| self.is_shared[side] >> at & 1 == 0);
        let continued = |side: usize| self.at[side][before[side]?].checked_sub(1);
        let number = continued(1).or(continued(0)).filter(|_| !is_cut(0) && !is_cut(1));
        let number = number.map_or(self.all.len(), usize::from);
        if number == self.all.len() {
            self.all.push(Sums::default());
        }
        let (sums, product) = (&mut self.all[number], terms[0].weight * terms[1].weight);
        sums.cosine += product;
        sums.names += product * f32::from(terms.iter().any(|it| it.role.kind() == Kind::Name));
        sums.rare_names += product * f32::from(terms[0].role.is_rare_name());
        sums.terms = sums.terms.saturating_add(1);
        for (side, term) in terms.iter().enumerate() {
            sums.in_titles[side] += term.weight * term.weight * f32::from(term.role.is_in_title());
            if let Some(at) = self.at[side].get_mut(positions[side]) {
                *at = u8::try_from(number + 1).unwrap_or(0);
            }
        }
    }

    #[inline]
    fn heaviest(&self) -> Phrase {
        let heaviest = self.all.iter().max_by(|a, b| a.cosine.total_cmp(&b.cosine));
        heaviest.map_or_else(Phrase::default, |it| Phrase {
            cosine: it.cosine,
            other_rare_names: self.all.iter().map(|it| it.rare_names).sum::<f32>() - it.rare_names,
            terms: it.terms.into(),
            name_share: it.names / it.cosine.max(f32::MIN_POSITIVE),
            title_share: it.in_titles[0].min(it.in_titles[1]),
        })
    }
}
