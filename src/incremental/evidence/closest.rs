//! A term-by-term look at a document and the member that is closest to it.

use smallvec::SmallVec;

use super::{Comparer, Evidence};
use crate::incremental::store::{Kind, Makeup, Profile, Role, Store};

/// A title with less than this share of a text's weight is judged by the whole text too.
const SMALL_TITLE: f32 = 0.05;

/// A term that both documents have, as one of them has it.
#[derive(Clone, Copy)]
struct Held {
    position: usize,
    weight: f32,
    role: Role,
}

/// `documents[0]` must be all that is in the comparer, and `best_cosine` must be set.
#[inline]
pub(super) fn compare(
    evidence: &mut Evidence,
    (comparer, store): (&Comparer, &Store),
    documents: [&Profile; 2],
) {
    let held = |side: usize, position: usize| {
        let term = documents[side].terms[position];
        Held { position, weight: term.weight, role: term.role }
    };
    let mut shared = SmallVec::<[[Held; 2]; 16]>::new();
    // An arriving document is not yet among a term's holders.
    let is_arriving = store.member_slots.get(evidence.documents[0]).is_none();
    let in_the_groups =
        (evidence.cluster.size + evidence.own_group.size - usize::from(is_arriving)) as f32;
    for (theirs, it) in documents[1].terms.iter().enumerate() {
        let Some(ours) = comparer.position(it.term) else { continue };
        shared.push([held(0, ours), held(1, theirs)]);
        let share = in_the_groups / store.index.terms[it.term].holders as f32;
        evidence.exclusive_cosine += comparer.weight(it.term) * it.weight * share.min(1.0);
    }
    let [ours, theirs] = [0, 1].map(|side| Side::of(&shared, side, &documents[side].makeup));
    evidence.shared_terms = shared.len();
    evidence.title_coverage = ours.title_coverage.max(theirs.title_coverage);
    evidence.title_wording = ours.title_wording.min(theirs.title_wording);
    evidence.other_subject = ours.own_subjects.min(theirs.own_subjects);
    evidence.other_numbers = ours.own_numbers.min(theirs.own_numbers);
    evidence.cosine_beyond_phrase =
        (evidence.best_cosine - ours.phrase.min(theirs.phrase)).max(0.0);
}

/// What the shared terms are to one of the two documents.
struct Side {
    title_coverage: f32,
    title_wording: f32,
    /// The shares of its title's names and numbers that the other document lacks.
    own_subjects: f32,
    own_numbers: f32,
    /// The most of the cosine that is owed to one term and the terms that stand next to it here.
    phrase: f32,
}

impl Side {
    #[inline]
    fn of(shared: &[[Held; 2]], side: usize, makeup: &Makeup) -> Self {
        let (mut square, mut title_square, mut in_title) = (0.0, 0.0, [0_u8; 4]);
        let (mut products, mut phrase) = ([0.0; Role::POSITIONS], 0.0_f32);
        for pair in shared {
            let (Held { position, weight, role }, product) =
                (pair[side], pair[0].weight * pair[1].weight);
            square += weight * weight;
            title_square += weight * weight * f32::from(role.is_in_title());
            let count = &mut in_title[role.kind() as usize];
            *count = count.saturating_add(role.is_in_title().into());
            products.get_mut(position).into_iter().for_each(|it| *it = product);
            phrase = phrase.max(product);
        }
        let mut phrases = products;
        for Held { position, role, .. } in shared.iter().map(|pair| pair[side]) {
            let before =
                role.before().filter(|&it| position < Role::POSITIONS && products[it] > 0.0);
            if let Some(before) = before {
                phrases[position] += products[before];
                phrases[before] += products[position];
                phrase = phrase.max(phrases[position]).max(phrases[before]);
            }
        }
        let found = |kind: Kind| f32::from(in_title[kind as usize]);
        let all = |kind: Kind| f32::from(makeup.in_title[kind as usize]);
        let own = |kind| (all(kind) - found(kind)) / all(kind).max(1.0);
        let words =
            (found(Kind::Ordinary) + found(Kind::Name), all(Kind::Ordinary) + all(Kind::Name));
        Self {
            title_coverage: (title_square + SMALL_TITLE * square)
                / (makeup.title_share + SMALL_TITLE),
            title_wording: (words.0 / (words.1 - 1.0).max(2.0)).min(1.0),
            own_subjects: own(Kind::Name),
            own_numbers: own(Kind::Number),
            phrase,
        }
    }
}
