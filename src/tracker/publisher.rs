//! Who published an article, from its source and its URL.
//!
//! A name on its own site, as "Heron World" is on heron.example, stands for that site. Any other
//! name stands for itself, so an aggregator's items keep the publishers that they name.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::StoryArticle;
use crate::SourceId;
use crate::hash::IdMap;
use crate::url::{Url, lowercase};

/// Words that name a kind of feed or a section, and no publisher.
#[rustfmt::skip]
const SECTIONS: [&str; 48] = [
    "all", "and", "articles", "arts", "blog", "breaking", "business", "culture", "economy",
    "entertainment", "environment", "feed", "finance", "front", "headlines", "health", "home",
    "homepage", "international", "latest", "lifestyle", "local", "markets", "money", "national",
    "news", "online", "opinion", "page", "podcast", "politics", "posts", "recent", "rss", "science",
    "sport", "sports", "stories", "tech", "technology", "the", "top", "travel", "uk", "updates",
    "us", "weather", "world",
];
/// The words of a name that are compared with a domain.
const MAX_WORDS: usize = 12;
const CACHED_SOURCES: usize = 7_168;

/// Every part is a hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[repr(Rust, packed)]
pub(crate) struct Publisher {
    /// Its site if that is known, or else its name.
    pub id: SourceId,
    /// The name that was given, or 0 for a host or a section.
    pub name: u32,
    /// The name that its site spells, or 0 if its site is not known.
    pub owner: u32,
}

impl Publisher {
    pub fn of(source: &str, url: Option<&Url<'_>>) -> Self {
        if let Some(site) = Url::parse(source) {
            return Self::at(&site, 0);
        }
        let source = lowercase(source);
        let words = source.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
        let words: SmallVec<[&str; MAX_WORDS]> = words.collect();
        let name = key(if words.is_empty() { source.to_string() } else { words.concat() });
        if let Some(site) = url {
            if words.iter().all(|word| SECTIONS.contains(word)) {
                return Self::at(site, 0);
            } else if site.blog().is_none() && is_owner(&words, site.owner()) {
                return Self::at(site, name as u32);
            }
        }
        Self { id: SourceId(name), name: name as u32, owner: 0 }
    }

    fn at(site: &Url<'_>, name: u32) -> Self {
        let (id, owner) = match site.blog().map(lowercase) {
            Some(blog) => (SourceId::of(&format!("{}/{blog}", site.host)), letters(&blog)),
            None => (SourceId::of(site.domain()), letters(site.owner())),
        };
        Self { id, name, owner: key(owner) as u32 }
    }

    /// Gives one id to all the forms of each of a story's publishers: its site, its name on another
    /// site, and a second site under the same name.
    pub fn unifier<I: Iterator<Item = Self> + Clone>(all: I) -> impl Fn(Self) -> SourceId + use<I> {
        let (mut by_name, mut by_site) = (IdMap::default(), IdMap::default());
        let is_needed = all.clone().nth(1).is_some() && all.clone().any(|it| it.name != 0);
        let sites = all.filter(|it| it.owner != 0).take_while(|_| is_needed);
        for Self { id, name, .. } in sites.clone().filter(|it| it.name != 0) {
            let id = *by_site.entry(id).or_insert(by_name.get(&name).copied().unwrap_or(id));
            by_name.entry(name).or_insert(id);
        }
        for Self { id, owner, .. } in sites {
            by_name.entry(owner).or_insert(by_site.get(&id).copied().unwrap_or(id));
        }
        move |Self { id, name, owner }| {
            if owner == 0 { by_name.get(&name) } else { by_site.get(&id) }.copied().unwrap_or(id)
        }
    }
}

impl StoryArticle {
    pub(crate) fn publisher(&self) -> Option<Publisher> {
        Some(Publisher::of(self.source()?, self.url().and_then(Url::parse).as_ref()))
    }
}

/// The publishers of recent sources, as a stream has few and each takes a while to work out.
#[derive(Debug, Default)]
pub(super) struct PublisherCache(IdMap<u64, (SourceId, Publisher)>);

impl PublisherCache {
    /// A source's [`feed_id`] and its publisher.
    pub fn look_up(&mut self, source: &str, url: Option<&Url<'_>>) -> (SourceId, Publisher) {
        let site = url.map_or(["", ""], |url| [&url.host, url.blog().unwrap_or_default()]);
        let key = site
            .iter()
            .fold(xxh3_64(source.as_bytes()), |key, part| xxh3_64_with_seed(part.as_bytes(), key));
        if self.0.len() >= CACHED_SOURCES {
            self.0.clear();
        }
        *self.0.entry(key).or_insert_with(|| (feed_id(source), Publisher::of(source, url)))
    }
}

/// A clone starts empty, as the analyser's cache does.
impl Clone for PublisherCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// The source that stands in for a missing one: the URL's host, with its blog on a shared host.
pub(super) fn default_source(url: &Url<'_>) -> String {
    url.blog().map_or_else(|| url.host.to_string(), |blog| format!("{}/{blog}", url.host))
}

/// The id under which a source's boilerplate is learned. Feeds of one publisher differ in that,
/// and a title's suffix is recognised by the source's own spelling.
fn feed_id(source: &str) -> SourceId {
    Url::parse(source)
        .map_or_else(|| SourceId::of(&lowercase(source)), |it| SourceId::of(it.domain()))
}

fn letters(text: &str) -> String {
    text.chars().filter(|letter| letter.is_alphanumeric()).collect()
}

/// The same for "The Daily Heron" and dailyheron.example.
fn key(letters: String) -> u64 {
    xxh3_64(letters.strip_prefix("the").unwrap_or(&letters).as_bytes())
}

/// Whether some words in a row spell a domain's first label.
fn is_owner(words: &[&str], label: &str) -> bool {
    let (label, words) = (letters(label), &words[..words.len().min(MAX_WORDS)]);
    let short = label.strip_prefix("the").unwrap_or(&label);
    let shorter = ["news", "online"].iter().find_map(|end| short.strip_suffix(end));
    let labels = [Some(&*label), Some(short), shorter].into_iter().flatten();
    let mut labels = labels.filter(|label| label.len() > 1 && !SECTIONS.contains(label));
    // "Furrow on Quillpad" is a blog on a platform.
    let starts = (0..words.len()).take_while(|&at| !["on", "via"].contains(&words[at]) || at == 0);
    labels.any(|label| starts.clone().any(|start| spell(&words[start..], label)))
}

/// Each word gives all its letters or its first, as in "nytimes". A short one may give none.
fn spell(words: &[&str], label: &str) -> bool {
    let Some((word, rest)) = words.split_first().filter(|_| !label.is_empty()) else {
        return label.is_empty();
    };
    let initial = word.chars().next().unwrap_or_default();
    label.strip_prefix(word).is_some_and(|label| spell(rest, label))
        || label.strip_prefix(initial).is_some_and(|label| spell(rest, label))
        || (["and", "of", "the"].contains(word) && spell(rest, label))
}
