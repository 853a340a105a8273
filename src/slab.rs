//! Values at small, reused positions, so that scratch space can be a plain array.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use crate::tables::PagedList;

/// A position in a [`Slab`]. It depends on history, so no result may depend on it.
pub(crate) trait Slot: Copy {
    fn at(index: usize) -> Self;
    fn index(self) -> usize;
}

/// Declares a kind of slot, so that using it in another kind's table does not compile.
macro_rules! slot {
    ($name:ident) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(u32);

        impl $crate::slab::Slot for $name {
            #[inline]
            fn at(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
pub(crate) use slot;

#[derive(Clone, Debug, Default)]
pub(crate) struct Slab<S, T> {
    values: PagedList<T>,
    free: Vec<S>,
}

impl<S: Slot, T: Default> Slab<S, T> {
    #[inline]
    pub fn insert(&mut self, value: T) -> S {
        let Some(slot) = self.free.pop() else {
            self.values.push(value);
            return S::at(self.values.len() - 1);
        };
        self[slot] = value;
        slot
    }

    /// The slot that the next [`insert`](Self::insert) will give.
    #[inline]
    pub fn next_slot(&self) -> S {
        self.free.last().copied().unwrap_or(S::at(self.values.len()))
    }

    pub fn remove(&mut self, slot: S) -> T {
        self.free.push(slot);
        std::mem::take(&mut self[slot])
    }

    /// How many slots there are, free ones included.
    #[inline]
    pub fn slot_count(&self) -> usize {
        self.values.len()
    }

    /// Every value, in the order of memory. A free slot has the default one.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.values.iter()
    }

    /// The bytes in use, given those that each value holds on the heap.
    pub fn memory_bytes(&self, heap: impl Fn(&T) -> usize) -> usize {
        let heap: usize = self.iter().map(heap).sum();
        self.values.memory_bytes() + size_of_val(&*self.free) + heap
    }
}

/// Scratch space with a value for each slot of a slab.
#[derive(Clone, Debug, Default)]
pub(crate) struct BySlot<S, T> {
    values: Vec<T>,
    slots: PhantomData<S>,
}

impl<S: Slot, T: Default> BySlot<S, T> {
    /// Makes room for every slot, and keeps the values.
    pub fn grow<V>(&mut self, slab: &Slab<S, V>) {
        self.values.resize_with(self.values.len().max(slab.values.len()), T::default);
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.values.iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.values.iter_mut()
    }
}

impl<S: Slot, T: Copy + Default> BySlot<S, T> {
    pub fn zeros<V>(slab: &Slab<S, V>) -> Self {
        Self { values: vec![T::default(); slab.values.len()], slots: PhantomData }
    }

    /// Makes room for every slot. Growing resets all values to zero, because a fresh array costs
    /// nothing until its pages are touched.
    #[inline]
    pub fn cover<V>(&mut self, slab: &Slab<S, V>) {
        if self.values.len() < slab.values.len() {
            self.values = vec![T::default(); 2 * slab.values.len()];
        }
    }
}

macro_rules! index_by_slot {
    ($($table:ident),*) => {$(
        impl<S: Slot, T> Index<S> for $table<S, T> {
            type Output = T;

            #[inline]
            fn index(&self, slot: S) -> &T {
                &self.values[slot.index()]
            }
        }

        impl<S: Slot, T> IndexMut<S> for $table<S, T> {
            #[inline]
            fn index_mut(&mut self, slot: S) -> &mut T {
                &mut self.values[slot.index()]
            }
        }
    )*};
}
index_by_slot!(Slab, BySlot);
