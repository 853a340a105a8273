//! The little that is kept of an article.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::title::{Bare, bare};
use crate::{Language, Timestamp};

const FEATURE_BIT: u16 = 1 << 15;

/// What a tracker keeps of an article: enough to list it on a page. It is cheap to clone.
#[derive(Clone)]
pub struct StoryArticle {
    /// The id, source, URL, original's id, tags and title, end to end, so that it is one allocation.
    text: Arc<str>,
    ends: [u32; 6],
    /// How many bytes of the title come before and after its headline. The first may also have
    /// [`FEATURE_BIT`], as a field of its own would make each article eight bytes larger.
    affixes: [u16; 2],
    published: Option<Timestamp>,
    language: Language,
}

/// A [`StoryArticle`] as it is written out.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename = "StoryArticle")]
pub(crate) struct Fields<'a> {
    #[serde(borrow)]
    pub id: Cow<'a, str>,
    #[serde(borrow)]
    pub title: Cow<'a, str>,
    pub source: Option<Cow<'a, str>>,
    pub url: Option<Cow<'a, str>>,
    pub published: Option<Timestamp>,
    pub language: Language,
    pub copy_of: Option<Cow<'a, str>>,
    #[serde(default)]
    pub tags: Vec<Cow<'a, str>>,
}

impl StoryArticle {
    /// The caller's id.
    pub fn id(&self) -> &str {
        self.text.get(..self.ends[0] as usize).unwrap_or_default()
    }

    /// The title as one line of plain text, without its publisher's suffix once that is known. An
    /// article with no title has the first words of its body.
    pub fn title(&self) -> &str {
        self.after(4)
    }

    /// The [title](Self::title) without what a desk put around it, such as "UPDATE 2-", "OPINION:"
    /// or "(VIDEO)".
    pub fn headline(&self) -> &str {
        let [before, after] = self.affixes.map(|length| usize::from(length & !FEATURE_BIT));
        let title = self.title();
        title.get(before..title.len() - after).unwrap_or(title)
    }

    /// The publisher as given, or else the URL's host.
    pub fn source(&self) -> Option<&str> {
        Some(self.after(0)).filter(|source| !source.is_empty())
    }

    /// The URL as given. Check its scheme before making a link of it.
    pub fn url(&self) -> Option<&str> {
        Some(self.after(1)).filter(|url| !url.is_empty())
    }

    /// The date as given, even if it is plainly wrong.
    pub fn published(&self) -> Option<Timestamp> {
        self.published
    }

    /// The language that it was analysed in.
    pub fn language(&self) -> Language {
        self.language
    }

    /// The id of the article in the same story that this is a copy of.
    pub fn copy_of(&self) -> Option<&str> {
        Some(self.after(2)).filter(|original| !original.is_empty())
    }

    /// The caller's tags, as given.
    pub fn tags(&self) -> impl Iterator<Item = &str> {
        self.after(3).split_terminator('\n')
    }

    /// Whether a prefix or a suffix of the title, such as "OPINION:", says that it is no plain report.
    pub(super) fn is_feature(&self) -> bool {
        self.affixes[0] & FEATURE_BIT != 0
    }

    fn after(&self, part: usize) -> &str {
        self.text.get(self.ends[part] as usize..self.ends[part + 1] as usize).unwrap_or_default()
    }

    pub(super) fn truncate_title(&mut self, bytes: usize) {
        if bytes < self.title().len() {
            self.ends[5] = self.ends[4] + bytes as u32;
            self.find_headline();
        }
    }

    fn find_headline(&mut self) {
        let title = self.title();
        let Bare { text: headline, is_feature } = bare(title, self.source());
        let before = headline.as_ptr().addr() - title.as_ptr().addr();
        let lengths = [before, title.len() - before - headline.len()];
        self.affixes = lengths.map(|length| i16::try_from(length).map_or(0, i16::cast_unsigned));
        self.affixes[0] |= if is_feature { FEATURE_BIT } else { 0 };
    }

    pub(super) fn with_original(&self, original: Option<&str>) -> Self {
        if original == self.copy_of() {
            return self.clone();
        }
        let fields = Fields { copy_of: original.map(Cow::from), ..self.fields() };
        let mut buffer = String::with_capacity(self.text.len() + original.map_or(0, str::len));
        Self { affixes: self.affixes, ..fields.join(&mut buffer) }
    }

    fn fields(&self) -> Fields<'_> {
        Fields {
            id: self.id().into(),
            title: self.title().into(),
            source: self.source().map(Cow::from),
            url: self.url().map(Cow::from),
            published: self.published,
            language: self.language,
            copy_of: self.copy_of().map(Cow::from),
            tags: self.tags().map(Cow::from).collect(),
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.text.len() + 2 * size_of::<usize>()
    }
}

impl Fields<'_> {
    /// `buffer` is scratch space.
    pub fn pack(self, buffer: &mut String) -> StoryArticle {
        let mut article = self.join(buffer);
        article.find_headline();
        article
    }

    fn join(self, buffer: &mut String) -> StoryArticle {
        buffer.clear();
        let tags = (!self.tags.is_empty()).then(|| self.tags.join("\n").into());
        let parts = [Some(self.id), self.source, self.url, self.copy_of, tags, Some(self.title)];
        let ends = parts.map(|part| {
            buffer.push_str(&part.unwrap_or_default());
            u32::try_from(buffer.len()).unwrap_or(u32::MAX)
        });
        let Self { published, language, .. } = self;
        StoryArticle { text: buffer.as_str().into(), ends, affixes: [0; 2], published, language }
    }
}

impl PartialEq for StoryArticle {
    fn eq(&self, other: &Self) -> bool {
        self.fields() == other.fields()
    }
}

impl Eq for StoryArticle {}

impl fmt::Debug for StoryArticle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StoryArticle")
            .field("id", &self.id())
            .field("title", &self.title())
            .field("source", &self.source())
            .field("url", &self.url())
            .field("published", &self.published)
            .field("language", &self.language)
            .field("copy_of", &self.copy_of())
            .field("tags", &Vec::from_iter(self.tags()))
            .finish()
    }
}

impl Serialize for StoryArticle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.fields().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for StoryArticle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Fields::deserialize(deserializer)?.pack(&mut String::with_capacity(256)))
    }
}
