//! A tracker as bytes. Every stored type is in this module, and no other module names one.
//!
//! A snapshot is a header, the [`durable`] part and the [`derived`] part. The durable part is the
//! format: every later release reads it. The derived part only lets the same release continue
//! exactly. Where it is missing or does not fit, it is [rebuilt](rebuild) from the durable part.

mod derived;
mod durable;
mod format_1;
mod rebuild;
mod recorded;
mod restore;
mod save;
mod schedule;
mod storylines;

use serde::{Deserialize, Serialize};

use crate::tracker::{SnapshotError, StoryTracker, StoryTrackerBuilder};
pub use recorded::RecordedStory;

const MAGIC: &[u8; 8] = b"NEWSCLST";
const FORMAT: u32 = 2;
/// The magic, the format, the length of the whole, and the CRC-32 of all that follows.
const HEADER_BYTES: usize = 8 + 4 + 8 + 4;

/// How a tracker compares with the one whose snapshot it was restored from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Restored {
    /// That tracker's [`model_id`](StoryTracker::model_id). Format 1 did not record it.
    pub model_id: Option<u64>,
    /// Whether the vectors were made again from the stored titles and words, because the snapshot
    /// is from another analyser or release. Stories, ids and editors' decisions are whole either way.
    pub rebuilt: bool,
}

/// A snapshot of any format, as it is read.
struct Contents<'a> {
    head: durable::Head<'a>,
    derived: derived::Head,
    /// In order of id. They are read one at a time, so that a restore needs no second copy.
    stories: Box<dyn Iterator<Item = Result<SavedStory<'a>, SnapshotError>> + 'a>,
}

type SavedStory<'a> = (durable::Story<'a>, derived::Story);

impl StoryTracker {
    /// All of the tracker's state, for [`StoryTrackerBuilder::restore`]. The same state gives the
    /// same bytes.
    pub fn snapshot(&self) -> Vec<u8> {
        let (mut bytes, mut derived) = (vec![0; HEADER_BYTES], Vec::new());
        write(&mut derived, &derived::LAYOUT);
        save::save(self, &mut bytes, &mut derived);
        let derived_length = derived.len() as u64;
        bytes.append(&mut derived);
        bytes.extend(derived_length.to_le_bytes());
        let (length, checksum) = (bytes.len() as u64, crc32fast::hash(&bytes[HEADER_BYTES..]));
        let header =
            [MAGIC, &FORMAT.to_le_bytes()[..], &length.to_le_bytes(), &checksum.to_le_bytes()];
        bytes[..HEADER_BYTES].copy_from_slice(&header.concat());
        bytes
    }
}

impl StoryTrackerBuilder {
    /// Makes the tracker that a [`snapshot`](StoryTracker::snapshot) was taken of, by this release
    /// or an earlier one.
    ///
    /// With the same settings and release, it continues exactly as that tracker would have. Other
    /// settings apply from now on. [`StoryTracker::restored`] says which of the two it is.
    ///
    /// # Errors
    /// If the bytes are truncated, corrupt or from a later release, or a setting is wrong.
    pub fn restore(self, snapshot: &[u8]) -> Result<StoryTracker, SnapshotError> {
        restore::restore(self.build()?, Contents::read(snapshot)?)
    }
}

impl<'a> Contents<'a> {
    fn read(snapshot: &'a [u8]) -> Result<Self, SnapshotError> {
        if !snapshot.iter().zip(MAGIC).all(|(byte, magic)| byte == magic) {
            return Err(SnapshotError::NotASnapshot);
        }
        let found = snapshot.len() as u64;
        let Some((header, bytes)) = snapshot.split_at_checked(HEADER_BYTES) else {
            return Err(SnapshotError::Truncated { expected: HEADER_BYTES as u64, found });
        };
        let (format, length) = (number(&header[8..12]) as u32, number(&header[12..20]));
        if !(1..=FORMAT).contains(&format) {
            return Err(SnapshotError::Version { found: format, supported: FORMAT });
        } else if found < length {
            return Err(SnapshotError::Truncated { expected: length, found });
        }
        let is_intact =
            found == length && number(&header[20..]) == u64::from(crc32fast::hash(bytes));
        require(is_intact, "its length or checksum is wrong")?;
        if format == 1 { format_1::contents(bytes) } else { Self::read_format_2(bytes) }
    }

    fn read_format_2(bytes: &'a [u8]) -> Result<Self, SnapshotError> {
        let parts = bytes.split_last_chunk::<8>().and_then(|(bytes, derived_length)| {
            bytes.split_at_checked(bytes.len().checked_sub(number(derived_length) as usize)?)
        });
        let (mut durable, mut derived) = parts.ok_or(corrupt("its parts overlap"))?;
        let is_readable = read::<u32>(&mut derived)? == derived::LAYOUT;
        let head: durable::Head<'_> = read(&mut durable)?;
        let derived_head = if is_readable { read(&mut derived)? } else { Default::default() };
        let stories = (0..head.stories).map(move |_| {
            let story = read(&mut durable)?;
            Ok((story, if is_readable { read(&mut derived)? } else { Default::default() }))
        });
        Ok(Self { head, derived: derived_head, stories: Box::new(stories) })
    }
}

/// A little-endian number.
fn number(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// Appends a value.
fn write(bytes: &mut Vec<u8>, value: &impl Serialize) {
    *bytes = postcard::to_extend(value, std::mem::take(bytes))
        .expect("postcard can write every stored type");
}

/// Takes a value off the front.
fn read<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Result<T, SnapshotError> {
    let (value, rest) = postcard::take_from_bytes(bytes).or(Err(corrupt("it cannot be read")))?;
    *bytes = rest;
    Ok(value)
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), SnapshotError> {
    if holds { Ok(()) } else { Err(corrupt(otherwise)) }
}

fn corrupt(reason: &'static str) -> SnapshotError {
    SnapshotError::Corrupt { reason }
}
