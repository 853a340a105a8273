//! Footers, found as the ending that a body shares with a recent one of the same source.
//!
//! Endings are compared term by term, so a footer is found wherever it starts, even in the middle
//! of an unfinished sentence.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::passage_key;
use super::recent::Recent;
use crate::Document;
use crate::hash::short_hash;
use crate::prefetch::prefetch;
use crate::text::gist::Gist;

/// A footer's fewest and most terms.
const SHORTEST: usize = 3;
const LONGEST: usize = 96;
const ENDINGS_PER_SOURCE: usize = 4;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Footers(pub Recent<Vec<Ending>, 3_584>);

/// The end of an earlier body.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ending {
    /// Short hashes, the last term first.
    pub terms: Vec<u16>,
    /// How many of them are known to be a footer.
    pub footer: usize,
    pub gist: Gist,
}

impl Ending {
    /// Whether the likeness does not stop at the shared ending, as it would at the start of a footer,
    /// but goes on past an edit.
    fn goes_on_alike(&self, document: &Document, shared: usize) -> bool {
        let theirs = &self.terms[shared..];
        let mine = || terms_from_last(document).skip(shared).take(16);
        shared == LONGEST
            || mine().filter(|term| theirs.contains(term)).count() * 2 > mine().count()
    }
}

/// What one body's ending shows.
pub(super) struct Lesson {
    /// How many of its last terms are a footer.
    pub(super) footer: usize,
    /// Whether it ends as an earlier body did, in text about either's topic.
    pub(super) repeats_news: bool,
    source: u64,
    gist: Gist,
    /// The stored ending that holds no more than this one does.
    replaces: Option<usize>,
}

impl Footers {
    pub(super) fn judge(&self, document: &Document, gist: Gist) -> Option<Lesson> {
        let body = document.body();
        let last = |terms: usize| body.end - terms..body.end;
        if body.len() < SHORTEST {
            return None;
        }
        // Documents with no source may come from many, so they are spread by how they end.
        let by_ending = || passage_key(document, last(SHORTEST), 0) % 1024;
        let source = document.source.map_or_else(by_ending, |source| source.0);
        let mut lesson = Lesson { footer: 0, repeats_news: false, source, gist, replaces: None };
        let endings = self.0.get(source).map_or(&[][..], Vec::as_slice);
        endings.iter().filter_map(|ending| ending.terms.first()).for_each(prefetch);
        for (index, ending) in endings.iter().enumerate() {
            let pairs = ending.terms.iter().zip(terms_from_last(document));
            let shared = pairs.take_while(|(theirs, mine)| *theirs == mine).count();
            let mut footer = shared;
            // The close of a long article may never name its topic.
            let is_news = || {
                gist.is_like(ending.gist)
                    || (gist.is_related_to(ending.gist) && ending.goes_on_alike(document, shared))
                    || Gist::are_told_in([ending.gist, gist], document, last(shared))
            };
            if shared >= SHORTEST && shared > ending.footer && is_news() {
                (footer, lesson.repeats_news) = (ending.footer, true);
                // The next follow-up must know what this text is about, whatever its own title.
                if !gist.is_told_in(document, last(shared)) {
                    lesson.gist = ending.gist;
                }
            }
            if footer >= lesson.footer.max(SHORTEST) {
                lesson.footer = footer;
                lesson.replaces = (footer >= ending.footer).then_some(index);
            }
        }
        Some(lesson)
    }

    pub(super) fn learn(&mut self, lesson: Lesson, document: &Document) {
        let endings = self.0.touch(lesson.source, Vec::new());
        // Plain endings go first, so that a footer outlasts articles that lack it.
        let oldest = || endings.iter().position(|ending| ending.footer == 0).unwrap_or(0);
        let replaced =
            lesson.replaces.or_else(|| (endings.len() >= ENDINGS_PER_SOURCE).then(oldest));
        let mut terms = replaced.map_or_else(Vec::new, |index| endings.remove(index).terms);
        let length = document.body().len().min(LONGEST);
        terms.reserve_exact(length.saturating_sub(terms.len()));
        terms.resize(length, 0);
        terms.iter_mut().zip(terms_from_last(document)).for_each(|(place, term)| *place = term);
        endings.reserve_exact(1);
        endings.push(Ending { terms, footer: lesson.footer, gist: lesson.gist });
    }

    pub(super) fn memory_bytes(&self) -> usize {
        let size =
            |ending: &Ending| size_of::<Ending>() + size_of::<u16>() * ending.terms.capacity();
        self.0.memory_bytes() + self.0.values().flatten().map(size).sum::<usize>()
    }
}

fn terms_from_last(document: &Document) -> impl Iterator<Item = u16> {
    document.hashes(document.body()).rev().take(LONGEST).map(short_hash)
}

/// Where a long ending begins that has left the story, which a footer does even the first time.
///
/// News keeps coming back to its words, so that about half its terms are used more than once.
pub(super) fn start_of_digression(
    document: &Document,
    text: Range<usize>,
    has_title: bool,
) -> usize {
    /// An opening is kept, because in it every word is new.
    const OPENING: usize = 50;
    const ENOUGH: i32 = 18;
    /// With no title, a footer can outweigh the few words that say what a text is about. So less is
    /// kept, on more evidence: the first sentences, within this range of terms.
    const SHORT_OPENING: Range<usize> = 10..22;
    const ENOUGH_WITHOUT_TITLE: i32 = 28;

    if !has_title && (ENOUGH_WITHOUT_TITLE as usize..OPENING + LONGEST).contains(&text.len()) {
        let [earliest, latest] = [SHORT_OPENING.start, SHORT_OPENING.end].map(|it| text.start + it);
        let first = document.sentences(earliest - 1..latest).next().map_or(latest, |it| it.end);
        let (score, start) = least_repeated_ending(document, first..text.end);
        if score >= ENOUGH_WITHOUT_TITLE {
            return start;
        }
    }
    let (score, start) = least_repeated_ending(document, text.start + OPENING..text.end);
    if score >= ENOUGH { start } else { text.end }
}

/// The ending of a passage in which terms that are used once most outnumber the others: its score,
/// and where it begins.
fn least_repeated_ending(document: &Document, passage: Range<usize>) -> (i32, usize) {
    const REPEAT_COST: i32 = 3;
    /// The search ends when the score has fallen this far below the best.
    const HOPELESS: i32 = 18;
    let passage = passage.start.min(passage.end)..passage.end;
    let (mut score, mut best) = (0, (0, passage.end));
    for (at, term) in passage.clone().rev().zip(document.terms_in(passage).rev()).take(LONGEST) {
        score += if (term.title_count, term.body_count) == (0, 1) { 1 } else { -REPEAT_COST };
        best = best.max((score, at));
        if score < best.0 - HOPELESS {
            break;
        }
    }
    best
}
