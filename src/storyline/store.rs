//! Which story is in which storyline. It keeps that consistent, and decides nothing.
//!
//! Most stories are alone in their storyline, and then it takes no memory of its own. So a
//! storyline is found through one of its stories, its *head*, which holds the [`Line`] if it has one.

use std::collections::VecDeque;

use super::StorylineId;
use super::index::TermIndex;
use super::signature::{Signature, Weighted};
use super::summary::Summary;
use crate::Timestamp;
use crate::slab::{Slab, Slot, slot};
use crate::tables::{SerialMap, SplitMap};

slot!(StorySlot);

impl StorySlot {
    pub const NONE: Self = Self(u32::MAX);
}

/// Merged ids are kept up to half the number of stories, and this many more.
const SPARE_ALIASES: usize = 4_096;

#[derive(Clone, Debug, Default)]
pub(crate) struct Story {
    pub id: u64,
    pub signature: Signature,
    pub time: Option<Timestamp>,
    /// The story that it follows, which may be gone. Its own id if there is none.
    pub follows: u64,
    pub is_closed: bool,
    /// Its place in its line's members.
    pub position: u32,
    pub line: Option<Box<Line>>,
}

impl Story {
    /// Stories are ordered by this, so that links cannot form a circle.
    pub fn order(&self) -> (Option<Timestamp>, u64) {
        (self.time, self.id)
    }
}

/// A storyline that has, or once had, several stories.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub id: StorylineId,
    /// In no order.
    pub members: Vec<StorySlot>,
    pub period: Period,
    pub summary: Summary,
}

/// The first and the last time of a storyline, if it has any.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Period(pub Option<(Timestamp, Timestamp)>);

impl Period {
    pub(crate) fn at(time: Option<Timestamp>) -> Self {
        Self(time.zip(time))
    }

    /// The days between two periods. It is 0 if they overlap, or if either has no time.
    pub(crate) fn days_from(self, other: Self) -> f32 {
        let Some((ours, theirs)) = self.0.zip(other.0) else { return 0.0 };
        let (start, end) = (ours.0.max(theirs.0), ours.1.min(theirs.1));
        if start > end { start.days_apart(end) } else { 0.0 }
    }

    /// The days by which this period ends after another, which is negative if it ends before.
    pub(crate) fn ends_after(self, other: Self) -> f32 {
        let Some(((_, ours), (_, theirs))) = self.0.zip(other.0) else { return 0.0 };
        ours.days_apart(theirs) * if ours < theirs { -1.0 } else { 1.0 }
    }

    pub(crate) fn extend(&mut self, other: Self) {
        let both = self.0.zip(other.0).map(|(a, b)| (a.0.min(b.0), a.1.max(b.1)));
        self.0 = both.or(self.0).or(other.0);
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Store {
    pub stories: Slab<StorySlot, Story>,
    pub slots: SerialMap<u64, StorySlot>,
    pub index: TermIndex,
    /// The head of each story's storyline. It is apart from the stories so that it stays in the cache.
    heads: Vec<StorySlot>,
    /// The head of each [`Line`].
    lines: SplitMap<StorylineId, StorySlot>,
    /// What each merged id was merged into, and those ids, oldest first.
    survivors: SplitMap<StorylineId, StorylineId>,
    aliases: VecDeque<StorylineId>,
}

impl Store {
    #[inline]
    pub fn head(&self, story: StorySlot) -> StorySlot {
        self.heads[story.index()]
    }

    #[inline]
    pub fn line(&self, head: StorySlot) -> Option<&Line> {
        self.stories[head].line.as_deref()
    }

    pub fn storyline(&self, head: StorySlot) -> StorylineId {
        self.line(head).map_or(StorylineId::new(self.stories[head].id), |line| line.id)
    }

    pub fn members<'a>(&'a self, head: &'a StorySlot) -> &'a [StorySlot] {
        self.line(*head).map_or(std::slice::from_ref(head), |line| &line.members)
    }

    pub fn period(&self, head: StorySlot) -> Period {
        self.line(head).map_or(Period::at(self.stories[head].time), |line| line.period)
    }

    /// In no order.
    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter_map(|(_, &head)| self.line(head))
    }

    /// The head of the storyline that has an id, or that it was merged into.
    pub fn find(&self, id: StorylineId) -> Option<StorySlot> {
        let id = self.resolve(id);
        let of_story = || Some(self.head(*self.slots.get(id.get())?));
        self.lines.get(id).copied().or_else(of_story)
    }

    pub fn resolve(&self, mut id: StorylineId) -> StorylineId {
        while let Some(&survivor) = self.survivors.get(id) {
            id = survivor;
        }
        id
    }

    /// The story that one follows, unless that is gone.
    pub fn followed(&self, story: StorySlot) -> Option<StorySlot> {
        let Story { id, follows, .. } = self.stories[story];
        self.slots.get(follows).copied().filter(|_| follows != id)
    }

    /// Adds a story, alone in its storyline. Its terms are not indexed yet.
    #[inline]
    pub fn insert(&mut self, id: u64, signature: Signature, time: Option<Timestamp>) -> StorySlot {
        let story = Story { id, signature, time, follows: id, ..Story::default() };
        let slot = self.stories.insert(story);
        self.slots.get_or_insert(id, || slot);
        match self.heads.get_mut(slot.index()) {
            Some(head) => *head = slot,
            None => self.heads.push(slot),
        }
        slot
    }

    /// Gives a story another signature, whose terms are not indexed yet.
    pub fn set_signature(&mut self, story: StorySlot, signature: Signature) {
        self.unindex(story);
        self.stories[story].signature = signature;
    }

    fn unindex(&mut self, story: StorySlot) {
        self.index.prefetch(self.stories[story].signature.index_keys());
        self.stories[story].signature.index_keys().for_each(|key| self.index.remove(key, story));
    }

    pub fn add_to_index(&mut self, story: StorySlot) {
        self.stories[story].signature.index_keys().for_each(|key| _ = self.index.add(key, story));
    }

    /// Puts a story that has no [`Line`] into another storyline.
    #[inline]
    pub fn join(&mut self, story: StorySlot, head: StorySlot, signature: &Weighted) {
        let period = Period::at(self.stories[story].time);
        self.summarise(head, signature, period);
        self.list(story, head);
    }

    /// Adds a signature to a storyline's summary.
    pub fn summarise(&mut self, head: StorySlot, signature: &Weighted, period: Period) {
        let line = self.line_mut(head);
        line.summary.add(signature, period.ends_after(line.period).max(0.0));
        line.period.extend(period);
    }

    /// Takes a story's signature out of its storyline's summary.
    pub fn unsummarise(&mut self, story: StorySlot) {
        let (head, signature) = (self.head(story), self.stories[story].signature.weighted());
        if let Some(line) = &mut self.stories[head].line {
            line.summary.subtract(&signature);
        }
    }

    /// Moves every story of one storyline to another, to which its id then resolves.
    pub fn merge(&mut self, from: StorySlot, into: StorySlot) {
        self.add_alias(self.storyline(from), self.storyline(into));
        let Some(absorbed) = self.stories[from].line.take() else {
            return self.join(from, into, &self.stories[from].signature.weighted());
        };
        let Line { id, members, period, summary } = *absorbed;
        self.lines.remove(id);
        let line = self.line_mut(into);
        line.summary.absorb(summary, line.period.ends_after(period));
        line.period.extend(period);
        members.into_iter().for_each(|member| self.list(member, into));
    }

    pub fn remove(&mut self, story: StorySlot) {
        self.unindex(story);
        let (head, position) = (self.head(story), self.stories[story].position);
        if let Some(mut line) = self.stories[head].line.take() {
            line.members.swap_remove(position as usize);
            if let Some(&moved) = line.members.get(position as usize) {
                self.stories[moved].position = position;
            }
            if line.members.capacity() > 4 * line.members.len() {
                line.members.shrink_to_fit();
            }
            // The newest story will be kept longest, so the head seldom has to change again.
            let newest = || line.members.iter().copied().max_by_key(|&it| self.stories[it].id);
            match if head == story { newest() } else { Some(head) } {
                Some(same) if same == head => self.stories[head].line = Some(line),
                Some(new) => self.put_line(new, line),
                None => drop(self.lines.remove(line.id)),
            }
        }
        self.slots.remove(self.stories.remove(story).id);
    }

    /// Makes one of a line's members its head.
    pub fn put_line(&mut self, head: StorySlot, line: Box<Line>) {
        for (position, &member) in (0..).zip(&line.members) {
            self.heads[member.index()] = head;
            self.stories[member].position = position;
        }
        self.lines.insert(line.id, head);
        self.stories[head].line = Some(line);
    }

    pub fn add_alias(&mut self, alias: StorylineId, survivor: StorylineId) {
        self.keep_alias(alias, survivor);
        // Two may go for one that comes, so that the list shrinks after the stories have.
        for _ in 0..2 {
            if self.aliases.len() > self.slots.len() / 2 + SPARE_ALIASES {
                self.aliases.pop_front().and_then(|oldest| self.survivors.remove(oldest));
            }
        }
    }

    /// As [`add_alias`](Self::add_alias), but it drops no old one.
    pub fn keep_alias(&mut self, alias: StorylineId, survivor: StorylineId) {
        // Only a corrupt snapshot can give a circle, in which `resolve` would never end.
        if self.resolve(survivor) != alias && self.survivors.get(alias).is_none() {
            self.survivors.insert(alias, survivor);
            self.aliases.push_back(alias);
        }
    }

    /// Each merged id with what it was merged into, oldest first.
    pub fn aliases(&self) -> impl Iterator<Item = (StorylineId, StorylineId)> {
        self.aliases.iter().filter_map(|&alias| Some((alias, *self.survivors.get(alias)?)))
    }

    pub fn memory_bytes(&self) -> usize {
        let line =
            |line: &Line| size_of::<Line>() + line.members.capacity() * size_of::<StorySlot>();
        self.stories.memory_bytes(|story| story.line.as_deref().map_or(0, line))
            + self.slots.memory_bytes()
            + self.index.memory_bytes()
            + size_of_val(&*self.heads)
            + self.lines.memory_bytes()
            + self.survivors.memory_bytes()
            + self.aliases.capacity() * size_of::<StorylineId>()
    }

    /// A storyline's line, which is made if its one story had none.
    #[inline]
    fn line_mut(&mut self, head: StorySlot) -> &mut Line {
        let Story { id, signature, time, line, position, .. } = &mut self.stories[head];
        line.get_or_insert_with(|| {
            let (id, summary) = (StorylineId::new(*id), Summary::of(&signature.weighted()));
            self.lines.insert(id, head);
            *position = 0;
            let mut members = Vec::with_capacity(4);
            members.push(head);
            Box::new(Line { id, members, period: Period::at(*time), summary })
        })
    }

    fn list(&mut self, story: StorySlot, head: StorySlot) {
        let members = &mut self.line_mut(head).members;
        members.push(story);
        self.stories[story].position = members.len() as u32 - 1;
        self.heads[story.index()] = head;
    }
}

impl crate::tables::Serial for u64 {
    fn number(self) -> u64 {
        self
    }

    fn numbered(number: u64) -> Self {
        number
    }
}
