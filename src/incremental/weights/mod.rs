//! The weights by which documents are compared.
//!
//! Only this folder knows when IDF is applied. The rest of the clusterer asks [`current`] for a
//! document's weights, and always gets them at unit length.

mod late;
mod sounds;
mod weigher;

use std::ops::Deref;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::state::State;
use super::store::{MemberSlot, Profile};
pub(super) use late::Centroids;
pub(super) use weigher::Weigher;

/// When a document's IDF weights are computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum WeighAt {
    /// Once, from the index of its language as it stands when the document arrives. The default.
    Arrival,
    /// At each comparison, from one index for all languages as it stands then, as in the paper.
    /// Each arrival then costs time in proportion to the vocabulary of all candidate clusters.
    /// A term's IDF must not fall when a document without it is counted.
    Comparison,
}

impl WeighAt {
    /// The language whose index counts documents in a language.
    pub(crate) fn counted_as(self, language: crate::Language) -> crate::Language {
        if self == Self::Arrival { language } else { late::SHARED_INDEX }
    }
}

/// A profile whose weights are TF.IDF at unit length.
pub(super) enum Current<'a> {
    Stored(&'a Profile),
    Computed(Box<Profile>),
}

impl Deref for Current<'_> {
    type Target = Profile;

    #[inline]
    fn deref(&self) -> &Profile {
        match self {
            Self::Stored(profile) => profile,
            Self::Computed(profile) => profile,
        }
    }
}

#[inline]
pub(super) fn current<'a>(state: &State, profile: &'a Profile) -> Current<'a> {
    match state.settings.weigh_at {
        WeighAt::Arrival => Current::Stored(profile),
        WeighAt::Comparison => Current::Computed(late::with_idf(state, profile)),
    }
}

impl State {
    #[inline]
    pub(super) fn profile(&self, member: MemberSlot) -> Current<'_> {
        current(self, &self.store.members[member].profile)
    }

    /// Lends the [`current`] profiles of some members.
    #[inline]
    pub(super) fn with_profiles<T>(
        &self,
        members: &[MemberSlot],
        borrower: impl FnOnce(&[&Profile]) -> T,
    ) -> T {
        let stored = members.iter().map(|&member| &self.store.members[member].profile);
        let computed: Vec<_>;
        let mut profiles = SmallVec::<[&Profile; 17]>::new();
        if self.settings.weigh_at == WeighAt::Arrival {
            profiles.extend(stored);
        } else {
            computed = stored.map(|profile| current(self, profile)).collect();
            profiles.extend(computed.iter().map(|profile| &**profile));
        }
        borrower(&profiles)
    }
}
