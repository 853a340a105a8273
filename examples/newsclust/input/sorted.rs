//! Rows in the order of clustering, without holding their text in memory.

use std::io::{BufWriter, Read, Seek, SeekFrom, Write};

use anyhow::{Context, Result};
use newsclust::StoryTracker;
use tempfile::SpooledTempFile;

use super::{Input, Place, Rows};
use crate::intake::{InOrder, Plan, Repeats, Row, Step, quoted};

/// Rows that wait to be sorted move to a temporary file once they are larger than this.
const SPOOL_BYTES: usize = 32 << 20;
const SPOOL_FAILED: &str = "cannot sort the input in a temporary file (TMPDIR chooses its folder)";

#[derive(Debug, thiserror::Error)]
#[error("the input is not in time order")]
struct OutOfOrder;

/// Every row of the input.
struct Spool {
    file: SpooledTempFile,
    /// Each row's place in the input, and where it ends in the file.
    rows: Vec<(Place, u64)>,
    bytes: Vec<u8>,
}

impl Spool {
    fn load(&mut self, row: usize) -> Result<Box<Row>> {
        let start = row.checked_sub(1).map_or(0, |before| self.rows[before].1);
        self.bytes.resize((self.rows[row].1 - start) as usize, 0);
        self.file.seek(SeekFrom::Start(start)).context(SPOOL_FAILED)?;
        self.file.read_exact(&mut self.bytes).context(SPOOL_FAILED)?;
        Ok(postcard::from_bytes(&self.bytes)?)
    }

    fn take(&mut self, step: Step, input: &Input) -> Result<(Place, Box<Row>)> {
        let (place, mut row) = (self.rows[step.row].0, self.load(step.version)?);
        if let Some(other) = step.repeats {
            let (id, other) = (quoted(&row.article.id), self.rows[other].0);
            return Err(place.refuse(format!(
                "the id {id} is repeated with different text from {other} (if these are two \
                 articles, pass --derive-ids)"
            )));
        }
        if step.is_set_apart {
            input.note_set_apart(place);
        }
        step.rename(&mut row);
        Ok((place, row))
    }
}

impl Input {
    /// Runs `work` on the rows in time order, for a new tracker.
    ///
    /// Most files are in order already, so `work` starts on them as they are. If they prove to
    /// need a [`Plan`], it gets an error to return, and is run again from the start.
    pub fn in_time_order<'a, T>(
        &'a self,
        mut work: impl FnMut(Rows<'a>) -> Result<T>,
    ) -> Result<T> {
        if !self.is_stream() {
            let mut so_far = InOrder::default();
            let checked = self.rows().map(move |row| match row {
                Ok((_, row)) if !so_far.accepts(&row) => Err(OutOfOrder.into()),
                row => row,
            });
            match work(Box::new(checked)) {
                Err(error) if error.is::<OutOfOrder>() => {}
                outcome => return outcome,
            }
        }
        work(self.sorted_rows(None, Repeats::Refused)?)
    }

    /// Reads the whole input, then gives its rows in time order, with ids that suit `tracker`.
    pub fn sorted_rows(
        &self,
        tracker: Option<&StoryTracker>,
        repeats: Repeats,
    ) -> Result<Rows<'_>> {
        let mut file = BufWriter::with_capacity(64 << 10, SpooledTempFile::new(SPOOL_BYTES));
        let (mut rows, mut bytes, mut end) = (Vec::new(), Vec::new(), 0);
        let mut plan = Plan::new(tracker, repeats);
        for row in self.rows() {
            let (place, mut row) = match row {
                Ok(row) => row,
                Err(error) => {
                    self.excuse(error)?;
                    continue;
                }
            };
            plan.push(&mut row, place.file_number);
            bytes.clear();
            bytes = postcard::to_extend(&row, bytes)?;
            file.write_all(&bytes).context(SPOOL_FAILED)?;
            end += bytes.len() as u64;
            rows.push((place, end));
        }
        let file = file.into_inner().map_err(|e| e.into_error()).context(SPOOL_FAILED)?;
        let mut spool = Spool { file, rows, bytes };
        let steps = plan.steps(|row| spool.load(row))?;

        self.progress.start("Clustering", Some(steps.len() as u64));
        Ok(Box::new(steps.into_iter().map(move |step| {
            self.progress.advance(1);
            spool.take(step, self)
        })))
    }
}
