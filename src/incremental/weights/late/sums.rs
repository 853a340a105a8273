//! The summed counts of each cluster's members, which IDF turns into its centroid.

use crate::hash::IdMap;
use crate::incremental::ClusterId;
use crate::incremental::store::{Cluster, Profile, Store, TermSlot};

/// The summed counts of a cluster's first `members` members.
#[derive(Clone, Debug, Default)]
pub(super) struct CountSum {
    /// The cluster, and its count of departures, for which this holds.
    key: (ClusterId, u32),
    members: usize,
    /// In the order that they were first met, which is the same after a restore.
    pub terms: Vec<(TermSlot, f32)>,
    positions: IdMap<TermSlot, u32>,
}

impl CountSum {
    /// Whether all the members that were summed are still the cluster's first ones.
    pub fn is_part_of(&self, cluster: &Cluster) -> bool {
        self.key == (cluster.id, cluster.departures) && self.members <= cluster.members.len()
    }

    /// The cosine of a document's weights with these counts, once each is multiplied by its IDF.
    #[inline]
    pub fn cosine(&self, document: &Profile, mut idf: impl FnMut(TermSlot) -> f32) -> f32 {
        let mut weight = |&(term, count): &(TermSlot, f32)| count * idf(term);
        let shared = document.terms.iter().filter_map(|it| {
            Some(it.weight * weight(&self.terms[*self.positions.get(&{ it.term })? as usize]))
        });
        let dot = shared.fold(0.0, |dot, product| dot + product);
        let square: f32 = self.terms.iter().map(weight).map(|weight| weight * weight).sum();
        (dot / square.sqrt().max(f32::MIN_POSITIVE)).min(1.0)
    }

    /// Brings the sum up to date. `changed` is told each term's count before and after.
    pub fn update(
        &mut self,
        store: &Store,
        cluster: &Cluster,
        mut changed: impl FnMut(TermSlot, f32, f32),
    ) {
        if !self.is_part_of(cluster) {
            *self = Self { key: (cluster.id, cluster.departures), ..Self::default() };
        }
        let newcomers = &cluster.members[self.members..];
        for new in newcomers.iter().flat_map(|&member| &store.members[member].profile.terms) {
            let position = *self.positions.entry(new.term).or_insert_with(|| {
                self.terms.push((new.term, 0.0));
                self.terms.len() as u32 - 1
            });
            let count = &mut self.terms[position as usize].1;
            changed(new.term, *count, *count + new.weight);
            *count += new.weight;
        }
        self.members = cluster.members.len();
    }
}
