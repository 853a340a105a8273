//! A map keyed by ids that are handed out in order.

use std::marker::PhantomData;

use hashbrown::hash_map::Entry;

use crate::hash::IdMap;

/// How many consecutive ids share a page.
const PAGE: u64 = u32::BITS as u64;

/// An id that is a counter.
pub(crate) trait Serial: Copy {
    fn number(self) -> u64;
    fn numbered(number: u64) -> Self;
}

/// The values of neighbouring ids lie together, without keys or gaps. That takes half the room of a
/// hash table or less, and recent ids stay in the cache.
#[derive(Clone, Debug)]
pub(crate) struct SerialMap<K, V> {
    /// None is empty.
    pages: IdMap<u64, Page<V>>,
    length: usize,
    keys: PhantomData<K>,
}

#[derive(Clone, Debug)]
struct Page<V> {
    /// A bit for each id that has a value.
    present: u32,
    values: Vec<V>,
}

impl<V> Page<V> {
    /// As for a binary search: where an id's value is, or else where it would go.
    #[inline]
    fn position(&self, number: u64) -> Result<usize, usize> {
        let position = (self.present & (bit(number) - 1)).count_ones() as usize;
        if self.present & bit(number) != 0 { Ok(position) } else { Err(position) }
    }

    fn iter<K: Serial>(&self, page: u64) -> impl Iterator<Item = (K, &V)> {
        let mut left = self.present;
        self.values.iter().map(move |value| {
            let number = page * PAGE + u64::from(left.trailing_zeros());
            left &= left - 1;
            (K::numbered(number), value)
        })
    }
}

#[inline]
fn bit(number: u64) -> u32 {
    1 << (number % PAGE)
}

impl<K, V> Default for SerialMap<K, V> {
    fn default() -> Self {
        Self { pages: IdMap::default(), length: 0, keys: PhantomData }
    }
}

impl<K: Serial, V> SerialMap<K, V> {
    #[inline]
    pub fn get(&self, key: K) -> Option<&V> {
        let page = self.pages.get(&(key.number() / PAGE))?;
        page.values.get(page.position(key.number()).ok()?)
    }

    #[inline]
    pub fn get_mut(&mut self, key: K) -> Option<&mut V> {
        let page = self.pages.get_mut(&(key.number() / PAGE))?;
        let position = page.position(key.number()).ok()?;
        page.values.get_mut(position)
    }

    #[inline]
    pub fn get_or_insert(&mut self, key: K, new: impl FnOnce() -> V) -> &mut V {
        let number = key.number();
        let page =
            self.pages.entry(number / PAGE).or_insert(Page { present: 0, values: Vec::new() });
        let position = page.position(number).unwrap_or_else(|position| {
            page.values.insert(position, new());
            page.present |= bit(number);
            self.length += 1;
            position
        });
        &mut page.values[position]
    }

    #[inline]
    pub fn remove(&mut self, key: K) -> Option<V> {
        let Entry::Occupied(mut entry) = self.pages.entry(key.number() / PAGE) else { return None };
        let page = entry.get_mut();
        let value = page.values.remove(page.position(key.number()).ok()?);
        page.present &= !bit(key.number());
        self.length -= 1;
        if page.values.is_empty() {
            entry.remove();
        } else if page.values.capacity() > 4 * page.values.len() {
            // One long story must not keep its neighbours' room.
            page.values.shrink_to_fit();
        }
        Some(value)
    }

    pub fn len(&self) -> usize {
        self.length
    }

    /// In no order.
    pub fn iter(&self) -> impl Iterator<Item = (K, &V)> {
        self.pages.iter().flat_map(|(&number, page)| page.iter(number))
    }

    /// In key order.
    pub fn sorted(&self) -> impl Iterator<Item = (K, &V)> {
        let mut pages = Vec::from_iter(self.pages.iter().map(|(&number, page)| (number, page)));
        pages.sort_unstable_by_key(|&(number, _)| number);
        pages.into_iter().flat_map(|(number, page)| page.iter(number))
    }

    pub fn memory_bytes(&self) -> usize {
        let places: usize = self.pages.values().map(|page| page.values.capacity()).sum();
        self.pages.allocation_size() + places * size_of::<V>()
    }
}
