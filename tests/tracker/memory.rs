//! Nothing grows without bound.

use newsclust::incremental::FreezeLimits;
use newsclust::storyline::MemoryLimits;
use newsclust::tracker::{Article, StoryTracker};

use crate::support::{FERRY, WIRE, add, day};

/// Feeds a tracker two equal spans of a stream. The second may not need much more than the first.
fn assert_levels_off(mut tracker: StoryTracker, mut step: impl FnMut(&mut StoryTracker, usize)) {
    let [first, second] = [0..1_000, 1_000..4_000].map(|span| {
        let sizes = span.filter_map(|number| {
            step(&mut tracker, number);
            (number % 100 == 0).then(|| (tracker.memory_bytes(), tracker.snapshot().len()))
        });
        sizes.fold((0, 0), |most, size| (size.0.max(most.0), size.1.max(most.1)))
    });
    assert!(second.0 < first.0 * 3 / 2 && second.1 < first.1 * 5 / 4, "{first:?} to {second:?}");
}

fn small() -> StoryTracker {
    let limits = FreezeLimits::builder().max_live(100).build().unwrap();
    let builder = StoryTracker::builder().freeze_policy(limits).max_frozen_ids(200);
    builder.storylines(MemoryLimits::default().stories(200)).build().unwrap()
}

/// The vocabulary is small, so that only the tracker's own records can grow.
fn headline(number: usize) -> Article {
    let word = |place: usize| format!("w{}k", (number * place + number / 31) % 97);
    Article::new(format!("{number:05}"), [word(3), word(5), word(7), word(11)].join(" "))
}

#[test]
fn a_dated_stream_levels_off_by_default() {
    assert_levels_off(StoryTracker::new(), |tracker, number| {
        add(tracker, headline(number).published(day(number as f64 / 2.0)));
    });
}

#[test]
fn a_stream_with_no_dates_levels_off_at_the_limit() {
    assert_levels_off(small(), |tracker, number| {
        add(tracker, headline(number));
        assert!(tracker.article_count() <= 100);
    });
}

#[test]
fn endless_copies_level_off() {
    assert_levels_off(small(), |tracker, number| {
        add(tracker, Article::new(format!("{number:05}"), FERRY[0]).body(&WIRE[..85]));
    });
}

#[test]
fn endless_edits_level_off() {
    assert_levels_off(small(), |tracker, number| {
        let id = format!("{number:05}");
        add(tracker, Article::new("kept", FERRY[number % 4]));
        add(tracker, Article::new(&id, FERRY[0]));
        tracker.detach(&id).unwrap();
        tracker.remove(&id).unwrap();
    });
}
