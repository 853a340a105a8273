//! What is remembered after a story has gone: its articles' ids, and the ids that resolve to it.

use std::collections::VecDeque;

use super::StoryId;
use super::ledger::Record;
use super::recognition::Outline;
use super::versions::Versions;
use crate::Timestamp;
use crate::incremental::store::Speller;
use crate::tables::SplitMap;

/// A month, and some days for a clock that lags a sparse feed.
const KEPT_SECONDS: i64 = 35 * 86_400;
/// Ids forgotten by age in one call, so that a leap of the clock causes no pause.
const STEPS: usize = 64;

/// A frozen article.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed)]
pub(crate) struct Trace {
    pub story: StoryId,
    pub digest: u64,
    pub outline: Outline,
    /// Live terms may still have its spellings.
    pub speller: Speller,
    /// Whether it was added again since it was queued. It then goes round the queue once more.
    pub is_renewed: bool,
}

impl Trace {
    pub fn of(story: StoryId, record: &Record) -> Self {
        let (outline, speller) = (Outline::of(record), Speller::of(record.document));
        Self { story, digest: record.digest, outline, speller, is_renewed: false }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kept {
    /// The hash of an article's id.
    Article(u64),
    Alias(StoryId),
    /// What follows was frozen at this time, or if it is `None`, before the clock started.
    Since(Option<Timestamp>),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct FrozenIds {
    articles: SplitMap<u64, Trace>,
    aliases: SplitMap<StoryId, StoryId>,
    /// Of live articles too.
    pub versions: Versions,
    /// Oldest first.
    pub queue: VecDeque<Kept>,
    /// When the front and the back of the queue were frozen.
    pub oldest: Option<Timestamp>,
    pub newest: Option<Timestamp>,
    /// The hashes of ids that are not forgotten by age. It is not saved.
    pub held: hashbrown::HashSet<u64>,
}

impl FrozenIds {
    pub fn article(&self, id_hash: u64) -> Option<Trace> {
        self.articles.get(id_hash).copied()
    }

    pub fn survivor(&self, story: StoryId) -> Option<StoryId> {
        self.aliases.get(story).copied()
    }

    pub fn keep_article(&mut self, id_hash: u64, trace: Trace) {
        self.articles.insert(id_hash, trace);
        self.queue.push_back(Kept::Article(id_hash));
    }

    /// Keeps a frozen article's id for longer, as a feed still lists it.
    pub fn renew(&mut self, id_hash: u64) {
        if let Some(trace) = self.article(id_hash) {
            self.articles.insert(id_hash, Trace { is_renewed: true, ..trace });
        }
    }

    /// Forgets a frozen article, and returns what was known of it. It may read the whole queue.
    pub fn forget(&mut self, id_hash: u64) -> Option<Trace> {
        let trace = self.articles.remove(id_hash)?;
        let is_it = |kept: &Kept| matches!(*kept, Kept::Article(other) if other == id_hash);
        self.queue.remove(self.queue.iter().rposition(is_it)?);
        Some(trace)
    }

    pub fn keep_alias(&mut self, alias: StoryId, survivor: StoryId) {
        self.aliases.insert(alias, survivor);
        self.queue.push_back(Kept::Alias(alias));
    }

    /// Call before keeping a story's ids.
    pub fn stamp(&mut self, now: Option<Timestamp>) {
        // To the hour, so that stamps take little room.
        let hour = |time: Option<Timestamp>| time.map(|time| time.unix_seconds() / 3_600);
        if hour(now) != hour(self.newest) {
            self.newest = now;
            self.queue.push_back(Kept::Since(now));
        }
    }

    /// Forgets what is too old, and the oldest beyond `capacity`. Unless `at_once`, it is paced.
    pub fn expire(&mut self, now: Option<Timestamp>, capacity: usize, at_once: bool) {
        // A stamp from a present that has been taken back must not hold up the queue.
        self.oldest = self.oldest.into_iter().chain(now).min();
        for step in 0.. {
            let age = now.zip(self.oldest).map_or(0, |(now, oldest)| {
                now.unix_seconds().saturating_sub(oldest.unix_seconds())
            });
            let is_old = age > KEPT_SECONDS && (at_once || step < STEPS);
            if !is_old && self.queue.len() <= capacity {
                return;
            }
            match self.queue.pop_front() {
                Some(Kept::Article(id_hash)) => {
                    let is_held = self.queue.len() < capacity && self.held.contains(&id_hash);
                    match self.articles.remove(id_hash) {
                        Some(trace) if trace.is_renewed || is_held => {
                            self.stamp(now);
                            self.keep_article(id_hash, Trace { is_renewed: is_held, ..trace });
                        }
                        _ => self.versions.forget(id_hash),
                    }
                }
                Some(Kept::Alias(alias)) => drop(self.aliases.remove(alias)),
                Some(Kept::Since(time)) => self.oldest = time.or(now),
                None => return self.oldest = now,
            }
        }
    }

    pub fn memory_bytes(&self) -> usize {
        self.articles.memory_bytes()
            + self.aliases.memory_bytes()
            + self.versions.memory_bytes()
            + self.held.allocation_size()
            + self.queue.capacity() * size_of::<Kept>()
    }
}
