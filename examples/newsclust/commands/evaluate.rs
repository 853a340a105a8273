//! `newsclust evaluate`

use std::io::Write;

use anyhow::Result;
use clap::Args;
use newsclust::eval::{Scores, paper_samples};
use newsclust::kmeans::KMeansBuilder;
use newsclust::{Clusterer, Clustering};
use serde::Serialize;

use crate::corpus::Corpus;
use crate::flags::{EventFlags, Preset, StoryFlags};
use crate::input::{Input, InputFlags, Rows};
use crate::intake::whole::{analyze, paper_clustering};
use crate::ledger::{self, Ledger};
use crate::output::{Format, Keep, stdout, write_line};
use crate::tracking::Tracked;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    /// How to write the scores
    #[arg(long, default_value = "text", value_parser = Format::among(&[Format::Text, Format::Jsonl]))]
    format: Format,
    /// Compare three methods as the paper does, on 49 samples of 40 events with 4 or 5 reports each
    #[arg(long, conflicts_with = "preset")]
    paper_table: bool,
    /// Decides the samples of --paper-table
    #[arg(long, value_name = "N", default_value_t = 0, requires = "paper_table")]
    seed: u64,
    #[command(flatten)]
    story: StoryFlags,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    event: EventFlags,
}

const EXAMPLES: &str = "\
Examples:
  newsclust evaluate labelled.jsonl
  newsclust evaluate labelled.csv --event-field topic --granularity 0.8 --format jsonl
  newsclust evaluate labelled.jsonl --paper-table";

pub fn run(Flags { format, paper_table, seed, story, input, event }: Flags) -> Result<()> {
    story.check()?;
    let input = match story.preset {
        Preset::Default => Input::new(input, Some(&event.event_field)),
        Preset::Paper => Input::of_words(input, Some(&event.event_field))?,
    };
    let mut out = stdout();
    if paper_table {
        let table = compare_on_samples(&input, &story, seed)?;
        input.finish();
        match format {
            Format::Text => write_table(&mut out, &table)?,
            _ => table.iter().try_for_each(|method| write_line(&mut out, method))?,
        }
    } else {
        let evaluation = evaluate(&input, &story)?;
        input.finish();
        match format {
            Format::Text => evaluation.write(&mut out)?,
            _ => write_line(&mut out, &evaluation)?,
        }
    }
    Ok(out.flush()?)
}

#[derive(Serialize)]
struct Evaluation {
    articles: usize,
    events: usize,
    stories: usize,
    set_aside: usize,
    #[serde(flatten)]
    scores: Scores,
}

fn evaluate(input: &Input, flags: &StoryFlags) -> Result<Evaluation> {
    let threads = flags.threads.count();
    let (found, ledger) = if flags.preset == Preset::Paper {
        let (corpus, documents) =
            Corpus::read(input, &Preset::Paper.analyzer(), threads, Keep::default())?;
        (input.progress.during("Clustering", || paper_clustering(documents))?, corpus.ledger)
    } else {
        let ledger = input.in_time_order(|rows| track(input, rows, flags))?;
        (stories(&ledger), ledger)
    };
    let truth = Clustering::from_labels(ledger.entries().iter().map(|entry| entry.event.as_ref()));
    Ok(Evaluation {
        articles: ledger.entries().len(),
        events: truth.clusters().len(),
        stories: found.clusters().len(),
        set_aside: found.unclustered().len(),
        scores: Scores::of(&truth, &found)?,
    })
}

fn track(input: &Input, rows: Rows<'_>, flags: &StoryFlags) -> Result<Ledger> {
    let tracker = flags.tracker(None)?;
    Ok(Tracked::run(input, rows, tracker, flags.threads.count(), Keep::default())?.ledger)
}

fn stories(ledger: &Ledger) -> Clustering {
    Clustering::from_labels(ledger.entries().iter().map(|entry| entry.story))
}

impl Evaluation {
    fn write(&self, out: &mut impl Write) -> Result<()> {
        let Self { articles, events, stories, set_aside, scores } = self;
        write!(out, "Articles: {articles}, events: {events}, stories found: {stories}")?;
        if *set_aside > 0 {
            write!(out, ", set aside as junk: {set_aside}")?;
        }
        writeln!(out, "\n")?;
        for (name, score) in [
            ("B-cubed F1", scores.b3_f1),
            ("B-cubed precision", scores.b3_precision),
            ("B-cubed recall", scores.b3_recall),
            ("Pairwise F1", scores.pair_f1),
            ("Adjusted Rand index", scores.ari),
            ("Normalised mutual information", scores.nmi),
            ("Best-match recall", scores.recall),
            ("Best-match precision", scores.precision),
            ("Best-match fallout", scores.fallout),
        ] {
            writeln!(out, "{name:30} {score:6.3}")?;
        }
        Ok(())
    }
}

/// A method's mean scores over the samples.
#[derive(Serialize)]
struct Method {
    method: &'static str,
    #[serde(flatten)]
    scores: Scores,
}

/// Each method starts afresh on each sample.
fn compare_on_samples(input: &Input, flags: &StoryFlags, seed: u64) -> Result<Vec<Method>> {
    let mut analyzer = Preset::Paper.analyzer();
    let articles = ledger::distinct(input, move |place, row| {
        Ok((analyze(&mut analyzer, &row.article).map_err(|cause| place.refuse(cause))?, place, row))
    })?;
    let truth = Clustering::from_labels(articles.iter().map(|(.., row)| row.event.as_ref()));
    let samples = paper_samples(&truth, seed)?;
    input.progress.start("Comparing", Some(samples.len() as u64));
    let mut scores = [const { Vec::new() }; 3];
    for (number, sample) in (0..).zip(&samples) {
        let drawn = || sample.items.iter().map(|&item| &articles[item]);
        let documents: Vec<_> = drawn().map(|(document, ..)| document.clone()).collect();
        let kmeans = KMeansBuilder::paper(sample.truth.clusters().len()).seed(number).build()?;
        let rows = Box::new(drawn().map(|(_, place, row)| Ok((*place, Box::new(row.clone())))));
        let default = stories(&track(input, rows, flags)?);
        let found = [paper_clustering(documents.clone())?, kmeans.cluster(&documents)?, default];
        for (scores, found) in scores.iter_mut().zip(&found) {
            scores.push(Scores::of(&sample.truth, found)?);
        }
        input.progress.advance(1);
    }
    let methods = ["paper incremental", "paper K-Means", "default"].into_iter().zip(scores);
    methods.map(|(method, all)| Ok(Method { method, scores: Scores::mean(&all)? })).collect()
}

fn write_table(out: &mut impl Write, table: &[Method]) -> Result<()> {
    writeln!(out, "{:17} {:>9} {:>9} {:>9}", "Percent", "Recall", "Precision", "Fallout")?;
    for Method { method, scores } in table {
        let [recall, precision, fallout] =
            [scores.recall, scores.precision, scores.fallout].map(|share| 100.0 * share);
        writeln!(out, "{method:17} {recall:9.2} {precision:9.2} {fallout:9.2}")?;
    }
    Ok(())
}
