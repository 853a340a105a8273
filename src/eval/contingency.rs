//! The table of shared items from which every score is computed.

use super::EvalError;
use crate::Clustering;

/// How the true clusters (events) and the found clusters intersect.
pub(super) struct Contingency {
    pub items: f64,
    pub event_sizes: Vec<f64>,
    pub cluster_sizes: Vec<f64>,
    /// Only the cells that hold an item, ordered by event.
    pub cells: Vec<Cell>,
}

/// The items that one event and one found cluster share.
pub(super) struct Cell {
    pub event: usize,
    pub shared: f64,
    pub event_size: f64,
    pub cluster_size: f64,
}

impl Contingency {
    pub fn of(truth: &Clustering, found: &Clustering) -> Result<Self, EvalError> {
        let (truth, found) = (Partition::of(truth), Partition::of(found));
        if let Some(item) = truth.first_difference(&found) {
            return Err(EvalError::DifferentItems { item });
        }
        if truth.places.is_empty() {
            return Err(EvalError::Empty);
        }

        let mut pairs = Vec::from_iter(truth.groups().zip(found.groups()));
        pairs.sort_unstable();
        let cells = pairs.chunk_by(PartialEq::eq).map(|run| {
            let (event, cluster) = run[0];
            let (event_size, cluster_size) = (truth.sizes[event], found.sizes[cluster]);
            Cell { event, shared: run.len() as f64, event_size, cluster_size }
        });
        Ok(Self {
            items: pairs.len() as f64,
            cells: cells.collect(),
            event_sizes: truth.sizes,
            cluster_sizes: found.sizes,
        })
    }
}

/// A clustering with every item in exactly one group.
struct Partition {
    /// `(item, group)`, ordered by item.
    places: Vec<(usize, usize)>,
    /// A group whose items are all in earlier groups has size 0.
    sizes: Vec<f64>,
}

impl Partition {
    fn of(clustering: &Clustering) -> Self {
        let clusters = clustering.clusters().iter().map(Vec::as_slice);
        let groups = clusters.chain(clustering.unclustered().chunks(1));
        let mut sizes = vec![0.0; groups.clone().count()];
        let mut places = Vec::new();
        for (group, items) in groups.enumerate() {
            places.extend(items.iter().map(|&item| (item, group)));
        }
        places.sort_unstable();
        places.dedup_by_key(|&mut (item, _)| item);
        places.iter().for_each(|&(_, group)| sizes[group] += 1.0);
        Self { places, sizes }
    }

    fn groups(&self) -> impl Iterator<Item = usize> {
        self.places.iter().map(|&(_, group)| group)
    }

    /// The lowest item that only one of the two has.
    fn first_difference(&self, other: &Self) -> Option<usize> {
        let same = self.places.iter().zip(&other.places).take_while(|(a, b)| a.0 == b.0).count();
        [self, other].iter().filter_map(|side| Some(side.places.get(same)?.0)).min()
    }
}
