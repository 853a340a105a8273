//! What goes into a labelling.

use serde::{Deserialize, Serialize};

use crate::Language;

/// One result of a search. Any field may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct SearchResult {
    /// The title, as plain text or HTML.
    pub title: String,
    /// An excerpt, as plain text or HTML. A whole article will do: the text around the query is
    /// read.
    pub snippet: String,
    /// The address. Its host tells the site's own name from the subject of the page.
    pub url: String,
    /// The language, where it differs from the clusterer's.
    pub language: Option<Language>,
}

impl SearchResult {
    /// A result with no address, in the clusterer's language.
    pub fn new(title: impl Into<String>, snippet: impl Into<String>) -> Self {
        Self { title: title.into(), snippet: snippet.into(), ..Self::default() }
    }

    /// Sets the address.
    #[must_use]
    pub fn url(mut self, url: impl Into<String>) -> Self {
        self.url = url.into();
        self
    }

    /// Sets the language.
    #[must_use]
    pub fn language(mut self, language: Language) -> Self {
        self.language = Some(language);
        self
    }
}

/// A query and what it found: the input of [`Clusterer`](crate::Clusterer).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Search {
    /// What was searched for. It may be empty.
    #[serde(default)]
    pub query: String,
    /// What was found, in any order.
    pub results: Vec<SearchResult>,
}

impl Search {
    /// A query, which may be empty, and its results.
    pub fn new(query: impl Into<String>, results: Vec<SearchResult>) -> Self {
        Self { query: query.into(), results }
    }
}
