//! A fast path for the usual row: one object with no list or object inside it.
//!
//! It searches strings with vector instructions, and is about three times as fast as `serde_json`.
//! It gives up on anything else, and on any error, which is left for `serde_json` to describe. A
//! test holds the two to the same results.

use std::borrow::Cow;

use wide::u8x16;

use crate::intake::{Keys, Names, Record, Value};

impl Keys {
    /// As [`read`](Self::read). After `None`, the record may be partly filled and must not be used.
    /// `buffer` is scratch space.
    pub(super) fn read_flat<'a>(
        &mut self,
        json: &'a str,
        names: &Names,
        record: &mut Record<'a>,
        buffer: &mut String,
    ) -> Option<()> {
        let mut parser = Parser { json, at: 0, buffer };
        parser.pass(b'{')?;
        for index in 0.. {
            parser.pass(b'"')?;
            let keys = self.child(index, &parser.string()?, names);
            parser.pass(b':')?;
            if parser.pass(b'"').is_none() {
                keys.read_value(parser.word()?, names, record).ok()?;
            } else if let (text, Some(slot)) = (parser.string()?, keys.key.slot) {
                record.offer(slot, Value::Text(text));
            }
            if parser.pass(b',').is_none() {
                break;
            }
        }
        parser.pass(b'}').filter(|()| parser.at == json.len())
    }
}

struct Parser<'a, 'b> {
    json: &'a str,
    at: usize,
    buffer: &'b mut String,
}

impl<'a> Parser<'a, '_> {
    /// Moves past white space, and then past this byte if it comes next.
    #[inline(always)]
    fn pass(&mut self, expected: u8) -> Option<()> {
        loop {
            match *self.json.as_bytes().get(self.at)? {
                byte if byte == expected => break,
                b' ' | b'\n' | b'\r' | b'\t' => self.at += 1,
                _ => return None,
            }
        }
        self.at += 1;
        Some(())
    }

    /// The unchecked text of a number, `null`, `true` or `false`.
    fn word(&mut self) -> Option<&'a str> {
        let rest = self.json.get(self.at..).filter(|rest| !rest.starts_with(['[', '{']))?;
        let length = rest.bytes().position(|byte| matches!(byte, b',' | b'}'))?;
        self.at += length;
        rest.get(..length)
    }

    /// The string whose opening quote has just been passed.
    #[inline(always)]
    fn string(&mut self) -> Option<Cow<'a, str>> {
        match self.plain_text()? {
            (text, b'"') => Some(Cow::Borrowed(text)),
            first => self.string_with_escapes(first).map(Cow::Owned),
        }
    }

    fn string_with_escapes(&mut self, (first, mut end): (&str, u8)) -> Option<String> {
        first.clone_into(self.buffer);
        while end == b'\\' {
            let (escaped, text);
            (escaped, (text, end)) = (self.escaped()?, self.plain_text()?);
            self.buffer.push(escaped);
            self.buffer.push_str(text);
        }
        (end == b'"').then(|| self.buffer.clone())
    }

    /// Moves past the next quote, backslash or control character, and returns it after the text
    /// that came before it.
    #[inline(always)]
    fn plain_text(&mut self) -> Option<(&'a str, u8)> {
        let rest = self.json.get(self.at..)?;
        let length = plain_length(rest.as_bytes())?;
        self.at += length + 1;
        Some((rest.get(..length)?, rest.as_bytes()[length]))
    }

    /// The character that the escape after a backslash stands for.
    #[inline]
    fn escaped(&mut self) -> Option<char> {
        let letter = *self.json.as_bytes().get(self.at)?;
        self.at += 1;
        Some(match letter {
            b'"' | b'\\' | b'/' => letter.into(),
            b'b' => '\u{8}',
            b'f' => '\u{c}',
            b'n' => '\n',
            b'r' => '\r',
            b't' => '\t',
            b'u' => return self.code_point(),
            _ => return None,
        })
    }

    /// What follows `\u`: one unit of UTF-16, or the first of a pair.
    fn code_point(&mut self) -> Option<char> {
        let first = self.hex_digits()?;
        char::from_u32(first.into()).or_else(|| {
            self.json.get(self.at..self.at + 2).filter(|&next| next == "\\u")?;
            self.at += 2;
            char::decode_utf16([first, self.hex_digits()?]).next()?.ok()
        })
    }

    fn hex_digits(&mut self) -> Option<u16> {
        let digits: &[u8; 4] = self.json.as_bytes().get(self.at..)?.first_chunk()?;
        self.at += digits.len();
        let add = |unit: u16, &digit: &u8| Some(unit << 4 | char::from(digit).to_digit(16)? as u16);
        digits.iter().try_fold(0, add)
    }
}

/// How many bytes come before the first quote, backslash or control character.
#[inline(always)]
fn plain_length(bytes: &[u8]) -> Option<usize> {
    let (lanes, last) = bytes.as_chunks::<16>();
    for (at, &lane) in lanes.iter().enumerate() {
        let lane = u8x16::from(lane);
        let is = |byte| lane.simd_eq(u8x16::splat(byte));
        let is_control = lane.min(u8x16::splat(b' ' - 1)).simd_eq(lane);
        let found = (is(b'"') | is(b'\\') | is_control).to_bitmask();
        if found != 0 {
            return Some(16 * at + found.trailing_zeros() as usize);
        }
    }
    Some(16 * lanes.len() + last.iter().position(|byte| matches!(byte, b'"' | b'\\' | ..b' '))?)
}
