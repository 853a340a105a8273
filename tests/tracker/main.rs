//! `StoryTracker`, through its public API. All the text here is model-written or generated.

mod calibrate;
mod copies;
mod edits;
mod format_1;
mod format_2;
mod ids;
mod large;
mod memory;
mod properties;
mod publishers;
mod replica;
mod snapshots;
mod storylines;
mod support;
mod takedowns;
mod time;
mod titles;
mod views;
mod wrong_dates;

#[path = "../../benches/common/mod.rs"]
mod synthetic;
