//! The measures of agreement between two clusterings.

use serde::{Deserialize, Serialize};

use super::EvalError;
use super::contingency::{Cell, Contingency};
use crate::Clustering;

/// How well found clusters agree with the true ones, the events.
///
/// A perfect clustering has a [`fallout`](Self::fallout) of 0 and scores 1 on everything else.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scores {
    /// The harmonic mean of B-cubed precision and recall. If you want one figure, take this one.
    pub b3_f1: f64,
    /// The share of an item's cluster that is in its event, averaged over items.
    pub b3_precision: f64,
    /// The share of an item's event that is in its cluster, averaged over items.
    pub b3_recall: f64,
    /// F1 over the pairs of items that are put together; 1 if neither side has such a pair.
    pub pair_f1: f64,
    /// The paper's recall: the share of an event that is in its best match, averaged over events.
    /// An event's best match is the cluster with the highest F1 against it.
    pub recall: f64,
    /// The paper's precision: the share of the best match that is in the event, likewise averaged.
    pub precision: f64,
    /// The paper's fallout: the share of all other items that is in the best match, likewise.
    pub fallout: f64,
    /// The adjusted Rand index: 0 for agreement by chance, and negative for less.
    pub ari: f64,
    /// Mutual information, divided by the arithmetic mean of the two entropies.
    pub nmi: f64,
}

impl Scores {
    /// Scores `found` against `truth`, in O(n log n) for n items.
    ///
    /// On either side, an unclustered item counts as a cluster of its own, and an item that is in
    /// several clusters counts in the first.
    ///
    /// # Errors
    ///
    /// If the two do not cover the same items, or cover none.
    pub fn of(truth: &Clustering, found: &Clustering) -> Result<Self, EvalError> {
        let table = Contingency::of(truth, found)?;
        let b3_precision = mean_over_items(&table, |cell| cell.shared / cell.cluster_size);
        let b3_recall = mean_over_items(&table, |cell| cell.shared / cell.event_size);

        let matches = best_matches(&table);
        let others = |cell: &Cell| (table.items - cell.event_size).max(1.0);

        let both = table.cells.iter().map(|cell| pairs(cell.shared)).sum::<f64>();
        let [in_events, in_clusters] = [&table.event_sizes, &table.cluster_sizes]
            .map(|sizes| sizes.iter().copied().map(pairs).sum::<f64>());
        let either = (in_events + in_clusters) / 2.0;
        let by_chance = in_events * (in_clusters / pairs(table.items).max(1.0));

        Ok(Self {
            b3_f1: 2.0 * b3_precision * b3_recall / (b3_precision + b3_recall),
            b3_precision,
            b3_recall,
            pair_f1: share(both, either),
            recall: mean(&matches, |cell| cell.shared / cell.event_size),
            precision: mean(&matches, |cell| cell.shared / cell.cluster_size),
            fallout: mean(&matches, |cell| (cell.cluster_size - cell.shared) / others(cell)),
            ari: share(both - by_chance, either - by_chance),
            nmi: normalized_mutual_information(&table),
        })
    }

    /// The mean of each measure, as over the paper's [samples](super::paper_samples).
    ///
    /// # Errors
    ///
    /// If `all` is empty.
    pub fn mean(all: &[Self]) -> Result<Self, EvalError> {
        if all.is_empty() {
            return Err(EvalError::Empty);
        }
        Ok(Self {
            b3_f1: mean(all, |scores| scores.b3_f1),
            b3_precision: mean(all, |scores| scores.b3_precision),
            b3_recall: mean(all, |scores| scores.b3_recall),
            pair_f1: mean(all, |scores| scores.pair_f1),
            recall: mean(all, |scores| scores.recall),
            precision: mean(all, |scores| scores.precision),
            fallout: mean(all, |scores| scores.fallout),
            ari: mean(all, |scores| scores.ari),
            nmi: mean(all, |scores| scores.nmi),
        })
    }
}

/// For each event, the cluster with the highest F1 against it; of equals, the one that shares most.
fn best_matches(table: &Contingency) -> Vec<&Cell> {
    let f1 = |cell: &Cell| 2.0 * cell.shared / (cell.event_size + cell.cluster_size);
    let order = |a: &&Cell, b: &&Cell| f1(a).total_cmp(&f1(b)).then(a.shared.total_cmp(&b.shared));
    let events = table.cells.chunk_by(|a, b| a.event == b.event);
    events.filter_map(|cells| cells.iter().max_by(order)).collect()
}

fn normalized_mutual_information(table: &Contingency) -> f64 {
    let surprise = |size: f64| libm::log(table.items / size);
    let events = mean_over_items(table, |cell| surprise(cell.event_size));
    let clusters = mean_over_items(table, |cell| surprise(cell.cluster_size));
    let joint = mean_over_items(table, |cell| surprise(cell.shared));
    share(events + clusters - joint, (events + clusters) / 2.0).clamp(0.0, 1.0)
}

fn mean_over_items(table: &Contingency, value: impl Fn(&Cell) -> f64) -> f64 {
    table.cells.iter().map(|cell| cell.shared * value(cell)).sum::<f64>() / table.items
}

fn mean<T>(all: &[T], value: impl Fn(&T) -> f64) -> f64 {
    all.iter().map(value).sum::<f64>() / all.len() as f64
}

fn pairs(items: f64) -> f64 {
    items * (items - 1.0) / 2.0
}

/// In each measure here the whole is 0 only when the two clusterings are the same.
fn share(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 1.0 }
}
