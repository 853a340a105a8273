//! Language tags.

use std::fmt;

use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A language, named by the primary subtag of a BCP 47 tag: `pt` for `pt-BR`.
///
/// It serialises as that subtag.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Language([u8; 3]);

/// Other codes that feeds use for a language, each line led by the code that we use.
const ALIASES: [&str; 26] = [
    "ar ara",
    "da dan",
    "de deu ger",
    "el ell gre",
    "en eng",
    "es spa",
    "fi fin",
    "fr fra fre",
    "he heb iw",
    "hu hun",
    "id ind in",
    "it ita",
    "ja jpn",
    "ko kor",
    "nl nld dut",
    "no nor nob nb nn",
    "pl pol",
    "pt por",
    "ro ron rum",
    "ru rus",
    "sv swe",
    "ta tam",
    "th tha",
    "tr tur",
    "vi vie",
    "zh zho chi cmn",
];

impl Language {
    /// English.
    pub const ENGLISH: Self = Self::known("en");

    /// The language of a tag such as `pt-BR`, `EN`, `en_US` or `deu`.
    ///
    /// Gives `None` for text that is no tag, and for the tags that name no one language: `und`,
    /// `mul` and `zxx`.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let primary = tag.trim().as_bytes().split(|byte| matches!(byte, b'-' | b'_')).next()?;
        if !(2..=3).contains(&primary.len()) || !primary.iter().all(u8::is_ascii_alphabetic) {
            return None;
        }
        let mut code = [0; 3];
        code[..primary.len()].copy_from_slice(primary);
        code.make_ascii_lowercase();
        let language = Self(code);
        match &code {
            b"und" | b"mul" | b"zxx" => None,
            [_, _, 1..=u8::MAX] | b"iw\0" | b"in\0" | b"nb\0" | b"nn\0" => {
                let has_it = |line: &&&str| line.split(' ').any(|alias| alias == language.as_str());
                Some(ALIASES.iter().find(has_it).map_or(language, |line| Self::known(line)))
            }
            _ => Some(language),
        }
    }

    /// The subtag, in lower case.
    pub fn as_str(&self) -> &str {
        let length = if self.0[2] == 0 { 2 } else { 3 };
        str::from_utf8(&self.0[..length]).unwrap_or_default()
    }

    /// The language whose two-letter code begins this text.
    pub(crate) const fn known(code: &str) -> Self {
        Self([code.as_bytes()[0], code.as_bytes()[1], 0])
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
