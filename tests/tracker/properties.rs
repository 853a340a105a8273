//! Seeded random sequences of every operation.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use newsclust::Timestamp;
use newsclust::incremental::{FreezeLimits, FreezeLimitsBuilder};
use newsclust::tracker::{
    Article, Change, ChangeKind, EditError, Outcome, StoryId, StoryTracker, StoryTrackerBuilder,
};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::replica::Replica;
use crate::support::{FERRY, WIRE, YEAR_1970, YEAR_2099, day, in_milliseconds};

const WORDS: [&str; 26] = [
    "amber", "birch", "cedar", "delta", "ember", "fjord", "grove", "heron", "inlet", "jetty",
    "kayak", "larch", "marsh", "nettle", "otter", "pine", "quarry", "reed", "slate", "tarn",
    "upland", "vale", "willow", "yarrow", "zinc", "dune",
];

#[derive(Clone, Debug)]
enum Call {
    Add(Article),
    Remove(String),
    Move(String, StoryId),
    Detach(String),
    Split([String; 3]),
    Pin(String, Option<&'static str>),
    Unpin(StoryId),
    Merge(StoryId, StoryId),
    Advance(Timestamp),
}

/// The changes, and for an `add` its story and outcome.
type Answer = Result<(Vec<Change>, Option<(StoryId, Outcome)>), EditError>;

impl Call {
    fn on(&self, tracker: &mut StoryTracker) -> Answer {
        let changes = match self {
            Call::Add(article) => {
                let update = tracker.add(article.clone()).unwrap();
                let placed = Some((update.story(), update.outcome().clone()));
                return Ok((update.into_changes(), placed));
            }
            Call::Remove(id) => tracker.remove(id),
            Call::Move(id, to) => tracker.move_article(id, *to),
            Call::Detach(id) => tracker.detach(id),
            Call::Split(ids) => tracker.split(ids),
            Call::Pin(id, wording) => tracker.pin_title(id, *wording),
            Call::Unpin(story) => tracker.unpin_title(*story),
            Call::Merge(from, into) => tracker.merge(*from, *into),
            Call::Advance(now) => Ok(tracker.advance(*now)),
        };
        changes.map(|changes| (changes, None))
    }
}

struct Script {
    random: Pcg64,
    today: f64,
    sent: Vec<Article>,
}

impl Script {
    fn below(&mut self, limit: usize) -> usize {
        self.random.next_u32() as usize % limit.max(1)
    }

    /// Events overlap in their words, so that stories merge and articles are hard to place.
    fn text(&mut self, event: usize, words: usize) -> String {
        let word = |_| {
            let place = 3 * event + self.below(8);
            format!("{}{}", WORDS[place % 26], WORDS[place / 26 % 26])
        };
        Vec::from_iter((0..words).map(word)).join(" ")
    }

    fn recent(&mut self) -> Article {
        let back = self.below(40) + 1;
        self.sent.get(self.sent.len().saturating_sub(back)).cloned().unwrap_or_else(|| self.fresh())
    }

    fn fresh(&mut self) -> Article {
        let event = self.today as usize / 2 + 2 * self.below(8) + self.below(2);
        let (title_words, body_words) = (self.below(10), 12 * self.below(5));
        let mut article = Article::new(self.sent.len().to_string(), self.text(event, title_words));
        article.body = self.text(event, body_words);
        article.source = (self.below(4) > 0).then(|| format!("source {}", self.below(30)));
        article.url = (self.below(3) == 0).then(|| format!("https://a.example/{}", self.below(30)));
        article.published = match self.below(30) {
            0 => Some(YEAR_1970),
            1 => Some(YEAR_2099),
            2..4 => None,
            4 => Some(in_milliseconds(day(self.today))),
            5..9 => Some(day(self.today - self.below(400) as f64)),
            _ => Some(day(self.today)),
        };
        if self.below(20) == 0 {
            let ahead = [3.0, 10.0, 365.0][self.below(3)];
            article = article.source("broken").published(day(self.today + ahead));
        }
        article
    }

    fn story(&mut self, replica: &Replica) -> StoryId {
        let known = Vec::from_iter(replica.titles.keys().chain(replica.merged.keys().last()));
        known.get(self.below(known.len() + 1)).map_or(StoryId::new(1), |&&story| story)
    }

    fn next(&mut self, replica: &Replica) -> Call {
        self.today += if self.below(250) == 0 { 365.0 } else { self.below(4) as f64 / 10.0 };
        let (mut article, other) = (self.fresh(), self.recent());
        let other_id = other.id.clone();
        match self.below(40) {
            0..3 => return Call::Remove(other.id),
            3..5 => return Call::Move(other.id, self.story(replica)),
            5 => return Call::Detach(other.id),
            6 => return Call::Merge(self.story(replica), self.story(replica)),
            7 if self.today > 30.0 => return Call::Advance(day(self.today)),
            8..10 => article = other,
            10..12 => article.id = other.id,
            12..15 => (article.id, article.body) = (other.id, other.body),
            15..23 => article.body = other.body,
            23 => return Call::Split([other.id, self.recent().id, self.recent().id]),
            24 => return Call::Pin(other.id, [None, Some("Pinned words")][self.below(2)]),
            25 => return Call::Unpin(self.story(replica)),
            26 => article.body = other.body[..other.body.len() / 2].to_owned(),
            27 => (article.title, article.body) = (other.title, String::new()),
            28 if self.below(4) == 0 => {
                let wrong = [in_milliseconds(day(self.today)), day(self.today + 365.0), day(0.0)];
                return Call::Advance(wrong[self.below(3)]);
            }
            _ => {}
        }
        // Others use the same term, but no other article spells it this way.
        if !article.body.is_empty() && self.sent.iter().all(|sent| *sent != article) {
            article.body = article.body.replace(&own_spelling(&other_id), "");
            article.body += &format!(" {}", own_spelling(&article.id));
        }
        self.sent.push(article.clone());
        Call::Add(article)
    }
}

/// A word in a pattern of capitals that stands for an article's id.
fn own_spelling(id: &str) -> String {
    let number: usize = id.parse().unwrap();
    let letter = |(place, letter): (usize, char)| {
        if (number << 2 | 2) >> place & 1 == 1 { letter.to_ascii_uppercase() } else { letter }
    };
    "embezzlements".chars().enumerate().map(letter).collect()
}

fn builder(seed: u64) -> StoryTrackerBuilder {
    let days = |days: u64| Duration::from_secs(days * 86_400);
    let limits = match seed % 4 {
        0 => Ok(FreezeLimits::default()),
        1 => FreezeLimits::builder().max_live(1 + seed as usize).build(),
        2 => FreezeLimitsBuilder::paper().max_age(days(3)).build(),
        _ => FreezeLimits::builder().idle_time(days(2)).build(),
    };
    StoryTracker::builder().freeze_policy(limits.unwrap()).granularity((seed % 3) as f32 / 2.0)
}

#[test]
fn the_feed_replays_snapshots_change_nothing_and_no_article_is_lost() {
    let mut kinds = BTreeSet::new();
    for seed in 0..12 {
        let mut script = Script { random: Pcg64::seed_from_u64(seed), today: 0.0, sent: vec![] };
        let mut unbroken = builder(seed).build().unwrap();
        let mut restarted = unbroken.clone();
        let mut replica = Replica::default();
        let mut accepted = BTreeMap::<String, Vec<Article>>::new();
        for step in 0..400 {
            let call = script.next(&replica);
            let was_known = matches!(&call, Call::Add(it) if unbroken.story_of(&it.id).is_some());
            let answer = call.on(&mut unbroken);
            assert_eq!(answer, call.on(&mut restarted), "seed {seed}, step {step}: {call:?}");
            let (changes, placed) = answer.unwrap_or_default();
            replica.apply(&changes);
            kinds.extend(changes.iter().map(|change| name(&change.kind)));
            if let (Call::Add(Article { id, .. }), Some((story, _))) = (&call, placed) {
                let live = replica.articles.get(id).map(|row| row.story);
                assert_eq!(live.or(replica.frozen.get(id).copied()), Some(story));
            }
            if let Call::Add(article) = &call {
                // No version that was accepted changes anything when it comes again.
                let versions = accepted.entry(article.id.clone()).or_default();
                if !was_known {
                    versions.clear();
                }
                assert!(
                    !versions.contains(article) || changes.is_empty(),
                    "seed {seed}, step {step}"
                );
                versions.extend((!changes.is_empty()).then(|| article.clone()));
            } else if let Call::Remove(id) = &call {
                let bytes = String::from_utf8_lossy(&unbroken.snapshot()).into_owned();
                assert!(!bytes.contains(&own_spelling(id)), "seed {seed}, step {step}");
                assert_eq!(unbroken.story_of(id), None);
            }
            if step % 4 == 0 {
                replica.assert_equals(&unbroken);
            }
            if script.below(25) == 0 {
                let bytes = restarted.snapshot();
                assert!(bytes == unbroken.snapshot(), "seed {seed}, step {step}");
                restarted = builder(seed).restore(&bytes).unwrap();
                assert_eq!(restarted.top(5), unbroken.top(5));
                assert!(unbroken.top(usize::MAX).starts_with(&unbroken.top(3)));
            }
        }
        for Article { id, .. } in &script.sent {
            let places = [
                replica.articles.contains_key(id),
                replica.frozen.contains_key(id),
                replica.removed.contains(id),
            ];
            assert_eq!(places.iter().filter(|&&is_there| is_there).count(), 1, "article {id}");
        }
    }
    assert_eq!(
        kinds.len(),
        13,
        "the sequences must make every kind of change but `forgotten`: {kinds:?}"
    );
}

#[test]
fn the_earliest_copy_is_the_original_in_any_order_of_arrival() {
    for seed in 0..40 {
        let mut script = Script { random: Pcg64::seed_from_u64(seed), today: 0.0, sent: vec![] };
        let (mut tracker, mut replica) = (StoryTracker::new(), Replica::default());
        let mut first_published = BTreeMap::<String, (Timestamp, usize)>::new();
        for step in 0..20 {
            let (id, date) = (script.below(8).to_string(), day(script.below(24) as f64 / 24.0));
            let article = Article::new(&id, FERRY[script.below(4)]).body(WIRE).published(date);
            replica.apply(tracker.add(article).unwrap().changes());
            let claim = first_published.entry(id).or_insert((date, step));
            claim.0 = claim.0.min(date);
            let earliest = first_published.iter().min_by_key(|&(_, claim)| claim).unwrap().0;
            let reports = replica.articles.iter().filter(|(_, row)| row.copy_of.is_none());
            assert!(reports.map(|(id, _)| id).eq([earliest]), "seed {seed}, step {step}");
            replica.assert_equals(&tracker);
        }
    }
}

/// The name of a change in JSON, which it must also survive.
fn name(kind: &ChangeKind) -> String {
    let json = serde_json::to_string(kind).unwrap();
    assert_eq!(&serde_json::from_str::<ChangeKind>(&json).unwrap(), kind);
    json.split('"').nth(1).unwrap().to_owned()
}
