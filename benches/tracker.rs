//! Each public operation of `StoryTracker`, on a small and a large tracker of synthetic news.

mod common;

use std::hint::black_box;
use std::time::{Duration, Instant};

use common::{Item, Shape};
use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use newsclust::tracker::{Article, Change, EditError, Outcome, StoryId, StoryTracker};
use newsclust::{Clustering, Timestamp};
use xxhash_rust::xxh3::xxh3_64;

/// Dense enough that the large tracker has frozen nothing.
const DENSE: Shape = Shape { body_words: 60, per_day: 20_000 };

fn article(item: &Item) -> Article {
    Article::new(&item.id, &item.title).body(&item.body).source(&item.source).published(item.time)
}

fn filled(articles: impl IntoIterator<Item = Article>) -> StoryTracker {
    let mut tracker = StoryTracker::new();
    for article in articles {
        tracker.add(article).unwrap();
    }
    tracker
}

fn editing_a_huge_story(_: &mut Criterion) {
    let report = |name: &str, tracker: StoryTracker| {
        let top = tracker.top(1).remove(0);
        let in_order = Vec::from_iter(top.articles().iter().map(|article| article.id()));
        let mut shuffled = in_order.clone();
        shuffled.sort_by_cached_key(|id| xxh3_64(id.as_bytes()));
        let time =
            |ids: &[&str], edit: fn(&mut StoryTracker, &str) -> Result<Vec<Change>, EditError>| {
                let (mut tracker, start) = (tracker.clone(), Instant::now());
                ids.iter().for_each(|id| drop(edit(&mut tracker, id).unwrap()));
                start.elapsed() / ids.len() as u32
            };
        println!(
            "each of {} {name}: removed in order {:.1?}, at random {:.1?}; detached {:.1?}",
            in_order.len(),
            time(&in_order, StoryTracker::remove),
            time(&shuffled, StoryTracker::remove),
            time(&in_order[1..], StoryTracker::detach),
        );
    };
    let items = common::news(100_000, DENSE);
    let copy = |item: &Item| article(&Item { id: item.id.clone(), ..items[0].clone() });
    report("copies of one article", filled(items.iter().map(copy)));
    let report_of = |item: &Item| Article::new(&item.id, &items[0].title).source(&item.source);
    report("articles of one story", filled(items[..50_000].iter().map(report_of)));
}

fn adding(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("add");
    group.sample_size(10).throughput(Throughput::Elements(5_000));
    let shapes =
        [("headlines", Shape::HEADLINES), ("briefs", Shape::BRIEFS), ("articles", Shape::ARTICLES)];
    for (name, shape) in shapes {
        let items = common::news(5_000, shape);
        let articles = || Vec::from_iter(items.iter().map(article));
        let tracker = filled(articles());
        let found = Clustering::from_labels(items.iter().map(|item| tracker.story_of(&item.id)));
        println!("{name}: F1 {:.3}", common::b3_f1(&items, &found));
        group.bench_function(name, |b| b.iter_batched(articles, filled, BatchSize::LargeInput));

        let mut preparer = tracker.preparer();
        let prepared =
            Vec::from_iter(items.iter().map(|it| preparer.prepare(article(it)).unwrap()));
        let insert = |prepared: Vec<_>| {
            let mut tracker = StoryTracker::new();
            prepared.into_iter().for_each(|article| drop(tracker.insert(article).unwrap()));
            tracker
        };
        group.bench_function(format!("{name}, prepared"), |b| {
            b.iter_batched(|| prepared.clone(), insert, BatchSize::LargeInput);
        });
    }
    let items = common::news(5_000, Shape::BRIEFS);
    let embedded = |item: &Item| {
        let values = (0..384).map(|n| libm::sinf((n * (item.event + 1)) as f32));
        article(item).embedding(values.collect())
    };
    group.bench_function("briefs, with embeddings", |b| {
        b.iter_batched(
            || Vec::from_iter(items.iter().map(embedded)),
            filled,
            BatchSize::LargeInput,
        );
    });
    group.finish();

    let sample = || items[..300].iter().map(|item| (article(item), item.event));
    criterion.bench_function("calibrate on 300", |b| {
        b.iter(|| StoryTracker::builder().calibrate(sample()).unwrap());
    });
}

fn operations(criterion: &mut Criterion) {
    for size in [1_000, 100_000] {
        let items = common::news(size, DENSE);
        let mut tracker = filled(items.iter().map(article));
        let mut group = criterion.benchmark_group(format!("{size} live"));
        group.sample_size(10).warm_up_time(Duration::from_millis(100));
        group.measurement_time(Duration::from_millis(500));
        let (last, top, snapshot) = (&items[size - 1], tracker.top(200), tracker.snapshot());
        let story = top[0].id();

        group.bench_function("repeat", |b| {
            b.iter(|| {
                assert_eq!(tracker.add(article(last)).unwrap().outcome(), &Outcome::Unchanged)
            });
        });
        let tracker = &tracker;
        let mut query = |name: &str, answers: &dyn Fn() -> usize| {
            assert!(answers() > 0, "{name} found nothing");
            group.bench_function(name, |b| b.iter(|| black_box(answers())));
        };
        query("story", &|| tracker.story(story).unwrap().articles().len());
        query("stories", &|| tracker.stories().count());
        query("top 20", &|| tracker.top(20).len());
        query("top 20, filtered", &|| tracker.view(|it| it.id().ends_with('7')).top(20).len());
        query("top 20 since", &|| tracker.top_since(items[size / 2].time, 20).len());
        query("keywords", &|| tracker.keywords(&top[0], 5).len());
        query("topics of 200", &|| tracker.topics(&top).unwrap().len());
        query("matches", &|| tracker.matches(article(last)).unwrap().len());
        query("related", &|| tracker.related(story).len());
        query("explain", &|| {
            tracker.explain(top[0].articles()[0].id()).unwrap().shared_terms.len()
        });
        query("memory_bytes", &|| tracker.memory_bytes());
        query("snapshot", &|| tracker.snapshot().len());
        query("restore", &|| StoryTracker::builder().restore(&snapshot).unwrap().article_count());

        // Most edits can be made only once, so each round edits 500 articles of a fresh clone.
        let mut edit = |name: &str, edit: fn(&mut StoryTracker, &Item, StoryId)| {
            let round =
                |it: &mut _| items[size - 500..].iter().for_each(|item| edit(it, item, story));
            group.bench_function(format!("{name} 500"), |b| {
                b.iter_batched_ref(|| tracker.clone(), round, BatchSize::PerIteration);
            });
        };
        edit("update", |it, item, _| drop(it.add(article(item).body(&item.title)).unwrap()));
        edit("remove", |it, item, _| drop(it.remove(&item.id).unwrap()));
        edit("detach", |it, item, _| drop(it.detach(&item.id).unwrap()));
        edit("move", |it, item, to| drop(it.move_article(&item.id, to).unwrap()));
        edit("merge", |it, item, to| drop(it.merge(it.story_of(&item.id).unwrap(), to).unwrap()));

        let later = Timestamp::from_unix_seconds(last.time.unix_seconds() + 20 * 86_400);
        group.bench_function("advance, freezing all", |b| {
            b.iter_batched_ref(|| tracker.clone(), |it| it.advance(later), BatchSize::PerIteration);
        });
    }
}

criterion_group!(benches, editing_a_huge_story, adding, operations);
criterion_main!(benches);
