//! Reading a share of one large JSON Lines file.

use std::fs::File;
use std::io::{BufRead, BufReader, Seek, SeekFrom};
use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use newsclust::tracker::{Prepared, Preparer};
use newsclust::{Article, Language, Timestamp};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Enough to balance the spans to within about a tenth.
const SAMPLES_PER_SPAN: u64 = 256;

#[derive(Deserialize)]
struct Row {
    id: Value,
    time: jiff::Timestamp,
    title: Option<String>,
    body: Option<String>,
    source: Option<String>,
    url: Option<String>,
    lang: Option<String>,
}

/// An analysed article on its way to the workers that cluster it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Dated {
    /// In Unix seconds.
    pub time: i64,
    /// Where its line starts in the archive, which names it and breaks ties in time.
    pub offset: u64,
    pub prepared: Prepared,
}

pub struct Archive {
    path: PathBuf,
    bytes: u64,
}

impl Archive {
    pub fn open(path: PathBuf) -> Result<Self> {
        let bytes = path.metadata().with_context(|| path.display().to_string())?.len();
        Ok(Self { path, bytes })
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// The times of articles spread evenly through the file. Every worker gets the same.
    pub fn sample_times(&self, spans: usize) -> Result<Vec<i64>> {
        let (mut times, samples) = (Vec::new(), SAMPLES_PER_SPAN * spans as u64);
        for sample in 0..samples {
            self.read(
                (u128::from(self.bytes) * u128::from(sample) / u128::from(samples)) as u64
                    ..self.bytes,
                1,
                |_, row| {
                    times.push(row.time.as_second());
                    Ok(())
                },
            )?;
        }
        Ok(times)
    }

    /// Analyses the articles whose lines start in this worker's share of the bytes.
    pub fn read_share(
        &self,
        index: usize,
        peers: usize,
        preparer: &mut Preparer,
        mut each: impl FnMut(Dated),
    ) -> Result<()> {
        let start = |index: usize| self.bytes * index as u64 / peers as u64;
        self.read(start(index)..start(index + 1), usize::MAX, |offset, row| {
            let id = match row.id {
                Value::String(id) => id,
                Value::Number(id) => id.to_string(),
                other => bail!("an id must be a string or a number, got {other}"),
            };
            let time = row.time.as_second();
            let mut article = Article::new(id, row.title.unwrap_or_default())
                .body(row.body.unwrap_or_default())
                .published(Timestamp::from_unix_seconds(time));
            (article.source, article.url) = (row.source, row.url);
            article.language = row.lang.as_deref().and_then(Language::from_tag);
            each(Dated { time, offset, prepared: preparer.prepare(article)? });
            Ok(())
        })
    }

    /// Visits up to `most` of the rows whose lines start in `range`.
    fn read(
        &self,
        range: Range<u64>,
        mut most: usize,
        mut each: impl FnMut(u64, Row) -> Result<()>,
    ) -> Result<()> {
        let mut file = BufReader::with_capacity(
            if most == 1 { 1 << 13 } else { 1 << 18 },
            File::open(&self.path)?,
        );
        let mut offset = range.start;
        if let Some(before) = offset.checked_sub(1) {
            file.seek(SeekFrom::Start(before))?;
            offset = before + file.skip_until(b'\n')? as u64;
        }
        let mut line = String::new();
        while offset < range.end && most > 0 {
            let place = || format!("{}, in the line at byte {offset}", self.path.display());
            line.clear();
            if file.read_line(&mut line).with_context(place)? == 0 {
                bail!("{} shrank while it was read", self.path.display());
            }
            let text = line.trim_start_matches('\u{feff}').trim();
            if !text.is_empty() {
                each(offset, serde_json::from_str(text).with_context(place)?)
                    .with_context(place)?;
                most -= 1;
            }
            offset += line.len() as u64;
        }
        Ok(())
    }
}
