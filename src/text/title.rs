//! The parts of a title such as `Port reopens - Business - The Daily Tide`.

use std::ops::Range;

use super::runs::find_any;

const MARKS: [&str; 10] = ["-", "|", "–", "—", "--", "::", "·", "•", "»", "｜"];
const FIRST_BYTES: [u8; 6] = [b'-', b'|', b':', 0xC2, 0xE2, 0xEF];

/// The separators between a title's parts: a dash, bar or bullet with space before and after it.
pub(crate) fn separators(title: &str) -> impl Iterator<Item = Range<usize>> {
    find_any(title, FIRST_BYTES).filter_map(|at| {
        let (before, rest) = title.split_at(at);
        let stands_alone = |mark: &&str| {
            rest.strip_prefix(mark)
                .is_some_and(|after| after.chars().next().is_none_or(char::is_whitespace))
        };
        if !before.ends_with(char::is_whitespace) {
            return None;
        }
        MARKS.into_iter().find(stands_alone).map(|mark| at..at + mark.len())
    })
}
