//! The parts of a title such as `Port reopens - Business - The Daily Tide`.

use std::ops::Range;

const MARKS: [&str; 10] = ["-", "|", "–", "—", "--", "::", "·", "•", "»", "｜"];

/// The separators between a title's parts: a dash, bar or bullet with space before and after it.
pub(crate) fn separators(title: &str) -> impl Iterator<Item = Range<usize>> {
    let may_start_mark = |byte: u8| matches!(byte, b'-' | b'|' | b':' | 0xC2 | 0xE2 | 0xEF);
    title.bytes().enumerate().filter(move |&(_, byte)| may_start_mark(byte)).filter_map(
        |(at, _)| {
            let (before, rest) = title.split_at(at);
            let stands_alone = |mark: &&str| {
                rest.strip_prefix(mark)
                    .is_some_and(|after| after.chars().next().is_none_or(char::is_whitespace))
            };
            if !before.ends_with(char::is_whitespace) {
                return None;
            }
            MARKS.into_iter().find(stands_alone).map(|mark| at..at + mark.len())
        },
    )
}
