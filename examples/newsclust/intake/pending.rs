//! The tracker's present rule for ids, under the names that it is about to have.

use newsclust::tracker::{AddError, Preparer};
use newsclust::{Article, StoryTracker};

#[derive(Clone, Copy, PartialEq)]
#[allow(dead_code)]
pub enum Recognition {
    New,
    Same,
    Earlier,
    Edit,
    Unrelated,
}

pub trait Recognize {
    fn recognize(&self, article: &Article) -> Result<Recognition, AddError>;
}

impl Recognize for StoryTracker {
    fn recognize(&self, article: &Article) -> Result<Recognition, AddError> {
        Ok(self.story_of(&article.id).map_or(Recognition::New, |_| Recognition::Edit))
    }
}

pub trait IsEdit {
    fn is_edit(&mut self, _: &Article, _: &Article) -> Result<bool, AddError> {
        Ok(true)
    }
}

impl IsEdit for Preparer {}
