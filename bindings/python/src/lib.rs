//! The native part of the Python package. It converts values, and leaves all decisions to the
//! library and to the command's `intake` module.

// Compiling the command's own rules for fields, dates, ids and order makes the two group alike.
#[path = "../../../examples/newsclust/intake/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the parts for feeds serve only the command")]
mod intake;
#[path = "../../../examples/newsclust/links.rs"]
#[allow(dead_code, reason = "the timelines serve only the command")]
mod links;

mod batch;
mod errors;
mod functions;
mod input;
mod interrupt;
mod results;
mod settings;
mod shared;
mod table;
mod tracker;
mod view;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::Batch,
        functions::{calibrate, kmeans, labels, stories},
        results::{
            Article, Calibration, Change, Episode, Explanation, Gain, Label, Match, Similar, Story,
            Storyline, Topic, Update,
        },
        tracker::StoryTracker,
        view::View,
    };

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
