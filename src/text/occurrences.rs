//! A document's terms in reading order: counting them, and cutting passages out.

use std::ops::Range;

use crate::document::Occurrence;
use crate::{Document, Term};

impl Document {
    /// A range of the occurrences, cut into sentences.
    pub(super) fn sentences(
        &self,
        passage: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = Range<usize>> {
        let Range { start: first, end } = passage;
        let occurrences = &self.occurrences[..end];
        let opens = move |at: &usize| *at == first || occurrences[*at].opens_sentence();
        passage.filter(opens).map(move |start| start..(start + 1..end).find(opens).unwrap_or(end))
    }

    /// Adds up the terms' counts, which must be zero, from the occurrences.
    pub(crate) fn count_terms(&mut self) {
        let mut name_before = None;
        for (position, occurrence) in self.occurrences.iter().enumerate() {
            let Some(term) = self.terms.get_mut(occurrence.term()) else { continue };
            let continues_name = term.is_name & occurrence.follows() & name_before.is_some();
            let name = term.is_name.then_some(occurrence.term());
            match position.checked_sub(self.title_length) {
                None => term.title_count = term.title_count.saturating_add(1),
                Some(position) => {
                    term.body_count = term.body_count.saturating_add(1);
                    term.prominence += 60.0 / (60 + position as u32) as f32;
                }
            }
            if continues_name {
                name_before
                    .into_iter()
                    .chain(name)
                    .for_each(|at| self.terms[at].is_name_part = true);
            }
            name_before = name;
        }
    }

    /// Removes these ranges of `occurrences`, as if the text had never held them. They must not
    /// overlap, nor run from the title into the body.
    pub(super) fn cut(&mut self, cuts: &[Range<usize>]) {
        const UNUSED: u32 = u32::MAX;
        let mut moved_to = vec![UNUSED; self.terms.len()];
        let mut terms = Vec::with_capacity(self.terms.len());
        let title_cuts = cuts.iter().filter(|cut| cut.start < self.title_length);
        let title_length = self.title_length - title_cuts.map(Range::len).sum::<usize>();
        cuts.iter().for_each(|cut| self.occurrences[cut.clone()].fill(Occurrence::NONE));
        self.occurrences.retain_mut(|occurrence| {
            let Some(place) = moved_to.get_mut(occurrence.term()) else { return false };
            if *place == UNUSED {
                *place = terms.len() as u32;
                let term = self.terms[occurrence.term()];
                terms.push(Term {
                    title_count: 0,
                    body_count: 0,
                    prominence: 0.0,
                    is_name_part: false,
                    ..term
                });
            }
            *occurrence =
                Occurrence::new(*place as usize, occurrence.opens_sentence(), occurrence.follows());
            true
        });
        (self.terms, self.title_length) = (terms, title_length);
        self.title_parts.retain(|part| part.start < title_length);
        self.count_terms();
    }
}
