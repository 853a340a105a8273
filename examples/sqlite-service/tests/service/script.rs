//! A run of calls, with what a tracker that is never interrupted makes of them.

use std::path::Path;

use newsclust::Timestamp;
use newsclust::tracker::{Article, Change, ChangeKind, Episode, Story, StoryId, StoryTracker};
use rusqlite::Connection;
use serde_json::{Value, json};

const FEED: &str = include_str!("../../../data/feed.jsonl");
const DAY: i64 = 86_400;

/// A story's id, title and whether it is frozen; an article's id, title and original.
pub type Row = (u64, String, bool, Option<String>, Option<String>, Option<String>);

/// A story, its storyline, and the story that it follows.
pub type EpisodeRow = (u64, u64, Option<u64>);

pub struct Step {
    pub call: Value,
    pub answer: Value,
    /// What the tables should hold afterwards.
    pub rows: Vec<Row>,
    pub episodes: Vec<EpisodeRow>,
}

/// The sample feed, an editor's work on it, a long silence, and the feed again under new ids.
pub fn script() -> Vec<Step> {
    let mut script = Script::default();
    for (round, start) in [("first", 20_000 * DAY), ("second", 20_100 * DAY)] {
        let articles = articles(round, start);
        articles.iter().for_each(|article| script.add(article.clone()));

        let stories = script.tracker.top(4);
        script.merge(stories[3].id(), stories[2].id());
        script.merge(stories[2].id(), stories[1].id());
        script.split(&[&articles[3].id, &articles[4].id]);
        script.pin_title(&articles[3].id, "An editor's title");
        script.add(articles[0].clone());
        script.add(articles[0].clone().url("https://moved.example/flood"));
        // It was published before the copies that came first, and so takes the credit.
        let mut scoop = articles[6].clone().published(Timestamp::from_unix_seconds(start));
        scoop.id += "-scoop";
        script.add(scoop);
        assert!(script.tracker.explain(&articles[6].id).unwrap().copy_of.is_some());
        // The original of two copies, and then an article that is alone in its story.
        script.detach(&articles[1].id);
        script.remove(&articles[1].id);
        script.remove(&articles[5].id);
        if round == "first" {
            script.advance(Timestamp::from_unix_seconds(start + 90 * DAY));
        }
    }
    let story = script.frozen.iter().find(|story| story.reports().count() > 2).unwrap();
    let other = story.reports().find(|it| it.0 != story.title_article() && it.1.is_empty());
    let taken_down = other.unwrap().0.id().to_owned();
    script.remove(&taken_down);
    script.forget(script.frozen[0].id());
    script.advance(Timestamp::from_unix_seconds(20_460 * DAY));
    script.steps
}

pub fn rows_in(database: &Path) -> Vec<Row> {
    let connection = Connection::open(database).unwrap();
    let sql = "SELECT s.id, s.title, s.frozen, a.id, a.title, a.copy_of
               FROM stories s LEFT JOIN articles a ON a.story = s.id ORDER BY s.id, a.id";
    let mut query = connection.prepare(sql).unwrap();
    query.query_map([], |row| row.try_into()).unwrap().map(Result::unwrap).collect()
}

pub fn episodes_in(database: &Path) -> Vec<EpisodeRow> {
    let connection = Connection::open(database).unwrap();
    let mut query = connection.prepare("SELECT * FROM episodes ORDER BY story").unwrap();
    query.query_map([], |row| row.try_into()).unwrap().map(Result::unwrap).collect()
}

fn articles(round: &str, start: i64) -> Vec<Article> {
    let article = |(line, position): (&str, i64)| {
        let row: Value = serde_json::from_str(line).unwrap();
        let field = |name: &str| row[name].as_str().unwrap();
        Article::new(format!("{round}-{}", field("id")), field("title"))
            .body(field("body"))
            .source(field("source"))
            .published(Timestamp::from_unix_seconds(start + position * 1_800))
    };
    FEED.lines().zip(0..).map(article).collect()
}

#[derive(Default)]
struct Script {
    tracker: StoryTracker,
    frozen: Vec<Story>,
    removed: Vec<String>,
    steps: Vec<Step>,
}

impl Script {
    fn add(&mut self, article: Article) {
        let call = json!({ "add": article });
        let changes = self.tracker.add(article).unwrap().into_changes();
        self.record(call, &changes);
    }

    fn remove(&mut self, article: &str) {
        let changes = self.tracker.remove(article).unwrap();
        self.removed.push(article.into());
        self.record(json!({ "remove": article }), &changes);
    }

    fn detach(&mut self, article: &str) {
        let changes = self.tracker.detach(article).unwrap();
        self.record(json!({ "detach": article }), &changes);
    }

    fn split(&mut self, articles: &[&String]) {
        let changes = self.tracker.split(articles).unwrap();
        self.record(json!({ "split": articles }), &changes);
    }

    fn pin_title(&mut self, article: &str, wording: &str) {
        let changes = self.tracker.pin_title(article, Some(wording)).unwrap();
        self.record(json!({ "pin_title": { "article": article, "wording": wording } }), &changes);
    }

    fn merge(&mut self, from: StoryId, into: StoryId) {
        let changes = self.tracker.merge(from, into).unwrap();
        self.record(json!({ "merge": { "from": from, "into": into } }), &changes);
    }

    fn forget(&mut self, story: StoryId) {
        let changes = self.tracker.forget(story).unwrap();
        self.frozen.retain(|frozen| frozen.id() != story);
        self.record(json!({ "forget": story }), &changes);
    }

    fn advance(&mut self, now: Timestamp) {
        let changes = self.tracker.advance(now);
        self.record(json!({ "advance": now }), &changes);
    }

    fn record(&mut self, call: Value, changes: &[Change]) {
        for change in changes {
            if let ChangeKind::Frozen { story } = &change.kind {
                self.frozen.push(story.clone());
            }
        }
        let live = self.tracker.stories().map(|story| (story, false));
        let mut rows = Vec::new();
        for (story, frozen) in live.chain(self.frozen.iter().map(|story| (story.clone(), true))) {
            for article in
                story.articles().iter().filter(|it| !self.removed.contains(&it.id().into()))
            {
                let [id, title] = [article.id(), article.title()].map(|text| Some(text.into()));
                let original = article.copy_of().map(String::from);
                rows.push((story.id().get(), story.title().into(), frozen, id, title, original));
            }
        }
        rows.sort();
        let episodes = rows.iter().filter_map(|row| self.tracker.episode(StoryId::new(row.0)));
        let row = |it: Episode| (it.story.get(), it.storyline.get(), it.follows.map(StoryId::get));
        let mut episodes = Vec::from_iter(episodes.map(row));
        episodes.dedup();
        self.steps.push(Step { call, answer: json!({ "changes": changes }), rows, episodes });
    }
}
