//! Rows in time order, without holding their text in memory.
//!
//! Equal times keep their input order. A row with no date, or a wild one, stays behind the row
//! before it. Wild dates at the very start go behind the first date that is believed.

use std::io::{BufWriter, Read, Seek, SeekFrom, Write};

use anyhow::{Context, Result};
use newsclust::Timestamp;
use tempfile::SpooledTempFile;

use super::{Input, Place, Rows};

/// Rows that wait to be sorted move to a temporary file once they are larger than this.
const SPOOL_BYTES: usize = 32 << 20;
const SPOOL_FAILED: &str = "cannot sort the input in a temporary file (TMPDIR chooses its folder)";

/// Dates are wild if they lie this many seconds (ten years) from all others, and are few.
const WILD_GAP: u64 = 3_653 * 86_400;
/// Few is less than one in this many. A lone date, or Unix time 0, need only be outnumbered.
const WILD_RARITY: usize = 20;

#[derive(Debug, thiserror::Error)]
#[error("the input is not in time order")]
struct OutOfOrder;

/// Where a row lies in the spool.
struct Spooled {
    time: Option<Timestamp>,
    place: Place,
    start: u64,
    length: usize,
}

impl Input {
    /// Runs `work` on the rows in time order.
    ///
    /// Most files are in order already, so `work` starts on them as they are. If a time goes
    /// backwards or leaps ahead it gets an error to return, and is run again, from the start, on
    /// sorted rows.
    pub fn in_time_order<T>(&self, mut work: impl FnMut(Rows<'_>) -> Result<T>) -> Result<T> {
        if !self.is_stream() {
            let mut latest = None;
            let checked = self.rows().map(move |row| {
                let (place, row) = row?;
                if let Some(time) = row.article.published
                    && let Some(before) = latest.replace(time)
                    && (time < before || !is_same_era(&before, &time))
                {
                    return Err(OutOfOrder.into());
                }
                Ok((place, row))
            });
            match work(Box::new(checked)) {
                Err(error) if error.is::<OutOfOrder>() => {}
                outcome => return outcome,
            }
        }
        work(self.sorted_rows()?)
    }

    /// Reads the whole input, then gives its rows in time order.
    pub fn sorted_rows(&self) -> Result<Rows<'_>> {
        let mut spool = BufWriter::with_capacity(64 << 10, SpooledTempFile::new(SPOOL_BYTES));
        let (mut index, mut bytes, mut start) = (Vec::new(), Vec::new(), 0);
        for row in self.rows() {
            let (place, row) = match row {
                Ok(row) => row,
                Err(error) => {
                    self.excuse(error)?;
                    continue;
                }
            };
            bytes.clear();
            bytes = postcard::to_extend(&row, bytes)?;
            spool.write_all(&bytes).context(SPOOL_FAILED)?;
            index.push(Spooled { time: row.article.published, place, start, length: bytes.len() });
            start += bytes.len() as u64;
        }
        let mut spool = spool.into_inner().map_err(|e| e.into_error()).context(SPOOL_FAILED)?;
        sort(&mut index);

        self.progress.start("Clustering", Some(start));
        Ok(Box::new(index.into_iter().map(move |Spooled { place, start, length, .. }| {
            bytes.resize(length, 0);
            spool.seek(SeekFrom::Start(start)).context(SPOOL_FAILED)?;
            spool.read_exact(&mut bytes).context(SPOOL_FAILED)?;
            self.progress.advance(length);
            Ok((place, postcard::from_bytes(&bytes)?))
        })))
    }
}

fn is_same_era(a: &Timestamp, b: &Timestamp) -> bool {
    a.unix_seconds().abs_diff(b.unix_seconds()) < WILD_GAP
}

/// Sorting would gather the rows dated 1970 or 2099 at the two ends, where the tracker would take
/// them for a real jump in time. Left among their neighbours, they are seen to be wrong.
fn sort(rows: &mut [Spooled]) {
    let mut times: Vec<_> = rows.iter().filter_map(|row| row.time).collect();
    times.sort_unstable();
    let largest = times.chunk_by(is_same_era).map(<[_]>::len).max().unwrap_or(0);
    let is_wild = |era: &&[Timestamp]| {
        let is_slip = era.len() == 1 || era.iter().all(|time| time.unix_seconds() == 0);
        era.len() < largest && (is_slip || era.len() * WILD_RARITY < times.len())
    };
    let wild = times.chunk_by(is_same_era).filter(is_wild).collect::<Vec<_>>().concat();
    let believed = |row: &Spooled| row.time.filter(|time| wild.binary_search(time).is_err());
    let mut time = rows.iter().find_map(believed);
    // The tracker has nothing to judge the first date by, so that must be a good one.
    let first_good = rows.iter().position(|row| believed(row).is_some()).unwrap_or(0);
    let first_dated = rows.iter().position(|row| row.time.is_some()).unwrap_or(0);
    if let Some(opening) = rows.get_mut(first_dated..=first_good) {
        opening.rotate_right(1);
    }
    for row in &mut *rows {
        time = believed(row).or(time);
        row.time = time;
    }
    rows.sort_by_key(|row| row.time);
}
