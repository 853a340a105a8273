//! A hash table in parts, each of which grows by itself.

use hashbrown::HashTable;

/// A smaller table doubles in well under a millisecond, and is faster in one piece.
const SPLIT_AT: usize = 14_000;
const PARTS: usize = 128;
/// How many hashes are tried to find each part's share.
const SAMPLES: u64 = 4_096;

/// `hasher`, wherever it is asked for, gives a value's hash, as for a [`HashTable`].
#[derive(Clone, Debug)]
pub(crate) struct SplitTable<T> {
    /// One, or [`PARTS`].
    parts: Box<[HashTable<T>]>,
    length: usize,
}

impl<T> Default for SplitTable<T> {
    fn default() -> Self {
        Self { parts: Box::new([HashTable::new()]), length: 0 }
    }
}

impl<T> SplitTable<T> {
    #[inline]
    pub fn find(&self, hash: u64, is_it: impl Fn(&T) -> bool) -> Option<&T> {
        self.parts[self.part(hash)].find(hash, is_it)
    }

    /// The value that passes the test, or else a new one.
    #[inline]
    pub fn find_or_insert(
        &mut self,
        hash: u64,
        is_it: impl Fn(&T) -> bool,
        hasher: impl Fn(&T) -> u64,
        new: impl FnOnce() -> T,
    ) -> &mut T {
        if self.length == SPLIT_AT {
            self.split(&hasher);
        }
        let part = &mut self.parts[self.part(hash)];
        if part.len() == part.capacity() {
            make_room(part, &hasher);
        }
        let entry = part.entry(hash, is_it, hasher).or_insert_with(|| {
            self.length += 1;
            new()
        });
        entry.into_mut()
    }

    #[inline]
    pub fn remove(&mut self, hash: u64, is_it: impl Fn(&T) -> bool) -> Option<T> {
        let (value, _) = self.parts[self.part(hash)].find_entry(hash, is_it).ok()?.remove();
        self.length -= 1;
        Some(value)
    }

    /// Makes room for about this many more values.
    pub fn reserve(&mut self, count: usize, hasher: impl Fn(&T) -> u64) {
        if self.length + count <= SPLIT_AT && self.parts.len() == 1 {
            return self.parts[0].reserve(count, hasher);
        }
        self.split(&hasher);
        let mut shares = vec![0; self.parts.len()];
        (0..SAMPLES).for_each(|it| shares[self.part((it * (1 << 16) / SAMPLES) << 40)] += 1);
        for (part, share) in self.parts.iter_mut().zip(shares) {
            part.reserve(count * share / SAMPLES as usize, &hasher);
        }
    }

    pub fn len(&self) -> usize {
        self.length
    }

    /// In no order.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.parts.iter().flatten()
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&*self.parts) + self.parts.iter().map(HashTable::allocation_size).sum::<usize>()
    }

    /// Chosen by bits from the middle of a hash, since a part itself uses both ends. The last part
    /// gets twice the share of the first. Equal parts would all double together, and the table would
    /// then be more than half empty.
    #[inline]
    fn part(&self, hash: u64) -> usize {
        // From 0 to 1 in 16 bits, and then x · (4 − x) / 3 in 32.
        let even = (hash >> 40) & 0xFFFF;
        let uneven = even * ((4 << 16) - even) / 3;
        ((uneven * self.parts.len() as u64) >> 32) as usize
    }

    #[cold]
    fn split(&mut self, hasher: &impl Fn(&T) -> u64) {
        if self.parts.len() < PARTS {
            let parts = (0..PARTS).map(|_| HashTable::with_capacity(SPLIT_AT / PARTS)).collect();
            for value in std::mem::replace(&mut self.parts, parts).into_iter().flatten() {
                let hash = hasher(&value);
                self.parts[self.part(hash)].insert_unique(hash, value, hasher);
            }
        }
    }
}

/// Removals use up a table's room too. Left to itself it would then double, weeks into a steady
/// stream, so it is rebuilt at the size that its values need.
#[cold]
fn make_room<T>(table: &mut HashTable<T>, hasher: &impl Fn(&T) -> u64) {
    let roomy = HashTable::with_capacity(table.len() + table.len() / 8 + 1);
    for value in std::mem::replace(table, roomy) {
        table.insert_unique(hasher(&value), value, hasher);
    }
}
