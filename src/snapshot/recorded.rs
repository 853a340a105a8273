//! Restores a snapshot's articles into the stories that the caller has on record.

use std::collections::{BTreeMap, HashMap};

use super::durable::{self, FrozenId};
use super::{Contents, SavedStory, derived, restore, storylines};
use crate::storyline::StorylineId;
use crate::storyline::memory::Closed;
use crate::tracker::ledger::id_hash;
use crate::tracker::{SnapshotError, StoryId, StoryTracker, StoryTrackerBuilder};

/// A story as a database has it from the change feed, for
/// [`restore_as_recorded`](StoryTrackerBuilder::restore_as_recorded).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordedStory {
    /// Its id.
    pub id: StoryId,
    /// Its title.
    pub title: String,
    /// Whether it is over.
    pub is_frozen: bool,
    /// The ids that were merged into it.
    pub aliases: Vec<StoryId>,
    /// The id of each article, and of the article that it is a copy of.
    pub articles: Vec<(String, Option<String>)>,
    /// Its storyline. `None` if it has expired, or if your record has no storylines.
    pub storyline: Option<StorylineId>,
    /// The story that it follows.
    pub follows: Option<StoryId>,
}

/// A live article of the snapshot, with the story that it has there.
type Loose<'a> = (StoryId, durable::Article<'a>, derived::Article);

impl StoryTrackerBuilder {
    /// Like [`restore`](Self::restore), but the stories, their ids and the change number are those
    /// of your own record. A live article of the snapshot that the record lacks is dropped.
    ///
    /// Use it when you have replayed a log of calls under another [model](StoryTracker::model_id),
    /// which groups the articles in other ways than your database has them. Replay with
    /// [`FreezeLimits::never`](crate::incremental::FreezeLimits::never), so that all stay live.
    ///
    /// # Errors
    /// As for [`restore`](Self::restore), and if an alias is the id of a live story.
    pub fn restore_as_recorded(
        self,
        snapshot: &[u8],
        stories: impl IntoIterator<Item = RecordedStory>,
        last_change_number: u64,
    ) -> Result<StoryTracker, SnapshotError> {
        let Contents { mut head, mut derived, stories: saved } = Contents::read(snapshot)?;
        let (mut loose, mut former) = (HashMap::new(), BTreeMap::new());
        let mut pinned_articles = BTreeMap::new();
        for story in saved {
            let (mut story, derived) = story?;
            let pinned = story.articles.get(story.title_article).filter(|_| story.is_title_pinned);
            pinned_articles.extend(pinned.map(|article| (story.id, article.listing.id)));
            let derived =
                derived.articles.into_iter().chain(std::iter::repeat_with(Default::default));
            loose.extend(
                story
                    .articles
                    .drain(..)
                    .zip(derived)
                    .map(|(it, more)| (it.listing.id, (story.id, it, more))),
            );
            former.insert(story.id, story);
        }
        // An id can be in a story that froze long ago, and in a later one.
        let records =
            BTreeMap::from_iter(stories.into_iter().map(|it| ((!it.is_frozen, it.id), it)));
        let (mut live, mut heirs) = (Vec::<SavedStory<'_>>::new(), BTreeMap::new());
        let has_storylines = records.values().any(|record| record.storyline.is_some());
        let known = std::mem::take(&mut head.storylines.stories).into_iter();
        let mut known = BTreeMap::from_iter(known.map(|story| (story.id, story)));
        for record in records.into_values().rev() {
            let articles = take_articles(&record, &mut loose);
            if has_storylines {
                head.storylines.stories.extend(linked(
                    &record,
                    &articles,
                    &mut known,
                    &mut head.storylines.closed,
                    head.now,
                ));
            }
            let story = record.id;
            if !record.is_frozen {
                heirs.extend(articles.iter().map(|it| (it.0, story)));
                live.extend(assemble(record, articles, &former, &pinned_articles));
            } else if !articles.is_empty() {
                head.frozen_ids.extend(
                    articles
                        .iter()
                        .map(|(_, it, _)| FrozenId::bare(id_hash(it.listing.id), story, it.digest)),
                );
                head.frozen_ids
                    .extend(record.aliases.iter().map(|&alias| FrozenId::Alias { alias, story }));
            }
        }
        for (story, _) in &mut live {
            story.apart =
                story.apart.iter().filter_map(|other| heirs.get(other).copied()).collect();
        }
        head.storylines.stories.sort_by_key(|story| story.id);
        // The replay merged storylines in its own way, and the record has its own redirects.
        head.storylines.aliases.clear();
        let is_live = |id| live.binary_search_by(|it| u64::cmp(&id, &it.0.id.get())).is_ok();
        head.storylines.closed.retain(|&(story, _)| !is_live(story));
        // The record may have used and deleted any id, but each took a change to create.
        head.next_story = head.next_story.max(head.first_story.saturating_add(last_change_number));
        (head.last_change, derived.exact) = (last_change_number, None);
        let stories = Box::new(live.into_iter().rev().map(Ok));
        restore::restore(self.build()?, Contents { head, derived, stories })
    }
}

/// A record's place in the storylines. `known` has the snapshot's, of which only those of frozen
/// stories are sure to be of the same story. The others get their signatures from their titles.
fn linked<'a>(
    record: &RecordedStory,
    articles: &[Loose<'a>],
    known: &mut BTreeMap<u64, storylines::Story<'a>>,
    closed: &mut Vec<(u64, i32)>,
    now: Option<crate::Timestamp>,
) -> Option<storylines::Story<'a>> {
    let id = record.id.get();
    let storyline = record.storyline.map(StorylineId::get).or((!record.is_frozen).then_some(id))?;
    let follows = record.follows.map(StoryId::get);
    if let Some(known) = known.remove(&id).filter(|it| it.frozen.is_some() && record.is_frozen) {
        return Some(storylines::Story { storyline, follows, ..known });
    }
    let articles = Some(articles).filter(|all| !all.is_empty())?.iter().map(|(_, it, _)| it);
    let dates =
        || articles.clone().filter_map(|it| it.listing.published).filter(|&it| Some(it) <= now);
    let frozen = record.is_frozen.then(|| {
        closed.push((id, Closed::at(id, now).hour));
        let has_title = |it: &&durable::Article<'_>| it.listing.title.contains(&record.title);
        let title_article = articles.clone().find(has_title).or(articles.clone().next());
        let mut sources =
            Vec::from_iter(articles.clone().filter(|it| !it.is_copy).map(|it| it.listing.source));
        sources.sort_unstable();
        sources.dedup_by(|a, b| a.is_some() && a == b);
        storylines::Frozen {
            title_article: title_article
                .filter(|_| !record.title.is_empty())
                .map(|it| it.listing.clone()),
            wording: Some(record.title.as_str().into()),
            times: [dates().min(), dates().max()],
            articles: articles.len() as u32,
            independent_sources: sources.len().try_into().unwrap_or(u16::MAX),
        }
    });
    let time = dates().min().or(now);
    Some(storylines::Story { id, storyline, follows, time, frozen, ..Default::default() })
}

/// A record's articles, each report followed by its copies.
fn take_articles<'a>(
    record: &RecordedStory,
    loose: &mut HashMap<&'a str, Loose<'a>>,
) -> Vec<Loose<'a>> {
    let mut found = Vec::from_iter(record.articles.iter().filter_map(|(id, original)| {
        Some((original.as_ref().unwrap_or(id), loose.remove(&**id)?))
    }));
    found.sort_by_key(|(report, (_, it, _))| {
        (*report, **report != it.listing.id, it.first_published, it.order)
    });
    for group in found.chunk_by_mut(|a, b| a.0 == b.0) {
        group.iter_mut().enumerate().for_each(|(at, (_, (_, it, _)))| it.is_copy = at > 0);
    }
    found.into_iter().map(|(_, article)| article).collect()
}

/// The story of a record. It inherits from each `former` story that it has an article of.
fn assemble<'a>(
    record: RecordedStory,
    articles: Vec<Loose<'a>>,
    former: &BTreeMap<StoryId, durable::Story<'a>>,
    pinned_articles: &BTreeMap<StoryId, &str>,
) -> Option<SavedStory<'a>> {
    let sources =
        BTreeMap::from_iter(articles.iter().map(|it| (it.0, &former[&it.0]))).into_values();
    let sources = Vec::from_iter(sources);
    let (articles, derived): (Vec<_>, _) = articles.into_iter().map(|it| (it.1, it.2)).unzip();
    let position =
        |id: &str| articles.iter().position(|it: &durable::Article<'_>| it.listing.id == id);
    let is_recorded = |&(at, wording): &(usize, &Option<Box<str>>)| match wording {
        Some(wording) => **wording == record.title,
        None => articles[at].listing.title.contains(&record.title),
    };
    let pinned = sources.iter().filter(|story| story.is_title_pinned);
    let mut pins =
        pinned.filter_map(|it| Some((position(pinned_articles.get(&it.id)?)?, &it.title)));
    let pin = pins.find(is_recorded);
    // A title is its article's, less any prefix and suffix.
    let has_title =
        |it: &durable::Article<'_>| !it.is_copy && it.listing.title.contains(&record.title);
    let (title_article, title) = match pin {
        Some((article, wording)) => (article, wording.clone()),
        None => (articles.iter().position(has_title).unwrap_or(0), Some(record.title.into())),
    };
    let story = durable::Story {
        id: record.id,
        title_article,
        title,
        is_title_pinned: pin.is_some(),
        aliases: record.aliases,
        apart: sources.iter().flat_map(|story| story.apart.clone()).collect(),
        edited: sources.iter().any(|story| story.edited),
        activity: [
            sources.iter().map(|story| story.activity[0]).min()?,
            sources.iter().map(|story| story.activity[1]).max()?,
        ],
        articles,
    };
    Some((story, derived::Story { articles: derived, ..Default::default() }))
}
