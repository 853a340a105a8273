//! One module for each subcommand: its flags, and what it does.

pub mod calibrate;
mod changes;
pub mod evaluate;
pub mod kmeans;
pub mod labels;
pub mod stories;
pub mod storylines;
