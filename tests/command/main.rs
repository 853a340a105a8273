//! The `newsclust` command, run as a user runs it. All the news here is model-written.

mod bad_rows;
mod cases;
mod dates;
mod feeds;
mod formats;
mod harness;
mod ids;
mod json;
mod limits;
mod order;
mod state;
mod storylines;
mod subcommands;
mod tables;
