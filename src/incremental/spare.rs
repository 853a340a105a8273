//! Scratch space for questions, which take `&self` and so cannot use the clusterer's own.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::rank::Ranker;

/// With more questions at once than this, the others make their own.
const KEPT: usize = 4;

/// A ranker's buffers are as long as the store, so a new one for each question would make its cost
/// grow with the number of live documents.
#[derive(Debug, Default)]
pub(super) struct SpareRankers(Mutex<Vec<Ranker>>);

impl SpareRankers {
    /// No lock is held during `work`, and if that panics, its ranker is not used again.
    pub fn lend<T>(&self, work: impl FnOnce(&mut Ranker) -> T) -> T {
        let mut ranker = self.rankers().pop().unwrap_or_default();
        let answer = work(&mut ranker);
        let mut rankers = self.rankers();
        if rankers.len() < KEPT {
            rankers.push(ranker);
        }
        answer
    }

    fn rankers(&self) -> MutexGuard<'_, Vec<Ranker>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for SpareRankers {
    fn clone(&self) -> Self {
        Self::default()
    }
}
