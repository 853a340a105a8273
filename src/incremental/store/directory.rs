//! Lists the live members by language, by sound and by embedding. All of it follows from their
//! profiles, so a snapshot stores none of it.

use std::collections::{BTreeMap, VecDeque};

use smallvec::SmallVec;

use super::{Member, MemberSlot, Posting, spilled_bytes};
use crate::Language;
use crate::hash::IdMap;
use crate::incremental::embedding::Embedding;
use crate::slab::Slab;
use crate::text::sound::{SoundKey, are_sounds_worthwhile};

type Members = Slab<MemberSlot, Member>;
/// In order of language.
type ListsByLanguage = SmallVec<[(Option<Language>, List); 1]>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Directory {
    /// How many members each language has.
    pub languages: BTreeMap<Option<Language>, usize>,
    pub by_sound: IdMap<SoundKey, ListsByLanguage>,
    /// By [`Embedding::buckets`].
    pub by_embedding: IdMap<u32, List>,
}

impl Directory {
    /// Whether a document in this language is to be matched by sound.
    #[inline]
    pub fn needs_sounds(&self, language: Option<Language>) -> bool {
        self.languages.keys().any(|&other| other != language)
            && are_sounds_worthwhile(self.languages.values().copied())
    }

    /// The member must be newer than all that are listed.
    pub fn add(&mut self, members: &Members, member: MemberSlot) {
        let profile = &members[member].profile;
        *self.languages.entry(profile.language).or_default() += 1;
        self.add_sounds(members, member);
        for bucket in profile.embedding().into_iter().flat_map(Embedding::buckets) {
            self.by_embedding.entry(bucket).or_default().push(member, 1.0);
        }
    }

    /// The member must be newer than all that have sounds.
    pub fn add_sounds(&mut self, members: &Members, member: MemberSlot) {
        let profile = &members[member].profile;
        for sound in profile.sounds() {
            let lists = self.by_sound.entry(sound.key).or_default();
            let at =
                lists.binary_search_by_key(&profile.language, |it| it.0).unwrap_or_else(|at| {
                    lists.insert(at, (profile.language, List::default()));
                    at
                });
            lists[at].1.push(member, sound.weight);
        }
    }

    pub fn remove(&mut self, members: &Members, member: MemberSlot) {
        let profile = &members[member].profile;
        match self.languages.get_mut(&profile.language) {
            Some(count @ 2..) => *count -= 1,
            _ => _ = self.languages.remove(&profile.language),
        }
        for sound in profile.sounds() {
            let Some(lists) = self.by_sound.get_mut(&sound.key) else { continue };
            let Some(at) = lists.iter().position(|it| it.0 == profile.language) else { continue };
            if lists[at].1.remove(members, member) {
                lists.remove(at);
                if lists.is_empty() {
                    self.by_sound.remove(&sound.key);
                }
            }
        }
        for bucket in profile.embedding().into_iter().flat_map(Embedding::buckets) {
            if self.by_embedding.get_mut(&bucket).is_some_and(|it| it.remove(members, member)) {
                self.by_embedding.remove(&bucket);
            }
        }
    }

    pub fn memory_bytes(&self) -> usize {
        let lists =
            self.by_sound.values().flatten().map(|it| &it.1).chain(self.by_embedding.values());
        self.by_sound.allocation_size()
            + self.by_sound.values().map(spilled_bytes).sum::<usize>()
            + self.by_embedding.allocation_size()
            + lists.map(|list| list.0.capacity() * size_of::<Posting>()).sum::<usize>()
    }
}

/// The members under one key, oldest first.
#[derive(Clone, Debug, Default)]
pub(crate) struct List(VecDeque<Posting>);

impl List {
    /// The newest `count` postings, oldest first, in two parts.
    #[inline]
    pub fn newest(&self, count: usize) -> [&[Posting]; 2] {
        let (older, newer) = self.0.as_slices();
        let newer = &newer[newer.len().saturating_sub(count)..];
        [&older[older.len().saturating_sub(count - newer.len())..], newer]
    }

    fn push(&mut self, member: MemberSlot, weight: f32) {
        self.0.push_back(Posting { member, weight });
    }

    /// Takes a member out, and says whether that leaves the list empty.
    fn remove(&mut self, members: &Members, member: MemberSlot) -> bool {
        let list = &mut self.0;
        // Members mostly leave by freezing, and so from near the front.
        let near_front = list.iter().take(32).position(|it| it.member == member);
        let is_older = |it: &Posting| members[it.member].id < members[member].id;
        list.remove(near_front.unwrap_or_else(|| list.partition_point(is_older)));
        if list.capacity() > 4 * list.len().max(4) {
            list.shrink_to_fit();
        }
        list.is_empty()
    }
}
