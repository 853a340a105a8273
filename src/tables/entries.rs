//! Reads a stored map into a table, entry by entry.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// Calls `insert` with each key and value.
pub(super) fn read_entries<'de, D: Deserializer<'de>, K: Deserialize<'de>, V: Deserialize<'de>>(
    deserializer: D,
    insert: impl FnMut(K, V),
) -> Result<(), D::Error> {
    deserializer.deserialize_map(Entries(insert, PhantomData))
}

struct Entries<F, K, V>(F, PhantomData<(K, V)>);

impl<'de, F: FnMut(K, V), K: Deserialize<'de>, V: Deserialize<'de>> Visitor<'de>
    for Entries<F, K, V>
{
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<(), A::Error> {
        while let Some((key, value)) = entries.next_entry()? {
            self.0(key, value);
        }
        Ok(())
    }
}
