//! Members in other languages whose words sound like a document's.

use super::overlaps::Overlaps;
use crate::incremental::store::{Profile, Store};

/// How many of the newest members are read for one sound, over all other languages.
const POSTINGS_PER_SOUND: usize = 64;
/// Each language is given at least this many of them.
const FEWEST_PER_LANGUAGE: usize = 8;

pub(super) fn search(store: &Store, profile: &Profile, overlaps: &mut Overlaps) {
    let directory = &store.directory;
    let others = directory.languages.len()
        - usize::from(directory.languages.contains_key(&profile.language));
    let depth = (POSTINGS_PER_SOUND / others.max(1)).max(FEWEST_PER_LANGUAGE);
    for sound in profile.sounds() {
        let Some(lists) = directory.by_sound.get(&sound.key) else { continue };
        for (_, list) in lists.iter().filter(|it| it.0 != profile.language) {
            for part in list.newest(depth).iter().rev().filter(|part| !part.is_empty()) {
                overlaps.add(part.iter().rev(), part.len(), sound.weight, 0.0);
            }
        }
    }
}
