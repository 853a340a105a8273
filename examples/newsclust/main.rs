//! The `newsclust` command: the library applied to files. See `docs/command.md`.
//!
//! Every subcommand takes the same way: [`input`] reads files, [`intake`] makes articles of their
//! rows, [`pipeline`] takes those through the library on several threads, and [`output`] and
//! [`view`] write the results.

mod commands;
mod corpus;
mod flags;
mod input;
mod intake;
mod ledger;
mod links;
mod output;
mod pipeline;
mod progress;
mod session;
mod state;
mod timelines;
mod tracking;
mod view;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;

use commands::{calibrate, evaluate, kmeans, labels, stories, storylines};

/// It asks for huge pages, and on short articles saves a tenth of the whole run.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Groups news articles into stories, and search results under readable labels
#[derive(Parser)]
#[command(name = "newsclust", version, after_help = EXAMPLES)]
enum Command {
    /// Group articles into stories, in one pass and with nothing to tune
    Stories(stories::Flags),
    /// Link stories over months, and show the largest storylines as timelines
    Storylines(storylines::Flags),
    /// Split articles into a given number of groups
    Kmeans(kmeans::Flags),
    /// Group search results, or a file of articles, under a tree of labels
    Labels(labels::Flags),
    /// Score the stories found against the articles' event labels
    Evaluate(evaluate::Flags),
    /// Find the granularity that best fits the articles' event labels
    Calibrate(calibrate::Flags),
}

const EXAMPLES: &str = "\
Examples:
  newsclust stories news.csv                           show the top stories
  newsclust stories *.xml --format html > front.html   make a front page from saved feeds
  newsclust stories today.jsonl --state news.state     carry stories on from run to run
  newsclust storylines archive.jsonl                   follow running stories over months
  newsclust labels results.jsonl                       group search results
  newsclust stories --help                             see a command's options";

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Stories(flags) => stories::run(flags),
        Command::Storylines(flags) => storylines::run(flags),
        Command::Kmeans(flags) => kmeans::run(flags),
        Command::Labels(flags) => labels::run(flags),
        Command::Evaluate(flags) => evaluate::run(flags),
        Command::Calibrate(flags) => calibrate::run(flags),
    };
    match outcome {
        Err(error) if !is_closed_pipe(&error) => {
            let _ = writeln!(io::stderr(), "error: {}", view::printable(&format!("{error:#}")));
            ExitCode::FAILURE
        }
        _ if progress::has_failed() => ExitCode::FAILURE,
        _ => ExitCode::SUCCESS,
    }
}

/// A reader such as `head` has had all that it wants.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}
