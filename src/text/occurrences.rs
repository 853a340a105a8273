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
        for (position, occurrence) in self.occurrences.iter().enumerate() {
            let Some(term) = self.terms.get_mut(occurrence.term()) else { continue };
            match position.checked_sub(self.title_length) {
                None => term.title_count = term.title_count.saturating_add(1),
                Some(position) => {
                    term.body_count = term.body_count.saturating_add(1);
                    term.prominence += 60.0 / (60 + position as u32) as f32;
                }
            }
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
                terms.push(Term { title_count: 0, body_count: 0, prominence: 0.0, ..term });
            }
            *occurrence = Occurrence::new(*place as usize, occurrence.opens_sentence());
            true
        });
        (self.terms, self.title_length) = (terms, title_length);
        self.title_parts.retain(|part| part.start < title_length);
        self.count_terms();
    }
}
