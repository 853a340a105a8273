//! Bytes that are not a good snapshot. `properties` shows that a good one changes nothing.

use newsclust::IncrementalClusterer;
use newsclust::incremental::WeighAt;
use newsclust::text::{Analyzer, NoStemmer};
use newsclust::tracker::{Article, SnapshotError, StoryId, StoryTracker};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::support::{BANK, FERRY, WIRE, add, add_titles, day};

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
    assert_eq!(changed(8), SnapshotError::Version { found: 3, supported: 1 });
    for length in [0, 5, HEADER_BYTES, good.len() - 1] {
        assert!(matches!(refusal(&good[..length]), SnapshotError::Truncated { .. }));
    }
    for at in (20..good.len()).step_by(13) {
        assert!(matches!(changed(at), SnapshotError::Corrupt { .. }));
    }
    assert!(matches!(refusal(&[&good[..], &[0]].concat()), SnapshotError::Corrupt { .. }));
}

#[test]
fn other_settings_are_named() {
    let unstemmed = Analyzer::builder().stemmer(NoStemmer).build();
    let error = StoryTracker::builder().analyzer(unstemmed.clone()).restore(&snapshot());
    let (saved, given) = (Analyzer::new().to_string(), unstemmed.to_string());
    assert_eq!(error.unwrap_err(), SnapshotError::Mismatch { saved, given });

    let late = IncrementalClusterer::builder().weigh_at(WeighAt::Comparison);
    let error = StoryTracker::builder().clusterer(late).restore(&snapshot()).unwrap_err();
    assert!(
        matches!(&error, SnapshotError::Mismatch { given, .. } if given.contains("Comparison"))
    );

    let error = StoryTracker::builder().granularity(0.8).restore(&snapshot()).unwrap_err();
    assert!(matches!(&error, SnapshotError::Mismatch { given, .. } if given.contains("0.8")));
}

#[test]
fn arbitrary_contents_under_a_good_checksum_never_panic() {
    let (good, mut random) = (snapshot(), Pcg64::seed_from_u64(1));
    let (mut refused, mut used) = (0, 0);
    for _ in 0..1_500 {
        let mut bytes = good.clone();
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
        tracker.advance(day(99.0));
    }
    assert!(refused > 100 && used > 100, "{refused} refused, {used} used");
}
