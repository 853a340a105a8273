//! `newsclust stories`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::EnumValueParser;

use super::changes;
use crate::corpus::{Corpus, paper_clustering};
use crate::flags::{Preset, StoryFlags};
use crate::input::{Input, InputFlags};
use crate::output::{Format, StoryOutput};
use crate::state::StateFile;
use crate::tracking::Tracked;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("format", |format| format.value_parser(EnumValueParser::<Format>::new())))]
pub struct Flags {
    #[command(flatten)]
    output: StoryOutput,
    /// Carry on from this file if it exists, and save to it at the end
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    #[command(flatten)]
    story: StoryFlags,
    #[command(flatten)]
    input: InputFlags,
}

const EXAMPLES: &str = "\
Examples:
  newsclust stories news.csv
  newsclust stories news.csv --format csv > stories.csv
  newsclust stories archive.jsonl --per story --since 2025 --until 2025 --top 10 --format csv
  newsclust stories export.csv --title-field Subject --date-order dmy --lang de
  newsclust stories *.xml --state news.state --format html > front.html
  tail -f news.jsonl | newsclust stories - --state news.state --format changes";

pub fn run(Flags { output, state, story, input }: Flags) -> Result<()> {
    story.check()?;
    output.check()?;
    let (input, threads) = (Input::new(input, None), story.threads.count());
    if story.preset == Preset::Paper {
        ensure!(
            state.is_none() && output.flags.format != Format::Changes,
            "--preset paper needs the whole input at once, and cannot be used with --state or \
             --format changes"
        );
        let analyzer = Preset::Paper.analyzer();
        let corpus = Corpus::read(&input, &analyzer, threads, output.keep())?;
        let found = input.progress.during("Clustering", || paper_clustering(&corpus.documents))?;
        input.finish();
        return corpus.write(&found, &output);
    }

    let state = state.as_deref().map(StateFile::lock).transpose()?;
    let start = || {
        let fresh = story.tracker().build()?;
        let Some(state) = &state else { return Ok(fresh) };
        anyhow::Ok(state.load(|bytes| Ok(story.tracker().restore(bytes)?))?.unwrap_or(fresh))
    };
    if output.flags.format == Format::Changes {
        return changes::run(input, start()?, state.as_ref(), threads);
    }
    let tracked =
        input.in_time_order(|rows| Tracked::run(&input, rows, start()?, threads, output.keep()))?;
    // Saved first, so that no story id is ever printed that the state does not know.
    if let Some(state) = &state {
        input.progress.during("Saving", || state.save(&tracked.tracker.snapshot()))?;
    }
    input.finish();
    let written = tracked.write(&output, state.is_some());
    // The process is about to end, and freeing every article first would take time.
    std::mem::forget(tracked);
    written
}
