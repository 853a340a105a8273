//! When clusters freeze.
