//! Feeds with wrong dates, and a present that has gone wrong.

use newsclust::Timestamp;
use newsclust::tracker::{Article, StoryTracker};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::support::{
    FERRY, WIRE, YEAR_2099, add, day, frozen, in_milliseconds, is_live, unrelated,
};

const BROKEN: &str = "broken";

/// A tracker that is fed unrelated articles from named sources.
#[derive(Clone, Default)]
struct Stream {
    tracker: StoryTracker,
    sent: usize,
    frozen: usize,
}

impl Stream {
    fn send(&mut self, source: &str, date: Timestamp) -> String {
        self.sent += 1;
        let article = unrelated(self.sent).source(source).published(date);
        let id = article.id.clone();
        self.frozen += frozen(self.tracker.add(article).unwrap().changes()).len();
        id
    }

    /// Sends `count` articles from seven sources in turn, at even steps between two days.
    fn run(&mut self, from: f64, to: f64, count: usize) -> Vec<String> {
        let send = |step| {
            let today = from + (to - from) * step as f64 / count as f64;
            self.send(&format!("paper {}", self.sent % 7), day(today))
        };
        (0..count).map(send).collect()
    }

    fn repeat(&mut self, source: &str, date: Timestamp, count: usize) -> Vec<String> {
        (0..count).map(|_| self.send(source, date)).collect()
    }

    fn live(&self, ids: &[String]) -> usize {
        ids.iter().filter(|id| is_live(&self.tracker, id)).count()
    }

    fn is_led_by_broken(&self) -> bool {
        self.tracker.top(3).iter().any(|story| story.sources() == [BROKEN])
    }

    fn is_at(&self, today: f64) -> bool {
        (day(today - 1.0)..=day(today)).contains(&self.tracker.now().unwrap())
    }
}

fn wrong_dates(today: f64) -> [Timestamp; 5] {
    let later = |days| day(today + days);
    [later(3.0), later(10.0), later(365.0), YEAR_2099, in_milliseconds(day(today))]
}

#[test]
fn one_feed_freezes_nothing_and_does_not_lead_however_much_it_sends() {
    let mut before = Stream::default();
    before.run(0.0, 6.0, 100);
    for (date, count) in wrong_dates(6.0).into_iter().zip([3, 1_500, 5, 600, 40]) {
        let mut stream = before.clone();
        stream.repeat(BROKEN, date, count);
        assert!(!stream.is_led_by_broken(), "{date:?}");
        stream.run(6.0, 6.5, 20);
        assert!(stream.is_at(6.5) && !stream.is_led_by_broken(), "{date:?}");
        assert_eq!(stream.frozen, 0, "{date:?}");
    }
}

#[test]
fn a_few_articles_ten_days_ahead_freeze_nothing_in_a_large_stream() {
    let mut stream = Stream::default();
    stream.run(0.0, 6.0, 20_150);
    stream.repeat(BROKEN, day(16.0), 5);
    assert!(!stream.is_led_by_broken());
    stream.run(6.0, 6.0, 700);
    assert_eq!(stream.frozen, 0);
}

#[test]
fn a_misdated_original_does_not_draw_its_copies_out_of_their_story() {
    let wire = |id, date| Article::new(id, FERRY[0]).body(WIRE).source(id).published(date);
    let mut stream = Stream::default();
    stream.run(0.0, 1.0, 20);
    let mut alone = stream.tracker.clone();
    let misdated = add(&mut alone, wire(BROKEN, day(366.0)));
    assert_eq!(add(&mut alone, wire("agency", day(1.0))), misdated, "with no story to join");

    let report = Article::new("report", FERRY[0]).body(&WIRE[..85]).published(day(1.0));
    let story = add(&mut stream.tracker, report);
    add(&mut stream.tracker, wire(BROKEN, day(366.0)));
    assert_eq!(["a", "b"].map(|id| add(&mut stream.tracker, wire(id, day(1.0)))), [story; 2]);
}

#[test]
fn a_feed_that_is_always_ahead_never_leads() {
    for ahead in [3.0, 10.0, 365.0] {
        let mut stream = Stream::default();
        stream.run(0.0, 1.0, 12);
        for step in 4..80 {
            let today = f64::from(step) / 4.0;
            stream.run(today, today + 0.25, 3);
            stream.send(BROKEN, day(today + ahead));
            assert!(!stream.is_led_by_broken(), "{ahead} days ahead, on day {today}");
        }
    }
}

#[test]
fn a_mended_feed_is_believed_again() {
    let mut stream = Stream::default();
    stream.run(0.0, 1.0, 12);
    stream.repeat(BROKEN, day(400.0), 5);
    stream.run(1.0, 2.0, 12);
    let id = stream.send(BROKEN, day(2.1));
    assert_eq!(stream.tracker.top(1)[0].articles()[0].id(), id);
}

#[test]
fn a_few_wrong_rows_freeze_nothing_whoever_sends_them() {
    for (usual, wrong) in [("wire", ["wire"; 5]), ("", [""; 5]), ("a", ["b", "c", "d", "e", "f"])] {
        let mut stream = Stream::default();
        stream.repeat(usual, day(0.0), 8);
        wrong.into_iter().for_each(|source| drop(stream.send(source, day(365.0))));
        stream.repeat(usual, day(1.0), 8);
        assert!(stream.frozen == 0 && stream.is_at(1.0), "{wrong:?}");
    }
}

#[test]
fn a_stream_that_starts_with_wrong_dates_comes_back() {
    let dates = wrong_dates(0.0).into_iter();
    for (date, count) in dates.flat_map(|date| [3, 5, 300].map(|count| (date, count))) {
        let mut stream = Stream::default();
        let wrong = stream.repeat(BROKEN, date, count);
        let first = stream.run(0.0, 1.0, 30);
        assert!(stream.is_at(1.0) && !stream.is_led_by_broken(), "{count} at {date:?}");
        let rest = stream.run(1.0, 20.0, 150);
        assert_eq!((stream.live(&first), stream.live(&rest[100..])), (0, 50), "{count} {date:?}");
        assert!(date < YEAR_2099 || stream.live(&wrong) == 0, "{count} at {date:?}");
    }
}

#[test]
fn an_only_source_corrects_its_own_dates() {
    for (lead_in, date, count) in [(0, YEAR_2099, 5), (0, day(365.0), 5), (20, day(365.0), 30)] {
        let mut stream = Stream::default();
        stream.repeat("wire", day(0.0), lead_in);
        stream.repeat("wire", date, count);
        let after = Vec::from_iter((0..200).map(|n| stream.send("wire", day(f64::from(n) / 10.0))));
        assert!(stream.is_at(20.0), "{count} at {date:?}");
        assert_eq!((stream.live(&after[..100]), stream.live(&after[135..])), (0, 65));
        assert_eq!(stream.tracker.top(1)[0].articles()[0].id(), after[199]);
    }
}

#[test]
fn no_dates_move_the_present_between_calls_to_advance() {
    let mut stream = Stream::default();
    stream.tracker.advance(day(1.0));
    stream.run(0.0, 1.0, 1_100);
    stream.repeat(BROKEN, day(11.0), 600);
    assert!(stream.frozen == 0 && stream.is_at(1.1) && !stream.is_led_by_broken());
}

#[test]
fn a_time_after_the_year_9999_changes_nothing() {
    let mut stream = Stream::default();
    stream.run(0.0, 1.0, 20);
    let before = stream.tracker.snapshot();
    assert!(stream.tracker.advance(in_milliseconds(day(1.0))).is_empty());
    assert!(stream.tracker.snapshot() == before);
}

#[test]
fn a_later_advance_corrects_a_wrong_one() {
    for wrong in [day(365.0), YEAR_2099] {
        let mut stream = Stream::default();
        stream.tracker.advance(wrong);
        stream.run(0.0, 1.0, 10);
        stream.tracker.add(Article::new("undated", "Library roof leaks")).unwrap();
        assert!(stream.tracker.advance(day(1.0)).is_empty());
        assert!(stream.tracker.advance(day(7.5)).is_empty());
        assert_eq!(frozen(&stream.tracker.advance(day(8.5))).len(), 11);
    }
}

#[test]
fn one_advance_into_the_past_freezes_nothing() {
    let mut stream = Stream::default();
    stream.run(0.0, 1.0, 20);
    for now in [day(1.0), Timestamp::from_unix_seconds(0), day(1.1), day(3.0)] {
        assert!(stream.tracker.advance(now).is_empty());
    }
}

#[test]
fn a_backfill_from_other_sources_does_not_take_the_present_back() {
    let mut stream = Stream::default();
    let live = stream.run(0.0, 3.0, 60);
    stream.run(-400.0, -300.0, 2_000);
    assert!(stream.is_at(3.0));
    assert_eq!(stream.live(&live), 60);
}

#[test]
fn several_sources_cross_a_real_gap_though_some_articles_are_late() {
    let mut stream = Stream::default();
    let before = stream.run(0.0, 3.0, 60);
    for _ in 0..8 {
        stream.run(40.0, 40.0, 5);
        stream.send("slow", day(3.0));
    }
    assert!(stream.is_at(40.0));
    assert_eq!(stream.live(&before), 0);
}

#[test]
fn a_busy_feed_keeps_time_beside_a_rare_one_and_after_the_others_stop() {
    let mut stream = Stream::default();
    for step in 0..600 {
        stream.send(if step % 150 == 1 { "blog" } else { "wire" }, day(f64::from(step) / 5.0));
        assert!(stream.tracker.story_count() < 100, "article {step}");
    }
    assert!(stream.is_at(119.5));

    let mut stream = Stream::default();
    stream.run(0.0, 5.0, 1_000);
    (50..1_200).for_each(|step| drop(stream.send("wire", day(f64::from(step) / 10.0))));
    assert!(stream.is_at(120.0));
}

#[test]
fn feeds_polled_in_turn_and_newest_first_keep_their_dates() {
    for days_between_polls in [1, 3, 30] {
        let mut stream = Stream::default();
        for poll in 1..12 {
            let today = f64::from(poll * days_between_polls);
            for (feed, hours_apart) in [("busy", 2), ("daily", 23), ("local", 9), ("blog", 170)] {
                let ages = (1..=20).map(|item| f64::from(item * hours_apart) / 24.0);
                for age in ages.filter(|&age| poll == 1 || age <= days_between_polls.into()) {
                    stream.send(feed, day(today - age));
                }
            }
            let newest = stream.tracker.top(1)[0].last_time();
            assert_eq!(newest, Some(day(today - 2.0 / 24.0)), "poll {poll} on day {today}");
        }
        assert!(stream.frozen > 0);
    }
}

#[test]
fn the_real_time_limits_the_present() {
    let mut stream = Stream::default();
    let live = stream.run(0.0, 3.0, 30);
    stream.tracker.limit_present(day(3.0));
    stream.run(30.0, 31.0, 100);
    assert_eq!(stream.live(&live), 30);
    assert_eq!(stream.tracker.top(1)[0].articles()[0].id(), live[29]);

    let mut stream = Stream::default();
    stream.run(365.0, 366.0, 100);
    stream.tracker.limit_present(day(0.0));
    assert_eq!(stream.tracker.now(), Some(day(0.0)));
}

/// Streams of any pace, with 5% of their rows from a broken feed, scattered or in one run.
#[test]
fn no_story_freezes_earlier_for_a_broken_feeds_rows() {
    for seed in 0..40 {
        let mut random = Pcg64::seed_from_u64(seed);
        let mut below = |limit: u64| random.next_u64() % limit;
        let (per_day, sources) =
            ([8.0, 20.0, 50.0][below(3) as usize], [1, 3, 40][below(3) as usize]);
        let run = (seed % 2 == 0).then(|| 40 + below(300)).map(|start| start..start + 20);
        let (mut clean, mut mixed, mut today) = (Stream::default(), Stream::default(), 0.0);
        for row in 0..400 {
            today += below(200) as f64 / 100.0 / per_day;
            if run.as_ref().map_or(row > 9 && below(20) == 0, |run| run.contains(&row)) {
                let date = wrong_dates(today)[seed as usize / 2 % 5];
                let article = unrelated(1_000 + row as usize).source(BROKEN).published(date);
                mixed.tracker.add(article).unwrap();
                continue;
            }
            let source = format!("paper {}", below(sources));
            clean.send(&source, day(today));
            mixed.send(&source, day(today));
            assert!(mixed.tracker.now() <= clean.tracker.now(), "seed {seed}, row {row}");
            assert!(row < 10 || !mixed.is_led_by_broken(), "seed {seed}, row {row}");
        }
        let live = clean.tracker.stories().map(|story| story.articles()[0].id().to_owned());
        assert_eq!(mixed.live(&Vec::from_iter(live)), clean.tracker.story_count(), "seed {seed}");
        assert!(clean.frozen > 0 || today < 9.0, "seed {seed}");
    }
}
