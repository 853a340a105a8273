//! A key under which a name, number or loan word matches its forms in other languages and scripts.
//!
//! Languages agree on a name's first consonants far more than on its vowels or its ending. So a word
//! is written in Latin letters, like sounds are made one, and four letters are kept: `Zelensky`,
//! `Selenskyj` and `Зеленского` all give `slns`. Unrelated words often share a key too, so use keys
//! only between languages.

use any_ascii::any_ascii_char;
use xxhash_rust::xxh3::xxh3_64;

use super::chars::{Kind, kind};

/// Three letters collide too often, and a fifth is too often part of an ending.
const KEY_LETTERS: usize = 4;
/// How many letters of a word are read, which is enough to find [`KEY_LETTERS`] consonants.
const READ_LETTERS: usize = 16;

/// Sounds double a stream's time and memory. Past this many documents, a few in other languages,
/// which are often just detected wrongly, are not worth that.
const SMALL_STREAM: usize = 10_000;
/// They are worth it if at least one document in this many is not in the commonest language.
const FEW: usize = 200;

/// Whether documents should be given sounds, by how many of them each language has.
pub(crate) fn are_sounds_worthwhile(counts: impl Iterator<Item = usize>) -> bool {
    let (all, most) = counts.fold((0, 0), |(all, most), count| (all + count, count.max(most)));
    all <= SMALL_STREAM || (all - most) * FEW >= all
}

/// Whether a word, in UTF-8, has at most five letters and is not a number.
#[inline]
pub(crate) fn is_short(word: &[u8]) -> bool {
    let starts_letter = |byte: &&u8| **byte & 0xC0 != 0x80;
    let is_number = |word: &str| word.starts_with(|first| kind(first) == Kind::Digit);
    word.iter().filter(starts_letter).nth(5).is_none() && !str::from_utf8(word).is_ok_and(is_number)
}

/// How a word roughly sounds: up to four ASCII letters or, with the top bit set, a hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SoundKey(pub(crate) u32);

impl SoundKey {
    /// The key of a word as the text spells it, if it has one.
    pub(crate) fn of(word: &str) -> Option<Self> {
        match kind(word.chars().next()?) {
            Kind::Digit => Some(number_key(word)),
            // The Latin spelling of these seldom resembles a foreign name.
            Kind::Han | Kind::Unspaced => None,
            _ => {
                let latin = Latin::of(without_article(word));
                let whole = || (latin.length > 0).then(|| Self::hashed(latin.letters()));
                consonant_key(latin.letters()).or_else(whole)
            }
        }
    }

    fn hashed(bytes: &[u8]) -> Self {
        Self(xxh3_64(bytes) as u32 | 1 << 31)
    }
}

/// The start of a word in lower-case ASCII letters and digits.
#[derive(Default)]
struct Latin {
    bytes: [u8; READ_LETTERS],
    length: usize,
}

impl Latin {
    /// An ending after an apostrophe (`Iran's`, `İran'da`) is left out.
    fn of(word: &str) -> Self {
        let (mut latin, mut before_ending) = (Self::default(), None);
        for (at, letter) in word.char_indices() {
            match letter {
                '\'' | '’' if at > 1 => before_ending = Some(latin.length),
                '\0'..='\x7F' => latin.push(letter as u8),
                // Inside a foreign name, this Arabic letter is a vowel.
                'و' if latin.length > 0 => latin.push(b'u'),
                _ => any_ascii_char(letter).bytes().for_each(|byte| latin.push(byte)),
            }
        }
        latin.length = before_ending.unwrap_or(latin.length);
        latin
    }

    #[inline]
    fn push(&mut self, byte: u8) {
        // This bit makes a letter lower case, and digits have it already.
        let lower = byte | 0x20;
        if (lower.is_ascii_lowercase() || byte.is_ascii_digit()) && self.length < READ_LETTERS {
            self.bytes[self.length] = lower;
            self.length += 1;
        }
    }

    fn letters(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}

/// Takes off the Arabic article.
fn without_article(word: &str) -> &str {
    let rest = word.strip_prefix("ال").or_else(|| word.strip_prefix("وال"));
    let rest = rest.or_else(|| word.strip_prefix("بال")).or_else(|| word.strip_prefix("لل"));
    rest.filter(|rest| rest.chars().count() > 2).unwrap_or(word)
}

/// `1,000` and `1.000` are one key, as are `7.8` and `7,8`, and `80th` and `80e`.
fn number_key(word: &str) -> SoundKey {
    let mut digits = Latin::default();
    for group in word.split(['.', ',']) {
        let group_digits = || group.chars().take_while(|c| c.is_numeric());
        if digits.length > 0 && group_digits().count() != 3 {
            digits.push(b'p');
        }
        let in_ascii = group_digits().flat_map(|digit| any_ascii_char(digit).bytes());
        in_ascii.for_each(|digit| digits.push(digit));
    }
    SoundKey::hashed(digits.letters())
}

/// An opening vowel and the consonants, or `None` if these are fewer than two.
fn consonant_key(mut letters: &[u8]) -> Option<SoundKey> {
    let (mut key, mut length, mut previous) = (0, 0, 0);
    while !letters.is_empty() && length < KEY_LETTERS {
        let (sounds, read) = first_sounds(letters, length == 0);
        letters = &letters[read..];
        for &sound in sounds {
            let is_kept = length == 0 || !matches!(sound, b'a' | b'i' | b'u');
            if is_kept && sound != previous && length < KEY_LETTERS {
                (key, length) = (key << 8 | u32::from(sound), length + 1);
            }
            previous = sound;
        }
    }
    (length >= 2).then_some(SoundKey(key))
}

/// The sounds that the first letters stand for, and how many letters that takes.
fn first_sounds(letters: &[u8], opens_word: bool) -> (&[u8], usize) {
    match letters {
        [b's', b'c', b'h', ..] => (b"s", 3),
        [b'd', b'z', b'h', ..] => (b"g", 3),
        [b'z', b'h', ..] | [b'd', b'j', ..] => (b"g", 2),
        [b'p', b'h', ..] => (b"f", 2),
        [b't', b's' | b'z', ..] => (b"s", 2),
        [b'c', b'e' | b'i' | b'y', ..] | [b't', b'i', b'o', ..] | [b'z', ..] => (b"s", 1),
        // Russian writes the h of a foreign name with the letter that comes out as kh.
        [b'k', b'h', ..] => (b"", 2),
        [b'h' | b'0'..=b'9', ..] => (b"", 1),
        [b'c' | b'q', ..] => (b"k", 1),
        [b'x', ..] => (b"ks", 1),
        [b'w', ..] => (b"v", 1),
        // Arabic has no p.
        [b'b', ..] => (b"p", 1),
        [b'j', ..] if opens_word => (b"g", 1),
        [b'e' | b'y' | b'j', ..] => (b"i", 1),
        [b'o', ..] => (b"u", 1),
        _ => (&letters[..1], 1),
    }
}

#[cfg(test)]
mod tests {
    use super::SoundKey;

    #[test]
    fn the_forms_of_a_word_share_a_key_that_the_other_words_lack() {
        let words = [
            "Zelensky Selenskyj Zelenskiy Зеленский Зеленського Zełenski ZELENSKI",
            "Trump Trump's Трампа ترامب Trump'ın Τραμπ",
            "Putin Poutine Путин بوتين पुतिन",
            "Netanyahu Netanjahu Нетаньяху",
            "Kyiv Kiev Kiew Киев Київ",
            "Hormuz Ormuz Ормузский",
            "Ukraine Ucrania Украина Ukrayna",
            "Mexico Mexiko Мексика",
            "inflation inflación инфляция",
            "COVID-19 Covid ковид",
            "1,000 1.000 1000 ١٠٠٠",
            "7.8 7,8",
            "78 78th 78e",
            "G7",
            "G20",
        ];
        let mut seen = Vec::new();
        for forms in words {
            let mut keys: Vec<_> = forms.split(' ').map(SoundKey::of).collect();
            keys.dedup();
            assert!(keys.len() == 1 && keys[0].is_some() && !seen.contains(&keys[0]), "{forms}");
            seen.push(keys[0]);
        }
    }

    #[test]
    fn chinese_characters_and_punctuation_have_no_key() {
        assert_eq!(["地震", "", "'"].map(SoundKey::of), [None; 3]);
    }
}
