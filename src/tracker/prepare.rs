//! The part of adding an article that reads no stream state, and so can run on any thread.

use std::borrow::Cow;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::ledger::{NO_TIME, Record};
use super::marks::Marks;
use super::publisher::{Publisher, PublisherCache, default_source};
use super::story_article::Fields;
use super::title::{MAX_TITLE_BYTES, kept_title, opening, without_source};
use super::{AddError, Article, StoryArticle};
use crate::Document;
use crate::incremental::DocumentId;
use crate::text::gist::Gist;
use crate::text::{Analyzer, plain_title};
use crate::url::Url;

/// The longest id, source or URL, in bytes.
pub const MAX_FIELD_BYTES: usize = 64 << 10;
/// The most tags on an article.
pub const MAX_TAGS: usize = 32;
/// The longest tag, in bytes.
pub const MAX_TAG_BYTES: usize = 256;

/// Analyses articles for a tracker, away from it. Give each thread a clone.
#[derive(Clone, Debug)]
pub struct Preparer {
    pub(crate) analyzer: Analyzer,
    publishers: PublisherCache,
    buffer: String,
}

/// An analysed article, ready to [`insert`](super::StoryTracker::insert).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Prepared(pub(super) Box<Analysis>);

/// Boxed, as it passes through channels and results that would each copy it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Prepared")]
pub(super) struct Analysis {
    #[serde(deserialize_with = "checked_article")]
    pub(super) article: StoryArticle,
    pub(super) document: Document,
    /// A hash of all that was given but the id, to tell a repeat from an edit.
    pub(super) digest: u64,
    pub(super) publisher: Option<Publisher>,
    pub(super) address: Option<u64>,
    pub(super) title_is_opening: bool,
}

impl Analysis {
    /// What is kept of the article, and what the clusterer is given. Strip its boilerplate first.
    pub(super) fn into_record(self) -> (Record, Document) {
        let Self { article, mut document, digest, publisher, address, .. } = self;
        document.source = publisher.map(|publisher| publisher.id);
        let record = Record {
            marks: Marks::of(&document, article.title(), address),
            gist: Gist::of(&document),
            // A deserialised article may claim an original.
            article: if article.copy_of().is_some() {
                article.with_original(None)
            } else {
                article
            },
            digest,
            publisher,
            // These are set once the clusterer has seen it.
            document: DocumentId(0),
            arrived: NO_TIME,
            first_published: NO_TIME,
            added: 0,
        };
        (record, document)
    }
}

impl Prepared {
    /// The article's id.
    pub fn id(&self) -> &str {
        self.0.article.id()
    }
}

impl Preparer {
    pub(super) fn new(analyzer: Analyzer) -> Self {
        Self { analyzer, publishers: PublisherCache::default(), buffer: String::new() }
    }

    /// Analyses an article. The result depends on nothing else.
    ///
    /// # Errors
    /// If its id is empty, its text, id, source or URL is too long, or a tag is refused.
    pub fn prepare(&mut self, article: Article) -> Result<Prepared, AddError> {
        self.prepare_digested(digest(&article), article)
    }

    pub(super) fn prepare_digested(
        &mut self,
        digest: u64,
        article: Article,
    ) -> Result<Prepared, AddError> {
        let source = article.source.as_deref().unwrap_or_default().trim();
        let url = article.url.as_deref().unwrap_or_default().trim();
        check_fields(&article.id, source, url)?;
        let is_tag = |tag: &String| (1..=MAX_TAG_BYTES).contains(&tag.len()) && !tag.contains('\n');
        let position = article.tags.iter().take(MAX_TAGS).take_while(|&tag| is_tag(tag)).count();
        if position < article.tags.len() {
            return Err(AddError::Tag { position });
        }
        let mut document =
            self.analyzer.analyze(&article.title, &article.body, article.language)?;

        let address = Some(url).filter(|url| !url.is_empty()).and_then(Url::parse);
        let default = address.as_ref().filter(|_| source.is_empty()).map(default_source);
        let source = Some(source).filter(|source| !source.is_empty()).or(default.as_deref());
        let title = plain_title(&article.title);
        let title_is_opening = title.trim().is_empty();
        let title = if title_is_opening { opening(&article.body).into() } else { title };
        let title = kept_title(&title);
        let fields = Fields {
            id: Cow::from(&article.id),
            title: without_source(&title, source).into(),
            source: source.map(Cow::from),
            url: Some(url.into()),
            published: article.published,
            language: document.language(),
            copy_of: None,
            tags: article.tags.iter().map(Cow::from).collect(),
        };
        let stored = fields.pack(&mut self.buffer);
        document.time = article.published;
        let (feed, publisher) =
            source.map(|it| self.publishers.look_up(it, address.as_ref())).unzip();
        document.source = feed;
        let address = address.and_then(|address| address.key());
        (document.embedding, document.tags) = (article.embedding, article.tags);
        let analysis =
            Analysis { article: stored, document, digest, publisher, address, title_is_opening };
        Ok(Prepared(Box::new(analysis)))
    }
}

fn checked_article<'de, D: Deserializer<'de>>(deserializer: D) -> Result<StoryArticle, D::Error> {
    let article = StoryArticle::deserialize(deserializer)?;
    let (source, url) = (article.source().unwrap_or_default(), article.url().unwrap_or_default());
    check_fields(article.id(), source, url).map_err(Error::custom)?;
    if article.title().len() > MAX_TITLE_BYTES {
        return Err(Error::custom("the title of a prepared article is too long"));
    }
    Ok(article)
}

fn check_fields(id: &str, source: &str, url: &str) -> Result<(), AddError> {
    if id.is_empty() {
        return Err(AddError::EmptyId);
    }
    let fields = [("id", id.len()), ("source", source.len()), ("url", url.len())];
    match fields.into_iter().find(|&(_, bytes)| bytes > MAX_FIELD_BYTES) {
        Some((field, bytes)) => Err(AddError::FieldTooLong { field, bytes }),
        None => Ok(()),
    }
}

pub(super) fn digest(article: &Article) -> u64 {
    let date = article.published.map_or(i64::MIN, |date| date.unix_seconds());
    let texts: [&str; 5] = [
        &article.title,
        &article.body,
        article.source.as_deref().unwrap_or_default(),
        article.url.as_deref().unwrap_or_default(),
        article.language.as_ref().map_or("", |language| language.as_str()),
    ];
    let mix = |hash: u64, value: u64| xxh3_64_with_seed(&value.to_le_bytes(), hash);
    let texts = texts
        .into_iter()
        .chain(article.tags.iter().map(String::as_str))
        .map(|text| xxh3_64(text.as_bytes()));
    let embedding = article.embedding.iter().flatten().map(|value| value.to_bits().into());
    texts.chain(embedding).fold(date as u64, mix)
}
