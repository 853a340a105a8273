//! How common a word is in news at large, which a small feed cannot show.

use std::sync::{LazyLock, OnceLock};

use crate::hash::IdMap;
use crate::{Language, TermId};

/// `examples/count_words.rs` writes it.
const LISTS: &str = include_str!("common_words.txt");
/// The Porter2 stems of a model-written list of everyday and news words. It leaves out words that
/// are more often names, such as `bush`. Stemming it here would add a millisecond to every start.
const EVERYDAY_ENGLISH: &str = include_str!("common_english_stems.txt");

/// English has a long list, so a word that it lacks is rare.
const UNLISTED_IN_ENGLISH: u8 = 1;
/// Other languages' lists are short or missing, so a word that they lack may be an everyday one.
const UNLISTED_ELSEWHERE: u8 = 3;

/// What the lists say of a stem. They share one table, as each look-up is a wait for memory.
#[derive(Clone, Copy)]
pub(super) struct Listing {
    /// See [`Term::commonness`](crate::Term::commonness).
    pub commonness: u8,
    /// Whether it is in [`EVERYDAY_ENGLISH`].
    pub is_everyday: bool,
}

impl Listing {
    fn unlisted(language: Language) -> Self {
        let commonness =
            if language == Language::ENGLISH { UNLISTED_IN_ENGLISH } else { UNLISTED_ELSEWHERE };
        Self { commonness, is_everyday: false }
    }
}

/// `stem` is a word's Snowball stem.
pub(super) fn listing(stem: TermId, language: Language) -> Listing {
    let listed = list(language).and_then(|list| list.get(&stem)).copied();
    listed.unwrap_or(Listing::unlisted(language))
}

/// Each language's list is read when it is first needed.
fn list(language: Language) -> Option<&'static IdMap<TermId, Listing>> {
    type List = (Language, Vec<&'static str>, OnceLock<IdMap<TermId, Listing>>);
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
            let commonness = words.next().and_then(|level| level.parse().ok()).unwrap_or_default();
            let listing = Listing { commonness, is_everyday: false };
            list.extend(words.map(|stem| (TermId::of(stem), listing)));
        }
        if language == Language::ENGLISH {
            for stem in EVERYDAY_ENGLISH.split_ascii_whitespace().map(TermId::of) {
                list.entry(stem).or_insert(Listing::unlisted(language)).is_everyday = true;
            }
        }
        list
    }))
}
