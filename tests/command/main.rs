//! The `newsclust` command, run as a user runs it. All the news here is model-written.

mod bad_rows;
mod dates;
mod formats;
mod harness;
mod order;
mod state;
mod subcommands;
mod tables;
