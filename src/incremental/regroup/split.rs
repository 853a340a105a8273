//! Parts a cluster in two.
//!
//! If the first report of an event joins the wrong cluster, the later ones follow it there. Only
//! they show that the cluster holds two events.

use super::bisect::{Gauge, SAMPLE};
use super::{SMALL_CLUSTER, voters};
use crate::incremental::rank::Scored;
use crate::incremental::{Group, IncrementalClusterer, Question};

/// A split is looked into when the best cosine with a member is this many times the mean.
const UNEVEN: f32 = 1.5;
/// A big event has angles, each of which looks like an event of its own. So a large cluster is split
/// by its words only if its sides are far less like each other than like themselves.
const FAR_LESS: f32 = 0.3;
/// A higher cohesion only shows that members repeat each other.
const TIGHTEST: f32 = 0.5;
/// A larger cluster is never split, as moving so many would stall the arrival.
const MOST_MEMBERS: usize = 1_000;

impl IncrementalClusterer {
    /// Looks into splitting the cluster that has just been joined.
    pub(super) fn try_split(&mut self, joined: &Scored) {
        let (state, ranker) = (&self.state, &mut self.scratch.ranker);
        let cluster = &state.store.clusters[joined.cluster];
        let size = cluster.group().size;
        // One more member changes a large cluster little, so that is looked at as it grows by a tenth or so.
        let is_due = size.is_multiple_of((size / 16).next_power_of_two());
        if size < 3 || !is_due || cluster.members.len() > MOST_MEMBERS || cluster.edited {
            return;
        }
        let profile = |member| &state.store.members[member].profile;
        let newest = profile(cluster.members[cluster.members.len() - 1]);
        let has_embeddings = newest.embedding().is_some() && state.embeddings.trust() > 0.0;
        if !has_embeddings && joined.best_cosine <= UNEVEN * joined.cosine {
            return;
        }
        let mut sample = state.store.sample(joined.cluster, SAMPLE);
        let sampled = sample.len();
        let by_embeddings = has_embeddings
            && sample.iter().all(|&it| profile(it).embedding().is_some())
            && sample.iter().any(|&it| profile(it).language != newest.language);
        // By words, a cluster in several languages would always fall into those.
        sample.retain(|it| by_embeddings || profile(*it).language == newest.language);
        let mut gauge = Gauge { state, comparer: &mut ranker.comparer, by_embeddings };
        let Some(sides) = gauge.bisect(&sample) else { return };
        let mut by_words = Gauge { by_embeddings: false, ..gauge };
        let [smaller, larger] = sides.each_ref().map(|side| Group {
            size: side.len() * size.max(sampled) / sampled,
            cohesion: by_words.between(side, side),
        });
        let typical = (smaller.cohesion.min(TIGHTEST) * larger.cohesion.min(TIGHTEST)).sqrt();
        let is_guarded = size > SMALL_CLUSTER && !by_embeddings;
        if is_guarded && by_words.between(&sides[0], &sides[1]) > FAR_LESS * typical {
            return;
        }
        let voters = &sides[0][sides[0].len().saturating_sub(voters(smaller))..];
        let (evidence, _) =
            ranker.compare_groups(state, Question::Stay, (voters, smaller), (&sides[1], larger));
        if state.settings.join.splits(&evidence) {
            let mut gauge = Gauge { state, comparer: &mut ranker.comparer, by_embeddings };
            let leaving = gauge.followers(&sides, &cluster.members);
            let target = self.state.store.found();
            leaving.into_iter().for_each(|member| self.move_member(member, target));
            self.state.store.clusters[joined.cluster].cohesion = larger.cohesion;
        }
    }
}
