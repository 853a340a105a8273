//! Scores against labels.
