//! Two alerts for a media monitor: a client's saved search, and breaking news.

use std::collections::BTreeSet;
use std::error::Error;

use newsclust::text::TextError;
use newsclust::tracker::{Article, Episode, StoryId, StoryTracker};

/// The stories that have a client's words, and have gained reports since the last poll.
fn saved_alert(tracker: &StoryTracker, words: &str, seen: u64) -> Result<Vec<Episode>, TextError> {
    let gained =
        BTreeSet::from_iter(tracker.gained_since(seen, usize::MAX).iter().map(|it| it.story));
    let mut found = tracker.search(words, usize::MAX)?;
    found.retain(|episode| gained.contains(&episode.story));
    Ok(found)
}

/// The stories that have reached three independent sources, each reported once.
fn breaking_news(tracker: &StoryTracker, seen: u64, fired: &mut BTreeSet<StoryId>) -> Vec<StoryId> {
    // A story that fired may since have merged into another. One that is over cannot fire again.
    let survivors = fired.iter().map(|&story| tracker.resolve(story));
    *fired = survivors.filter(|&story| tracker.story(story).is_some()).collect();
    let big =
        tracker.gained_since(seen, usize::MAX).into_iter().filter(|it| it.independent_sources >= 3);
    big.map(|gain| gain.story).filter(|&story| fired.insert(story)).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut tracker, mut fired) = (StoryTracker::new(), BTreeSet::new());
    for poll in POLLS {
        let seen = tracker.last_change_number();
        add(&mut tracker, poll)?;
        for episode in saved_alert(&tracker, "Skarvik", seen)? {
            println!("For the Skarvik desk: {}", episode.title);
        }
        for story in breaking_news(&tracker, seen, &mut fired) {
            println!("Breaking: {}", tracker.story(story).ok_or("it is live")?.title());
        }
    }
    Ok(())
}

/// The sources and headlines that each poll returns.
const POLLS: [&[(&str, &str)]; 3] = [
    &[("Heron", "Ferry runs aground off Skarvik"), ("Heron", "Central bank holds interest rates")],
    &[("Gull", "Skarvik ferry aground in fog"), ("Tern", "Passengers leave Skarvik ferry aground")],
    &[("Gull", "Interest rates on hold, central bank says")],
];

fn add(tracker: &mut StoryTracker, poll: &[(&str, &str)]) -> Result<(), Box<dyn Error>> {
    for &(source, title) in poll {
        tracker.add(Article::new(title, title).source(source))?;
    }
    Ok(())
}

#[test]
fn a_saved_alert_fires_when_its_story_gains_a_report() -> Result<(), Box<dyn Error>> {
    let (mut tracker, mut alerts) = (StoryTracker::new(), Vec::new());
    for poll in POLLS {
        let seen = tracker.last_change_number();
        add(&mut tracker, poll)?;
        alerts.push(saved_alert(&tracker, "Skarvik", seen)?.len());
    }
    assert_eq!(alerts, [1, 1, 0]);
    Ok(())
}

#[test]
fn breaking_news_does_not_fire_again_after_a_merge() -> Result<(), Box<dyn Error>> {
    let (mut tracker, mut fired) = (StoryTracker::new(), BTreeSet::new());
    add(&mut tracker, &POLLS[..2].concat())?;
    let [ferry] = breaking_news(&tracker, 0, &mut fired)[..] else { panic!("one alert") };

    let seen = tracker.last_change_number();
    let other = tracker.add(Article::new("other", "Lifeboats called out").source("Skua"))?.story();
    tracker.merge(ferry, other)?;
    assert_eq!(tracker.gained_since(seen, 1)[0].independent_sources, 4);
    assert_eq!(breaking_news(&tracker, seen, &mut fired), []);
    Ok(())
}
