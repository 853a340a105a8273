//! The names in a story's texts, so that the page finds "Mira Halden" where headlines say "Halden".

use std::cmp::Reverse;
use std::collections::HashMap;

use newsclust::text::plain_text;

/// A report names its main people and places within this many bytes.
const OPENING_BYTES: usize = 1_500;
const MOST_PER_ARTICLE: usize = 12;
const MOST_PER_STORY: usize = 8;
/// A longer run of capitalised words is a heading.
const LONGEST_NAME_WORDS: usize = 5;

/// The runs of capitalised words in the opening of one body, a line each.
#[derive(Clone, Default)]
pub struct Names(Box<str>);

impl Names {
    pub fn of(body: &str) -> Self {
        let body = plain_text(body);
        let opening = body.char_indices().take_while(|&(at, _)| at < OPENING_BYTES).last();
        let opening = opening.map_or("", |(at, last)| &body[..at + last.len_utf8()]);
        let ends_name = |c: char| !(c.is_alphanumeric() || " -'’".contains(c));
        let mut names: Vec<String> = Vec::new();
        for clause in opening.split(ends_name) {
            let words = Vec::from_iter(clause.split_whitespace().map(without_possessive));
            let is_capitalised = |word: &str| word.starts_with(char::is_uppercase);
            let runs = words.chunk_by(|a, b| is_capitalised(a) && is_capitalised(b));
            for (position, run) in runs.enumerate() {
                // The first word of a sentence has a capital whether it is a name or not.
                let shortest = if position == 0 { 2 } else { 1 };
                if is_capitalised(run[0]) && (shortest..=LONGEST_NAME_WORDS).contains(&run.len()) {
                    let name = run.join(" ");
                    if names.len() < MOST_PER_ARTICLE && !names.contains(&name) {
                        names.push(name);
                    }
                }
            }
        }
        Self(names.join("\n").into())
    }

    /// The names that complete a word of the title, and those that at least half of several
    /// reports have, commonest first. The story's own publishers are left out.
    pub fn main<'a>(title: &str, sources: &[String], reports: &[&'a Self]) -> Vec<String> {
        let mut counts = HashMap::<&'a str, usize>::new();
        for name in reports.iter().flat_map(|names| names.0.lines()) {
            *counts.entry(name).or_default() += 1;
        }
        let title_words = Vec::from_iter(title.split(|c: char| !c.is_alphanumeric()));
        let completes_title =
            |name: &str| name.rsplit_once(' ').is_some_and(|(_, last)| title_words.contains(&last));
        let is_main = |&(name, count): &(&str, usize)| {
            (completes_title(name) || (count > 1 && 2 * count >= reports.len()))
                && !title.contains(name)
                && !sources.iter().any(|source| source.eq_ignore_ascii_case(name))
        };
        let mut main = Vec::from_iter(counts.into_iter().filter(is_main));
        main.sort_unstable_by_key(|&(name, count)| (Reverse(count), name));
        main.truncate(MOST_PER_STORY);
        let is_part = |name: &str| {
            main.iter().any(|(other, _)| other.strip_suffix(name).is_some_and(|s| s.ends_with(' ')))
        };
        main.iter().filter(|(name, _)| !is_part(name)).map(|&(name, _)| name.to_owned()).collect()
    }
}

fn without_possessive(word: &str) -> &str {
    let word = word.strip_suffix("'s").or_else(|| word.strip_suffix("’s")).unwrap_or(word);
    word.trim_matches(['\'', '’', '-'])
}
