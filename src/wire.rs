//! Values as bytes, one after another, so that a snapshot needs no second copy of the state.

use serde::{Deserialize, Serialize};

/// Appends a value.
pub(crate) fn write(bytes: &mut Vec<u8>, value: &impl Serialize) {
    *bytes = postcard::to_extend(value, std::mem::take(bytes))
        .expect("the state has only types that postcard can write");
}

/// Takes a value off the front.
pub(crate) fn read<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Result<T, &'static str> {
    let (value, rest) = postcard::take_from_bytes(bytes).or(Err("its contents cannot be read"))?;
    *bytes = rest;
    Ok(value)
}
