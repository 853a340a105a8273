//! Values at small, reused positions.

use std::ops::{Index, IndexMut};

pub(super) type Slot = u32;

#[derive(Clone, Debug, Default)]
pub(super) struct Slab<T> {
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

    pub fn memory_bytes(&self, heap: impl Fn(&T) -> usize) -> usize {
        let heap: usize = self.values.iter().map(heap).sum();
        size_of_val(&*self.values) + size_of_val(&*self.free) + heap
    }
}

impl<T> Index<Slot> for Slab<T> {
    type Output = T;

    fn index(&self, slot: Slot) -> &T {
        &self.values[slot as usize]
    }
}

impl<T> IndexMut<Slot> for Slab<T> {
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        &mut self.values[slot as usize]
    }
}
