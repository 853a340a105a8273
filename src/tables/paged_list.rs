//! A list that grows a page at a time, and so never moves its values.

use std::ops::{Index, IndexMut};

/// How many values share a page.
const PAGE: usize = 256;

/// Places past its end hold the default value.
#[derive(Clone, Debug, Default)]
pub(crate) struct PagedList<T> {
    pages: Vec<Box<[T; PAGE]>>,
    length: usize,
}

impl<T: Default> PagedList<T> {
    #[inline]
    pub fn push(&mut self, value: T) {
        let position = self.length;
        if position == self.pages.len() * PAGE {
            self.add_page();
        }
        self[position] = value;
        self.length += 1;
    }

    pub fn pop(&mut self) -> Option<T> {
        let last = self.length.checked_sub(1)?;
        let value = std::mem::take(&mut self[last]);
        // One empty page is kept, for a list that grows and shrinks by turns.
        self.pages.truncate(last / PAGE + 2);
        self.length = last;
        Some(value)
    }

    #[cold]
    fn add_page(&mut self) {
        let values: Box<[T]> = std::iter::repeat_with(T::default).take(PAGE).collect();
        self.pages.extend(values.try_into().ok());
    }
}

impl<T> PagedList<T> {
    #[inline]
    pub fn len(&self) -> usize {
        self.length
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.pages.iter().flat_map(|page| page.iter()).take(self.length)
    }

    pub fn memory_bytes(&self) -> usize {
        self.pages.len() * size_of::<[T; PAGE]>()
    }
}

impl<T> Index<usize> for PagedList<T> {
    type Output = T;

    #[inline]
    fn index(&self, position: usize) -> &T {
        &self.pages[position / PAGE][position % PAGE]
    }
}

impl<T> IndexMut<usize> for PagedList<T> {
    #[inline]
    fn index_mut(&mut self, position: usize) -> &mut T {
        &mut self.pages[position / PAGE][position % PAGE]
    }
}
