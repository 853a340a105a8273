//! From a document to its candidates, each with its evidence and its score.

use smallvec::SmallVec;

use super::candidates::{Finder, RivalsBySource};
use super::evidence::{Comparer, Comparison, Sampled};
use super::state::State;
use super::store::{ClusterSlot, Decision, MemberSlot, Profile};
use super::weights::{Centroids, current};
use super::{DocumentId, Evidence, Group, GroupEvidence, Match, Question};
use crate::prefetch::prefetch;

/// A candidate that has been compared.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scored {
    pub cluster: ClusterSlot,
    pub score: f32,
    pub cosine: f32,
    pub best_cosine: f32,
}

/// Who a document is, and what is wanted of its ranking.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    /// It is arriving, so clusters with no hope can be skipped.
    Place,
    /// It is this member, and is looked at again. Its own cluster is left out.
    Review(MemberSlot),
    /// The caller wants this many clusters, however they score.
    Answer(usize),
}

/// Reused buffers for ranking clusters, and the result for the last document ranked.
#[derive(Clone, Debug, Default)]
pub(super) struct Ranker {
    finder: Finder,
    pub centroids: Centroids,
    pub comparer: Comparer,
    /// Best first.
    pub scored: Vec<Scored>,
    rivals: RivalsBySource,
    evidence: Vec<Evidence>,
}

pub(super) const ALONE: Group = Group { size: 1, cohesion: 0.0 };

impl Ranker {
    /// The cluster that an arriving document should join, if any, and the record of why.
    pub fn decide(&mut self, state: &State, profile: &Profile) -> (Option<Scored>, Decision) {
        self.rank(state, profile, Purpose::Place);
        let threshold = state.settings.join.threshold();
        let mut passed = SmallVec::<[Match; 4]>::new();
        passed.extend(self.matches(state).take_while(|found| found.score > threshold));
        let choose = || state.settings.join.choose(&passed).min(passed.len() - 1);
        let chosen = (!passed.is_empty()).then(choose);
        let runner_up = self.scored.get(usize::from(chosen == Some(0)));
        let chosen = chosen.map(|position| self.scored[position]);
        let decision = Decision::new(
            chosen.map(|chosen| chosen.score),
            runner_up.map(|other| (state.store.clusters[other.cluster].id, other.score)),
        );
        (chosen, decision)
    }

    /// The last ranking, as a policy and a caller see it.
    pub fn matches(&self, state: &State) -> impl Iterator<Item = Match> {
        let (clusters, threshold) = (&state.store.clusters, state.settings.join.threshold());
        self.scored.iter().map(move |it| Match {
            cluster: clusters[it.cluster].id,
            score: it.score,
            threshold,
        })
    }

    pub fn rank(&mut self, state: &State, stored: &Profile, purpose: Purpose) {
        let State { store, settings, .. } = state;
        let profile = &*current(state, stored);
        let (answers, own) = match purpose {
            Purpose::Place => (None, None),
            Purpose::Review(member) => (None, Some(&store.members[member])),
            Purpose::Answer(count) => (Some(count), None),
        };
        self.comparer.add(store, profile);
        let comparer = &self.comparer;
        let is_allowed = |cluster| {
            own.is_none_or(|own| own.cluster != cluster)
                && !settings.join.keeps_apart(profile.tags(), &store.clusters[cluster].tags)
        };
        let mut centroids = self.centroids.for_document(state);
        let bounded = centroids.as_mut().filter(|_| answers.is_none());
        let bounded = bounded.and_then(|it| it.candidates(state, profile, is_allowed));
        let (candidates, rivals) = match &bounded {
            Some(candidates) => (&**candidates, RivalsBySource::default()),
            None => self.finder.find(state, stored, answers, is_allowed, comparer),
        };
        self.rivals = rivals;

        self.scored.clear();
        // An arriving document has the last id that was given out, and a question would get the next.
        let new_id = DocumentId(state.next_document - u64::from(matches!(purpose, Purpose::Place)));
        let id = own.map_or(new_id, |own| own.id);
        for candidate in candidates {
            prefetch(&store.clusters[candidate.cluster]);
            // Seven terms fill a cache line.
            store.members[candidate.nearest].profile.terms.iter().step_by(7).for_each(prefetch);
        }
        let mut comparison = None;
        for candidate in candidates {
            let cluster = candidate.cluster;
            let exact = centroids.as_mut().map(|it| it.cosine(state, profile, cluster));
            if answers.is_none() && exact.is_some_and(|cosine| !settings.join.could_join(cosine)) {
                continue;
            }
            let theirs = (&*state.sample(cluster), store.clusters[cluster].group());
            let mut best = Scored { cluster, score: f32::MIN, cosine: 0.0, best_cosine: 0.0 };
            let comparison = comparison.get_or_insert_with(|| {
                Comparison::new(state, (comparer, &self.rivals), (id, profile, ALONE))
            });
            comparison.each_evidence(theirs, Some(candidate.nearest), &mut |evidence| {
                evidence.centroid_cosine = exact.unwrap_or(evidence.centroid_cosine);
                // What the caller has put together need not be alike, so there half may not match.
                if store.clusters[cluster].edited {
                    evidence.median_cosine = evidence.likeness.cosine;
                }
                // A user's NaN fails this test, and so is the worst score.
                let score = settings.join.score(evidence);
                if score >= best.score {
                    let (cosine, best_cosine) = (evidence.likeness.cosine, evidence.best_cosine);
                    best = Scored { cluster, score, cosine, best_cosine };
                }
            });
            self.scored.push(best);
        }
        self.comparer.clear(profile);
        self.scored.sort_by(|a, b| b.score.total_cmp(&a.score));
    }

    /// All the evidence on each of some members against a group, with the rivals of the last ranking.
    pub fn evidence(
        &mut self,
        state: &State,
        (ours, own_group): Sampled<'_>,
        theirs: Sampled<'_>,
    ) -> &mut [Evidence] {
        self.evidence.clear();
        for &member in ours {
            let profile = state.profile(member);
            self.comparer.add(&state.store, &profile);
            let ours = (state.store.members[member].id, &*profile, own_group);
            let comparison = Comparison::new(state, (&self.comparer, &self.rivals), ours);
            comparison.each_evidence(theirs, None, &mut |evidence| self.evidence.push(*evidence));
            self.comparer.clear(&profile);
        }
        &mut self.evidence
    }

    /// Scores members of a smaller group against a larger one. Also gives their mean cosine.
    pub fn compare_groups(
        &mut self,
        state: &State,
        question: Question,
        (ours, smaller): Sampled<'_>,
        theirs: Sampled<'_>,
    ) -> (GroupEvidence, f32) {
        let (all, count) = (self.evidence(state, (ours, smaller), theirs), ours.len() as f32);
        let same_member = |a: &Evidence, b: &Evidence| a.documents[0] == b.documents[0];
        let cosines = all.chunk_by(same_member).map(|own| own[0].likeness.cosine);
        let group_cosine = cosines.sum::<f32>() / count;
        let profiles = ours.iter().map(|&member| &state.store.members[member].profile);
        let own_embedding_cohesion = state.embeddings.cohesion(profiles);
        let (mut groups, mut best) =
            (GroupEvidence { smaller, larger: theirs.1, ..Default::default() }, f32::MIN);
        for own in all.chunk_by_mut(same_member) {
            let mut own_best = f32::MIN;
            for evidence in own {
                (evidence.question, evidence.group_cosine) = (question, group_cosine);
                evidence.own_embedding_cohesion = own_embedding_cohesion;
                own_best = own_best.max(state.settings.join.score(evidence));
                if own_best > best {
                    (best, groups.likeness) = (own_best, evidence.likeness);
                }
            }
            groups.score += own_best / count;
        }
        (groups, group_cosine)
    }

    /// The mean cosine of the words of two groups of members. Neither may be empty.
    pub fn cosine_between(
        &mut self,
        state: &State,
        ours: &[MemberSlot],
        theirs: &[MemberSlot],
    ) -> f32 {
        let total: f32 = state.with_profiles(ours, |ours| {
            ours.iter().for_each(|profile| self.comparer.add(&state.store, profile));
            let total = theirs.iter().map(|&it| self.comparer.dot(&state.profile(it))).sum();
            ours.iter().for_each(|profile| self.comparer.clear(profile));
            total
        });
        total / (ours.len() * theirs.len()) as f32
    }
}
