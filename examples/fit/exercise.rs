//! Streams to practise on, and what a tracker makes of them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use newsclust::incremental::{Adaptive, Evidence, JoinPolicy};
use newsclust::tracker::{ChangeKind, Prepared};
use newsclust::{Article, StoryTracker};

use crate::corpus::{Corpus, Labelled, UNJUDGED};
use crate::random::Random;
use crate::scenes;
use crate::variations::{self, Variation};

type Observer<'a> = &'a mut dyn FnMut(&Evidence, bool);

/// Analysed articles in order of arrival, each with its event. An article's id is its position.
pub type Stream = Vec<(Prepared, usize)>;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// All of a corpus, or a long part of it. It is scored by B-cubed F1.
    Whole,
    Part,
    /// A small feed. Feeds are scored together, by pairwise F1.
    Feed,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Corpus,
    /// The corpus's articles in another form.
    Varied,
    /// With made-up articles.
    MadeUp,
    /// From the [`scenes`].
    Written,
}

/// Streams of one kind from one corpus.
pub struct Exercise {
    pub corpus: String,
    pub shape: Shape,
    pub origin: Origin,
    pub weight: f64,
    pub streams: Vec<Stream>,
}

impl Exercise {
    fn whole(corpus: &Corpus) -> Result<Self> {
        let streams = vec![prepare(corpus.articles.clone())?];
        Ok(Self {
            corpus: corpus.name.clone(),
            shape: Shape::Whole,
            origin: Origin::Corpus,
            weight: 1.0,
            streams,
        })
    }

    /// The whole corpus, and the same as bare headlines. A part of a dense stream would not be dense.
    pub fn dense(corpus: Corpus) -> Result<Vec<Self>> {
        let whole = Self::whole(&corpus)?;
        let streams = vec![prepare(variations::titles_or_first_words(corpus.articles))?];
        let (shape, origin, weight) = (Shape::Part, Origin::Varied, 0.5);
        Ok(vec![whole, Self { corpus: corpus.name, shape, origin, weight, streams }])
    }

    /// The whole corpus, and its parts and feeds in each variation that it allows.
    pub fn all(mut corpus: Corpus) -> Result<Vec<Self>> {
        use Origin::{MadeUp, Varied, Written};
        use Shape::{Feed, Part};
        let is_dated = corpus.most(|it| it.published.is_some());
        // An embedding would not match a changed text, and made-up English would not suit other languages.
        let has_text_only = !corpus.most(|it| it.embedding.is_some());
        let has_both =
            has_text_only && corpus.most(|it| !it.title.is_empty() && !it.body.is_empty());
        let first = corpus.articles[0].0.language;
        let is_one_language =
            has_text_only && corpus.articles.iter().all(|it| it.0.language == first);
        // Each line ends with its weight, how many streams to draw, and whether it applies.
        let kinds: [(Shape, Origin, Variation, f64, usize, bool); 16] = [
            (Feed, Origin::Corpus, variations::unchanged, 4.0, 300, true),
            (Feed, Varied, variations::headlines, 0.45, 50, has_both),
            (Feed, Varied, variations::undated, 0.22, 30, is_dated),
            (Feed, Varied, variations::partly_dated, 0.15, 30, is_dated),
            (Feed, Varied, variations::slowed, 0.3, 40, true),
            (Feed, Varied, variations::few_events, 0.22, 80, true),
            (Feed, MadeUp, variations::column, 0.09, 20, is_one_language),
            (Feed, MadeUp, variations::round_up, 0.09, 20, is_one_language),
            (Part, Varied, variations::headlines, 0.4, 2, has_both),
            (Part, Varied, variations::excerpts, 0.4, 2, has_both),
            (
                Part,
                Varied,
                if is_dated { variations::undated } else { variations::dated },
                0.4,
                2,
                true,
            ),
            (Part, Varied, variations::dated_headlines, 0.4, 2, has_both && !is_dated),
            (Part, MadeUp, variations::notices, 0.18, 1, is_one_language),
            (Feed, Written, scenes::alone, 1.2, 300, is_one_language),
            (Part, Written, scenes::in_a_crowd, 1.1, 8, is_one_language),
            (Part, Varied, variations::crowded, 0.4, 2, is_dated),
        ];
        let mut exercises = vec![Self::whole(&corpus)?];
        for (seed, (shape, origin, vary, weight, count, _)) in
            (100..).zip(kinds).filter(|it| it.1.5)
        {
            // Each has its own seed, so that a change to one leaves the others' streams as they were.
            let random = &mut Random::new(seed);
            let draw = |_| {
                let articles = match (shape, origin) {
                    (Feed, Written) => Vec::new(),
                    (Feed, _) => corpus.feed(origin != Origin::Corpus, random)?,
                    _ => corpus.part(random),
                };
                prepare(vary(articles, random))
            };
            let streams = (0..count).map(draw).collect::<Result<_>>()?;
            exercises.push(Self { corpus: corpus.name.clone(), shape, origin, weight, streams });
        }
        Ok(exercises)
    }

    /// Takes its streams through a tracker, and gives their F1. `observe` is given each
    /// piece of evidence that was scored, and whether its two documents are of one event.
    pub fn run(&self, policy: Adaptive, mut observe: Option<Observer<'_>>) -> Result<f64> {
        let log = observe.is_some().then(Arc::default);
        let empty = StoryTracker::builder()
            .storylines(None)
            .join_policy(Logged(policy, log.clone()))
            .build()?;
        let mut tally = Tally::default();
        for stream in &self.streams {
            let stories = stories(empty.clone(), stream)?;
            tally.add(stream.iter().map(|it| it.1).zip(stories).filter(|it| it.0 != UNJUDGED));
            let Some((log, observe)) = log.as_ref().zip(observe.as_mut()) else { continue };
            for evidence in log.lock().unwrap().drain(..) {
                let [ours, theirs] = evidence.documents.map(|id| stream[id.get() as usize].1);
                if ours != UNJUDGED {
                    observe(&evidence, ours == theirs);
                }
            }
        }
        let (precision, recall) = match self.shape {
            Shape::Feed => (
                tally.right_pairs / tally.found_pairs.max(1.0),
                tally.right_pairs / tally.true_pairs.max(1.0),
            ),
            _ => (tally.precision / tally.articles, tally.recall / tally.articles),
        };
        Ok(2.0 * precision * recall / (precision + recall).max(1e-9))
    }
}

fn prepare(articles: Labelled) -> Result<Stream> {
    thread_local!(static PREPARER: std::cell::RefCell<newsclust::tracker::Preparer> = StoryTracker::new().preparer().into());
    let prepare = |(position, (mut article, event)): (usize, (Article, usize))| {
        article.id = position.to_string();
        Ok((PREPARER.with_borrow_mut(|preparer| preparer.prepare(article))?, event))
    };
    articles.into_iter().enumerate().map(prepare).collect()
}

/// The story that each article ends in.
fn stories(mut tracker: StoryTracker, stream: &[(Prepared, usize)]) -> Result<Vec<u64>> {
    let mut frozen = HashMap::new();
    for (article, _) in stream {
        for change in tracker.insert(article.clone())?.into_changes() {
            if let ChangeKind::Frozen { story } = change.kind {
                frozen.extend(story.articles().iter().map(|it| (it.id().to_owned(), story.id())));
            }
        }
    }
    let story = |(article, _): &(Prepared, usize)| {
        let story = frozen.get(article.id()).copied().or_else(|| tracker.story_of(article.id()));
        Ok(story.context("an article is in no story")?.get())
    };
    stream.iter().map(story).collect()
}

/// Sums over several streams, from which both kinds of F1 follow.
#[derive(Default)]
struct Tally {
    articles: f64,
    precision: f64,
    recall: f64,
    right_pairs: f64,
    true_pairs: f64,
    found_pairs: f64,
}

impl Tally {
    fn add(&mut self, labels: impl Iterator<Item = (usize, u64)>) {
        let mut labels = Vec::from_iter(labels);
        labels.sort_unstable();
        let (mut events, mut stories) = (HashMap::<_, f64>::new(), HashMap::<_, f64>::new());
        for &(event, story) in &labels {
            *events.entry(event).or_default() += 1.0;
            *stories.entry(story).or_default() += 1.0;
        }
        for same in labels.chunk_by(PartialEq::eq) {
            let (count, event, story) =
                (same.len() as f64, events[&same[0].0], stories[&same[0].1]);
            self.precision += count * count / story;
            self.recall += count * count / event;
            self.right_pairs += count * (count - 1.0);
            self.true_pairs += count * (event - 1.0);
            self.found_pairs += count * (story - 1.0);
        }
        self.articles += labels.len() as f64;
    }
}

/// A policy that can keep all the evidence that it scores.
struct Logged(Adaptive, Option<Arc<Mutex<Vec<Evidence>>>>);

impl JoinPolicy for Logged {
    fn name(&self) -> String {
        "logged".into()
    }

    fn score(&self, evidence: &Evidence) -> f32 {
        self.1.iter().for_each(|log| log.lock().unwrap().push(*evidence));
        self.0.score(evidence)
    }

    fn least_cosine(&self) -> f32 {
        self.0.least_cosine()
    }

    fn threshold(&self) -> f32 {
        self.0.threshold()
    }
}
