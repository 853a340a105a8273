//! Questions that change nothing.

use serde::{Deserialize, Serialize};

use super::compare::{Comparer, Scene};
use super::search::Searcher;
use super::store::{Decision, Entry, Profile, Slot};
use super::weigh::Weigher;
use super::{ClusterId, DocumentId, Evidence, IncrementalClusterer, JoinPolicy};
use crate::Document;
use crate::ids::IdMap;

/// A cluster, and how well something fits it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Match {
    /// The cluster.
    pub cluster: ClusterId,
    /// The join policy's score.
    pub score: f32,
    /// The score above which a document would join.
    pub threshold: f32,
}

/// Why a document is in its cluster.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Explanation {
    /// Its score when it joined. `None` if it founded a cluster, or was placed by the caller.
    pub score: Option<f32>,
    /// The score that it had to exceed.
    pub threshold: f32,
    /// The best cluster that it did not join, as of its arrival.
    pub runner_up: Option<Match>,
    /// What it shares with the cluster's other members now, heaviest first.
    pub shared_terms: Vec<SharedTerm>,
}

/// A term that a document shares with its cluster.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SharedTerm {
    /// One spelling of the term.
    pub word: String,
    /// Its part of the document's mean cosine with the other members.
    pub weight: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub cluster: Slot,
    pub evidence: Evidence,
    pub score: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Ranker {
    searcher: Searcher,
    pub comparer: Comparer,
    pub candidates: Vec<Candidate>,
    passed: Vec<Match>,
}

impl Ranker {
    fn rank(&mut self, scene: Scene<'_>, policy: &dyn JoinPolicy, profile: &Profile, count: usize) {
        self.searcher.search(scene.store, &profile.entries, scene.search, count.max(10));
        let leads = &self.searcher.leads;
        let background = leads.iter().take(10).skip(2).map(|lead| lead.overlap).sum::<f32>() / 8.0;
        self.candidates.clear();
        self.comparer.load(scene, profile);
        for &lead in leads.iter().take(count) {
            let evidence = self.comparer.evidence(scene, profile, lead, background);
            let score = policy.score(&evidence).max(f32::MIN);
            self.candidates.push(Candidate { cluster: lead.cluster, evidence, score });
        }
        self.comparer.unload(profile);
        self.candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
    }

    fn matches(&self, scene: Scene<'_>, threshold: f32) -> impl Iterator<Item = Match> {
        self.candidates.iter().map(move |&Candidate { cluster, score, .. }| Match {
            cluster: scene.store.clusters[cluster].id,
            score,
            threshold,
        })
    }

    pub fn decide(
        &mut self,
        scene: Scene<'_>,
        policy: &dyn JoinPolicy,
        profile: &Profile,
    ) -> (Option<usize>, Decision) {
        self.rank(scene, policy, profile, scene.search.candidates);
        let mut passed = std::mem::take(&mut self.passed);
        passed.clear();
        passed
            .extend(self.matches(scene, policy.threshold()).take_while(|m| m.score > m.threshold));
        let chosen = (!passed.is_empty()).then(|| policy.choose(&passed).min(passed.len() - 1));
        self.passed = passed;
        let runner_up = self.candidates.get(usize::from(chosen == Some(0)));
        let decision = Decision {
            score: chosen.map(|position| self.candidates[position].score),
            runner_up: runner_up.map(|other| (scene.store.clusters[other.cluster].id, other.score)),
        };
        (chosen, decision)
    }
}

/// How many clusters a question looks at.
const ANSWERS: usize = 16;

impl IncrementalClusterer {
    /// The cluster that a live document is in.
    pub fn cluster_of(&self, document: DocumentId) -> Option<ClusterId> {
        let member = &self.store.members[self.member_slot(document).ok()?];
        Some(self.store.clusters[member.cluster].id)
    }

    /// A live cluster's documents, in the order they joined it. Any other cluster has none.
    pub fn members(&self, cluster: ClusterId) -> impl Iterator<Item = DocumentId> {
        let slots =
            self.cluster_slot(cluster).map_or(&[][..], |slot| &self.store.clusters[slot].members);
        slots.iter().map(|&slot| self.store.members[slot].id)
    }

    /// The live clusters most like a document, best first, whether or not it would join them.
    pub fn matches(&self, document: &Document) -> Vec<Match> {
        let mut weigher = Weigher::default();
        weigher.look_up(document, self.indexes.get(self.counted_as(document)), 1);
        let settings = &self.settings;
        let kept = weigher.weigh(
            document.terms(),
            &*settings.weighting,
            settings.max_terms,
            settings.weigh_at,
        );
        let entries = kept.iter().filter_map(|&(position, weight)| {
            let term = self.store.lexicon.find(document.terms()[position as usize].id)?;
            Some(Entry { term, weight })
        });
        self.rank(&self.profile_of(document, entries.collect()))
    }

    /// The other live clusters most like a cluster, best first, whatever their dates.
    pub fn related(&self, cluster: ClusterId) -> Vec<Match> {
        let Ok(slot) = self.cluster_slot(cluster) else { return Vec::new() };
        let scene = self.scene();
        let mut centroid: Vec<_> = self.centroid(scene.sample(slot)).into_iter().collect();
        let id = |term| self.store.lexicon.terms[term].id;
        centroid.sort_by(|a, b| b.1.total_cmp(&a.1).then(id(a.0).cmp(&id(b.0))));
        centroid.truncate(self.settings.max_terms);
        let length = centroid.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt();
        let entries =
            centroid.iter().map(|&(term, weight)| Entry { term, weight: weight / length });
        let mut matches = self.rank(&Profile { entries: entries.collect(), ..Profile::default() });
        matches.retain(|other| other.cluster != cluster);
        matches
    }

    /// Why a live document is in its cluster.
    pub fn explain(&self, document: DocumentId) -> Option<Explanation> {
        let slot = self.member_slot(document).ok()?;
        let (member, scene) = (&self.store.members[slot], self.scene());
        let mut others = scene.sample(member.cluster).to_vec();
        others.retain(|&other| other != slot);
        let centroid = self.centroid(&others);
        let mut shared_terms = Vec::new();
        for entry in &member.profile.entries {
            if let Some(theirs) = centroid.get(&entry.term) {
                let word = self.store.lexicon.terms[entry.term].word().to_owned();
                shared_terms.push(SharedTerm { word, weight: entry.weight * theirs });
            }
        }
        shared_terms.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        let threshold = self.settings.join.threshold();
        let runner_up =
            member.decision.runner_up.map(|(cluster, score)| Match { cluster, score, threshold });
        Some(Explanation { score: member.decision.score, threshold, runner_up, shared_terms })
    }

    /// The cosine between two live documents.
    pub fn similarity(&self, a: DocumentId, b: DocumentId) -> Option<f32> {
        let entries = |id| Some(&self.store.members[self.member_slot(id).ok()?].profile.entries);
        let (a, b) = (entries(a)?, entries(b)?);
        let weight =
            |term| b.iter().find(|entry| entry.term == term).map_or(0.0, |entry| entry.weight);
        Some(a.iter().map(|entry| entry.weight * weight(entry.term)).sum())
    }

    /// The bytes that the clusterer holds, leaving out the allocator's own overhead.
    pub fn memory_bytes(&self) -> usize {
        self.store.memory_bytes() + self.indexes.memory_bytes() + self.lifetimes.memory_bytes()
    }

    pub(crate) fn lifetimes(&self) -> &super::Lifetimes {
        &self.lifetimes
    }

    fn scene(&self) -> Scene<'_> {
        Scene::new(&self.settings, &self.store, &self.indexes)
    }

    fn rank(&self, profile: &Profile) -> Vec<Match> {
        let (mut ranker, policy) = (Ranker::default(), &*self.settings.join);
        ranker.rank(self.scene(), policy, profile, self.settings.search.candidates.max(ANSWERS));
        ranker.matches(self.scene(), policy.threshold()).collect()
    }

    /// The mean of some members' stored weights.
    fn centroid(&self, members: &[Slot]) -> IdMap<Slot, f32> {
        let mut centroid = IdMap::default();
        for entry in members.iter().flat_map(|&member| &self.store.members[member].profile.entries)
        {
            *centroid.entry(entry.term).or_default() += entry.weight / members.len() as f32;
        }
        centroid
    }
}
