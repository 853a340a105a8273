//! From the members that a search touched to the few clusters that they point to.

use wide::{f32x4, u32x4};

use super::store::{Profile, Store};
use crate::slab::{Slot, grow_zeroed};

/// How many leads an arrival needs: its candidates, and then some that show what chance gives.
pub(super) const LEADS: usize = 7;
/// How many members are sifted at a time. Their overlaps fit in vector registers.
const POOL: usize = 32;

/// A cluster that shares terms with a document.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lead {
    pub cluster: Slot,
    /// The member with the greatest overlap.
    pub nearest: Slot,
    /// The dot product with that member over the postings that were read, and less if it is old.
    pub overlap: f32,
}

impl Lead {
    /// A member this many days away counts half, so that the old cannot crowd out the new.
    const HALF_DAYS: f32 = 14.0;

    #[inline]
    fn new(store: &Store, profile: &Profile, nearest: Slot, dot: f32) -> Self {
        let member = &store.members[nearest];
        let overlap =
            dot * Self::HALF_DAYS / (Self::HALF_DAYS + profile.days_from(&member.profile));
        Self { cluster: member.cluster, nearest, overlap }
    }
}

/// The clusters with the greatest overlap, and reused buffers for finding them.
#[derive(Clone, Debug, Default)]
pub(super) struct Shortlist {
    /// Best first. Of equals, the one found earlier comes first.
    pub leads: Vec<Lead>,
    /// By cluster slot, one more than its place among the leads. All zero between calls.
    places: Vec<u32>,
}

impl Shortlist {
    /// Keeps `count` leads, given members with their dot products.
    #[inline]
    pub fn fill(
        &mut self,
        (store, profile): (&Store, &Profile),
        members: impl Iterator<Item = (Slot, f32)>,
        count: usize,
    ) {
        self.leads.clear();
        if count == LEADS {
            self.sift(store, profile, members);
        } else {
            let leads = members.map(|(member, dot)| Lead::new(store, profile, member, dot));
            self.sort(leads, store.clusters.span());
            self.leads.truncate(count);
        }
    }

    /// The plain way, for any number of leads.
    fn sort(&mut self, leads: impl Iterator<Item = Lead>, clusters: usize) {
        grow_zeroed(&mut self.places, clusters);
        self.leads.extend(leads);
        for (position, lead) in self.leads.iter().enumerate() {
            let place = &mut self.places[lead.cluster as usize];
            if *place == 0 || self.leads[*place as usize - 1].overlap < lead.overlap {
                *place = position as u32 + 1;
            }
        }
        let mut position = 0;
        self.leads.retain(|lead| {
            position += 1;
            self.places[lead.cluster as usize] == position
        });
        self.leads.iter().for_each(|lead| self.places[lead.cluster as usize] = 0);
        self.leads.sort_by(|a, b| b.overlap.total_cmp(&a.overlap));
    }

    /// Keeping the best in order would take several unpredictable branches a member. So those that
    /// beat the last lead so far are pooled, and the best of a full pool are found with none.
    #[inline]
    fn sift(
        &mut self,
        store: &Store,
        profile: &Profile,
        members: impl Iterator<Item = (Slot, f32)>,
    ) {
        let mut pool = [(0, 0.0); POOL];
        let (mut pooled, mut floor) = (0, 0.0);
        for (member, dot) in members {
            pool[pooled % POOL] = (member, dot);
            pooled += usize::from(dot > floor);
            if pooled == POOL {
                self.take_best(store, profile, &pool[self.leads.len()..]);
                pooled = self.leads.len();
                floor = self.leads.get(LEADS - 1).map_or(0.0, |last| last.overlap);
            }
        }
        if pooled > self.leads.len() {
            self.take_best(store, profile, &pool[self.leads.len()..pooled]);
        }
    }

    /// Replaces the leads with the best of them and some members, which together fit the pool.
    fn take_best(&mut self, store: &Store, profile: &Profile, members: &[(Slot, f32)]) {
        let (mut overlaps, mut clusters, mut nearest) = ([0.0; POOL], [0; POOL], [0; POOL]);
        let new = members.iter().map(|&(member, dot)| Lead::new(store, profile, member, dot));
        self.leads.drain(..).chain(new).enumerate().for_each(|(at, lead)| {
            (overlaps[at], clusters[at], nearest[at]) = (lead.overlap, lead.cluster, lead.nearest);
        });
        let mut left: [f32x4; POOL / 4] =
            std::array::from_fn(|lane| overlaps.as_chunks().0[lane].into());
        for _ in 0..LEADS {
            let best = left.into_iter().reduce(f32x4::fast_max).unwrap_or_default().to_array();
            let overlap = best.into_iter().reduce(|a, b| if a > b { a } else { b }).unwrap_or(0.0);
            if overlap <= 0.0 {
                break;
            }
            let is_best = left.iter().rev().map(|lane| lane.simd_eq(f32x4::splat(overlap)));
            let at = is_best.fold(0, |bits, lane| bits << 4 | lane.to_bitmask()).trailing_zeros();
            let (cluster, nearest) = (clusters[at as usize % POOL], nearest[at as usize % POOL]);
            self.leads.push(Lead { cluster, nearest, overlap });
            for (lane, &clusters) in left.iter_mut().zip(clusters.as_chunks().0) {
                *lane =
                    u32x4::from(clusters).simd_eq(u32x4::splat(cluster)).select(f32x4::ZERO, *lane);
            }
        }
    }
}
