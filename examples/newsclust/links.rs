//! The storylines of a run. An input may be longer than the tracker's memory, so this keeps what
//! the tracker forgets on the way.

use hashbrown::HashMap;
use newsclust::storyline::StorylineId;
use newsclust::tracker::{ChangeKind, Episode, StoryId, StoryTracker};

#[derive(Default)]
pub struct Links {
    /// Where each story was put that is not in the storyline with its own number.
    placed: HashMap<StoryId, StorylineId>,
    merged: HashMap<StorylineId, StorylineId>,
    /// `None` unless the output shows episodes.
    frozen: Option<Vec<Episode>>,
}

impl Links {
    /// Call it before anything is added to the tracker.
    pub fn new(tracker: &StoryTracker, keeps_episodes: bool) -> Self {
        let live = tracker.stories().map(|story| story.id());
        let placed = live.filter_map(|story| Some((story, tracker.storyline_of(story)?))).collect();
        Self { placed, merged: HashMap::new(), frozen: keeps_episodes.then(Vec::new) }
    }

    /// `tracker` has just made the change.
    pub fn note(&mut self, change: &ChangeKind, tracker: &StoryTracker) {
        match (change, &mut self.frozen) {
            (&ChangeKind::Linked { story, storyline, .. }, _) => {
                self.placed.insert(story, storyline);
            }
            (&ChangeKind::StorylinesMerged { from, into }, _) => {
                self.merged.insert(from, into);
            }
            (ChangeKind::Frozen { story }, Some(frozen)) => {
                frozen.extend(tracker.episode(story.id()));
            }
            _ => {}
        }
    }

    /// A story's storyline at the end of the run.
    pub fn storyline(&self, story: StoryId, tracker: &StoryTracker) -> StorylineId {
        tracker.storyline_of(story).unwrap_or_else(|| {
            let mut id = self.placed.get(&story).copied().unwrap_or(StorylineId::new(story.get()));
            while let Some(&into) = self.merged.get(&id) {
                id = into;
            }
            id
        })
    }

    /// The stories that froze in this run, if episodes are kept.
    pub fn frozen(&self) -> &[Episode] {
        self.frozen.as_deref().unwrap_or_default()
    }
}
