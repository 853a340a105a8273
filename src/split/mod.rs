//! Tables for what a stream has millions of. Doubling such a table at once would stall one insert
//! for a tenth of a second, so these grow a part at a time.

mod map;
mod table;

pub(crate) use map::SplitMap;
pub(crate) use table::SplitTable;
