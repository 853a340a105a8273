//! The slowest single `add` of streams that are made to cause a pause. An argument picks the streams
//! whose names contain it.

mod common;
#[path = "common/stopwatch.rs"]
mod stopwatch;

use anyhow::{Context, Result, ensure};
use common::{Item, Shape};
use newsclust::Timestamp;
use newsclust::incremental::FirstMatch;
use newsclust::tracker::{Article, ChangeKind, StoryTracker};
use stopwatch::Stopwatch;

const COUNT: usize = 200_000;
const SHAPE: Shape = Shape { body_words: 60, per_day: 100_000 };

fn article(item: &Item) -> Article {
    Article::new(&item.id, &item.title).body(&item.body).source(&item.source).published(item.time)
}

/// The headline of `of`, from its own source, which keeps it from being a copy.
fn report(item: &Item, of: &Item) -> Article {
    Article::new(&item.id, &of.title).source(&of.source).published(item.time)
}

/// The default policy does not trust words that fill the whole stream, so a plain one builds the
/// largest stories.
fn tracker(largest: usize) -> Result<StoryTracker> {
    let builder = StoryTracker::builder();
    Ok(if largest > 1 { builder.join_policy(FirstMatch::new(0.5)?) } else { builder }.build()?)
}

fn main() -> Result<()> {
    let items = common::news(COUNT + 10_000, SHAPE);
    let (items, later) = items.split_at(COUNT);
    let wanted = std::env::args().skip(1).find(|it| !it.starts_with('-')).unwrap_or_default();
    // Each stream is followed by news of a year later, at which all its stories fall due.
    let run = |name: &str, size: usize, make: &dyn Fn(usize, &Item) -> Article| -> Result<()> {
        if !name.contains(&wanted) {
            return Ok(());
        }
        let mut tracker = tracker(size)?;
        let [mut filling, mut freezing] = [Stopwatch::default(); 2];
        for (at, item) in items.iter().enumerate() {
            let article = make(at, item);
            filling.time(|| tracker.add(article))?;
        }
        // A freeze hands a story over whole, so it cannot be quicker than reading that story.
        let mut reading = Stopwatch::default();
        let first = tracker.story_of(&items[0].id).context("the first article is gone")?;
        reading.time(|| tracker.story(first));
        let (mut frozen, mut largest) = (0, 0);
        for item in later {
            let time = Timestamp::from_unix_seconds(item.time.unix_seconds() + 365 * 86_400);
            let article = article(item).published(time);
            for change in freezing.time(|| tracker.add(article))?.changes() {
                if let ChangeKind::Frozen { story, .. } = &change.kind {
                    (frozen, largest) = (frozen + 1, story.articles().len().max(largest));
                }
            }
        }
        ensure!(largest >= size, "{name}: the largest story had only {largest} articles");
        println!("{name}: {frozen} stories froze, the largest of {largest}");
        println!("  filling: {filling}\n  freezing: {freezing}");
        println!("  reading the first story: {:.1?}", reading.slowest);
        Ok(())
    };
    run("ordinary news", 1, &|_, item| article(item))?;
    run("newest first", 1, &|at, _| article(&items[COUNT - 1 - at]))?;
    run("stories of 2,000", 2_000, &|at, item| report(item, &items[at % 100 * 2_000]))?;
    run("one story", COUNT, &|_, item| report(item, &items[0]))?;
    run("copies of one article", COUNT, &|_, item| {
        article(&Item { id: item.id.clone(), ..items[0].clone() })
    })?;

    if "merge".contains(&wanted) {
        let mut tracker = tracker(COUNT / 2)?;
        for (at, item) in items.iter().enumerate() {
            tracker.add(report(item, &items[at % 2 * (COUNT - 1)]))?;
        }
        let (top, mut merging) = (tracker.top(2), Stopwatch::default());
        merging.time(|| tracker.merge(top[1].id(), top[0].id()))?;
        let sizes = Vec::from_iter(top.iter().map(|story| story.articles().len()));
        println!("merge of stories of {sizes:?}: {:.1?}", merging.slowest);
    }
    Ok(())
}
