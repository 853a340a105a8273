//! A fast path for the English stemmer, on words of plain letters.
//!
//! A new word spends half its time in rust-stemmers, which searches for each suffix a byte at a
//! time and allocates at each step. Here a word's vowels and its ending are each one integer. The
//! steps are numbered as in Porter2, and a test holds the two to the same stems.

use std::borrow::Cow;

const LONGEST: usize = 31;

/// A suffix, and what takes its place.
struct Rule {
    /// Its bytes, the last one lowest, and the bits that they fill.
    suffix: u64,
    mask: u64,
    length: usize,
    replacement: &'static str,
}

const fn rules<const N: usize>(pairs: [(&str, &'static str); N]) -> [Rule; N] {
    let mut rules = [const { Rule { suffix: 0, mask: 0, length: 0, replacement: "" } }; N];
    let mut at = 0;
    while at < N {
        let (rule, (suffix, replacement)) = (&mut rules[at], pairs[at]);
        while rule.length < suffix.len() {
            rule.suffix = rule.suffix << 8 | suffix.as_bytes()[rule.length] as u64;
            (rule.mask, rule.length) = (rule.mask << 8 | 0xFF, rule.length + 1);
        }
        (rule.replacement, at) = (replacement, at + 1);
    }
    rules
}

// A suffix comes before any shorter one that it ends in.
const STEP_1B: [Rule; 6] =
    rules([("eedly", "ee"), ("eed", "ee"), ("edly", ""), ("ed", ""), ("ingly", ""), ("ing", "")]);
#[rustfmt::skip]
const STEP_2: [Rule; 24] = rules([
    ("ational", "ate"), ("tional", "tion"), ("enci", "ence"), ("anci", "ance"), ("izer", "ize"),
    ("ization", "ize"), ("ation", "ate"), ("ator", "ate"), ("alism", "al"), ("aliti", "al"),
    ("fulness", "ful"), ("ousness", "ous"), ("iveness", "ive"), ("iviti", "ive"), ("biliti", "ble"),
    ("abli", "able"), ("bli", "ble"), ("entli", "ent"), ("alli", "al"), ("ousli", "ous"),
    ("fulli", "ful"), ("lessli", "less"), ("li", ""), ("ogi", "og"),
]);
#[rustfmt::skip]
const STEP_3: [Rule; 9] = rules([
    ("ational", "ate"), ("tional", "tion"), ("alize", "al"), ("icate", "ic"), ("iciti", "ic"),
    ("ical", "ic"), ("ful", ""), ("ness", ""), ("ative", ""),
]);
#[rustfmt::skip]
const STEP_4: [Rule; 18] = rules([
    ("al", ""), ("ance", ""), ("ence", ""), ("er", ""), ("ic", ""), ("able", ""), ("ible", ""),
    ("ant", ""), ("ement", ""), ("ment", ""), ("ent", ""), ("ism", ""), ("ate", ""), ("iti", ""),
    ("ous", ""), ("ive", ""), ("ize", ""), ("ion", ""),
]);

/// `None` for a word that is not plain, or is one of Porter2's exceptions.
pub(super) fn stem(word: &str) -> Option<Cow<'_, str>> {
    let mut stem = Stem::new(word).filter(|_| !is_exception(word))?;
    let (r1, r2) = stem.regions();
    stem.drop_plural();
    stem.drop_verb_ending(r1);
    if stem.ends_in(b"y") && stem.length > 2 && !stem.is_vowel(2) {
        stem.replace(1, "i");
    }
    stem.apply(&STEP_2, r1, |stem, rule| match (rule.replacement, stem.letter(rule.length + 1)) {
        ("", before) => b"cdeghkmnrt".contains(&before),
        ("og", before) => before == b'l',
        _ => true,
    });
    stem.apply(&STEP_3, r1, |stem, _| !stem.ends_in(b"ative") || stem.length >= r2 + 5);
    stem.apply(&STEP_4, r2, |stem, _| {
        !stem.ends_in(b"ion") || matches!(stem.letter(4), b's' | b't')
    });
    let is_e_loose = stem.length > r2 || (stem.length > r1 && !stem.is_short_before(1));
    if (stem.ends_in(b"e") && is_e_loose) || (stem.ends_in(b"ll") && stem.length > r2) {
        stem.replace(1, "");
    }
    Some(match &stem.letters[..stem.length] {
        letters if word.as_bytes().starts_with(letters) => word[..letters.len()].into(),
        letters => String::from_utf8_lossy(letters).into_owned().into(),
    })
}

#[rustfmt::skip]
fn is_exception(word: &str) -> bool {
    matches!(
        word.strip_suffix('s').unwrap_or(word),
        "ski" | "skie" | "sky" | "dying" | "lying" | "tying" | "idly" | "gently" | "ugly" | "early"
            | "only" | "singly" | "new" | "howe" | "atla" | "cosmo" | "bia" | "ande" | "inning"
            | "outing" | "canning" | "herring" | "earring" | "proceed" | "exceed" | "succeed"
    )
}

/// A word as the steps so far have left it. Places count back from its end, where the last is 1.
struct Stem {
    letters: [u8; LONGEST + 1],
    length: usize,
    /// A bit for each letter, the last one lowest.
    vowels: u64,
    /// The last eight letters, the last one lowest.
    ending: u64,
}

impl Stem {
    fn new(word: &str) -> Option<Self> {
        let mut stem = Self { letters: [0; LONGEST + 1], length: 0, vowels: 0, ending: 0 };
        let mut is_plain = (3..=LONGEST).contains(&word.len());
        for letter in word.bytes().take(LONGEST) {
            is_plain &= letter.is_ascii_lowercase();
            stem.push(letter);
        }
        is_plain.then_some(stem)
    }

    #[inline]
    fn push(&mut self, letter: u8) {
        let is_vowel = matches!(letter, b'a' | b'e' | b'i' | b'o' | b'u')
            | ((letter == b'y') & (self.length > 0) & !self.is_vowel(1));
        self.letters[self.length] = letter;
        self.length += 1;
        self.vowels = self.vowels << 1 | u64::from(is_vowel);
        self.ending = self.ending << 8 | u64::from(letter);
    }

    fn replace(&mut self, length: usize, replacement: &str) {
        (self.length, self.vowels) = (self.length - length, self.vowels >> length);
        let kept = self.letters[self.length.saturating_sub(8)..self.length].iter();
        self.ending = kept.fold(0, |ending, &letter| ending << 8 | u64::from(letter));
        replacement.bytes().for_each(|letter| self.push(letter));
    }

    /// 0 before the start.
    fn letter(&self, place: usize) -> u8 {
        (self.ending >> (8 * (place - 1))) as u8
    }

    fn is_vowel(&self, place: usize) -> bool {
        self.vowels >> (place - 1) & 1 == 1
    }

    fn has_vowel_before(&self, place: usize) -> bool {
        self.vowels >> place != 0
    }

    #[inline(always)]
    fn ends_in<const N: usize>(&self, suffix: &[u8; N]) -> bool {
        self.ending.to_be_bytes().ends_with(suffix)
    }

    /// Whether a short syllable ends just before this place.
    fn is_short_before(&self, place: usize) -> bool {
        let is_closed = !matches!(self.letter(place + 1), b'w' | b'x' | b'y');
        self.vowels >> place & 0b111 == 0b010 && (self.length == place + 2 || is_closed)
    }

    /// Where R1 and R2 start: each after the next consonant that follows a vowel.
    fn regions(&self) -> (usize, usize) {
        let mut closings = (self.vowels >> 1 & !self.vowels).reverse_bits() >> (64 - self.length);
        if [&b"gener"[..], b"commun", b"arsen"].iter().any(|start| self.letters.starts_with(start))
        {
            closings &= closings - 1;
        }
        let after = |closings: u64| self.length.min(closings.trailing_zeros() as usize + 1);
        (after(closings), after(closings & closings.wrapping_sub(1)))
    }

    /// Step 1a.
    fn drop_plural(&mut self) {
        if self.ends_in(b"sses") {
            self.replace(2, "");
        } else if self.ends_in(b"ied") || self.ends_in(b"ies") {
            self.replace(if self.length > 4 { 2 } else { 1 }, "");
        } else if self.ends_in(b"s")
            && !matches!(self.letter(2), b'u' | b's')
            && self.has_vowel_before(2)
        {
            self.replace(1, "");
        }
    }

    /// Step 1b.
    fn drop_verb_ending(&mut self, r1: usize) {
        let Some(rule) = self.rule(&STEP_1B) else { return };
        if !rule.replacement.is_empty() {
            return self.apply(&STEP_1B, r1, |_, _| true);
        } else if !self.has_vowel_before(rule.length) {
            return;
        }
        self.replace(rule.length, "");
        if self.letter(1) == self.letter(2) && b"bdfgmnprt".contains(&self.letter(1)) {
            self.replace(1, "");
        } else if self.ends_in(b"at")
            || self.ends_in(b"bl")
            || self.ends_in(b"iz")
            || (self.length == r1 && self.is_short_before(0))
        {
            self.push(b'e');
        }
    }

    #[inline(always)]
    fn rule<'a>(&self, rules: &'a [Rule]) -> Option<&'a Rule> {
        rules.iter().find(|rule| self.ending & rule.mask == rule.suffix)
    }

    /// Replaces the longest suffix listed, if it lies in the region and is allowed.
    #[inline(always)]
    fn apply(&mut self, rules: &[Rule], region: usize, allows: impl Fn(&Self, &Rule) -> bool) {
        if let Some(rule) = self.rule(rules)
            && self.length >= region + rule.length
            && allows(self, rule)
        {
            self.replace(rule.length, rule.replacement);
        }
    }
}
