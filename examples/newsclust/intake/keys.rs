//! Remembers which field each key of a row is, so that a name is not looked up in every row.

use super::{Key, Names};

/// The keys of the last row and what they stood for. The next nearly always has the same.
#[derive(Default)]
pub struct Keys {
    name: String,
    pub key: Key,
    inside: Vec<Keys>,
}

impl Keys {
    /// The key at a position inside this one.
    #[inline]
    pub fn child(&mut self, index: usize, name: &str, names: &Names) -> &mut Self {
        if self.inside.get(index).is_none_or(|known| known.name != name) {
            let key = names.key(&self.key, name);
            self.inside.resize_with(self.inside.len().max(index + 1), Self::default);
            self.inside[index] = Self { name: name.to_owned(), key, inside: Vec::new() };
        }
        &mut self.inside[index]
    }
}
