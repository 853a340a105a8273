//! Values as bytes, one after another, so that a snapshot needs no second copy of the state.

use postcard::ser_flavors::Flavor;
use serde::{Deserialize, Serialize};

/// Appends a value.
pub(crate) fn write(bytes: &mut Vec<u8>, value: &impl Serialize) {
    postcard::serialize_with_flavor(value, Append(bytes))
        .expect("the state has only types that postcard can write");
}

struct Append<'a>(&'a mut Vec<u8>);

impl Flavor for Append<'_> {
    type Output = ();

    #[inline(always)]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0.push(byte);
        Ok(())
    }

    #[inline(always)]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        // Most are numbers of a few bytes, for which a call to copy them costs more than the copy.
        match bytes.len() {
            ..=3 => bytes.iter().for_each(|&byte| self.0.push(byte)),
            _ => self.0.extend_from_slice(bytes),
        }
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

/// Takes a value off the front.
pub(crate) fn read<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Result<T, &'static str> {
    let (value, rest) = postcard::take_from_bytes(bytes).or(Err("its contents cannot be read"))?;
    *bytes = rest;
    Ok(value)
}
