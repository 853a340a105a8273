//! From a document to its candidates, each with its evidence and its score.

use std::ops::Range;

use super::candidates::{FEWEST, Finder};
use super::evidence::{Comparer, Dot, embedding_likeness, group_likeness};
use super::state::State;
use super::store::{ClusterSlot, Decision, MemberSlot, Profile};
use super::weights::{Centroids, current};
use super::{Evidence, Likeness, Match};

/// Which candidates, counted from the best, show what chance gives. Better ones may be real matches.
const BACKGROUND: Range<usize> = 3..FEWEST;

/// A candidate that has been compared.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scored {
    pub cluster: ClusterSlot,
    pub evidence: Evidence,
    pub score: f32,
    /// Where its sampled members' cosines start in [`Ranker::cosines`].
    pub cosines: usize,
}

/// Reused buffers for ranking clusters, and the result for the last document ranked.
#[derive(Clone, Debug, Default)]
pub(super) struct Ranker {
    finder: Finder,
    centroids: Centroids,
    pub comparer: Comparer,
    /// Best first.
    pub scored: Vec<Scored>,
    /// The same, as a policy and a caller see them.
    pub matches: Vec<Match>,
    pub cosines: Vec<f32>,
}

impl Ranker {
    /// The cluster that a document should join, if any, and the record of why.
    pub fn decide(
        &mut self,
        state: &State,
        profile: &Profile,
        terms: usize,
    ) -> (Option<Scored>, Decision) {
        self.rank(state, profile, terms, state.settings.search.candidates, true);
        let passed = self.matches.iter().take_while(|found| found.score > found.threshold).count();
        let choose = || state.settings.join.choose(&self.matches[..passed]).min(passed - 1);
        let chosen = (passed > 0).then(choose);
        let runner_up = self.matches.get(usize::from(chosen == Some(0)));
        let chosen = chosen.map(|position| self.scored[position]);
        let decision = Decision {
            score: chosen.map(|chosen| chosen.score),
            runner_up: runner_up.map(|other| (other.cluster, other.score)),
        };
        (chosen, decision)
    }

    /// Scores up to `count` clusters. A decision can skip those with no hope; a question wants them.
    pub fn rank(
        &mut self,
        state: &State,
        stored: &Profile,
        terms: usize,
        count: usize,
        skips_hopeless: bool,
    ) {
        let State { store, settings, embeddings, .. } = state;
        let profile = &*current(state, stored);
        self.comparer.add(store, profile);
        let comparer = &self.comparer;
        let exact_dot = |member| comparer.dot(&state.profile(member)).all;
        let candidates = self.finder.find(store, stored, (settings.search, count), exact_dot);

        let overlap = |position: usize| candidates.get(position).map_or(0.0, |it| it.overlap);
        let background = BACKGROUND.map(overlap).sum::<f32>() / BACKGROUND.len() as f32;
        let least_overlap = settings.search.least_overlap(overlap(0), background);
        let others = candidates.iter().take(BACKGROUND.end).skip(BACKGROUND.start);
        let others = others.map(|it| &store.members[it.nearest].profile);
        let embedding_background = embedding_likeness(embeddings, [profile].into_iter(), others).0;

        self.scored.clear();
        self.cosines.clear();
        let mut centroids = self.centroids.for_document(state, profile);
        let allowed = candidates.iter().filter(|it| {
            !settings.join.keeps_apart(&profile.tags, &store.clusters[it.cluster].tags)
        });
        for (position, candidate) in allowed.take(count).enumerate() {
            if skips_hopeless && position > 0 && candidate.overlap < least_overlap {
                break;
            }
            let cluster = candidate.cluster;
            let wanted = |cosine| !skips_hopeless || settings.join.could_join(cosine);
            let exact = centroids.as_mut().map(|it| it.cosine(state, (comparer, cluster), wanted));
            if exact == Some(None) {
                continue;
            }
            let (sample, cosines) = (state.profiles(&state.sample(cluster)), self.cosines.len());
            let theirs = (&store.clusters[cluster], &*sample, &*state.profile(candidate.nearest));
            let own = comparer.evidence(profile, theirs, embeddings, &mut self.cosines);
            let evidence = Evidence {
                centroid_cosine: exact.flatten().unwrap_or(own.centroid_cosine),
                background,
                embedding_background,
                terms,
                live_documents: store.member_slots.len(),
                live_clusters: store.cluster_slots.len(),
                ..own
            };
            // `max` turns a user's NaN into the worst score.
            let score = settings.join.score(&evidence).max(f32::MIN);
            self.scored.push(Scored { cluster, evidence, score, cosines });
        }
        self.comparer.clear(profile);
        self.scored.sort_by(|a, b| b.score.total_cmp(&a.score));

        let threshold = settings.join.threshold();
        self.matches.clear();
        self.matches.extend(self.scored.iter().map(|&Scored { cluster, score, .. }| Match {
            cluster: store.clusters[cluster].id,
            score,
            threshold,
        }));
    }

    /// How alike two groups of members are. Neither may be empty.
    pub fn between(
        &mut self,
        state: &State,
        ours: &[MemberSlot],
        theirs: &[MemberSlot],
    ) -> Likeness {
        let (ours, theirs) = (state.profiles(ours), state.profiles(theirs));
        ours.iter().for_each(|profile| self.comparer.add(&state.store, profile));
        let mut total = Dot::default();
        theirs.iter().for_each(|profile| total += self.comparer.dot(profile));
        ours.iter().for_each(|profile| self.comparer.clear(profile));
        group_likeness(&state.embeddings, &ours, &theirs, total)
    }
}
