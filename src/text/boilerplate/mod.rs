//! Text that is not news, learned from the stream.
//!
//! Repetition alone proves nothing, because wire copies and follow-ups repeat text too. What marks
//! boilerplate is that it is repeated under titles that it has nothing to do with. Where
//! there is no title, the opening of the body stands in for it.

mod footers;
mod notices;
mod recent;
mod reposts;
mod templates;

use std::ops::Range;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

pub(crate) use self::footers::{Ending, Footers};
pub(crate) use self::recent::Recent;
pub(crate) use self::reposts::{Repost, Reposts};
pub(crate) use self::templates::{Tally, Templates};
use super::title;
use crate::Document;
use crate::hash::mix;
use crate::text::gist::Gist;

/// The most terms in a part of a title that can be a publisher's name or slogan.
const LONGEST_SUFFIX: usize = 8;
/// The most terms in a body that can be a notice. It is under what the analyser reads of an English
/// body, so that a full article never is one.
const LONGEST_NOTICE: usize = 160;
/// Bylines and promotions sit at the ends of a body, so only this many sentences there are tracked.
const FIRST_SENTENCES: usize = 3;
const LAST_SENTENCES: usize = 5;

/// Learns what publishers put on every article, and takes it out of documents.
///
/// It removes title suffixes, bylines and footers, which it learns for each source, and junk bodies
/// such as paywall notices, which it learns across sources. Give it the documents in the stream's
/// order. It keeps only hashes, and forgets what has not been seen for long, so its size is bounded.
///
/// ```
/// use newsclust::text::{Analyzer, Boilerplate};
///
/// let (mut analyzer, mut boilerplate) = (Analyzer::new(), Boilerplate::new());
/// boilerplate.strip(&mut analyzer.analyze("Port reopens | Daily Tide", "", None)?);
///
/// let title = "Mayor resigns | Daily Tide";
/// let mut document = analyzer.analyze(title, "Subscribe to continue reading.", None)?;
/// let stripped = boilerplate.strip(&mut document);
/// assert_eq!(stripped.title(title), "Mayor resigns");
/// assert!(stripped.junk_body);
/// assert_eq!(document.terms().len(), 2);
/// # Ok::<(), newsclust::text::TextError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Boilerplate {
    /// Passages seen, with the topic they were first seen under. The limits fill a table exactly.
    pub(crate) suspects: Recent<Gist, 14_336>,
    /// Passages known to be boilerplate. They are kept apart so that suspects cannot crowd them out.
    pub(crate) known: Recent<(), 28_672>,
    pub(crate) footers: Footers,
    #[serde(default)]
    pub(crate) templates: Templates,
    #[serde(default)]
    pub(crate) reposts: Reposts,
}

/// What [`Boilerplate`] took from a document.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stripped {
    /// Whether the whole body was junk, such as a paywall notice, so that only the title is left.
    pub junk_body: bool,
    /// Which of the title's separators begins its suffix.
    suffix: Option<usize>,
}

impl Stripped {
    /// The document's title, given as [`plain_text`](super::plain_text), without its suffix.
    pub fn title<'a>(&self, title: &'a str) -> &'a str {
        let separator = self.suffix.and_then(|suffix| title::separators(title).nth(suffix));
        separator.map_or(title, |separator| title[..separator.start].trim_end())
    }
}

/// What to take from a document, and what to learn from it.
#[derive(Default)]
struct Verdict {
    stripped: Stripped,
    /// Ranges of the document's occurrences.
    cuts: SmallVec<[Range<usize>; 4]>,
    suspects: SmallVec<[(u64, Gist); 10]>,
    known: SmallVec<[u64; 8]>,
    ending: Option<footers::Lesson>,
    template: templates::Lesson,
    /// The key of a body that its source has sent before.
    repost: Option<u64>,
}

impl Verdict {
    /// Notes a passage for learning, and passes on whether it is boilerplate.
    fn note(&mut self, key: u64, gist: Gist, is_boilerplate: bool) -> bool {
        if is_boilerplate {
            self.known.push(key);
        } else {
            self.suspects.push((key, gist));
        }
        is_boilerplate
    }

    fn apply(&self, document: &mut Document) -> Stripped {
        if !self.cuts.is_empty() {
            document.cut(&self.cuts);
        }
        self.stripped
    }
}

impl Boilerplate {
    /// One that has learned nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Learns from a document, and removes its boilerplate. Set the document's source first.
    pub fn strip(&mut self, document: &mut Document) -> Stripped {
        let mut verdict = Verdict::default();
        self.judge(document, &mut verdict);
        for &(key, gist) in &verdict.suspects {
            self.suspects.touch(key, gist);
        }
        for &key in &verdict.known {
            self.known.touch(key, ());
        }
        if let Some(lesson) = verdict.ending.take() {
            self.footers.learn(lesson, document);
        }
        self.templates.learn(&verdict.template);
        if let Some(key) = verdict.repost {
            self.reposts.0.touch(key, Repost::of(document));
        }
        verdict.apply(document)
    }

    /// Removes what [`strip`](Self::strip) would, and learns nothing.
    pub fn strip_known(&self, document: &mut Document) -> Stripped {
        let mut verdict = Verdict::default();
        self.judge(document, &mut verdict);
        verdict.apply(document)
    }

    /// The heap memory in use.
    pub fn memory_bytes(&self) -> usize {
        self.suspects.memory_bytes()
            + self.known.memory_bytes()
            + self.footers.memory_bytes()
            + self.templates.0.memory_bytes()
            + self.reposts.0.memory_bytes()
    }

    fn judge(&self, document: &Document, verdict: &mut Verdict) {
        let body = document.body();
        let title = 0..self.judge_title(document, verdict);
        if title.end < body.start {
            verdict.cuts.push(title.end..body.start);
        }
        if body.is_empty() {
            return;
        }
        if notices::is_error_page(document, title.clone()) {
            verdict.cuts.extend([title, body]);
            verdict.stripped.junk_body = true;
            return;
        }
        let gist = Gist::of_title(document, title.clone());
        let title_gist = (!title.is_empty()).then_some(gist);
        let mut text = body.clone();
        let mut is_junk = self.is_notice(document, text.clone(), title_gist, verdict);
        if !is_junk {
            verdict.ending = self.footers.judge(document, gist);
            if title.is_empty() {
                verdict.template = self.templates.judge(document, gist);
            }
            let own_footer = verdict.ending.as_ref().map_or(0, |ending| ending.footer);
            text.end -= own_footer.max(verdict.template.footer);
            text.end = notices::start_of_small_print(document, text.clone(), gist);
            is_junk = text.is_empty()
                || (text != body && self.is_notice(document, text.clone(), title_gist, verdict));
        }
        if is_junk {
            text.end = text.start;
        } else {
            if text == body {
                text.end = footers::start_of_digression(document, text.clone(), !title.is_empty());
            }
            self.judge_sentences(document, text.clone(), gist, verdict);
        }
        if text.end < body.end {
            verdict.cuts.push(text.end..body.end);
        }
        let cuts_in_body = verdict.cuts.iter().filter(|cut| cut.start >= body.start);
        verdict.stripped.junk_body = cuts_in_body.map(Range::len).sum::<usize>() == body.len();
    }

    /// Where the title's own words end. A suffix is the source's name, or has followed another title.
    fn judge_title(&self, document: &Document, verdict: &mut Verdict) -> usize {
        let body = document.body();
        let (mut end, mut kept) = (body.start, body.start);
        let (mut in_suffix, mut in_guess) = (true, true);
        for (index, part) in document.title_parts.iter().enumerate().rev().take(LONGEST_SUFFIX) {
            let words = part.start.min(end)..end;
            if words.len() > LONGEST_SUFFIX {
                break;
            }
            end = words.start;
            let gist = Gist::of_title(document, 0..words.start);
            let key = passage_key(document, words.clone(), source_key(document) ^ 1);
            let is_suffix = words.is_empty()
                || document.source.is_some_and(|source| part.as_source.contains(&source))
                || self.known.get(key).is_some()
                || self.suspects.get(key).is_some_and(|&earlier| earlier != gist);
            in_suffix &= verdict.note(key, gist, is_suffix);
            // A short last part that is news will be in the body too, so little is lost by guessing.
            in_guess &= is_suffix || (words.start >= words.len().max(3) && body.len() >= 20);
            if in_suffix {
                verdict.stripped.suffix = Some(index);
            }
            if in_guess {
                kept = words.start;
            }
        }
        kept
    }

    /// Whether a body is a notice: worded as one, the same as under an unrelated title, or reposted.
    fn is_notice(
        &self,
        document: &Document,
        body: Range<usize>,
        title: Option<Gist>,
        verdict: &mut Verdict,
    ) -> bool {
        if body.len() > LONGEST_NOTICE {
            return false;
        }
        let key = passage_key(document, body.clone(), 2);
        if self.known.get(key).is_some() {
            return verdict.note(key, Gist::default(), true);
        }
        if title.is_some_and(|title| title.is_told_in(document, body.clone())) {
            return false;
        }
        let is_repeated = |title: Gist| {
            self.suspects.get(key).is_some_and(|&earlier| {
                !earlier.is_related_to(title)
                    && !Gist::are_told_in([earlier, title], document, body.clone())
            })
        };
        notices::reads_as_notice(document, body.clone())
            || match title {
                Some(title) => verdict.note(key, title, is_repeated(title)),
                None => self.is_reposted(document, (key, body), verdict),
            }
    }

    /// Whether the sources that have sent an untitled body twice show it to be a notice.
    fn is_reposted(
        &self,
        document: &Document,
        (key, body): (u64, Range<usize>),
        verdict: &mut Verdict,
    ) -> bool {
        if !reposts::names_nobody(document, body) {
            return false;
        }
        let from_source = mix(key, source_key(document));
        verdict.note(from_source, Gist::default(), false);
        verdict.repost = self.suspects.get(from_source).map(|_| key);
        verdict.repost.is_some()
            && self.reposts.show_a_notice(key, Repost::of(document))
            && verdict.note(key, Gist::default(), true)
    }

    /// Cuts the first and last sentences that the source has used on another topic.
    fn judge_sentences(
        &self,
        document: &Document,
        text: Range<usize>,
        gist: Gist,
        verdict: &mut Verdict,
    ) {
        let mut sentences = document.sentences(text);
        let mut edges: SmallVec<[_; FIRST_SENTENCES + LAST_SENTENCES]> = SmallVec::new();
        let keyed = |words: Range<usize>| {
            (words.len() >= 2)
                .then(|| (passage_key(document, words.clone(), source_key(document)), words))
        };
        edges.extend(sentences.by_ref().take(FIRST_SENTENCES).filter_map(keyed));
        edges.extend(sentences.rev().take(LAST_SENTENCES).filter_map(keyed));
        let mut earlier_gists = [None; FIRST_SENTENCES + LAST_SENTENCES];
        for (earlier, (key, _)) in earlier_gists.iter_mut().zip(&edges) {
            *earlier = self.suspects.get(*key);
        }
        // A copy or a follow-up also repeats sentences that never name its topic.
        let is_retelling = verdict.ending.as_ref().is_some_and(|ending| ending.repeats_news)
            || edges.iter().zip(earlier_gists).any(|((_, words), earlier)| {
                earlier.is_some_and(|&earlier| {
                    Gist::are_told_in([earlier, gist], document, words.clone())
                })
            });
        for ((key, words), earlier) in edges.into_iter().zip(earlier_gists) {
            let was_elsewhere = || earlier.is_some_and(|earlier| !earlier.is_related_to(gist));
            let is_boilerplate =
                self.known.get(key).is_some() || (!is_retelling && was_elsewhere());
            if verdict.note(key, gist, is_boilerplate) {
                verdict.cuts.push(words);
            }
        }
    }
}

/// Documents with no source count as having one and the same.
fn source_key(document: &Document) -> u64 {
    document.source.map_or(0, |source| source.0)
}

/// A hash of a passage's terms. Seeds keep apart the sources, and the kinds of passage.
fn passage_key(document: &Document, passage: Range<usize>, seed: u64) -> u64 {
    document.hashes(passage).fold(seed, mix)
}
