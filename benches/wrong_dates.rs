//! What one source's wrong dates do to the other articles of a labelled, dated stream.
//!
//! `NEWSCLUST_LABELLED` lists JSON Lines files, as for the `quality` benchmark. Every twentieth row,
//! or a run of as many, is given to one source and misdated. The stream is compared with one that
//! lacks those rows.

#[path = "common/row.rs"]
mod row;

use std::collections::HashMap;

use anyhow::{Context, Result};
use newsclust::eval::Scores;
use newsclust::tracker::{ChangeKind, Story, StoryId};
use newsclust::{Article, Clustering, StoryTracker, Timestamp};
use row::Row;
use serde_json::Value;

const DAY: i64 = 86_400;
const BROKEN: &str = "broken feed";

type Fault = (&'static str, fn(i64) -> i64);
const FAULTS: [Fault; 6] = [
    ("right dates", |time| time),
    ("+3 days", |time| time + 3 * DAY),
    ("+10 days", |time| time + 10 * DAY),
    ("+1 year", |time| time + 365 * DAY),
    ("2099", |_| 4_070_908_800),
    ("milliseconds", |time| time * 1_000),
];

fn main() -> Result<()> {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/data/feed.jsonl");
    let paths = std::env::var_os("NEWSCLUST_LABELLED").unwrap_or(sample.into());
    for path in std::env::split_paths(&paths) {
        println!("{}", path.display());
        let text = std::fs::read_to_string(&path).context(path.display().to_string())?;
        let parse = |line| serde_json::from_str::<Row<Value>>(line)?.into_parts();
        let rows = text.lines().map(parse).collect::<Result<Vec<_>>>()?;
        let length = rows.len() / 20;
        let run_from = |start| move |row| (start..start + length).contains(&row);
        report("scattered", &rows, |row| row % 20 == 7)?;
        report("a run at the start", &rows, run_from(0))?;
        report("a run in the middle", &rows, run_from(rows.len() / 2))?;
    }
    Ok(())
}

fn report(name: &str, rows: &[(Article, Value)], is_broken: impl Fn(usize) -> bool) -> Result<()> {
    let others = rows.iter().enumerate().filter(|&(row, _)| !is_broken(row));
    let (others, events): (Vec<_>, Vec<_>) = others.map(|(_, row)| row.clone()).unzip();
    let truth = Clustering::from_labels(events.iter().map(|event| Some(event.to_string())));
    let f1 = |fates: &Fates| -> Result<f64> {
        let stories = others.iter().map(|article| Some(fates[&article.id].story));
        Ok(Scores::of(&truth, &Clustering::from_labels(stories))?.b3_f1)
    };
    let without = run(others.iter().cloned())?;
    println!("  {name}: F1 {:.3} without the rows", f1(&without)?);
    for (fault, misdate) in FAULTS {
        let with = run(rows.iter().enumerate().map(|(row, (article, _))| {
            let Some(time) = article.published.filter(|_| is_broken(row)) else {
                return article.clone();
            };
            let time = Timestamp::from_unix_seconds(misdate(time.unix_seconds()));
            article.clone().source(BROKEN).published(time)
        }))?;
        // A story with other members has another last article, and so another time to freeze.
        let earlier = others.iter().map(|article| (&with[&article.id], &without[&article.id]));
        let earlier = earlier.filter(|(a, b)| a.members == b.members && a.frozen_at < b.frozen_at);
        let rows_earlier = Vec::from_iter(earlier.map(|(a, b)| b.frozen_at - a.frozen_at));
        println!(
            "    {fault}: F1 {:+.4}; {} articles froze earlier, by up to {} rows; {} within a week",
            f1(&with)? - f1(&without)?,
            rows_earlier.len(),
            rows_earlier.iter().max().unwrap_or(&0),
            others.iter().filter(|article| with[&article.id].is_premature).count(),
        );
    }
    Ok(())
}

/// What became of an article from a working source.
struct Fate {
    story: StoryId,
    /// How many of the story's articles are from working sources, and the last of them.
    members: (usize, Option<Timestamp>),
    /// How many such articles had been added when it froze, or at the end.
    frozen_at: usize,
    /// Whether its story froze less than a week after its last right date.
    is_premature: bool,
}

type Fates = HashMap<String, Fate>;

fn run(articles: impl Iterator<Item = Article>) -> Result<Fates> {
    let (mut tracker, mut fates) = (StoryTracker::new(), Fates::new());
    let mut note = |story: &Story, frozen_at, today: Option<Timestamp>| {
        let others = story.articles().iter().filter(|article| article.source() != Some(BROKEN));
        let last = others.clone().filter_map(|article| article.published()).max();
        let members = (others.clone().count(), last);
        let idle = today.zip(last).map(|(today, last)| today.unix_seconds() - last.unix_seconds());
        let is_premature = idle.is_some_and(|idle| idle < 7 * DAY);
        for article in others {
            let fate = Fate { story: story.id(), members, frozen_at, is_premature };
            fates.insert(article.id().to_owned(), fate);
        }
    };
    let (mut added, mut today) = (0, None);
    for article in articles {
        if article.source.as_deref() != Some(BROKEN) {
            (added, today) = (added + 1, today.max(article.published));
        }
        for change in tracker.add(article)?.into_changes() {
            if let ChangeKind::Frozen { story } = change.kind {
                note(&story, added, today);
            }
        }
    }
    tracker.stories().for_each(|story| note(&story, added + 1, None));
    Ok(fates)
}
