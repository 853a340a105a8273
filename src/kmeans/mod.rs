//! K-Means.
