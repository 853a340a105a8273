//! Cutting JSON into values: the lines of JSON Lines, the items of an array, or indented objects.

use std::io::{self, BufRead, Read};

use anyhow::{Result, bail, ensure};
use memchr::{memchr, memchr_iter, memchr2, memmem};
use serde::de::IgnoredAny;

use crate::input::{Bytes, MAX_VALUE_BYTES};

pub struct Values {
    input: Bytes,
    /// The current value.
    buffer: Vec<u8>,
    is_lines: bool,
    is_in_array: bool,
    /// How many line breaks have been read.
    breaks: usize,
}

impl Values {
    /// The input is JSON Lines if its first line is one whole object. If it `is_named_lines`, that
    /// line may be broken too.
    pub fn new(mut input: Bytes, is_named_lines: bool) -> Result<Self> {
        let (mut start, mut line) = (Vec::new(), 1);
        let mut is_array = false;
        while start.trim_ascii_end().is_empty() {
            // An array may be one line of any length.
            is_array = input.fill_buf()?.trim_ascii_start().starts_with(b"[");
            if is_array || !read_line(&mut input, &mut start, line)? {
                break;
            }
            line += 1;
        }
        let first = start.trim_ascii_start();
        is_array |= first.starts_with(b"[");
        let mut values = serde_json::Deserializer::from_slice(first).into_iter::<IgnoredAny>();
        let is_lines = !is_array
            && match values.next() {
                Some(Err(_)) if is_named_lines => first.trim_ascii() != b"{",
                Some(Err(error)) => !error.is_eof(),
                _ => !matches!(values.next(), Some(Ok(_))),
            };
        let input = Box::new(io::Cursor::new(start).chain(input));
        Ok(Self { input, buffer: Vec::new(), is_lines, is_in_array: false, breaks: 0 })
    }

    pub fn is_lines(&self) -> bool {
        self.is_lines
    }

    pub fn current(&self) -> &[u8] {
        &self.buffer
    }

    /// Moves to the next value, and says on which line it starts.
    pub fn advance(&mut self) -> Result<Option<usize>> {
        self.buffer.clear();
        if !self.is_lines {
            return self.next_value();
        }
        while self.buffer.is_empty() {
            self.breaks += 1;
            if !read_line(&mut self.input, &mut self.buffer, self.breaks)? {
                return Ok(None);
            }
            self.buffer.truncate(self.buffer.trim_ascii_end().len());
        }
        Ok(Some(self.breaks))
    }

    /// Whether the first value was in no array, and nothing follows it.
    pub fn is_whole_file(&mut self) -> io::Result<bool> {
        Ok(!self.is_in_array && self.input.fill_buf()?.trim_ascii().is_empty())
    }

    /// Finds where the value ends, and leaves the checking to the parser.
    fn next_value(&mut self) -> Result<Option<usize>> {
        loop {
            match self.input.fill_buf()?.first() {
                None if self.is_in_array => bail!("invalid JSON: it is cut off inside its list"),
                None => return Ok(None),
                Some(b'[') if !self.is_in_array => self.is_in_array = true,
                Some(b']') if self.is_in_array => self.is_in_array = false,
                Some(b'\n') => self.breaks += 1,
                Some(b',' | b' ' | b'\t' | b'\r') => {}
                Some(_) => break,
            }
            self.input.consume(1);
        }
        let (line, mut scanner) = (self.breaks + 1, Scanner::default());
        loop {
            let available = self.input.fill_buf()?;
            ensure!(
                !available.is_empty(),
                "invalid JSON: it is cut off inside the value that starts at line {line}"
            );
            let end = scanner.end_in(available);
            let taken = end.unwrap_or(available.len());
            self.buffer.extend_from_slice(&available[..taken]);
            self.input.consume(taken);
            check_length(&self.buffer, line)?;
            if end.is_some() {
                self.breaks += memchr_iter(b'\n', &self.buffer).count();
                return Ok(Some(line));
            }
        }
    }

    /// Writes `null` for the `NaN` and `Infinity` that Python puts in JSON. True if there were any.
    pub fn mend(&mut self) -> bool {
        const WORDS: [&[u8]; 3] = [b"NaN", b"Infinity", b"-Infinity"];
        if WORDS[..2].iter().all(|word| memmem::find(&self.buffer, word).is_none()) {
            return false;
        }
        let (mut mended, mut rest) = (Vec::with_capacity(self.buffer.len()), &self.buffer[..]);
        while let Some(&first) = rest.first() {
            let word = WORDS.iter().find(|word| rest.starts_with(word));
            let length = match word {
                Some(word) => word.len(),
                None if first == b'"' => Scanner::default().end_in(rest).unwrap_or(rest.len()),
                None => 1,
            };
            mended.extend_from_slice(if word.is_some() { b"null" } else { &rest[..length] });
            rest = &rest[length..];
        }
        let is_changed = mended != self.buffer;
        self.buffer = mended;
        is_changed
    }
}

/// Follows brackets and strings from the start of a value.
#[derive(Default)]
struct Scanner {
    depth: usize,
    is_in_string: bool,
    is_escaped: bool,
    has_begun: bool,
}

impl Scanner {
    /// Where the value ends, if it does in these next bytes.
    fn end_in(&mut self, bytes: &[u8]) -> Option<usize> {
        let mut at = 0;
        while at < bytes.len() {
            if self.is_in_string && !self.is_escaped {
                at += memchr2(b'"', b'\\', &bytes[at..])?;
            }
            let has_begun = std::mem::replace(&mut self.has_begun, true);
            let byte = bytes[at];
            match byte {
                _ if self.is_escaped => self.is_escaped = false,
                b'\\' if self.is_in_string => self.is_escaped = true,
                b'"' => self.is_in_string = !self.is_in_string,
                // A number or a word ends before what follows it.
                b',' | b']' | b'\n' if self.depth == 0 && has_begun => return Some(at),
                b'{' | b'[' => self.depth += 1,
                b'}' | b']' => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
            at += 1;
            if self.depth == 0 && !self.is_in_string && matches!(byte, b'"' | b'}' | b']') {
                return Some(at);
            }
        }
        None
    }
}

/// `read_until` with a vector search, which long articles repay. False at the end of the input.
fn read_line(input: &mut Bytes, line: &mut Vec<u8>, number: usize) -> Result<bool> {
    let before = line.len();
    loop {
        let available = input.fill_buf()?;
        let end = memchr(b'\n', available);
        let taken = end.map_or(available.len(), |end| end + 1);
        line.extend_from_slice(&available[..taken]);
        input.consume(taken);
        check_length(line, number)?;
        if end.is_some() || taken == 0 {
            return Ok(line.len() > before);
        }
    }
}

fn check_length(value: &[u8], line: usize) -> Result<()> {
    ensure!(
        value.len() <= MAX_VALUE_BYTES,
        "the value at line {line} is longer than the limit of {} MB (write one article a line, or \
         a plain JSON array)",
        MAX_VALUE_BYTES >> 20
    );
    Ok(())
}
