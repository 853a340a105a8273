//! `newsclust stories`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::EnumValueParser;
use newsclust::Language;

use super::changes;
use crate::corpus::Corpus;
use crate::flags::{Preset, StoryFlags};
use crate::input::{Input, InputFlags, language};
use crate::intake::Repeats;
use crate::intake::whole::paper_clustering;
use crate::output::{Format, StoryOutput};
use crate::state::{self, StateFile};
use crate::tracking::Tracked;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("format", |format| format.value_parser(EnumValueParser::<Format>::new())))]
#[command(mut_arg("files", |files| files.required(false).required_unless_present("state")))]
pub struct Flags {
    #[command(flatten)]
    output: StoryOutput,
    /// Carry on from this file if it exists, and save to it at the end. With no input, show what it holds
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// Give titles and keywords in the first of these languages that a story has a report in
    #[arg(long, value_name = "TAGS", value_delimiter = ',', value_parser = language)]
    prefer_lang: Vec<Language>,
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
  newsclust stories --state news.state --per story --format csv
  tail -f news.jsonl | newsclust stories - --state news.state --format changes";

pub fn run(Flags { output, state, prefer_lang, story, input }: Flags) -> Result<()> {
    story.check()?;
    output.check()?;
    ensure!(
        prefer_lang.is_empty() || (output.has_titles() && story.preset != Preset::Paper),
        "--prefer-lang cannot be used with --preset paper, --format changes, or --format jsonl \
         without --per story"
    );
    let threads = story.threads.count();
    if story.preset == Preset::Paper {
        ensure!(
            state.is_none() && output.flags.format != Format::Changes,
            "--preset paper needs the whole input at once, and cannot be used with --state or \
             --format changes"
        );
        let input = Input::of_words(input, None)?;
        let analyzer = Preset::Paper.analyzer();
        let corpus = Corpus::read(&input, &analyzer, threads, output.keep())?;
        let found = input.progress.during("Clustering", || paper_clustering(&corpus.documents))?;
        input.finish();
        return corpus.write(&found, &output);
    }
    if let Some(path) = state.as_deref().filter(|_| input.files.is_empty()) {
        ensure!(
            input.is_empty() && output.flags.format != Format::Changes,
            "--format changes and the flags for reading need a file to read"
        );
        return show(path, &story, &output, &prefer_lang);
    }

    let mut input = Input::new(input, None);
    // Built first, so that a bad setting is not blamed on the state file.
    let fresh = story.tracker(None)?;
    let path = state.as_deref();
    let state = path.map(StateFile::lock).transpose()?;
    let load = |path| state::load(path, |bytes| story.tracker(Some(bytes)));
    let restored = path.map(load).transpose()?.flatten();
    restored.iter().for_each(|tracker| input.continue_from(tracker));
    if output.flags.format == Format::Changes {
        return changes::run(input, restored.unwrap_or(fresh), state.as_ref(), &story);
    }
    let track = |rows, tracker| Tracked::run(&input, rows, tracker, threads, output.keep());
    let mut tracked = match restored {
        Some(tracker) => track(input.sorted_rows(Some(&tracker), Repeats::Refused)?, tracker)?,
        None => input.in_time_order(|rows| track(rows, story.tracker(None)?))?,
    };
    // Saved first, so that no story id is ever printed that the state does not know.
    if let Some(state) = &state {
        input.progress.during("Saving", || state.save(&tracked.tracker.snapshot()))?;
    }
    input.finish();
    let written = tracked.write(&output, &prefer_lang, state.is_some());
    // The process is about to end, and freeing every article first would take time.
    std::mem::forget(tracked);
    written
}

/// Writes what a state holds, and leaves it as it is.
fn show(
    path: &Path,
    story: &StoryFlags,
    output: &StoryOutput,
    preferred: &[Language],
) -> Result<()> {
    ensure!(path.exists(), "{} does not exist, and no file to read was given", path.display());
    let restored = state::load(path, |bytes| story.tracker(Some(bytes)))?;
    let tracker = restored.map_or_else(|| story.tracker(None), Ok)?;
    Tracked::holding(tracker).write(output, preferred, true)
}
