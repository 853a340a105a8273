//! One article as the readers hand it over.

use newsclust::{Article, Timestamp};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// An article from any format, with its fields checked.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Row {
    pub article: Article,
    /// The true story, read only by the commands that score.
    pub event: Option<String>,
    /// The article as the release with snapshot format 1 read it, if that differs. A state from
    /// that release holds it under this id, and must not gain it a second time.
    pub former: Option<Box<Article>>,
    /// When this version was written, which tells the later of two with one id.
    pub revised: Option<Timestamp>,
    pub is_feed_item: bool,
    /// Whether its feed gives the same id to other articles.
    pub shares_id: bool,
}

impl Row {
    /// The publisher as given, or else the URL's host.
    pub fn source(&self) -> Option<&str> {
        let Article { source, url, .. } = &self.article;
        source.as_deref().or_else(|| Some(split_address(url.as_deref()?)?.0))
    }

    /// Equal for rows with the same title and body.
    pub fn text_hash(&self) -> u64 {
        text_hash(&self.article)
    }
}

pub fn is_address(text: &str) -> bool {
    text.starts_with("https://") || text.starts_with("http://")
}

/// An address's host without `www.`, and what follows it.
pub(super) fn split_address(address: &str) -> Option<(&str, &str)> {
    let rest = &address[address.find(':')?..].strip_prefix("://")?;
    let end = rest.bytes().position(|byte| matches!(byte, b'/' | b'?' | b'#' | b':'));
    let (host, rest) = rest.split_at(end.unwrap_or(rest.len()));
    Some((host.strip_prefix("www.").unwrap_or(host), rest))
}

fn text_hash(Article { title, body, .. }: &Article) -> u64 {
    xxh3_64(title.as_bytes()).rotate_left(1) ^ xxh3_64(body.as_bytes())
}

/// A hash of the title, body, source, URL and time. States hold it as an id, so it never changes.
pub(super) fn content_hash(article: &Article) -> u64 {
    let hash = |text: &Option<String>| xxh3_64(text.as_deref().unwrap_or("").as_bytes());
    let Article { source, url, published, .. } = article;
    let time = published.map_or(0, |time| time.unix_seconds().cast_unsigned());
    let parts = [text_hash(article), hash(source), hash(url), time].map(u64::to_le_bytes);
    xxh3_64(parts.as_flattened())
}
