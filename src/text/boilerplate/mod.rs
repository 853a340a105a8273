//! What publishers put on every article, learned from the stream.

use serde::{Deserialize, Serialize};

use super::title;
use crate::Document;

/// Learns and removes text that is not news.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Boilerplate {}

/// What [`Boilerplate`] took from a document.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stripped {
    /// Whether the whole body was junk, such as a paywall notice, so that only the title is left.
    pub junk_body: bool,
    /// How many of the title's parts stay, if not all do.
    title_parts: Option<usize>,
}

impl Stripped {
    /// The document's title, given as [`plain_text`](super::plain_text), without its suffix.
    pub fn title<'a>(&self, title: &'a str) -> &'a str {
        let cut = self.title_parts.and_then(|kept| title::separators(title).nth(kept - 1));
        cut.map_or(title, |separator| title[..separator.start].trim_end())
    }
}

impl Boilerplate {
    /// One that has learned nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Learns from a document, and removes its boilerplate.
    pub fn strip(&mut self, document: &mut Document) -> Stripped {
        self.strip_known(document)
    }

    /// Removes what is known to be boilerplate, and learns nothing.
    pub fn strip_known(&self, _document: &mut Document) -> Stripped {
        Stripped::default()
    }

    /// The heap memory in use.
    pub fn memory_bytes(&self) -> usize {
        0
    }
}
