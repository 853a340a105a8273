//! When clusters freeze: the policy, the stream's clock, and the schedule that joins the two.

mod clock;
mod policy;
mod schedule;

pub use policy::{FreezeLimits, FreezeLimitsBuilder, FreezePolicy};
pub(super) use schedule::Lifetimes;
