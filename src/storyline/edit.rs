//! Corrections to stories that were added: merging, rewriting and forgetting them.

use super::store::{Period, StorySlot};
use super::{Event, LinkError, Signature, StorylineLinker};

/// When a story is merged, this many of its storyline's latest members are searched for those that
/// followed it. A story is young when it merges, so its followers are among them.
const FOLLOWERS_SEARCHED: usize = 256;

impl StorylineLinker {
    /// Makes two stories one, which keeps the number `into`. Their storylines merge too if either
    /// story was alone, or if the storylines are alike.
    ///
    /// # Errors
    /// If either story is not known.
    pub fn merge(&mut self, from: u64, into: u64) -> Result<&[Event], LinkError> {
        let (from, into) = (self.begin(from)?, self.begin(into)?);
        if from == into {
            return Ok(&self.events);
        }
        let (from_head, into_head) = (self.store.head(from), self.store.head(into));
        let is_alone = |head| self.store.members(&head).len() == 1;
        if from_head == into_head {
        } else if is_alone(from_head) {
            let [from, into] = [from_head, into_head].map(|head| self.store.storyline(head));
            self.store.add_alias(from, into);
            self.events.push(Event::Merged { from, into });
        } else if is_alone(into_head) {
            self.merge_storylines(into_head, from_head);
        } else {
            self.merge_if_alike(from_head, into_head);
        }

        let absorbed = &self.store.stories[from];
        let (signature, time) = (absorbed.signature, absorbed.time);
        let survivor = &mut self.store.stories[into];
        survivor.time = survivor.time.min(time).or(survivor.time);
        let (signature, period) = (survivor.signature.blend(&signature), Period::at(survivor.time));
        self.inherit_links(from, into);
        self.drop_story(from);
        self.store.set_signature(into, signature);
        self.place(into, period, false);
        Ok(&self.events)
    }

    /// Replaces a story's signature, as when a report was corrected or retracted. The story stays
    /// in its storyline. With [`Signature::default`], none of its terms are kept.
    ///
    /// # Errors
    /// If the story is not known.
    pub fn rewrite(&mut self, story: u64, signature: &Signature) -> Result<&[Event], LinkError> {
        let slot = self.begin(story)?;
        self.store.unsummarise(slot);
        self.store.set_signature(slot, *signature);
        self.place(slot, Period::at(self.store.stories[slot].time), false);
        Ok(&self.events)
    }

    /// Drops a story at once, with its terms and the links to it.
    ///
    /// # Errors
    /// If the story is not known.
    pub fn forget(&mut self, story: u64) -> Result<(), LinkError> {
        let slot = self.begin(story)?;
        self.store.unsummarise(slot);
        self.drop_story(slot);
        Ok(())
    }

    /// Gives `into` the links to and from `from`, where they still lead back in time within one
    /// storyline.
    fn inherit_links(&mut self, from: StorySlot, into: StorySlot) {
        let store = &self.store;
        let can_follow = |later: StorySlot, earlier: StorySlot| {
            earlier != from
                && store.head(later) == store.head(earlier)
                && store.stories[earlier].order() < store.stories[later].order()
        };
        let had = store.followed(into);
        let follows = had.into_iter().chain(store.followed(from)).find(|&it| can_follow(into, it));
        let (id, head) = (store.stories[from].id, store.head(from));
        let recent = store.members(&head).iter().rev().take(FOLLOWERS_SEARCHED).copied();
        let followers = recent.filter(|&it| it != from && store.stories[it].follows == id);
        let followers = Vec::from_iter(followers.filter(|&it| can_follow(it, into)));
        if follows != had {
            self.link(into, follows);
        }
        followers.into_iter().for_each(|follower| self.link(follower, Some(into)));
    }
}
