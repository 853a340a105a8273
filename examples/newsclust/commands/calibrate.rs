//! `newsclust calibrate`

use std::io::Write;

use anyhow::Result;
use clap::Args;
use newsclust::tracker::StoryTracker;

use crate::flags::EventFlags;
use crate::input::{Input, InputFlags};
use crate::intake::Row;
use crate::ledger;
use crate::output::{Format, stdout, write_line};

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    /// How to write the result
    #[arg(long, default_value = "text", value_parser = Format::among(&[Format::Text, Format::Jsonl]))]
    format: Format,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    event: EventFlags,
}

const EXAMPLES: &str = "\
Give a few hundred consecutive articles, each labelled with the story you would put it in.

Examples:
  newsclust calibrate labelled.jsonl
  newsclust calibrate labelled.csv --event-field topic --format jsonl";

pub fn run(Flags { format, input, event }: Flags) -> Result<()> {
    let input = Input::new(input, Some(&event.event_field));
    let builder = StoryTracker::builder();
    let mut trial = builder.clone().build()?;
    let labelled = ledger::distinct(&input, |place, Row { article, event, .. }| {
        // Tried here, where a refusal can still name its row.
        trial.add(article.clone()).map_err(|cause| place.refuse(cause))?;
        Ok((article, event))
    })?;
    let found = input.progress.during("Calibrating", || builder.calibrate(labelled))?;
    input.finish();
    let mut out = stdout();
    if format == Format::Text {
        writeln!(
            out,
            "Use --granularity {}. Its B-cubed F1 on these articles is {:.3}; the default's is {:.3}.",
            found.granularity, found.f1, found.default_f1
        )?;
    } else {
        write_line(&mut out, &found)?;
    }
    Ok(out.flush()?)
}
