//! JSON Lines, JSON arrays, API answers and JSON Feed: finding the objects, one after another.

use std::io::{self, BufRead, Read};
use std::ops::Range;

use anyhow::{Result, anyhow};
use memchr::{memchr, memchr_iter, memmem};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::record::Feed;
use super::row::Position;
use super::{Bytes, text};

/// In a feed's `version`. It has no slash, since some writers escape those.
const JSON_FEED: &str = "jsonfeed.org";

/// The JSON objects of one file, not yet parsed.
pub struct Objects {
    /// The current line of JSON Lines, or else the whole file.
    buffer: Vec<u8>,
    layout: Layout,
    feed: Option<Feed>,
    /// The object that was found last.
    current: Option<(Position, Range<usize>)>,
}

enum Layout {
    Lines { input: Bytes, line: usize },
    Whole(std::vec::IntoIter<(Position, Range<usize>)>),
}

#[derive(Deserialize)]
struct JsonFeed<'a> {
    version: String,
    #[serde(default)]
    title: String,
    home_page_url: Option<String>,
    feed_url: Option<String>,
    language: Option<String>,
    #[serde(borrow)]
    items: Vec<&'a RawValue>,
}

/// The articles in a news API's answer. An object with a title is itself an article.
fn answered_articles(json: &[u8]) -> Option<Vec<&RawValue>> {
    #[derive(Deserialize)]
    struct Answer<'a> {
        #[serde(alias = "headline")]
        title: Option<IgnoredAny>,
        #[serde(borrow)]
        articles: Vec<&'a RawValue>,
    }
    let answer = serde_json::from_slice::<Answer<'_>>(json).ok()?;
    answer.title.is_none().then_some(answer.articles)
}

impl Objects {
    /// Reads no further than the first line of JSON Lines, which may be a live stream.
    pub fn new(mut input: Bytes) -> Result<Self> {
        let mut buffer = Vec::new();
        while buffer.trim_ascii_end().is_empty() && read_line(&mut input, &mut buffer)? {}
        let first = buffer.trim_ascii();
        let is_feed = memmem::find(first, JSON_FEED.as_bytes()).is_some()
            && serde_json::from_slice::<JsonFeed<'_>>(first)
                .err()
                .is_none_or(|error| error.is_eof());
        if first.starts_with(b"[") || first == b"{" || is_feed || answered_articles(first).is_some()
        {
            input.read_to_end(&mut buffer)?;
            return Self::whole(buffer);
        }
        let input = Box::new(io::Cursor::new(buffer).chain(input));
        let layout = Layout::Lines { input, line: 0 };
        Ok(Self { buffer: Vec::new(), layout, feed: None, current: None })
    }

    /// An array, a feed, an answer, or objects that each take several lines.
    fn whole(buffer: Vec<u8>) -> Result<Self> {
        let json = text(&buffer)?;
        let (mut objects, mut feed) = (Vec::new(), None);
        for value in serde_json::Deserializer::from_str(json).into_iter::<&RawValue>() {
            let value = value.map_err(|error| anyhow!("invalid JSON: {error}"))?;
            if value.get().starts_with('[') {
                objects.extend(serde_json::from_str::<Vec<&RawValue>>(value.get())?);
            } else if let Ok(found) = serde_json::from_str::<JsonFeed<'_>>(value.get())
                && found.version.contains(JSON_FEED)
            {
                let site = found.home_page_url.unwrap_or_default() + &found.title;
                feed = Some(Feed::new(&found.feed_url.unwrap_or(site), found.language.as_deref()));
                objects.extend(found.items);
            } else if let Some(articles) = answered_articles(value.get().as_bytes()) {
                objects.extend(articles);
            } else {
                objects.push(value);
            }
        }
        let (mut line, mut counted) = (1, 0);
        let locate = |(index, object): (usize, &RawValue)| {
            let start = object.get().as_ptr().addr() - json.as_ptr().addr();
            line += memchr_iter(b'\n', &buffer[counted..start]).count();
            counted = start;
            (Position { line, item: index + 1 }, start..start + object.get().len())
        };
        let spans: Vec<_> = objects.into_iter().enumerate().map(locate).collect();
        Ok(Self { buffer, layout: Layout::Whole(spans.into_iter()), feed, current: None })
    }

    /// Moves to the next object, and says where it is.
    pub fn advance(&mut self) -> io::Result<Option<Position>> {
        self.current = match &mut self.layout {
            Layout::Whole(spans) => spans.next(),
            Layout::Lines { input, line } => loop {
                self.buffer.clear();
                if !read_line(input, &mut self.buffer)? {
                    break None;
                }
                *line += 1;
                let length = self.buffer.trim_ascii_end().len();
                if length > 0 {
                    break Some((Position { line: *line, item: 0 }, 0..length));
                }
            },
        };
        Ok(self.current.as_ref().map(|&(position, _)| position))
    }

    /// The text of the object that [`advance`](Self::advance) moved to.
    pub fn current(&self) -> Result<&str> {
        text(self.current.as_ref().map_or(&[], |(_, span)| &self.buffer[span.clone()]))
    }

    pub fn feed(&self) -> Option<&Feed> {
        self.feed.as_ref()
    }
}

/// `read_until` with a vector search, which long articles repay. False at the end of the input.
fn read_line(input: &mut Bytes, line: &mut Vec<u8>) -> io::Result<bool> {
    let before = line.len();
    loop {
        let available = input.fill_buf()?;
        let end = memchr(b'\n', available);
        let taken = end.map_or(available.len(), |end| end + 1);
        line.extend_from_slice(&available[..taken]);
        input.consume(taken);
        if end.is_some() || taken == 0 {
            return Ok(line.len() > before);
        }
    }
}
