//! From the members that a search touched to the few clusters that they point to.

use wide::{f32x4, u32x4};

use super::Candidate;
use crate::incremental::store::{ClusterSlot, MemberSlot, Profile, Store};
use crate::slab::{BySlot, Slot};

/// How many members are sifted at a time. Their overlaps fit in vector registers.
pub(super) const POOL: usize = 32;

/// The clusters with the greatest overlap, and reused buffers for finding them.
#[derive(Clone, Debug, Default)]
pub(super) struct Shortlist {
    /// Best first. Of equals, the one found earlier comes first.
    candidates: Vec<Candidate>,
    /// For each cluster, one more than its place among the candidates. All zero between calls.
    places: BySlot<ClusterSlot, u32>,
}

impl Shortlist {
    /// Keeps `count` candidates, given members with their dot products.
    #[inline]
    pub fn best(
        &mut self,
        (store, profile): (&Store, &Profile),
        members: impl Iterator<Item = (MemberSlot, f32)>,
        count: usize,
    ) -> &mut Vec<Candidate> {
        self.candidates.clear();
        if count <= POOL / 2 {
            self.sift((store, profile), members, count);
        } else {
            let candidates =
                members.map(|(member, dot)| Candidate::new(store, profile, member, dot));
            self.sort(candidates, store);
            self.candidates.truncate(count);
        }
        &mut self.candidates
    }

    /// The plain way, for any number of candidates.
    fn sort(&mut self, candidates: impl Iterator<Item = Candidate>, store: &Store) {
        self.places.cover(&store.clusters);
        self.candidates.extend(candidates);
        for (position, candidate) in self.candidates.iter().enumerate() {
            let place = &mut self.places[candidate.cluster];
            if *place == 0 || self.candidates[*place as usize - 1].overlap < candidate.overlap {
                *place = position as u32 + 1;
            }
        }
        let mut position = 0;
        self.candidates.retain(|candidate| {
            position += 1;
            self.places[candidate.cluster] == position
        });
        self.candidates.iter().for_each(|candidate| self.places[candidate.cluster] = 0);
        self.candidates.sort_by(|a, b| b.overlap.total_cmp(&a.overlap));
    }

    /// Keeping the best in order would take several unpredictable branches a member. So those that
    /// beat the last candidate so far are pooled, and the best of a full pool are found with none.
    #[inline]
    fn sift(
        &mut self,
        search: (&Store, &Profile),
        members: impl Iterator<Item = (MemberSlot, f32)>,
        count: usize,
    ) {
        let mut pool = [(MemberSlot::default(), 0.0); POOL];
        let (mut pooled, mut floor) = (0, 0.0);
        for (member, dot) in members {
            pool[pooled % POOL] = (member, dot);
            pooled += usize::from(dot > floor);
            if pooled == POOL {
                self.take_best(search, &pool[self.candidates.len()..], count);
                pooled = self.candidates.len();
                floor = self.candidates.get(count - 1).map_or(0.0, |last| last.overlap);
            }
        }
        if pooled > self.candidates.len() {
            self.take_best(search, &pool[self.candidates.len()..pooled], count);
        }
    }

    /// Replaces the candidates with the best of them and some members, which together fit the pool.
    fn take_best(
        &mut self,
        (store, profile): (&Store, &Profile),
        members: &[(MemberSlot, f32)],
        count: usize,
    ) {
        let (mut merits, mut clusters) = ([0.0; POOL], [0; POOL]);
        let mut nearest = [MemberSlot::default(); POOL];
        let new = members.iter().map(|&(member, dot)| Candidate::new(store, profile, member, dot));
        self.candidates.drain(..).chain(new).enumerate().for_each(|(at, candidate)| {
            // So the greatest merit says where it is, and of equals is the earliest.
            let merit = f32::from_bits(candidate.overlap.to_bits() | (POOL - 1 - at) as u32);
            (merits[at], clusters[at], nearest[at]) =
                (merit, candidate.cluster.index() as u32, candidate.nearest);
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
            self.candidates.push(Candidate {
                cluster: ClusterSlot::at(cluster as usize),
                nearest: nearest[at],
                overlap,
            });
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
