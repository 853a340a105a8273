//! Values at small, reused positions, so that scratch space can be a plain array.

use std::ops::{Index, IndexMut};

/// A position in a [`Slab`]. It depends on history, so no result may depend on it.
pub(crate) type Slot = u32;

#[derive(Clone, Debug, Default)]
pub(crate) struct Slab<T> {
    values: Vec<T>,
    free: Vec<Slot>,
}

impl<T: Default> Slab<T> {
    pub fn insert(&mut self, value: T) -> Slot {
        let Some(slot) = self.free.pop() else {
            self.values.push(value);
            return (self.values.len() - 1) as Slot;
        };
        self[slot] = value;
        slot
    }

    pub fn remove(&mut self, slot: Slot) -> T {
        self.free.push(slot);
        std::mem::take(&mut self[slot])
    }

    /// One more than the greatest slot ever given out.
    pub fn span(&self) -> usize {
        self.values.len()
    }

    /// The bytes in use, given those that each value holds on the heap.
    pub fn memory_bytes(&self, heap: impl Fn(&T) -> usize) -> usize {
        let heap: usize = self.values.iter().map(heap).sum();
        size_of_val(&*self.values) + size_of_val(&*self.free) + heap
    }
}

impl<T> Index<Slot> for Slab<T> {
    type Output = T;

    #[inline]
    fn index(&self, slot: Slot) -> &T {
        &self.values[slot as usize]
    }
}

impl<T> IndexMut<Slot> for Slab<T> {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        &mut self.values[slot as usize]
    }
}

/// Makes scratch space, indexed by slot and all zero, long enough. A fresh array costs nothing
/// until its pages are touched, so a query can afford its own.
#[inline]
pub(crate) fn grow_zeroed<T: Copy + Default>(zeros: &mut Vec<T>, length: usize) {
    if zeros.len() < length {
        *zeros = vec![T::default(); 2 * length];
    }
}
