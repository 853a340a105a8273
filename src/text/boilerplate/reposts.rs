//! Notices that come with no title, found by who repeats them.
//!
//! Many sources send a wire report once each, within a day or two. A source sends a notice again
//! and again, and a notice names nobody.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::recent::Recent;
use super::source_key;
use crate::{Document, Timestamp};

/// A notice may have its publisher's name, or a price.
const MOST_NAMES: usize = 1;
/// An aggregator may send one report many times, but not for this long.
const NEWS_DAYS: f32 = 2.0;

/// For each body, the first time that a source sent it twice.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Reposts(pub Recent<Repost, 896>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Repost {
    pub source: u64,
    pub time: Option<Timestamp>,
}

impl Repost {
    pub(super) fn of(document: &Document) -> Self {
        Self { source: source_key(document), time: document.time }
    }
}

impl Reposts {
    /// Whether a body has been reposted by another source too, or days ago.
    pub(super) fn show_a_notice(&self, body: u64, new: Repost) -> bool {
        self.0.get(body).is_some_and(|first| {
            let days = first.time.zip(new.time).map(|(first, new)| first.days_apart(new));
            first.source != new.source || days > Some(NEWS_DAYS)
        })
    }
}

pub(super) fn names_nobody(document: &Document, body: Range<usize>) -> bool {
    document.terms_in(body).filter(|term| term.is_name || term.is_number).nth(MOST_NAMES).is_none()
}
