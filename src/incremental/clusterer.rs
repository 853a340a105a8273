//! The way of an arriving document.

use thiserror::Error;

use super::builder::Settings;
use super::embedding::Embedding;
use super::scratch::{Scratch, ScratchPool};
use super::state::State;
use super::store::{ClusterSlot, Decision, Member, MemberSlot, Profile};
use super::{DocumentId, EmbeddingError, Event, IncrementalClustererBuilder, Inserted, Tags};
use crate::{Clusterer, Clustering, Document, TermId, Timestamp};

/// Places each document in a cluster as it arrives. See the [module](super) for the steps.
#[derive(Clone, Debug, Default)]
pub struct IncrementalClusterer {
    pub(crate) state: State,
    pub(super) events: Vec<Event>,
    pub(super) scratch: Scratch,
    pub(super) scratch_pool: ScratchPool,
}

/// A document was refused, and nothing was changed.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum InsertError {
    /// Its embedding is wrong.
    #[error(transparent)]
    Embedding(#[from] EmbeddingError),
    /// It was analysed with other settings than the first document, so their terms would not match.
    #[error("the document is from analyser {found:016x}, but the first was from {expected:016x}")]
    OtherAnalyzer {
        /// The [fingerprint](Document::fingerprint) of the first document.
        expected: u64,
        /// The fingerprint of this one.
        found: u64,
    },
}

impl IncrementalClusterer {
    /// A clusterer with the default parts, which need no tuning.
    pub fn new() -> Self {
        Self::default()
    }

    /// A clusterer with the parts of Azzopardi's method. Its junk filter, which needs the whole
    /// corpus, is [`MeanIdfFilter`](super::MeanIdfFilter).
    pub fn paper() -> Self {
        Self::with_settings(IncrementalClustererBuilder::paper().settings)
    }

    /// Starts from the default parts, to change some.
    pub fn builder() -> IncrementalClustererBuilder {
        IncrementalClustererBuilder::default()
    }

    pub(super) fn with_settings(settings: Settings) -> Self {
        Self { state: State { settings, ..State::default() }, ..Self::default() }
    }

    /// Whether a document would be accepted.
    ///
    /// # Errors
    /// If its analyser, or the length of its embedding, differs from that of earlier documents, or
    /// its embedding is not finite.
    pub fn check(&self, document: &Document) -> Result<(), InsertError> {
        let found = document.fingerprint;
        if let Some(expected) = self.state.analyzer.filter(|&expected| expected != found) {
            return Err(InsertError::OtherAnalyzer { expected, found });
        }
        let embedding = document.embedding.as_deref();
        Ok(embedding.map_or(Ok(()), |values| self.state.embeddings.check(values))?)
    }

    /// Places a document, or during a warm-up holds it back.
    ///
    /// # Errors
    /// As for [`check`](Self::check). The clusterer is then unchanged.
    pub fn insert(&mut self, document: &Document) -> Result<Inserted<'_>, InsertError> {
        self.admit(document, None)
    }

    /// Puts a document, such as a copy, in the cluster of another, and never splits the two up.
    /// If the other is not live, this is [`insert`](Self::insert).
    ///
    /// # Errors
    /// As for [`check`](Self::check). The clusterer is then unchanged.
    pub fn insert_beside(
        &mut self,
        document: &Document,
        other: DocumentId,
    ) -> Result<Inserted<'_>, InsertError> {
        self.admit(document, self.member_slot(other).ok())
    }

    /// Ends a warm-up early, and places the documents that were waiting.
    pub fn flush(&mut self) -> &[Event] {
        self.events.clear();
        self.place_pending();
        &self.events
    }

    /// Says what time it is, and freezes the clusters that are over by then.
    pub fn advance(&mut self, now: Timestamp) -> &[Event] {
        self.events.clear();
        self.state.lifetimes.advance(now);
        self.freeze_due();
        &self.events
    }

    /// What the last successful call that takes `&mut self` did, be it an insertion or an edit.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    fn admit(
        &mut self,
        document: &Document,
        beside: Option<MemberSlot>,
    ) -> Result<Inserted<'_>, InsertError> {
        self.check(document)?;
        self.events.clear();
        let state = &mut self.state;
        let id = DocumentId(state.next_document);
        state.next_document += 1;
        state.analyzer = Some(document.fingerprint);
        let embedding = Embedding::of(document);
        document.embedding.iter().for_each(|values| state.embeddings.fix_dimensions(values.len()));
        let language = Some(state.settings.weigh_at.counted_as(document.language));
        embedding.iter().for_each(|embedding| state.embeddings.observe(embedding, language));
        self.scratch.weigher.count(state, document);
        self.scratch.ranker.centroids.note_counted(state, document);

        // The warm-up is over once any cluster has been founded.
        if state.store.next_cluster > 0 || state.settings.warm_up == 0 {
            self.place(id, document, embedding, beside);
        } else {
            state.pending.push((id, document.clone()));
            if state.pending.len() >= state.settings.warm_up {
                self.place_pending();
            }
        }
        Ok(Inserted { document: id, events: &self.events })
    }

    fn place_pending(&mut self) {
        for (id, document) in std::mem::take(&mut self.state.pending) {
            self.scratch.weigher.look_up(&self.state, &document, 0);
            self.place(id, &document, Embedding::of(&document), None);
        }
    }

    /// Places the document that the weigher has just weighed.
    fn place(
        &mut self,
        id: DocumentId,
        document: &Document,
        embedding: Option<Embedding>,
        beside: Option<MemberSlot>,
    ) {
        let (state, Scratch { weigher, ranker }) = (&mut self.state, &mut self.scratch);
        state.lifetimes.observe(document.time, document.source);
        let profile = weigher.profile_to_keep(state, document, embedding);
        state.pace.observe(profile.time);
        if profile.has_sounds() {
            state.catch_up_on_sounds();
        }
        let (chosen, decision) = match beside {
            Some(_) => (None, Decision::default()),
            None => ranker.decide(state, &profile),
        };

        let store = &mut state.store;
        let beside = beside.map(|other| &store.members[other]);
        let anchor = beside.map_or(id, |other| other.anchor);
        let joined = beside.map(|other| other.cluster).or(chosen.map(|chosen| chosen.cluster));
        let cluster = joined.unwrap_or_else(|| store.found());
        let member = store.add_member(Member { id, cluster, anchor, profile, decision });
        store.post(member, state.settings.search.depth());
        let founded = joined.is_none();
        self.events.push(Event::Placed {
            document: id,
            cluster: store.clusters[cluster].id,
            founded,
        });
        self.join(member, cluster, chosen.map(|chosen| chosen.cosine));
        self.touch(cluster, member);

        if let Some(chosen) = chosen {
            self.regroup(&chosen, member);
        }
        self.review_in_turn();
        self.freeze_due();
    }

    /// The profile of a document that is made again from stored words. Those of its terms that
    /// have a stored weight keep it.
    pub(crate) fn rebuilt_profile(
        &mut self,
        document: &Document,
        embedding: Option<Embedding>,
        stored_weight: impl Fn(TermId) -> Option<f32>,
    ) -> Profile {
        let weigher = &mut self.scratch.weigher;
        weigher.look_up(&self.state, document, 0);
        weigher.prefer(document, stored_weight);
        weigher.profile_to_keep(&mut self.state, document, embedding)
    }

    /// Whether the policy forbids a document to be in the cluster of another.
    pub(crate) fn keeps_apart(&self, document: &Document, other: DocumentId) -> bool {
        let State { store, settings, .. } = &self.state;
        self.member_slot(other).is_ok_and(|other| {
            let cluster = &store.clusters[store.members[other].cluster];
            settings.join.keeps_apart(&Tags::of(&document.tags), &cluster.tags)
        })
    }

    /// Lists a member in a cluster. Its mean cosine with the others is computed if not given.
    pub(crate) fn join(&mut self, member: MemberSlot, cluster: ClusterSlot, cosine: Option<f32>) {
        let cosine = cosine.unwrap_or_else(|| match self.state.sample(cluster) {
            others if others.is_empty() => 0.0,
            others => self.scratch.ranker.cosine_between(&self.state, &[member], &others),
        });
        self.state.store.join(member, cluster, cosine);
    }

    /// Tells the freezing schedule that a cluster has gained this member.
    pub(super) fn touch(&mut self, cluster: ClusterSlot, member: MemberSlot) {
        let State { store, lifetimes, .. } = &mut self.state;
        let (cluster, member) = (&store.clusters[cluster], &store.members[member]);
        lifetimes.touch(cluster.id, member.profile.time, cluster.members.len());
    }

    fn freeze_due(&mut self) {
        let State { store, lifetimes, settings, .. } = &mut self.state;
        while let Some(cluster) = lifetimes.next_due(&*settings.freeze, store.member_slots.len()) {
            if let Some(&slot) = store.cluster_slots.get(cluster) {
                let members = store.remove_cluster(slot).members;
                let documents = members.iter().map(|&member| store.remove_member(member));
                self.events.push(Event::Frozen { cluster, documents: documents.collect() });
            }
        }
    }
}

/// Streams the documents, in the order given, through an empty clusterer with the same parts.
impl Clusterer for IncrementalClusterer {
    type Input = [Document];
    type Error = InsertError;

    fn cluster(&self, documents: &[Document]) -> Result<Clustering, InsertError> {
        let mut stream = Self::with_settings(self.state.settings.clone());
        let mut labels = vec![None; documents.len()];
        let mut note_frozen = |events: &[Event]| {
            for event in events {
                if let Event::Frozen { cluster, documents } = event {
                    documents.iter().for_each(|id| labels[id.0 as usize] = Some(*cluster));
                }
            }
        };
        for document in documents {
            note_frozen(stream.insert(document)?.events);
        }
        note_frozen(stream.flush());
        let labels =
            (0..).zip(labels).map(|(id, frozen)| frozen.or(stream.cluster_of(DocumentId(id))));
        Ok(Clustering::from_labels(labels))
    }
}
