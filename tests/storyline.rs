//! The storyline linker, used by itself. The headlines are model-written.

use std::collections::BTreeMap;
use std::time::Duration;

use newsclust::storyline::{
    Event, LinkError, MemoryLimits, Signature, StorylineId, StorylineLinker,
};
use newsclust::text::Analyzer;
use newsclust::{GlobalIndex, Language, Timestamp};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const DAY: i64 = 86_400;

fn day(number: i64) -> Option<Timestamp> {
    Some(Timestamp::from_unix_seconds(1_750_000_000 + number * DAY))
}

#[derive(Default)]
struct Signer(Analyzer, GlobalIndex);

impl Signer {
    fn sign(&mut self, title: &str) -> Signature {
        let document = self.0.analyze(title, "", Language::from_tag("en")).unwrap();
        self.1.add(&document);
        Signature::of(&document, &self.1)
    }
}

/// Numbers the stories from 0.
fn linked(stories: &[(i64, &str)]) -> StorylineLinker {
    let (mut signer, mut linker) = (Signer::default(), StorylineLinker::new());
    for (story, &(number, title)) in (0..).zip(stories) {
        linker.add(story, &signer.sign(title), day(number)).unwrap();
    }
    linker
}

#[test]
fn a_trial_is_one_storyline_from_arrest_to_verdict() {
    let linker = linked(&[
        (0, "Curator Ilse Varn arrested over Tarnwick museum theft"),
        (9, "Storm closes Skarvik harbour"),
        (40, "Tarnwick museum theft: Varn pleads not guilty"),
        (70, "Central bank holds interest rates"),
        (200, "Jury finds Varn guilty of Tarnwick museum theft"),
    ]);
    assert_eq!(linker.storylines(), [(StorylineId::new(0), 3)]);
    assert_eq!(linker.stories(StorylineId::new(0)), [0, 2, 4]);
    assert_eq!([0, 2, 4].map(|story| linker.follows(story)), [None, Some(0), Some(2)]);
}

#[test]
fn a_person_or_a_country_is_not_a_storyline() {
    let linker = linked(&[
        (0, "Odile Brannoch opens a hospital wing for children"),
        (10, "Odile Brannoch rejects a plan to raise fuel duty"),
        (20, "Odile Brannoch meets striking teachers over pensions"),
        (30, "Floods cut off mountain villages in Veldoria"),
        (40, "Veldoria wins the world handball title"),
        (50, "Inflation slows again in Veldoria"),
    ]);
    assert_eq!(linker.storylines(), []);
}

#[test]
fn a_story_never_follows_a_later_one() {
    let linker = linked(&[
        (50, "Jury finds Varn guilty of Tarnwick museum theft"),
        (0, "Varn arrested over Tarnwick museum theft"),
    ]);
    assert_eq!(linker.stories(StorylineId::new(0)), [1, 0]);
    assert_eq!(linker.follows(1), None);
}

#[test]
fn a_further_report_links_a_story_whose_first_said_too_little() {
    let (mut signer, mut linker) = (Signer::default(), StorylineLinker::new());
    linker.add(1, &signer.sign("Varn arrested over Tarnwick museum theft"), day(0)).unwrap();
    assert_eq!(linker.add(2, &signer.sign("Jury returns its verdict"), day(30)), Ok(&[][..]));
    let report = signer.sign("Verdict: Varn guilty of Tarnwick museum theft");
    let [from, into] = [2, 1].map(StorylineId::new);
    assert_eq!(
        linker.reinforce(2, &report, day(30)).unwrap(),
        [
            Event::Merged { from, into },
            Event::Linked { story: 2, storyline: into, follows: Some(1) }
        ]
    );
    assert_eq!(linker.resolve(from), into);
}

#[test]
fn a_forgotten_story_attracts_no_other() {
    let (mut signer, mut linker) = (Signer::default(), StorylineLinker::new());
    linker.add(1, &signer.sign("Varn arrested over Tarnwick museum theft"), day(0)).unwrap();
    linker.forget(1).unwrap();
    let later = signer.sign("Varn guilty of Tarnwick museum theft");
    assert_eq!(linker.add(2, &later, day(1)), Ok(&[][..]));
    assert_eq!(linker.forget(1), Err(LinkError::UnknownStory { story: 1 }));
    assert_eq!(linker.add(1, &later, None), Err(LinkError::OutOfOrder { story: 1, last: 2 }));
}

#[test]
fn only_closed_stories_expire_by_age_and_by_number() {
    let limits = MemoryLimits::default().time(Duration::from_secs(30 * DAY as u64)).stories(2);
    let mut linker = StorylineLinker::with_limits(limits);
    for story in 0..4 {
        linker.add(story, &Signature::default(), day(0)).unwrap();
    }
    for story in 1..4 {
        linker.close(story, day(story as i64)).unwrap();
    }
    assert_eq!(linker.expire(day(3)), [Event::Expired { story: 1 }]);
    assert_eq!(linker.expire(day(32)), []);
    assert_eq!(linker.expire(day(33)), [Event::Expired { story: 2 }]);
    assert_eq!(linker.expire(day(9_000)), [Event::Expired { story: 3 }]);
    assert_eq!(linker.story_count(), 1);
}

#[test]
fn memory_levels_off_though_every_story_has_new_words() {
    let mut linker = StorylineLinker::with_limits(MemoryLimits::default().stories(3_000));
    let (mut analyzer, index, mut sizes) = (Analyzer::new(), GlobalIndex::new(), Vec::new());
    for story in 0..12_000 {
        let title = Vec::from_iter((0..16).map(|word| format!("w{story}x{word}"))).join(" ");
        let document = analyzer.analyze(&title, "", Language::from_tag("en")).unwrap();
        linker.add(story, &Signature::of(&document, &index), None).unwrap();
        linker.close(story, None).unwrap();
        linker.expire(None);
        sizes.extend((story % 6_000 == 5_999).then(|| linker.memory_bytes()));
    }
    assert!(sizes[1] <= sizes[0] + sizes[0] / 50 && sizes[1] < 3_000 * 270, "{sizes:?}");
}

/// Each story's storyline and link, as the events alone give them.
#[derive(Default)]
struct Replica {
    stories: BTreeMap<u64, (StorylineId, Option<u64>)>,
    merged: Vec<(StorylineId, StorylineId)>,
}

impl Replica {
    fn apply(&mut self, events: &[Event]) {
        for &event in events {
            match event {
                Event::Linked { story, storyline, follows } => {
                    self.stories.insert(story, (storyline, follows));
                }
                Event::Merged { from, into } => {
                    self.stories.values_mut().filter(|it| it.0 == from).for_each(|it| it.0 = into);
                    self.merged.push((from, into));
                }
                Event::Expired { story } => drop(self.stories.remove(&story)),
                _ => unreachable!(),
            }
        }
    }

    fn check(&self, linker: &StorylineLinker) {
        assert_eq!(linker.story_count(), self.stories.len());
        for (&story, &(storyline, follows)) in &self.stories {
            let follows = follows.filter(|earlier| self.stories.contains_key(earlier));
            assert_eq!(linker.storyline_of(story), Some(storyline));
            assert_eq!(linker.follows(story), follows);
            let members = linker.stories(storyline);
            assert_eq!(members.len(), self.stories.values().filter(|it| it.0 == storyline).count());
            let position = |story| members.iter().position(|&it| it == story).unwrap();
            assert!(follows.is_none_or(|earlier| position(earlier) < position(story)));
        }
        for &(from, into) in &self.merged {
            assert_eq!(linker.stories(from), linker.stories(into));
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(16), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_events_give_the_storylines(
        calls in prop::collection::vec((0..10_u8, any::<[u8; 2]>(), [0..24_u8, 0..24, 0..24, 0..24], 0..20_i64), 120),
    ) {
        let mut linker = StorylineLinker::with_limits(MemoryLimits::default().stories(4));
        let (mut signer, mut replica) = (Signer::default(), Replica::default());
        for (new, (call, picks, words, number)) in (0..).zip(calls) {
            let signature = signer.sign(&words.map(|word| format!("word{word}")).join(" "));
            let known = Vec::from_iter(replica.stories.keys().copied());
            let [a, b] = picks.map(|pick| known.get(usize::from(pick) % known.len().max(1)).copied());
            match (call, a.zip(b)) {
                (0, Some((a, _))) => replica.apply(linker.reinforce(a, &signature, day(number)).unwrap()),
                (1, Some((a, _))) => replica.apply(linker.rewrite(a, &signature).unwrap()),
                (2, Some((a, b))) if a != b => {
                    replica.apply(linker.merge(a, b).unwrap());
                    replica.stories.remove(&a);
                }
                (3, Some((a, _))) => {
                    linker.forget(a).unwrap();
                    replica.stories.remove(&a);
                }
                (4, Some((a, _))) => {
                    linker.close(a, day(number)).unwrap();
                    replica.apply(linker.expire(day(number)));
                }
                _ => {
                    replica.stories.insert(new, (StorylineId::new(new), None));
                    replica.apply(linker.add(new, &signature, day(number)).unwrap());
                }
            }
            replica.check(&linker);
        }
    }
}
