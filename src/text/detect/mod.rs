//! Guessing the language of a text that has no tag.
//!
//! A wrong guess gives an article other stems than the rest of its story, so text stays English
//! unless there is clear evidence: another script, or another language's function words and letters.

mod signs;

use std::sync::{LazyLock, OnceLock};

use self::signs::{LATIN, OTHER_SCRIPTS, Signs};
use super::runs::Runs;
use crate::Language;
use crate::hash::{IdMap, mix};

/// The evidence that it takes to leave English: one word in lower case, or a few weaker signs.
const ENOUGH: usize = 4;
/// How much of each text is looked at, in words.
const SAMPLE: usize = 40;
/// Outside Latin nearly every word is evidence, and each takes longer, so fewer are looked at.
const OTHER_SCRIPT_SAMPLE: usize = 30;
/// A bit for each language of a script.
type Set = u32;
const ENGLISH: Set = 1;
const _: () = assert!(LATIN.len() <= Set::BITS as usize);

pub(super) fn detect(title: &str, body: &str) -> Language {
    let sample = || first_words(title).chain(first_words(body));
    let is_other_script =
        |word: &str| !word.is_ascii() && word.chars().take(SAMPLE).any(|c| script(c).is_some());
    static TABLE: LazyLock<Table> = LazyLock::new(|| Table::new(LATIN));
    let mut votes = Votes::new(&TABLE);
    let (mut words, mut latin_bytes, mut other_bytes) = (0, 0, 0);
    for word in sample() {
        words += 1;
        if is_other_script(word) {
            other_bytes += word.len();
        } else {
            latin_bytes += word.len();
            votes.add_latin(word, words == 1);
        }
    }
    if other_bytes > latin_bytes {
        let code = commonest_script(sample().flat_map(|word| word.chars().take(SAMPLE)));
        return among_script(code, sample().filter(|word| is_other_script(word)));
    }
    votes.winner(LATIN, ENOUGH.max(words / 4))
}

/// The first words of a text, without the parts of addresses, whose `com` is not Portuguese.
fn first_words(text: &str) -> impl Iterator<Item = &str> {
    let runs = Runs::new(text).take(SAMPLE);
    runs.filter(|run| !text[..run.start].ends_with(['.', '/', '-'])).map(|run| &text[run])
}

/// Chooses among the languages of the script whose first language has this code.
fn among_script<'a>(code: &str, words: impl Iterator<Item = &'a str>) -> Language {
    static TABLES: [OnceLock<Table>; OTHER_SCRIPTS.len()] = [const { OnceLock::new() }; _];
    let Some(at) = OTHER_SCRIPTS.iter().position(|languages| languages[0].code == code) else {
        return Language::known(code);
    };
    let mut votes = Votes::new(TABLES[at].get_or_init(|| Table::new(OTHER_SCRIPTS[at])));
    for word in words.take(OTHER_SCRIPT_SAMPLE) {
        votes.add_letters(word, 2);
        votes.add_ending(word);
        votes.add_word(word, ENOUGH, Set::MAX);
    }
    votes.winner(OTHER_SCRIPTS[at], 2)
}

/// The languages that a word, letter or ending is a sign of.
#[derive(Clone, Copy, Default)]
struct Languages {
    strong: Set,
    weak: Set,
}

/// The [`Signs`] of one script's languages, arranged for look-up.
#[derive(Default)]
struct Table {
    words: IdMap<u64, Languages>,
    /// In both cases, which saves lower-casing each letter of a text.
    letters: IdMap<u32, Set>,
    endings: IdMap<u64, Set>,
}

impl Table {
    fn new(languages: &[Signs]) -> Self {
        let mut table = Self::default();
        for (index, signs) in languages.iter().enumerate() {
            let keys = |list: &'static str| list.split_whitespace().filter_map(word_key);
            let bit = 1 << index;
            keys(signs.words).for_each(|key| table.words.entry(key).or_default().strong |= bit);
            keys(signs.weak_words).for_each(|key| table.words.entry(key).or_default().weak |= bit);
            keys(signs.endings).for_each(|key| *table.endings.entry(key).or_default() |= bit);
            let letters = signs.letters.chars().flat_map(|it| it.to_uppercase().chain([it]));
            letters.for_each(|letter| *table.letters.entry(letter.into()).or_default() |= bit);
        }
        table
    }
}

/// The same number for a word in any case, or `None` if it is too long to be a sign.
fn word_key(word: &str) -> Option<u64> {
    if word.is_ascii() {
        let bytes = word.bytes().map(|byte| u64::from(byte.to_ascii_lowercase()));
        (word.len() <= 8).then(|| bytes.fold(0, |key, byte| key << 8 | byte))
    } else {
        let hash = |key, letter| mix(key, u64::from(letter));
        (word.len() <= 16).then(|| word.chars().flat_map(char::to_lowercase).fold(0, hash))
    }
}

/// The evidence so far for each language of a script.
struct Votes<'a> {
    table: &'a Table,
    scores: [usize; Set::BITS as usize],
}

impl<'a> Votes<'a> {
    fn new(table: &'a Table) -> Self {
        Self { table, scores: [0; _] }
    }

    fn add(&mut self, mut languages: Set, weight: usize) {
        while languages != 0 {
            self.scores[languages.trailing_zeros() as usize] += weight;
            languages &= languages - 1;
        }
    }

    fn add_latin(&mut self, word: &str, is_first: bool) {
        let is_lower_case = word.starts_with(char::is_lowercase);
        if !word.is_ascii() {
            // An accent in a capitalised word is often just a foreign name.
            self.add_letters(word, 1 + usize::from(is_lower_case));
        }
        // Endings are the weakest sign, and not worth the time once the text looks English.
        if is_lower_case && self.scores[0] < ENOUGH {
            self.add_ending(word);
        }
        // Only English has Title Case, so another language's word in it is a name: `Los Angeles`.
        let is_title_case = !is_lower_case && !is_first && word.ends_with(char::is_lowercase);
        let credible = if is_title_case { ENGLISH } else { Set::MAX };
        self.add_word(word, if is_lower_case { ENOUGH } else { ENOUGH / 2 }, credible);
    }

    #[inline]
    fn add_word(&mut self, word: &str, strong_weight: usize, credible: Set) {
        if let Some(&signs) = word_key(word).and_then(|key| self.table.words.get(&key)) {
            self.add(signs.strong & credible, strong_weight);
            self.add(signs.weak & credible, 1);
        }
    }

    /// Votes for the languages that have every telling letter of the word.
    fn add_letters(&mut self, word: &str, weight: usize) {
        let letters = word.chars().take(SAMPLE).filter(|c| !c.is_ascii());
        let signs = letters.filter_map(|letter| self.table.letters.get(&u32::from(letter)));
        self.add(signs.copied().reduce(|all, languages| all & languages).unwrap_or(0), weight);
    }

    fn add_ending(&mut self, word: &str) {
        let start = word.char_indices().nth_back(2).filter(|&(start, _)| start > 1);
        let key = start.and_then(|(start, _)| word_key(&word[start..]));
        self.add(key.and_then(|key| self.table.endings.get(&key)).copied().unwrap_or(0), 1);
    }

    /// The first language, unless another is ahead of it by the margin.
    fn winner(&self, languages: &[Signs], margin: usize) -> Language {
        let best = languages.iter().zip(self.scores).rev().max_by_key(|&(_, score)| score);
        let clear = best.filter(|&(_, score)| score >= margin + self.scores[0]);
        Language::known(clear.map_or(languages[0].code, |(signs, _)| signs.code))
    }
}

fn commonest_script(letters: impl Iterator<Item = char>) -> &'static str {
    let mut counts: Vec<(&str, usize)> = Vec::new();
    for code in letters.filter_map(script) {
        match counts.iter_mut().find(|(counted, _)| *counted == code) {
            Some((_, count)) => *count += 1,
            None => counts.push((code, 1)),
        }
    }
    let count = |code| counts.iter().find(|(counted, _)| *counted == code).map_or(0, |c| c.1);
    match counts.iter().max_by_key(|(_, count)| count).map_or("en", |(code, _)| code) {
        "zh" if count("ja") * 10 > count("zh") => "ja",
        code => code,
    }
}

/// The script of a letter that is not Latin, named by the code of its first language.
fn script(letter: char) -> Option<&'static str> {
    Some(match letter {
        '\u{370}'..='\u{3FF}' => "el",
        '\u{400}'..='\u{4FF}' => "ru",
        '\u{530}'..='\u{58F}' => "hy",
        '\u{590}'..='\u{5FF}' => "he",
        '\u{600}'..='\u{6FF}' => "ar",
        '\u{900}'..='\u{97F}' => "hi",
        '\u{980}'..='\u{9FF}' => "bn",
        '\u{A00}'..='\u{A7F}' => "pa",
        '\u{A80}'..='\u{AFF}' => "gu",
        '\u{B80}'..='\u{BFF}' => "ta",
        '\u{C00}'..='\u{C7F}' => "te",
        '\u{C80}'..='\u{CFF}' => "kn",
        '\u{D00}'..='\u{D7F}' => "ml",
        '\u{D80}'..='\u{DFF}' => "si",
        '\u{E00}'..='\u{E7F}' => "th",
        '\u{E80}'..='\u{EFF}' => "lo",
        '\u{1000}'..='\u{109F}' => "my",
        '\u{10A0}'..='\u{10FF}' => "ka",
        '\u{1200}'..='\u{137F}' => "am",
        '\u{1780}'..='\u{17FF}' => "km",
        '\u{3040}'..='\u{30FF}' => "ja",
        '\u{3400}'..='\u{9FFF}' => "zh",
        '\u{AC00}'..='\u{D7AF}' => "ko",
        _ => return None,
    })
}
