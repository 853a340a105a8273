//! The cost of an `add` with an embedding of 384 values, as the number of live articles grows.

mod common;
#[path = "common/stopwatch.rs"]
mod stopwatch;

use anyhow::Result;
use common::Shape;
use newsclust::tracker::{Article, StoryTracker};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};
use stopwatch::Stopwatch;

const DIMENSIONS: usize = 384;
/// How many calls are timed at each size.
const TIMED: usize = 5_000;

fn direction(seed: usize) -> impl Iterator<Item = f32> {
    let mut random = Pcg64::seed_from_u64(seed as u64);
    (0..DIMENSIONS).map(move |_| random.next_u32() as i32 as f32 / i32::MAX as f32)
}

/// Reports of one event have a cosine of about 0.8, and those of one subject about 0.25.
fn embedding(position: usize, event: usize) -> Vec<f32> {
    let shared = direction(3 * (event % 60)).zip(direction(3 * event + 1));
    let parts = shared.zip(direction(3 * position + 2));
    parts.map(|((subject, event), own)| 0.5 * subject + 0.75 * event + 0.45 * own).collect()
}

fn main() -> Result<()> {
    let mut items = common::stream(Shape { body_words: 60, per_day: 100_000 }).enumerate();
    let (mut tracker, mut added) = (StoryTracker::new(), 0);
    for live in [10_000, 200_000] {
        let mut stopwatch = Stopwatch::default();
        for (position, item) in items.by_ref().take(live + TIMED - added) {
            let article = Article::new(item.id, item.title).body(item.body).published(item.time);
            let article = article.source(item.source).embedding(embedding(position, item.event));
            if position == live {
                stopwatch = Stopwatch::default();
            }
            stopwatch.time(|| tracker.add(article))?;
        }
        added = live + TIMED;
        println!("{live} live: {stopwatch}");
    }
    Ok(())
}
