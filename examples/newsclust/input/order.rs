//! Rows in time order, without holding their text in memory.
//!
//! Equal times keep their input order. An undated row stays behind the row before it.

use std::io::{BufWriter, Read, Seek, SeekFrom, Write};

use anyhow::{Context, Result};
use newsclust::Timestamp;
use tempfile::SpooledTempFile;

use super::{Input, Place, Rows};

/// Rows that wait to be sorted move to a temporary file once they are larger than this.
const SPOOL_BYTES: usize = 32 << 20;
const SPOOL_FAILED: &str = "cannot sort the input in a temporary file (TMPDIR chooses its folder)";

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
    /// backwards it gets an error to return, and is run again, from the start, on sorted rows.
    pub fn in_time_order<T>(&self, mut work: impl FnMut(Rows<'_>) -> Result<T>) -> Result<T> {
        if !self.is_stream() {
            let mut latest = None;
            let checked = self.rows().map(move |row| {
                let (place, row) = row?;
                if row.time.is_some() && row.time < std::mem::replace(&mut latest, row.time) {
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
        let (mut index, mut bytes, mut start, mut time) = (Vec::new(), Vec::new(), 0, None);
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
            time = row.time.or(time);
            index.push(Spooled { time, place, start, length: bytes.len() });
            start += bytes.len() as u64;
        }
        let mut spool = spool.into_inner().map_err(|e| e.into_error()).context(SPOOL_FAILED)?;
        let first_time = index.iter().find_map(|row| row.time);
        index.sort_unstable_by_key(|row| (row.time.or(first_time), row.place.index));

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
