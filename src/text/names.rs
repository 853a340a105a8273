//! Telling names from ordinary English words without looking at case.
//!
//! Capitals would be a better sign in ordinary prose, but they say nothing at the start of a
//! sentence, in Title Case or in ALL CAPS, and the same article must give the same terms in each.

use std::sync::LazyLock;

use crate::TermId;
use crate::hash::IdMap;

/// The Porter2 stems of a model-written list of everyday and news words. It leaves out words that
/// are more often names, such as `bush`. Stemming it here would add a millisecond to every start.
static COMMON: LazyLock<IdMap<TermId, ()>> = LazyLock::new(|| {
    let stems = include_str!("common_english_stems.txt").split_ascii_whitespace();
    stems.map(|stem| (TermId::of(stem), ())).collect()
});

const ORDINARY_ENDINGS: [&str; 17] = [
    "ed", "ing", "ly", "tion", "sion", "ment", "ness", "ous", "ive", "able", "ible", "ful", "less",
    "ity", "ical", "ize", "ism",
];

/// Whether a folded word, with this Porter2 stem, is neither common nor built like a common one.
pub(super) fn is_english_name(word: &str, stem: TermId) -> bool {
    let singular = word.strip_suffix('s').unwrap_or(word);
    let has_ending = |ending: &&str| word.ends_with(ending) || singular.ends_with(ending);
    // Shorter words end so by chance: Kelly, Ahmed.
    !COMMON.contains_key(&stem) && (word.len() < 7 || !ORDINARY_ENDINGS.iter().any(has_ending))
}
