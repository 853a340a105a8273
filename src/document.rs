//! An analysed text: what the index and the clusterers work on.

use std::ops::Range;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use smallvec::SmallVec;

use crate::hash::IdMap;
use crate::text::MAX_WORD_BYTES;
use crate::{Language, SourceId, TermId, Timestamp};

/// One distinct term of a [`Document`], with raw counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Term {
    /// The hash of the stem.
    pub id: TermId,
    /// Occurrences in the title.
    pub title_count: u16,
    /// Occurrences in the body.
    pub body_count: u16,
    /// How early and often it is in the body: the sum of 1 / (1 + position / 60) over its
    /// occurrences, where position counts the body's terms from 0.
    pub prominence: f32,
    /// Whether it is a number.
    pub is_number: bool,
    /// Whether it is likely a name. In English that is a word that is not a common one, whatever its
    /// case. In other languages it is one that is capitalised inside a sentence of ordinary case.
    pub is_name: bool,
    /// Whether it is a name that stands directly next to another, as in a first name and a surname.
    #[serde(default)]
    pub is_name_part: bool,
    /// How little it says about which event a text reports, from 0 to about 20. A word is vague if it is
    /// common in news, or if writers often put another in its place, as with "slams". A step is a
    /// tenth of its weight. It is 2 for a rare English word, and 5 if nothing is known.
    #[serde(default)]
    pub vagueness: u8,
    /// Where its spelling lies in the document's `spellings`.
    pub(crate) spelling_length: u8,
    pub(crate) spelling_start: u32,
}

/// One use of a term: its position in the document's `terms`, whether it opens a sentence, and
/// whether it follows the term before it with only a space or a hyphen between them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Occurrence(u32);

impl Occurrence {
    /// Points at no term.
    pub(crate) const NONE: Self = Self(u32::MAX);

    pub(crate) fn new(term: usize, opens_sentence: bool, follows: bool) -> Self {
        Self((term as u32) << 2 | u32::from(follows) << 1 | u32::from(opens_sentence))
    }

    pub(crate) fn follows(self) -> bool {
        self.0 & 2 == 2
    }

    pub(crate) fn term(self) -> usize {
        (self.0 >> 2) as usize
    }

    pub(crate) fn opens_sentence(self) -> bool {
        self.0 & 1 == 1
    }
}

/// A part of a title that follows a separator such as ` - `, and so may name the publisher.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TitlePart {
    /// How many of the title's occurrences come before it.
    pub(crate) start: usize,
    /// The ids of a source that is named as this part is spelled, and in lower case.
    pub(crate) as_source: [SourceId; 2],
}

/// An analysed text, with when and by whom it was published.
///
/// [`Analyzer::analyze`](crate::text::Analyzer::analyze) makes one from text, and
/// [`from_terms`](Self::from_terms) from terms of your own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Document {
    #[serde(deserialize_with = "distinct_terms")]
    pub(crate) terms: Vec<Term>,
    /// The title's terms in reading order, then the body's.
    pub(crate) occurrences: Vec<Occurrence>,
    /// How many of `occurrences` are the title's.
    pub(crate) title_length: usize,
    pub(crate) title_parts: SmallVec<[TitlePart; 1]>,
    /// UTF-8, checked only when a word is asked for.
    pub(crate) spellings: Vec<u8>,
    pub(crate) fingerprint: u64,
    pub(crate) language: Language,
    pub(crate) time: Option<Timestamp>,
    pub(crate) source: Option<SourceId>,
    pub(crate) embedding: Option<Vec<f32>>,
    #[serde(default)]
    pub(crate) tags: Vec<String>,
}

impl Document {
    /// A document of terms that you have found yourself, in reading order and with repeats.
    ///
    /// `analyzer` names your way of finding them, and gives the [fingerprint](Self::fingerprint).
    /// Each term is hashed as it is spelled. One that starts with a capital counts as a name, and one
    /// that starts with a digit as a number. The language is English until you [set](Self::in_language) it.
    pub fn from_terms(
        analyzer: &str,
        title: impl IntoIterator<Item: AsRef<str>>,
        body: impl IntoIterator<Item: AsRef<str>>,
    ) -> Self {
        let (mut terms, mut spellings, mut positions) = (Vec::new(), Vec::new(), IdMap::default());
        let mut occurrence = |text: &str| {
            let id = TermId::of(text);
            let position = *positions.entry(id).or_insert_with(|| {
                let spelling = if text.len() <= MAX_WORD_BYTES { text } else { "" };
                terms.push(Term {
                    id,
                    is_number: text.starts_with(char::is_numeric),
                    is_name: text.starts_with(char::is_uppercase),
                    vagueness: crate::text::UNKNOWN_VAGUENESS,
                    spelling_length: spelling.len() as u8,
                    spelling_start: spellings.len() as u32,
                    ..Term::default()
                });
                spellings.extend(spelling.bytes());
                terms.len() - 1
            });
            Occurrence::new(position, false, false)
        };
        let mut occurrences = Vec::from_iter(title.into_iter().map(|it| occurrence(it.as_ref())));
        let title_length = occurrences.len();
        occurrences.extend(body.into_iter().map(|it| occurrence(it.as_ref())));
        let empty = Self::empty(TermId::of(analyzer).get(), Language::ENGLISH);
        let mut document = Self { terms, occurrences, title_length, spellings, ..empty };
        document.count_terms();
        document
    }

    pub(crate) fn empty(fingerprint: u64, language: Language) -> Self {
        Self {
            terms: Vec::new(),
            occurrences: Vec::new(),
            title_length: 0,
            title_parts: SmallVec::new(),
            spellings: Vec::new(),
            fingerprint,
            language,
            time: None,
            source: None,
            embedding: None,
            tags: Vec::new(),
        }
    }

    /// Sets the language whose documents it is counted with.
    #[must_use]
    pub fn in_language(self, language: Language) -> Self {
        Self { language, ..self }
    }

    /// Adds a tag of your own, which a policy can [keep documents apart](crate::incremental::JoinPolicy::keeps_apart) by.
    #[must_use]
    pub fn tag(mut self, tag: impl Into<String>) -> Self {
        self.tags.push(tag.into());
        self
    }

    /// Sets when it was published.
    #[must_use]
    pub fn published(mut self, time: Timestamp) -> Self {
        self.time = Some(time);
        self
    }

    /// Sets who published it.
    #[must_use]
    pub fn source(mut self, source: SourceId) -> Self {
        self.source = Some(source);
        self
    }

    /// Attaches the caller's embedding of the text.
    #[must_use]
    pub fn embedding(mut self, embedding: Vec<f32>) -> Self {
        self.embedding = Some(embedding);
        self
    }

    /// The distinct terms, in order of first appearance.
    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    /// The term at this position of [`terms`](Self::terms), as the text first spelled it.
    pub fn word(&self, position: usize) -> Option<&str> {
        str::from_utf8(self.spelling(self.terms.get(position)?)?).ok()
    }

    /// A term's [`word`](Self::word), not yet checked to be UTF-8.
    pub(crate) fn spelling(&self, term: &Term) -> Option<&[u8]> {
        self.spellings.get(term.spelling_start as usize..)?.get(..term.spelling_length.into())
    }

    /// The [`spelling`](Self::spelling) of the term with this id, if the document has it.
    pub(crate) fn spelling_of(&self, id: TermId) -> Option<&[u8]> {
        self.spelling(self.terms.iter().find(|term| term.id == id)?)
    }

    /// The language it was analysed in.
    pub fn language(&self) -> Language {
        self.language
    }

    /// The [fingerprint](crate::text::Analyzer::fingerprint) of the analyser that made it.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// Which of the occurrences are the body's.
    pub(crate) fn body(&self) -> Range<usize> {
        self.title_length.min(self.occurrences.len())..self.occurrences.len()
    }

    /// The term of each occurrence in a range.
    pub(crate) fn terms_in(&self, passage: Range<usize>) -> impl DoubleEndedIterator<Item = &Term> {
        // A deserialised document may point anywhere.
        self.occurrences[passage].iter().filter_map(|occurrence| self.terms.get(occurrence.term()))
    }

    /// The term hash of each occurrence in a range.
    pub(crate) fn hashes(&self, passage: Range<usize>) -> impl DoubleEndedIterator<Item = u64> {
        self.terms_in(passage).map(|term| term.id.0)
    }
}

/// A term that is listed twice would be indexed twice, and no snapshot of that can be restored.
fn distinct_terms<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Term>, D::Error> {
    let terms = Vec::<Term>::deserialize(deserializer)?;
    let mut seen = hashbrown::HashSet::with_capacity(terms.len());
    if terms.iter().all(|term| seen.insert(term.id)) {
        Ok(terms)
    } else {
        Err(Error::custom("a document's terms must be distinct"))
    }
}
