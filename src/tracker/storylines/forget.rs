//! Taking things out of the long memory.

use crate::storyline::Signature;
use crate::tracker::{Change, ChangeKind, EditError, StoryId, StoryTracker};

impl StoryTracker {
    /// Forgets a story at any age. A live story's articles are [removed](Self::remove). Of a frozen
    /// story, the title, counts and signature go. Either way it leaves its storyline, and no story
    /// follows it any more.
    ///
    /// # Errors
    /// If the story is neither live nor remembered.
    pub fn forget(&mut self, story: StoryId) -> Result<Vec<Change>, EditError> {
        let id = self.resolve(story);
        if let Some(live) = self.ledger.story(id) {
            let document = |slot| self.ledger.entry(slot).record.document;
            let documents = Vec::from_iter(self.ledger.members(live).map(document));
            // Copies go before their originals, so that none is made an original on the way.
            documents.into_iter().rev().for_each(|document| self.retract(document));
        } else {
            self.storylines.remembered.remove(id).ok_or(EditError::UnknownStory { story })?;
            self.storylines.linker.forget(id.get()).ok();
            self.ledger.report(ChangeKind::Forgotten { story: id });
        }
        Ok(self.finish_call(None))
    }

    /// Erases the title and the signature of each remembered story that has its title from this
    /// article. Says whether there was one.
    pub(in crate::tracker) fn erase_title(&mut self, article: &str) -> bool {
        let titled = self.storylines.remembered.iter().filter(|(_, remembered)| {
            remembered.title_article.as_ref().is_some_and(|it| it.id() == article)
        });
        let mut stories = Vec::from_iter(titled.map(|(story, _)| story));
        stories.sort_unstable();
        for &story in &stories {
            if let Some(remembered) = self.storylines.remembered.get_mut(story) {
                (remembered.title_article, remembered.wording, remembered.gist) =
                    Default::default();
                remembered.articles = remembered.articles.saturating_sub(1);
            }
            // An empty signature matches nothing, so it has no events.
            self.storylines.linker.rewrite(story.get(), &Signature::default()).ok();
            self.ledger.report(ChangeKind::Removed { story, article: article.to_owned() });
            self.ledger.report(ChangeKind::Retitled { story, title: String::new() });
        }
        !stories.is_empty()
    }

    /// Leaves a remembered story with the words of its title only. Another of its articles has been
    /// taken down, and its signature may have words from that one.
    pub(in crate::tracker) fn keep_title_words(&mut self, story: StoryId) {
        let Some(remembered) = self.storylines.remembered.get_mut(story) else { return };
        remembered.articles = remembered.articles.saturating_sub(1);
        let (signature, _) = self.sign_again(story);
        let events = self.storylines.linker.rewrite(story.get(), &signature).unwrap_or_default();
        events.iter().for_each(|&event| self.ledger.report(event.into()));
    }
}
