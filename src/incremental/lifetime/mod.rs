//! When clusters freeze, and which dates to believe.
//!
//! The [`clock`] reads the stream's present from its dates. [`votes`] holds the evidence for moving
//! the present forward, and [`support`] the evidence for taking it back. [`sources`] knows who keeps
//! the time, and [`suspects`] whose dates run ahead. [`trust`] answers whether a date can be
//! believed. The [`schedule`] joins the clock to the [`policy`].

pub(crate) mod clock;
mod policy;
pub(crate) mod schedule;
pub(crate) mod sources;
pub(crate) mod support;
pub(crate) mod suspects;
mod trust;
pub(crate) mod votes;

pub use policy::{FreezeLimits, FreezeLimitsBuilder, FreezePolicy};
pub(crate) use schedule::Lifetimes;
pub(crate) use trust::Trust;

use crate::SourceId;

/// All times here are Unix seconds.
const DAY: i64 = 86_400;
/// Right dates can differ by this much, as some feeds give only the day or leave out the zone.
const SLACK: i64 = DAY;
/// A date this close to the present is current news.
const NEAR: i64 = 14 * DAY;
/// A date this far from the rest is a mistake, unless other dates are close to it.
const WILD: i64 = 3_653 * DAY;

/// Who gave a date. Documents with no source count as one source.
pub(crate) type Source = Option<SourceId>;
