//! Each clusterer on analysed documents.

mod common;

fn main() {}
