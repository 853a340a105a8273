//! A document's terms, weighed for matching in other languages.

use crate::incremental::DocumentId;
use crate::incremental::state::State;
use crate::incremental::store::{Kind, Sound};
use crate::math;
use crate::text::sound::{SoundKey, is_short};

/// Names and numbers survive translation, and few other words do.
const NAME_BOOST: f32 = 2.0;
/// A short word often sounds like another by chance, so it counts for less.
const SHORT_WORD: f32 = 0.7;
/// How many of a document's heaviest terms are given a key.
const KEPT: usize = 48;
/// When a second language comes, this many of the newest documents are given sounds. The limit
/// keeps that call short.
const CAUGHT_UP: u64 = 2_048;

/// The sounds of some words, each given with its weight and whether it is a name or a number.
pub(super) fn of<'a>(words: impl Iterator<Item = (&'a [u8], f32, bool)>) -> Box<[Sound]> {
    let mut words = Vec::from_iter(words.map(|(word, weight, is_name)| {
        let boost =
            if is_name { NAME_BOOST } else { 1.0 } * if is_short(word) { SHORT_WORD } else { 1.0 };
        (word, weight * boost, is_name)
    }));
    words.retain(|it| (1e-6..1e12).contains(&it.1));
    let mut positions: [u32; KEPT] = std::array::from_fn(|position| position as u32);
    if words.len() > KEPT {
        // Positive floats order as their bits do.
        let weights = Vec::from_iter(words.iter().map(|it| it.1.to_bits().cast_signed()));
        math::greatest(&weights, &mut positions);
    }
    let kept = positions.iter().take(words.len()).map(|&position| words[position as usize]);
    // Words with no key count in the length, or one shared number would make two texts alike.
    let length = kept.clone().map(|it| it.1 * it.1).sum::<f32>().sqrt();
    let mut sounds = Vec::with_capacity(kept.len());
    sounds.extend(kept.filter_map(|(word, weight, is_name)| {
        let key = SoundKey::of(str::from_utf8(word).ok()?)?;
        Some(Sound { key, weight: weight / length, is_name })
    }));
    sounds.sort_by_key(|sound| sound.key);
    sounds.dedup_by(|later, first| {
        let is_same = later.key == first.key;
        if is_same {
            first.weight = (first.weight * first.weight + later.weight * later.weight).sqrt();
            first.is_name |= later.is_name;
        }
        is_same
    });
    sounds.into()
}

impl State {
    /// Gives sounds to the newest documents that came while only one language was live. Only their
    /// kept terms are still known.
    pub(crate) fn catch_up_on_sounds(&mut self) {
        let store = &mut self.store;
        let ids = (self.next_document.saturating_sub(CAUGHT_UP)..self.next_document).rev();
        let newest = ids.filter_map(|id| store.member_slots.get(DocumentId(id)).copied());
        let silent =
            Vec::from_iter(newest.take_while(|&it| !store.members[it].profile.has_sounds()));
        for member in silent.into_iter().rev() {
            let profile = &mut store.members[member].profile;
            let words = profile.terms.iter().map(|it| {
                (
                    store.index.terms[it.term].word().as_bytes(),
                    it.weight,
                    it.role.kind() != Kind::Ordinary,
                )
            });
            let sounds = of(words);
            profile.extras.get_or_insert_default().sounds = Some(sounds);
            store.directory.add_sounds(&store.members, member);
        }
    }
}
