//! Keywords: several names for one set of texts.

use super::builder::Settings;
use super::corpus::{Corpus, Role};
use super::naming::{Name, Names};
use super::phrases::Phrases;

/// More texts than this hardly change the commonest phrases.
pub(super) const MAX_TEXTS: usize = 200;

/// Among this many texts, a phrase that only one has is not what they are about.
const ENOUGH_TO_AGREE: usize = 4;

pub(super) fn choose(mut corpus: Corpus, settings: &Settings, count: usize) -> Vec<String> {
    corpus.texts.iter_mut().for_each(|text| text.copies.truncate(1));
    let texts = corpus.all();
    let min_frequency = if texts.len() < ENOUGH_TO_AGREE { 1 } else { 2 };
    let phrases = Phrases::new(&corpus, &*settings.extractor, min_frequency, false);
    let names =
        Names::new(&phrases, &texts, &phrases.tally(&texts), min_frequency, &*settings.scorer);

    // Words that stand together once may do so by chance, unless they are written as a name.
    let holds_together = |name: &Name<'_>| {
        let is_name = name.tokens.iter().all(|token| token.is_name || token.role == Role::Function);
        is_name || name.tokens.len() == 1 || name.frequency > 1
    };
    let mut chosen: Vec<Name<'_>> = Vec::new();
    for name in names.iter().filter(holds_together) {
        if chosen.len() == count {
            break;
        }
        if !chosen.iter().any(|other| name.shares_a_word_with(other)) {
            chosen.push(name);
        }
    }
    chosen.iter().map(|name| phrases.spelling(name.phrase, &texts).to_owned()).collect()
}
