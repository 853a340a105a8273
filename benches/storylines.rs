//! What storylines cost: time beside stories alone, bytes for a remembered story, and questions.
//!
//! `NEWSCLUST_STREAM` names JSON Lines files of `{"id", "title", "body", "time"}` in time order,
//! separated by `:`. Without it, the stream is synthetic headlines.

mod common;
#[path = "common/row.rs"]
mod row;

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use newsclust::Timestamp;
use newsclust::storyline::MemoryLimits;
use newsclust::tracker::{Article, StoryId, StoryTracker};
use row::Row;
use serde::de::IgnoredAny;

const ROUNDS: usize = 15;
/// A shared machine is often busy, so the fastest round counts for each turn of this many articles.
const TURN: usize = 100;

fn main() -> Result<()> {
    let Ok(paths) = std::env::var("NEWSCLUST_STREAM") else {
        let items = common::news(50_000, common::Shape::HEADLINES).into_iter();
        let articles =
            items.map(|it| Article::new(it.id, it.title).source(it.source).published(it.time));
        return run("synthetic", &Vec::from_iter(articles));
    };
    for path in paths.split(':') {
        let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {path}"))?;
        let parse =
            |line| Ok(serde_json::from_str::<Row<Option<IgnoredAny>>>(line)?.into_parts()?.0);
        run(path, &text.lines().map(parse).collect::<Result<Vec<_>>>()?)?;
    }
    Ok(())
}

fn run(name: &str, articles: &[Article]) -> Result<()> {
    let mut fastest = vec![[Duration::MAX; 2]; articles.len().div_ceil(TURN)];
    let new =
        || anyhow::Ok([StoryTracker::builder().storylines(None).build()?, StoryTracker::new()]);
    let mut trackers = new()?;
    for round in 0..ROUNDS {
        trackers = new()?;
        for side in [round % 2, 1 - round % 2] {
            for (turn, fastest) in articles.chunks(TURN).zip(&mut fastest) {
                let (turn, start) = (turn.to_vec(), Instant::now());
                turn.into_iter().try_for_each(|article| trackers[side].add(article).map(drop))?;
                fastest[side] = fastest[side].min(start.elapsed());
            }
        }
    }
    let [without, with] = [0, 1].map(|side| {
        let time: Duration = fastest.iter().map(|times| times[side]).sum();
        time.as_secs_f64() * 1e6 / articles.len() as f64
    });
    let [alone, linked] = &trackers;
    ensure!(alone.stories().eq(linked.stories()), "storylines changed the stories");
    println!(
        "{name}: {without:.2} us an article, or {with:.2} with storylines: {:+.1}%",
        100.0 * (with / without - 1.0)
    );
    report_memory(articles)
}

/// Freezes and remembers every story.
fn report_memory(articles: &[Article]) -> Result<()> {
    let [mut alone, mut linked] = [None, Some(MemoryLimits::default().time(Duration::MAX))]
        .map(|memory| StoryTracker::builder().storylines(memory).build().expect("valid settings"));
    let mut last = 0;
    for tracker in [&mut alone, &mut linked] {
        for article in articles {
            last = last.max(tracker.add(article.clone())?.story().get());
        }
        let now = tracker.now().map_or(0, Timestamp::unix_seconds);
        // The first call starts the clock of a stream with no dates.
        for days in [0, 100] {
            tracker.advance(Timestamp::from_unix_seconds(now + days * 86_400));
        }
    }
    let episodes = (1..=last)
        .filter_map(|id| linked.episode(StoryId::new(id)).filter(|it| it.story.get() == id));
    let strings = episodes.filter_map(|episode| episode.title_article).map(|it| {
        [Some(it.id()), Some(it.title()), it.source(), it.url()]
            .into_iter()
            .flatten()
            .map(str::len)
            .sum::<usize>()
    });
    let bytes = linked.memory_bytes() - alone.memory_bytes() - strings.sum::<usize>();
    let start = Instant::now();
    let found = linked.search("president", 20)?.len();
    let (search, start) = (start.elapsed(), Instant::now());
    let largest = linked.top_storylines(10).first().map_or(0, |it| it.episodes.len());
    println!(
        "  {} remembered, at {} bytes beside strings; search {search:.1?} ({found} found); \
         top ten storylines {:.1?} (the largest has {largest} stories)",
        linked.remembered_count(),
        bytes / linked.remembered_count().max(1),
        start.elapsed(),
    );
    Ok(())
}
