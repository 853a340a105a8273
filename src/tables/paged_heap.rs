//! A binary heap in a [`PagedList`]. It gives its least value first.

use super::PagedList;

#[derive(Clone, Debug, Default)]
pub(crate) struct PagedHeap<T>(PagedList<T>);

impl<T: Copy + Default + Ord> PagedHeap<T> {
    #[inline]
    pub fn push(&mut self, value: T) {
        let mut at = self.len();
        self.0.push(value);
        while at > 0 && value < self.0[(at - 1) / 2] {
            self.0[at] = self.0[(at - 1) / 2];
            at = (at - 1) / 2;
        }
        self.0[at] = value;
    }

    #[inline]
    pub fn least(&self) -> Option<T> {
        (self.len() > 0).then(|| self.0[0])
    }

    pub fn remove_least(&mut self) {
        let Some(last) = self.0.pop().filter(|_| self.len() > 0) else { return };
        let mut at = 0;
        while 2 * at + 1 < self.len() {
            let (left, right) = (2 * at + 1, (2 * at + 2).min(self.len() - 1));
            let child = if self.0[right] < self.0[left] { right } else { left };
            if last <= self.0[child] {
                break;
            }
            (self.0[at], at) = (self.0[child], child);
        }
        self.0[at] = last;
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn memory_bytes(&self) -> usize {
        self.0.memory_bytes()
    }
}

impl<T: Copy + Default + Ord> FromIterator<T> for PagedHeap<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut heap = Self::default();
        values.into_iter().for_each(|value| heap.push(value));
        heap
    }
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;
    use std::collections::BinaryHeap;

    use super::*;
    use crate::random::Random;

    #[test]
    fn agrees_with_the_standard_heap_as_it_grows_and_shrinks() {
        let (mut paged, mut plain, mut random) =
            (PagedHeap::default(), BinaryHeap::new(), Random::new(1));
        for step in 0..12_000 {
            if random.chance(if step / 3_000 % 2 == 0 { 0.8 } else { 0.1 }) {
                let value = random.below(500);
                paged.push(value);
                plain.push(Reverse(value));
            } else {
                paged.remove_least();
                plain.pop();
            }
            assert_eq!((paged.least(), paged.len()), (plain.peek().map(|it| it.0), plain.len()));
        }
    }
}
