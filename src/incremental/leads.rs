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
        // The lowest bits are left for a place in the pool.
        let overlap = f32::from_bits(overlap.to_bits() & !(POOL as u32 - 1));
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
        if count <= POOL / 2 {
            self.sift((store, profile), members, count);
        } else {
            let leads = members.map(|(member, dot)| Lead::new(store, profile, member, dot));
            self.sort(leads, store.clusters.span());
            self.leads.truncate(count);
        }
    }

    /// Takes each lead's overlap afresh, from the whole dot product with its nearest member.
    pub fn rescore(
        &mut self,
        (store, profile): (&Store, &Profile),
        mut dot: impl FnMut(Slot) -> f32,
    ) {
        for lead in &mut self.leads {
            *lead = Lead::new(store, profile, lead.nearest, dot(lead.nearest));
        }
        self.leads.sort_by(|a, b| b.overlap.total_cmp(&a.overlap));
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
        search: (&Store, &Profile),
        members: impl Iterator<Item = (Slot, f32)>,
        count: usize,
    ) {
        let mut pool = [(0, 0.0); POOL];
        let (mut pooled, mut floor) = (0, 0.0);
        for (member, dot) in members {
            pool[pooled % POOL] = (member, dot);
            pooled += usize::from(dot > floor);
            if pooled == POOL {
                self.take_best(search, &pool[self.leads.len()..], count);
                pooled = self.leads.len();
                floor = self.leads.get(count - 1).map_or(0.0, |last| last.overlap);
            }
        }
        if pooled > self.leads.len() {
            self.take_best(search, &pool[self.leads.len()..pooled], count);
        }
    }

    /// Replaces the leads with the best of them and some members, which together fit the pool.
    fn take_best(
        &mut self,
        (store, profile): (&Store, &Profile),
        members: &[(Slot, f32)],
        count: usize,
    ) {
        let (mut merits, mut clusters, mut nearest) = ([0.0; POOL], [0; POOL], [0; POOL]);
        let new = members.iter().map(|&(member, dot)| Lead::new(store, profile, member, dot));
        self.leads.drain(..).chain(new).enumerate().for_each(|(at, lead)| {
            // So the greatest merit says where it is, and of equals is the earliest.
            let merit = f32::from_bits(lead.overlap.to_bits() | (POOL - 1 - at) as u32);
            (merits[at], clusters[at], nearest[at]) = (merit, lead.cluster, lead.nearest);
        });
        let mut left: [f32x4; POOL / 4] =
            std::array::from_fn(|lane| merits.as_chunks().0[lane].into());
        for _ in 0..count {
            let best = greatest(left).to_bits();
            let (at, overlap) = (!best as usize % POOL, f32::from_bits(best & !(POOL as u32 - 1)));
            if overlap <= 0.0 {
                break;
            }
            let cluster = clusters[at];
            self.leads.push(Lead { cluster, nearest: nearest[at], overlap });
            for (lane, &clusters) in left.iter_mut().zip(clusters.as_chunks().0) {
                let is_taken = u32x4::from(clusters).simd_eq(u32x4::splat(cluster));
                *lane = is_taken.select(f32x4::ZERO, *lane);
            }
        }
    }
}

/// In pairs, so that no comparison waits for more than four others.
#[inline]
fn greatest([a, b, c, d, e, f, g, h]: [f32x4; POOL / 4]) -> f32 {
    let max = f32x4::fast_max;
    let [a, b, c, d] = max(max(max(a, b), max(c, d)), max(max(e, f), max(g, h))).to_array();
    let max = |a: f32, b: f32| if a > b { a } else { b };
    max(max(a, b), max(c, d))
}
