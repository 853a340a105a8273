//! `newsclust kmeans`

use anyhow::Result;
use clap::Args;
use newsclust::kmeans::KMeansBuilder;
use newsclust::{Clusterer, KMeans};

use crate::corpus::Corpus;
use crate::flags::{Preset, ThreadFlags};
use crate::input::{Input, InputFlags};
use crate::output::StoryOutput;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    /// How many groups to make
    #[arg(long, short)]
    k: usize,
    /// Decides where the search starts
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    output: StoryOutput,
    /// Which method to use
    #[arg(long, default_value = "default")]
    preset: Preset,
    #[command(flatten)]
    threads: ThreadFlags,
    #[command(flatten)]
    input: InputFlags,
}

const EXAMPLES: &str = "\
Examples:
  newsclust kmeans news.csv --k 12
  newsclust kmeans news.jsonl --k 40 --preset paper --seed 7 --format jsonl";

pub fn run(Flags { k, seed, output, preset, threads, input }: Flags) -> Result<()> {
    output.check()?;
    let builder = match preset {
        Preset::Default => KMeans::builder(k),
        Preset::Paper => KMeansBuilder::paper(k),
    };
    let kmeans = builder.seed(seed).build()?;
    let input = Input::of_words(input, None)?;
    let (corpus, documents) =
        Corpus::read(&input, &preset.analyzer(), threads.count(), output.keep())?;
    let found = input.progress.during("Clustering", || kmeans.cluster(&documents))?;
    input.finish();
    corpus.write(&found, &output)
}
