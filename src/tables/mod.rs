//! Tables for what a stream has millions of. Doubling such a table at once would stall one insert
//! for a tenth of a second, so these grow a part at a time.

mod serial_map;
mod split_map;
mod split_table;

pub(crate) use serial_map::{Serial, SerialMap};
pub(crate) use split_map::SplitMap;
pub(crate) use split_table::SplitTable;
