//! Keywords: several names for one set of texts.

use super::builder::Settings;
use super::corpus::{Corpus, Token, contains};
use super::grammar::{Kind, owner};
use super::naming::{Name, Names};
use super::phrases::Phrases;
use super::wording::{self, is_proper};

/// More texts than this hardly change the commonest phrases.
pub(super) const MAX_TEXTS: usize = 200;

/// Among this many texts, a phrase that only one has is not what they are about.
const ENOUGH_TO_AGREE: usize = 10;

/// A keyword's share of the texts, times the weight of its wording, is at least this.
const MIN_SUPPORT: f64 = 0.15;

/// Among one or two texts, phrases that only one has fill the list up to this length.
const ENOUGH_KEYWORDS: usize = 3;

/// A word of this many bytes, and a longer one that begins with it, are taken for the same word.
const MIN_SHARED_START: usize = 5;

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
    single.retain(|name| {
        !name.is_piece && (wording::is_one_word(name.tokens) || is_proper(name.tokens))
    });
    single.sort_by_key(|name| !is_proper(name.tokens));
    // "Lathe" in two titles, of which one has "River Lathe".
    for name in shared.iter_mut().filter(|name| name.frequency == 2) {
        let is_full_name = |full: &&Name<'_>| {
            full.weight >= name.weight
                && is_proper(name.tokens)
                && contains(full.tokens, name.tokens)
        };
        *name = Name { frequency: 2, ..*single.iter().find(is_full_name).unwrap_or(name) };
    }

    let reads_well = |name: &&Name<'_>| name.weight > wording::POOR;
    let is_supported =
        |name: &&Name<'_>| name.weight * name.frequency as f64 >= MIN_SUPPORT * texts.len() as f64;
    // Alone, "sign" or "spreads" reads as a verb even where it was a noun.
    let is_no_verb = |name: &&Name<'_>| match name.tokens {
        [word] if !word.is_name => match word.entry.kind {
            Kind::NounOrVerb => !word.entry.is_common,
            kind => kind != Kind::VerbOrNoun,
        },
        _ => true,
    };
    let enough = if texts.len() <= 2 { ENOUGH_KEYWORDS } else { 1 };
    let mut chosen: Vec<&Name<'_>> = Vec::new();
    let mut fill = |candidates: &mut dyn Iterator<Item = _>, most: usize| {
        for name in candidates {
            if chosen.len() < most.min(count) && !chosen.iter().any(|it| repeat(&corpus, name, it))
            {
                chosen.push(name);
            }
        }
    };
    fill(&mut shared.iter().filter(reads_well).filter(is_supported).filter(is_no_verb), count);
    fill(&mut shared.iter().chain(&single).filter(reads_well), enough);
    fill(&mut shared.iter().chain(&single), 1);
    chosen.iter().map(|name| names.spelling(name)).collect()
}

/// Whether two keywords share a word, also in two spellings such as "Zelensky" and "Zelenskyy".
fn repeat(corpus: &Corpus, a: &Name<'_>, b: &Name<'_>) -> bool {
    let begins = |short: &Token, long: &Token| {
        let (start, word) = (short.word(&corpus.text), long.word(&corpus.text));
        let start = owner(start).unwrap_or(start);
        short.is_name && long.is_name && start.len() >= MIN_SHARED_START && word.starts_with(start)
    };
    a.shares_a_word_with(b)
        || a.tokens.iter().any(|a| b.tokens.iter().any(|b| begins(a, b) || begins(b, a)))
}
