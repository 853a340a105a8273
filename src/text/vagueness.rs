//! How little a word says about an event in news at large, which a small feed cannot show.

use std::sync::{LazyLock, OnceLock};

use crate::hash::IdMap;
use crate::{Language, TermId};

/// `examples/count_words.rs` writes it.
const LISTS: &str = include_str!("vagueness.txt");

/// English has a long list, so a word that it lacks is rare.
const UNLISTED_IN_ENGLISH: u8 = 2;
/// Other languages' lists are short or missing, so a word that they lack may be an everyday one.
pub(crate) const UNKNOWN_VAGUENESS: u8 = 5;

/// The [vagueness](crate::Term::vagueness) of a word with this Snowball stem.
pub(super) fn vagueness(stem: TermId, language: Language) -> u8 {
    let listed = list(language).and_then(|list| list.get(&stem)).copied();
    let unlisted =
        if language == Language::ENGLISH { UNLISTED_IN_ENGLISH } else { UNKNOWN_VAGUENESS };
    listed.unwrap_or(unlisted)
}

/// Each language's list is read when it is first needed.
fn list(language: Language) -> Option<&'static IdMap<TermId, u8>> {
    type List = (Language, Vec<&'static str>, OnceLock<IdMap<TermId, u8>>);
    static BY_LANGUAGE: LazyLock<Vec<List>> = LazyLock::new(|| {
        let lines = Vec::from_iter(LISTS.lines().filter_map(|line| line.split_once(' ')));
        let lists = lines.chunk_by(|a, b| a.0 == b.0).filter_map(|lines| {
            let levels = lines.iter().map(|line| line.1).collect();
            Some((Language::from_tag(lines[0].0)?, levels, OnceLock::new()))
        });
        lists.collect()
    });
    let (_, lines, list) = BY_LANGUAGE.iter().find(|list| list.0 == language)?;
    Some(list.get_or_init(|| {
        let mut list = IdMap::default();
        list.reserve(lines.iter().map(|line| line.len() / 7).sum());
        for mut words in lines.iter().map(|line| line.split_ascii_whitespace()) {
            let level = words.next().and_then(|level| level.parse().ok()).unwrap_or_default();
            list.extend(words.map(|stem| (TermId::of(stem), level)));
        }
        list
    }))
}
