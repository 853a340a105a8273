//! From a document to its candidates, each with its evidence and its score.

use smallvec::SmallVec;

use super::candidates::{Fields, Finder};
use super::evidence::{Comparer, gather};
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
    /// The same, as a policy and a caller see them.
    pub matches: Vec<Match>,
    fields: Fields,
}

/// Members that stand for a group.
pub(super) type Sampled<'a> = (&'a [MemberSlot], Group);

pub(super) const ALONE: Group = Group { size: 1, cohesion: 0.0 };

impl Ranker {
    /// The cluster that an arriving document should join, if any, and the record of why.
    pub fn decide(&mut self, state: &State, profile: &Profile) -> (Option<Scored>, Decision) {
        self.rank(state, profile, Purpose::Place);
        let passed = self.matches.iter().take_while(|found| found.score > found.threshold).count();
        let choose = || state.settings.join.choose(&self.matches[..passed]).min(passed - 1);
        let chosen = (passed > 0).then(choose);
        let runner_up = self.matches.get(usize::from(chosen == Some(0)));
        let chosen = chosen.map(|position| self.scored[position]);
        let decision = Decision::new(
            chosen.map(|chosen| chosen.score),
            runner_up.map(|other| (other.cluster, other.score)),
        );
        (chosen, decision)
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
        let exact_dot = |member| comparer.dot(&state.profile(member));
        let mut centroids = self.centroids.for_document(state);
        let bounded = centroids.as_mut().filter(|_| answers.is_none());
        let bounded = bounded.and_then(|it| it.candidates(state, profile, is_allowed));
        let (candidates, fields) = match &bounded {
            Some(candidates) => (&**candidates, Fields::default()),
            None => self.finder.find(state, stored, answers, is_allowed, exact_dot),
        };
        self.fields = fields;

        self.scored.clear();
        // An arriving document has the last id that was given out, and a question would get the next.
        let new_id = DocumentId(state.next_document - u64::from(matches!(purpose, Purpose::Place)));
        let id = own.map_or(new_id, |own| own.id);
        for candidate in candidates {
            prefetch(&store.clusters[candidate.cluster]);
            // Seven terms fill a cache line.
            store.members[candidate.nearest].profile.terms.iter().step_by(7).for_each(prefetch);
        }
        for candidate in candidates {
            let cluster = candidate.cluster;
            let exact = centroids.as_mut().map(|it| it.cosine(state, profile, cluster));
            if answers.is_none() && exact.is_some_and(|cosine| !settings.join.could_join(cosine)) {
                continue;
            }
            let theirs = (&*state.sample(cluster), store.clusters[cluster].group());
            let mut best = Scored { cluster, score: f32::MIN, cosine: 0.0, best_cosine: 0.0 };
            let pair = Pair { state, comparer, fields, ours: (id, profile, ALONE), theirs };
            pair.each_evidence(Some(candidate.nearest), |evidence| {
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

        let threshold = settings.join.threshold();
        self.matches.clear();
        self.matches.extend(self.scored.iter().map(|&Scored { cluster, score, .. }| Match {
            cluster: store.clusters[cluster].id,
            score,
            threshold,
        }));
    }

    /// All the evidence on a member against a group, with the fields of the last ranking.
    pub fn evidence(
        &mut self,
        state: &State,
        (member, own_group): (MemberSlot, Group),
        theirs: Sampled<'_>,
    ) -> SmallVec<[Evidence; 1]> {
        let (profile, mut all) = (state.profile(member), SmallVec::new());
        self.comparer.add(&state.store, &profile);
        let ours = (state.store.members[member].id, &*profile, own_group);
        let pair = Pair { state, comparer: &self.comparer, fields: self.fields, ours, theirs };
        pair.each_evidence(None, |evidence| all.push(*evidence));
        self.comparer.clear(&profile);
        all
    }

    /// Scores members of a smaller group against a larger one. Also gives their mean cosine.
    pub fn compare_groups(
        &mut self,
        state: &State,
        question: Question,
        (ours, smaller): Sampled<'_>,
        theirs: Sampled<'_>,
    ) -> (GroupEvidence, f32) {
        let each = Vec::from_iter(
            ours.iter().map(|&member| self.evidence(state, (member, smaller), theirs)),
        );
        let count = ours.len() as f32;
        let group_cosine = each.iter().map(|all| all[0].likeness.cosine).sum::<f32>() / count;
        let profiles = ours.iter().map(|&member| &state.store.members[member].profile);
        let own_embedding_cohesion = state.embeddings.cohesion(profiles);
        let (mut groups, mut best) =
            (GroupEvidence { smaller, larger: theirs.1, ..Default::default() }, f32::MIN);
        for all in each {
            let mut own_best = f32::MIN;
            for mut evidence in all {
                (evidence.question, evidence.group_cosine) = (question, group_cosine);
                evidence.own_embedding_cohesion = own_embedding_cohesion;
                own_best = own_best.max(state.settings.join.score(&evidence));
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
        let (ours, theirs) = (state.profiles(ours), state.profiles(theirs));
        ours.iter().for_each(|profile| self.comparer.add(&state.store, profile));
        let total: f32 = theirs.iter().map(|profile| self.comparer.dot(profile)).sum();
        ours.iter().for_each(|profile| self.comparer.clear(profile));
        total / (ours.len() * theirs.len()) as f32
    }
}

/// A document, which is in the comparer, and a group to compare it with.
struct Pair<'a> {
    state: &'a State,
    comparer: &'a Comparer,
    fields: Fields,
    ours: (DocumentId, &'a Profile, Group),
    theirs: Sampled<'a>,
}

impl Pair<'_> {
    /// Visits the evidence from the members in the document's language, and then from the others.
    #[inline]
    fn each_evidence(&self, nearest: Option<MemberSlot>, mut visit: impl FnMut(&mut Evidence)) {
        let Self {
            state,
            comparer,
            fields,
            ours: (id, ours, own_group),
            theirs: (sample, cluster),
        } = *self;
        let store = &state.store;
        let profiles = state.profiles(sample);
        let nearest = nearest.filter(|it| !sample.contains(it)).map(|it| state.profile(it));
        let picked = store.members[sample[(state.next_document % sample.len() as u64) as usize]].id;
        let slot = store.members[sample[0]].cluster;
        let is_mixed = store.directory.has_other_than(ours.language);
        for across in [false, true].into_iter().take(1 + usize::from(is_mixed)) {
            let belongs = |theirs: &&Profile| (theirs.language != ours.language) == across;
            let members: SmallVec<[&Profile; 17]> =
                profiles.iter().map(|it| &**it).filter(belongs).collect();
            let nearest = nearest.as_deref().filter(belongs);
            // A few members must not speak for a cluster when there is good evidence on the rest.
            // Words and embeddings are good evidence, but sounds often match by chance, or fail to.
            let least_share = if across && ours.embedding().is_none() { 2 } else { 4 };
            if least_share * members.len() < profiles.len() {
                continue;
            }
            let field = if across { fields.sounds } else { fields.words };
            let mut evidence = Evidence {
                documents: [id, picked],
                cluster,
                copies: store.clusters[slot].copies as usize,
                own_group,
                pace_days: state.pace.mean_gap_days(),
                background: field.background,
                rival: field.rival_of(slot),
                embedding_rival: fields.embeddings.rival_of(slot),
                embedding_background: fields.embeddings.background,
                live_documents: store.member_slots.len(),
                live_in_language: store
                    .directory
                    .languages
                    .get(&ours.language)
                    .copied()
                    .unwrap_or(0),
                live_clusters: store.cluster_slots.len(),
                ..Evidence::default()
            };
            gather(&mut evidence, (comparer, state), ours, (&members, nearest));
            evidence.group_cosine = evidence.likeness.cosine;
            visit(&mut evidence);
        }
    }
}
