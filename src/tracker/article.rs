//! An article as it is given.

use serde::{Deserialize, Serialize};

use crate::{Language, Timestamp};

/// A news article, to [`add`](super::StoryTracker::add) to a tracker.
///
/// Only the id is required. The title and body may be HTML fragments, as feeds carry them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
#[must_use]
pub struct Article {
    /// The caller's name for it. Adding an id again repeats or updates that article.
    pub id: String,
    /// The headline.
    pub title: String,
    /// The text, or a summary of it. It is not kept.
    pub body: String,
    /// When it was published.
    pub published: Option<Timestamp>,
    /// The publisher, rather than one of its feeds. The default is the URL's host.
    pub source: Option<String>,
    /// Where it can be read.
    pub url: Option<String>,
    /// Its language. The default is the analyser's.
    pub language: Option<Language>,
    /// A vector from the caller's own model, used as further evidence beside the words.
    pub embedding: Option<Vec<f32>>,
    /// A few short labels of your own, such as `tenant:7` or `ticker:ACME`. A view's filter and a
    /// [policy](crate::incremental::JoinPolicy::keeps_apart) see them, and snapshots keep them.
    pub tags: Vec<String>,
}

impl Article {
    /// An article with this id and headline.
    pub fn new(id: impl Into<String>, title: impl Into<String>) -> Self {
        Self { id: id.into(), title: title.into(), ..Self::default() }
    }

    /// Sets the [`body`](#structfield.body).
    pub fn body(self, body: impl Into<String>) -> Self {
        Self { body: body.into(), ..self }
    }

    /// Sets when it was [`published`](#structfield.published).
    pub fn published(self, time: Timestamp) -> Self {
        Self { published: Some(time), ..self }
    }

    /// Sets the [`source`](#structfield.source).
    pub fn source(self, source: impl Into<String>) -> Self {
        Self { source: Some(source.into()), ..self }
    }

    /// Sets the [`url`](#structfield.url).
    pub fn url(self, url: impl Into<String>) -> Self {
        Self { url: Some(url.into()), ..self }
    }

    /// Sets the [`language`](#structfield.language).
    pub fn language(self, language: Language) -> Self {
        Self { language: Some(language), ..self }
    }

    /// Adds one of the [`tags`](#structfield.tags).
    pub fn tag(mut self, tag: impl Into<String>) -> Self {
        self.tags.push(tag.into());
        self
    }

    /// Sets the [`embedding`](#structfield.embedding).
    pub fn embedding(self, embedding: Vec<f32>) -> Self {
        Self { embedding: Some(embedding), ..self }
    }
}
