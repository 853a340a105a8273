//! The way of a signature: which storyline it joins, what it follows, and what then merges.

use super::candidates::{Ballot, Tally};
use super::memory::Memory;
use super::model::{self, JoinEvidence};
use super::overlap::Overlap;
use super::signature::Weighted;
use super::store::{Period, Store, StorySlot};
use super::summary::Summary;
use super::{Event, LinkError, MemoryLimits, Signature, StorylineId};
use crate::Timestamp;

/// Puts each story in a storyline at once, and remembers closed stories for a limited time. See the
/// [module](super) for an example.
///
/// Stories are named by the caller's numbers. Each call that changes something returns its
/// [`Event`]s. The same calls always give the same events.
#[derive(Clone, Debug, Default)]
pub struct StorylineLinker {
    pub(crate) store: Store,
    pub(crate) memory: Memory,
    pub(crate) last_story: Option<u64>,
    pub(crate) events: Vec<Event>,
    ballot: Ballot,
}

/// A storyline that a signature was compared with.
#[derive(Clone, Copy)]
struct Candidate {
    head: StorySlot,
    score: f32,
    closest: [Option<Tally>; 2],
}

impl StorylineLinker {
    /// A linker with the default [`MemoryLimits`].
    pub fn new() -> Self {
        Self::default()
    }

    /// A linker that remembers closed stories within these limits.
    pub fn with_limits(limits: MemoryLimits) -> Self {
        Self { memory: Memory::new(limits), ..Self::default() }
    }

    /// Places a new story, which is kept at least until it is [closed](Self::close).
    ///
    /// # Errors
    /// If its number is not higher than all before it.
    pub fn add(
        &mut self,
        story: u64,
        signature: &Signature,
        time: Option<Timestamp>,
    ) -> Result<&[Event], LinkError> {
        if let Some(last) = self.last_story.filter(|&last| last >= story) {
            return Err(LinkError::OutOfOrder { story, last });
        }
        self.events.clear();
        self.last_story = Some(story);
        let slot = self.store.insert(story, *signature, time);
        self.store.index.make_room(self.store.slots.len());
        self.place(slot, Period::at(time), true);
        Ok(&self.events)
    }

    /// Blends a further report into a story's signature. A story that is alone may then join a
    /// storyline, and one that is not may show that two storylines are one. No story ever leaves
    /// its storyline.
    ///
    /// # Errors
    /// If the story is not known.
    pub fn reinforce(
        &mut self,
        story: u64,
        report: &Signature,
        time: Option<Timestamp>,
    ) -> Result<&[Event], LinkError> {
        let slot = self.begin(story)?;
        self.store.set_signature(slot, self.store.stories[slot].signature.blend(report));
        self.place(slot, Period::at(time), false);
        Ok(&self.events)
    }

    /// The storyline that a story is in.
    pub fn storyline_of(&self, story: u64) -> Option<StorylineId> {
        Some(self.store.storyline(self.store.head(*self.store.slots.get(story)?)))
    }

    /// The earlier story of its storyline that a story follows, if there is a good one.
    pub fn follows(&self, story: u64) -> Option<u64> {
        Some(self.store.stories[self.store.followed(*self.store.slots.get(story)?)?].id)
    }

    /// A story's signature, with its later reports blended in.
    pub fn signature(&self, story: u64) -> Option<&Signature> {
        Some(&self.store.stories[*self.store.slots.get(story)?].signature)
    }

    /// The storyline that an id was merged into, or else the id itself.
    pub fn resolve(&self, storyline: StorylineId) -> StorylineId {
        let id = self.store.resolve(storyline);
        self.store.find(id).map_or(id, |head| self.store.storyline(head))
    }

    /// A storyline's stories in time order, by its id or by one that was merged into it.
    pub fn stories(&self, storyline: StorylineId) -> Vec<u64> {
        let Some(head) = self.store.find(storyline) else { return Vec::new() };
        let members = self.store.members(&head).iter();
        let mut order = Vec::from_iter(members.map(|&member| self.store.stories[member].order()));
        order.sort_unstable();
        order.into_iter().map(|(_, story)| story).collect()
    }

    /// Each storyline of two stories or more with its number of stories, largest first.
    pub fn storylines(&self) -> Vec<(StorylineId, usize)> {
        let sizes = self.store.lines().map(|line| (line.id, line.members.len()));
        let mut sizes = Vec::from_iter(sizes.filter(|&(_, size)| size > 1));
        sizes.sort_unstable_by_key(|&(id, size)| std::cmp::Reverse((size, id)));
        sizes
    }

    /// How many stories are known, closed or not.
    pub fn story_count(&self) -> usize {
        self.store.slots.len()
    }

    /// The bytes that the linker holds, leaving out scratch space and the allocator's overhead.
    pub fn memory_bytes(&self) -> usize {
        self.store.memory_bytes() + self.memory.memory_bytes()
    }

    /// Starts a call about a known story.
    pub(crate) fn begin(&mut self, story: u64) -> Result<StorySlot, LinkError> {
        self.events.clear();
        self.store.slots.get(story).copied().ok_or(LinkError::UnknownStory { story })
    }

    /// Compares a story whose terms are not indexed with the storylines, and indexes them.
    pub(crate) fn place(&mut self, story: StorySlot, period: Period, is_new: bool) {
        self.place_by_terms(story, period, is_new);
        if let Some(other) = self.counterpart(story) {
            self.merge_smaller(self.store.head(story), self.store.head(other));
        }
        for key in self.store.stories[story].signature.sounds.keys() {
            self.store.index.add(key, story);
        }
    }

    fn place_by_terms(&mut self, story: StorySlot, period: Period, is_new: bool) {
        let signature = self.store.stories[story].signature.weighted();
        let mut candidates = self
            .ballot
            .vote(&mut self.store, story, &signature)
            .map(|tally| tally.map(|tally| self.judge(&signature, period, tally)));
        if let [Some(first), Some(second)] = candidates
            && second.score > first.score
        {
            candidates.reverse();
        }

        let mut head = self.store.head(story);
        if self.store.line(head).is_some() {
            self.store.summarise(head, &signature, period);
        } else if let Some(best) = candidates[0].filter(|best| best.score > 0.0) {
            head = best.head;
            if is_new {
                self.store.join(story, head, &signature);
            } else {
                self.merge_storylines(story, head);
            }
        } else {
            return;
        }

        let candidates = candidates.into_iter().flatten();
        let own = candidates.clone().find(|candidate| candidate.head == head);
        let follows = own
            .filter(|_| is_new || self.store.followed(story).is_none())
            .and_then(|own| self.best_to_follow(story, &signature, own.closest));
        if is_new || follows.is_some() {
            self.link(story, follows);
        }
        if let Some(other) =
            candidates.into_iter().find(|it| it.head != head && it.score > model::NEAR_MISS)
        {
            self.merge_if_alike(head, other.head);
        }
    }

    #[inline]
    fn judge(&mut self, signature: &Weighted, period: Period, (head, votes): Tally) -> Candidate {
        let (overlap, closest) = match self.store.line(head) {
            Some(line) => (line.summary.overlap(signature), self.ballot.closest(head)),
            None => (self.overlap(signature, head), [Some((head, votes)), None]),
        };
        let evidence = JoinEvidence {
            overlap,
            name_share: signature.name_share(),
            further_votes: votes - closest[0].map_or(0.0, |(_, votes)| votes),
            days: period.days_from(self.store.period(head)),
        };
        Candidate { head, score: evidence.score(), closest }
    }

    #[inline]
    fn overlap(&self, signature: &Weighted, story: StorySlot) -> Overlap {
        let theirs = self.store.stories[story].signature.weighted();
        Overlap::of(signature.terms(), &theirs.keys, &theirs.weights)
    }

    fn best_to_follow(
        &self,
        story: StorySlot,
        signature: &Weighted,
        closest: [Option<Tally>; 2],
    ) -> Option<StorySlot> {
        let order = |story| self.store.stories[story].order();
        let earlier = closest.into_iter().flatten().filter(|&(it, _)| order(it) < order(story));
        let scores = earlier.map(|(it, _)| (it, model::follows_score(self.overlap(signature, it))));
        scores.filter(|&(_, score)| score > 0.0).max_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
    }

    /// Sets what a story follows, and reports where it is.
    pub(crate) fn link(&mut self, slot: StorySlot, follows: Option<StorySlot>) {
        let story = self.store.stories[slot].id;
        let follows = follows.map(|earlier| self.store.stories[earlier].id);
        self.store.stories[slot].follows = follows.unwrap_or(story);
        let storyline = self.store.storyline(self.store.head(slot));
        self.events.push(Event::Linked { story, storyline, follows });
    }

    pub(crate) fn merge_if_alike(&mut self, a: StorySlot, b: StorySlot) {
        let store = &self.store;
        let mut lone = [None, None];
        let [a_lone, b_lone] = &mut lone;
        let [ours, theirs] =
            [(a, a_lone), (b, b_lone)].map(|(head, lone)| match store.line(head) {
                Some(line) => &line.summary,
                None => &*lone.insert(Summary::of(&store.stories[head].signature.weighted())),
            });
        let cohesions = [ours.cohesion(), theirs.cohesion()];
        let days = store.period(a).days_from(store.period(b));
        if model::should_merge(
            ours.overlap_with(theirs),
            cohesions,
            ours.names != 0 && theirs.names != 0,
            days,
        ) {
            self.merge_smaller(a, b);
        }
    }

    /// The larger storyline keeps its id, so that few stories move. Of equals, the older does.
    fn merge_smaller(&mut self, a: StorySlot, b: StorySlot) {
        let store = &self.store;
        let claim = |head| (store.members(&head).len(), std::cmp::Reverse(store.storyline(head)));
        let (from, into) = if claim(a) < claim(b) { (a, b) } else { (b, a) };
        self.merge_storylines(from, into);
    }

    pub(crate) fn merge_storylines(&mut self, from: StorySlot, into: StorySlot) {
        let [from_id, into_id] = [from, into].map(|head| self.store.storyline(head));
        self.events.push(Event::Merged { from: from_id, into: into_id });
        self.store.merge(from, into);
    }
}
