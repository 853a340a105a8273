//! `newsclust storylines`

use std::cmp::Reverse;
use std::io::Write;

use anyhow::{Result, ensure};
use clap::Args;

use crate::flags::{Preset, StoryFlags};
use crate::input::InputFlags;
use crate::output::{self, Format, Keep, OutputFlags};
use crate::session::Session;
use crate::state::StateFlag;
use crate::timelines::{Timelines, shown_episode};
use crate::view;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("files", |files| files.required(false).required_unless_present("state")))]
#[command(mut_arg("preset", |preset| preset.hide(true)))]
#[command(mut_arg("top", |top| top.help("Write only the N largest storylines [default: 20 in the text format, or else all]")))]
#[command(mut_arg("all", |all| all.help("Show every storyline in the text format, with every story")))]
pub struct Flags {
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    state: StateFlag,
    #[command(flatten)]
    story: StoryFlags,
    #[command(flatten)]
    input: InputFlags,
}

const EXAMPLES: &str = "\
Examples:
  newsclust storylines archive.jsonl
  newsclust storylines archive.jsonl --format html > storylines.html
  newsclust storylines archive.jsonl --top 5 --format csv
  newsclust storylines --state news.state";

pub fn run(Flags { output, state: StateFlag { state }, story, input }: Flags) -> Result<()> {
    ensure!(story.preset == Preset::Default, "--preset paper has no storylines");
    let keep = Keep { episodes: true, ..Keep::default() };
    let tracked = match state.as_deref().filter(|_| input.files.is_empty()) {
        Some(path) => {
            ensure!(input.is_empty(), "the flags for reading need a file to read");
            Session::show(path, &story)?
        }
        None => Session::open(input, state.as_deref(), &story)?.track(&story, keep)?,
    };
    let mut timelines = Vec::from_iter(Timelines::new(&tracked.links, &tracked.tracker).episodes);
    timelines.sort_by_key(|(id, episodes)| Reverse((episodes.len(), *id)));
    let (all, stories) = (timelines.len(), timelines.iter().map(|it| it.1.len()).sum());
    timelines.truncate(output.limit().unwrap_or(usize::MAX));
    let storylines = timelines.iter().map(|(id, episodes)| view::Storyline {
        id: id.get(),
        name: tracked.tracker.storyline_name(episodes).unwrap_or_default(),
        episodes: episodes.iter().map(shown_episode).collect(),
    });
    let page = view::Storylines { shown: storylines.collect(), all, stories };

    let mut out = output::stdout();
    match output.format {
        Format::Html => view::html::storylines(&mut out, &page)?,
        Format::Text => view::terminal::storylines(&mut out, &page, output.layout())?,
        format => {
            let named = page.shown.iter().zip(&timelines);
            let rows =
                named.flat_map(|(shown, it)| it.1.iter().map(move |episode| (shown, episode)));
            output::tables::episodes(&mut out, format, rows)?;
        }
    }
    Ok(out.flush()?)
}
