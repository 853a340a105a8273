//! Memory and time over a long stream, quarter by quarter, then a snapshot and a restore.
//!
//! `NEWSCLUST_STREAM` names a JSON Lines file of `{"id", "title", "body", "time"}` in time order.
//! Without it, the stream is 200 days of synthetic news. Frozen stories are remembered for 20 days.

mod common;
#[path = "common/row.rs"]
mod row;
#[path = "common/stopwatch.rs"]
mod stopwatch;

use std::collections::VecDeque;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use common::Shape;
use newsclust::storyline::MemoryLimits;
use newsclust::tracker::{Article, StoryTracker};
use row::Row;
use serde::de::IgnoredAny;
use stopwatch::Stopwatch;

/// Memory is read this many times in each quarter.
const READINGS: usize = 10;

fn parse(line: &str) -> Result<Article> {
    Ok(serde_json::from_str::<Row<Option<IgnoredAny>>>(line)?.into_parts()?.0)
}

fn main() -> Result<()> {
    if let Ok(path) = std::env::var("NEWSCLUST_STREAM") {
        let open = || File::open(&path).with_context(|| format!("cannot open {path}"));
        let lines = || open().map(|file| BufReader::new(file).lines());
        return run(lines()?.count(), lines()?.map(|line| parse(&line?)));
    }
    let articles = common::stream(Shape { body_words: 60, per_day: 1_000 }).map(|item| {
        Ok(Article::new(item.id, item.title)
            .body(item.body)
            .source(item.source)
            .published(item.time))
    });
    run(200_000, articles)
}

fn run(count: usize, mut articles: impl Iterator<Item = Result<Article>>) -> Result<()> {
    let between_readings = count / (4 * READINGS);
    ensure!(between_readings > 0, "the stream needs at least {} articles", 4 * READINGS);
    // A year's memory would still be filling at the end, and so could not level off.
    let memory = MemoryLimits::default().time(Duration::from_secs(20 * 86_400));
    let mut tracker = StoryTracker::builder().storylines(memory).build()?;
    let mut quarters = Vec::new();
    // A shared machine's speed drifts, so the second quarter is run again in turns with the last.
    let (mut replayer, mut second_quarter) = (StoryTracker::new(), VecDeque::new());
    let mut replay = Stopwatch::default();
    println!("quarter  us/article  slowest ms  mean MB  peak MB  live articles  live stories");
    for quarter in 1..=4 {
        let (mut watch, mut megabytes) = (Stopwatch::default(), Vec::new());
        if quarter == 2 {
            replayer = tracker.clone();
        }
        for _ in 0..READINGS {
            let batch: Vec<_> = articles.by_ref().take(between_readings).collect::<Result<_>>()?;
            if quarter == 2 {
                second_quarter.push_back(batch.clone());
            } else if quarter == 4 {
                add_all(
                    &mut replayer,
                    second_quarter.pop_front().unwrap_or_default(),
                    &mut replay,
                )?;
            }
            add_all(&mut tracker, batch, &mut watch)?;
            megabytes.push(tracker.memory_bytes() as f64 / 1e6);
        }
        let each = watch.total.as_secs_f64() * 1e6 / f64::from(watch.calls);
        let mean = megabytes.iter().sum::<f64>() / READINGS as f64;
        let peak = megabytes.into_iter().fold(0.0, f64::max);
        println!(
            "{quarter:7}  {each:10.2}  {:10.1}  {mean:7.1}  {peak:7.1}  {:13}  {:12}",
            watch.slowest.as_secs_f64() * 1e3,
            tracker.article_count(),
            tracker.story_count(),
        );
        quarters.push((mean, watch.total));
    }
    let (time, memory) =
        (quarters[3].1.div_duration_f64(replay.total), quarters[3].0 / quarters[1].0);
    println!("last quarter over second: time {time:.3}, memory {memory:.3}");
    report_size(&tracker);
    report_search(&tracker)?;
    report_snapshot(&tracker, quarters.iter().map(|quarter| quarter.1).sum())
}

fn add_all(
    tracker: &mut StoryTracker,
    articles: Vec<Article>,
    watch: &mut Stopwatch,
) -> Result<()> {
    for article in articles {
        watch.time(|| tracker.add(article))?;
    }
    Ok(())
}

fn report_size(tracker: &StoryTracker) {
    let (mut strings, mut largest) = (0, 0);
    for story in tracker.stories() {
        largest = largest.max(story.articles().len());
        let articles = story.articles().iter();
        let texts =
            articles.flat_map(|it| [Some(it.id()), Some(it.title()), it.source(), it.url()]);
        strings += texts.flatten().map(str::len).sum::<usize>();
    }
    let each = (tracker.memory_bytes() - strings) / tracker.article_count().max(1);
    println!("{each} bytes a live article beside its strings; largest live story {largest}");
}

/// Searches for the first two words of each of the top titles.
fn report_search(tracker: &StoryTracker) -> Result<()> {
    let (mut watch, mut found) = (Stopwatch::default(), 0);
    for story in tracker.top(20) {
        let words = Vec::from_iter(story.title().split(' ').take(2)).join(" ");
        found += watch.time(|| tracker.search(&words, 10))?.len();
    }
    ensure!(found > 0, "no search found a story");
    println!("search: {watch}");
    Ok(())
}

fn report_snapshot(tracker: &StoryTracker, clustering: Duration) -> Result<()> {
    let start = Instant::now();
    let bytes = tracker.snapshot();
    let (writing, start) = (start.elapsed(), Instant::now());
    let restored = StoryTracker::builder().restore(&bytes)?;
    let (restoring, megabytes) = (start.elapsed(), bytes.len() as f64 / 1e6);
    ensure!(restored.top(100) == tracker.top(100), "the restored tracker differs");
    println!("clustering {clustering:.2?}, snapshot {writing:.2?} ({megabytes:.1} MB)");

    // A virtual machine can take longer to supply fresh memory than a restore takes to fill it.
    drop(restored);
    let start = Instant::now();
    let _restored = StoryTracker::builder().restore(&bytes)?;
    println!("restore {restoring:.2?}, or {:.2?} into memory just freed", start.elapsed());
    Ok(())
}
