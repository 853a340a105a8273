//! Lists the live members by language, by sound and by embedding. All of it follows from their
//! profiles, so a snapshot stores none of it.

use std::collections::{BTreeMap, VecDeque};
use std::hash::Hash;

use super::{Member, MemberSlot, Posting};
use crate::Language;
use crate::hash::IdMap;
use crate::incremental::embedding::Embedding;
use crate::slab::Slab;
use crate::text::sound::{SoundKey, are_sounds_worthwhile};

type Members = Slab<MemberSlot, Member>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Directory {
    /// How many members each language has.
    pub languages: BTreeMap<Option<Language>, usize>,
    pub by_sound: Lists<(SoundKey, Option<Language>)>,
    /// By [`Embedding::buckets`].
    pub by_embedding: Lists<u32>,
}

impl Directory {
    /// Whether a member is in another language than this one.
    pub fn has_other_than(&self, language: Option<Language>) -> bool {
        self.languages.keys().any(|&other| other != language)
    }

    /// Whether a document in this language is to be matched by sound.
    #[inline]
    pub fn needs_sounds(&self, language: Option<Language>) -> bool {
        self.has_other_than(language) && are_sounds_worthwhile(self.languages.values().copied())
    }

    /// The member must be newer than all that are listed.
    pub fn add(&mut self, members: &Members, member: MemberSlot) {
        let profile = &members[member].profile;
        *self.languages.entry(profile.language).or_default() += 1;
        self.add_sounds(members, member);
        for bucket in profile.embedding().into_iter().flat_map(Embedding::buckets) {
            self.by_embedding.push(bucket, Posting { member, weight: 1.0 });
        }
    }

    /// The member must be newer than all that have sounds.
    pub fn add_sounds(&mut self, members: &Members, member: MemberSlot) {
        let profile = &members[member].profile;
        for sound in profile.sounds() {
            self.by_sound
                .push((sound.key, profile.language), Posting { member, weight: sound.weight });
        }
    }

    pub fn remove(&mut self, members: &Members, member: MemberSlot) {
        let profile = &members[member].profile;
        match self.languages.get_mut(&profile.language) {
            Some(count @ 2..) => *count -= 1,
            _ => _ = self.languages.remove(&profile.language),
        }
        for sound in profile.sounds() {
            self.by_sound.remove((sound.key, profile.language), members, member);
        }
        for bucket in profile.embedding().into_iter().flat_map(Embedding::buckets) {
            self.by_embedding.remove(bucket, members, member);
        }
    }

    pub fn memory_bytes(&self) -> usize {
        self.by_sound.memory_bytes() + self.by_embedding.memory_bytes()
    }
}

/// The members under each key, oldest first.
#[derive(Clone, Debug)]
pub(crate) struct Lists<K>(IdMap<K, VecDeque<Posting>>);

impl<K> Default for Lists<K> {
    fn default() -> Self {
        Self(IdMap::default())
    }
}

impl<K: Eq + Hash> Lists<K> {
    /// The newest `count` postings under a key, oldest first, in two parts.
    #[inline]
    pub fn newest(&self, key: K, count: usize) -> [&[Posting]; 2] {
        let (older, newer) = self.0.get(&key).map_or((&[][..], &[][..]), VecDeque::as_slices);
        let newer = &newer[newer.len().saturating_sub(count)..];
        [&older[older.len().saturating_sub(count - newer.len())..], newer]
    }

    fn push(&mut self, key: K, posting: Posting) {
        self.0.entry(key).or_default().push_back(posting);
    }

    fn remove(&mut self, key: K, members: &Members, member: MemberSlot) {
        let Some(list) = self.0.get_mut(&key) else { return };
        // Members mostly leave by freezing, and so from near the front.
        let near_front = list.iter().take(32).position(|it| it.member == member);
        let id = members[member].id;
        list.remove(
            near_front.unwrap_or_else(|| list.partition_point(|it| members[it.member].id < id)),
        );
        if list.is_empty() {
            self.0.remove(&key);
        } else if list.capacity() > 4 * list.len().max(4) {
            list.shrink_to_fit();
        }
    }

    fn memory_bytes(&self) -> usize {
        let places: usize = self.0.values().map(VecDeque::capacity).sum();
        self.0.allocation_size() + places * size_of::<Posting>()
    }
}
