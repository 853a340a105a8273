//! The time to label real searches: the mean, over the searches, of each one's best run.
//!
//! `NEWSCLUST_SEARCHES` names a JSON Lines file of `{"query", "results": [{"title", "snippet", "url"}]}`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use newsclust::label::{LabelClusterer, Search};

const RUNS: usize = 60;

fn main() -> Result<()> {
    let Ok(path) = std::env::var("NEWSCLUST_SEARCHES") else {
        println!("set NEWSCLUST_SEARCHES to a file of searches");
        return Ok(());
    };
    let lines = std::fs::read_to_string(&path).with_context(|| format!("cannot read {path}"))?;
    let searches: Vec<Search> =
        lines.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    for (name, labeler) in [("default", LabelClusterer::new()), ("paper", LabelClusterer::paper())]
    {
        let count = searches.len();
        // Repeats let the processor learn one search's branches, and keep its words in the cache.
        let repeated = time(&labeler, &searches, |run| run / RUNS)?;
        let in_turns = time(&labeler, &searches, |run| run % count)?;
        println!("{name}: {repeated:.2?} repeated, {in_turns:.2?} in turns");
    }
    Ok(())
}

/// `order` gives the search of each run.
fn time(
    labeler: &LabelClusterer,
    searches: &[Search],
    order: impl Fn(usize) -> usize,
) -> Result<Duration> {
    let mut best = vec![Duration::MAX; searches.len()];
    for at in (0..RUNS * searches.len()).map(order) {
        let start = Instant::now();
        black_box(labeler.label(&searches[at].query, &searches[at].results)?);
        best[at] = start.elapsed().min(best[at]);
    }
    Ok(best.iter().sum::<Duration>() / best.len().max(1) as u32)
}
