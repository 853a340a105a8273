//! A line of a JSON Lines corpus, for the benchmarks and for the examples that fit and count.

#![allow(dead_code, reason = "each program uses a part of this module")]

use anyhow::Result;
use newsclust::{Article, Language, Timestamp};
use serde::Deserialize;
use serde_json::Value;

/// An article with its event, which may be missing only if `Event` is an `Option`.
#[derive(Clone, Deserialize)]
pub struct Row<Event> {
    #[serde(default)]
    pub id: Value,
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub body: String,
    pub event: Event,
    pub time: Option<String>,
    pub source: Option<String>,
    pub lang: Option<String>,
    pub embedding: Option<Vec<f32>>,
}

impl<Event> Row<Event> {
    pub fn published(&self) -> Result<Option<Timestamp>> {
        let time = self.time.as_deref().map(str::parse::<jiff::Timestamp>).transpose()?;
        Ok(time.map(|time| Timestamp::from_unix_seconds(time.as_second())))
    }

    pub fn language(&self) -> Option<Language> {
        self.lang.as_deref().and_then(Language::from_tag)
    }

    /// The article, without its embedding, and its event.
    pub fn into_parts(self) -> Result<(Article, Event)> {
        let (published, language) = (self.published()?, self.language());
        let id = self.id.as_str().map_or_else(|| self.id.to_string(), str::to_owned);
        let mut article = Article::new(id, self.title).body(self.body);
        (article.published, article.language, article.source) = (published, language, self.source);
        Ok((article, self.event))
    }
}
