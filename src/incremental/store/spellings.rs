//! Each live term has one spelling, taken from the first document that had it. When that document
//! is removed its spelling must go too, though others hold the term. The next one spells it again.

use super::terms::LiveTerm;
use super::{MemberSlot, Store};
use crate::incremental::DocumentId;

/// The most bytes of a spelling that is kept in place.
const SHORT: usize = 14;

/// A word in 16 bytes, as a large stream has more live terms than documents.
#[derive(Clone, Debug)]
pub(super) enum Spelling {
    Short(u8, [u8; SHORT]),
    Long(Box<Box<[u8]>>),
}

impl Spelling {
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Short(length, bytes) => &bytes[..usize::from(*length)],
            Self::Long(bytes) => bytes,
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Short(0, _))
    }

    pub fn heap_bytes(&self) -> usize {
        if let Self::Long(bytes) = self { size_of_val(&**bytes) + bytes.len() } else { 0 }
    }
}

impl Default for Spelling {
    fn default() -> Self {
        Self::Short(0, [0; SHORT])
    }
}

impl From<&[u8]> for Spelling {
    #[inline]
    fn from(word: &[u8]) -> Self {
        let mut bytes = [0; SHORT];
        let Some(start) = bytes.get_mut(..word.len()) else {
            return Self::Long(Box::new(word.into()));
        };
        start.copy_from_slice(word);
        Self::Short(word.len() as u8, bytes)
    }
}

/// The document that a spelling is from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Speller(pub u32);

impl Speller {
    /// The spelling is missing, or its document has not been posted yet.
    pub const NONE: Self = Self(0);
    /// It could be any document, as after a rebuild.
    pub const UNKNOWN: Self = Self(u32::MAX);

    pub fn of(document: DocumentId) -> Self {
        Self((document.get() % u64::from(u32::MAX - 1)) as u32 + 1)
    }
}

impl LiveTerm {
    fn unspell(&mut self, speller: Speller) {
        if self.speller == speller || self.speller == Speller::UNKNOWN {
            (self.word, self.speller) = Default::default();
        }
    }
}

impl Store {
    /// Drops the spellings that a member may have given.
    pub fn unspell(&mut self, member: MemberSlot) {
        let member = &self.members[member];
        for held in &member.profile.terms {
            self.index.terms[held.term].unspell(Speller::of(member.id));
        }
    }

    /// The same for a document that has frozen. It reads every live term.
    pub fn unspell_frozen(&mut self, speller: Speller) {
        for slot in self.index.slots() {
            self.index.terms[slot].unspell(speller);
        }
    }
}
