//! Word lists: what each language's words and endings say about a word's class.
//!
//! A list in `words/` has headings such as `[noun common]`, each followed by words in lower case.
//! A heading names a [`Kind`], or flags, or both. A later heading overrides an earlier one.
//!
//! | Entry | Meaning |
//! | --- | --- |
//! | `ferry` | A word |
//! | `new_york` | Several words or syllables that make one |
//! | `-ness` | An ending, for words that are not listed. The longest one decides |
//! | `stem/,a,om` | The words `stem`, `stema` and `stemom` |

use std::sync::OnceLock;

use crate::Language;
use crate::hash::{IdMap, mix};
use crate::prefetch::prefetch_entry;

/// The most words in one entry.
pub(super) const MAX_PARTS: usize = 4;

/// The most letters in an ending, and the fewest that must come before it.
const MAX_ENDING: usize = 6;
const MIN_STEM: usize = 3;

/// Languages whose stop words turn up in short texts that are taken for another's.
const NEIGHBOURS: [&str; 7] = ["en", "es", "fr", "de", "it", "pt", "nl"];

/// Their stop words that are English words or names as well.
const HOMOGRAPHS: &str = "ai ben chi con dan den don door dove era eu faro hat haven hem ma man men \
                          nun par reeds sea sin son soy sue toe ton tot un war die van bin";

/// Languages that share the rules of a noun phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Family {
    English,
    German,
    Romance,
    /// Slavic with cases, and adjectives before the noun.
    Slavic,
    /// As `Slavic`, but an adjective may follow its noun.
    Polish,
    /// Slavic without cases.
    Bulgarian,
    Vietnamese,
    /// A language for which only stop words and perhaps weekdays are known.
    Other,
}

macro_rules! lists {
    ($($name:literal),*) => { &[$(include_str!(concat!("words/", $name, ".txt"))),*] };
}

const LANGUAGES: [(&str, Family, &[&str]); 14] = [
    ("en", Family::English, lists!("en-counted", "en")),
    ("de", Family::German, lists!("de")),
    ("es", Family::Romance, lists!("es")),
    ("fr", Family::Romance, lists!("fr")),
    ("it", Family::Romance, lists!("it")),
    ("pt", Family::Romance, lists!("pt")),
    ("cs", Family::Slavic, lists!("cs")),
    ("sk", Family::Slavic, lists!("cs")),
    ("ru", Family::Slavic, lists!("ru")),
    ("sl", Family::Slavic, lists!("sl")),
    ("uk", Family::Slavic, lists!("uk")),
    ("pl", Family::Polish, lists!("pl")),
    ("bg", Family::Bulgarian, lists!("bg")),
    ("vi", Family::Vietnamese, lists!("vi-counted", "vi")),
];

/// A line for each of some other languages: its code, then its weekdays and months.
const CALENDARS: &str = include_str!("words/calendars.txt");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::label) enum Kind {
    #[default]
    Unknown,
    Noun,
    /// More often a noun than a verb.
    NounOrVerb,
    /// More often a verb than a noun.
    VerbOrNoun,
    Verb,
    Adjective,
    Name,
    /// An adjective made from a name: "Dutch".
    Demonym,
    /// A noun that stands before a person's name: "Senator".
    Title,
    Weekday,
    Month,
    Determiner,
    Preposition,
    /// A preposition that can stand inside a noun phrase: "of".
    Joiner,
    /// A word that a verb follows: "will".
    BeforeVerb,
    /// An adverb, a pronoun or another language's stop word.
    Other,
}

impl Kind {
    /// Whether such a word says nothing of a subject, unless it is part of a name.
    pub fn is_function(self) -> bool {
        use Kind::{BeforeVerb, Determiner, Joiner, Month, Other, Preposition, Weekday};
        matches!(self, Weekday | Month | Determiner | Preposition | Joiner | BeforeVerb | Other)
    }
}

/// Whether a word or phrase is in the form that a dictionary gives. The best is the greatest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::label) enum Form {
    Inflected,
    #[default]
    Unclear,
    Base,
}

/// What the lists say about a word.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::label) struct Entry {
    pub kind: Kind,
    pub form: Form,
    /// Whether the word itself is listed, and not only its ending.
    pub is_listed: bool,
    /// Whether news on any subject uses it often.
    pub is_common: bool,
    /// Whether it says nothing alone, but may be part of a name: "Home", as in "Home Depot".
    pub is_generic: bool,
    /// Whether an entry of several words begins with it.
    pub starts_compound: bool,
}

pub(super) struct Lexicon {
    pub family: Family,
    /// Both are keyed by [`hash`].
    words: IdMap<u64, Entry>,
    endings: IdMap<u64, Entry>,
}

impl Lexicon {
    /// A language's lexicon, which is read from its lists when first needed.
    pub fn of(language: Language) -> &'static Self {
        const CALENDAR_COUNT: usize = 32;
        static LISTED: [OnceLock<Lexicon>; LANGUAGES.len()] = [const { OnceLock::new() }; _];
        static OTHERS: [OnceLock<Lexicon>; CALENDAR_COUNT] = [const { OnceLock::new() }; _];
        let code = language.as_str();
        if let Some(at) = LANGUAGES.iter().position(|listed| listed.0 == code) {
            return LISTED[at].get_or_init(|| Self::read(LANGUAGES[at].1, LANGUAGES[at].2));
        }
        let calendars = CALENDARS.lines().filter_map(|line| line.split_once(' '));
        let found = calendars.zip(&OTHERS[1..]).find(|((listed, _), _)| *listed == code);
        let ((_, days), lexicon) = found.unwrap_or((("", ""), &OTHERS[0]));
        lexicon.get_or_init(|| Self::read(Family::Other, &["[weekday]", days]))
    }

    /// The entry of a word, whose [`hash`] is given, or else that of its ending.
    pub fn entry(&self, word: &str, word_hash: u64) -> Entry {
        let entry = self.listed(word_hash);
        if entry.is_listed { entry } else { self.by_ending(word, entry) }
    }

    #[inline]
    pub fn prefetch(&self, word_hash: u64) {
        prefetch_entry(&self.words, word_hash);
    }

    #[inline]
    pub fn listed(&self, word_hash: u64) -> Entry {
        self.words.get(&word_hash).copied().unwrap_or_default()
    }

    /// The entry of a word that is not listed, with the kind and the form that its ending gives.
    pub fn by_ending(&self, word: &str, entry: Entry) -> Entry {
        // English needs a longer stem than the Slavic languages: "bed" is no verb.
        let ending = if word.is_ascii() {
            let starts = word.len().saturating_sub(MAX_ENDING).max(MIN_STEM)..word.len();
            starts.into_iter().find_map(|at| self.endings.get(&hash(&word[at..])))
        } else {
            let starts = word.char_indices().skip(MIN_STEM - 1);
            let skipped = starts.clone().count().saturating_sub(MAX_ENDING);
            starts.skip(skipped).find_map(|(at, _)| self.endings.get(&hash(&word[at..])))
        };
        let Entry { kind, form, .. } = ending.copied().unwrap_or_default();
        Entry { kind, form, ..entry }
    }

    /// The longest entry of several words that these hashes begin with, and its number of words.
    pub fn compound(&self, mut hashes: impl Iterator<Item = u64>) -> Option<(usize, Entry)> {
        let mut key = hashes.next()?;
        let found = hashes.zip(2..=MAX_PARTS).filter_map(|(next, parts)| {
            key = pair_hash(key, next);
            Some((parts, *self.words.get(&key)?))
        });
        found.last()
    }

    fn read(family: Family, lists: &[&str]) -> Self {
        let words = lists.iter().map(|list| list.len()).sum::<usize>() / 8;
        let words = IdMap::with_capacity_and_hasher(words, Default::default());
        let mut lexicon = Self { family, words, endings: IdMap::default() };
        let mut heading = Entry::default();
        for line in lists.iter().flat_map(|list| list.lines()) {
            if let Some(names) = line.strip_prefix('[') {
                heading = read_heading(names.trim_end_matches(']'));
            } else if !line.starts_with('#') {
                line.split_ascii_whitespace().for_each(|text| lexicon.add(text, heading));
            }
        }
        if matches!(family, Family::English | Family::German | Family::Romance | Family::Other) {
            lexicon.add_foreign_stop_words();
        }
        lexicon
    }

    fn add(&mut self, text: &str, heading: Entry) {
        if let Some(ending) = text.strip_prefix('-') {
            self.endings.insert(hash(ending), heading);
        } else if let Some((stem, endings)) = text.split_once('/') {
            endings.split(',').for_each(|ending| self.add(&format!("{stem}{ending}"), heading));
        } else {
            if let Some((first, _)) = text.split_once('_') {
                self.words.entry(hash(first)).or_default().starts_compound = true;
            }
            let key = text.split('_').map(hash).reduce(pair_hash).unwrap_or_default();
            let entry = self.words.entry(key).or_default();
            if heading.kind != Kind::Unknown {
                (entry.kind, entry.form) = (heading.kind, heading.form);
            }
            entry.is_listed = true;
            entry.is_common |= heading.is_common;
            entry.is_generic |= heading.is_generic;
        }
    }

    fn add_foreign_stop_words(&mut self) {
        let homographs: Vec<_> = HOMOGRAPHS.split(' ').collect();
        let foreign = NEIGHBOURS
            .iter()
            .filter(|&&code| code != "en" || self.family != Family::English)
            .filter_map(stop_words::lookup)
            .flatten();
        for word in foreign.filter(|word| !homographs.contains(word)) {
            let entry = self.words.entry(hash(word)).or_default();
            if !entry.kind.is_function() && (self.family == Family::English || !entry.is_listed) {
                (entry.kind, entry.is_listed) = (Kind::Other, true);
            }
        }
    }
}

fn read_heading(names: &str) -> Entry {
    let mut entry = Entry::default();
    for name in names.split(' ') {
        match name {
            "common" => entry.is_common = true,
            "generic" => entry.is_generic = true,
            "base" => entry.form = Form::Base,
            "inflected" => entry.form = Form::Inflected,
            "noun" => entry.kind = Kind::Noun,
            "noun-or-verb" => entry.kind = Kind::NounOrVerb,
            "verb-or-noun" => entry.kind = Kind::VerbOrNoun,
            "verb" => entry.kind = Kind::Verb,
            "adjective" => entry.kind = Kind::Adjective,
            "name" => entry.kind = Kind::Name,
            "demonym" => entry.kind = Kind::Demonym,
            "title" => entry.kind = Kind::Title,
            "weekday" => entry.kind = Kind::Weekday,
            "month" => entry.kind = Kind::Month,
            "determiner" => entry.kind = Kind::Determiner,
            "preposition" => entry.kind = Kind::Preposition,
            "joiner" => entry.kind = Kind::Joiner,
            "before-verb" => entry.kind = Kind::BeforeVerb,
            _ => {
                debug_assert_eq!(name, "other", "a word list has an unknown heading");
                entry.kind = Kind::Other;
            }
        }
    }
    entry
}

/// A possessive without its ending.
#[inline(always)]
pub(in crate::label) fn owner(word: &str) -> Option<&str> {
    match word.as_bytes() {
        [.., b'\'' | 0x99, _] => word.strip_suffix(['s', 'S'])?.strip_suffix(['\'', '’']),
        _ => None,
    }
}

/// The same number for a word in any case, with or without a possessive ending.
#[inline(always)]
pub(in crate::label) fn hash(word: &str) -> u64 {
    // Sets the bit that makes an ASCII letter small. The other characters of a word have it set.
    const SMALL: u64 = 0x2020_2020_2020_2020;
    let word = owner(word).unwrap_or(word);
    let bytes = word.as_bytes();
    // Two reads that may overlap cover a short word with no loop.
    let (head, tail) = if let Some((head, tail)) = bytes.first_chunk().zip(bytes.last_chunk()) {
        (u64::from_le_bytes(*head), u64::from_le_bytes(*tail))
    } else if let Some((head, tail)) = bytes.first_chunk().zip(bytes.last_chunk()) {
        (u32::from_le_bytes(*head).into(), u32::from_le_bytes(*tail).into())
    } else {
        let byte = |at: usize| bytes.get(at).copied().map_or(0, u64::from);
        (byte(0) << 8 | byte(bytes.len() / 2), byte(bytes.len().wrapping_sub(1)))
    };
    if bytes.len() <= 16 && (head | tail) & (SMALL << 2) == 0 {
        return mix(mix(bytes.len() as u64, head | SMALL), tail | SMALL);
    }
    hash_by_letter(word)
}

#[inline(never)]
fn hash_by_letter(word: &str) -> u64 {
    word.chars().flat_map(char::to_lowercase).fold(1, |hash, letter| mix(hash, letter.into()))
}

/// One hash for two words in this order.
pub(super) fn pair_hash(first: u64, second: u64) -> u64 {
    first.rotate_left(23).wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ second
}
