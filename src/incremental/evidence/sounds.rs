//! Cosines between documents in different languages, by how their words sound.

use super::{Each, Evidence, closest_member};
use crate::incremental::store::{Profile, Sound};

/// Calls `visit` with each sound that both documents have.
#[inline]
fn each_shared(ours: &Profile, theirs: &Profile, mut visit: impl FnMut(&Sound, &Sound)) {
    let (ours, theirs, mut mine, mut other) = (ours.sounds(), theirs.sounds(), 0, 0);
    while let (Some(a), Some(b)) = (ours.get(mine), theirs.get(other)) {
        if a.key == b.key {
            visit(a, b);
        }
        mine += usize::from(a.key <= b.key);
        other += usize::from(a.key >= b.key);
    }
}

pub(crate) fn dot(ours: &Profile, theirs: &Profile) -> f32 {
    let mut dot = 0.0;
    each_shared(ours, theirs, |a, b| dot += a.weight * b.weight);
    dot
}

pub(super) fn compare(
    evidence: &mut Evidence,
    ours: &Profile,
    members @ (sample, _): (&[&Profile], Option<&Profile>),
    cosines: &mut Each<f32>,
) {
    let mut names = 0.0;
    for theirs in sample {
        let mut dot = 0.0;
        each_shared(ours, theirs, |a, b| {
            dot += a.weight * b.weight;
            names += a.weight * b.weight * f32::from(a.is_name | b.is_name);
        });
        cosines.push(dot);
    }
    let (likeness, count) = (&mut evidence.likeness, sample.len() as f32);
    (likeness.cosine, likeness.name_cosine) = (cosines.iter().sum::<f32>() / count, names / count);
    likeness.ordinary_cosine = (likeness.cosine - likeness.name_cosine).max(0.0);

    let (theirs, best) = closest_member(members, cosines, |it| dot(ours, it));
    let mut heaviest = 0.0_f32;
    each_shared(ours, theirs, |a, b| {
        evidence.shared_terms += 1;
        heaviest = heaviest.max(a.weight * b.weight);
    });
    (evidence.best_cosine, evidence.phrase.cosine) = (best, heaviest);
}
