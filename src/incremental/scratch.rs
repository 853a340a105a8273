//! Reused buffers. Nothing in them changes a result.

use super::rank::Ranker;
use super::weights::Weigher;
use crate::pool::Pool;

#[derive(Clone, Debug, Default)]
pub(super) struct Scratch {
    pub weigher: Weigher,
    pub ranker: Ranker,
}

/// Scratch space for questions, which take `&self`. Some buffers are as long as the store, so new
/// ones for each question would make its cost grow with the number of live documents.
pub(super) type ScratchPool = Pool<Scratch>;
