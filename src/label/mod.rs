//! Labelled clusters.
