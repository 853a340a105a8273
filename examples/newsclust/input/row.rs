//! One article as the readers hand it over, and where in the input it stood.

use std::fmt;

use newsclust::text::{plain_text, plain_title};
use newsclust::tracker::Article;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::view;

/// An article from any format, with its fields checked.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Row {
    pub article: Article,
    /// The true story, read only by the commands that score.
    pub event: Option<String>,
}

impl Row {
    /// The row as a view lists it. One without a title shows the start of its body.
    pub fn shown(&self) -> view::Article {
        const SHOWN_WORDS: usize = 20;
        let Article { id, title, body, source, url, published, .. } = &self.article;
        let stand_in = || plain_text(if body.is_empty() { id } else { body });
        let text = if title.is_empty() { stand_in() } else { plain_title(title) };
        let most = if title.is_empty() { SHOWN_WORDS } else { usize::MAX };
        let title = text.split_whitespace().take(most).collect::<Vec<_>>().join(" ");
        let (source, url) = (source.clone(), url.clone());
        view::Article { title, snippet: String::new(), source, url, time: *published }
    }

    /// The publisher as given, or else the URL's host.
    pub fn source(&self) -> Option<&str> {
        let Article { source, url, .. } = &self.article;
        source.as_deref().or_else(|| {
            let host = url.as_deref()?.split_once("://")?.1.split(['/', '?', '#', ':']).next()?;
            Some(host.trim_start_matches("www."))
        })
    }

    /// Equal for rows with the same title and body.
    pub fn text_hash(&self) -> u64 {
        let Article { title, body, .. } = &self.article;
        xxh3_64(title.as_bytes()).rotate_left(1) ^ xxh3_64(body.as_bytes())
    }
}

/// Where a row stands in its file. Both count from 1, and 0 means that the format has none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Position {
    pub line: usize,
    /// Feeds give no lines, and a JSON array may be all one line.
    pub item: usize,
}

/// Where a row stands in the whole input.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// Counts the rows of all files from 0, bad ones too.
    pub index: usize,
    pub file: &'static str,
    pub position: Position,
}

impl Place {
    /// Refuses the row that stands here.
    pub fn refuse(self, cause: impl fmt::Display) -> anyhow::Error {
        BadRow { place: self, cause: cause.to_string() }.into()
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.position {
            Position { line, item: 0 } => write!(f, "{}, line {line}", self.file),
            Position { line: 0, item } => write!(f, "{}, item {item}", self.file),
            Position { line, item } => write!(f, "{}, line {line}, item {item}", self.file),
        }
    }
}

/// The one kind of error that `--skip-bad-rows` passes over.
#[derive(Debug, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct BadRow {
    pub place: Place,
    cause: String,
}
