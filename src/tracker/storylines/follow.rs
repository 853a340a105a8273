//! Tells the linker what a call changed, and reports what the linker made of it.

use smallvec::SmallVec;

use crate::storyline::{Event, LinkError, Signature};
use crate::text::sound::are_sounds_worthwhile;
use crate::tracker::{Change, ChangeKind, StoryId, StoryTracker};
use crate::{Document, GlobalIndex, Timestamp};

/// A story's signature takes in the reports that bring it to these sizes. The second report helps
/// most, and each costs as much as placing a story.
const REINFORCED_AT: [usize; 3] = [2, 8, 32];

/// Sounds take time, and are of no use in one language. But until a stream has had this many
/// documents, it is too soon to tell that it has only one.
const EARLY_DOCUMENTS: u32 = 100;

impl StoryTracker {
    /// Ends a call, and returns its changes. `arrival` is the article that the call was given.
    pub(in crate::tracker) fn finish_call(&mut self, arrival: Option<&Document>) -> Vec<Change> {
        let mut changes = self.ledger.take_changes();
        if self.storylines.limits.is_some() {
            let mut events = Events::new();
            self.follow(&changes, arrival, &mut events);
            // An arrival forgets a few stories when it freezes one. Other calls forget all that are due.
            let is_freeze = |change: &Change| matches!(change.kind, ChangeKind::Frozen { .. });
            if arrival.is_none() {
                while self.expire(&mut events) {}
            } else if changes.iter().any(is_freeze) {
                self.expire(&mut events);
            }
            if std::mem::take(&mut self.storylines.has_unreported_links) {
                self.restate_links(&mut events);
            }
            let is_known = |story: &u64| self.storylines.linker.signature(*story).is_some();
            for mut event in events {
                // The feed may already have said that either story went later in this call.
                match &mut event {
                    Event::Linked { story, .. } if !is_known(story) => continue,
                    Event::Linked { follows, .. } => *follows = follows.filter(is_known),
                    _ => {}
                }
                self.ledger.last_change += 1;
                changes.push(Change { number: self.ledger.last_change, kind: event.into() });
            }
        }
        changes
    }

    fn follow(&mut self, changes: &[Change], arrival: Option<&Document>, events: &mut Events) {
        let mut shrunk = SmallVec::<[StoryId; 2]>::new();
        for (at, change) in changes.iter().enumerate() {
            match (&change.kind, arrival) {
                (&ChangeKind::Created { story, .. }, _) => {
                    let next = changes.get(at + 1).map(|next| &next.kind);
                    let (signature, time) =
                        match arrival.filter(|_| matches!(next, Some(ChangeKind::Added { .. }))) {
                            Some(document) => self.sign(document),
                            None => self.sign_again(story),
                        };
                    keep(events, self.storylines.linker.add(story.get(), &signature, time));
                }
                (ChangeKind::Added { story, article }, Some(document)) => {
                    let size = self.ledger.story(*story).map_or(0, |live| live.reports.len());
                    if REINFORCED_AT.contains(&size) && article.copy_of().is_none() {
                        let (signature, time) = self.sign(document);
                        keep(
                            events,
                            self.storylines.linker.reinforce(story.get(), &signature, time),
                        );
                    }
                }
                // An original that passes on its credit keeps its words.
                (ChangeKind::Updated { article, .. }, _)
                    if article.copy_of().is_some()
                        && matches!(
                            changes[..at].last().map(|it| &it.kind),
                            Some(ChangeKind::Unlinked { .. })
                        ) => {}
                // In these three, a word that has left a story must not find it later.
                (ChangeKind::Updated { story, .. }, Some(document)) => {
                    let (signature, _) = self.sign(document);
                    keep(events, self.storylines.linker.rewrite(story.get(), &signature));
                }
                (
                    &ChangeKind::Removed { story, .. } | &ChangeKind::Moved { from: story, .. },
                    _,
                ) => {
                    shrunk.extend(Some(story).filter(|story| !shrunk.contains(story)));
                }
                (ChangeKind::Merged { from, into }, _) => {
                    keep(events, self.storylines.linker.merge(from.get(), into.get()));
                }
                (ChangeKind::Deleted { story }, _) => {
                    self.storylines.linker.forget(story.get()).ok();
                }
                (ChangeKind::Frozen { story }, _) => {
                    if let Some(kept) = self.storylines.remembered.get_mut(story.id()) {
                        (kept.first_time, kept.last_time) = (story.first_time(), story.last_time());
                        kept.articles = story.articles().len() as u32;
                    }
                    self.storylines.linker.close(story.id().get(), self.clusterer.now()).ok();
                }
                _ => {}
            }
        }
        for story in shrunk {
            if self.ledger.story(story).is_some() {
                let (signature, _) = self.sign_again(story);
                keep(events, self.storylines.linker.rewrite(story.get(), &signature));
            }
        }
    }

    /// Forgets some of the stories that are due, and says whether there were any.
    fn expire(&mut self, events: &mut Events) -> bool {
        let expired = self.storylines.linker.expire(self.clusterer.now());
        for &event in expired {
            if let Event::Expired { story } = event {
                self.storylines.remembered.remove(StoryId::new(story));
            }
            events.push(event);
        }
        !expired.is_empty()
    }

    fn restate_links(&self, events: &mut Events) {
        let linker = &self.storylines.linker;
        for (storyline, _) in linker.storylines() {
            let link = |story| Event::Linked { story, storyline, follows: linker.follows(story) };
            events.extend(linker.stories(storyline).into_iter().map(link));
        }
    }

    /// A document's signature, and its date or else the stream's time.
    fn sign(&self, document: &Document) -> (Signature, Option<Timestamp>) {
        let none = GlobalIndex::new();
        let index = self.clusterer.frequencies(document.language()).unwrap_or(&none);
        let mut signature = Signature::of(document, index);
        let counts =
            || self.clusterer.state.indexes.iter().map(|it| it.1.document_count() as usize);
        let is_multilingual = counts().nth(1).is_some() && are_sounds_worthwhile(counts());
        if is_multilingual || index.document_count() < EARLY_DOCUMENTS {
            signature = signature.with_sounds(document);
        }
        let date = self.clusterer.state.lifetimes.trusted(document.time, document.source);
        (signature, date.or(self.now()))
    }

    /// A signature from what is kept of a story: its title and, if it is live, the heaviest words
    /// of the article that has that title.
    pub(crate) fn sign_again(&mut self, story: StoryId) -> (Signature, Option<Timestamp>) {
        let live = self.ledger.story(story).map(|it| &self.ledger.entry(it.title_article).record);
        let remembered = || self.storylines.remembered.get(story)?.title_article.as_ref();
        let Some(article) = live.map(|record| &record.article).or_else(remembered) else {
            return (Signature::default(), self.now());
        };
        let words = live.into_iter().flat_map(|record| self.clusterer.words(record.document));
        let (words, language) = (Vec::from_iter(words).join(" "), Some(article.language()));
        match self.preparer.analyzer.analyze(article.title(), &words, language) {
            Ok(mut document) => {
                (document.time, document.source) =
                    (article.published(), live.and_then(|it| it.source()));
                self.sign(&document)
            }
            Err(_) => (Signature::default(), self.now()),
        }
    }
}

type Events = SmallVec<[Event; 4]>;

/// The only story that the linker may not know is one from an earlier tracker, which has no links.
fn keep(events: &mut Events, answer: Result<&[Event], LinkError>) {
    events.extend_from_slice(answer.unwrap_or_default());
}

impl From<Event> for ChangeKind {
    fn from(event: Event) -> Self {
        match event {
            Event::Linked { story, storyline, follows } => Self::Linked {
                story: StoryId::new(story),
                storyline,
                follows: follows.map(StoryId::new),
            },
            Event::Merged { from, into } => Self::StorylinesMerged { from, into },
            Event::Expired { story } => Self::Expired { story: StoryId::new(story) },
        }
    }
}
