//! Lists of words that make poor labels.

use std::sync::LazyLock;

use crate::hash::IdMap;

/// Languages whose function words turn up in short texts that are taken for another's.
const NEIGHBOURS: [&str; 7] = ["en", "es", "fr", "de", "it", "pt", "nl"];

/// Their function words that are English words or names as well.
const HOMOGRAPHS: &str = "ai ben bin chi con dan den don door dove era eu faro hat haven hem ma man men nun par \
                          reeds sea sin son soy sue toe ton tot un van war";

/// Site furniture made of words that are harmless apart.
pub(super) const FURNITURE: [&str; 13] = [
    "add to cart",
    "all rights reserved",
    "associated press",
    "log in",
    "privacy policy",
    "share on facebook",
    "share on twitter",
    "sign in",
    "sign up",
    "skip to",
    "terms and conditions",
    "terms of service",
    "terms of use",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Says nothing alone, but may be part of a name: "Home", as in "Home Depot".
    Generic,
    /// A form of a verb that is seldom a noun.
    Verb,
    /// An adverb, a preposition or the like that short stop lists leave out.
    Empty,
    /// Another language's function word.
    Foreign,
}

/// By [`spelling`].
static KINDS: LazyLock<IdMap<u64, Kind>> = LazyLock::new(|| {
    let foreign = NEIGHBOURS.iter().filter_map(stop_words::lookup).flatten();
    let mut kinds: IdMap<u64, _> = foreign.map(|&word| (spelling(word), Kind::Foreign)).collect();
    for word in HOMOGRAPHS.split(' ') {
        kinds.remove(&spelling(word));
    }
    let verbs = include_str!("words/verbs.txt").split_whitespace().flat_map(inflections);
    kinds.extend(verbs.map(|form| (spelling(&form), Kind::Verb)));
    for (list, kind) in [
        // Nouns too, but in these forms a headline nearly always means the verb.
        (include_str!("words/headline_verbs.txt"), Kind::Verb),
        (include_str!("words/generic.txt"), Kind::Generic),
        (include_str!("words/empty.txt"), Kind::Empty),
        // NLTK has no list for it.
        (include_str!("words/vietnamese.txt"), Kind::Foreign),
    ] {
        kinds.extend(list.split_whitespace().map(|word| (spelling(word), kind)));
    }
    kinds
});

/// The regular forms of a verb, among misspellings that do no harm.
fn inflections(verb: &str) -> impl Iterator<Item = String> {
    let (stem, last) = verb.split_at(verb.len() - 1);
    let (root, endings): (_, &[_]) = match last {
        "e" => (stem, &["e", "es", "ed", "ing"]),
        "y" => (stem, &["y", "ys", "ies", "ied", "yed", "ying"]),
        "t" => (verb, &["", "s", "ed", "ing", "ted", "ting"]),
        _ => (verb, &["", "s", "es", "ed", "ing"]),
    };
    endings.iter().map(move |ending| format!("{root}{ending}"))
}

pub(super) fn kind(word: &str) -> Option<Kind> {
    KINDS.get(&spelling(owner(word).unwrap_or(word))).copied()
}

/// A possessive without its ending.
pub(super) fn owner(word: &str) -> Option<&str> {
    word.strip_suffix(['s', 'S'])?.strip_suffix(['\'', '’'])
}

/// The FNV-1a hash of a word in lower case, which is quicker than writing that out.
pub(super) fn spelling(word: &str) -> u64 {
    let step = |hash: u64, letter: char| (hash ^ u64::from(letter)).wrapping_mul(0x100_0000_01B3);
    let basis = 0xCBF2_9CE4_8422_2325;
    if word.is_ascii() {
        word.bytes().map(|byte| char::from(byte.to_ascii_lowercase())).fold(basis, step)
    } else {
        word.chars().flat_map(char::to_lowercase).fold(basis, step)
    }
}
