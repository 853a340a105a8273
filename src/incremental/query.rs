//! Questions that change nothing.

use serde::{Deserialize, Serialize};

use super::rank::{ALONE, Purpose};
use super::scratch::Scratch;
use super::store::{Makeup, MemberSlot, Profile, Role, TermSlot, WeightedTerm};
use super::{ClusterId, Contribution, DocumentId, Group, IncrementalClusterer};
use crate::hash::IdMap;
use crate::{Document, Timestamp};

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
    /// What each of the policy's features gives it against those members now, the largest first.
    #[serde(default)]
    pub features: Vec<Contribution>,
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

/// How many clusters a question looks at.
const ANSWERS: usize = 16;

impl IncrementalClusterer {
    /// The cluster that a live document is in.
    pub fn cluster_of(&self, document: DocumentId) -> Option<ClusterId> {
        let member = &self.state.store.members[self.member_slot(document).ok()?];
        Some(self.state.store.clusters[member.cluster].id)
    }

    /// A live cluster's documents, in the order they joined it. Any other cluster has none.
    pub fn members(&self, cluster: ClusterId) -> impl Iterator<Item = DocumentId> {
        let slots = self
            .cluster_slot(cluster)
            .map_or(&[][..], |slot| &self.state.store.clusters[slot].members);
        slots.iter().map(|&slot| self.state.store.members[slot].id)
    }

    /// The live clusters most like a document, best first, whether or not it would join them.
    /// A document that [`check`](Self::check) refuses has none.
    pub fn matches(&self, document: &Document) -> Vec<Match> {
        if self.check(document).is_err() {
            return Vec::new();
        }
        let profile = self.scratch_pool.lend(|Scratch { weigher, .. }| {
            weigher.look_up(&self.state, document, 1);
            weigher.profile_to_ask(&self.state, document)
        });
        self.rank(&profile)
    }

    /// The other live clusters most like a cluster, best first, whatever their dates.
    pub fn related(&self, cluster: ClusterId) -> Vec<Match> {
        let Ok(slot) = self.cluster_slot(cluster) else { return Vec::new() };
        let sample = self.state.wide_sample(slot);
        let mut centroid = Vec::from_iter(mean(
            sample.iter().map(|&at| &self.state.store.members[at].profile.terms),
        ));
        let id = |term| self.state.store.index.terms[term].id;
        centroid.sort_by(|a, b| b.1.total_cmp(&a.1).then(id(a.0).cmp(&id(b.0))));
        centroid.truncate(self.state.settings.max_terms);
        let length = centroid.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt();
        let held = |term| {
            sample
                .iter()
                .flat_map(|&at| &self.state.store.members[at].profile.terms)
                .find(move |it| term == { it.term })
        };
        let role = |term| held(term).map_or(Role::default(), |it| it.role.alone());
        let terms = centroid.iter().map(|&(term, weight)| WeightedTerm {
            term,
            weight: weight / length,
            role: role(term),
        });
        let terms: Box<[_]> = terms.collect();
        let profile = Profile {
            makeup: Makeup::of(terms.iter().map(|it| (it.role, it.weight))),
            length: terms.len() as u16,
            language: self.state.store.members[sample[0]].profile.language,
            terms,
            ..Profile::default()
        };
        let mut matches = self.rank(&profile);
        matches.retain(|other| other.cluster != cluster);
        matches
    }

    /// Why a live document is in its cluster.
    pub fn explain(&self, document: DocumentId) -> Option<Explanation> {
        self.explain_with_title(document, || None)
    }

    /// A term whose spelling went with a removed document is spelled from `title`, or left out.
    pub(crate) fn explain_with_title(
        &self,
        document: DocumentId,
        title: impl FnOnce() -> Option<Document>,
    ) -> Option<Explanation> {
        let title = std::cell::LazyCell::new(title);
        let slot = self.member_slot(document).ok()?;
        let member = &self.state.store.members[slot];
        let mut others = self.state.wide_sample(member.cluster);
        others.retain(|&mut other| other != slot);
        let centroid =
            self.state.with_profiles(&others, |others| mean(others.iter().map(|it| &it.terms)));
        let mut shared_terms = Vec::new();
        for entry in &self.state.profile(slot).terms {
            if let Some(theirs) = centroid.get(&{ entry.term }) {
                let term = &self.state.store.index.terms[entry.term];
                let from_title = || str::from_utf8(title.as_ref()?.spelling_of(term.id)?).ok();
                let word = Some(term.word()).filter(|word| !word.is_empty()).or_else(from_title);
                let weight = entry.weight * theirs;
                shared_terms.extend(word.map(|word| SharedTerm { word: word.to_owned(), weight }));
            }
        }
        shared_terms.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        let threshold = self.state.settings.join.threshold();
        let runner_up =
            member.decision.runner_up().map(|(cluster, score)| Match { cluster, score, threshold });
        let features =
            if others.is_empty() { Vec::new() } else { self.contributions(slot, &others) };
        Some(Explanation {
            score: member.decision.score(),
            threshold,
            runner_up,
            shared_terms,
            features,
        })
    }

    pub(crate) fn score_of(&self, document: DocumentId) -> Option<f32> {
        self.state.store.members[self.member_slot(document).ok()?].decision.score()
    }

    /// The bytes that the clusterer holds, leaving out scratch space and the allocator's overhead.
    pub fn memory_bytes(&self) -> usize {
        self.state.store.memory_bytes()
            + self.state.indexes.memory_bytes()
            + self.state.lifetimes.memory_bytes()
    }

    /// The time by which clusters freeze.
    pub(crate) fn now(&self) -> Option<Timestamp> {
        self.state.lifetimes.now()
    }

    /// What to believe of the live documents' dates.
    pub(crate) fn trust(&self) -> super::lifetime::Trust<'_> {
        self.state.lifetimes.trust()
    }

    /// What each feature gives a member against the others of its cluster.
    fn contributions(&self, member: MemberSlot, others: &[MemberSlot]) -> Vec<Contribution> {
        let (state, policy) = (&self.state, &self.state.settings.join);
        let own = &state.store.members[member];
        let Group { size, cohesion } = state.store.clusters[own.cluster].group();
        let group =
            Group { size: size.max(2) - 1, cohesion: if size > 2 { cohesion } else { 0.0 } };
        let all = self.scratch_pool.lend(|Scratch { ranker, .. }| {
            ranker.rank(state, &own.profile, Purpose::Review(member));
            ranker.evidence(state, (&[member], ALONE), (others, group)).to_vec()
        });
        let best = all.iter().max_by(|a, b| policy.score(a).total_cmp(&policy.score(b)));
        let mut parts = best.map(|evidence| policy.contributions(evidence)).unwrap_or_default();
        parts.retain(|part| part.amount != 0.0);
        parts.sort_by(|a, b| b.amount.abs().total_cmp(&a.amount.abs()));
        parts
    }

    fn rank(&self, profile: &Profile) -> Vec<Match> {
        self.scratch_pool.lend(|Scratch { ranker, .. }| {
            ranker.rank(&self.state, profile, Purpose::Answer(ANSWERS));
            ranker.matches(&self.state).collect()
        })
    }
}

/// The mean of some documents' weights.
fn mean(documents: impl ExactSizeIterator<Item: AsRef<[WeightedTerm]>>) -> IdMap<TermSlot, f32> {
    let (mut mean, count) = (IdMap::default(), documents.len() as f32);
    for entries in documents {
        for entry in entries.as_ref() {
            *mean.entry(entry.term).or_default() += entry.weight / count;
        }
    }
    mean
}
