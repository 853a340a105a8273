//! Made-up articles, and short ways to say things about them.

use newsclust::Timestamp;
use newsclust::tracker::{Article, Change, ChangeKind, Story, StoryId, StoryTracker};

use crate::synthetic::Item;

pub const FERRY: [&str; 4] = [
    "Ferry runs aground off Skarvik harbour",
    "Skarvik ferry aground, passengers safe",
    "Passengers rescued from ferry aground near Skarvik",
    "Tugs free ferry that ran aground at Skarvik",
];
pub const BANK: [&str; 3] = [
    "Central bank holds interest rates",
    "Interest rates on hold, central bank says",
    "Central bank keeps interest rates unchanged",
];
pub const WIRE: &str = "A car ferry carrying 212 passengers ran aground on a sandbank outside \
    Skarvik harbour in thick fog. Lifeboats took everyone ashore within three hours, and nobody \
    was hurt, the coastguard said. The operator, Nordlys Line, has cancelled crossings while \
    divers inspect the hull. Pilots have long warned that the channel is silting up, and dredging \
    planned for last spring was postponed when the council ran short of money.";

/// A day counted from the start of 2026.
pub fn day(days: f64) -> Timestamp {
    Timestamp::from_unix_seconds(1_767_225_600 + (days * 86_400.0) as i64)
}

pub fn in_milliseconds(date: Timestamp) -> Timestamp {
    Timestamp::from_unix_seconds(date.unix_seconds() * 1_000)
}

pub const YEAR_1970: Timestamp = Timestamp::from_unix_seconds(0);
pub const YEAR_2099: Timestamp = Timestamp::from_unix_seconds(4_070_908_800);

/// An article that shares no word with that of any other number.
pub fn unrelated(number: usize) -> Article {
    let word: String = number.to_string().bytes().map(|digit| char::from(digit + 49)).collect();
    Article::new(format!("n{number}"), format!("{word}xk {word}yk {word}zk"))
}

pub fn article(item: &Item) -> Article {
    Article::new(&item.id, &item.title).body(&item.body).source(&item.source).published(item.time)
}

pub fn add(tracker: &mut StoryTracker, article: Article) -> StoryId {
    tracker.add(article).unwrap().story()
}

/// Adds these titles with the ids `{prefix}0`, `{prefix}1` and so on. Returns the last one's story.
pub fn add_titles(tracker: &mut StoryTracker, prefix: &str, titles: &[&str]) -> StoryId {
    let articles = titles.iter().enumerate().map(|(n, &t)| Article::new(format!("{prefix}{n}"), t));
    articles.fold(StoryId::new(0), |_, article| add(tracker, article))
}

pub fn ids(story: &Story) -> Vec<&str> {
    story.articles().iter().map(|article| article.id()).collect()
}

pub fn frozen(changes: &[Change]) -> Vec<&Story> {
    let stories = changes.iter().filter_map(|change| match &change.kind {
        ChangeKind::Frozen { story } => Some(story),
        _ => None,
    });
    stories.collect()
}

pub fn is_live(tracker: &StoryTracker, article: &str) -> bool {
    tracker.story_of(article).and_then(|story| tracker.story(story)).is_some()
}
