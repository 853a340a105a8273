//! One-pass clustering.
