//! The parts of a title such as `Port reopens - Business - The Daily Tide`.

use std::ops::Range;

/// The separators between a title's parts: a dash, bar or bullet with space before and after it.
pub(crate) fn separators(title: &str) -> impl Iterator<Item = Range<usize>> {
    const MARKS: [&str; 10] = ["-", "|", "–", "—", "--", "::", "·", "•", "»", "｜"];
    // Every mark has one of these bytes, and most titles have none.
    let may_have_any =
        title.bytes().fold(false, |any, b| any | matches!(b, b'-' | b'|' | b':' | 128..));
    let pieces = if may_have_any { title } else { "" }.split_inclusive(char::is_whitespace);
    let mut end = 0;
    pieces.filter_map(move |piece| {
        let start = end;
        end += piece.len();
        (start > 0 && MARKS.contains(&piece.trim_end())).then_some(start..end)
    })
}
