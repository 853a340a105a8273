//! How unlikely it is that a cluster has a document's terms by chance.
//!
//! Among very many clusters, some other one always shares a rare term with a document, and that is
//! enough for a fair cosine. Several terms together are seldom shared by chance.

use smallvec::{SmallVec, smallvec};

use super::{Comparison, Evidence};
use crate::incremental::store::Profile;
use crate::math::fast_ln;

/// It is measured only with more live clusters than this. Among fewer, it adds nothing to the cosine.
pub(in crate::incremental) const CROWD: usize = 1_000;
/// A term counts for little unless it is this many times as frequent in the cluster as outside it.
const TELLING: f32 = 8.0;

#[inline]
pub(super) fn measure(
    evidence: &Evidence,
    comparison: &Comparison<'_>,
    sample: &[&Profile],
) -> f32 {
    let Comparison { state, comparer, ours, is_arriving, live_in_language, .. } = *comparison;
    if evidence.live_clusters <= CROWD {
        return 0.0;
    }
    let mut counts: SmallVec<[f32; 32]> = smallvec![0.0; ours.terms.len()];
    for theirs in sample {
        let shared = theirs.terms.iter().filter_map(|it| comparer.position(it.term));
        shared.for_each(|position| counts[position] += 1.0);
    }
    let (mut total, mut greatest) = (0.0, 0.0_f32);
    for (it, count) in ours.terms.iter().zip(counts).filter(|it| it.1 > 0.0) {
        let share = count / sample.len() as f32;
        let inside = share * evidence.cluster.size as f32 + f32::from(!is_arriving);
        let outside = (state.store.index.terms[it.term].holders as f32 - inside).max(0.0) + 1.0;
        let surprise = fast_ln(1.0 + share * live_in_language as f32 / (TELLING * outside));
        (total, greatest) = (total + surprise, greatest.max(surprise));
    }
    total - greatest
}
