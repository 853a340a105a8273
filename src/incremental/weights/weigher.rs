//! From a document's counts to the weighted terms that stand for it.

use super::{WeighAt, sounds};
use crate::incremental::Tags;
use crate::incremental::builder::Settings;
use crate::incremental::embedding::Embedding;
use crate::incremental::state::State;
use crate::incremental::store::{Extras, Makeup, Profile, Role, TermSlot, WeightedTerm};
use crate::{Document, Term, TermId, math};

/// Phrases are looked for in this many of a document's first uses of terms.
const OPENING: usize = 64;
const NOT_KEPT: u32 = u32::MAX;

/// Reused buffers for weighing one document. Count it or look it up, and then take its profile.
#[derive(Clone, Debug, Default)]
pub(crate) struct Weigher {
    frequencies: Vec<u32>,
    documents: u32,
    /// TF.IDF, for each of the document's terms.
    weights: Vec<f32>,
    keys: Vec<i32>,
    /// The position in the document, and the weight, of each term kept.
    kept: Vec<(u32, f32)>,
    /// For each of the document's terms, its position in the profile.
    positions: Vec<u32>,
    /// Pairs of different terms of which the second directly follows the first.
    neighbours: Vec<(u32, u32)>,
}

impl Weigher {
    /// Counts a document in the index, and weighs its terms.
    pub fn count(&mut self, state: &mut State, document: &Document) {
        let index = state.indexes.for_adding(state.settings.weigh_at.counted_as(document.language));
        self.frequencies.clear();
        index.add_and_report(document, |frequency| self.frequencies.push(frequency));
        self.weigh(document, index.document_count(), &state.settings);
    }

    /// Weighs a document's terms as if it had been counted `extra` more times.
    pub fn look_up(&mut self, state: &State, document: &Document, extra: u32) {
        let index = state.indexes.get(state.settings.weigh_at.counted_as(document.language));
        let frequency = |term: &Term| index.map_or(0, |index| index.document_frequency(term.id));
        self.frequencies.clear();
        let terms = document.terms().iter();
        self.frequencies.extend(terms.map(|term| frequency(term).saturating_add(extra)));
        let documents = index.map_or(0, |index| index.document_count()).saturating_add(extra);
        self.weigh(document, documents, &state.settings);
    }

    fn weigh(&mut self, document: &Document, documents: u32, settings: &Settings) {
        self.documents = documents;
        self.weights.clear();
        settings.weighting.weigh(document.terms(), &self.frequencies, documents, &mut self.weights);
        self.weights.truncate(document.terms().len());
        self.neighbours.clear();
        for pair in document.occurrences.windows(2).take(OPENING) {
            let (before, after) = (pair[0].term(), pair[1].term());
            // A deserialised document may point anywhere.
            let is_pair = pair[1].follows()
                & (before != after)
                & (before.max(after) < document.terms().len());
            // Whether it is a pair is too random to branch on.
            self.neighbours.push((before as u32, after as u32));
            self.neighbours.truncate(self.neighbours.len() - usize::from(!is_pair));
        }
    }

    /// Replaces the weights that are known from elsewhere, and brings the others to their scale.
    pub fn prefer(&mut self, document: &Document, known: impl Fn(TermId) -> Option<f32>) {
        let known = Vec::from_iter(document.terms().iter().map(|term| known(term.id)));
        let both = self.weights.iter().zip(&known).filter_map(|(ours, it)| Some((ours, (*it)?)));
        let (ours, theirs) = both.fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        let scale = if ours > 0.0 { theirs / ours } else { 1.0 };
        self.weights
            .iter_mut()
            .zip(known)
            .for_each(|(it, known)| *it = known.unwrap_or(*it * scale));
    }

    /// The profile of the document last weighed. Its terms enter the store, so it must be posted.
    pub fn profile_to_keep(
        &mut self,
        state: &mut State,
        document: &Document,
        embedding: Option<Embedding>,
    ) -> Profile {
        self.keep_heaviest(document.terms(), &state.settings);
        let index = &mut state.store.index;
        self.kept.iter().for_each(|it| index.prefetch(document.terms()[it.0 as usize].id));
        let terms = self.kept_terms(document, |term| {
            Some(index.intern(term.id, || document.spelling(term).unwrap_or_default()))
        });
        self.profile(state, document, terms, embedding)
    }

    /// The profile of the document last weighed, without the terms that no live document has.
    pub fn profile_to_ask(&mut self, state: &State, document: &Document) -> Profile {
        self.keep_heaviest(document.terms(), &state.settings);
        let terms = self.kept_terms(document, |term| state.store.index.find(term.id));
        let unknown = self.kept.iter().filter(|it| self.positions[it.0 as usize] == NOT_KEPT);
        let weight = |&(position, weight): &(u32, f32)| match state.settings.weigh_at {
            WeighAt::Arrival => weight,
            WeighAt::Comparison => self.weights[position as usize],
        };
        let unknown_square = unknown.map(|it| weight(it) * weight(it)).sum();
        let mut profile = self.profile(state, document, terms, Embedding::of(document));
        profile.extras.get_or_insert_default().unknown_square = unknown_square;
        profile
    }

    /// Keeps the heaviest terms, in the document's order. Their weights are TF.IDF at unit length,
    /// or bare TF if IDF is left to each comparison.
    fn keep_heaviest(&mut self, terms: &[Term], settings: &Settings) {
        self.positions.clear();
        self.positions.extend(0..self.weights.len().min(settings.max_terms) as u32);
        if self.positions.len() < self.weights.len() {
            // Positive floats order as their bits do.
            let key = |weight: &f32| weight.max(0.0).to_bits().cast_signed().max(0);
            self.keys.clear();
            self.keys.extend(self.weights.iter().map(key));
            math::greatest(&self.keys, &mut self.positions);
        }
        self.kept.clear();
        self.kept.extend(self.positions.iter().map(|&at| (at, self.weights[at as usize])));

        // A user's weighting may give anything, and a search relies on positive weights.
        let is_usable = |&(_, weight): &(u32, f32)| (1e-6..1e12).contains(&weight);
        if settings.weigh_at == WeighAt::Arrival {
            self.kept.retain(is_usable);
            let length = self.kept.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt();
            self.kept.iter_mut().for_each(|(_, weight)| *weight /= length);
        } else {
            let tf = |position: u32| settings.weighting.tf(&terms[position as usize]);
            self.kept.iter_mut().for_each(|(position, weight)| *weight = tf(*position));
            self.kept.retain(is_usable);
        }
    }

    /// A term that `slot_of` has no slot for is left out.
    #[inline]
    fn kept_terms(
        &mut self,
        document: &Document,
        mut slot_of: impl FnMut(&Term) -> Option<TermSlot>,
    ) -> Box<[WeightedTerm]> {
        let mut terms = Vec::with_capacity(self.kept.len());
        self.positions.clear();
        self.positions.resize(document.terms().len(), NOT_KEPT);
        for &(position, weight) in &self.kept {
            let original = &document.terms()[position as usize];
            if let Some(term) = slot_of(original) {
                self.positions[position as usize] = terms.len() as u32;
                terms.push(WeightedTerm { term, weight, role: Role::of(original) });
            }
        }
        for &(before, after) in &self.neighbours {
            let before = self.positions[before as usize] as usize;
            let term = terms.get_mut(self.positions[after as usize] as usize);
            if let Some(term) = term.filter(|term| term.role.before().is_none()) {
                term.role = term.role.after(before);
            }
        }
        terms.into()
    }

    #[inline]
    fn profile(
        &self,
        state: &State,
        document: &Document,
        terms: Box<[WeightedTerm]>,
        mut embedding: Option<Embedding>,
    ) -> Profile {
        let all = document.terms();
        let language = Some(state.settings.weigh_at.counted_as(document.language));
        let sounds = state.store.directory.needs_sounds(language).then(|| {
            // A word that is new in its own language may be in many reports in others.
            let frequencies = Vec::from_iter(self.frequencies.iter().map(|&it| it.max(2)));
            let mut weights = Vec::with_capacity(all.len());
            state.settings.weighting.weigh(all, &frequencies, self.documents.max(2), &mut weights);
            sounds::of(all.iter().zip(weights).map(|(term, weight)| {
                (document.spelling(term).unwrap_or_default(), weight, term.is_name | term.is_number)
            }))
        });
        embedding.iter_mut().for_each(|embedding| state.embeddings.locate(embedding));
        Profile {
            terms,
            makeup: Makeup::of(self.kept.iter().map(|it| (Role::of(&all[it.0 as usize]), it.1))),
            length: all.len().try_into().unwrap_or(u16::MAX),
            language,
            time: state.lifetimes.trusted(document.time, document.source),
            source: document.source,
            extras: Extras::of(sounds, embedding, Tags::of(&document.tags)),
        }
    }
}
