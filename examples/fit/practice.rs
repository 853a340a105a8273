//! The streams that weights are tried on: random cuts of each corpus, in the shapes users bring.

use anyhow::Result;
use newsclust::Clustering;
use newsclust::eval::Scores;
use newsclust::incremental::Event;

use crate::Random;
use crate::corpus::{Corpus, Labelled};
use crate::weights::Weights;

/// A cut is about this many terms long, so that each corpus costs about the same time.
const CUT_TERMS: usize = 150_000;
const MAX_CUT: usize = 3_000;

type Stream<'a> = Vec<&'a Labelled>;

/// Streams of one kind, and how much that kind counts.
pub struct Exercise<'a> {
    pub streams: Vec<Stream<'a>>,
    pub weight: f64,
}

pub fn exercises<'a>(
    corpora: &'a [Corpus],
    extra: &'a [Corpus],
    random: &mut Random,
) -> Vec<Exercise<'a>> {
    let mut exercises = Vec::new();
    for (corpora, weight) in [(corpora, 1.0), (extra, 0.7)] {
        for corpus in corpora {
            let terms: usize =
                corpus.articles.iter().map(|article| article.document.terms().len()).sum();
            let size = (CUT_TERMS * corpus.articles.len() / terms.max(1)).min(MAX_CUT);
            exercises.push(Exercise {
                streams: vec![cut(corpus, &corpus.articles, size, random)],
                weight,
            });
        }
    }
    let mut of_each = |weight, make: &mut dyn FnMut(&'a Corpus, &mut Random) -> Vec<Stream<'a>>| {
        let streams = corpora.iter().flat_map(|corpus| make(corpus, random));
        exercises.push(Exercise {
            streams: streams.filter(|stream| !stream.is_empty()).collect(),
            weight,
        });
    };
    of_each(0.5, &mut |corpus, random| vec![cut(corpus, &corpus.headlines, 700, random)]);
    of_each(0.5, &mut |corpus, random| vec![cut(corpus, &corpus.undated, 300, random)]);
    of_each(0.7, &mut |corpus, random| vec![feed(corpus, 40, 5, false, random)]);
    of_each(0.6, &mut |corpus, random| {
        [1, 2, 2, 3, 4, 8].map(|events| feed(corpus, events, 3, false, random)).into()
    });
    of_each(0.4, &mut |corpus, random| {
        [1, 1, 2, 4, 8].map(|events| feed(corpus, events, 3, true, random)).into()
    });
    of_each(0.7, &mut |corpus, random| {
        [2, 3, 5, 12, 30].map(|size| neighbours(corpus, size, random)).into()
    });
    of_each(0.8, &mut |corpus, random| vec![span(&corpus.slow, 500, random)]);
    of_each(0.4, &mut |corpus, random| {
        Vec::from_iter((0..3).map(|_| with_round_up(corpus, random)))
    });
    exercises
}

/// Most of `size` articles in a row.
fn span<'a>(articles: &'a [Labelled], size: usize, random: &mut Random) -> Stream<'a> {
    let size = size.min(articles.len());
    let span = &articles[random.below(articles.len() - size + 1)..][..size];
    let mut span = Vec::from_iter(span.iter().filter(|_| random.fraction() < 0.95));
    // Feeds often come newest first.
    if random.below(3) == 0 {
        span.reverse();
    }
    span
}

/// Reports of three events, and a round-up of all three, in any order.
fn with_round_up<'a>(corpus: &'a Corpus, random: &mut Random) -> Stream<'a> {
    let Some((round_up, events)) = corpus.round_ups.get(random.below(corpus.round_ups.len()))
    else {
        return Vec::new();
    };
    let rows = events.iter().flat_map(|&event| corpus.events[event].iter().take(3));
    let mut feed = Vec::from_iter(rows.map(|&row| &corpus.articles[row]).chain([round_up]));
    random.shuffle(&mut feed);
    feed
}

/// About `size` articles: a span of time or, without dates, some of the reports of some events.
fn cut<'a>(
    corpus: &Corpus,
    articles: &'a [Labelled],
    size: usize,
    random: &mut Random,
) -> Stream<'a> {
    if !corpus.undated.is_empty() {
        return span(articles, size, random);
    }
    let size = size.min(articles.len());
    let share = (0.95 * size as f64 / articles.len() as f64).sqrt();
    let events: Vec<_> = corpus.events.iter().map(|_| random.fraction() < share).collect();
    let mut cut = Vec::from_iter(
        articles.iter().filter(|article| events[article.event] && random.fraction() < share),
    );
    random.shuffle(&mut cut);
    cut
}

/// A few reports each of a few events that are near in the stream, and perhaps a twin of one.
fn feed<'a>(
    corpus: &'a Corpus,
    events: usize,
    reports: usize,
    twin: bool,
    random: &mut Random,
) -> Stream<'a> {
    if twin && corpus.twins.is_empty() {
        return Vec::new();
    }
    let reach = (4 * events + 30).min(corpus.events.len());
    let mut near =
        Vec::from_iter(&corpus.events[random.below(corpus.events.len() - reach + 1)..][..reach]);
    random.shuffle(&mut near);
    let mut feed = Vec::new();
    for (number, rows) in near.into_iter().take(events).enumerate() {
        let mut rows = rows.clone();
        random.shuffle(&mut rows);
        for &row in rows.iter().take(reports - random.below(2)) {
            feed.push((row, &corpus.articles[row]));
            feed.extend((twin && number == 0).then(|| (row, &corpus.twins[row])));
        }
    }
    feed.sort_by_key(|&(row, _)| row);
    feed.into_iter().map(|(_, article)| article).collect()
}

/// Articles that are near in the stream and share one of their first words, as a search or a
/// feed on one subject gives. Without these, any shared word would seem to prove a match.
fn neighbours<'a>(corpus: &'a Corpus, size: usize, random: &mut Random) -> Stream<'a> {
    let articles = if corpus.headlines.is_empty() || random.below(2) == 0 {
        &corpus.articles
    } else {
        &corpus.headlines
    };
    let opening =
        |article: &'a Labelled| article.document.terms().iter().take(20).map(|term| term.id);
    let later = &articles[random.below(articles.len())..];
    let words = Vec::from_iter(opening(&later[0]));
    let word = words.get(random.below(words.len()));
    let mut events = Vec::new();
    let has_room = |article: &&Labelled| {
        events.push(article.event);
        events.iter().filter(|&&event| event == article.event).count() <= size.div_ceil(3)
    };
    let sharing =
        later.iter().take(1_000).filter(|article| opening(article).any(|term| Some(&term) == word));
    sharing.filter(has_room).take(size).collect()
}

pub struct Outcome {
    pub f1: f64,
    /// The share of articles that were moved after they had been placed.
    pub moved: f64,
}

pub fn run(stream: &[&Labelled], weights: &Weights) -> Result<Outcome> {
    let mut clusterer = weights.clusterer()?;
    let (mut ids, mut frozen, mut moves) = (Vec::new(), vec![None; stream.len()], 0);
    for article in stream {
        let inserted = clusterer.insert(&article.document)?;
        ids.push(inserted.document);
        for event in inserted.events {
            match event {
                Event::Moved { document, .. } if *document != inserted.document => moves += 1,
                Event::Frozen { cluster, documents } => {
                    documents.iter().for_each(|id| frozen[id.get() as usize] = Some(*cluster));
                }
                _ => {}
            }
        }
    }
    let found = ids.into_iter().zip(frozen).map(|(id, frozen)| frozen.or(clusterer.cluster_of(id)));
    let truth = Clustering::from_labels(stream.iter().map(|article| Some(article.event)));
    let f1 = Scores::of(&truth, &Clustering::from_labels(found))?.b3_f1;
    Ok(Outcome { f1, moved: f64::from(moves) / stream.len().max(1) as f64 })
}
