//! Makes the derived state again from the durable part, with the tracker's own analyser.
//!
//! An article is analysed as its title, with a body of its stored words. Those words keep their
//! weights and pass on their frequencies, so that articles from before and after compare well.

use std::collections::BTreeMap;

use super::{derived, durable};
use crate::hash::IdMap;
use crate::incremental::DocumentId;
use crate::incremental::embedding::Embedding;
use crate::incremental::store::{Profile, Speller};
use crate::text::Analyzer;
use crate::text::gist::Gist;
use crate::tracker::ledger::ArticleSlot;
use crate::tracker::marks::headline_key;
use crate::tracker::publisher::Publisher;
use crate::url::Url;
use crate::{Document, Language, SourceId, StoryTracker, TermId, Timestamp};

/// How many of the newest articles tell the clock where the stream is.
const RECENT_ARTICLES: usize = 16;

pub(super) struct Rebuilder<'a> {
    head: &'a durable::Head<'a>,
    /// Bare counts and TF.IDF weights cannot stand in for each other.
    keeps_weights: bool,
    /// The term that a stored word now gives in a language.
    terms: IdMap<(u32, Language), Option<TermId>>,
    recent: BTreeMap<DocumentId, (Timestamp, Option<SourceId>)>,
}

impl<'a> Rebuilder<'a> {
    pub fn new(head: &'a durable::Head<'a>, weighs_late: bool) -> Self {
        let keeps_weights = !weighs_late && !head.weighs_late;
        Self { head, keeps_weights, terms: IdMap::default(), recent: BTreeMap::new() }
    }

    /// Fills in what is derived from an article, and returns its profile.
    pub fn derive(
        &mut self,
        tracker: &mut StoryTracker,
        article: &durable::Article<'_>,
        original: Option<ArticleSlot>,
        derived: &mut derived::Article,
    ) -> Profile {
        let (mut document, weights) = self.document(tracker, article);
        document.time = article.listing.published;
        let url = article.listing.url.and_then(Url::parse);
        let publisher = article.listing.source.map(|source| Publisher::of(source, url.as_ref()));
        document.source = publisher.map(|publisher| publisher.id);
        if let Some(body) = derived.body.as_mut().filter(|body| body.sketch.is_none()) {
            body.key = headline_key(&document, article.listing.title).unwrap_or(0);
        }
        document.tags = article.listing.tags.iter().map(|&tag| tag.to_owned()).collect();
        *derived = derived::Article {
            body: derived.body.take(),
            address: url.and_then(|url| url.key()).unwrap_or(0),
            copy_keys: u8::MAX,
            gist: Gist::of(&document).into(),
            publisher: publisher.map(|it| (it.id, it.name, it.owner)),
            anchor: original
                .map_or(article.document, |it| tracker.ledger.entry(it).record.document),
            ..Default::default()
        };
        self.recent.extend(
            article.listing.published.map(|date| (article.document, (date, document.source))),
        );
        if self.recent.len() > RECENT_ARTICLES {
            self.recent.pop_first();
        }
        let embedding = article.embedding.clone().and_then(Embedding::new);
        let state = &mut tracker.clusterer.state;
        let language = Some(state.settings.weigh_at.counted_as(article.listing.language));
        embedding.iter().for_each(|embedding| state.embeddings.observe(embedding, language));
        let weight = |term| weights.get(&term).copied().filter(|_| self.keeps_weights);
        tracker.clusterer.rebuilt_profile(&document, embedding, weight)
    }

    pub fn finish(self, tracker: &mut StoryTracker) {
        let state = &mut tracker.clusterer.state;
        state.lifetimes.resume(self.head.now, self.recent.into_values());
        for member in Vec::from_iter(state.store.member_slots.sorted().map(|(_, &slot)| slot)) {
            state.store.post(member, state.settings.search.depth());
            state.pace.observe(state.store.members[member].profile.time);
        }
        let directory = &state.store.directory;
        if directory.languages.keys().any(|&language| directory.needs_sounds(language)) {
            state.catch_up_on_sounds();
        }
        let index = &mut state.store.index;
        index.slots().into_iter().for_each(|slot| index.terms[slot].speller = Speller::UNKNOWN);
    }

    /// The article's document, and the stored weight of each of its terms.
    fn document(
        &mut self,
        tracker: &mut StoryTracker,
        article: &durable::Article<'_>,
    ) -> (Document, IdMap<TermId, f32>) {
        let (language, mut words) = (article.listing.language, article.words.clone());
        words.sort_by(|a, b| b.1.total_cmp(&a.1));
        let title = analyze(&mut tracker.preparer.analyzer, article.listing.title, "", language);
        let (mut body, mut weights) = (String::new(), IdMap::<TermId, f32>::default());
        for (word, weight) in words {
            let Some(term) = self.term(tracker, word, language) else { continue };
            weights.entry(term).or_insert(weight);
            if title.terms().iter().all(|it| it.id != term) {
                body.extend([self.head.words[word as usize].1, " "]);
            }
        }
        (analyze(&mut tracker.preparer.analyzer, article.listing.title, &body, language), weights)
    }

    /// If a word's term has changed, the new term is credited with the documents of the old.
    fn term(
        &mut self,
        tracker: &mut StoryTracker,
        word: u32,
        language: Language,
    ) -> Option<TermId> {
        *self.terms.entry((word, language)).or_insert_with(|| {
            let (old, spelling) = self.head.words[word as usize];
            let new =
                analyze(&mut tracker.preparer.analyzer, spelling, "", language).terms().last()?.id;
            let state = &mut tracker.clusterer.state;
            if new != old {
                state
                    .indexes
                    .get_or_insert(state.settings.weigh_at.counted_as(language))
                    .rename(old, new);
            }
            Some(new)
        })
    }
}

/// Text past the analyser's limit, which only a corrupt snapshot has, gives no terms.
fn analyze(analyzer: &mut Analyzer, title: &str, body: &str, language: Language) -> Document {
    analyzer.analyze(title, body, Some(language)).unwrap_or_else(|_| Document::empty(0, language))
}
