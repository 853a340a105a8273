//! The way of an arriving document.

use super::builder::Settings;
use super::embedding::{Embedding, EmbeddingSpace};
use super::late::SHARED_INDEX;
use super::rank::Ranker;
use super::scene::scene;
use super::spare::SpareRankers;
use super::store::{Decision, Member, Profile, Store};
use super::weigh::Weigher;
use super::{
    DocumentId, EmbeddingError, Event, IncrementalClustererBuilder, Inserted, Lifetimes, WeighAt,
};
use crate::index::LanguageIndexes;
use crate::slab::Slot;
use crate::{Clusterer, Clustering, Document, Language, Timestamp};

/// Places each document in a cluster as it arrives. See the [module](super) for the steps.
#[derive(Clone, Debug)]
pub struct IncrementalClusterer {
    pub(super) settings: Settings,
    pub(super) store: Store,
    pub(super) indexes: LanguageIndexes,
    pub(super) lifetimes: Lifetimes,
    pub(super) next_document: u64,
    /// Documents that are counted, and wait for the warm-up to end.
    pub(super) pending: Vec<(DocumentId, Document)>,
    pub(super) embeddings: EmbeddingSpace,
    weigher: Weigher,
    pub(super) ranker: Ranker,
    pub(super) spare_rankers: SpareRankers,
    pub(super) events: Vec<Event>,
}

impl Default for IncrementalClusterer {
    fn default() -> Self {
        Self::new()
    }
}

impl IncrementalClusterer {
    /// A clusterer with the default parts, which need no tuning.
    pub fn new() -> Self {
        Self::with_settings(Self::builder().settings)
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
        Self {
            settings,
            store: Store::default(),
            indexes: LanguageIndexes::default(),
            lifetimes: Lifetimes::default(),
            next_document: 0,
            pending: Vec::new(),
            embeddings: EmbeddingSpace::default(),
            weigher: Weigher::default(),
            ranker: Ranker::default(),
            spare_rankers: SpareRankers::default(),
            events: Vec::new(),
        }
    }

    /// Whether a document would be accepted.
    ///
    /// # Errors
    /// If its embedding is not finite, or differs in length from earlier ones.
    pub fn check(&self, document: &Document) -> Result<(), EmbeddingError> {
        let embedding = document.embedding.as_deref();
        embedding.map_or(Ok(()), |values| self.embeddings.check(values))
    }

    /// Places a document, or during a warm-up holds it back.
    ///
    /// # Errors
    /// As for [`check`](Self::check). The clusterer is then unchanged.
    pub fn insert(&mut self, document: &Document) -> Result<Inserted<'_>, EmbeddingError> {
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
    ) -> Result<Inserted<'_>, EmbeddingError> {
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
        self.lifetimes.advance(now);
        self.freeze_due();
        &self.events
    }

    fn admit(
        &mut self,
        document: &Document,
        beside: Option<Slot>,
    ) -> Result<Inserted<'_>, EmbeddingError> {
        self.check(document)?;
        self.events.clear();
        let id = DocumentId(self.next_document);
        self.next_document += 1;
        let embedding =
            document.embedding.as_deref().and_then(|values| self.embeddings.observe(values));
        let language = self.counted_as(document);
        self.weigher.count(document, self.indexes.for_adding(language));

        // The warm-up is over once any cluster has been founded.
        if self.store.next_cluster > 0 || self.settings.warm_up == 0 {
            self.place(id, document, embedding, beside);
        } else {
            self.pending.push((id, document.clone()));
            if self.pending.len() >= self.settings.warm_up {
                self.place_pending();
            }
        }
        Ok(Inserted { document: id, events: &self.events })
    }

    /// The language whose index counts a document.
    pub(super) fn counted_as(&self, document: &Document) -> Language {
        match self.settings.weigh_at {
            WeighAt::Arrival => document.language,
            WeighAt::Comparison => SHARED_INDEX,
        }
    }

    fn place_pending(&mut self) {
        for (id, document) in std::mem::take(&mut self.pending) {
            self.weigher.look_up(&document, self.indexes.get(self.counted_as(&document)), 0);
            self.place(id, &document, Embedding::of(&document), None);
        }
    }

    /// Places the document that the weigher has just noted.
    fn place(
        &mut self,
        id: DocumentId,
        document: &Document,
        embedding: Option<Embedding>,
        beside: Option<Slot>,
    ) {
        self.lifetimes.observe(document.time);
        let terms = document.terms();
        let kept = self.weigher.weigh(terms, &self.settings);
        let lexicon = &mut self.store.lexicon;
        let profile = Profile::new(document, embedding, kept, &self.lifetimes, |position| {
            let term = &terms[position];
            Some(lexicon.intern(term.id, || document.spelling(term).unwrap_or_default()))
        });
        let (chosen, decision) = match beside {
            Some(_) => (None, Decision::default()),
            None => self.ranker.decide(scene!(self), &profile, terms.len()),
        };

        let beside = beside.map(|other| &self.store.members[other]);
        let leader = beside.map_or(id, |other| other.leader);
        let joined = beside.map(|other| other.cluster).or(chosen.map(|chosen| chosen.cluster));
        let cluster = joined.unwrap_or_else(|| self.store.found());
        let member = Member { id, cluster, leader, profile, decision };
        let member = self.store.add_member(member, self.settings.search.depth());
        self.join(member, cluster, chosen.map(|chosen| chosen.evidence.likeness.cosine));
        let (cluster, founded) = (self.store.clusters[cluster].id, joined.is_none());
        self.events.push(Event::Placed { document: id, cluster, founded });

        if let Some(chosen) = chosen {
            self.regroup(&chosen);
        }
        self.freeze_due();
    }

    /// Lists a member in a cluster. Its mean cosine with the others is computed if not given.
    pub(super) fn join(&mut self, member: Slot, cluster: Slot, mean_cosine: Option<f32>) {
        let mean_cosine = mean_cosine.unwrap_or_else(|| match scene!(self).sample(cluster) {
            others if others.is_empty() => 0.0,
            others => self.ranker.comparer.between(scene!(self), &[member], &others).cosine,
        });
        self.store.join(member, cluster, mean_cosine);
        self.touch(cluster, member);
    }

    /// Tells the freezing schedule that a cluster has gained this member.
    pub(super) fn touch(&mut self, cluster: Slot, member: Slot) {
        let (cluster, member) = (&self.store.clusters[cluster], &self.store.members[member]);
        self.lifetimes.touch(cluster.id, member.profile.time, cluster.members.len());
    }

    fn freeze_due(&mut self) {
        let policy = &*self.settings.freeze;
        while let Some(cluster) = self.lifetimes.next_due(policy, self.store.member_slots.len()) {
            if let Some(&slot) = self.store.cluster_slots.get(cluster) {
                let members = self.store.remove_cluster(slot).members;
                let documents = members.iter().map(|&member| self.store.remove_member(member));
                self.events.push(Event::Frozen { cluster, documents: documents.collect() });
            }
        }
    }
}

/// Streams the documents, in the order given, through an empty clusterer with the same parts.
impl Clusterer for IncrementalClusterer {
    type Input = [Document];
    type Error = EmbeddingError;

    fn cluster(&self, documents: &[Document]) -> Result<Clustering, EmbeddingError> {
        let mut stream = Self::with_settings(self.settings.clone());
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
