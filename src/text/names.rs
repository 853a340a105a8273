//! Telling names from ordinary English words without looking at case.
//!
//! Capitals would be a better sign in ordinary prose, but they say nothing at the start of a
//! sentence, in Title Case or in ALL CAPS, and the same article must give the same terms in each.

use super::commonness::Listing;
use crate::Language;

/// Only English has a list of common words.
pub(super) fn tells_names_by_case(language: Language) -> bool {
    language != Language::ENGLISH
}

/// Whether a folded word is neither an everyday one nor built like one.
pub(super) fn is_english_name(word: &str, listing: Listing) -> bool {
    let singular = word.strip_suffix('s').unwrap_or(word);
    // Shorter words end so by chance: Kelly, Ahmed.
    !listing.is_everyday
        && (word.len() < 7 || !(has_ordinary_ending(word) || has_ordinary_ending(singular)))
}

fn has_ordinary_ending(word: &str) -> bool {
    let Some(last) = word.as_bytes().last_chunk::<4>() else { return false };
    matches!(last, b"tion" | b"sion" | b"ment" | b"ness" | b"able" | b"ible" | b"less" | b"ical")
        || matches!(&last[1..], b"ing" | b"ous" | b"ive" | b"ful" | b"ity" | b"ize" | b"ism")
        || matches!(&last[2..], b"ed" | b"ly")
}
