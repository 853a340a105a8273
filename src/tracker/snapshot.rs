//! A tracker as bytes: a fixed header, the settings, then the state. See `docs/service.md`.

use super::ledger::Ledger;
use super::{SnapshotError, StoryTracker, StoryTrackerBuilder};
use crate::wire::{read, write};

const MAGIC: &[u8; 8] = b"NEWSCLST";
const FORMAT: u32 = 1;
/// The magic, the format, the length of the whole, and the CRC-32 of all that follows.
const HEADER_BYTES: usize = 8 + 4 + 8 + 4;

impl StoryTracker {
    /// All of the tracker's state, for [`StoryTrackerBuilder::restore`]. The same state gives the
    /// same bytes.
    pub fn snapshot(&self) -> Vec<u8> {
        let mut bytes = vec![0; HEADER_BYTES];
        write(&mut bytes, &(self.settings(), self.numbering.first_story, &self.boilerplate));
        self.ledger.save(&mut bytes);
        self.clusterer.save(&mut bytes);
        let (length, checksum) = (bytes.len() as u64, crc32fast::hash(&bytes[HEADER_BYTES..]));
        let header =
            [MAGIC, &FORMAT.to_le_bytes()[..], &length.to_le_bytes(), &checksum.to_le_bytes()];
        bytes[..HEADER_BYTES].copy_from_slice(&header.concat());
        bytes
    }

    /// What a state is valid with.
    fn settings(&self) -> Vec<String> {
        let mut settings = vec![self.preparer.analyzer.to_string()];
        settings.extend(self.clusterer.part_names());
        settings
    }

    /// Whether each story has just the articles that its cluster has.
    fn mirrors_clusterer(&self) -> bool {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        self.clusterer.cluster_count() == self.story_count()
            && self.ledger.stories().all(|(id, story)| {
                let slots = self.ledger.members(story);
                ours.clear();
                ours.extend(slots.map(|slot| self.ledger.entry(slot).record.document));
                ours.sort_unstable();
                theirs.clear();
                theirs.extend(self.clusterer.members(self.numbering.cluster(id)));
                theirs.sort_unstable();
                ours == theirs
            })
    }
}

impl StoryTrackerBuilder {
    /// Makes the tracker that a [`snapshot`](StoryTracker::snapshot) was taken of. It continues
    /// exactly as that one would have.
    ///
    /// A snapshot names the analyser, the weighting and the two policies. It does not record the
    /// [`clusterer`](Self::clusterer)'s other settings, so give those as they were.
    ///
    /// # Errors
    /// If the bytes are truncated, corrupt or in another format, or if this builder's analyser,
    /// granularity or other parts are not those that they were saved with.
    pub fn restore(self, snapshot: &[u8]) -> Result<StoryTracker, SnapshotError> {
        let corrupt = |reason| SnapshotError::Corrupt { reason };
        let mut tracker = self.build()?;
        let mut bytes = contents(snapshot)?;
        let saved: Vec<String> = read(&mut bytes).map_err(corrupt)?;
        let given = tracker.settings();
        if saved.len() != given.len() {
            return Err(corrupt("its settings are incomplete"));
        }
        if let Some((saved, given)) = saved.into_iter().zip(given).find(|(a, b)| a != b) {
            return Err(SnapshotError::Mismatch { saved, given });
        }
        (tracker.numbering.first_story, tracker.boilerplate) = read(&mut bytes).map_err(corrupt)?;
        tracker.ledger = Ledger::restore(&mut bytes).map_err(corrupt)?;
        tracker.clusterer = tracker.clusterer.restore(&mut bytes).map_err(corrupt)?;
        if !bytes.is_empty() || !tracker.mirrors_clusterer() {
            return Err(corrupt("its stories and clusters disagree"));
        }
        Ok(tracker)
    }
}

/// Checks the header, and returns what follows it.
fn contents(snapshot: &[u8]) -> Result<&[u8], SnapshotError> {
    if !snapshot.iter().zip(MAGIC).all(|(byte, magic)| byte == magic) {
        return Err(SnapshotError::NotASnapshot);
    }
    let found = snapshot.len() as u64;
    let Some((header, contents)) = snapshot.split_at_checked(HEADER_BYTES) else {
        return Err(SnapshotError::Truncated { expected: HEADER_BYTES as u64, found });
    };
    let number = |bytes: &[u8]| bytes.iter().rev().fold(0, |n, &byte| n << 8 | u64::from(byte));
    let (format, length) = (number(&header[8..12]) as u32, number(&header[12..20]));
    if format != FORMAT {
        Err(SnapshotError::Version { found: format, supported: FORMAT })
    } else if found < length {
        Err(SnapshotError::Truncated { expected: length, found })
    } else if found > length || number(&header[20..]) != crc32fast::hash(contents).into() {
        Err(SnapshotError::Corrupt { reason: "its length or checksum is wrong" })
    } else {
        Ok(contents)
    }
}
