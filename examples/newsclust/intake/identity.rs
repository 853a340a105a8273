//! Which article a row is, when its id alone does not say.
//!
//! Two files may both number their rows from 1, and two feeds may both have the guid `1`. A row
//! whose id is taken by an unrelated article is kept under `id#hash`. The hash depends only on the
//! row, so that a later run finds the article again.

use newsclust::tracker::Recognition;
use newsclust::{Article, StoryTracker};
use xxhash_rust::xxh3::xxh3_64;

use super::Row;
use super::row::content_hash;

/// What [`choose_id`] found.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Found {
    /// How the row stands to the article that has the chosen id.
    pub recognition: Recognition,
    /// Whether this is the first time that the row has had to give up its own id.
    pub is_set_apart: bool,
}

/// Gives a row the id under which to add it to this tracker. True if its own was taken.
///
/// This is for rows that are added as they come. A [`Plan`](super::Plan) does it for a whole input.
pub fn identify(row: &mut Row, tracker: &StoryTracker) -> bool {
    take_former(row, tracker);
    choose_id(row, true, |article| recognize(tracker, article)).is_set_apart
}

/// An article that the tracker would refuse is left for `add` to report.
pub(super) fn recognize(tracker: &StoryTracker, article: &Article) -> Recognition {
    tracker.recognize(article).unwrap_or(Recognition::New)
}

/// Keeps a row as an earlier release read it, if that is what the tracker holds: a better reading
/// could move the article to another story. An edit of it keeps the id that it was given then.
pub(super) fn take_former(row: &mut Row, tracker: &StoryTracker) {
    let Some(former) = row.former.take() else { return };
    let held = recognize(tracker, &former);
    let is_repeat = |recognition| matches!(recognition, Recognition::Same | Recognition::Earlier);
    if held == Recognition::New || is_repeat(recognize(tracker, &row.article)) {
        return;
    }
    if is_repeat(held) {
        (row.article, row.shares_id) = (*former, false);
    } else if held == Recognition::Edit && !row.shares_id {
        row.article.id = former.id;
    }
}

/// Tries the row's own id, then one with a hash of its URL, which survives an edit, and then one
/// with a hash of all that it says. `holder` says how an article stands to the one with its id.
///
/// Unless `is_trusted`, the row's own id is no sign that similar text is an edit.
pub(super) fn choose_id(
    row: &mut Row,
    is_trusted: bool,
    mut holder: impl FnMut(&Article) -> Recognition,
) -> Found {
    let article = &mut row.article;
    let first = holder(article);
    if matches!(first, Recognition::Same | Recognition::Earlier) {
        return Found { recognition: first, is_set_apart: false };
    }
    let own = article.id.clone();
    let by_url = article.url.as_ref().filter(|_| !row.shares_id).map(|url| xxh3_64(url.as_bytes()));
    let others = by_url.into_iter().chain([content_hash(article)]);
    let mut tried = Vec::with_capacity(3);
    for hash in others {
        article.id = format!("{own}#{:012x}", hash >> 16);
        tried.push((holder(article), std::mem::take(&mut article.id)));
    }
    let last = tried.len() - 1;
    if !row.shares_id && (is_trusted || first == Recognition::New) {
        tried.push((first, own));
    }
    // Of equals, the first wins. The row's own id is last, but is the first choice of the free ids.
    let preference = |at: usize| match tried[at].0 {
        Recognition::Same | Recognition::Earlier => 0,
        Recognition::Edit => 1,
        Recognition::New if at > last => 2,
        Recognition::New => 3,
        _ => 4,
    };
    let best = (0..tried.len()).min_by_key(|&at| preference(at)).unwrap_or(last);
    let recognition;
    (recognition, article.id) = tried.swap_remove(best);
    let is_set_apart = recognition == Recognition::New && best <= last && !row.shares_id;
    Found { recognition, is_set_apart }
}
