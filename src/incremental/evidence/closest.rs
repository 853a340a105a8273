//! A term-by-term look at a document and the member that is closest to it.

use smallvec::SmallVec;

use super::{Comparison, Evidence, phrases};
use crate::incremental::store::{Kind, Makeup, Profile, Store, WeightedTerm};
use crate::math::fast_ln;

/// A title with less than this share of a text's weight is judged by the whole text too.
const SMALL_TITLE: f32 = 0.05;
/// A term that this many other documents have is half echoed.
const HALF_ECHO: f32 = 5.0;
/// An echo below this is much the same as none.
const FAINT_ECHO: f32 = 0.05;

/// `best_cosine` must be set.
#[inline]
pub(super) fn compare(evidence: &mut Evidence, comparison: &Comparison<'_>, closest: &Profile) {
    let Comparison { state, comparer, ours, is_arriving, echo, .. } = *comparison;
    let documents = [ours, closest];
    let in_the_groups = (evidence.own_group.size + evidence.cluster.size + evidence.copies) as f32;
    let (mut echoes, mut shared) = ([echo, Echo::default()], [Shared::default(); 2]);
    let (mut pairs, mut log_holders) = (SmallVec::<[phrases::Pair; 16]>::new(), 0.0);
    for (position, theirs) in documents[1].terms.iter().enumerate() {
        let our_position = comparer.position(theirs.term);
        let holders = holders(&state.store, theirs, is_arriving & our_position.is_some());
        echoes[1].add(theirs, holders);
        let Some(our_position) = our_position else { continue };
        let terms = [documents[0].terms[our_position], *theirs];
        let product = terms[0].weight * terms[1].weight;
        evidence.shared_terms += 1;
        evidence.exclusive_cosine += product * f32::from(holders <= in_the_groups);
        log_holders += product * fast_ln(holders);
        shared.iter_mut().zip(&terms).for_each(|(shared, term)| shared.add(term));
        pairs.push(([our_position, position], terms));
    }
    evidence.log_holders = log_holders / (evidence.best_cosine + 0.001);
    evidence.echo = ((echoes[0].echo + FAINT_ECHO) * (echoes[1].echo + FAINT_ECHO)).sqrt();
    evidence.repeated_share = (echoes[0].repeated + echoes[1].repeated) / 2.0;
    evidence.name_share = (documents[0].makeup.name_share + documents[1].makeup.name_share) / 2.0;
    evidence.phrase = phrases::heaviest(&pairs);
    let [ours, theirs] = [0, 1].map(|side| shared[side].against(&documents[side].makeup));
    evidence.title_coverage = ours.title_coverage.max(theirs.title_coverage);
    evidence.title_wording = ours.title_wording.min(theirs.title_wording);
    evidence.other_subject = ours.own_subjects.min(theirs.own_subjects);
    evidence.other_figures = ours.own_figures.min(theirs.own_figures);
    evidence.other_numbers = ours.own_numbers.min(theirs.own_numbers);
}

/// How many documents have a term, counting an arriving one that has it.
#[inline]
fn holders(store: &Store, term: &WeightedTerm, is_arriving: bool) -> f32 {
    (store.index.terms[term.term].holders + u32::from(is_arriving)) as f32
}

/// How far other live documents use a document's terms.
#[derive(Clone, Copy, Default)]
pub(super) struct Echo {
    echo: f32,
    repeated: f32,
}

impl Echo {
    pub fn of(store: &Store, profile: &Profile, is_arriving: bool) -> Self {
        let mut echo = Self::default();
        profile.terms.iter().for_each(|it| echo.add(it, holders(store, it, is_arriving)));
        echo
    }

    #[inline]
    fn add(&mut self, term: &WeightedTerm, holders: f32) {
        let (square, others) = (term.weight * term.weight, holders - 1.0);
        self.echo += square * others / (others + HALF_ECHO);
        self.repeated += square * f32::from(others > 0.0);
    }
}

/// What the shared terms add up to in one of the two documents.
#[derive(Clone, Copy, Default)]
struct Shared {
    square: f32,
    numbers: f32,
    title_square: f32,
    /// How many of each [`Kind`] are in its title.
    in_title: [f32; 3],
}

/// What that is of the whole document.
struct Side {
    title_coverage: f32,
    title_wording: f32,
    /// The shares of its title's names and numbers that the other document lacks.
    own_subjects: f32,
    own_numbers: f32,
    /// The share of its weight in numbers that the other lacks.
    own_figures: f32,
}

impl Shared {
    #[inline]
    fn add(&mut self, term: &WeightedTerm) {
        let (square, in_title) = (term.weight * term.weight, f32::from(term.role.is_in_title()));
        self.square += square;
        self.numbers += square * f32::from(term.role.kind() == Kind::Number);
        self.title_square += square * in_title;
        self.in_title[term.role.kind() as usize] += in_title;
    }

    #[inline]
    fn against(&self, makeup: &Makeup) -> Side {
        let found = |kind: Kind| self.in_title[kind as usize];
        let all = |kind: Kind| f32::from(makeup.in_title[kind as usize]);
        let own = |kind| (all(kind) - found(kind)).max(0.0) / all(kind).max(1.0);
        let words =
            (found(Kind::Ordinary) + found(Kind::Name), all(Kind::Ordinary) + all(Kind::Name));
        Side {
            title_coverage: (self.title_square + SMALL_TITLE * self.square)
                / (makeup.title_share + SMALL_TITLE),
            title_wording: (words.0 / (words.1 - 1.0).max(2.0)).min(1.0),
            own_subjects: own(Kind::Name),
            own_numbers: own(Kind::Number),
            own_figures: (1.0 - makeup.ordinary_share - makeup.name_share - self.numbers).max(0.0),
        }
    }
}
