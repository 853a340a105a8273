//! Language tags.

use std::fmt;
use std::sync::LazyLock;

use hashbrown::HashMap;
use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A language, named by the primary subtag of a BCP 47 tag: `pt` for `pt-BR`.
///
/// It serialises as that subtag.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Language([u8; 3]);

/// From a language's other codes and English names, in lower case, to the language. Each line of
/// the file starts with the code that we use.
static ALIASES: LazyLock<HashMap<&str, Language>> = LazyLock::new(|| {
    let lines = include_str!("language_names.txt").lines();
    lines.flat_map(|line| line.split(' ').map(|alias| (alias, Language::known(line)))).collect()
});

impl Language {
    /// English.
    pub const ENGLISH: Self = Self::known("en");

    /// The language of a tag such as `pt-BR`, `EN`, `en_US` or `deu`, or of an English name such as
    /// `German` or `Brazilian Portuguese`.
    ///
    /// Gives `None` for other text, and for the tags that name no one language: `und`, `mul`
    /// and `zxx`.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let primary = tag.trim().as_bytes().split(|byte| matches!(byte, b'-' | b'_')).next()?;
        if !(2..=3).contains(&primary.len()) || !primary.iter().all(u8::is_ascii_alphabetic) {
            return Self::from_name(tag);
        }
        let mut code = [0; 3];
        code[..primary.len()].copy_from_slice(primary);
        code.make_ascii_lowercase();
        let language = Self(code);
        match &code {
            b"und" | b"mul" | b"zxx" => None,
            // Most tags have two letters, and only these few of them need the table.
            [_, _, 1..=u8::MAX] | b"iw\0" | b"in\0" | b"ji\0" | b"mo\0" | b"nb\0" | b"nn\0" => {
                Some(ALIASES.get(language.as_str()).copied().unwrap_or(language))
            }
            _ => Some(language),
        }
    }

    /// The last name counts, so that `Latin American Spanish` is Spanish. What follows a bracket or
    /// a comma only narrows it, as in `Serbian (Latin)`.
    fn from_name(name: &str) -> Option<Self> {
        let name = name.split(['(', ',', ';']).next()?.to_ascii_lowercase();
        let words = name.rsplit(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 3);
        words.filter_map(|word| ALIASES.get(word)).copied().next()
    }

    /// The subtag, in lower case.
    pub fn as_str(&self) -> &str {
        let length = if self.0[2] == 0 { 2 } else { 3 };
        str::from_utf8(&self.0[..length]).unwrap_or_default()
    }

    /// The language whose stemmer and stop list serve this one, which is nearly always itself.
    pub(crate) fn closest_supported(self) -> Self {
        match &self.0 {
            b"bs\0" | b"hr\0" | b"sh\0" | b"cnr" => Self::known("sr"),
            b"ms\0" => Self::known("id"),
            _ => self,
        }
    }

    /// The language whose two-letter code begins this text.
    pub(crate) const fn known(code: &str) -> Self {
        Self([code.as_bytes()[0], code.as_bytes()[1], 0])
    }

    /// Its letters as a number, which is never 0.
    #[inline]
    pub(crate) fn number(self) -> u32 {
        u32::from_le_bytes([self.0[0], self.0[1], self.0[2], 0])
    }
}

impl fmt::Display for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Language({self})")
    }
}

impl Serialize for Language {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Language {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let tag = String::deserialize(deserializer)?;
        let refusal = || Error::invalid_value(Unexpected::Str(&tag), &"a language tag like pt-BR");
        Self::from_tag(&tag).ok_or_else(refusal)
    }
}
