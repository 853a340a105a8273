//! One bounded index a language, for a stream that never ends.

use super::GlobalIndex;
use crate::Language;

/// Languages beyond this many share the last index.
const MAX_LANGUAGES: usize = 64;
/// Just under what a table of 2^19 buckets holds, so that halving takes a few milliseconds.
const MAX_TERMS: usize = 450_000;
/// Halving now and then also lets the counts follow the news.
const MAX_DOCUMENTS: u32 = 1 << 22;

/// Each language is counted apart, or a rare language's commonest words would count as rare.
#[derive(Clone, Debug, Default)]
pub(crate) struct LanguageIndexes(Vec<(Language, GlobalIndex)>);

impl LanguageIndexes {
    pub(crate) fn get(&self, language: Language) -> Option<&GlobalIndex> {
        self.position(language).map(|position| &self.0[position].1)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Language, &GlobalIndex)> {
        self.0.iter().map(|(language, index)| (*language, index))
    }

    pub(crate) fn get_or_insert(&mut self, language: Language) -> &mut GlobalIndex {
        let position = self.position(language).unwrap_or_else(|| {
            self.0.push((language, GlobalIndex::new()));
            self.0.len() - 1
        });
        &mut self.0[position].1
    }

    /// A language's index, with room for another document.
    pub(crate) fn for_adding(&mut self, language: Language) -> &mut GlobalIndex {
        let index = self.get_or_insert(language);
        if index.term_count() > MAX_TERMS || index.document_count() > MAX_DOCUMENTS {
            index.halve();
        }
        index
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        self.0.iter().map(|(_, index)| index.memory_bytes()).sum()
    }

    fn position(&self, language: Language) -> Option<usize> {
        let own = self.0.iter().position(|&(known, _)| known == language);
        own.or((self.0.len() >= MAX_LANGUAGES).then_some(MAX_LANGUAGES - 1))
    }
}
