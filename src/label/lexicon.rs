//! Lists of words that make poor labels.

use std::sync::LazyLock;

use hashbrown::HashMap;

/// Languages whose function words turn up in short texts that are taken for another's.
const NEIGHBOURS: [&str; 7] = ["en", "es", "fr", "de", "it", "pt", "nl"];

/// Their function words that are English words or names as well.
const HOMOGRAPHS: &str = "ai ben bin chi con dan den don door dove era eu faro hat haven hem ma man men nun par \
                          reeds sea sin son soy sue toe ton tot un van war";

/// Site furniture made of words that are harmless apart.
pub(super) const FURNITURE: [&str; 18] = [
    "add to cart",
    "all rights reserved",
    "associated press",
    "contact us",
    "about us",
    "cookie policy",
    "customer service",
    "follow us",
    "log in",
    "privacy policy",
    "share this",
    "sign in",
    "sign up",
    "site map",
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

static KINDS: LazyLock<HashMap<Box<str>, Kind>> = LazyLock::new(|| {
    let foreign = NEIGHBOURS.iter().filter_map(stop_words::lookup).flatten();
    let mut kinds: HashMap<Box<str>, _> =
        foreign.map(|&word| (word.into(), Kind::Foreign)).collect();
    for word in HOMOGRAPHS.split(' ') {
        kinds.remove(word);
    }
    let verbs = include_str!("words/verbs.txt").split_whitespace().flat_map(inflections);
    kinds.extend(verbs.map(|form| (form.into(), Kind::Verb)));
    for (list, kind) in [
        // Nouns too, but in these forms a headline nearly always means the verb.
        (include_str!("words/headline_verbs.txt"), Kind::Verb),
        (include_str!("words/generic.txt"), Kind::Generic),
        (include_str!("words/empty.txt"), Kind::Empty),
        // NLTK has no list for it.
        (include_str!("words/vietnamese.txt"), Kind::Foreign),
    ] {
        kinds.extend(list.split_whitespace().map(|word| (word.into(), kind)));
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

pub(super) fn kind(lower_case: &str) -> Option<Kind> {
    KINDS.get(lower_case).copied()
}
