//! Damaged snapshots, and restores with other settings. `properties` shows that a plain restore
//! changes nothing.

use std::time::Duration;

use newsclust::IncrementalClusterer;
use newsclust::incremental::{FreezeLimits, WeighAt};
use newsclust::index::TfIdf;
use newsclust::text::{Analyzer, NoStemmer};
use newsclust::tracker::{Article, Outcome, RecordedStory, SnapshotError, StoryId, StoryTracker};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::support::{BANK, FERRY, WIRE, add, add_titles, day, ids};

const HEADER_BYTES: usize = 24;

/// Has frozen, merged and detached stories, and a copy.
fn snapshot() -> Vec<u8> {
    let mut tracker = StoryTracker::new();
    add(&mut tracker, Article::new("old", "Library roof leaks").published(day(0.0)));
    tracker.advance(day(20.0));
    for id in ["wire", "copy"] {
        add(&mut tracker, Article::new(id, FERRY[0]).body(&WIRE[..85]).published(day(20.0)));
    }
    let ferry = add_titles(&mut tracker, "f", &FERRY[1..3]);
    let bank = add_titles(&mut tracker, "b", &BANK[..1]);
    tracker.merge(bank, ferry).unwrap();
    tracker.detach("f0").unwrap();
    tracker.snapshot()
}

fn refusal(bytes: &[u8]) -> SnapshotError {
    StoryTracker::builder().restore(bytes).unwrap_err()
}

#[test]
fn damage_is_named() {
    let good = snapshot();
    let changed = |at: usize| {
        let mut bytes = good.clone();
        bytes[at] ^= 2;
        refusal(&bytes)
    };
    assert_eq!(refusal(b"{\"id\": 1}"), SnapshotError::NotASnapshot);
    assert_eq!(changed(8), SnapshotError::Version { found: 0, supported: 2 });
    for length in [0, 5, HEADER_BYTES, good.len() - 1] {
        assert!(matches!(refusal(&good[..length]), SnapshotError::Truncated { .. }));
    }
    for at in (20..good.len()).step_by(13) {
        assert!(matches!(changed(at), SnapshotError::Corrupt { .. }));
    }
    assert!(matches!(refusal(&[&good[..], &[0]].concat()), SnapshotError::Corrupt { .. }));
}

#[test]
fn other_settings_keep_the_stories_and_say_what_was_rebuilt() {
    let builder = StoryTracker::builder;
    let same = builder().restore(&snapshot()).unwrap();
    let late = IncrementalClusterer::builder().weigh_at(WeighAt::Comparison);
    for (builder, rebuilt) in [
        (builder().analyzer(Analyzer::builder().stemmer(NoStemmer).build()), true),
        (builder().clusterer(late), true),
        (builder().granularity(0.8), false),
        (builder().weighting(TfIdf), false),
    ] {
        let mut other = builder.restore(&snapshot()).unwrap();
        let restored = other.restored().unwrap();
        assert_eq!((restored.rebuilt, restored.model_id), (rebuilt, Some(same.model_id())));
        assert_ne!(other.model_id(), same.model_id());
        assert!(other.stories().eq(same.stories()));
        assert_eq!(other.last_change_number(), same.last_change_number());
        let again = other.add(Article::new("again", FERRY[1]).published(day(20.0))).unwrap();
        assert_eq!(again.outcome(), &Outcome::Report);
    }
}

#[test]
fn other_freeze_limits_apply_to_the_restored_stories() {
    for (idle_days, now, is_frozen) in [(2, 23.0, true), (30, 40.0, false)] {
        let limits = FreezeLimits::builder().idle_time(Duration::from_secs(idle_days * 86_400));
        let builder = StoryTracker::builder().freeze_policy(limits.build().unwrap());
        let mut tracker = builder.restore(&snapshot()).unwrap();
        tracker.advance(day(now));
        assert_eq!(tracker.story_count() == 0, is_frozen);
    }
}

#[test]
fn a_record_decides_the_stories_their_ids_and_the_change_number() {
    let story = |id, is_frozen, articles: &[(&str, Option<&str>)]| RecordedStory {
        storyline: None,
        follows: None,
        id: StoryId::new(id),
        title: FERRY[1].into(),
        is_frozen,
        aliases: vec![StoryId::new(id + 10)],
        articles: articles.iter().map(|&(id, of)| (id.into(), of.map(Into::into))).collect(),
    };
    let record = [
        story(7, false, &[("copy", Some("wire")), ("f0", None), ("wire", None)]),
        story(8, true, &[("b0", None)]),
    ];
    let mut tracker = StoryTracker::builder().restore_as_recorded(&snapshot(), record, 50).unwrap();
    let [story] = &*Vec::from_iter(tracker.stories()) else { panic!("one story is live") };
    assert_eq!((story.id().get(), ids(story)), (7, vec!["wire", "copy", "f0"]));
    assert_eq!((story.title(), story.articles()[1].copy_of()), (FERRY[1], Some("wire")));
    assert_eq!([17, 18].map(|id| tracker.resolve(StoryId::new(id)).get()), [7, 8]);
    assert_eq!((tracker.story_of("b0"), tracker.story_of("f1")), (Some(StoryId::new(8)), None));
    let update = tracker.add(Article::new("new", "Comet visible tonight")).unwrap();
    assert!(update.story().get() > 18 && update.changes()[0].number == 51);
}

#[test]
fn arbitrary_contents_under_a_good_checksum_never_panic() {
    damage_and_use(&snapshot());
    damage_and_use(include_bytes!("../snapshots/format-1.bin"));
}

fn damage_and_use(good: &[u8]) {
    let mut random = Pcg64::seed_from_u64(1);
    let (mut refused, mut used) = (0, 0);
    for _ in 0..1_500 {
        let mut bytes = good.to_vec();
        let at = HEADER_BYTES + random.next_u32() as usize % (good.len() - HEADER_BYTES);
        match random.next_u32() % 4 {
            0 => bytes[at] = bytes[at].wrapping_add(1),
            1 => bytes[at] = 0,
            2 => bytes[at] = random.next_u32() as u8,
            // The greatest number or length that can be written.
            _ => drop(bytes.splice(at..=at, [255, 255, 255, 255, 255, 255, 255, 255, 255, 1])),
        }
        let (length, checksum) = (bytes.len() as u64, crc32fast::hash(&bytes[HEADER_BYTES..]));
        bytes[12..20].copy_from_slice(&length.to_le_bytes());
        bytes[20..HEADER_BYTES].copy_from_slice(&checksum.to_le_bytes());
        let Ok(mut tracker) = StoryTracker::builder().restore(&bytes) else {
            refused += 1;
            continue;
        };
        used += 1;
        add(&mut tracker, Article::new("new", FERRY[3]).body(&WIRE[..85]).published(day(21.0)));
        add(&mut tracker, Article::new("f1", BANK[1]));
        tracker.remove("wire").ok();
        tracker.move_article("f0", StoryId::new(2)).ok();
        tracker.detach("b0").ok();
        assert_eq!(tracker.top(99).len(), tracker.story_count());
        tracker.snapshot();
        tracker.advance(day(99.0));
    }
    assert!(refused > 100 && used > 100, "{refused} refused, {used} used");
}
