//! Topics: the stories whose titles name one subject.
//!
//! Stories have few words in common, and most of those by chance. So they are not grouped by their
//! words, as search results are. A topic is one phrase, and the stories that are about it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::builder::Settings;
use super::corpus::Corpus;
use super::naming::Names;
use super::phrases::Phrases;
use super::wording;

/// A topic is dropped if a better one has this share of its stories.
const COINCIDENT: f32 = 0.6;

/// A label, and the positions of its stories, best fitting first.
pub(crate) type Topic = (String, Vec<usize>);

/// `story_of` gives the story of each title that the corpus was read from. A story's own title
/// comes before its others.
pub(super) fn find(corpus: &Corpus, story_of: &[usize], settings: &Settings) -> Vec<Topic> {
    let phrases = Phrases::new(corpus, &*settings.extractor, 2, false);
    let mut titles = vec![Vec::new(); story_of.last().map_or(0, |last| last + 1)];
    let mut text_of = vec![0; story_of.len()];
    for (position, text) in corpus.texts.iter().enumerate() {
        text.copies.iter().for_each(|&title| text_of[title] = position);
    }
    story_of.iter().zip(text_of).for_each(|(&story, text)| titles[story].push(text));
    let subjects: Vec<_> = titles.iter().map(|titles| subjects(&phrases, titles)).collect();
    let mut stories_about = BTreeMap::<usize, Vec<usize>>::new();
    for (story, subjects) in subjects.iter().enumerate() {
        subjects.keys().for_each(|&phrase| stories_about.entry(phrase).or_default().push(story));
    }

    let mut candidates = Vec::new();
    for (phrase, mut stories) in stories_about {
        let tokens = phrases.tokens(phrase);
        // "death toll" and "United States" are in news on any subject.
        let is_everywhere = tokens.iter().all(|token| token.entry.is_common || !token.tells());
        let weight = wording::weight(tokens);
        if weight < wording::SPECIFIC || is_everywhere {
            keep_those_with_a_second_subject(&phrases, phrase, &mut stories, &subjects);
        }
        if weight >= wording::BROAD && !(is_everywhere && tokens[0].is_name) && stories.len() > 1 {
            candidates.push((phrase, stories, weight));
        }
    }
    let rank = |(phrase, stories, weight): &(usize, Vec<usize>, f64)| {
        stories.len() as f64 * weight + 0.1 * phrases.tokens(*phrase).len() as f64
    };
    candidates.sort_by(|a, b| rank(b).total_cmp(&rank(a)));

    let mut chosen: Vec<(usize, Vec<usize>)> = Vec::new();
    for (phrase, stories, _) in candidates {
        let has_most = |(_, other): &(usize, Vec<usize>)| {
            let shared = stories.iter().filter(|story| other.binary_search(story).is_ok());
            shared.count() as f32 >= COINCIDENT * stories.len() as f32
        };
        if chosen.len() < settings.max_clusters && !chosen.iter().any(has_most) {
            chosen.push((phrase, stories));
        }
    }
    let topics = chosen.into_iter().map(|(phrase, mut stories)| {
        stories.sort_by_key(|&story| Reverse(100 * subjects[story][&phrase] / titles[story].len()));
        let titles = Vec::from_iter(stories.iter().flat_map(|&story| titles[story].clone()));
        let names = Names::new(&phrases, &titles, &phrases.tally(&titles), 2, &*settings.scorer);
        (names.spelling(&names.name(phrase, 0.0)), stories)
    });
    topics.collect()
}

/// The phrases that two thirds of a story's titles have, or its own and one third, with their counts. One
/// title must have the phrase whole, so that "West Africa" does not bring in "Kanye West".
fn subjects(phrases: &Phrases<'_>, titles: &[usize]) -> BTreeMap<usize, usize> {
    let whole = titles.iter().flat_map(|&title| phrases.proposed_in(title));
    let mut counts: BTreeMap<_, _> = whole.map(|phrase| (phrase, 0)).collect();
    for phrase in titles.iter().flat_map(|&title| phrases.of(title)) {
        counts.entry(phrase).and_modify(|count| *count += 1);
    }
    let is_in_first =
        |phrase| titles.iter().take(1).any(|&it| phrases.of(it).any(|own| own == phrase));
    counts.retain(|&phrase, count| {
        3 * *count >= titles.len() * if is_in_first(phrase) { 1 } else { 2 }
    });
    counts
}

/// A broad phrase is a subject only for the stories that share a second phrase as well.
fn keep_those_with_a_second_subject(
    phrases: &Phrases<'_>,
    first: usize,
    stories: &mut Vec<usize>,
    subjects: &[BTreeMap<usize, usize>],
) {
    let is_second = |&&phrase: &&usize| {
        let (tokens, first) = (phrases.tokens(phrase), phrases.tokens(first));
        tokens.iter().all(|token| first.iter().all(|own| own.term != token.term))
    };
    let mut counts = BTreeMap::<usize, usize>::new();
    for &phrase in stories.iter().flat_map(|&story| subjects[story].keys()).filter(is_second) {
        *counts.entry(phrase).or_default() += 1;
    }
    let second = counts.into_iter().max_by_key(|&(_, count)| count);
    stories
        .retain(|&story| second.is_some_and(|(second, _)| subjects[story].contains_key(&second)));
}
