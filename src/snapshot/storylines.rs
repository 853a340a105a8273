//! The stored storylines, and the way to them and back.
//!
//! Who is in which storyline, the links, the signatures and what is remembered of frozen stories
//! are durable. The summaries and the index of terms are derived.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::durable::Listing;
use super::{corrupt, require};
use crate::slab::BySlot;
use crate::storyline::index::{DEPTH, EARLY_BUCKETS};
use crate::storyline::memory::Closed;
use crate::storyline::sounds::Sounds;
use crate::storyline::store::{Line, Period, StorySlot};
use crate::storyline::summary::{self, Summary};
use crate::storyline::{Signature, StorylineId};
use crate::text::gist::Gist;
use crate::tracker::storylines::Remembered;
use crate::tracker::{SnapshotError, StoryArticle, StoryId, StoryTracker};
use crate::{Language, Timestamp};

/// Postcard stores no field names, so any change here or in its parts makes a new format.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Durable<'a> {
    /// Live and remembered, in order of id.
    #[serde(borrow)]
    pub stories: Vec<Story<'a>>,
    /// Each merged id with what it was merged into, oldest first.
    pub aliases: Vec<(u64, u64)>,
    /// Each remembered story with the hour in which it froze, oldest first. Some may be gone.
    pub closed: Vec<(u64, i32)>,
    pub first_hour: Option<i32>,
    pub has_unreported_links: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Story<'a> {
    pub id: u64,
    pub storyline: u64,
    pub follows: Option<u64>,
    pub time: Option<Timestamp>,
    /// Four little-endian bytes for each key, as postcard would write five.
    pub keys: [[u8; 4]; 16],
    pub weights: [i8; 16],
    pub sounds: Option<([u16; 6], Language)>,
    #[serde(borrow)]
    pub frozen: Option<Frozen<'a>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Frozen<'a> {
    #[serde(borrow)]
    pub title_article: Option<Listing<'a>>,
    /// The title, if it is not that article's headline.
    pub wording: Option<Box<str>>,
    pub times: [Option<Timestamp>; 2],
    pub articles: u32,
    pub independent_sources: u16,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Derived {
    /// One for each remembered story, in order of id.
    gists: Vec<[u16; 8]>,
    lines: Vec<DerivedLine>,
    buckets: usize,
    /// Each term with its holders, which are positions in [`Durable::stories`] plus 1, or 0.
    terms: Vec<(u32, [u32; DEPTH])>,
}

#[derive(Serialize, Deserialize)]
struct DerivedLine {
    /// Positions in [`Durable::stories`].
    members: Vec<u32>,
    period: Option<(Timestamp, Timestamp)>,
    keys: [u32; summary::TERMS],
    weights: [f32; summary::TERMS],
    names: u32,
    mass: f32,
}

pub(super) fn save(tracker: &StoryTracker) -> (Durable<'_>, Derived) {
    let (storylines, linker) = (&tracker.storylines, &tracker.storylines.linker);
    let (store, memory) = (&linker.store, &linker.memory);
    let mut positions = BySlot::<StorySlot, u32>::zeros(&store.stories);
    let (mut stories, mut gists) = (Vec::with_capacity(store.slots.len()), Vec::new());
    for (id, &slot) in store.slots.sorted() {
        positions[slot] = stories.len() as u32;
        let (story, kept) = (&store.stories[slot], storylines.remembered.get(StoryId::new(id)));
        gists.extend(kept.map(|kept| kept.gist));
        stories.push(Story {
            id,
            storyline: store.storyline(store.head(slot)).get(),
            follows: store.followed(slot).map(|earlier| store.stories[earlier].id),
            time: story.time,
            keys: story.signature.keys.map(u32::to_le_bytes),
            weights: story.signature.weights,
            sounds: story.signature.sounds.language.map(|it| (story.signature.sounds.hashes, it)),
            frozen: kept.map(|kept| Frozen {
                title_article: kept.title_article.as_ref().map(Listing::of),
                wording: kept.wording.as_deref().cloned(),
                times: [kept.first_time, kept.last_time],
                articles: kept.articles,
                independent_sources: kept.independent_sources,
            }),
        });
    }
    let mut lines = Vec::from_iter(store.lines());
    lines.sort_unstable_by_key(|line| line.id);
    let lines = lines.into_iter().map(|line| DerivedLine {
        members: line.members.iter().map(|&member| positions[member]).collect(),
        period: line.period.0,
        keys: line.summary.keys,
        weights: line.summary.weights,
        names: line.summary.names,
        mass: line.summary.mass,
    });
    let holder = |slot| if slot == StorySlot::NONE { 0 } else { positions[slot] + 1 };
    let terms = store.index.terms().map(|(key, holders)| (key, holders.map(holder))).collect();
    let durable = Durable {
        stories,
        aliases: store.aliases().map(|(alias, into)| (alias.get(), into.get())).collect(),
        closed: memory.queue.iter().map(|closed| (closed.story, closed.hour)).collect(),
        first_hour: memory.first_hour,
        has_unreported_links: storylines.has_unreported_links,
    };
    (durable, Derived { gists, lines: lines.collect(), buckets: store.index.bucket_count(), terms })
}

/// Gives storylines to a tracker whose live stories are restored. Live stories that have none
/// stored, as in format 1, are linked now, in the order in which they began.
pub(super) fn restore(
    tracker: &mut StoryTracker,
    durable: Durable<'_>,
    derived: Option<Derived>,
) -> Result<(), SnapshotError> {
    if tracker.storylines.limits.is_none() {
        return Ok(());
    }
    let slots = restore_stories(tracker, &durable, derived.as_ref())?;
    let is_live = |&(story, _): &(u64, _)| tracker.ledger.story(StoryId::new(story)).is_some();
    require(!durable.closed.iter().any(is_live), "a live story is closed")?;
    let storylines = &mut tracker.storylines;
    let (store, memory) = (&mut storylines.linker.store, &mut storylines.linker.memory);
    (memory.count, memory.first_hour) = (storylines.remembered.len(), durable.first_hour);
    memory.queue = durable.closed.iter().map(|&(story, hour)| Closed { story, hour }).collect();
    for &(alias, into) in &durable.aliases {
        store.keep_alias(StorylineId::new(alias), StorylineId::new(into));
    }
    storylines.has_unreported_links = durable.has_unreported_links;
    match derived {
        Some(derived) => derived.restore(tracker, &durable, &slots)?,
        None => rebuild(tracker, &durable, &slots),
    }

    for id in tracker.ledger.story_ids() {
        if tracker.storylines.linker.storyline_of(id.get()).is_none() {
            let (signature, time) = tracker.sign_again(id);
            let events = tracker.storylines.linker.add(id.get(), &signature, time);
            let events = events.or(Err(corrupt("a live story has no storyline")))?;
            tracker.storylines.has_unreported_links |= !events.is_empty();
        }
    }
    Ok(())
}

/// Adds each story, alone in its storyline, and returns their slots.
fn restore_stories(
    tracker: &mut StoryTracker,
    durable: &Durable<'_>,
    derived: Option<&Derived>,
) -> Result<Vec<StorySlot>, SnapshotError> {
    let mut gists = derived.into_iter().flat_map(|derived| &derived.gists);
    let (mut slots, mut buffer) = (Vec::with_capacity(durable.stories.len()), String::new());
    for story in &durable.stories {
        let (id, linker) = (StoryId::new(story.id), &mut tracker.storylines.linker);
        let is_next = linker.last_story.replace(story.id) < Some(story.id)
            && story.id < tracker.clusterer.state.store.next_cluster;
        require(is_next, "its storylines are out of order")?;
        let is_live = tracker.ledger.story(id).is_some();
        require(is_live != story.frozen.is_some(), "a story is neither live nor remembered")?;
        if let Some(frozen) = &story.frozen {
            let mut kept = frozen.remembered(&mut buffer);
            kept.gist = match gists.next() {
                Some(&gist) => gist,
                None => gist_of_title(tracker, kept.title_article.as_ref()).terms,
            };
            tracker.storylines.remembered.get_or_insert(id, || kept);
        }
        let keys = story.keys.map(u32::from_le_bytes);
        let sounds = story.sounds.map(|(hashes, it)| Sounds { hashes, language: Some(it) });
        let mut signature =
            Signature { keys, weights: story.weights, sounds: sounds.unwrap_or_default() };
        if derived.is_none() {
            // Most stems survive a new analyser. The title supplies the main ones that did not.
            signature = signature.blend(&tracker.sign_again(id).0);
        }
        let store = &mut tracker.storylines.linker.store;
        let slot = store.insert(story.id, signature, story.time);
        let restored = &mut store.stories[slot];
        (restored.follows, restored.is_closed) = (story.follows.unwrap_or(story.id), !is_live);
        slots.push(slot);
    }
    Ok(slots)
}

impl Derived {
    fn restore(
        self,
        tracker: &mut StoryTracker,
        durable: &Durable<'_>,
        slots: &[StorySlot],
    ) -> Result<(), SnapshotError> {
        let store = &mut tracker.storylines.linker.store;
        let mut unlisted = Vec::from_iter(slots.iter().copied().map(Some));
        for DerivedLine { members, period, keys, weights, names, mass } in self.lines {
            let first = members.first().and_then(|&first| durable.stories.get(first as usize));
            let members = members.iter().map(|&at| unlisted.get_mut(at as usize)?.take());
            let (first, members) = first
                .zip(members.collect::<Option<Vec<_>>>())
                .ok_or(corrupt("a storyline's stories are wrong"))?;
            let mut summary = Summary { keys, weights, names, mass, length: 0.0 };
            summary.measure();
            let (id, head) = (StorylineId::new(first.storyline), members[members.len() - 1]);
            store.put_line(head, Box::new(Line { id, members, period: Period(period), summary }));
        }
        // A corrupt count could ask for a huge allocation, so it is capped by the ids ever used.
        let ids = tracker.clusterer.state.store.next_cluster.saturating_sub(tracker.first_story_id);
        let buckets = u64::from(!slots.is_empty())..=ids.saturating_add(EARLY_BUCKETS as u64);
        require(buckets.contains(&(self.buckets as u64)), "its index of storylines is wrong")?;
        store.index.grow_to(self.buckets);
        for (key, holders) in self.terms {
            let slot = |at: u32| slots.get((at as usize).checked_sub(1)?);
            for &holder in holders.into_iter().rev().filter_map(slot) {
                // A story is taken off the lists of its own terms only, and off each list once.
                let has_term = store.stories[holder].signature.index_keys().any(|it| it == key);
                if has_term && !store.index.holders(key).contains(&holder) {
                    store.index.add(key, holder);
                }
            }
        }
        Ok(())
    }
}

/// Makes the summaries and the index again, as if the stories had come in order of id.
fn rebuild(tracker: &mut StoryTracker, durable: &Durable<'_>, slots: &[StorySlot]) {
    let store = &mut tracker.storylines.linker.store;
    store.index.make_room(slots.len());
    let mut groups = BTreeMap::<u64, Vec<StorySlot>>::new();
    for (story, &slot) in durable.stories.iter().zip(slots) {
        store.add_to_index(slot);
        groups.entry(story.storyline).or_default().push(slot);
    }
    for (id, members) in groups {
        let (first, head) = (&store.stories[members[0]], members[members.len() - 1]);
        if members.len() > 1 || first.id != id {
            let (id, period) = (StorylineId::new(id), Period::at(first.time));
            let summary = Summary::of(&first.signature.weighted());
            store.put_line(head, Box::new(Line { id, members: members.clone(), period, summary }));
            for &member in &members[1..] {
                let story = &store.stories[member];
                store.summarise(head, &story.signature.weighted(), Period::at(story.time));
            }
        }
    }
}

fn gist_of_title(tracker: &mut StoryTracker, article: Option<&StoryArticle>) -> Gist {
    let analyzer = &mut tracker.preparer.analyzer;
    let analyze = |it: &StoryArticle| analyzer.analyze(it.title(), "", Some(it.language())).ok();
    article.and_then(analyze).as_ref().map(Gist::of).unwrap_or_default()
}

impl Frozen<'_> {
    /// Without its gist. `buffer` is scratch space.
    fn remembered(&self, buffer: &mut String) -> Remembered {
        Remembered {
            title_article: self.title_article.as_ref().map(|article| article.pack(buffer)),
            wording: self.wording.clone().map(Box::new),
            gist: Default::default(),
            first_time: self.times[0],
            last_time: self.times[1],
            articles: self.articles,
            independent_sources: self.independent_sources,
        }
    }
}
