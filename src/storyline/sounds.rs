//! Storylines across languages, by how their main names and words sound.
//!
//! Sounds collide far more than terms do, and mostly stand for names. So they are used between
//! languages only, and several must agree over both storylines' latest stories.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::signature::{Key, Signature, TERMS, find, key};
use super::store::{Store, StorySlot};
use super::{StorylineLinker, model};
use crate::hash::{mix, short_hash};
use crate::text::sound::SoundKey;
use crate::{Document, Language};

const SOUNDS: usize = 6;
/// How many of a storyline's latest stories stand for it.
const STORIES: usize = 8;

/// The sounds of a story's main terms, as short hashes followed by zeros, and their language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sounds {
    pub hashes: [u16; SOUNDS],
    pub language: Option<Language>,
}

impl Sounds {
    /// The keys that they are indexed under, beside the terms.
    pub fn keys(self) -> impl Iterator<Item = Key> {
        let hashes = self.hashes.into_iter().take_while(|&hash| hash != 0);
        hashes.map(|hash| (mix(0, hash.into()) as Key).max(1))
    }
}

impl Signature {
    /// Adds how its main terms sound, by which it can be linked to stories in other languages that
    /// have theirs too. The document must be the one that it was made of.
    #[must_use]
    pub fn with_sounds(mut self, document: &Document) -> Self {
        let mut heaviest = SmallVec::<[_; TERMS]>::new();
        for (position, term) in document.terms().iter().enumerate() {
            if let Some(at) = find(&self.keys, key(term.id)).filter(|_| !term.is_number) {
                // Names, whose weights are negative, are the likeliest to be kept in translation.
                let weight = i16::from(self.weights[at]);
                heaviest.push((if weight < 0 { 2 * weight } else { -weight }, position));
            }
        }
        heaviest.sort_unstable();
        let (mut hashes, mut count) = ([0; SOUNDS], 0);
        for (_, position) in heaviest {
            let Some(sound) = document.word(position).and_then(SoundKey::of) else { continue };
            let hash = short_hash(mix(0, sound.0.into()));
            if !hashes.contains(&hash) {
                hashes[count] = hash;
                count += 1;
            }
            if count == SOUNDS {
                break;
            }
        }
        self.sounds = Sounds { hashes, language: Some(document.language()) };
        self
    }
}

impl StorylineLinker {
    /// The story in another language that sounds most like this one, if their storylines are one.
    pub(super) fn counterpart(&self, story: StorySlot) -> Option<StorySlot> {
        let store = &self.store;
        let Sounds { language, .. } = store.stories[story].signature.sounds;
        let (language, head) = (language?, store.head(story));
        let is_foreign = |it: Option<Language>| it.is_some_and(|it| it != language);
        let keys = store.stories[story].signature.sounds.keys();
        let holders = keys.flat_map(|key| store.index.holders(key));
        let mut votes = SmallVec::<[_; 32]>::from_iter(holders.filter(|&it| it != StorySlot::NONE));
        votes.retain(|&mut other| store.head(other) != head);
        let count = |other| votes.iter().filter(|&&it| it == other).count();
        let tallies = votes.iter().rev().map(|&other| (other, count(other)));
        let (other, _) = tallies
            .filter(|&(it, votes)| {
                votes > 1 && is_foreign(store.stories[it].signature.sounds.language)
            })
            .max_by_key(|&(_, votes)| votes)?;

        let ours = latest_sounds(store, head, |it| it == Some(language));
        let theirs = latest_sounds(store, store.head(other), is_foreign);
        let length = |all: &[(u16, f32)]| all.iter().map(|it| it.1 * it.1).sum::<f32>().sqrt();
        let products = ours.iter().filter_map(|&(hash, count)| {
            Some(count * theirs[theirs.binary_search_by_key(&hash, |it| it.0).ok()?].1)
        });
        let (shared, dot) = products.fold((0, 0.0), |(shared, dot), it| (shared + 1, dot + it));
        let cosine = dot / (length(&ours) * length(&theirs)).max(1.0);
        let days = store.period(head).days_from(store.period(store.head(other)));
        model::sounds_alike(shared, cosine, days).then_some(other)
    }
}

/// The sounds of a storyline's latest stories in some languages, in order, each with its count.
fn latest_sounds(
    store: &Store,
    head: StorySlot,
    is_wanted: impl Fn(Option<Language>) -> bool,
) -> SmallVec<[(u16, f32); STORIES * SOUNDS]> {
    let latest = store.members(&head).iter().rev().take(4 * STORIES);
    let sounds = latest.map(|&story| store.stories[story].signature.sounds);
    let sounds = sounds.filter(|sounds| is_wanted(sounds.language)).take(STORIES);
    let mut hashes =
        SmallVec::<[u16; STORIES * SOUNDS]>::from_iter(sounds.flat_map(|it| it.hashes));
    hashes.sort_unstable();
    let runs = hashes.chunk_by(|a, b| a == b).filter(|run| run[0] != 0);
    runs.map(|run| (run[0], run.len() as f32)).collect()
}
