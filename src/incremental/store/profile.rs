//! What is kept of a document to compare others with.

use super::TermSlot;
use crate::incremental::Tags;
use crate::incremental::embedding::Embedding;
use crate::text::sound::SoundKey;
use crate::{Language, SourceId, Term, Timestamp};

#[derive(Clone, Copy, Debug, Default)]
#[repr(Rust, packed)]
pub(crate) struct WeightedTerm {
    pub term: TermSlot,
    pub weight: f32,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Ordinary,
    Name,
    Number,
}

/// A name with at most this [vagueness](Term::vagueness) is seldom in the news.
const RARE: u8 = 5;

/// A term's [`Kind`], whether it is a rare name, whether it is in the title, and which term stands
/// directly before it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Role(pub u8);

impl Role {
    /// Only this many of a profile's first terms can be named as standing before another.
    pub const POSITIONS: usize = 31;

    pub fn of(term: &Term) -> Self {
        let is_name = term.is_name & !term.is_number;
        let is_rare_name = is_name & (term.vagueness <= RARE);
        let kind = u8::from(is_name) | u8::from(term.is_number | is_rare_name) << 1;
        Self(kind | u8::from(term.title_count > 0) << 2)
    }

    /// The same without the term before it.
    pub fn alone(self) -> Self {
        Self(self.0 & 7)
    }

    pub fn after(self, position: usize) -> Self {
        Self(self.0 | if position < Self::POSITIONS { (position as u8 + 1) << 3 } else { 0 })
    }

    #[inline]
    pub fn kind(self) -> Kind {
        static KINDS: [Kind; 4] = Role::by_kind(Kind::Ordinary, Kind::Name, Kind::Number);
        KINDS[self.kind_bits()]
    }

    /// A table with a value for each [`Kind`], to be read at [`kind_bits`](Self::kind_bits).
    pub const fn by_kind<T: Copy>(ordinary: T, name: T, number: T) -> [T; 4] {
        [ordinary, name, number, name]
    }

    #[inline]
    pub fn kind_bits(self) -> usize {
        usize::from(self.0 & 3)
    }

    #[inline]
    pub fn is_rare_name(self) -> bool {
        self.0 & 3 == 3
    }

    #[inline]
    pub fn is_in_title(self) -> bool {
        self.0 & 4 != 0
    }

    #[inline]
    pub fn before(self) -> Option<usize> {
        usize::from(self.0 >> 3).checked_sub(1)
    }
}

/// What a document's kept terms add up to. In a question it counts those that no live document has.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Makeup {
    /// Shares of the sum of squared weights.
    pub ordinary_share: f32,
    pub name_share: f32,
    pub title_share: f32,
    /// How many of each [`Kind`] the title has.
    pub in_title: [u8; 3],
}

impl Makeup {
    #[inline]
    pub fn of(terms: impl Iterator<Item = (Role, f32)>) -> Self {
        let (mut squares, mut title, mut in_title) = ([0.0; 3], 0.0, [0_u8; 3]);
        for (role, weight) in terms {
            let kind = role.kind() as usize;
            squares[kind] += weight * weight;
            title += weight * weight * f32::from(role.is_in_title());
            in_title[kind] = in_title[kind].saturating_add(role.is_in_title().into());
        }
        let total = squares.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        let [ordinary_share, name_share, _] = squares.map(|square| square / total);
        Self { ordinary_share, name_share, title_share: title / total, in_title }
    }
}

/// The words of a document that sound alike, and their weight together.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sound {
    pub key: SoundKey,
    pub weight: f32,
    /// Whether any of them is a name or a number.
    pub is_name: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Profile {
    /// In the document's order.
    pub terms: Box<[WeightedTerm]>,
    pub makeup: Makeup,
    /// How many distinct terms the document had, kept or not.
    pub length: u16,
    /// The language whose index counts it. `None` only in an empty slot.
    pub language: Option<Language>,
    pub time: Option<Timestamp>,
    pub source: Option<SourceId>,
    pub extras: Option<Box<Extras>>,
}

/// The parts of a profile that most streams have no use for, and so hold only a null for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Extras {
    /// In order of key. A document has them only if it was live while several languages were.
    pub sounds: Option<Box<[Sound]>>,
    pub embedding: Option<Embedding>,
    pub tags: Tags,
    /// In a question, the sum of the squared weights of the terms that no live document has.
    pub unknown_square: f32,
}

impl Extras {
    #[inline]
    pub fn of(
        sounds: Option<Box<[Sound]>>,
        embedding: Option<Embedding>,
        tags: Tags,
    ) -> Option<Box<Self>> {
        let is_needed = sounds.is_some() || embedding.is_some() || tags != Tags::NONE;
        is_needed.then(|| Box::new(Self { sounds, embedding, tags, unknown_square: 0.0 }))
    }
}

impl Profile {
    /// Whether its sounds have been worked out, even if it turned out to have none.
    #[inline]
    pub fn has_sounds(&self) -> bool {
        self.extras.as_ref().is_some_and(|extras| extras.sounds.is_some())
    }

    #[inline]
    pub fn sounds(&self) -> &[Sound] {
        self.extras.as_ref().and_then(|extras| extras.sounds.as_deref()).unwrap_or_default()
    }

    #[inline]
    pub fn embedding(&self) -> Option<&Embedding> {
        self.extras.as_ref()?.embedding.as_ref()
    }

    #[inline]
    pub fn tags(&self) -> &Tags {
        self.extras.as_ref().map_or(const { &Tags::NONE }, |extras| &extras.tags)
    }

    pub fn unknown_square(&self) -> f32 {
        self.extras.as_ref().map_or(0.0, |extras| extras.unknown_square)
    }

    /// Days between two documents, or 0 if either has no date.
    pub fn days_from(&self, other: &Self) -> f32 {
        self.time.zip(other.time).map_or(0.0, |(ours, theirs)| ours.days_apart(theirs))
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.terms)
            + size_of_val(self.sounds())
            + self.extras.as_deref().map_or(0, size_of_val)
            + self.embedding().map_or(0, |embedding| embedding.values.len())
            + self.tags().heap_bytes()
    }
}
