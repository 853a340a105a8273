//! Swaps in a tokenizer, a weighting and a freeze policy from outside the crate:
//! `cargo run --example custom_parts`.

use std::ops::Range;
use std::time::Duration;

use newsclust::incremental::FreezePolicy;
use newsclust::index::{NewsWeighting, Weighting};
use newsclust::text::{Analyzer, Tokenizer};
use newsclust::tracker::ChangeKind;
use newsclust::{Article, Language, StoryTracker, Term, Timestamp};

/// For posts, in which `#TarnwickBridge` is two words.
struct CamelCase;

impl Tokenizer for CamelCase {
    // Change the name when the output changes: a restore then rebuilds the stored terms.
    fn name(&self) -> String {
        "camel-case-1".into()
    }

    fn tokenize(&self, text: &str, _: Language, emit: &mut dyn FnMut(Range<usize>)) {
        let (mut start, mut previous) = (None, ' ');
        for (at, letter) in text.char_indices().chain([(text.len(), ' ')]) {
            let ends_word =
                !letter.is_alphanumeric() || (letter.is_uppercase() && previous.is_lowercase());
            if let Some(start) = start.take_if(|_| ends_word) {
                emit(start..at);
            }
            start = start.or(letter.is_alphanumeric().then_some(at));
            previous = letter;
        }
    }
}

/// Repeating a word in a post does not make it matter more.
struct Presence;

impl Weighting for Presence {
    fn name(&self) -> String {
        "presence-1".into()
    }

    fn tf(&self, _: &Term) -> f32 {
        1.0
    }

    fn idf(&self, frequency: u32, documents: u32) -> f32 {
        NewsWeighting::default().idf(frequency, documents)
    }
}

/// A story stays open for a day for each post in it.
struct DayPerPost;

impl FreezePolicy for DayPerPost {
    fn name(&self) -> String {
        "day-per-post-1".into()
    }

    fn idle_time(&self, size: usize) -> Option<Duration> {
        Some(Duration::from_secs(86_400 * size as u64))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut tracker = StoryTracker::builder()
        .analyzer(Analyzer::builder().tokenizer(CamelCase).build())
        .weighting(Presence)
        .freeze_policy(DayPerPost)
        .build()?;

    let hour = |hour: i64| Timestamp::from_unix_seconds(1_773_000_000 + hour * 3_600);
    tracker.advance(hour(0));
    let first = tracker.add(Article::new("1", "Cargo ship strikes Tarnwick Bridge"))?;
    let second = tracker.add(Article::new("2", "Stuck in traffic #TarnwickBridge #CargoShip"))?;
    tracker.add(Article::new("3", "Otters seen in the #SedgeMarshes"))?;
    assert_eq!(first.story(), second.story());

    for change in tracker.advance(hour(36)) {
        if let ChangeKind::Frozen { story } = change.kind {
            println!("over: {}", story.title());
        }
    }
    for story in tracker.stories() {
        println!("live: {} ({} posts)", story.title(), story.articles().len());
    }
    assert_eq!(tracker.story_count(), 1);
    Ok(())
}
