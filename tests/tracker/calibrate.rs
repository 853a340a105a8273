//! Choosing a granularity from labels.

use newsclust::tracker::{AddError, Article, CalibrateError, StoryTracker};

use crate::support::{add, article, unrelated};
use crate::synthetic::{Item, Shape, news};

/// Labels that are exactly what a tracker finds at this granularity.
fn labelled_at(granularity: f32, items: &[Item]) -> Vec<(Article, u64)> {
    let mut tracker = StoryTracker::builder().granularity(granularity).build().unwrap();
    for item in items {
        add(&mut tracker, article(item));
    }
    items.iter().map(|item| (article(item), tracker.story_of(&item.id).unwrap().get())).collect()
}

#[test]
fn it_moves_towards_the_labels_and_otherwise_keeps_the_default() {
    let items = news(120, Shape::HEADLINES);
    let [fine, usual, broad] = [0.0, 0.5, 0.8].map(|granularity| {
        StoryTracker::builder().calibrate(labelled_at(granularity, &items)).unwrap()
    });
    assert_eq!((usual.granularity, usual.f1), (0.5, 1.0));
    assert!(fine.granularity < 0.5 && fine.f1 > fine.default_f1, "{fine:?}");
    assert!(broad.granularity > 0.5 && broad.f1 > broad.default_f1, "{broad:?}");
}

#[test]
fn a_bad_sample_is_refused() {
    let builder = StoryTracker::builder();
    let one_story = (0..9).map(|number| (unrelated(number), "same"));
    assert_eq!(builder.calibrate(one_story), Err(CalibrateError::TooFewLabels { got: 1 }));
    let error = builder.calibrate([(unrelated(0), 0), (Article::default(), 1)]).unwrap_err();
    assert_eq!(error, CalibrateError::Article { position: 1, error: AddError::EmptyId });
}
