//! Tells a title that is written in HTML from one that is about HTML.

use std::borrow::Cow;

use super::markup::{decode_entities, plain_text};

/// The text of a title. It is as [`plain_text`], but tags that stand as words are kept.
///
/// ```
/// use newsclust::text::plain_title;
///
/// assert_eq!(plain_title("Mayor did <em>not</em> resign"), "Mayor did not resign");
/// assert_eq!(plain_title("Why <br> is not a paragraph"), "Why <br> is not a paragraph");
/// assert_eq!(plain_title("The &lt;div&gt; soup"), "The <div> soup");
/// ```
pub fn plain_title(title: &str) -> Cow<'_, str> {
    if memchr::memchr2(b'<', b'&', title.as_bytes()).is_none() {
        return Cow::Borrowed(title);
    }
    let decoded = decode_entities(title).map_or(Cow::Borrowed(title), Cow::Owned);
    let is_plain =
        if decoded.contains('<') { !has_markup(&decoded) } else { !decoded.contains(';') };
    if is_plain { decoded } else { plain_text(title) }
}

/// A tag is markup if it touches a word, or is of a kind that nobody writes about in a title.
fn has_markup(text: &str) -> bool {
    // Each piece but the first starts inside a tag.
    let pieces = || text.trim().split('<');
    let ends_with_end_tag = |piece: &str| piece.starts_with('/') && piece.ends_with('>');
    pieces().skip(1).last().is_some_and(ends_with_end_tag)
        || pieces().zip(pieces().skip(1)).any(|(before, piece)| {
            let Some((tag, after)) = piece.split_once('>') else { return false };
            let is_apart = |c: char| c.is_whitespace() || "(\"'‘“`".contains(c);
            let touches_word =
                before.ends_with(|c| !is_apart(c)) || after.starts_with(char::is_alphanumeric);
            let is_image = tag.starts_with("img ") && tag.contains("src=");
            touches_word || is_image || tag.starts_with('!') || tag.ends_with('/')
        })
}
