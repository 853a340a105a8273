//! The caller's own labels on documents, as a policy sees them.

use std::collections::BTreeMap;
use std::ops::Bound;

/// The distinct tags of a document, or of all the documents of a cluster.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[expect(clippy::box_collection, reason = "most documents have no tags, and so hold only a null")]
pub struct Tags(Option<Box<BTreeMap<Box<str>, u32>>>);

impl Tags {
    pub(crate) const NONE: Self = Self(None);

    /// The tags that begin with a prefix, such as `ticker:`, in alphabetical order. The empty
    /// prefix gives them all.
    pub fn starting_with<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = &'a str> {
        let from = (Bound::Included(prefix), Bound::Unbounded);
        let later = self.0.iter().flat_map(move |counts| counts.range::<str, _>(from));
        later.map(|(tag, _)| &**tag).take_while(move |tag| tag.starts_with(prefix))
    }

    /// Whether any of the documents has this tag.
    pub fn contains(&self, tag: &str) -> bool {
        self.0.as_ref().is_some_and(|counts| counts.contains_key(tag))
    }

    pub(crate) fn of(tags: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let counts = BTreeMap::from_iter(tags.into_iter().map(|tag| (tag.as_ref().into(), 1)));
        Self((!counts.is_empty()).then(|| Box::new(counts)))
    }

    pub(super) fn add(&mut self, other: &Self) {
        for (tag, count) in other.counts() {
            *self.0.get_or_insert_default().entry(tag.into()).or_default() += count;
        }
    }

    /// Undoes an [`add`](Self::add).
    pub(super) fn subtract(&mut self, other: &Self) {
        let Some(counts) = &mut self.0 else { return };
        for (tag, count) in other.counts() {
            if let Some((tag, held)) = counts.remove_entry(tag).filter(|&(_, held)| held > count) {
                counts.insert(tag, held - count);
            }
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        // A node of the tree has 11 places, and is about half full.
        let places = self.0.as_ref().map_or(0, |counts| (2 * counts.len()).max(12));
        places * size_of::<(Box<str>, u32)>() + self.counts().map(|it| it.0.len()).sum::<usize>()
    }

    fn counts(&self) -> impl Iterator<Item = (&str, u32)> {
        self.0.iter().flat_map(|counts| counts.iter()).map(|(tag, &count)| (&**tag, count))
    }
}
