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
        let mut best = vec![Duration::MAX; searches.len()];
        // The searches take turns, so that the processor cannot learn one's branches.
        for _ in 0..RUNS {
            for (search, best) in searches.iter().zip(&mut best) {
                let start = Instant::now();
                black_box(labeler.label(&search.query, &search.results)?);
                *best = start.elapsed().min(*best);
            }
        }
        println!("{name}: {:.2?}", best.iter().sum::<Duration>() / best.len().max(1) as u32);
    }
    Ok(())
}
