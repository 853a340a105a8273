//! The durable part of format 2: a [`Head`], and then each [`Story`] in order of id.
//!
//! Postcard stores no field names, so any change here makes a new format.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::incremental::DocumentId;
use crate::tracker::story_article::Fields;
use crate::tracker::{StoryArticle, StoryId};
use crate::{Language, TermId, Timestamp};

#[derive(Serialize, Deserialize)]
pub(super) struct Head<'a> {
    pub model_id: Option<u64>,
    /// The fingerprint of the analyser that the terms are from.
    pub analyzer: u64,
    /// Whether articles' weights are bare counts, and one index counts all languages.
    pub weighs_late: bool,
    pub first_story: u64,
    pub next_story: u64,
    pub next_document: u64,
    pub last_change: u64,
    pub now: Option<Timestamp>,
    /// Oldest first.
    pub frozen_ids: Vec<FrozenId>,
    /// When the first and the last of those froze.
    pub frozen_times: [Option<Timestamp>; 2],
    /// Short digests of earlier versions, in order of the hash of the article's id.
    pub versions: Vec<(u64, Vec<u32>)>,
    /// The terms of the live articles, in order of id, each with one spelling or an empty one.
    #[serde(borrow)]
    pub words: Vec<(TermId, &'a str)>,
    pub frequencies: Vec<Frequencies>,
    /// The length of the stream's embeddings, or 0.
    pub dimensions: usize,
    #[serde(borrow)]
    pub storylines: super::storylines::Durable<'a>,
    pub stories: usize,
    pub articles: usize,
}

#[derive(Serialize, Deserialize)]
pub(super) enum FrozenId {
    Article {
        id_hash: u64,
        story: StoryId,
        digest: u64,
        outline: Outline,
        speller: u32,
        is_renewed: bool,
    },
    Alias {
        alias: StoryId,
        story: StoryId,
    },
    /// When the ids after this froze.
    Since(Option<Timestamp>),
}

/// Short hashes of a frozen article's first terms, body, address and publisher, and the minute of
/// its date. Each is 0 if it is not known.
pub(super) type Outline = ([u16; 6], [u16; 3], u32);

impl FrozenId {
    /// A frozen article of which no more is known.
    pub fn bare(id_hash: u64, story: StoryId, digest: u64) -> Self {
        let outline = Outline::default();
        Self::Article { id_hash, story, digest, outline, speller: 0, is_renewed: false }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Frequencies {
    pub language: Language,
    pub documents: u32,
    /// In order of id.
    pub terms: Vec<(TermId, u32)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Story<'a> {
    pub id: StoryId,
    /// The position in `articles` of the one that gives the title.
    pub title_article: usize,
    /// The title, if it may differ from that article's headline.
    pub title: Option<Box<str>>,
    pub is_title_pinned: bool,
    pub aliases: Vec<StoryId>,
    /// The stories that an editor has set apart from this one.
    pub apart: Vec<StoryId>,
    pub edited: bool,
    /// The stream's time when it began, and when it last grew.
    pub activity: [Option<Timestamp>; 2],
    /// Each report is followed by its copies.
    #[serde(borrow)]
    pub articles: Vec<Article<'a>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Article<'a> {
    #[serde(borrow)]
    pub listing: Listing<'a>,
    /// The date that decides which of its group is the original.
    pub first_published: Timestamp,
    pub digest: u64,
    pub arrived: Timestamp,
    /// The number of the change that added it.
    pub added: u64,
    /// The documents of its first version and of its latest.
    pub order: DocumentId,
    pub document: DocumentId,
    pub is_copy: bool,
    pub by_editor: bool,
    /// Positions in [`Head::words`], with their weights.
    pub words: Vec<(u32, f32)>,
    pub embedding: Option<Box<[i8]>>,
}

/// What a page shows of an article, live or remembered.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Listing<'a> {
    pub id: &'a str,
    pub title: &'a str,
    pub source: Option<&'a str>,
    pub url: Option<&'a str>,
    pub tags: Vec<&'a str>,
    pub published: Option<Timestamp>,
    pub language: Language,
}

impl<'a> Listing<'a> {
    pub fn of(article: &'a StoryArticle) -> Self {
        Self {
            id: article.id(),
            title: article.title(),
            source: article.source(),
            url: article.url(),
            tags: article.tags().collect(),
            published: article.published(),
            language: article.language(),
        }
    }

    /// `buffer` is scratch space.
    pub fn pack(&self, buffer: &mut String) -> StoryArticle {
        let fields = Fields {
            id: self.id.into(),
            title: self.title.into(),
            source: self.source.map(Cow::from),
            url: self.url.map(Cow::from),
            published: self.published,
            language: self.language,
            copy_of: None,
            tags: self.tags.iter().map(|&tag| tag.into()).collect(),
        };
        fields.pack(buffer)
    }
}
