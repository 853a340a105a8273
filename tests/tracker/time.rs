//! Dates as feeds really give them.

use std::time::Duration;

use newsclust::Timestamp;
use newsclust::incremental::{FreezeLimits, FreezePolicy};
use newsclust::tracker::{Article, StoryTracker};

use crate::support::{
    BANK, FERRY, WIRE, YEAR_1970, YEAR_2099, add, add_titles, day, frozen, is_live, unrelated,
};

/// A tracker that is fed unrelated articles.
#[derive(Default)]
struct Feed {
    tracker: StoryTracker,
    sent: usize,
}

impl Feed {
    /// Returns the article's id.
    fn send(&mut self, date: Option<Timestamp>) -> String {
        self.sent += 1;
        let mut article = unrelated(self.sent);
        article.published = date;
        let id = article.id.clone();
        add(&mut self.tracker, article);
        id
    }

    /// Sends `count` articles at even steps between two days, and returns their ids.
    fn run(&mut self, from: f64, to: f64, count: usize) -> Vec<String> {
        let days = (0..count).map(|step| from + (to - from) * step as f64 / count as f64);
        days.map(|today| self.send(Some(day(today)))).collect()
    }

    fn live(&self, ids: &[String]) -> usize {
        ids.iter().filter(|id| is_live(&self.tracker, id)).count()
    }
}

#[test]
fn sparse_and_dense_feeds_freeze_after_a_week_and_never_sooner() {
    for (days, count) in [(40.0, 1_000_usize), (300.0, 300), (1_000.0, 200), (4_000.0, 100)] {
        let mut feed = Feed::default();
        let mut sent = Vec::new();
        let window = (7.0 * count as f64 / days) as usize;
        for step in 0..count {
            sent.push(feed.send(Some(day(days * step as f64 / count as f64))));
            assert!(is_live(&feed.tracker, &sent[step.saturating_sub(window)]), "{days} days");
            assert!(feed.tracker.story_count() <= window + 16, "{days} days, article {step}");
        }
    }
}

#[test]
fn odd_dates_neither_freeze_stories_nor_outlive_them() {
    let odd_dates = [None, Some(YEAR_1970), Some(YEAR_2099), Some(day(-30.0)), Some(day(400.0))];
    for (odd, lead_in) in odd_dates.into_iter().flat_map(|odd| [(odd, 0), (odd, 30)]) {
        let mut feed = Feed::default();
        let mut usual = feed.run(0.0, 3.0, lead_in);
        let mut strays = Vec::new();
        for today in 3..7 {
            strays.push(feed.send(odd));
            usual.extend(feed.run(today.into(), today.into(), 4));
        }
        assert_eq!(feed.live(&usual) + feed.live(&strays), feed.sent, "{odd:?}");
        feed.run(7.0, 20.0, 100);
        assert_eq!(feed.live(&usual) + feed.live(&strays), 0, "{odd:?}");
    }
}

#[test]
fn a_feed_of_dates_in_2099_does_not_move_the_clock() {
    let mut feed = Feed::default();
    let usual = feed.run(0.0, 5.0, 100);
    (0..50).for_each(|_| drop(feed.send(Some(YEAR_2099))));
    assert_eq!(feed.live(&usual), 100);
}

#[test]
fn a_wild_date_is_not_a_storys_time_and_does_not_top_the_ranking() {
    let mut tracker = StoryTracker::new();
    add(&mut tracker, unrelated(0).published(YEAR_2099));
    let dates = [day(0.0), day(0.5), YEAR_2099, YEAR_1970];
    let ferry = FERRY.into_iter().zip(dates).map(|(it, date)| Article::new(it, it).published(date));
    let stories = Vec::from_iter(ferry.map(|article| add(&mut tracker, article)));
    assert_eq!(stories, [stories[0]; 4]);
    for number in 1..6 {
        add(&mut tracker, unrelated(number).published(day(1.0)));
    }
    let top = &tracker.top(1)[0];
    assert_eq!((top.id(), top.first_time()), (stories[0], Some(day(0.0))));
    assert_eq!(top.last_time(), Some(day(0.5)));
}

#[test]
fn a_date_in_next_year_is_believed_only_until_an_ordinary_one_follows() {
    let mut feed = Feed::default();
    feed.run(0.0, 1.0, 10);
    let stray = feed.send(Some(day(366.0)));
    let usual = feed.send(Some(day(1.0)));
    assert_eq!(feed.tracker.top(1)[0].articles()[0].id(), usual);
    let story = feed.tracker.story(feed.tracker.story_of(&stray).unwrap()).unwrap();
    assert_eq!((story.last_time(), story.articles()[0].published()), (None, Some(day(366.0))));
}

#[test]
fn a_gap_of_a_year_freezes_only_what_came_before() {
    let mut feed = Feed::default();
    let (before, after) = (feed.run(0.0, 5.0, 200), feed.run(370.0, 371.0, 30));
    assert_eq!((feed.live(&before), feed.live(&after)), (0, 30));
}

#[test]
fn a_backfill_freezes_behind_itself_and_leaves_live_stories_alone() {
    for (from, to) in [(-900.0, -600.0), (-600.0, -900.0), (-9_000.0, -8_700.0)] {
        let mut feed = Feed::default();
        let live = feed.run(0.0, 5.0, 40);
        let old = feed.run(from, to, 600);
        let pair = [0, 1].map(|n| Article::new(FERRY[n], FERRY[n]).published(day(to)));
        let [first, second] = pair.map(|article| add(&mut feed.tracker, article));
        assert_eq!(first, second);
        feed.run(to, to, 300);
        // The first three dates of a very old archive are taken for mistakes.
        assert_eq!(
            (feed.live(&live), feed.live(&old[3..500]), feed.live(&old[590..])),
            (40, 0, 10)
        );

        feed.run(5.0, 25.0, 100);
        assert_eq!(feed.live(&live) + feed.live(&old), 0);
    }
}

#[test]
fn a_newest_first_feed_keeps_freezing() {
    let mut feed = Feed::default();
    let sent = feed.run(300.0, 0.0, 1_200);
    assert_eq!((feed.live(&sent[70..750]), feed.live(&sent[1_150..])), (0, 50));
}

#[test]
fn advance_freezes_a_quiet_stream_and_outranks_dates() {
    let mut feed = Feed::default();
    feed.tracker.advance(day(0.0));
    let sent = [feed.run(0.0, 0.0, 3), feed.run(60.0, 61.0, 10), vec![feed.send(None)]].concat();
    assert!(feed.tracker.advance(day(7.0)).is_empty());
    assert_eq!(frozen(&feed.tracker.advance(day(7.1))).len(), sent.len());
    assert_eq!(feed.tracker.now(), Some(day(7.1)));
}

#[test]
fn a_story_that_never_goes_quiet_freezes_at_its_greatest_age() {
    let mut feed = Feed::default();
    let stories = Vec::from_iter((0..220).map(|number| {
        let today = number as f64 / 2.0;
        feed.run(today, today, 2);
        let copy = Article::new(number.to_string(), FERRY[0]).body(WIRE).published(day(today));
        add(&mut feed.tracker, copy)
    }));
    assert_eq!(stories[170], stories[0]);
    assert_ne!(stories[219], stories[0]);
}

#[test]
fn the_papers_sweep_waits_for_the_next_day() {
    let mut tracker = StoryTracker::builder().freeze_policy(FreezeLimits::paper()).build().unwrap();
    add(&mut tracker, unrelated(0).published(day(0.25)));
    assert!(tracker.advance(day(7.9)).is_empty());
    assert_eq!(tracker.advance(day(8.1)).len(), 1);
}

#[test]
fn a_users_policy_can_keep_big_stories_longer() {
    struct DayPerArticle;
    impl FreezePolicy for DayPerArticle {
        fn name(&self) -> String {
            "a day per article".into()
        }
        fn idle_time(&self, size: usize) -> Option<Duration> {
            Some(Duration::from_secs(86_400 * size as u64))
        }
    }
    let mut tracker = StoryTracker::builder().freeze_policy(DayPerArticle).build().unwrap();
    tracker.advance(day(0.0));
    let ferry = add_titles(&mut tracker, "f", &FERRY);
    let bank = add_titles(&mut tracker, "b", &BANK[..2]);
    for (today, story) in [(2.5, bank), (4.5, ferry)] {
        let changes = tracker.advance(day(today));
        assert_eq!(Vec::from_iter(frozen(&changes).iter().map(|story| story.id())), [story]);
    }
}

#[test]
fn limits_of_zero_are_refused() {
    let error = FreezeLimits::builder().max_live(0).build().unwrap_err();
    assert_eq!(error.to_string(), "max_live must be at least 1, got 0");
    assert!(
        FreezeLimits::builder().idle_time(Duration::ZERO).max_age(Duration::MAX).build().is_err()
    );
    assert!(FreezeLimits::builder().max_age(Duration::from_millis(5)).build().is_err());
}

#[test]
fn each_limit_can_be_lifted() {
    let lifted = FreezeLimits::builder().idle_time(None).max_age(None).max_live(None);
    assert_eq!(lifted.build(), Ok(FreezeLimits::never()));
}

#[test]
fn extreme_times_overflow_nothing() {
    let mut feed = Feed::default();
    for seconds in [i64::MIN, i64::MAX, -1, i64::MIN + 1, i64::MAX - 1] {
        let time = Timestamp::from_unix_seconds(seconds);
        (0..8).for_each(|_| drop(feed.send(Some(time))));
        feed.tracker.advance(time);
        assert_eq!(feed.tracker.top(usize::MAX).len(), feed.tracker.story_count());
    }
}
