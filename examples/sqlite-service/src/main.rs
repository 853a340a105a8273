//! A service that keeps a SQLite database in step with a tracker's change feed.
//!
//! It reads one call a line from standard input, and answers each on standard output, in order.

mod call;
mod database;
mod log;
mod mirror;
mod service;
mod upgrade;

use std::sync::Arc;

use anyhow::{Context, Result};
use serde_json::json;
use tokio::io::{self, AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::sync::mpsc;
use tokio::task::{JoinHandle, spawn_blocking};

use call::PreparedCall;
use service::Service;

const USAGE: &str = "usage: sqlite-service DATABASE [CALLS_BETWEEN_CHECKPOINTS]";
const DEFAULT_CALLS_BETWEEN_CHECKPOINTS: u64 = 10_000;
/// The calls that may be in preparation, or waiting for their turn, before reading pauses.
const BACKLOG: usize = 16;

type Preparation = JoinHandle<Result<PreparedCall>>;

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().context(USAGE)?;
    let interval = arguments.next().map(|calls| calls.parse()).transpose().context(USAGE)?;
    let service =
        Service::open(path.as_ref(), interval.unwrap_or(DEFAULT_CALLS_BETWEEN_CHECKPOINTS))
            .with_context(|| format!("cannot open {path}"))?;

    let runtime = tokio::runtime::Runtime::new()?;
    let result = runtime.block_on(serve(Arc::new(service)));
    // A read of standard input cannot be cancelled, so do not wait for one.
    runtime.shutdown_background();
    result
}

async fn serve(service: Arc<Service>) -> Result<()> {
    let (sender, receiver) = mpsc::channel(BACKLOG);
    let reader = tokio::spawn(read(service.clone(), sender));
    answer(service, receiver).await?;
    reader.await?
}

/// Starts preparing each call as it arrives, several at once.
async fn read(service: Arc<Service>, queue: mpsc::Sender<Preparation>) -> Result<()> {
    let mut lines = BufReader::new(io::stdin()).split(b'\n');
    while let Some(line) = lines.next_segment().await? {
        let service = service.clone();
        queue.send(spawn_blocking(move || service.prepare(line))).await?;
    }
    Ok(())
}

/// Commits the calls in their order of arrival. An answer is sent only after its commit.
async fn answer(service: Arc<Service>, mut queue: mpsc::Receiver<Preparation>) -> Result<()> {
    let mut out = io::stdout();
    while let Some(preparation) = queue.recv().await {
        let (service, call) = (service.clone(), preparation.await?);
        let answer = match spawn_blocking(move || service.commit(call?)).await? {
            Ok(changes) => json!({ "changes": changes }),
            Err(error) => json!({ "error": format!("{error:#}") }),
        };
        out.write_all(format!("{answer}\n").as_bytes()).await?;
        out.flush().await?;
    }
    Ok(())
}
