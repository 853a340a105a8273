//! Keywords: several names for one set of texts.

use super::builder::Settings;
use super::corpus::{Corpus, Role, contains};
use super::naming::{Name, Names};
use super::phrases::Phrases;

/// More texts than this hardly change the commonest phrases.
pub(super) const MAX_TEXTS: usize = 200;

/// Among this many texts, a phrase that only one has is not what they are about.
const ENOUGH_TO_AGREE: usize = 10;

/// What only one text has is used to make up this many keywords, and no more.
const ENOUGH_KEYWORDS: usize = 3;

pub(super) fn choose(mut corpus: Corpus, settings: &Settings, count: usize) -> Vec<String> {
    corpus.texts.iter_mut().for_each(|text| text.copies.truncate(1));
    let texts = corpus.all();
    let min_frequency = if texts.len() < ENOUGH_TO_AGREE { 1 } else { 2 };
    let phrases = Phrases::new(&corpus, &*settings.extractor, min_frequency, false);
    let list = phrases.tally(&texts);
    let names = Names::new(&phrases, &texts, &list, min_frequency, &*settings.scorer);

    // Words that stand together once may do so by chance, unless they are written as a name.
    let (mut shared, mut single): (Vec<_>, Vec<_>) =
        names.iter().partition(|name| name.frequency > 1);
    single.retain(|name| !name.is_piece && (name.tokens.len() == 1 || is_proper(name)));
    single.sort_by_key(|name| !is_proper(name));
    // "Lathe" in two titles, of which one has "River Lathe".
    for name in shared.iter_mut().filter(|name| name.frequency == 2) {
        *name = *single.iter().find(|full| contains(full.tokens, name.tokens)).unwrap_or(name);
    }

    let mut chosen: Vec<Name<'_>> = Vec::new();
    for (candidates, most) in [(shared, count), (single, count.min(ENOUGH_KEYWORDS))] {
        for name in candidates {
            if chosen.len() < most && !chosen.iter().any(|other| name.shares_a_word_with(other)) {
                chosen.push(name);
            }
        }
    }
    chosen.iter().map(|name| names.spelling(name)).collect()
}

/// Whether it is written as a name. A sentence's first word is taken to belong to a name after it.
fn is_proper(name: &Name<'_>) -> bool {
    let skipped = usize::from(name.tokens.len() > 1 && name.tokens[0].starts_clause);
    name.tokens[skipped..].iter().all(|token| token.is_name || token.role == Role::Function)
}
