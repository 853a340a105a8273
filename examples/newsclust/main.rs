//! The `newsclust` command.

fn main() {}
