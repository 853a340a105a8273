//! Finding live and remembered stories by their words.

use std::cmp::Reverse;

use super::Episode;
use super::read::Reader;
use crate::hash::{IdMap, short_hash};
use crate::text::{Analyzer, TextError};
use crate::tracker::ledger::Entry;
use crate::tracker::{StoryArticle, StoryId, StoryTracker, View};
use crate::{Language, TermId};

/// The words that are searched for. They give other terms in each language.
struct Query<'a> {
    words: &'a str,
    analyzer: &'a mut Analyzer,
    terms: IdMap<Language, Vec<TermId>>,
}

impl<'a> Query<'a> {
    fn new(words: &'a str, analyzer: &'a mut Analyzer) -> Result<Self, TextError> {
        analyzer.analyze(words, "", None)?;
        Ok(Self { words, analyzer, terms: IdMap::default() })
    }

    /// Whether each term is in an article's title or is one of its main terms.
    fn is_in(
        &mut self,
        article: &StoryArticle,
        gist: &[u16],
        mut is_main_term: impl FnMut(TermId) -> bool,
    ) -> bool {
        let language = article.language();
        let mut terms_of = |text| match self.analyzer.analyze(text, "", Some(language)) {
            Ok(document) => Vec::from_iter(document.terms().iter().map(|term| term.id)),
            Err(_) => Vec::new(),
        };
        let terms = self.terms.entry(language).or_insert_with(|| terms_of(self.words));
        // A gist has only short hashes, so what it finds is checked against the title itself.
        let mut title = None;
        let mut is_in_title = |term: TermId| {
            gist.contains(&short_hash(term.get()))
                && title.get_or_insert_with(|| terms_of(article.title())).contains(&term)
        };
        !terms.is_empty() && terms.iter().all(|&term| is_main_term(term) || is_in_title(term))
    }
}

impl<F: Fn(&StoryArticle) -> bool> Reader<'_, '_, F> {
    fn search(&self, words: &str, limit: usize) -> Result<Vec<Episode>, TextError> {
        self.view.tracker.with_spare_preparer(|preparer| {
            Ok(self.find(Query::new(words, &mut preparer.analyzer)?, limit))
        })
    }

    fn find(&self, mut query: Query<'_>, limit: usize) -> Vec<Episode> {
        let StoryTracker { ledger, clusterer, storylines, .. } = self.view.tracker;
        // For each story, the time of the latest article that the filter passes, once one matches.
        let (mut live, mut holders) = (IdMap::<StoryId, _>::default(), IdMap::default());
        for Entry { record, story, .. } in ledger.entries() {
            let is_main_term = |term| {
                let holders: &Vec<_> =
                    holders.entry(term).or_insert_with(|| clusterer.holders(term));
                holders.binary_search(&record.document).is_ok()
            };
            if !live.contains_key(story)
                && query.is_in(&record.article, &record.gist.terms, is_main_term)
                && (self.view.passes)(&record.article)
            {
                let members = ledger.story(*story).into_iter().flat_map(|it| ledger.members(it));
                let records = members.map(|slot| &ledger.entry(slot).record);
                let visible = records.filter(|record| (self.view.passes)(&record.article));
                live.insert(*story, visible.map(|record| record.time(self.view.trust)).max());
            }
        }
        let mut found = Vec::from_iter(live.into_iter().map(|(story, time)| (time, story)));
        for (id, kept) in storylines.remembered.iter() {
            let Some(article) = &kept.title_article else { continue };
            // A signature may have terms of articles that the filter would hide.
            let is_all_seen = self.sees_all || kept.articles == 1;
            let signature = storylines.linker.signature(id.get()).filter(|_| is_all_seen);
            let is_main_term = |term| signature.is_some_and(|it| it.contains(term));
            if query.is_in(article, &kept.gist, is_main_term) && self.sees_remembered(kept) {
                let time = if is_all_seen { kept.last_time } else { article.published() };
                found.push((time.min(kept.last_time), id));
            }
        }
        found.sort_unstable_by_key(|&found: &(_, StoryId)| Reverse(found));
        found.into_iter().filter_map(|(_, id)| self.episode(id)).take(limit).collect()
    }
}

impl<F: Fn(&StoryArticle) -> bool> View<'_, F> {
    /// As [`StoryTracker::search`], in the words of the articles that pass.
    ///
    /// # Errors
    /// If the words are longer than an article may be.
    pub fn search(&self, words: &str, limit: usize) -> Result<Vec<Episode>, TextError> {
        Reader { view: self, sees_all: false }.search(words, limit)
    }
}

impl StoryTracker {
    /// Up to `limit` live or remembered stories that have all of these words, latest first.
    ///
    /// Case, endings and stop words are ignored. Bodies are not kept, so the words must be in the
    /// title or among the main words of one article. It reads every story.
    ///
    /// # Errors
    /// If the words are longer than an article may be.
    pub fn search(&self, words: &str, limit: usize) -> Result<Vec<Episode>, TextError> {
        Reader { view: &self.view(|_| true), sees_all: true }.search(words, limit)
    }
}
