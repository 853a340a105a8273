//! A storyline's name, which is worked out from its titles when it is asked for.

use super::Episode;
use crate::{Language, StoryTracker};

/// How many of a storyline's titles are read.
const TITLES: usize = 200;
/// How many titles make a part, and the share of all titles that must have a part's phrase.
const PART: usize = 12;
const LEAST_SHARE: f32 = 0.06;
/// How many phrases are considered, and how many make a name.
const CANDIDATES: usize = 8;
const PHRASES: usize = 3;
/// Words that begin with this many letters in common say the same, as "Russia" and "Russian" do.
const SAME_START: usize = 5;
/// A phrase that this share of the stream's articles have says little about one storyline.
const COMMON_SHARE: f32 = 0.25;
/// With fewer articles, no share is believed.
const LEAST_DOCUMENTS: u32 = 200;

impl StoryTracker {
    /// A readable name for these stories of a storyline, or `None` if there are none. Use it for
    /// episodes that you have kept or selected yourself.
    pub fn storyline_name(&self, episodes: &[Episode]) -> Option<String> {
        let titled = episodes.iter().filter(|episode| !episode.title.is_empty());
        let main = titled.clone().rev().max_by_key(|episode| episode.independent_sources);
        let main = main.or(episodes.first())?;
        let sample = Vec::from_iter(titled.step_by(episodes.len().div_ceil(TITLES)));
        let languages = sample.iter().filter_map(|it| Some(it.title_article.as_ref()?.language()));
        let speakers = |language| languages.clone().filter(|&it| it == language).count();
        let language = languages.clone().rev().max_by_key(|&language| speakers(language));
        let titles = Vec::from_iter(sample.iter().map(|episode| episode.title.as_str()));
        if titles.len() < 2 {
            return Some(main.title.clone());
        }

        let lower_case = Vec::from_iter(titles.iter().map(|title| title.to_lowercase()));
        let share_of_titles = |phrase: &str| {
            let phrase = phrase.to_lowercase();
            lower_case.iter().filter(|it| it.contains(&phrase)).count() as f32 / titles.len() as f32
        };
        let mut candidates = self.labeler.keywords(&titles, language, CANDIDATES);
        // A long storyline has few phrases that run through all of it, so its parts offer more.
        let parts = titles.chunks(PART).filter(|_| titles.len() > PART);
        let more = parts.flat_map(|part| self.labeler.keywords(part, language, CANDIDATES));
        let mut more = Vec::from_iter(more.map(|phrase| (share_of_titles(&phrase), phrase)));
        more.retain(|&(share, _)| share >= LEAST_SHARE);
        more.sort_by(|a, b| b.0.total_cmp(&a.0));
        candidates.extend(more.into_iter().map(|(_, phrase)| phrase));

        let share_of_stream = |phrase: &str, language: Language| {
            let index = self.clusterer.frequencies(language)?;
            let document = self
                .with_spare_preparer(|it| it.analyzer.analyze(phrase, "", Some(language)))
                .ok()?;
            let rarest = document.terms().iter().map(|it| index.document_frequency(it.id)).min()?;
            let documents = Some(index.document_count()).filter(|&it| it >= LEAST_DOCUMENTS)?;
            Some(rarest as f32 / documents as f32)
        };
        // A common phrase is left out, unless it is far commoner here or there is no other.
        let (common, telling): (Vec<_>, Vec<_>) = candidates.into_iter().partition(|phrase| {
            let share = language.and_then(|language| share_of_stream(phrase, language));
            share.is_some_and(|it| it > COMMON_SHARE && share_of_titles(phrase) < 2.0 * it)
        });
        let candidates = if telling.is_empty() { common } else { telling };
        let mut phrases = Vec::<String>::new();
        for candidate in candidates {
            if phrases.len() < PHRASES && !phrases.iter().any(|it| repeats(it, &candidate)) {
                phrases.push(candidate);
            }
        }
        Some(if phrases.is_empty() { main.title.clone() } else { phrases.join(", ") })
    }
}

/// Whether two phrases have a word that begins in the same way.
fn repeats(one: &str, other: &str) -> bool {
    let starts = |phrase: &str| {
        let start = |word: &str| String::from_iter(word.to_lowercase().chars().take(SAME_START));
        Vec::from_iter(phrase.split_whitespace().map(start))
    };
    let (ours, theirs) = (starts(one), starts(other));
    ours == theirs || ours.iter().any(|start| start.chars().count() > 3 && theirs.contains(start))
}
