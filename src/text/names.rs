//! Telling names from ordinary English words without looking at case.
//!
//! Capitals would be a better sign in ordinary prose, but they say nothing at the start of a
//! sentence, in Title Case or in ALL CAPS, and the same article must give the same terms in each.

use std::sync::LazyLock;

use crate::hash::IdMap;
use crate::{Language, TermId};

/// The Porter2 stems of a model-written list of everyday and news words. It leaves out words that
/// are more often names, such as `bush`. Stemming it here would add a millisecond to every start.
static COMMON: LazyLock<IdMap<TermId, ()>> = LazyLock::new(|| {
    let stems = include_str!("common_english_stems.txt").split_ascii_whitespace();
    let mut common = IdMap::with_capacity_and_hasher(5_000, Default::default());
    common.extend(stems.map(|stem| (TermId::of(stem), ())));
    common
});

/// Only English has a list of common words.
pub(super) fn tells_names_by_case(language: Language) -> bool {
    language != Language::ENGLISH
}

/// Whether a folded word, with this Porter2 stem, is neither common nor built like a common one.
pub(super) fn is_english_name(word: &str, stem: TermId) -> bool {
    let singular = word.strip_suffix('s').unwrap_or(word);
    // Shorter words end so by chance: Kelly, Ahmed.
    !COMMON.contains_key(&stem)
        && (word.len() < 7 || !(has_ordinary_ending(word) || has_ordinary_ending(singular)))
}

fn has_ordinary_ending(word: &str) -> bool {
    let Some(last) = word.as_bytes().last_chunk::<4>() else { return false };
    matches!(last, b"tion" | b"sion" | b"ment" | b"ness" | b"able" | b"ible" | b"less" | b"ical")
        || matches!(&last[1..], b"ing" | b"ous" | b"ive" | b"ful" | b"ity" | b"ize" | b"ism")
        || matches!(&last[2..], b"ed" | b"ly")
}
