//! Values that calls with `&self` borrow in turn, such as buffers and caches.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// With more calls at once than this, the others make a value of their own.
const KEPT: usize = 4;

/// The values that no call is using. Nothing in them may change a result. A clone starts empty.
#[derive(Debug)]
pub(crate) struct Pool<T>(Mutex<Vec<T>>);

impl<T> Pool<T> {
    /// No lock is held during `work`, and if that panics, its value is not used again.
    pub fn lend_or<R>(&self, new: impl FnOnce() -> T, work: impl FnOnce(&mut T) -> R) -> R {
        let idle = self.idle().pop();
        let mut value = idle.unwrap_or_else(new);
        let answer = work(&mut value);
        let mut idle = self.idle();
        if idle.len() < KEPT {
            idle.push(value);
        }
        answer
    }

    pub fn lend<R>(&self, work: impl FnOnce(&mut T) -> R) -> R
    where
        T: Default,
    {
        self.lend_or(T::default, work)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Clone for Pool<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}
