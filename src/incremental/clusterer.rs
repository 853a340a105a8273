//! The way of an arriving document.

use super::builder::Settings;
use super::compare::Scene;
use super::embedding::Embedding;
use super::query::Ranker;
use super::store::{Decision, Entry, Member, Profile, Slot, Store};
use super::weigh::Weigher;
use super::{
    ClusterId, DocumentId, EmbeddingError, Event, IncrementalBuilder, Inserted, Lifetimes,
    MergeEvidence, WeighAt,
};
use crate::index::LanguageIndexes;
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
    /// The length of the stream's first embedding.
    pub(super) dimensions: Option<usize>,
    weigher: Weigher,
    pub(super) ranker: Ranker,
    events: Vec<Event>,
}

impl Default for IncrementalClusterer {
    fn default() -> Self {
        Self::new()
    }
}

impl IncrementalClusterer {
    /// A clusterer with the default parts, which need no tuning.
    pub fn new() -> Self {
        Self::with(Self::builder().settings)
    }

    /// A clusterer with the parts of Azzopardi's method. Its junk filter, which needs the whole
    /// corpus, is [`MeanIdfFilter`](super::MeanIdfFilter).
    pub fn paper() -> Self {
        Self::with(IncrementalBuilder::paper().settings)
    }

    /// Starts from the default parts, to change some.
    pub fn builder() -> IncrementalBuilder {
        IncrementalBuilder::default()
    }

    pub(super) fn with(settings: Settings) -> Self {
        Self {
            settings,
            store: Store::default(),
            indexes: LanguageIndexes::default(),
            lifetimes: Lifetimes::default(),
            next_document: 0,
            pending: Vec::new(),
            dimensions: None,
            weigher: Weigher::default(),
            ranker: Ranker::default(),
            events: Vec::new(),
        }
    }

    /// Whether a document would be accepted.
    ///
    /// # Errors
    /// If its embedding is not finite, or differs in length from earlier ones.
    pub fn check(&self, document: &Document) -> Result<(), EmbeddingError> {
        let embedding = document.embedding.as_deref();
        embedding.map_or(Ok(()), |values| Embedding::check(values, self.dimensions))
    }

    /// Places a document, or during a warm-up holds it back.
    ///
    /// # Errors
    /// As for [`check`](Self::check). The clusterer is then unchanged.
    pub fn insert(&mut self, document: &Document) -> Result<Inserted<'_>, EmbeddingError> {
        self.admit(document, None)
    }

    /// Puts a document in a given cluster. If that is not live, this is [`insert`](Self::insert).
    ///
    /// # Errors
    /// As for [`check`](Self::check). The clusterer is then unchanged.
    pub fn insert_into(
        &mut self,
        document: &Document,
        cluster: ClusterId,
    ) -> Result<Inserted<'_>, EmbeddingError> {
        self.admit(document, self.store.cluster_slots.get(&cluster).copied())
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
        cluster: Option<Slot>,
    ) -> Result<Inserted<'_>, EmbeddingError> {
        self.check(document)?;
        self.dimensions = self.dimensions.or(document.embedding.as_ref().map(Vec::len));
        self.events.clear();
        let id = DocumentId(self.next_document);
        self.next_document += 1;
        let language = self.counted_as(document);
        self.weigher.count(document, self.indexes.for_adding(language));

        // The warm-up is over once any cluster has been founded.
        if self.store.next_cluster > 0 || self.settings.warm_up == 0 {
            self.place(id, document, cluster);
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
            WeighAt::Comparison => Language::ENGLISH,
        }
    }

    fn place_pending(&mut self) {
        for (id, document) in std::mem::take(&mut self.pending) {
            self.weigher.look_up(&document, self.indexes.get(self.counted_as(&document)), 0);
            self.place(id, &document, None);
        }
    }

    /// Places the document that the weigher has just noted.
    fn place(&mut self, id: DocumentId, document: &Document, given: Option<Slot>) {
        self.lifetimes.observe(document.time);
        let profile = self.profile(document);
        let scene = Scene::new(&self.settings, &self.store, &self.indexes);
        let (chosen, decision) = match given {
            Some(_) => (None, Decision::default()),
            None => self.ranker.decide(scene, &*self.settings.join, &profile),
        };
        let member = Member { id, cluster: 0, profile, decision };
        let member = self.store.add_member(member, self.settings.search.depth());

        let joined = given.or(chosen.map(|position| self.ranker.candidates[position].cluster));
        let cluster = joined.unwrap_or_else(|| self.store.found());
        let mean_cosine =
            chosen.map(|position| self.ranker.candidates[position].evidence.mean_cosine);
        self.join(member, cluster, mean_cosine);
        let (cluster, founded) = (self.store.clusters[cluster].id, joined.is_none());
        self.events.push(Event::Placed { document: id, cluster, founded });

        if let Some(chosen) = chosen {
            self.merge_runner_up(chosen);
        }
        self.freeze_due();
    }

    fn profile(&mut self, document: &Document) -> Profile {
        let Settings { weighting, max_terms, weigh_at, .. } = &self.settings;
        let terms = document.terms();
        let entry = |&(position, weight): &(u32, f32)| {
            let word = || document.word(position as usize).unwrap_or_default();
            Entry { term: self.store.lexicon.intern(terms[position as usize].id, word), weight }
        };
        let kept = self.weigher.weigh(terms, &**weighting, *max_terms, *weigh_at);
        let entries = kept.iter().map(entry).collect();
        self.profile_of(document, entries)
    }

    pub(super) fn profile_of(&self, document: &Document, entries: Box<[Entry]>) -> Profile {
        Profile {
            entries,
            time: self.lifetimes.trusted(document.time),
            source: document.source,
            embedding: document.embedding.as_deref().and_then(Embedding::new).map(Box::new),
        }
    }

    /// Lists a member in a cluster. Its mean cosine with the others is computed if not given.
    pub(super) fn join(&mut self, member: Slot, cluster: Slot, mean_cosine: Option<f32>) {
        let mean_cosine = mean_cosine.unwrap_or_else(|| {
            let scene = Scene::new(&self.settings, &self.store, &self.indexes);
            match scene.sample(cluster) {
                [] => 0.0,
                others => self.ranker.comparer.cross_cosine(scene, &[member], others),
            }
        });
        self.store.join(member, cluster, mean_cosine);
        let (cluster, time) =
            (&self.store.clusters[cluster], self.store.members[member].profile.time);
        self.lifetimes.touch(cluster.id, time, cluster.members.len());
    }

    /// A document that fits two clusters may show that they are one.
    fn merge_runner_up(&mut self, chosen: usize) {
        let policy = &*self.settings.join;
        let joined = self.ranker.candidates[chosen];
        let Some(&other) = self.ranker.candidates.get(usize::from(chosen == 0)) else { return };
        let (ours, theirs) =
            (&self.store.clusters[joined.cluster], &self.store.clusters[other.cluster]);
        if other.score <= policy.threshold() || self.store.are_apart(ours.id, theirs.id) {
            return;
        }
        let scene = Scene::new(&self.settings, &self.store, &self.indexes);
        let samples = (scene.sample(joined.cluster), scene.sample(other.cluster));
        let cross_cosine = self.ranker.comparer.cross_cosine(scene, samples.0, samples.1);
        let evidence =
            MergeEvidence { joined: joined.evidence, runner_up: other.evidence, cross_cosine };
        if policy.merges(&evidence) {
            // The larger keeps its id, or else the older, so that the fewest ids change.
            let ours_survives = (ours.members.len(), theirs.id) > (theirs.members.len(), ours.id);
            let (from, into) = if ours_survives { (other, joined) } else { (joined, other) };
            let event = self.merge_slots(from.cluster, into.cluster, cross_cosine);
            self.events.push(event);
        }
    }

    pub(super) fn merge_slots(&mut self, from: Slot, into: Slot, cross_cosine: f32) -> Event {
        let ids = (self.store.clusters[from].id, self.store.clusters[into].id);
        self.store.merge(from, into, cross_cosine);
        self.lifetimes.merge(ids.0, ids.1, self.store.clusters[into].members.len());
        Event::Merged { from: ids.0, into: ids.1 }
    }

    fn freeze_due(&mut self) {
        let policy = &*self.settings.freeze;
        while let Some(cluster) = self.lifetimes.next_due(policy, self.store.member_slots.len()) {
            if let Some(&slot) = self.store.cluster_slots.get(&cluster) {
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
        let mut stream = Self::with(self.settings.clone());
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
