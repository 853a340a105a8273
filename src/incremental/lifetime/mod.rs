//! When clusters freeze: the policy, the stream's clock, and the schedule that joins the two.

pub(crate) mod clock;
mod policy;
pub(crate) mod schedule;

pub use policy::{FreezeLimits, FreezeLimitsBuilder, FreezePolicy};
pub(crate) use schedule::Lifetimes;
