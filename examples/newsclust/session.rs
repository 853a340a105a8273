//! A run of the tracker, from the state that it starts with to the state that it saves.

use std::path::Path;

use anyhow::{Result, ensure};
use newsclust::StoryTracker;

use crate::flags::StoryFlags;
use crate::input::{Input, InputFlags};
use crate::intake::Repeats;
use crate::output::Keep;
use crate::state::{self, StateFile};
use crate::tracking::Tracked;

pub struct Session {
    pub input: Input,
    /// Locked until the session ends.
    pub state: Option<StateFile>,
    pub tracker: StoryTracker,
    is_restored: bool,
}

impl Session {
    pub fn open(input: InputFlags, path: Option<&Path>, story: &StoryFlags) -> Result<Self> {
        let mut input = Input::new(input, None);
        // Built first, so that a bad setting is not blamed on the state file.
        let fresh = story.tracker(None)?;
        let state = path.map(StateFile::lock).transpose()?;
        let load = |path| state::load(path, |bytes| story.tracker(Some(bytes)));
        let restored = path.map(load).transpose()?.flatten();
        restored.iter().for_each(|tracker| input.continue_from(tracker));
        Ok(Self {
            input,
            state,
            is_restored: restored.is_some(),
            tracker: restored.unwrap_or(fresh),
        })
    }

    /// Adds the whole input, and saves the state.
    pub fn track(self, story: &StoryFlags, keep: Keep) -> Result<Tracked> {
        let Self { input, state, tracker, is_restored } = self;
        let keep = Keep { ids: state.is_some(), ..keep };
        let track =
            |rows, tracker| Tracked::run(&input, rows, tracker, story.threads.count(), keep);
        let tracked = if is_restored {
            track(input.sorted_rows(Some(&tracker), Repeats::Refused)?, tracker)?
        } else {
            input.in_time_order(|rows| track(rows, story.tracker(None)?))?
        };
        // Saved first, so that no story id is ever printed that the state does not know.
        if let Some(state) = &state {
            input.progress.during("Saving", || state.save(&tracked.tracker.snapshot()))?;
        }
        input.finish();
        Ok(tracked)
    }

    /// What a state holds. The file is left as it is.
    pub fn show(path: &Path, story: &StoryFlags) -> Result<Tracked> {
        ensure!(path.exists(), "{} does not exist, and no file to read was given", path.display());
        let restored = state::load(path, |bytes| story.tracker(Some(bytes)))?;
        Ok(Tracked::holding(restored.map_or_else(|| story.tracker(None), Ok)?))
    }
}
