//! Groups news across languages: each article is embedded, then given to the tracker.

mod encoder;
mod hub;
mod row;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};
use newsclust::tracker::{ChangeKind, StoryTracker};

use crate::encoder::Encoder;
use crate::row::Row;

/// Model-written news in five languages.
const SAMPLE: &str = include_str!("../feed.jsonl");
/// How many texts the model takes at once.
const BATCH: usize = 16;

/// Groups news across languages with a multilingual sentence encoder.
#[derive(Parser)]
struct Arguments {
    /// Articles as JSON Lines, oldest first, or - for standard input [default: a built-in sample]
    file: Option<PathBuf>,
    /// A model on the Hugging Face hub, or a folder that holds one
    #[arg(long, default_value = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2")]
    model: String,
    /// Write each line again with its `embedding`, for the newsclust command
    #[arg(long)]
    embed_only: bool,
}

fn main() -> Result<()> {
    let Arguments { file, model, embed_only } = Arguments::parse();
    let rows = row::parse(&read(file.as_deref())?)?;
    let mut output = BufWriter::new(io::stdout().lock());
    if embed_only {
        write_embedded(rows, &model, &mut output)?;
    } else {
        write_stories(&rows, &model, &mut output)?;
    }
    Ok(output.flush()?)
}

fn read(file: Option<&Path>) -> Result<String> {
    match file {
        None => Ok(SAMPLE.to_owned()),
        Some(path) if path == Path::new("-") => Ok(io::read_to_string(io::stdin())?),
        Some(path) => {
            std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
        }
    }
}

fn embed(rows: &[Row], model: &str) -> Result<Vec<Vec<f32>>> {
    let encoder = Encoder::load(model)?;
    let style = ProgressStyle::with_template("Embedding {wide_bar} {pos}/{len}, {eta} left")?;
    let progress = ProgressBar::new(rows.len() as u64).with_style(style);
    let mut embeddings = Vec::new();
    for batch in rows.chunks(BATCH) {
        embeddings.extend(encoder.embed(batch.iter().map(Row::text_to_embed).collect())?);
        progress.inc(batch.len() as u64);
    }
    progress.finish_and_clear();
    Ok(embeddings)
}

fn write_stories(rows: &[Row], model: &str, output: &mut impl Write) -> Result<()> {
    // A bad row is found before the slow part starts.
    let articles: Vec<_> = rows.iter().map(Row::article).collect::<Result<_>>()?;
    let mut tracker = StoryTracker::new();
    let mut frozen = Vec::new();
    for ((row, article), embedding) in rows.iter().zip(articles).zip(embed(rows, model)?) {
        let update = tracker.add(article.embedding(embedding));
        for change in update.with_context(|| format!("line {}", row.line))?.into_changes() {
            // A story that is over leaves the tracker, and its last change carries all of it.
            if let ChangeKind::Frozen { story } = change.kind {
                frozen.push(story);
            }
        }
    }
    for story in tracker.top(usize::MAX).iter().chain(frozen.iter().rev()) {
        writeln!(output, "{}", story.title())?;
        for article in story.articles() {
            writeln!(output, "  {}: {}", article.id(), article.title())?;
        }
        writeln!(output)?;
    }
    Ok(())
}

fn write_embedded(rows: Vec<Row>, model: &str, output: &mut impl Write) -> Result<()> {
    let embeddings = embed(&rows, model)?;
    for (Row { mut fields, .. }, embedding) in rows.into_iter().zip(embeddings) {
        // The tracker keeps a byte of each value, so more digits would only make the file longer.
        let rounded = embedding.iter().map(|&value| (f64::from(value) * 1e4).round() / 1e4);
        fields.insert("embedding".into(), rounded.collect());
        writeln!(output, "{}", serde_json::to_string(&fields)?)?;
    }
    Ok(())
}
