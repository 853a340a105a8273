//! Reused buffers. Nothing in them changes a result.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::rank::Ranker;
use super::weights::Weigher;

#[derive(Clone, Debug, Default)]
pub(super) struct Scratch {
    pub weigher: Weigher,
    pub ranker: Ranker,
}

/// With more questions at once than this, the others make their own.
const KEPT: usize = 4;

/// Scratch space for questions, which take `&self`. Some buffers are as long as the store, so new
/// ones for each question would make its cost grow with the number of live documents.
#[derive(Debug, Default)]
pub(super) struct ScratchPool(Mutex<Vec<Scratch>>);

impl ScratchPool {
    /// No lock is held during `work`, and if that panics, its buffers are not used again.
    pub fn lend<T>(&self, work: impl FnOnce(&mut Scratch) -> T) -> T {
        let mut scratch = self.idle().pop().unwrap_or_default();
        let answer = work(&mut scratch);
        let mut idle = self.idle();
        if idle.len() < KEPT {
            idle.push(scratch);
        }
        answer
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Scratch>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for ScratchPool {
    fn clone(&self) -> Self {
        Self::default()
    }
}
