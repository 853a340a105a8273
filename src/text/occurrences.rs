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
        /// What a use adds to a term's prominence, for the positions that are usually read.
        static PROMINENCES: [f32; 512] = {
            let (mut table, mut position) = ([0.0; 512], 0);
            while position < table.len() {
                table[position] = prominence(position);
                position += 1;
            }
            table
        };
        const fn prominence(position: usize) -> f32 {
            60.0 / (60 + position as u32) as f32
        }
        let (title, body) = self.occurrences.split_at(self.body().start);
        let terms = &mut self.terms[..];
        let (mut previous, mut is_after_name) = (0, false);
        // Whether two names stand together is too random to branch on.
        let mut mark_names = |terms: &mut [Term], occurrence: Occurrence| {
            let term = &mut terms[occurrence.term()];
            let is_pair = term.is_name & is_after_name & occurrence.follows();
            is_after_name = term.is_name;
            term.is_name_part |= is_pair;
            terms[previous].is_name_part |= is_pair;
            previous = occurrence.term();
        };
        for &occurrence in title {
            let Some(term) = terms.get_mut(occurrence.term()) else { continue };
            term.title_count = term.title_count.saturating_add(1);
            mark_names(terms, occurrence);
        }
        for (position, &occurrence) in body.iter().enumerate() {
            let Some(term) = terms.get_mut(occurrence.term()) else { continue };
            term.body_count = term.body_count.saturating_add(1);
            term.prominence +=
                PROMINENCES.get(position).copied().unwrap_or_else(|| prominence(position));
            mark_names(terms, occurrence);
        }
    }

    /// Removes these ranges of `occurrences`, as if the text had never held them. They must not
    /// overlap, nor run from the title into the body.
    pub(super) fn cut(&mut self, cuts: &[Range<usize>]) {
        const UNUSED: u32 = u32::MAX;
        let mut moved_to = vec![UNUSED; self.terms.len()];
        let title_cuts = cuts.iter().filter(|cut| cut.start < self.title_length);
        let title_length = self.title_length - title_cuts.map(Range::len).sum::<usize>();
        cuts.iter().for_each(|cut| self.occurrences[cut.clone()].fill(Occurrence::NONE));
        self.occurrences.retain(|occurrence| occurrence.term() < self.terms.len());
        // Whether a term is new is too random to branch on, so each is listed as if it were.
        let (mut kept, mut count) = (vec![0; self.terms.len() + 1], 0);
        for occurrence in &mut self.occurrences {
            let place = &mut moved_to[occurrence.term()];
            kept[count as usize] = occurrence.term();
            *place = count.min(*place);
            count += u32::from(*place == count);
            *occurrence =
                Occurrence::new(*place as usize, occurrence.opens_sentence(), occurrence.follows());
        }
        let uncounted = |&at: &usize| Term {
            title_count: 0,
            body_count: 0,
            prominence: 0.0,
            is_name_part: false,
            ..self.terms[at]
        };
        self.terms = kept[..count as usize].iter().map(uncounted).collect();
        self.title_length = title_length;
        self.title_parts.retain(|part| part.start < title_length);
        self.count_terms();
    }
}
