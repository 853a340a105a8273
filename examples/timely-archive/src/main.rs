//! Clusters an archive that is too big for one machine. See README.md for the method.

mod archive;
mod borders;
mod network;
mod span;
mod spans;

use std::fs::{self, File};
use std::io::{BufWriter, ErrorKind, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use newsclust::StoryTracker;
use serde::Serialize;
use timely::worker::Worker;

use archive::Archive;
use borders::{GlobalStory, Joins};
use network::{broadcast, shuffle};
use spans::Spans;

#[derive(Parser)]
#[command(
    about = "Clusters a news archive on several machines. Start one process for each worker."
)]
struct Arguments {
    /// JSON Lines in any order, each with an id and an RFC 3339 time. Every worker reads a share.
    archive: PathBuf,
    /// The folder for this worker's part-N.jsonl and, once every worker has succeeded, complete-N.
    #[arg(long)]
    out: PathBuf,
    /// Every worker's address and port, in the same order for all. Leave it out to run alone.
    #[arg(long, value_delimiter = ',')]
    workers: Vec<SocketAddr>,
    /// This worker's position in that list, from 0.
    #[arg(long, default_value_t = 0)]
    index: usize,
    /// How long to wait for the other workers to start, in seconds.
    #[arg(long, default_value_t = 60)]
    patience: u32,
}

fn main() {
    // Timely reports a lost peer by a panic on a thread of its own, while this one may be busy.
    std::panic::set_hook(Box::new(|panic| {
        fail(&format!("the run is incomplete: {}", panic.payload_as_str().unwrap_or("a panic")));
    }));
    if let Err(error) = start(Arguments::parse()) {
        fail(&format!("{error:#}"));
    }
}

/// Exits without saying goodbye to the other workers, so that they fail too.
fn fail(message: &str) -> ! {
    eprintln!("error: {}", message.replace(char::is_control, " "));
    std::process::exit(1)
}

fn start(arguments: Arguments) -> Result<()> {
    let Arguments { archive, out, workers, index, patience } = arguments;
    ensure!(index < workers.len().max(1), "--index {index} is not a position in --workers");
    fs::create_dir_all(&out).with_context(|| out.display().to_string())?;
    // An earlier run's marker must not vouch for this one.
    let marker = out.join(format!("complete-{index}"));
    match fs::remove_file(&marker) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error)?,
        _ => {}
    }
    let archive = Archive::open(archive)?;
    network::run(&workers, index, Duration::from_secs(patience.into()), move |worker| {
        work(worker, &archive, &out, &marker).unwrap_or_else(|error| fail(&format!("{error:#}")));
    })
}

fn work(worker: &mut Worker, archive: &Archive, out: &Path, marker: &Path) -> Result<()> {
    let (index, peers) = (worker.index(), worker.peers());
    let times = archive.sample_times(peers)?;
    let views = broadcast(worker, vec![(archive.bytes(), times.clone())])?;
    ensure!(views.iter().all(|view| *view == views[0]), "the workers have different archives");
    let spans = Spans::new(times, peers);

    let mut preparer = StoryTracker::new().preparer();
    let articles = shuffle(worker, |send| {
        archive.read_share(index, peers, &mut preparer, |article| {
            let (owner, followers) = spans.of(article.time);
            followers.for_each(|follower| send(follower, article.clone()));
            send(owner, article);
        })
    })?;
    let placed = span::cluster(articles, index, &spans)?;

    let handed_on = shuffle(worker, |send| {
        borders::hand_on(&placed, &spans, send);
        Ok(())
    })?;
    let joins = Joins::new(broadcast(worker, borders::links(&placed, handed_on))?);

    let rows = placed
        .own
        .iter()
        .map(|article| Row { id: &article.id, story: joins.resolve(article.story) });
    write_part(&out.join(format!("part-{index}.jsonl")), rows)?;
    let counts = broadcast(worker, vec![placed.own.len()])?;
    let articles: usize = counts.iter().sum();
    Ok(fs::write(marker, format!("{{\"parts\":{peers},\"articles\":{articles}}}\n"))?)
}

#[derive(Serialize)]
struct Row<'a> {
    id: &'a str,
    #[serde(serialize_with = "GlobalStory::as_text")]
    story: GlobalStory,
}

fn write_part<'a>(path: &Path, rows: impl Iterator<Item = Row<'a>>) -> Result<()> {
    let partial = path.with_extension("partial");
    let mut file = BufWriter::new(File::create(&partial)?);
    for row in rows {
        serde_json::to_writer(&mut file, &row)?;
        file.write_all(b"\n")?;
    }
    file.into_inner()?.sync_all()?;
    Ok(fs::rename(partial, path)?)
}
