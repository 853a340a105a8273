//! How B-cubed F1 holds up when labelled news comes in small feeds, backwards, with wrong dates or
//! over restarts, and what calibration and pruning do to it.
//!
//! `NEWSCLUST_LABELLED` lists JSON Lines files, as `PATH` lists folders. Each has articles with an
//! `event` label, in time order. Without it, the project's sample feed is used.

#[path = "common/row.rs"]
mod row;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use anyhow::{Context, Result};
use newsclust::eval::Scores;
use newsclust::incremental::SearchLimits;
use newsclust::tracker::{ChangeKind, StoryId, StoryTrackerBuilder};
use newsclust::{Article, Clustering, IncrementalClusterer, StoryTracker, Timestamp};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};
use row::Row;
use serde_json::Value;

const FEEDS: usize = 300;
const YEARS_1970_AND_2099: [i64; 2] = [0, 4_070_908_800];

type Labelled = (Article, String);

fn main() -> Result<()> {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/data/feed.jsonl");
    for path in
        std::env::split_paths(&std::env::var_os("NEWSCLUST_LABELLED").unwrap_or(sample.into()))
    {
        println!("{}", path.display());
        report(&read(&path)?)?;
    }
    Ok(())
}

fn read(path: &Path) -> Result<Vec<Labelled>> {
    let parse = |line| {
        let (article, event) = serde_json::from_str::<Row<Value>>(line)?.into_parts()?;
        Ok((article, event.to_string()))
    };
    std::fs::read_to_string(path).context(path.display().to_string())?.lines().map(parse).collect()
}

fn report(rows: &[Labelled]) -> Result<()> {
    let default = StoryTracker::builder();
    let plain = run(rows, &default, 1)?;
    println!(
        "  F1 {:.3}, with {:.1}% of articles moved after their add",
        plain.f1,
        100.0 * plain.moved
    );
    let sizes =
        [2, 5, 12].map(|size| small_feeds(rows, size)).into_iter().collect::<Result<Vec<_>>>()?;
    println!("  feeds of 2, 5 and 12 articles: {sizes:.3?}");

    let unpruned =
        IncrementalClusterer::builder().search_limits(SearchLimits::pruned().postings(usize::MAX));
    println!(
        "  reading all postings: {:+.3}",
        run(rows, &default.clone().clusterer(unpruned), 1)?.f1 - plain.f1
    );
    let (fifth, rest) = rows.split_at(rows.len() / 5);
    let granularity = default.calibrate(fifth.iter().cloned())?.granularity;
    let gain =
        run(rest, &default.clone().granularity(granularity), 1)?.f1 - run(rest, &default, 1)?.f1;
    println!("  calibrated to {granularity} on the first fifth: {gain:+.3} on the rest");
    if rows.iter().any(|(article, _)| article.published.is_none()) {
        return Ok(());
    }

    let day = |(article, _): &Labelled| article.published.map(|time| time.unix_seconds() / 86_400);
    let twice = rows.chunk_by(|a, b| day(a) == day(b)).flat_map(|day| [day, day].concat());
    println!(
        "  each day twice is the same: {}",
        run(&Vec::from_iter(twice), &default, 1)?.stories == plain.stories
    );
    println!("  in three runs is the same: {}", run(rows, &default, 3)?.stories == plain.stories);
    let backwards = Vec::from_iter(rows.iter().rev().cloned());
    println!("  newest first: {:+.3}", run(&backwards, &default, 1)?.f1 - plain.f1);
    let mut wild = rows.to_vec();
    for ((article, _), &seconds) in
        wild.iter_mut().step_by(100).zip(YEARS_1970_AND_2099.iter().cycle())
    {
        article.published = Some(Timestamp::from_unix_seconds(seconds));
    }
    println!("  1% dated 1970 or 2099: {:+.3}", run(&wild, &default, 1)?.f1 - plain.f1);
    Ok(())
}

/// The mean F1 of feeds that take one to three reports each from events drawn at random.
fn small_feeds(rows: &[Labelled], size: usize) -> Result<f64> {
    let mut events: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    rows.iter()
        .enumerate()
        .for_each(|(position, (_, event))| events.entry(event).or_default().push(position));
    let (mut random, mut total) = (Pcg64::seed_from_u64(0), 0.0);
    let mut below = |end: usize| random.next_u32() as usize % end;
    for _ in 0..FEEDS {
        let (mut unused, mut feed) = (Vec::from_iter(events.values()), Vec::new());
        while feed.len() < size && !unused.is_empty() {
            let mut reports = unused.swap_remove(below(unused.len())).clone();
            let count = (1 + below(3)).min(reports.len()).min(size - feed.len());
            feed.extend((0..count).map(|_| reports.swap_remove(below(reports.len()))));
        }
        feed.sort_unstable();
        total += run(
            &Vec::from_iter(feed.iter().map(|&position| rows[position].clone())),
            &StoryTracker::builder(),
            1,
        )?
        .f1;
    }
    Ok(total / FEEDS as f64)
}

struct Run {
    f1: f64,
    moved: f64,
    stories: HashMap<String, StoryId>,
}

/// Adds the rows in this many parts, with a snapshot and a restore between them.
fn run(rows: &[Labelled], builder: &StoryTrackerBuilder, parts: usize) -> Result<Run> {
    let (mut tracker, mut found, mut moves) = (builder.clone().build()?, Vec::new(), 0);
    for (position, (article, _)) in rows.iter().enumerate() {
        if position > 0 && position % rows.len().div_ceil(parts) == 0 {
            tracker = builder.clone().restore(&tracker.snapshot())?;
        }
        for change in tracker.add(article.clone())?.into_changes() {
            match change.kind {
                ChangeKind::Frozen { story } => found.push(story),
                ChangeKind::Moved { article: moved, .. } if moved != article.id => moves += 1,
                _ => {}
            }
        }
    }
    found.extend(tracker.stories());
    let articles = found.iter().flat_map(|story| {
        story.articles().iter().map(|article| (article.id().to_owned(), story.id()))
    });
    let stories: HashMap<_, _> = articles.collect();
    let truth = Clustering::from_labels(rows.iter().map(|(_, event)| Some(event)));
    let found = Clustering::from_labels(rows.iter().map(|(article, _)| Some(stories[&article.id])));
    Ok(Run {
        f1: Scores::of(&truth, &found)?.b3_f1,
        moved: f64::from(moves) / rows.len() as f64,
        stories,
    })
}
