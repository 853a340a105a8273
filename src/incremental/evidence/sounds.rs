//! Cosines between documents in different languages, by how their words sound.

use super::{Each, Evidence, Members, closest_member};
use crate::incremental::store::{Profile, Sound};
use crate::text::sound::SoundKey;

/// So many more than a document has sounds that most other sounds meet an empty place.
const PLACES: usize = 1_024;

/// One document's sounds in a hash table, to compare many others with.
pub(crate) struct SoundTable<'a> {
    sounds: &'a [Sound],
    /// One more than a sound's position, at its own place or the next free one. Otherwise 0.
    places: [u8; PLACES],
}

impl<'a> SoundTable<'a> {
    #[inline]
    pub fn of(profile: &'a Profile) -> Self {
        let mut table = Self { sounds: profile.sounds(), places: [0; PLACES] };
        for (number, sound) in (1..u8::MAX).zip(table.sounds) {
            let mut place = own_place(sound.key);
            while table.places[place] != 0 {
                place = (place + 1) % PLACES;
            }
            table.places[place] = number;
        }
        table
    }

    pub fn dot(&self, theirs: &Profile) -> f32 {
        let mut dot = 0.0;
        self.each_shared(theirs, |a, b| dot += a.weight * b.weight);
        dot
    }

    /// Calls `visit` with each sound that both documents have.
    #[inline]
    fn each_shared(&self, theirs: &Profile, mut visit: impl FnMut(&Sound, &Sound)) {
        for theirs in theirs.sounds() {
            let mut place = own_place(theirs.key);
            while let Some(position) = self.places[place].checked_sub(1) {
                let ours = &self.sounds[usize::from(position)];
                if ours.key == theirs.key {
                    visit(ours, theirs);
                    break;
                }
                place = (place + 1) % PLACES;
            }
        }
    }
}

#[inline]
fn own_place(key: SoundKey) -> usize {
    (key.0.wrapping_mul(0x9E37_79B9) >> (u32::BITS - PLACES.ilog2())) as usize
}

pub(super) fn compare(
    evidence: &mut Evidence,
    ours: &Profile,
    members @ (sample, _): Members<'_>,
    cosines: &mut Each<f32>,
) {
    let ours = SoundTable::of(ours);
    let mut names = 0.0;
    for theirs in sample {
        let mut dot = 0.0;
        ours.each_shared(theirs, |a, b| {
            dot += a.weight * b.weight;
            names += a.weight * b.weight * f32::from(a.is_name | b.is_name);
        });
        cosines.push(dot);
    }
    let (likeness, count) = (&mut evidence.likeness, sample.len() as f32);
    (likeness.cosine, likeness.name_cosine) = (cosines.iter().sum::<f32>() / count, names / count);
    likeness.ordinary_cosine = (likeness.cosine - likeness.name_cosine).max(0.0);

    let (theirs, best) = closest_member(members, cosines, |it| ours.dot(it));
    let mut heaviest = 0.0_f32;
    ours.each_shared(theirs, |a, b| {
        evidence.shared_terms += 1;
        heaviest = heaviest.max(a.weight * b.weight);
    });
    (evidence.best_cosine, evidence.phrase.cosine) = (best, heaviest);
}
