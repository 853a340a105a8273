//! Tables for what a stream has millions of. Doubling such a table at once would stall one insert
//! for a tenth of a second, so these grow a part at a time.

mod paged_heap;
mod paged_list;
mod serial_map;
mod split_map;
mod split_table;

pub(crate) use paged_heap::PagedHeap;
pub(crate) use paged_list::PagedList;
pub(crate) use serial_map::{Serial, SerialMap};
pub(crate) use split_map::SplitMap;
pub(crate) use split_table::SplitTable;
