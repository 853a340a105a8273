//! `newsclust stories`

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::EnumValueParser;
use newsclust::Language;

use super::changes;
use crate::corpus::Corpus;
use crate::flags::{Preset, StoryFlags};
use crate::input::{Input, InputFlags, language};
use crate::intake::whole::paper_clustering;
use crate::output::{Format, StoryOutput};
use crate::session::Session;
use crate::state::StateFlag;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("format", |format| format.value_parser(EnumValueParser::<Format>::new())))]
#[command(mut_arg("files", |files| files.required(false).required_unless_present("state")))]
pub struct Flags {
    #[command(flatten)]
    output: StoryOutput,
    #[command(flatten)]
    state: StateFlag,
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
  newsclust stories *.xml --state news.state --new
  newsclust stories --state news.state --per story --format csv
  tail -f news.jsonl | newsclust stories - --state news.state --format changes";

pub fn run(
    Flags { output, state: StateFlag { state }, prefer_lang, story, input }: Flags,
) -> Result<()> {
    story.check()?;
    output.check()?;
    ensure!(
        prefer_lang.is_empty() || (output.has_titles() && story.preset != Preset::Paper),
        "--prefer-lang cannot be used with --preset paper, --format changes, or --format jsonl \
         without --per story"
    );
    ensure!(
        !output.shows_only_new() || (state.is_some() && !input.files.is_empty()),
        "--new shows what a run adds to a state, so it needs --state and a file to read"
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
        let (corpus, documents) = Corpus::read(&input, &analyzer, threads, output.keep())?;
        let found = input.progress.during("Clustering", || paper_clustering(documents))?;
        input.finish();
        return corpus.write(&found, &output);
    }
    if let Some(path) = state.as_deref().filter(|_| input.files.is_empty()) {
        ensure!(
            input.is_empty() && output.flags.format != Format::Changes,
            "--format changes and the flags for reading need a file to read"
        );
        return Session::show(path, &story)?.write(&output, &prefer_lang, true);
    }

    let session = Session::open(input, state.as_deref(), &story)?;
    if output.flags.format == Format::Changes {
        return changes::run(session.input, session.tracker, session.state.as_ref(), &story);
    }
    let mut tracked = session.track(&story, output.keep())?;
    let written = tracked.write(&output, &prefer_lang, state.is_some());
    // The process is about to end, and freeing every article first would take time.
    std::mem::forget(tracked);
    written
}
