//! Seeded, labelled, synthetic news for the benchmarks.
//!
//! Made-up words follow Zipf's law, between real stop words. Each event has names of its own and
//! shares a topic's words with other events, so that telling events apart takes some work.

#![allow(dead_code, reason = "each benchmark uses a part of this module")]

use newsclust::eval::Scores;
use newsclust::text::Analyzer;
use newsclust::{Clustering, Document, SourceId, Timestamp};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

const VOCABULARY: usize = 50_000;
const NAMES: usize = 2_000_000;
const TOPICS: usize = 60;
const TOPIC_WORDS: usize = 80;
const EVENT_WORDS: usize = 24;
const SOURCES: usize = 200;
/// How many events are being reported at any moment.
const OPEN_EVENTS: usize = 100;
const STOP_WORDS: [&str; 12] =
    ["the", "of", "to", "and", "in", "a", "that", "for", "on", "was", "with", "by"];

/// One article, with the event that it reports.
#[derive(Clone, Debug)]
pub struct Item {
    pub id: String,
    pub title: String,
    pub body: String,
    pub source: String,
    pub time: Timestamp,
    pub event: usize,
}

/// How long the articles are, and how fast they come.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub body_words: usize,
    pub per_day: usize,
}

impl Shape {
    pub const HEADLINES: Self = Self { body_words: 0, per_day: 2_000 };
    /// About 0.8 KB each.
    pub const BRIEFS: Self = Self { body_words: 130, ..Self::HEADLINES };
    /// About 6 KB each.
    pub const ARTICLES: Self = Self { body_words: 1_000, ..Self::HEADLINES };
}

/// The first `count` articles of [`stream`].
pub fn news(count: usize, shape: Shape) -> Vec<Item> {
    stream(shape).take(count).collect()
}

/// Articles in time order, without end, and the same on every run.
pub fn stream(shape: Shape) -> impl Iterator<Item = Item> {
    let mut writer = Writer(Pcg64::seed_from_u64(1));
    let mut open = Vec::from_iter((0..OPEN_EVENTS).map(|id| writer.event(id)));
    let mut next_event = OPEN_EVENTS;
    (0..).map(move |position: usize| {
        let event = &mut open[writer.below(OPEN_EVENTS)];
        let seconds = 1_767_225_600 + position * 86_400 / shape.per_day;
        let item = Item {
            id: format!("a{position}"),
            title: writer.sentence(event, 10, 0.55),
            body: writer.body(event, shape.body_words),
            source: format!("{}.example", spell(writer.zipf(SOURCES))),
            time: Timestamp::from_unix_seconds(seconds as i64),
            event: event.id,
        };
        event.reports_left -= 1;
        if event.reports_left == 0 {
            *event = writer.event(next_event);
            next_event += 1;
        }
        item
    })
}

/// The items analysed, with their times and sources.
pub fn documents(items: &[Item], mut analyzer: Analyzer) -> Vec<Document> {
    let analyze = |item: &Item| {
        let document = analyzer.analyze(&item.title, &item.body, None).expect("within the limits");
        document.published(item.time).source(SourceId::of(&item.source))
    };
    items.iter().map(analyze).collect()
}

/// The items grouped by event.
pub fn truth(items: &[Item]) -> Clustering {
    Clustering::from_labels(items.iter().map(|item| Some(item.event)))
}

/// The B-cubed F1 of a grouping of the items.
pub fn b3_f1(items: &[Item], found: &Clustering) -> f64 {
    Scores::of(&truth(items), found).expect("every item is accounted for").b3_f1
}

struct Event {
    id: usize,
    topic: usize,
    words: Vec<String>,
    reports_left: usize,
}

struct Writer(Pcg64);

impl Writer {
    fn event(&mut self, id: usize) -> Event {
        let word = |position| match position % 3 {
            0 => capitalized(spell(VOCABULARY + self.below(NAMES))),
            _ => spell(200 + self.below(VOCABULARY / 5)),
        };
        let words = (0..EVENT_WORDS).map(word).collect();
        // Most events get a report or two, and a few get dozens.
        let most_reports = 2 + self.zipf(100);
        Event { id, words, topic: self.zipf(TOPICS), reports_left: 1 + self.zipf(most_reports) }
    }

    fn body(&mut self, event: &Event, words: usize) -> String {
        let sentences = (0..words.div_ceil(20)).map(|position| {
            // As in real news, the lead says most about the event.
            self.sentence(event, 20, 0.06 + 0.3 / (1 + position) as f64) + "."
        });
        Vec::from_iter(sentences).join(" ")
    }

    fn sentence(&mut self, event: &Event, words: usize, about_event: f64) -> String {
        let word = |_| {
            if self.unit() < about_event {
                return event.words[self.zipf(EVENT_WORDS)].clone();
            }
            match self.below(10) {
                0..4 => STOP_WORDS[self.zipf(STOP_WORDS.len())].to_owned(),
                4 => spell(500 + event.topic * TOPIC_WORDS + self.zipf(TOPIC_WORDS)),
                _ => spell(self.zipf(VOCABULARY)),
            }
        };
        capitalized(Vec::from_iter((0..words).map(word)).join(" "))
    }

    fn unit(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / (1_u64 << 32) as f64
    }

    fn below(&mut self, limit: usize) -> usize {
        (self.unit() * limit as f64) as usize
    }

    /// A rank in `0..limit`, with a chance about proportional to 1 / (rank + 1).
    fn zipf(&mut self, limit: usize) -> usize {
        libm::pow(limit as f64 + 1.0, self.unit()) as usize - 1
    }
}

/// A pronounceable word for each rank. Common words are short.
fn spell(rank: usize) -> String {
    let (consonants, vowels) = (b"bdfgklmnprstvz", b"aeiou");
    let (mut word, mut rest) = (String::new(), rank + 1);
    while rest > 0 {
        word.push(consonants[rest % consonants.len()].into());
        rest /= consonants.len();
        word.push(vowels[rest % vowels.len()].into());
        rest /= vowels.len();
    }
    // No English suffix ends in k, so stemming keeps the words distinct.
    word + "k"
}

fn capitalized(mut text: String) -> String {
    text[..1].make_ascii_uppercase();
    text
}
