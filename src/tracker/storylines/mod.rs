//! Storylines in the tracker: what is kept of frozen stories, and how the linker is kept in step.
//!
//! The linker follows the change feed. At the end of each call it reads that call's changes, and
//! its own are appended to them. It has no say in which article is in which story.

mod episode;
mod follow;
mod forget;
mod name;
mod read;
mod search;

pub use episode::{Episode, Storyline};

use super::ledger::{Ledger, NO_TIME};
use super::{StoryArticle, StoryId, rank};
use crate::Timestamp;
use crate::storyline::{MemoryLimits, StorylineLinker};
use crate::tables::SerialMap;

#[derive(Clone, Debug)]
pub(crate) struct Storylines {
    /// `None` if storylines are turned off, in which case the rest stays empty.
    pub limits: Option<MemoryLimits>,
    pub linker: StorylineLinker,
    pub remembered: SerialMap<StoryId, Remembered>,
    /// Whether a restore has made links that the change feed has not reported yet.
    pub has_unreported_links: bool,
}

/// What is kept of a frozen story, beside its signature.
#[derive(Clone, Debug, Default)]
pub(crate) struct Remembered {
    /// `None` after a takedown.
    pub title_article: Option<StoryArticle>,
    /// The title, if it is not that article's headline. Few have one, so the pointer is thin.
    pub wording: Option<Box<Box<str>>>,
    /// The terms of that article's gist, so that a search need not analyse every title.
    pub gist: [u16; 8],
    pub first_time: Option<Timestamp>,
    pub last_time: Option<Timestamp>,
    pub articles: u32,
    pub independent_sources: u16,
}

impl Storylines {
    pub fn new(limits: Option<MemoryLimits>) -> Self {
        Self {
            limits,
            linker: StorylineLinker::with_limits(limits.unwrap_or_default()),
            remembered: SerialMap::default(),
            has_unreported_links: false,
        }
    }

    /// Keeps what the change feed will not have of a story that is about to freeze.
    pub fn remember(&mut self, ledger: &Ledger, id: StoryId) {
        let Some(story) = ledger.story(id).filter(|_| self.limits.is_some()) else { return };
        let title = &ledger.entry(story.title_article).record;
        let publishers = story.reports.iter().map(|&report| ledger.entry(report).record.publisher);
        let mut publishers = Vec::from_iter(publishers.map(|publisher| (publisher, NO_TIME)));
        rank::keep_latest_of_each_publisher(&mut publishers);
        self.remembered.get_or_insert(id, || Remembered {
            title_article: Some(title.article.clone()),
            wording: Some(ledger.title(id))
                .filter(|&it| it != title.article.title())
                .map(|it| Box::new(it.into())),
            gist: title.gist.terms,
            independent_sources: publishers.len().try_into().unwrap_or(u16::MAX),
            ..Remembered::default()
        });
    }

    pub fn memory_bytes(&self) -> usize {
        let text = |(_, it): (_, &Remembered)| {
            it.title_article.as_ref().map_or(0, StoryArticle::heap_bytes)
                + it.wording.as_deref().map_or(0, |it| size_of_val(it) + it.len())
        };
        self.linker.memory_bytes()
            + self.remembered.memory_bytes()
            + self.remembered.iter().map(text).sum::<usize>()
    }
}
